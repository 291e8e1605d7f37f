//! The records that the engine gives to a task.

use std::fmt;
use std::io::Read;
use std::ops::Range;

use writable_core::{Readable, from_slice, from_slice_into};

use super::error::{Error, Result};
use super::frames::{self, Sender, Tag};

/// Serialized records, fetched from the JVM one batch at a time.
pub(super) struct Input<'a> {
    pipe: &'a mut dyn Read,
    sender: &'a dyn Sender,
    batch: Vec<u8>,
    position: usize,
    ended: bool,
    /// The current record, within `batch`.
    key: Range<usize>,
    value: Range<usize>,
    records: u64,
}

impl<'a> Input<'a> {
    pub(super) fn new(pipe: &'a mut dyn Read, sender: &'a dyn Sender) -> Self {
        let batch = Vec::new();
        Self { pipe, sender, batch, position: 0, ended: false, key: 0..0, value: 0..0, records: 0 }
    }

    /// Whether the next record opens a group, or `None` at the end.
    #[inline]
    fn peek(&mut self) -> Result<Option<bool>> {
        if self.position == self.batch.len() && !self.ended {
            self.fetch()?;
        }
        match self.batch.get(self.position) {
            None => Ok(None),
            Some(flag @ (0 | 1)) => Ok(Some(*flag == 1)),
            Some(flag) => Err(format!("the JVM sent a record with the unknown flag {flag}").into()),
        }
    }

    #[cold]
    fn fetch(&mut self) -> Result {
        self.sender.send(&[Tag::Request as u8])?;
        self.position = 0;
        frames::read_blob(self.pipe, &mut self.batch).inspect_err(|_| self.batch.clear())?;
        self.ended = self.batch.is_empty();
        Ok(())
    }

    /// Moves to the next record, if there is one.
    #[inline]
    pub(super) fn advance(&mut self) -> Result<bool> {
        if self.peek()?.is_none() {
            return Ok(false);
        }
        self.key = frames::blob_at(&self.batch, self.position + 1)?;
        self.value = frames::blob_at(&self.batch, self.key.end)?;
        self.position = self.value.end;
        self.records += 1;
        Ok(true)
    }

    pub(super) fn key<K: for<'de> Readable<'de>>(&self) -> Result<K> {
        from_slice(&self.batch[self.key.clone()]).map_err(|error| self.unreadable("key", error))
    }

    pub(super) fn value<V: for<'de> Readable<'de>>(&self) -> Result<V> {
        from_slice(&self.batch[self.value.clone()]).map_err(|error| self.unreadable("value", error))
    }

    /// Decodes the current record, reusing the allocations of an earlier one.
    #[inline]
    pub(super) fn read_into<K, V>(&self, key: &mut K, value: &mut V) -> Result
    where
        K: for<'de> Readable<'de>,
        V: for<'de> Readable<'de>,
    {
        from_slice_into(&self.batch[self.key.clone()], key)
            .map_err(|error| self.unreadable("key", error))?;
        from_slice_into(&self.batch[self.value.clone()], value)
            .map_err(|error| self.unreadable("value", error))
    }

    #[cold]
    fn unreadable(&self, part: &str, error: writable_core::Error) -> Error {
        format!("cannot read the {part} of the task's record {}: {error}", self.records).into()
    }
}

/// The records of one call to a reduce or combine function, in the order of their keys.
///
/// They are streamed, so a group may be larger than memory. Records left unread are skipped.
pub struct Group<'a, K, V> {
    input: Input<'a>,
    key: K,
    value: V,
    /// The first record is decoded before the function is called, so that it has a key.
    first_is_unread: bool,
}

impl<'a, K, V> Group<'a, K, V>
where
    K: for<'de> Readable<'de>,
    V: for<'de> Readable<'de>,
{
    /// The key of the record read last, or of the first if none has been read.
    pub fn key(&self) -> &K {
        &self.key
    }

    /// The next record with its own key, which may differ in the fields that do not group.
    #[inline]
    pub fn next_record(&mut self) -> Result<Option<(&K, &V)>> {
        if !std::mem::take(&mut self.first_is_unread) {
            if self.input.peek()? != Some(false) {
                return Ok(None);
            }
            self.input.advance()?;
            self.input.read_into(&mut self.key, &mut self.value)?;
        }
        Ok(Some((&self.key, &self.value)))
    }

    /// Calls `each` at the start of every group of the input.
    pub(super) fn for_each(
        mut input: Input<'a>,
        mut each: impl FnMut(&mut Self) -> Result,
    ) -> Result {
        if !input.advance()? {
            return Ok(());
        }
        let (key, value) = (input.key()?, input.value()?);
        let mut group = Self { input, key, value, first_is_unread: true };
        loop {
            each(&mut group)?;
            while group.input.peek()? == Some(false) {
                group.input.advance()?;
            }
            if !group.input.advance()? {
                return Ok(());
            }
            group.input.read_into(&mut group.key, &mut group.value)?;
            group.first_is_unread = true;
        }
    }

    /// A copy of the first key, before anything is read.
    pub(super) fn first_key(&self) -> Result<K> {
        self.input.key()
    }
}

impl<K: fmt::Debug, V> fmt::Debug for Group<'_, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Group").field("key", &self.key).finish_non_exhaustive()
    }
}
