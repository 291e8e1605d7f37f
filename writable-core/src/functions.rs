//! Whole values to and from bytes, and their hashes.

use std::io::{Read, Write};

use crate::error::Result;
use crate::io::{DataInput, Reader, SliceInput, Writer};
use crate::traits::{Readable, Writable, WritableComparable};

/// The bytes that Java's `write` gives for `value`.
///
/// To reuse a buffer, call [`DataOutput::put_value`](crate::DataOutput::put_value) on a `Vec<u8>`.
#[inline]
pub fn to_vec<T: Writable + ?Sized>(value: &T) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(T::FIXED_SIZE.unwrap_or(64));
    value.write_to(&mut bytes)?;
    Ok(bytes)
}

/// Writes `value` to a stream, in many small writes: buffer a file or a socket.
pub fn to_writer<T: Writable + ?Sized>(stream: impl Write, value: &T) -> Result<()> {
    value.write_to(&mut Writer::new(stream))
}

/// Reads the one value that `bytes` hold. Bytes left over are an error.
#[inline]
pub fn from_slice<'de, T: Readable<'de>>(bytes: &'de [u8]) -> Result<T> {
    SliceInput::new(bytes).read_whole(T::read_from)
}

/// Like [`from_slice`], but reuses the allocations of `value`.
#[inline]
pub fn from_slice_into<'de, T: Readable<'de>>(bytes: &'de [u8], value: &mut T) -> Result<()> {
    SliceInput::new(bytes).read_whole(|input| value.read_fields(input))
}

/// Reads one value from a stream, and not a byte more. See [`Reader`] for several.
pub fn from_reader<T: for<'de> Readable<'de>>(stream: impl Read) -> Result<T> {
    Reader::new(stream).read_value()
}

/// What Java's `hashCode` gives for `value`.
#[inline]
pub fn hash_code<T: WritableComparable + ?Sized>(value: &T) -> i32 {
    value.hash_code()
}

/// The reducer to which Hadoop's `HashPartitioner` sends a key with this [`hash_code`].
///
/// ```
/// use writable_core::{hash_code, hash_partition};
///
/// assert_eq!(hash_partition(hash_code(&-32768i16), 7), 1);
/// ```
///
/// # Panics
///
/// If `partitions` is zero.
#[inline]
pub fn hash_partition(hash_code: i32, partitions: usize) -> usize {
    (hash_code & i32::MAX) as usize % partitions
}
