//! Values one after another on a stream, with nothing between them.

use std::io::{Read, Write};

use super::{Serialization, Serializer};
use crate::error::{Error, ErrorKind, Result};

/// A [`Serializer`] opened on a stream. It makes one write for each value.
///
/// ```
/// use writable_core::serialization::{StreamSerializer, WritableSerialization};
///
/// let mut out = StreamSerializer::new(WritableSerialization::new(), Vec::new());
/// out.serialize("hi")?;
/// out.serialize(&7i16)?;
/// assert_eq!(out.into_inner()?, b"\x02hi\x00\x07");
/// # Ok::<(), writable_core::Error>(())
/// ```
#[derive(Debug)]
pub struct StreamSerializer<S, W> {
    serializer: S,
    stream: W,
    buffer: Vec<u8>,
    failed: bool,
}

impl<S, W: Write> StreamSerializer<S, W> {
    /// Takes the stream, and writes nothing yet.
    #[doc(alias = "open")]
    pub fn new(serializer: S, stream: W) -> Self {
        Self { serializer, stream, buffer: Vec::new(), failed: false }
    }

    /// Writes one value. One that cannot be serialized leaves the stream as it was. After the
    /// stream itself fails, so does every later call.
    pub fn serialize<T: ?Sized>(&mut self, value: &T) -> Result<()>
    where
        S: Serializer<T>,
    {
        check_usable(self.failed)?;
        self.buffer.clear();
        self.serializer.serialize(value, &mut self.buffer)?;
        Ok(self.stream.write_all(&self.buffer).inspect_err(|_| self.failed = true)?)
    }

    /// Flushes the stream and hands it back.
    #[doc(alias = "close")]
    pub fn into_inner(mut self) -> Result<W> {
        check_usable(self.failed)?;
        self.stream.flush()?;
        Ok(self.stream)
    }
}

/// A [`Serialization`] opened on a stream, for reading.
///
/// It never reads past a value, so it makes many small reads: buffer a file or a socket.
///
/// ```
/// use writable_core::serialization::{StreamDeserializer, WritableSerialization};
///
/// let mut input = StreamDeserializer::new(WritableSerialization::new(), &b"\x02hi"[..]);
/// assert_eq!(input.deserialize::<String>()?.as_deref(), Some("hi"));
/// assert_eq!(input.deserialize::<String>()?, None);
/// # Ok::<(), writable_core::Error>(())
/// ```
#[derive(Debug)]
pub struct StreamDeserializer<S, R> {
    serialization: S,
    stream: R,
    position: u64,
    failed: bool,
}

impl<S, R: Read> StreamDeserializer<S, R> {
    /// Takes the stream, and reads nothing yet.
    #[doc(alias = "open")]
    pub fn new(serialization: S, stream: R) -> Self {
        Self { serialization, stream, position: 0, failed: false }
    }

    /// The next value, or `None` if the stream ends before it. An end inside it is an error.
    ///
    /// After an error the start of the next value is unknown, so every later call fails.
    pub fn deserialize<T>(&mut self) -> Result<Option<T>>
    where
        S: Serialization<T>,
    {
        check_usable(self.failed)?;
        let value = self.next_value();
        self.failed = value.is_err();
        value.map_err(|error| {
            let in_value = error.offset().unwrap_or(0);
            error.moved_to(self.position.saturating_add(in_value))
        })
    }

    fn next_value<T>(&mut self) -> Result<Option<T>>
    where
        S: Serialization<T>,
    {
        #[expect(clippy::unbuffered_bytes, reason = "a buffer would read past the value")]
        let Some(first) = self.stream.by_ref().bytes().next().transpose()? else {
            return Ok(None);
        };
        let first = [first];
        let mut counted = first.as_slice().chain(&mut self.stream).take(u64::MAX);
        let value = self.serialization.deserialize_from(&mut counted)?;
        match u64::MAX - counted.limit() {
            0 => Err(Error::invalid_data("bytes are left, but the type takes none")),
            length => {
                self.position += length;
                Ok(Some(value))
            }
        }
    }

    /// The stream, just past the last value read.
    #[doc(alias = "close")]
    pub fn into_inner(self) -> R {
        self.stream
    }
}

fn check_usable(failed: bool) -> Result<()> {
    if failed {
        return Err(Error::new(ErrorKind::Io, "an earlier error left the stream inside a value"));
    }
    Ok(())
}
