//! Giving each distinct prefix an id as it comes, and ranking them afterwards.

use std::hash::BuildHasher;

use hashbrown::DefaultHashBuilder;

use super::cached;
use super::id_table::{IdTable, MAX_IDS};
use super::keys::{Key, Keys, WINDOW};
use super::source::BATCH_SIZE;
use crate::memory::prefetch;

const MAX_BYTES: usize = 20 << 20;
/// What storing and ranking a prefix take beside its bytes.
const BYTES_PER_PREFIX: usize = WINDOW + 48;
const _: () = assert!(MAX_BYTES / BYTES_PER_PREFIX <= MAX_IDS);

/// The start of a prefix, padded with zeros to a cache line whose last byte holds the length.
///
/// Most prefixes fit in one, and are then hashed and compared with no branch on their length.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Line([u64; WINDOW / 8]);

impl Line {
    #[inline(always)]
    fn of(prefix: Key<'_>) -> Self {
        const MASKS: &[u8] = [[u8::MAX; WINDOW], [0; WINDOW]].as_flattened();
        let mask = &MASKS[WINDOW - prefix.len.min(WINDOW - 1)..][..WINDOW];
        let (bytes, mask) = (prefix.window().as_chunks().0, mask.as_chunks().0);
        let mut words = [0; WINDOW / 8];
        for (index, word) in words.iter_mut().enumerate() {
            *word = u64::from_le_bytes(bytes[index]) & u64::from_le_bytes(mask[index]);
        }
        words[WINDOW / 8 - 1] |= (prefix.len.min(WINDOW) as u64) << 56;
        Self(words)
    }

    #[inline]
    fn equals(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
    }
}

#[inline]
fn fits_in_a_line(prefix: Key<'_>) -> bool {
    prefix.len < WINDOW
}

#[inline(always)]
fn hash(hasher: &DefaultHashBuilder, prefix: Key<'_>, Line(words): &Line) -> u64 {
    if !fits_in_a_line(prefix) {
        return hasher.hash_one(prefix.bytes());
    }
    let pair = |index: usize| u128::from(words[index]) << 64 | u128::from(words[index + 1]);
    hasher.hash_one((pair(0), pair(2), pair(4), pair(6)))
}

#[derive(Default)]
pub(super) struct Dictionary {
    /// A prefix's id is its index in these two.
    prefixes: Keys,
    lines: Vec<Line>,
    ids: IdTable,
    hasher: DefaultHashBuilder,
    memory: usize,
}

/// A batch of prefixes that is being looked up. Each step takes the whole batch and starts to fetch
/// what the next one reads, so that the cache misses overlap.
pub(super) struct Lookup {
    lines: [Line; BATCH_SIZE],
    hashes: [u64; BATCH_SIZE],
    guesses: [u32; BATCH_SIZE],
}

impl Default for Lookup {
    fn default() -> Self {
        let lines = [Line::default(); BATCH_SIZE];
        Self { lines, hashes: [0; BATCH_SIZE], guesses: [0; BATCH_SIZE] }
    }
}

impl Dictionary {
    /// The first step, for the prefix at `index` of the batch.
    #[inline(always)]
    pub(super) fn announce(&self, lookup: &mut Lookup, index: usize, prefix: Key<'_>) {
        lookup.lines[index] = Line::of(prefix);
        lookup.hashes[index] = hash(&self.hasher, prefix, &lookup.lines[index]);
        self.ids.prefetch(lookup.hashes[index]);
    }

    /// The second step.
    #[inline(always)]
    pub(super) fn guess(&self, lookup: &mut Lookup, index: usize) {
        lookup.guesses[index] = self.ids.guess(lookup.hashes[index]);
        if let Some(line) = self.lines.get(lookup.guesses[index] as usize) {
            prefetch(&line.0[0]);
        }
    }

    /// The last step. It misses a prefix that is new, and a few others.
    #[inline(always)]
    pub(super) fn confirm(&self, lookup: &Lookup, index: usize, prefix: Key<'_>) -> Option<u32> {
        let id = lookup.guesses[index];
        self.is_id_of(id, prefix, &lookup.lines[index]).then_some(id)
    }

    #[inline(always)]
    fn is_id_of(&self, id: u32, prefix: Key<'_>, line: &Line) -> bool {
        self.lines.get(id as usize).is_some_and(|stored| stored.equals(line))
            && (fits_in_a_line(prefix) || self.prefixes.get(id as usize).bytes() == prefix.bytes())
    }

    /// `None` if it is new, and there is no room for it.
    pub(super) fn find_or_add(&mut self, prefix: Key<'_>) -> Option<u32> {
        let line = Line::of(prefix);
        let code = hash(&self.hasher, prefix, &line);
        if let Some(id) = self.ids.find(code, |id| self.is_id_of(id, prefix, &line)) {
            return Some(id);
        }
        self.memory += prefix.len + BYTES_PER_PREFIX;
        if self.memory > MAX_BYTES {
            return None;
        }
        self.prefixes.push(prefix.bytes());
        self.lines.push(line);
        Some(self.ids.add(code))
    }

    pub(super) fn into_prefixes(self) -> Keys {
        self.prefixes
    }
}

/// Ranks the prefixes of several dictionaries together, with one rank for those that are equal.
/// Gives each dictionary's ranks by id, and the largest rank.
pub(super) fn rank(dictionaries: impl Iterator<Item = Keys>) -> (Vec<Vec<u32>>, u64) {
    let (mut all, mut extents) = (Keys::default(), Vec::new());
    for prefixes in dictionaries {
        extents.push(all.len()..all.len() + prefixes.len());
        for prefix in prefixes.iter() {
            all.push(prefix.bytes());
        }
    }
    let sorted = cached::sorted_indexes(&all, &mut vec![0; all.len()]);
    let (mut ranks, mut largest) = (vec![0; all.len()], 0);
    for &[previous, index] in sorted.array_windows() {
        largest += u32::from(all.get(previous as usize).bytes() != all.get(index as usize).bytes());
        ranks[index as usize] = largest;
    }
    (extents.into_iter().map(|extent| ranks[extent].to_vec()).collect(), largest.into())
}

#[cfg(test)]
mod tests {
    use super::super::testing::keys_of;
    use super::*;

    fn look_up(dictionary: &Dictionary, prefix: Key<'_>) -> Option<u32> {
        let mut lookup = Lookup::default();
        dictionary.announce(&mut lookup, 0, prefix);
        dictionary.guess(&mut lookup, 0);
        dictionary.confirm(&lookup, 0, prefix)
    }

    #[test]
    fn equal_prefixes_share_an_id_as_the_table_grows() {
        let prefixes = keys_of((0..3000).map(|n| format!("{}{n}\0", "-".repeat(n % 100))));
        let prefixes: Vec<_> = prefixes.iter().collect();
        let mut dictionary = Dictionary::default();
        for round in 0..2 {
            let mut found = 0;
            for (&prefix, id) in prefixes.iter().zip(0..) {
                let quick = look_up(&dictionary, prefix);
                assert!(quick.is_none_or(|quick| quick == id));
                assert_eq!(dictionary.find_or_add(prefix), Some(id));
                found += usize::from(quick.is_some());
            }
            assert!(if round == 0 { found == 0 } else { found > 2500 }, "{found} found");
        }
        let stored = dictionary.into_prefixes();
        assert!(stored.iter().map(Key::bytes).eq(prefixes.into_iter().map(Key::bytes)));
    }

    #[test]
    fn neither_padding_nor_the_bytes_behind_a_prefix_count() {
        let keys = keys_of(["ab\0", "ab\0behind"]);
        let mut dictionary = Dictionary::default();
        assert_eq!(dictionary.find_or_add(keys.get(0)), Some(0));
        let cuts = [2, 3, 4].map(|len| keys.get(1).truncated(len));
        assert_eq!(cuts.map(|cut| look_up(&dictionary, cut)), [None, Some(0), None]);
    }

    #[test]
    fn a_full_dictionary_gives_up() {
        let prefixes = keys_of([1, 2].map(|byte| vec![byte; MAX_BYTES / 2]));
        let mut dictionary = Dictionary::default();
        let ids = [0, 1].map(|index| dictionary.find_or_add(prefixes.get(index)));
        assert_eq!(ids, [Some(0), None]);
    }

    #[test]
    fn ranks_span_dictionaries() {
        let dictionaries = [keys_of(["c\0", "a\0"]), keys_of(["ab\0", "c\0", "d\0"])];
        assert_eq!(rank(dictionaries.into_iter()), (vec![vec![2, 0], vec![1, 2, 3]], 3));
    }
}
