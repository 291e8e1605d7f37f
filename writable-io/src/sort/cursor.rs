//! Walking a run by *strides*: stretches of records that a merge treats as one, by their last key.

use std::ops::Range;
use std::sync::Arc;

use super::arena::{CACHE_LINE, PREFIX_LEN, read_lengths};
use super::buffer::MEMORY_PER_RECORD;
use super::run::Run;
use super::tournament::Player;
use crate::error::{Error, Result};
use crate::memory::prefetch;

/// How much of a run to read at once.
pub(super) const PAGE_SIZES: Range<usize> = 16 << 10..64 << 10;

/// A stretch of a run.
pub(super) struct Slice {
    pub(super) run: Arc<Run>,
    pub(super) bytes: Range<u64>,
}

impl Slice {
    pub(super) fn len(&self) -> usize {
        (self.bytes.end - self.bytes.start) as usize
    }
}

pub(super) struct Cursor {
    run: Arc<Run>,
    page_size: usize,
    /// How much memory the records of a stride should take.
    stride_size: usize,
    /// Holds the stride, less the value of a record that is larger than a page.
    page: Vec<u8>,
    page_offset: u64,
    /// Where in the page each record of the stride begins. There are none at the run's end.
    starts: Vec<usize>,
    /// Where in the page the stride ends, or would if the page held all of it.
    end: usize,
    /// How many records of the stride have been claimed.
    claimed: usize,
    /// What has been claimed and not yet [taken](Self::take_claimed).
    slice: Range<u64>,
}

impl Cursor {
    pub(super) fn least_memory(run: &Run) -> usize {
        PAGE_SIZES.start.max(run.largest_key)
    }

    /// A cursor at the run's first stride.
    pub(super) fn new(run: Run, page_size: usize, stride_size: usize) -> Result<Self> {
        let mut cursor = Self {
            run: Arc::new(run),
            page_size,
            stride_size,
            page: Vec::new(),
            page_offset: 0,
            starts: Vec::new(),
            end: 0,
            claimed: 0,
            slice: 0..0,
        };
        cursor.advance()?;
        Ok(cursor)
    }

    #[inline]
    fn key_at(&self, start: usize) -> &[u8] {
        let (key_len, _) = read_lengths(&self.page[start..]).expect("a record");
        &self.page[start + PREFIX_LEN..][..key_len]
    }

    /// Moves to the next stride.
    pub(super) fn advance(&mut self) -> Result<()> {
        self.starts.clear();
        self.claimed = 0;
        self.walk_page();
        let offset = self.page_offset + self.end as u64;
        if !self.starts.is_empty() || offset == self.run.len {
            return Ok(());
        }
        self.read_page(offset, self.page_size)?;
        self.walk_page();
        if self.starts.is_empty() {
            self.read_large_key(offset)?;
        }
        Ok(())
    }

    /// Adds the page's next whole records to the stride.
    fn walk_page(&mut self) {
        let (mut end, mut memory) = (self.end, 0);
        // Each length leads to the next, so the misses would come one after another.
        for byte in self.page.iter().skip(end).take(self.stride_size).step_by(CACHE_LINE) {
            prefetch(byte);
        }
        while memory <= self.stride_size
            && let Some((key_len, value_len)) = self.page.get(end..).and_then(read_lengths)
            && let len = PREFIX_LEN + key_len + value_len
            && len <= self.page.len() - end
        {
            self.starts.push(end);
            end += len;
            memory += len + MEMORY_PER_RECORD;
        }
        self.end = end;
    }

    fn read_page(&mut self, offset: u64, len: usize) -> Result<()> {
        self.page.resize((self.run.len - offset).min(len as u64) as usize, 0);
        self.page.shrink_to(self.page_size);
        (self.page_offset, self.end) = (offset, 0);
        self.run.read(offset, &mut self.page)
    }

    /// Makes a stride of the one record that overflows the page. Its value stays where it is.
    #[cold]
    fn read_large_key(&mut self, offset: u64) -> Result<()> {
        let (key_len, value_len) = read_lengths(&self.page).unwrap_or_default();
        let len = PREFIX_LEN + key_len + value_len;
        if offset + len as u64 > self.run.len {
            return Err(Error::corrupt("a spill file has been damaged"));
        }
        self.read_page(offset, PREFIX_LEN + key_len)?;
        self.starts.push(0);
        self.end = len;
        Ok(())
    }

    /// Claims the rest of the stride. Gives the memory that it will take.
    pub(super) fn claim_stride(&mut self) -> usize {
        self.claim(self.starts.len() - self.claimed)
    }

    /// Claims the records whose keys are `wanted`, which the stride's last is not.
    pub(super) fn claim_while(&mut self, wanted: impl Fn(&[u8]) -> bool) -> usize {
        let Some((_, candidates)) = self.starts[self.claimed..].split_last() else { return 0 };
        self.claim(candidates.partition_point(|&start| wanted(self.key_at(start))))
    }

    fn claim(&mut self, records: usize) -> usize {
        self.claimed += records;
        let end = self.page_offset + *self.starts.get(self.claimed).unwrap_or(&self.end) as u64;
        let len = end - std::mem::replace(&mut self.slice.end, end);
        len as usize + records * MEMORY_PER_RECORD
    }

    /// What has been claimed since the last call, if anything.
    pub(super) fn take_claimed(&mut self) -> Option<Slice> {
        if self.slice.is_empty() {
            return None;
        }
        let bytes = self.slice.clone();
        self.slice.start = bytes.end;
        Some(Slice { run: Arc::clone(&self.run), bytes })
    }
}

impl Player for Cursor {
    /// The stride's last key.
    #[inline]
    fn key(&self) -> Option<&[u8]> {
        self.starts.last().map(|&start| self.key_at(start))
    }
}
