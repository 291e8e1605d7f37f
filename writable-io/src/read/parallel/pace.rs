//! How large the jobs are, and how soon there may be many.

use super::Done;
use super::jobs::{Job, Outcome};
use crate::error::{Error, Result};

/// Large enough to make a hand-over cheap, small enough to stay in the processor's cache.
const BATCH_LEN: usize = 256 << 10;
const FIRST_WINDOW: usize = 3;

/// Guesses how large a job will be once it is decompressed, from those before it.
#[derive(Default)]
pub(super) struct Pace {
    expansion: usize,
    delivered: usize,
    buffers: Vec<Vec<u8>>,
}

impl Pace {
    pub(super) fn buffer(&mut self) -> Vec<u8> {
        self.buffers.pop().unwrap_or_default()
    }

    /// Nothing is known at first, so the first jobs are as small as can be.
    pub(super) fn batch_len(&self) -> usize {
        BATCH_LEN.checked_div(self.expansion).unwrap_or(0).max(1)
    }

    /// How many jobs may be in flight. It starts low, for the same reason.
    pub(super) fn window(&self) -> usize {
        self.delivered + FIRST_WINDOW
    }

    pub(super) fn memory_for(&self, job: &Job) -> usize {
        job.stored_len().saturating_mul(self.expansion.max(1))
    }

    pub(super) fn deliver<T, E: From<Error>>(
        &mut self,
        outcome: Outcome<T>,
        take: &mut impl FnMut(Done<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.expansion = outcome.expansion.max(self.expansion / 2);
        self.delivered += 1;
        self.buffers.push(outcome.buffer);
        if let Some(done) = outcome.done {
            take(done)?;
        }
        match outcome.failure {
            Some(error) => Err(error.into()),
            None => Ok(()),
        }
    }
}
