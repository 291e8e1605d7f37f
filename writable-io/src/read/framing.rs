//! Finding the extent of the next sync mark, record or block.
//!
//! Nothing here consumes what it finds. So after damage, the stream still stands at the start of
//! the damaged unit, and salvage can look inside it for a sync mark without seeking.

use std::io::Read;
use std::ops::Range;

use memchr::memmem;

use crate::error::{Error, Result};
use crate::format::{RECORD_PREFIX_LEN, SYNC_ESCAPE, SYNC_LEN, SyncMark};
use crate::source::Source;

pub(super) const BLOCK: &str = "a block";
const RECORD: &str = "a record";

pub(super) struct Framing<R> {
    pub(super) source: Source<R>,
    pub(super) sync: SyncMark,
    /// Making a finder costs more than searching a record with it.
    pub(super) sync_finder: Box<memmem::Finder<'static>>,
    pub(super) max_size: usize,
    /// Whether to spend time on catching a false length that looks plausible.
    pub(super) wary: bool,
}

/// The lengths in front of a record: of its key and value together, and of its key.
#[inline]
pub(super) fn record_lengths(prefix: &[u8; RECORD_PREFIX_LEN]) -> (usize, usize) {
    let both = u64::from_be_bytes(*prefix);
    ((both >> 32) as usize, both as u32 as usize)
}

impl<R: Read> Framing<R> {
    /// Whether a sync mark comes next. Its escape with any other marker is an error.
    pub(super) fn at_sync(&mut self) -> Result<bool> {
        self.source.fill(SYNC_ESCAPE.len())?;
        let unread = self.source.unread();
        if !SYNC_ESCAPE.starts_with(&unread[..unread.len().min(SYNC_ESCAPE.len())]) {
            return Ok(false);
        }
        if self.source.require(SYNC_LEN, "a sync mark")? != self.sync.0 {
            return Err(Error::corrupt("a sync mark differs from the one in the header"));
        }
        Ok(true)
    }

    /// Buffers the next record, and gives its [lengths](record_lengths).
    pub(super) fn record(&mut self) -> Result<(usize, usize)> {
        let mut prefix = [0; RECORD_PREFIX_LEN];
        prefix.copy_from_slice(self.source.require(RECORD_PREFIX_LEN, RECORD)?);
        let (len, key_len) = record_lengths(&prefix);
        if key_len > len || i32::try_from(len).is_err() {
            let (len, key_len) = (len as i32, key_len as i32);
            let message = format_args!("a record of {len} bytes cannot have a key of {key_len}");
            return Err(Error::corrupt(message));
        }
        self.check_size(len, RECORD)?;
        self.require(RECORD_PREFIX_LEN + len, RECORD)?;
        Ok((len, key_len))
    }

    /// Buffers the next block. Gives its number of records, and where its sections are among the
    /// unread bytes.
    pub(super) fn block(&mut self) -> Result<(usize, [Range<usize>; 4])> {
        let mut at = 0;
        let records = self.source.peek_length(&mut at, BLOCK)?;
        let mut sections = [const { 0..0 }; 4];
        let mut size = 0;
        for section in &mut sections {
            let len = self.source.peek_length(&mut at, BLOCK)?;
            size += len;
            self.check_size(size, BLOCK)?;
            *section = at..at + len;
            at += len;
            self.require(at, BLOCK)?;
        }
        Ok((records, sections))
    }

    fn check_size(&self, size: usize, what: &str) -> Result<()> {
        if size > self.max_size {
            return Err(Error::too_large(&format!("{what} of {size} bytes"), self.max_size));
        }
        Ok(())
    }

    fn require(&mut self, len: usize, inside: &str) -> Result<()> {
        if self.wary && self.sync_begins_within(len)? {
            return Err(Error::corrupt(format_args!("{inside} runs into a sync mark")));
        }
        self.source.require(len, inside).map(drop)
    }

    /// Looks in ever wider windows, so that a false length costs only the way to the next mark.
    fn sync_begins_within(&mut self, len: usize) -> Result<bool> {
        let reach = len + SYNC_LEN - 1;
        let mut window = 0;
        while window < reach {
            window = reach.min(window.saturating_mul(2).max(4096));
            let more = self.source.fill(window)?;
            let unread = self.source.unread();
            if self.sync_finder.find(&unread[..window.min(unread.len())]).is_some() {
                return Ok(true);
            }
            if !more {
                break;
            }
        }
        Ok(false)
    }

    /// Moves to the next sync mark. If none begins before `stop`, moves to the end of the stream
    /// or to some place beyond `stop`, and gives false.
    pub(super) fn skip_to_sync(&mut self, stop: u64) -> Result<bool> {
        while self.source.position() < stop {
            let more = self.source.fill(SYNC_LEN)?;
            let unread = self.source.unread();
            if let Some(offset) = self.sync_finder.find(unread) {
                self.source.consume(offset);
                return Ok(true);
            }
            let may_begin_one = if more { SYNC_LEN - 1 } else { 0 };
            self.source.consume(unread.len() - may_begin_one);
            if !more {
                break;
            }
        }
        Ok(false)
    }
}
