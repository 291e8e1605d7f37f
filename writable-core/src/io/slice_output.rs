use std::io;

use super::append::copy;
use super::output::{DataOutput, Sink};
use super::vint;
use crate::error::{Error, Result};

/// A [`DataOutput`] into memory that the caller has ready, which is faster than growing a `Vec`.
///
/// A value that does not fit is an error. The bytes past [`position`](Self::position) are scratch
/// space, and may change.
///
/// ```
/// use writable_core::{DataOutput, SliceOutput};
///
/// let mut buffer = [0; 64];
/// let mut out = SliceOutput::new(&mut buffer);
/// out.put_value("ab")?;
/// let length = out.position();
/// assert_eq!(&buffer[..length], b"\x02ab");
/// # Ok::<(), writable_core::Error>(())
/// ```
#[derive(Debug)]
pub struct SliceOutput<'a> {
    bytes: &'a mut [u8],
    position: usize,
}

impl<'a> SliceOutput<'a> {
    /// Writes from the start of `bytes`.
    #[inline]
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// How many bytes are written.
    #[inline]
    pub fn position(&self) -> usize {
        self.position
    }

    #[inline(always)]
    fn claim(&mut self, length: usize) -> Result<&mut [u8]> {
        let (start, size) = (self.position, self.bytes.len());
        let room = self
            .bytes
            .get_mut(start..start + length)
            .ok_or_else(|| no_room(start, length, size))?;
        self.position += length;
        Ok(room)
    }
}

#[cold]
fn no_room(start: usize, length: usize, size: usize) -> Error {
    let message = format!("the output needs {} bytes or more, and has {size}", start + length);
    Error::from(io::Error::new(io::ErrorKind::WriteZero, message)).at(start as u64)
}

impl Sink for SliceOutput<'_> {
    #[inline(always)]
    fn put_content(&mut self, bytes: &[u8]) -> Result<()> {
        self.claim(bytes.len()).map(|room| copy(room, bytes))
    }
}

impl DataOutput for SliceOutput<'_> {
    #[inline(always)]
    fn put_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.claim(bytes.len()).map(|room| room.copy_from_slice(bytes))
    }

    #[inline(always)]
    fn put_vlong(&mut self, value: i64) -> Result<()> {
        let (bytes, size) = vint::encode(value);
        match self.bytes.get_mut(self.position..self.position + bytes.len()) {
            Some(room) => room.copy_from_slice(&bytes),
            None => return bytes.into_iter().take(size).try_for_each(|byte| self.put_u8(byte)),
        }
        self.position += size;
        Ok(())
    }
}
