//! The external sort.

use std::fmt;
use std::io::Read;
use std::path::PathBuf;

use writable_core::{RawComparator, Writable};

use super::buffer::{RecordBuffer, writable};
use super::sorted::{Feed, SortedRecords};
use super::spill::Spill;
use crate::error::Result;
use crate::header::Part;
use crate::read::RawReader;
use crate::write::{Put, copy};

#[derive(Clone, Debug)]
pub(super) struct Options {
    pub(super) memory: usize,
    pub(super) threads: usize,
    pub(super) temp_dir: PathBuf,
}

impl Default for Options {
    fn default() -> Self {
        Self { memory: 128 << 20, threads: 1, temp_dir: std::env::temp_dir() }
    }
}

/// A stable sort of any number of records, which spills to disk what does not fit in memory.
///
/// ```
/// use writable_core::{WritableComparator, from_slice};
/// use writable_io::Sorter;
///
/// let mut sorter = Sorter::new(WritableComparator::<i32>::new());
/// sorter.push(&7, "seven")?;
/// sorter.push(&-1, "minus one")?;
///
/// let mut sorted = sorter.finish()?;
/// let (key, _value) = sorted.next_raw()?.expect("two records");
/// assert_eq!(from_slice::<i32>(key)?, -1);
/// # Ok::<(), writable_io::Error>(())
/// ```
///
/// [`SortBuilder`](crate::SortBuilder) has the options.
#[must_use]
pub struct Sorter<C> {
    comparator: C,
    options: Options,
    buffer: RecordBuffer,
    spill: Option<Spill>,
}

impl<C: RawComparator> Sorter<C> {
    /// Sorts in the order of `comparator`, in 128 MiB of memory.
    pub fn new(comparator: C) -> Self {
        Self::with_options(comparator, Options::default())
    }

    pub(super) fn with_options(comparator: C, options: Options) -> Self {
        Self { comparator, options, buffer: RecordBuffer::new(), spill: None }
    }

    /// Serializes a record and adds it. After an error, the sorter holds what it held before.
    #[inline]
    pub fn push<K, V>(&mut self, key: &K, value: &V) -> Result<()>
    where
        K: Writable + ?Sized,
        V: Writable + ?Sized,
    {
        self.push_with(writable(Part::Key, key), writable(Part::Value, value))
    }

    /// Adds a key and value that are serialized already.
    #[inline]
    pub fn push_raw(&mut self, key: &[u8], value: &[u8]) -> Result<()> {
        self.push_with(copy(key), copy(value))
    }

    /// Adds every record that `input` has left.
    pub fn push_all(&mut self, input: &mut RawReader<impl Read>) -> Result<()> {
        while let Some((key, value)) = input.next_raw()? {
            self.push_raw(key, value)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn push_with(&mut self, key: impl Put, value: impl Put) -> Result<()> {
        if self.buffer.memory() > self.options.memory {
            self.spill_buffer()?;
        }
        self.buffer.push_with(key, value)
    }

    #[inline(never)]
    fn spill_buffer(&mut self) -> Result<()> {
        let spill = match &mut self.spill {
            Some(spill) => spill,
            None => self.spill.insert(Spill::new(&self.options.temp_dir)?),
        };
        self.buffer.sort_on_threads(&self.comparator, self.options.threads);
        spill.add_run(|run| self.buffer.iter().try_for_each(|record| run.append(record)))?;
        // Not `clear`: memory kept for records of one size would come on top of that for another.
        self.buffer = RecordBuffer::new();
        Ok(())
    }

    /// Ends the input, and gives the records in order.
    pub fn finish(mut self) -> Result<SortedRecords<C>> {
        if self.spill.is_some() {
            self.spill_buffer()?;
        }
        let feed = match self.spill {
            Some(spill) => Feed::Spilled(spill.merge(&self.comparator, self.options.memory)?),
            None => {
                self.buffer.sort_on_threads(&self.comparator, self.options.threads);
                Feed::Memory { buffer: self.buffer, taken: 0 }
            }
        };
        Ok(SortedRecords::new(feed, self.comparator))
    }
}

impl<C> fmt::Debug for Sorter<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sorter").field("options", &self.options).finish_non_exhaustive()
    }
}
