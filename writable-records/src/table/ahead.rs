//! Decompresses the inputs on other threads, for a caller that asks for one record at a time.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use writable_io::__flight::Spares;
use writable_io::{Batch, Done, Note, ParallelReader, RawReader};

use super::writer::join;
use crate::error::{Error, Result};
use crate::inputs::Inputs;

/// The records of one file, end to end.
#[derive(Default)]
struct Copied {
    path: Option<PathBuf>,
    bytes: Vec<u8>,
    /// Where each key and each value ends.
    ends: Vec<[usize; 2]>,
}

pub(super) struct ReadAhead {
    /// Dropping it ends the thread.
    batches: Receiver<Done<Copied>>,
    thread: Option<JoinHandle<writable_io::Result<()>>>,
    spares: Arc<Spares>,
    batch: Copied,
    /// How many records have been given: of the batch, and of all.
    taken: usize,
    records: u64,
    pub(super) position: u64,
    pub(super) notes: Vec<Note>,
}

impl ReadAhead {
    pub(super) fn new(reader: RawReader, threads: usize) -> Result<Self> {
        let (sender, batches) = mpsc::sync_channel(1);
        let spares = Arc::<Spares>::default();
        let buffers = Arc::clone(&spares);
        let thread = thread::Builder::new().spawn(move || {
            ParallelReader::new().threads(threads).run(
                [Ok(reader)],
                || (),
                |(), batch| copy(batch, buffers.take()),
                |done| sender.send(done).map_err(|_| io::Error::other("nobody reads on").into()),
            )
        })?;
        let (thread, batch, notes) = (Some(thread), Copied::default(), Vec::new());
        Ok(Self { batches, thread, spares, batch, taken: 0, records: 0, position: 0, notes })
    }

    #[inline]
    pub(super) fn next_raw(&mut self) -> Result<Option<(&[u8], &[u8])>> {
        while self.taken == self.batch.ends.len() {
            if !self.next_batch()? {
                return Ok(None);
            }
        }
        let Copied { bytes, ends, .. } = &self.batch;
        let start = self.taken.checked_sub(1).map_or(0, |last| ends[last][1]);
        let [key_end, end] = ends[self.taken];
        self.taken += 1;
        self.records += 1;
        Ok(Some((&bytes[start..key_end], &bytes[key_end..end])))
    }

    #[cold]
    fn next_batch(&mut self) -> Result<bool> {
        let Ok(done) = self.batches.recv() else {
            if let Some(thread) = self.thread.take() {
                join(thread.join())?;
            }
            return Ok(false);
        };
        self.spares.give(std::mem::replace(&mut self.batch, done.output).bytes);
        (self.taken, self.position) = (0, done.position);
        self.notes.extend(done.notes);
        Ok(true)
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.batch.path.as_deref()
    }

    /// Adds the place of the last record, which only reading up to it again can tell.
    #[cold]
    pub(super) fn locate(&self, error: Error, inputs: &Inputs) -> Error {
        let Ok(mut reader) = inputs.open_all() else { return error };
        if (0..self.records).all(|_| matches!(reader.next_raw(), Ok(Some(_)))) {
            return error.in_record(&reader);
        }
        error
    }
}

fn copy(batch: &mut Batch, mut bytes: Vec<u8>) -> Copied {
    let mut ends = Vec::new();
    while let Some((key, value)) = batch.next_raw() {
        bytes.extend_from_slice(key);
        bytes.extend_from_slice(value);
        ends.push([bytes.len() - value.len(), bytes.len()]);
    }
    Copied { path: batch.path().map(Path::to_owned), bytes, ends }
}
