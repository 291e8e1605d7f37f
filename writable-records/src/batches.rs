//! Working through files on every core, in order.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use writable_io::{Batch, Done, Header, InputFile, ParallelReader, ReaderBuilder};

use crate::error::Result;
use crate::observer::Progress;
use crate::options::Options;

/// What a [`ParallelReader`]'s threads have.
const WORKER_STACK_SIZE: usize = 8 << 20;

/// The files to work through. Their classes may differ.
pub(crate) struct Batches<'a> {
    pub(crate) files: &'a [InputFile],
    pub(crate) reader: ReaderBuilder,
    pub(crate) options: &'a Options,
}

impl Batches<'_> {
    /// `prepare` makes what `work` needs for one file's batches, on whichever thread. `take` gets
    /// the results in order, after the observer has heard the reader's notes.
    pub(crate) fn run<P: Send + Sync, T: Send>(
        &self,
        progress: &mut Progress<'_>,
        prepare: impl Fn(&InputFile, &Header) -> Result<P>,
        work: impl Fn(&P, &mut Batch) -> T + Sync,
        mut take: impl FnMut(&P, Done<T>) -> Result<()>,
    ) -> Result<()> {
        const HELD_BRIEFLY: &str = "nothing panics with this lock";
        // Only for the files in flight, since there may be millions.
        let prepared = Mutex::new(HashMap::<usize, Arc<P>>::new());
        let of = |input: usize| prepared.lock().expect(HELD_BRIEFLY)[&input].clone();
        let opened = self.files.iter().zip(self.reader.open_each(self.files));
        let readers = opened.enumerate().map(|(input, (file, records))| {
            let records = records?;
            let made = Arc::new(prepare(file, records.header())?);
            prepared.lock().expect(HELD_BRIEFLY).insert(input, made);
            Ok(records)
        });
        let take = |done: Done<T>| {
            let (input, position, is_last) = (done.input, done.position, done.is_last);
            self.options.pass_notes(&done.notes);
            take(&of(input), done)?;
            progress.reach(position);
            if is_last {
                progress.end_file(position);
                prepared.lock().expect(HELD_BRIEFLY).remove(&input);
            }
            Ok(())
        };
        let parallel = ParallelReader::new().threads(self.options.decoding_threads());
        parallel.run(readers, || (), |(), batch| work(&of(batch.input()), batch), take)
    }
}

impl Options {
    /// Only the caller's thread has the stack for a limit on nesting that is raised far.
    pub(crate) fn decoding_threads(&self) -> usize {
        if self.limits.stack_size() > WORKER_STACK_SIZE { 1 } else { self.threads }
    }
}
