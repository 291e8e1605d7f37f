use super::copying::Copying;
use super::input::{DataInput, Source};
use super::vint;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{Budget, Limits};

/// A [`DataInput`] over bytes in memory. Cloning it keeps a place to come back to.
///
/// ```
/// use writable_core::{DataInput, SliceInput};
///
/// let mut input = SliceInput::new(b"\x02hi\x8f\x80");
/// assert_eq!(input.read_value::<&str>()?, "hi");
/// assert_eq!(input.read_vint()?, 128);
/// assert!(input.remaining().is_empty());
/// # Ok::<(), writable_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SliceInput<'de> {
    rest: &'de [u8],
    length: usize,
    budget: Budget,
    /// A part of the input that is known to be UTF-8.
    checked: &'de str,
}

impl<'de> SliceInput<'de> {
    /// Reads `bytes` under the default limits.
    #[inline]
    pub const fn new(bytes: &'de [u8]) -> Self {
        Self::with_limits(bytes, Limits::new())
    }

    /// Reads `bytes` under the given limits.
    #[inline]
    pub const fn with_limits(bytes: &'de [u8], limits: Limits) -> Self {
        Self { rest: bytes, length: bytes.len(), budget: Budget::new(limits), checked: "" }
    }

    /// The bytes not yet read.
    #[inline]
    pub const fn remaining(&self) -> &'de [u8] {
        self.rest
    }

    /// Runs `read`, which must use up the input.
    #[doc(hidden)]
    #[inline]
    pub fn read_whole<T>(mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        match read(&mut self) {
            Ok(value) if self.rest.is_empty() => Ok(value),
            Ok(_) => Err(trailing_bytes(self.rest.len()).at(self.position())),
            Err(error) => Err(error.at(self.position())),
        }
    }

    // Raw comparison reads through the `take` methods, since building an error would slow it.

    #[inline]
    pub(crate) fn take(&mut self, length: usize) -> Option<&'de [u8]> {
        let (bytes, rest) = self.rest.split_at_checked(length)?;
        self.rest = rest;
        Some(bytes)
    }

    #[inline]
    pub(crate) fn take_array<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk()?;
        self.rest = rest;
        Some(*bytes)
    }

    #[inline]
    pub(crate) fn take_vlong(&mut self) -> Option<i64> {
        let (&first, payload) = self.rest.split_first()?;
        let first = first as i8;
        if vint::is_single_byte(first.into()) {
            self.rest = payload;
            return Some(first.into());
        }
        self.rest = payload.get(vint::payload_size(first)..)?;
        Some(vint::decode(first, payload))
    }

    /// Like [`take_vlong`](Self::take_vlong), for a field whose size no branch could predict.
    #[inline(always)]
    pub(crate) fn take_irregular_vlong(&mut self) -> Option<i64> {
        let first = *self.rest.first()? as i8;
        Some(vint::decode_whole(self.take(1 + vint::payload_size(first))?))
    }

    #[inline]
    pub(crate) fn take_vint(&mut self) -> Option<i32> {
        self.take_vlong()?.try_into().ok()
    }

    #[inline]
    fn cut_short(&self, wanted: usize) -> Error {
        Error::unexpected_end(self.position(), wanted, self.rest.len())
    }
}

#[cold]
#[inline(never)]
pub(super) fn trailing_bytes(count: usize) -> Error {
    Error::new(ErrorKind::TrailingBytes, format_args!("{count} bytes are left after the value"))
}

impl<'de> Source for SliceInput<'de> {
    const LENDS: bool = true;
    type Copying = Copying<'de>;

    #[inline]
    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    #[inline]
    fn known_remaining(&self) -> usize {
        self.rest.len()
    }

    #[inline]
    fn peek_i32(&mut self) -> Result<i32> {
        self.clone().read_i32()
    }

    #[inline]
    fn rest_length(&mut self) -> Result<usize> {
        self.check_length(self.rest.len() as i64)
    }

    #[inline]
    fn within<T>(&mut self, length: usize, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (part, after) =
            self.rest.split_at_checked(length).ok_or_else(|| self.cut_short(length))?;
        (self.rest, self.length) = (part, self.length - after.len());
        let result = match read(self) {
            Ok(_) if !self.rest.is_empty() => Err(trailing_bytes(self.rest.len())),
            result => result,
        };
        let result = result.map_err(|error| error.at(self.position()));
        (self.rest, self.length) = (after, self.length + after.len());
        result
    }

    #[inline]
    fn copying<T>(&mut self, read: impl FnOnce(&mut Copying<'de>) -> T) -> T {
        let mut copying = Copying(self.clone());
        let result = read(&mut copying);
        *self = copying.0;
        result
    }
}

impl<'de> DataInput<'de> for SliceInput<'de> {
    #[inline]
    fn position(&self) -> u64 {
        (self.length - self.rest.len()) as u64
    }

    #[inline]
    fn read_array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take_array().ok_or_else(|| self.cut_short(N))
    }

    #[inline]
    fn read_bytes(&mut self, length: usize) -> Result<&[u8]> {
        self.borrow_bytes(length)
    }

    #[inline]
    fn borrow_bytes(&mut self, length: usize) -> Result<&'de [u8]> {
        self.take(length).ok_or_else(|| self.cut_short(length))
    }

    #[inline]
    fn skip_bytes(&mut self, length: usize) -> Result<()> {
        self.borrow_bytes(length)?;
        Ok(())
    }

    #[inline]
    fn read_vlong(&mut self) -> Result<i64> {
        self.take_vlong().ok_or_else(|| {
            self.cut_short(
                self.rest.first().map_or(1, |&first| 1 + vint::payload_size(first as i8)),
            )
        })
    }

    /// The length of a text under 128 bytes is itself ASCII, so a run of them is one valid string.
    #[inline]
    fn expect_texts(&mut self, count: usize) {
        let past_text = |at: usize, _| match *self.rest.get(at)? {
            length @ ..128 => Some(at + 1 + usize::from(length)),
            _ => None,
        };
        let run = (0..count).try_fold(0, past_text).and_then(|end| self.rest.get(..end));
        self.checked = run.and_then(|run| str::from_utf8(run).ok()).unwrap_or_default();
    }

    #[inline]
    fn known_text(&self, bytes: &[u8]) -> Option<&'de str> {
        let start = bytes.as_ptr().addr().checked_sub(self.checked.as_ptr().addr())?;
        self.checked.get(start..start + bytes.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_to_take_a_vlong_agree_on_any_first_byte_and_length() {
        for (first, len) in (0..=255).flat_map(|first| (0..=10).map(move |len| (first, len))) {
            let bytes = &[first, 0x81, 0, 0xff, 4, 5, 6, 7, 8, 9][..len];
            let (mut a, mut b) = (SliceInput::new(bytes), SliceInput::new(bytes));
            let taken = a.take_vlong().map(|value| (value, a.rest));
            assert_eq!(b.take_irregular_vlong().map(|value| (value, b.rest)), taken);
        }
    }
}
