//! Records, gathered by the bytes of their keys.
//!
//! A combiner needs equal keys together, but in no order, and may miss some. So a hash table will
//! do, which costs less than a sort and holds each key once.

use super::frames::{Pairs, put_blob};
use super::slots::{Fingerprint, Slot, Slots};
use super::{Record, Sorted};
use crate::job::error::Result;

/// What a key takes besides its bytes, with room for the table and the lists to double.
const KEY_OVERHEAD: usize = 140;
/// So many records are looked up in a row, so that their cache misses overlap.
const BATCH_SIZE: usize = 128;

#[derive(Default)]
pub(super) struct Gathered {
    table: Slots,
    keys: Keys,
    /// The first value of all. In a job that counts, all the others are the same.
    usual: Vec<u8>,
    /// The values that no slot counts, as blobs, in the order in which they came.
    values: Vec<u8>,
    /// For each of those, its key's place.
    owners: Vec<u32>,
}

/// The distinct keys, end to end.
#[derive(Default)]
struct Keys {
    bytes: Vec<u8>,
    ends: Vec<u32>,
}

impl Keys {
    #[inline]
    fn get(&self, place: usize) -> &[u8] {
        let start = place.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start as usize..self.ends[place] as usize]
    }
}

/// A record that is about to be looked up.
#[derive(Clone, Copy, Default)]
struct Pending<'a> {
    key: &'a [u8],
    value: &'a [u8],
    print: Fingerprint,
    home: usize,
}

impl Gathered {
    pub(super) fn add_all(&mut self, mut records: Pairs<'_>) {
        if self.keys.ends.is_empty() {
            self.usual = records.clone().next().map_or(Vec::new(), |(_, value)| value.to_vec());
        }
        let mut batch = [Pending::default(); BATCH_SIZE];
        while !records.0.is_empty() {
            self.table.make_room(self.keys.ends.len() + BATCH_SIZE);
            let mut count = 0;
            while count < BATCH_SIZE
                && let (Some(onward), Some((key, value))) = (records.0.get(4..), records.next())
            {
                let print = self.table.fingerprint(key, onward);
                let home = self.table.home(print);
                self.table.prefetch(home);
                batch[count] = Pending { key, value, print, home };
                count += 1;
            }
            self.add_batch(&batch[..count]);
        }
    }

    fn add_batch(&mut self, batch: &[Pending<'_>]) {
        let Self { table, keys, usual, values, owners } = self;
        let slots = table.as_mut_slice();
        for &Pending { key, value, print, home } in batch {
            let is_it = |slot: &Slot| print.is_whole() || keys.get(slot.place as usize) == key;
            let slot = print.find(slots, home, is_it);
            if slot.is_vacant() {
                slot.occupy(print, keys.ends.len() as u32);
                keys.bytes.extend_from_slice(key);
                keys.ends.push(keys.bytes.len() as u32);
            }
            if slot.size == 0 && slot.repeats < u32::MAX && is_same(value, usual) {
                slot.repeats += 1;
            } else {
                slot.size += 4 + value.len() as u32;
                put_blob(values, value);
                owners.push(slot.place);
            }
        }
    }

    /// The values count twice, for [`into_groups`](Self::into_groups).
    pub(super) fn memory(&self) -> usize {
        let keys = self.keys.bytes.len() + KEY_OVERHEAD * self.keys.ends.len();
        keys + self.usual.len() + 2 * self.values.len() + size_of_val(&self.owners[..])
    }

    /// A counting sort of the values' blobs.
    pub(super) fn into_groups(self) -> ByKey {
        let Self { table, keys, usual, values, owners, .. } = self;
        let mut groups = vec![Group::default(); keys.ends.len()];
        for &Slot { place, repeats, size, .. } in table.occupied() {
            groups[place as usize] = Group { repeats, end: size };
        }
        drop(table);
        let mut start = 0;
        for group in &mut groups {
            start += std::mem::replace(&mut group.end, start);
        }
        let (mut sorted, mut rest) = (vec![0; values.len()], &values[..]);
        for owner in owners {
            let (blob, end) = (take_blob(&mut rest), &mut groups[owner as usize].end);
            sorted[*end as usize..][..blob.len()].copy_from_slice(blob);
            *end += blob.len() as u32;
        }
        ByKey {
            keys,
            usual,
            values: sorted,
            groups,
            group: Group::default(),
            position: 0,
            keys_begun: 0,
        }
    }
}

/// Without a call, for an int or a long.
#[inline]
fn is_same(value: &[u8], usual: &[u8]) -> bool {
    match (value.len(), usual.len()) {
        (4, 4) => value.first_chunk::<4>() == usual.first_chunk(),
        (8, 8) => value.first_chunk::<8>() == usual.first_chunk(),
        _ => value == usual,
    }
}

/// The first blob, with its length.
#[inline]
fn take_blob<'b>(blobs: &mut &'b [u8]) -> &'b [u8] {
    let length = u32::from_be_bytes([blobs[0], blobs[1], blobs[2], blobs[3]]);
    let (blob, rest) = blobs.split_at(4 + length as usize);
    *blobs = rest;
    blob
}

/// How many usual values a key starts with, and where the blobs of its others end.
#[derive(Clone, Copy, Default)]
struct Group {
    repeats: u32,
    end: u32,
}

pub(super) struct ByKey {
    keys: Keys,
    usual: Vec<u8>,
    values: Vec<u8>,
    groups: Vec<Group>,
    /// What is left of the present one.
    group: Group,
    position: usize,
    keys_begun: usize,
}

impl Sorted for ByKey {
    fn next(&mut self) -> Result<Option<Record<'_>>> {
        let opens_group = self.group.repeats == 0 && self.group.end as usize == self.position;
        if opens_group {
            let Some(&group) = self.groups.get(self.keys_begun) else { return Ok(None) };
            (self.group, self.keys_begun) = (group, self.keys_begun + 1);
        }
        let repeats = std::mem::take(&mut self.group.repeats);
        let value = if repeats > 0 {
            &self.usual[..]
        } else {
            let blob = take_blob(&mut &self.values[self.position..]);
            self.position += blob.len();
            &blob[4..]
        };
        Ok(Some(Record {
            key: self.keys.get(self.keys_begun - 1),
            value,
            opens_group,
            repeats_key: !opens_group,
            copies: repeats.saturating_sub(1),
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_that_differ_in_one_byte_stay_apart_and_their_values_in_order() {
        let mut keys = Vec::new();
        for len in 0..40 {
            keys.push(vec![0; len]);
            keys.extend((0..len).map(|at| (0..len).map(|it| u8::from(it == at)).collect()));
        }
        let (mut frame, mut gathered) = (Vec::new(), Gathered::default());
        let values = [&b"first"[..], b"first", b"", b"first"];
        for value in values {
            for key in &keys {
                put_blob(&mut frame, key);
                put_blob(&mut frame, value);
            }
        }
        gathered.add_all(Pairs(&frame));

        let mut groups = gathered.into_groups();
        for key in &keys {
            for expected in [(values[0], true, 1), (values[2], false, 0), (values[3], false, 0)] {
                let record = groups.next().unwrap().unwrap();
                assert_eq!(record.key, key);
                assert_eq!((record.value, record.opens_group, record.copies), expected);
            }
        }
        assert!(groups.next().unwrap().is_none());
    }
}
