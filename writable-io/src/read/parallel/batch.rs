//! The records that one thread gets at a time.

use std::path::Path;
use std::{fmt, io};

use crate::error::Error;
use crate::header::Header;
use crate::read::Scanner;

/// Neighbouring records of one file, which a [`ParallelReader`](crate::ParallelReader) gives to one
/// thread. There may be none.
pub struct Batch {
    pub(crate) scanner: Scanner<io::Empty>,
    pub(super) input: usize,
    pub(super) records: u64,
    /// The bytes of the keys and values given so far.
    pub(super) plain_len: usize,
    pub(super) failure: Option<Error>,
}

impl Batch {
    /// The next key and value, decompressed. Damage ends the batch, and is reported in its turn.
    #[inline(always)]
    pub fn next_raw(&mut self) -> Option<(&[u8], &[u8])> {
        if !self.scanner.advance_quickly() && !self.advance_slowly() {
            return None;
        }
        let (key, value) = (self.scanner.key(), self.scanner.value());
        self.records += 1;
        self.plain_len += key.len() + value.len();
        Some((key, value))
    }

    /// Passes over some of the next records that are `wanted`, faster than reading them would, and
    /// gives their number.
    #[doc(hidden)]
    #[inline]
    pub fn pass_some(&mut self, wanted: impl Fn(&[u8], &[u8]) -> bool) -> u64 {
        let start = self.scanner.position();
        let count = self.scanner.pass_plain(wanted);
        self.records += count;
        self.plain_len += (self.scanner.position() - start) as usize;
        count
    }

    #[cold]
    #[inline(never)]
    fn advance_slowly(&mut self) -> bool {
        self.scanner.advance().unwrap_or_else(|error| {
            self.failure = Some(error);
            false
        })
    }

    /// Counts the rest of the current block as read.
    pub(crate) fn skip_block(&mut self) {
        if let Some(block) = self.scanner.stored_block() {
            self.records += block.records as u64 - 1;
            self.scanner.skip_block();
        }
    }

    /// Which of the readers it comes from, counting from zero.
    pub fn input(&self) -> usize {
        self.input
    }

    /// The header of its file.
    pub fn header(&self) -> &Header {
        self.scanner.header()
    }

    /// Its file, if that has a name.
    pub fn path(&self) -> Option<&Path> {
        self.scanner.path()
    }

    /// Adds the file, offset and record count to an error about the last record read.
    pub fn locate(&self, error: impl Into<Error>) -> Error {
        self.scanner.locate(error.into())
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("path", &self.path()).finish_non_exhaustive()
    }
}
