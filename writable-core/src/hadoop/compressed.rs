use crate::error::Result;
use crate::functions::to_vec;
use crate::io::{DataInput, DataOutput};
use crate::schema::builder::SchemaBuilder;
use crate::schema::model::{Count, NullMark, Type};
use crate::traits::{Readable, Writable};
use crate::wire::framing::deflate::Stream;
use crate::wire::nullable::OptionEncoding;
use crate::wire::string_codec::check_utf8;

/// Hadoop's `CompressedWritable`: an int size, then a zlib stream of what `T` writes.
///
/// Java's class is abstract, so wrap this in a struct that has the subclass's `java_class`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CompressedWritable<T>(pub T);

impl<T: Writable> Writable for CompressedWritable<T> {
    fn write_to<O: DataOutput>(&self, out: &mut O) -> Result<()> {
        Stream::Zlib.write(&to_vec(&self.0)?, out)
    }

    fn skip_value<'de, I: DataInput<'de>>(input: &mut I) -> Result<()> {
        Count::I32.skip_bytes(input)
    }

    fn describe(builder: &mut SchemaBuilder) -> Type {
        Type::Compressed(Box::new(T::describe(builder)))
    }
}

impl<'de, T: for<'content> Readable<'content>> Readable<'de> for CompressedWritable<T> {
    fn read_from<I: DataInput<'de>>(input: &mut I) -> Result<Self> {
        Stream::Zlib.read_with(input, |content| T::read_from(content)).map(Self)
    }
}

/// `WritableUtils.writeCompressedByteArray` for a `Vec<u8>`, and `writeCompressedString` for a
/// `String`: an int size, then a gzip stream. On an `Option`, a size of -1 is `None`.
///
/// `writeCompressedStringArray` is `List<Gzip>`.
#[derive(Debug)]
pub enum Gzip {}

impl OptionEncoding for Gzip {
    type Item = Self;
    const MARK: NullMark = NullMark::MinusOne;
}

macro_rules! gzip {
    ($($type:ty, $schema:ident, |$content:ident| $convert:expr;)*) => {$(
        impl Writable<Gzip> for $type {
            fn write_to<O: DataOutput>(&self, out: &mut O) -> Result<()> {
                Stream::Gzip.write(self.as_ref(), out)
            }

            fn skip_value<'de, I: DataInput<'de>>(input: &mut I) -> Result<()> {
                Count::I32.skip_bytes(input)
            }

            fn describe(_: &mut SchemaBuilder) -> Type {
                Type::$schema
            }
        }

        impl<'de> Readable<'de, Gzip> for $type {
            fn read_from<I: DataInput<'de>>(input: &mut I) -> Result<Self> {
                let start = input.position();
                Stream::Gzip.read(input).and_then(|$content| $convert).map_err(|error| error.at(start))
            }
        }
    )*};
}

gzip! {
    Vec<u8>, GzipBytes, |content| Ok(content);
    String, GzipString, |content| check_utf8(&content).map(str::to_owned);
}
