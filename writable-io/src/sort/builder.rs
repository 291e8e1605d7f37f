//! The options of a sort.

use std::path::PathBuf;

use writable_core::RawComparator;

use super::merge::Merge;
use super::partitioned::PartitionedSorter;
use super::partitioner::Partitioner;
use super::sorted::{Feed, SortedRecords};
use super::sorter::{Options, Sorter};
use super::spill::Spill;
use crate::error::Result;
use crate::read::RawReader;

const MOST_OPEN_FILES: usize = 64;
/// What reading a file with Hadoop's default blocks takes, with room to spare.
const FILE_READER_MEMORY: usize = 4 << 20;

/// Sorts and merges more records than fit in memory.
///
/// ```no_run
/// use writable_core::WritableComparator;
/// use writable_io::{SequenceFileReader, SortBuilder, WriterBuilder};
///
/// let mut input = SequenceFileReader::<String, i64>::open("job-output")?.into_raw();
/// let mut output = WriterBuilder::new().create_raw("sorted.seq", input.header())?;
/// let mut sorter = SortBuilder::new().memory(1 << 30).sorter(WritableComparator::<str>::new());
/// sorter.push_all(&mut input)?;
/// sorter.finish()?.write_to(&mut output)?;
/// output.finish()?;
/// # Ok::<(), writable_io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SortBuilder(Options);

impl SortBuilder {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many bytes to hold before spilling to disk. The default is 128 MiB.
    ///
    /// Each record counts with 24 bytes more than its size. Beyond this budget, sorting takes up to
    /// 24 MiB a thread, and two records are held however large they are.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.0.memory = bytes;
        self
    }

    /// How many threads sort what is in memory. The default is 1: the caller's.
    pub fn threads(mut self, threads: usize) -> Self {
        self.0.threads = threads;
        self
    }

    /// Where to spill. The default is the system's temporary directory.
    ///
    /// It needs room for the records uncompressed, or twice that if one pass cannot merge them.
    /// A spill file has no name, so nothing is left of it even if the process is killed.
    pub fn temp_dir(mut self, directory: impl Into<PathBuf>) -> Self {
        self.0.temp_dir = directory.into();
        self
    }

    /// Begins a stable sort in the order of `comparator`.
    pub fn sorter<C: RawComparator>(&self, comparator: C) -> Sorter<C> {
        Sorter::with_options(comparator, self.0.clone())
    }

    /// Begins a sort into the partitions that a job's reducers would get.
    pub fn partitioned_sorter<C: RawComparator>(
        &self,
        comparator: C,
        partitioner: Partitioner,
    ) -> PartitionedSorter<C> {
        PartitionedSorter::new(comparator, partitioner, self.0.clone())
    }

    /// Merges the files of `input`, each of which is sorted already. Of equal keys, an earlier
    /// file's come first. A key out of order is an error.
    ///
    /// At most 64 files are open at once; more are merged in passes. Merging one file is the way
    /// to read it by [groups](SortedRecords::groups).
    pub fn merge<C: RawComparator>(
        &self,
        input: RawReader,
        comparator: C,
    ) -> Result<SortedRecords<C>> {
        let fan_in = (self.0.memory / FILE_READER_MEMORY).clamp(2, MOST_OPEN_FILES);
        let mut files = input.into_files();
        let passes_needed = files.len() > fan_in;
        let mut next_batch = || files.by_ref().take(fan_in).collect::<Result<Vec<_>>>();
        if !passes_needed {
            return Ok(SortedRecords::new(
                Feed::Files(Merge::new(next_batch()?, true)),
                comparator,
            ));
        }
        let mut spill = Spill::new(&self.0.temp_dir)?;
        while let batch = next_batch()?
            && !batch.is_empty()
        {
            spill.add_merged(Merge::new(batch, true), &comparator)?;
        }
        let merge = spill.merge(&comparator, self.0.memory)?;
        Ok(SortedRecords::new(Feed::Spilled(merge), comparator))
    }
}
