use std::io::{self, Read};

use super::input::{DataInput, Source};
use super::vint;
use crate::error::{Error, Result};
use crate::limits::{Budget, Limits};
use crate::traits::Readable;

/// A [`DataInput`] over any stream.
///
/// It never reads past a value, so it makes many small reads: buffer a file or a socket.
///
/// ```
/// use writable_core::Reader;
///
/// let mut reader = Reader::new(&b"\x01a\x01b"[..]);
/// let mut words = Vec::new();
/// while let Some(word) = reader.next_value::<String>()? {
///     words.push(word);
/// }
/// assert_eq!(words, ["a", "b"]);
/// # Ok::<(), writable_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    stream: R,
    /// Bytes of the current value that were looked at and are still to be read.
    peeked: Vec<u8>,
    scratch: Vec<u8>,
    position: u64,
    budget: Budget,
}

impl<R: Read> Reader<R> {
    /// Reads `stream` under the default limits.
    pub fn new(stream: R) -> Self {
        Self::with_limits(stream, Limits::new())
    }

    /// Reads `stream` under the given limits.
    pub fn with_limits(stream: R, limits: Limits) -> Self {
        let budget = Budget::new(limits);
        Self { stream, peeked: Vec::new(), scratch: Vec::new(), position: 0, budget }
    }

    /// The next value, or `None` if the stream ends before it. An end inside it is an error.
    ///
    /// So is a value of no bytes, such as `()`, because a stream cannot say how many it holds.
    pub fn next_value<T: for<'de> Readable<'de>>(&mut self) -> Result<Option<T>> {
        if self.peek(1)?.is_empty() {
            return Ok(None);
        }
        let start = self.position;
        let value = self.read_value()?;
        if self.position == start {
            return Err(Error::invalid_data("bytes are left, but the type takes none").at(start));
        }
        Ok(Some(value))
    }

    /// The stream, just past the last value read.
    pub fn into_inner(self) -> R {
        self.stream
    }

    /// The next `length` bytes, or as many as there are.
    fn peek(&mut self, length: usize) -> Result<&[u8]> {
        let missing = length.saturating_sub(self.peeked.len()) as u64;
        let read = self.stream.by_ref().take(missing).read_to_end(&mut self.peeked);
        read.map_err(|error| Error::from(error).at(self.position))?;
        Ok(&self.peeked)
    }

    /// Lets `consume` read the next `length` bytes; it returns how many it got.
    fn advance(
        &mut self,
        length: usize,
        consume: impl FnOnce(&mut dyn Read) -> io::Result<usize>,
    ) -> Result<()> {
        let mut bytes = self.peeked.as_slice().chain(&mut self.stream).take(length as u64);
        let got = consume(&mut bytes).map_err(|error| Error::from(error).at(self.position))?;
        self.peeked.drain(..got.min(self.peeked.len()));
        let start = self.position;
        self.position += got as u64;
        if got < length { Err(Error::unexpected_end(start, length, got)) } else { Ok(()) }
    }
}

impl<R: Read> Source for Reader<R> {
    const LENDS: bool = false;

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn known_remaining(&self) -> usize {
        0
    }

    fn peek_i32(&mut self) -> Result<i32> {
        let position = self.position;
        let bytes = self.peek(4)?;
        let word =
            bytes.first_chunk().ok_or_else(|| Error::unexpected_end(position, 4, bytes.len()));
        word.copied().map(i32::from_be_bytes)
    }
}

impl<R: Read> DataInput<'static> for Reader<R> {
    fn position(&self) -> u64 {
        self.position
    }

    fn read_array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.read_bytes(N)?);
        Ok(array)
    }

    fn read_bytes(&mut self, length: usize) -> Result<&[u8]> {
        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.clear();
        // `read_to_end` grows the buffer as bytes arrive, whatever length was claimed.
        self.advance(length, |bytes| bytes.read_to_end(&mut scratch))?;
        self.scratch = scratch;
        Ok(&self.scratch)
    }

    fn borrow_bytes(&mut self, _length: usize) -> Result<&'static [u8]> {
        let message = "a stream cannot lend its bytes: read an owned type, or read from a slice";
        Err(Error::invalid_data(message).at(self.position))
    }

    fn read_vlong(&mut self) -> Result<i64> {
        let first = self.peek(1)?.first().map_or(0, |&first| first as i8);
        let payload = &self.read_bytes(1 + vint::payload_size(first))?[1..];
        Ok(if payload.is_empty() { first.into() } else { vint::decode(first, payload) })
    }

    fn skip_bytes(&mut self, length: usize) -> Result<()> {
        self.advance(length, |bytes| io::copy(bytes, &mut io::sink()).map(|got| got as usize))
    }
}
