//! Rust's strings, in each of Hadoop's string encodings.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;

use super::forward::forward;
use super::java_lang::JavaLang;
use crate::error::Result;
use crate::io::{DataInput, DataOutput, SliceInput};
use crate::schema::builder::SchemaBuilder;
use crate::schema::model::{StringCodec, StringFormat, Type};
use crate::traits::{Native, RawComparable, Readable, Writable, WritableComparable};

/// `DataOutput.writeUTF`: up to 65,535 bytes of modified UTF-8, with the order and hash of a Java
/// `String`.
///
/// The bytes are not always UTF-8, so a `Cow<str>` can borrow them but a `&str` cannot.
#[derive(Debug)]
pub enum Utf {}

/// `WritableUtils.writeString`: an int length and UTF-8, with the order and hash of a Java
/// `String`. On an `Option`, a length of -1 is `None`.
#[derive(Debug)]
pub enum IntString {}

/// Hadoop's deprecated `UTF8` class. A string over 65,535 bytes is an error, where Hadoop cuts it.
#[derive(Debug)]
pub enum LegacyUtf8 {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an encoding of strings",
    note = "leave `with` out for Hadoop's `Text`, or use `Utf`, `IntString`, `LegacyUtf8` or `JavaLang`"
)]
pub trait StringEncoding {
    const CODEC: StringCodec;
}

#[diagnostic::on_unimplemented(
    message = "a `&str` cannot borrow from the encoding `{Self}`, which is not plain UTF-8",
    note = "use `Cow<str>` or `String`"
)]
pub trait PlainUtf8: StringEncoding {}

macro_rules! string_encodings {
    ($($encoding:ty => $format:ident, jdk = $jdk:literal;)*) => {$(
        impl StringEncoding for $encoding {
            const CODEC: StringCodec = StringCodec { format: StringFormat::$format, jdk: $jdk };
        }
    )*};
}

string_encodings! {
    Native => Text, jdk = false;
    Utf => Utf, jdk = true;
    IntString => IntString, jdk = true;
    LegacyUtf8 => LegacyUtf8, jdk = false;
}

impl<S: StringEncoding> StringEncoding for JavaLang<S> {
    const CODEC: StringCodec = StringCodec { format: S::CODEC.format, jdk: true };
}

impl PlainUtf8 for Native {}
impl PlainUtf8 for IntString {}
impl<S: PlainUtf8> PlainUtf8 for JavaLang<S> {}

impl<S: StringEncoding> Writable<S> for str {
    const JAVA_CLASS: Option<&'static str> = S::CODEC.format.java_class();

    #[inline]
    fn write_to<O: DataOutput>(&self, out: &mut O) -> Result<()> {
        S::CODEC.write(self, out)
    }

    #[inline]
    fn skip_value<'de, I: DataInput<'de>>(input: &mut I) -> Result<()> {
        S::CODEC.count().skip_bytes(input)
    }

    fn describe(_: &mut SchemaBuilder) -> Type {
        Type::String(S::CODEC)
    }
}

impl<S: StringEncoding> WritableComparable<S> for str {
    #[inline]
    fn compare(&self, other: &Self) -> Ordering {
        S::CODEC.compare(self, other)
    }

    #[inline]
    fn hash_code(&self) -> i32 {
        S::CODEC.hash_code(self)
    }

    #[inline]
    fn hash_key<H: Hasher>(&self, state: &mut H) {
        self.hash(state);
    }
}

impl<S: StringEncoding> RawComparable<S> for str {
    #[inline]
    fn compare_raw(a: &mut SliceInput<'_>, b: &mut SliceInput<'_>) -> ControlFlow<Ordering> {
        S::CODEC.compare_raw(a, b)
    }

    #[inline]
    fn sort_key(input: &mut SliceInput<'_>, key: &mut Vec<u8>) -> Option<()> {
        S::CODEC.sort_key(input, key)
    }
}

forward!([S: StringEncoding] String, S => str, S, |string| string);

impl<'de, S: StringEncoding> Readable<'de, S> for String {
    #[inline]
    fn read_from<I: DataInput<'de>>(input: &mut I) -> Result<Self> {
        S::CODEC.read(input).map(Cow::into_owned)
    }

    #[inline]
    fn read_fields<I: DataInput<'de>>(&mut self, input: &mut I) -> Result<()> {
        let string = S::CODEC.read(input)?;
        self.clear();
        self.push_str(&string);
        Ok(())
    }
}

impl<'de: 'a, 'a, S: PlainUtf8> Readable<'de, S> for &'a str {
    #[inline]
    fn read_from<I: DataInput<'de>>(input: &mut I) -> Result<Self> {
        S::CODEC.borrow_plain(input)
    }
}

impl<'de: 'a, 'a, S: StringEncoding> Readable<'de, S> for Cow<'a, str> {
    #[inline]
    fn read_from<I: DataInput<'de>>(input: &mut I) -> Result<Self> {
        if !I::LENDS {
            return <String as Readable<S>>::read_from(input).map(Cow::Owned);
        }
        S::CODEC.borrow(input)
    }
}
