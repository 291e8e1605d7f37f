//! Records laid end to end in one allocation, each known by its offset.

use crate::error::{Error, Result};
use crate::format::MAX_SIZE_LIMIT;
use crate::memory::prefetch;
use crate::write::Put;

/// The length of the key, then of the value.
pub(super) const PREFIX_LEN: usize = 8;
pub(super) const CACHE_LINE: usize = 64;

/// What goes in front of a record.
#[inline]
pub(super) fn lengths_prefix(key_len: usize, value_len: usize) -> [u8; PREFIX_LEN] {
    ((value_len as u64) << 32 | key_len as u64).to_le_bytes()
}

/// The lengths of the key and of the value of the record that `bytes` begin with.
#[inline]
pub(super) fn read_lengths(bytes: &[u8]) -> Option<(usize, usize)> {
    let lengths = u64::from_le_bytes(*bytes.first_chunk()?);
    Some((lengths as u32 as usize, (lengths >> 32) as usize))
}

#[derive(Clone, Default)]
pub(super) struct Arena {
    pub(super) bytes: Vec<u8>,
}

impl Arena {
    /// Gives the record's offset. A failure leaves nothing of it behind.
    #[inline]
    pub(super) fn push(&mut self, key: impl Put, value: impl Put) -> Result<u64> {
        let offset = self.bytes.len();
        self.put_record(key, value).inspect_err(|_| self.bytes.truncate(offset))?;
        Ok(offset as u64)
    }

    #[inline]
    fn put_record(&mut self, key: impl Put, value: impl Put) -> Result<()> {
        self.bytes.extend_from_slice(&[0; PREFIX_LEN]);
        let start = self.bytes.len();
        key(&mut self.bytes)?;
        let key_len = self.bytes.len() - start;
        value(&mut self.bytes)?;
        let len = self.bytes.len() - start;
        if len > MAX_SIZE_LIMIT {
            return Err(Error::too_large("the record", MAX_SIZE_LIMIT));
        }
        let prefix = lengths_prefix(key_len, len - key_len);
        self.bytes[start - PREFIX_LEN..start].copy_from_slice(&prefix);
        Ok(())
    }

    #[inline]
    fn split_lengths(&self, offset: u64) -> (usize, usize, &[u8]) {
        let bytes = &self.bytes[offset as usize..];
        let (key_len, value_len) = read_lengths(bytes).expect("a record");
        (key_len, value_len, &bytes[PREFIX_LEN..])
    }

    /// A record with its prefix, and the length of its key.
    #[inline]
    pub(super) fn framed(&self, offset: u64) -> (&[u8], usize) {
        let (key_len, value_len, _) = self.split_lengths(offset);
        (&self.bytes[offset as usize..][..PREFIX_LEN + key_len + value_len], key_len)
    }

    #[inline]
    pub(super) fn key(&self, offset: u64) -> &[u8] {
        let (key_len, _, rest) = self.split_lengths(offset);
        &rest[..key_len]
    }

    #[inline]
    pub(super) fn record(&self, offset: u64) -> (&[u8], &[u8]) {
        let (key_len, value_len, rest) = self.split_lengths(offset);
        rest[..key_len + value_len].split_at(key_len)
    }

    /// Starts to fetch the beginning of each record into the cache.
    #[inline]
    pub(super) fn prefetch<const LINES: usize>(&self, offsets: &[u64]) {
        for &offset in offsets {
            for line in 0..LINES {
                self.prefetch_byte(offset as usize + line * CACHE_LINE);
            }
        }
    }

    #[inline]
    pub(super) fn prefetch_byte(&self, index: usize) {
        if let Some(byte) = self.bytes.get(index) {
            prefetch(byte);
        }
    }

    /// How many bits an offset can need.
    pub(super) fn offset_bits(&self) -> u32 {
        usize::BITS - self.bytes.len().leading_zeros()
    }
}
