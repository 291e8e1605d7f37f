use std::io::Write;

use super::{append, vint};
use crate::error::Result;
use crate::traits::Writable;

/// The insides of a [`DataOutput`], which other crates can neither name nor implement.
pub trait Sink {
    /// Like `put_bytes`, for a length that varies from value to value.
    fn put_content(&mut self, bytes: &[u8]) -> Result<()>;
}

macro_rules! put_integers {
    ($($method:ident($type:ty) is $java:literal;)*) => {$(
        #[doc = concat!("Java's `", $java, "`.")]
        #[inline]
        fn $method(&mut self, value: $type) -> Result<()> {
            self.put_bytes(&value.to_be_bytes())
        }
    )*};
}

/// Where values are written: a `Vec<u8>`, a [`SliceOutput`](super::SliceOutput), which is the
/// fastest, or a [`Writer`].
///
/// The methods are named `put` so that they do not hide those of [`Write`]. The trait is sealed.
pub trait DataOutput: Sink + Sized {
    /// Writes the bytes as they are, with no length.
    fn put_bytes(&mut self, bytes: &[u8]) -> Result<()>;

    put_integers! {
        put_i8(i8) is "writeByte";
        put_u8(u8) is "writeByte";
        put_i16(i16) is "writeShort";
        put_u16(u16) is "writeChar";
        put_i32(i32) is "writeInt";
        put_i64(i64) is "writeLong";
    }

    /// Java's `writeBoolean`.
    #[inline]
    fn put_bool(&mut self, value: bool) -> Result<()> {
        self.put_u8(value.into())
    }

    /// Java's `writeFloat`, which writes every NaN alike.
    #[inline]
    fn put_f32(&mut self, value: f32) -> Result<()> {
        self.put_i32(float_bits(value))
    }

    /// Java's `writeDouble`, which writes every NaN alike.
    #[inline]
    fn put_f64(&mut self, value: f64) -> Result<()> {
        self.put_i64(double_bits(value))
    }

    /// `WritableUtils.writeVInt`.
    #[inline]
    fn put_vint(&mut self, value: i32) -> Result<()> {
        self.put_vlong(value.into())
    }

    /// `WritableUtils.writeVLong`.
    #[inline]
    fn put_vlong(&mut self, value: i64) -> Result<()> {
        let (bytes, size) = vint::encode(value);
        self.put_bytes(&bytes[..size])
    }

    /// Writes a value in its usual encoding.
    #[inline]
    fn put_value<T: Writable + ?Sized>(&mut self, value: &T) -> Result<()> {
        value.write_to(self)
    }

    /// Writes a value in the encoding `E`: `out.put_as::<Utf, _>("text")`.
    #[inline]
    fn put_as<E, T: Writable<E> + ?Sized>(&mut self, value: &T) -> Result<()> {
        value.write_to(self)
    }
}

/// Java's `Float.floatToIntBits`.
#[inline]
pub(crate) fn float_bits(value: f32) -> i32 {
    if value.is_nan() { 0x7fc0_0000 } else { value.to_bits() as i32 }
}

/// Java's `Double.doubleToLongBits`.
#[inline]
pub(crate) fn double_bits(value: f64) -> i64 {
    if value.is_nan() { 0x7ff8 << 48 } else { value.to_bits() as i64 }
}

impl Sink for Vec<u8> {
    #[inline]
    fn put_content(&mut self, bytes: &[u8]) -> Result<()> {
        append(self, bytes);
        Ok(())
    }
}

impl DataOutput for Vec<u8> {
    #[inline]
    fn put_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.extend_from_slice(bytes);
        Ok(())
    }

    #[inline]
    fn put_vlong(&mut self, value: i64) -> Result<()> {
        // A copy of constant size is two moves; one of the exact size is a call.
        let (bytes, size) = vint::encode(value);
        let end = self.len() + size;
        self.extend_from_slice(&bytes);
        self.truncate(end);
        Ok(())
    }
}

/// A [`DataOutput`] over any stream. It does not buffer.
#[derive(Debug)]
pub struct Writer<W> {
    stream: W,
}

impl<W: Write> Writer<W> {
    /// Writes to `stream`.
    pub fn new(stream: W) -> Self {
        Self { stream }
    }

    /// Flushes the stream and hands it back.
    pub fn into_inner(mut self) -> Result<W> {
        self.stream.flush()?;
        Ok(self.stream)
    }
}

impl<W: Write> Sink for Writer<W> {
    #[inline]
    fn put_content(&mut self, bytes: &[u8]) -> Result<()> {
        self.put_bytes(bytes)
    }
}

impl<W: Write> DataOutput for Writer<W> {
    #[inline]
    fn put_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.stream.write_all(bytes)?)
    }
}
