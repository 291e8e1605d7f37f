//! Sorted runs on disk.
//!
//! They lie end to end in one file that has no name, so however many there are they take one
//! descriptor, and the system removes them even if the process is killed.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use writable_core::RawComparator;

use super::merge::Merge;
use crate::error::{Error, InFile, Result};
use crate::format::MAX_SIZE_LIMIT;
use crate::header::Header;
use crate::read::ReaderBuilder;
use crate::write::{RawWriter, WriterBuilder};

/// What reading one run takes, besides room for its largest record.
const READER_MEMORY: usize = 192 << 10;

pub(super) struct Spill {
    file: Arc<File>,
    directory: PathBuf,
    runs: Vec<Range<u64>>,
    largest_record: usize,
}

/// Takes the records of one run.
pub(super) struct RunWriter<'a> {
    writer: RawWriter<&'a File>,
    largest_record: &'a mut usize,
}

impl RunWriter<'_> {
    #[inline]
    pub(super) fn append(&mut self, (key, value): (&[u8], &[u8])) -> Result<()> {
        *self.largest_record = (key.len() + value.len()).max(*self.largest_record);
        self.writer.append_raw(key, value)
    }
}

impl Spill {
    pub(super) fn new(directory: &Path) -> Result<Self> {
        let file = tempfile::tempfile_in(directory).map_err(|error| {
            let message = format!("cannot make a spill file here: {}", error.kind());
            Error::from(io::Error::new(error.kind(), message)).in_file(directory)
        })?;
        let directory = directory.to_owned();
        Ok(Self { file: Arc::new(file), directory, runs: Vec::new(), largest_record: 0 })
    }

    /// Adds a run, of the records that `fill` appends. A failure adds nothing.
    pub(super) fn add_run(
        &mut self,
        fill: impl FnOnce(&mut RunWriter<'_>) -> Result<()>,
    ) -> Result<()> {
        let (mut file, directory) = (&*self.file, &*self.directory);
        let start = self.runs.last().map_or(0, |run| run.end);
        file.seek(SeekFrom::Start(start)).in_file(directory)?;
        let builder = WriterBuilder::new().max_size(MAX_SIZE_LIMIT);
        let writer =
            builder.from_writer_raw(file, &Header::new("key", "value")).in_file(directory)?;
        let mut run = RunWriter { writer, largest_record: &mut self.largest_record };
        fill(&mut run).and_then(|()| run.writer.finish()).in_file(directory)?;
        self.runs.push(start..file.stream_position().in_file(directory)?);
        Ok(())
    }

    /// Adds a run, of all that `merge` gives.
    pub(super) fn add_merged(
        &mut self,
        mut merge: Merge<impl Read>,
        comparator: &impl RawComparator,
    ) -> Result<()> {
        self.add_run(|run| {
            while merge.advance(comparator)? {
                run.append(merge.record())?;
            }
            Ok(())
        })
    }

    /// Merges the runs: in several passes, if `memory` cannot hold a reader for each.
    pub(super) fn merge(
        mut self,
        comparator: &impl RawComparator,
        memory: usize,
    ) -> Result<Merge<Run>> {
        let fan_in = (memory / (READER_MEMORY + self.largest_record)).max(2);
        while self.runs.len() > fan_in {
            let mut next = Self::new(&self.directory)?;
            for runs in self.runs.chunks(fan_in) {
                next.add_merged(self.open(runs)?, comparator)?;
            }
            self = next;
        }
        self.open(&self.runs)
    }

    fn open(&self, runs: &[Range<u64>]) -> Result<Merge<Run>> {
        let builder = ReaderBuilder::new().max_size(MAX_SIZE_LIMIT);
        let scanners = runs.iter().map(|run| {
            let run = Run { file: Arc::clone(&self.file), unread: run.clone() };
            builder.scan(run, Some(&self.directory))
        });
        Ok(Merge::new(scanners.collect::<Result<_>>()?, false))
    }
}

/// One run's part of the file. The runs share its cursor, as one thread reads them all.
pub(super) struct Run {
    file: Arc<File>,
    unread: Range<u64>,
}

impl Read for Run {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = &*self.file;
        file.seek(SeekFrom::Start(self.unread.start))?;
        let len = file.take(self.unread.end - self.unread.start).read(buffer)?;
        self.unread.start += len as u64;
        Ok(len)
    }
}
