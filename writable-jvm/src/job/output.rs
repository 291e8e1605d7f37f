//! The records and counters that a task gives back.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use writable_core::{Writable, WritableComparable};

use super::error::Result;
use super::frames::{self, MAX_FRAME, Sender, Tag};

/// A frame of records is sent once it has this many bytes, which a pipe holds.
const FULL: usize = 32 * 1024;
/// The tag, and room for the length.
const HEADER: [u8; 5] = [Tag::Records as u8, 0, 0, 0, 0];

/// Where a map, combine or reduce function puts its records and counts.
pub struct Output<'a, K, V> {
    sender: &'a dyn Sender,
    frame: Vec<u8>,
    counters: BTreeMap<String, i64>,
    required_key: Option<RequiredKey<K>>,
    values: PhantomData<fn(&V)>,
}

/// Hadoop does not sort a combiner's output again, so a changed key would corrupt the shuffle.
struct RequiredKey<K> {
    key: K,
    compare: fn(&K, &K) -> Ordering,
}

impl<'a, K: Writable, V: Writable> Output<'a, K, V> {
    pub(super) fn new(sender: &'a dyn Sender) -> Self {
        let (frame, counters) = (HEADER.to_vec(), BTreeMap::new());
        Self { sender, frame, counters, required_key: None, values: PhantomData }
    }

    /// Adds a record to the task's output. After an error, no part of it has been added.
    #[inline]
    pub fn emit(&mut self, key: &K, value: &V) -> Result {
        if let Some(required) = &self.required_key
            && (required.compare)(key, &required.key).is_ne()
        {
            return Err("a combine function must emit the key of its group".into());
        }
        let start = self.frame.len();
        self.put_record(key, value).inspect_err(|_| self.frame.truncate(start))?;
        if self.frame.len() >= FULL { self.flush() } else { Ok(()) }
    }

    /// Adds to a counter. The engine gets the totals when the task succeeds.
    pub fn count(&mut self, name: &str, amount: i64) {
        match self.counters.get_mut(name) {
            Some(total) => *total = total.wrapping_add(amount),
            None => _ = self.counters.insert(name.to_owned(), amount),
        }
    }

    pub(super) fn require_key(&mut self, key: K)
    where
        K: WritableComparable,
    {
        self.required_key = Some(RequiredKey { key, compare: K::compare });
    }

    pub(super) fn finish(mut self) -> Result {
        self.flush()?;
        for (name, total) in &self.counters {
            let mut frame = frames::text_frame(Tag::Counter, name);
            frame.extend(total.to_be_bytes());
            self.sender.send(&frame)?;
        }
        Ok(())
    }

    #[inline]
    fn put_record(&mut self, key: &K, value: &V) -> Result {
        self.put_blob(key).map_err(|error| format!("cannot write a key: {error}"))?;
        self.put_blob(value).map_err(|error| format!("cannot write a value: {error}"))?;
        if self.frame.len() > MAX_FRAME {
            return Err("a record is too large for the bridge's frames of 1 GiB".into());
        }
        Ok(())
    }

    #[inline]
    fn put_blob(&mut self, content: &impl Writable) -> writable_core::Result<()> {
        self.frame.extend_from_slice(&[0; 4]);
        let start = self.frame.len();
        content.write_to(&mut self.frame)?;
        self.end_blob(start);
        Ok(())
    }

    /// Fills in the length of the content that starts at `start`.
    #[inline]
    fn end_blob(&mut self, start: usize) {
        let length = (self.frame.len() - start) as u32;
        self.frame[start - 4..start].copy_from_slice(&length.to_be_bytes());
    }

    #[cold]
    fn flush(&mut self) -> Result {
        if self.frame.len() > HEADER.len() {
            self.end_blob(HEADER.len());
            self.sender.send(&self.frame)?;
            self.frame.truncate(HEADER.len());
        }
        Ok(())
    }
}

impl<K, V> fmt::Debug for Output<'_, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output").field("counters", &self.counters).finish_non_exhaustive()
    }
}
