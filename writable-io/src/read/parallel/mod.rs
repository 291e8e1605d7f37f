//! Reading on every core, in order.
//!
//! The caller's thread reads the files and cuts them between records or blocks, which takes little
//! more than a copy. So it needs no sync marks, and works on a pipe.

mod batch;
mod jobs;
mod pace;

use std::io::Read;
use std::thread;

pub use batch::Batch;

use self::jobs::Jobs;
use self::pace::Pace;
use super::note::{Note, Skipped};
use super::raw::RawReader;
use super::scanner::Tools;
use crate::error::Error;
use crate::flight::Flight;

/// Beyond this, threads only cost memory: one cannot cut batches fast enough.
const MAX_THREADS: usize = 256;

/// Decompresses and processes one large file, or many small ones, on several threads, and gives the
/// results in order.
///
/// ```
/// use writable_io::{Codec, ParallelReader, RawReader, WriterBuilder};
/// # let directory = tempfile::tempdir()?;
/// # let path = directory.path().join("pages.seq");
/// # let mut writer = WriterBuilder::new().codec(Codec::LZ4).create::<i32, i64>(&path)?;
/// # (0..1000).try_for_each(|key| writer.append(&key, &7))?;
/// # writer.finish()?;
///
/// let mut total = 0;
/// ParallelReader::new().run(
///     [RawReader::open(&path)],
///     || (),
///     |(), batch| {
///         let mut bytes = 0;
///         while let Some((_key, value)) = batch.next_raw() {
///             bytes += value.len();
///         }
///         bytes
///     },
///     |done| {
///         total += done.output;
///         Ok(())
///     },
/// )?;
/// assert_eq!(total, 8000);
/// # Ok::<(), writable_io::Error>(())
/// ```
///
/// [`SequenceFileReader::map_parallel`](crate::SequenceFileReader::map_parallel) does this for Rust
/// types. Three batches a thread are in flight, with about 64 MiB of records at most, unless a single
/// record or block is larger.
#[derive(Clone, Debug)]
#[must_use]
pub struct ParallelReader {
    threads: usize,
}

/// What a [`ParallelReader`] made of one [`Batch`], and what the reader met up to its end.
#[derive(Debug)]
#[non_exhaustive]
pub struct Done<T> {
    /// What the work gave.
    pub output: T,
    /// Which of the readers it comes from, counting from zero.
    pub input: usize,
    /// How many records the work read.
    pub records: u64,
    /// That reader's [position](RawReader::position).
    pub position: u64,
    /// Whether that reader has now been read to its end. Each gives at least one batch.
    pub is_last: bool,
    /// What salvage passed over.
    pub skipped: Vec<Skipped>,
    /// What a user should hear of.
    pub notes: Vec<Note>,
}

impl Default for ParallelReader {
    fn default() -> Self {
        Self { threads: thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS) }
    }
}

impl ParallelReader {
    /// One thread for each core.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many threads work, the caller's among them.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads.min(MAX_THREADS);
        self
    }

    /// Has `work` done on each batch of each reader, and `take` given the results in order.
    ///
    /// `state` is called once on each thread that works. `take` and the iterator run on the caller's.
    /// The readers need not have the same classes.
    ///
    /// # Errors
    ///
    /// The first in order of the readers', the iterator's and that of `take`. Everything before it
    /// has been taken.
    pub fn run<R: Read, S, T: Send, E: From<Error>>(
        &self,
        readers: impl IntoIterator<Item = Result<RawReader<R>, E>>,
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &mut Batch) -> T + Sync,
        mut take: impl FnMut(Done<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut jobs = Jobs::new(readers.into_iter());
        let mut pace = Pace::default();
        let worker = || {
            let (mut tools, mut state, work) = (Tools::default(), state(), &work);
            move |job: jobs::Job| job.run(&mut tools, |batch| work(&mut state, batch))
        };
        if self.threads <= 1 {
            let mut run = worker();
            while let Some(job) = jobs.next(pace.buffer(), pace.batch_len())? {
                pace.deliver(run(job), &mut take)?;
            }
            return Ok(());
        }
        thread::scope(|scope| {
            let mut flight = Flight::new(self.threads, &worker);
            let ending = loop {
                let job = match jobs.next(pace.buffer(), pace.batch_len()) {
                    Ok(Some(job)) => job,
                    ending => break ending,
                };
                while let Some(outcome) = flight.make_room(pace.memory_for(&job), pace.window())? {
                    pace.deliver(outcome, &mut take)?;
                }
                flight.send(scope, pace.memory_for(&job), job);
            };
            while let Some(outcome) = flight.oldest()? {
                pace.deliver(outcome, &mut take)?;
            }
            ending?;
            Ok(())
        })
    }
}
