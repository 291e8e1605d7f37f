//! The output of a sort or a merge.

use std::fmt;
use std::fs::File;
use std::io::Write;

use writable_core::RawComparator;

use super::buffer::RecordBuffer;
use super::merge::Merge;
use super::spill::Run;
use crate::error::Result;
use crate::write::RawWriter;

/// Serialized records in key order, from a [`Sorter`](crate::Sorter) or a
/// [merge](crate::SortBuilder::merge).
#[must_use]
pub struct SortedRecords<C> {
    feed: Feed,
    comparator: C,
}

pub(super) enum Feed {
    Memory { buffer: RecordBuffer, taken: usize },
    Spilled(Merge<Run>),
    Files(Merge<File>),
}

impl<C: RawComparator> SortedRecords<C> {
    pub(super) fn new(feed: Feed, comparator: C) -> Self {
        Self { feed, comparator }
    }

    /// The next key and value. After an error there are no more.
    #[inline]
    pub fn next_raw(&mut self) -> Result<Option<(&[u8], &[u8])>> {
        Ok(self.advance()?.then(|| self.record()))
    }

    /// Appends the remaining records to `output`, which the caller then finishes. Gives their number.
    pub fn write_to(mut self, output: &mut RawWriter<impl Write>) -> Result<u64> {
        let mut count = 0;
        while let Some((key, value)) = self.next_raw()? {
            output.append_raw(key, value)?;
            count += 1;
        }
        Ok(count)
    }

    /// Moves to the next record, which [`record`](Self::record) then gives.
    #[inline]
    pub(super) fn advance(&mut self) -> Result<bool> {
        match &mut self.feed {
            Feed::Memory { buffer, taken } if *taken < buffer.len() => {
                buffer.read_ahead(*taken);
                *taken += 1;
                Ok(true)
            }
            Feed::Memory { .. } => Ok(false),
            Feed::Spilled(merge) => merge.advance(&self.comparator),
            Feed::Files(merge) => merge.advance(&self.comparator),
        }
    }

    #[inline]
    pub(super) fn record(&self) -> (&[u8], &[u8]) {
        match &self.feed {
            Feed::Memory { buffer, taken } => buffer.get(taken - 1),
            Feed::Spilled(merge) => merge.record(),
            Feed::Files(merge) => merge.record(),
        }
    }
}

impl<C> fmt::Debug for SortedRecords<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SortedRecords").finish_non_exhaustive()
    }
}
