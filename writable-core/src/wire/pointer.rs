//! References, `Cow` and `Box`, which add nothing to the wire.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::forward::{forward, forward_comparable};
use crate::compare::{raw, sort_key};
use crate::error::Result;
use crate::io::{DataInput, DataOutput, SliceInput};
use crate::schema::builder::SchemaBuilder;
use crate::schema::model::Type;
use crate::traits::{RawComparable, Readable, Writable};

forward!([T: ?Sized, E] &T, E => T, E, |value| value);
forward!([T: ToOwned + ?Sized, E] Cow<'_, T>, E => T, E, |value| value);
forward_comparable!([T: ?Sized, E] Box<T>, E => T, E, |value| value);

// A box is how a type contains itself, so it counts as a level of nesting and has no fixed size.
impl<T: Writable<E> + ?Sized, E> Writable<E> for Box<T> {
    const JAVA_CLASS: Option<&'static str> = T::JAVA_CLASS;
    const OWNS_LENGTH: bool = T::OWNS_LENGTH;

    #[inline]
    fn write_to<O: DataOutput>(&self, out: &mut O) -> Result<()> {
        T::write_to(self, out)
    }

    #[inline]
    fn skip_value<'de, I: DataInput<'de>>(input: &mut I) -> Result<()> {
        input.nested(T::skip_value)
    }

    fn describe(builder: &mut SchemaBuilder) -> Type {
        T::describe(builder)
    }
}

impl<'de, T: Readable<'de, E>, E> Readable<'de, E> for Box<T> {
    #[inline]
    fn read_from<I: DataInput<'de>>(input: &mut I) -> Result<Self> {
        input.nested(T::read_from).map(Box::new)
    }

    #[inline]
    fn read_fields<I: DataInput<'de>>(&mut self, input: &mut I) -> Result<()> {
        input.nested(|input| T::read_fields(self, input))
    }
}

impl<T: RawComparable<E> + ?Sized, E> RawComparable<E> for Box<T> {
    #[inline]
    fn compare_raw(a: &mut SliceInput<'_>, b: &mut SliceInput<'_>) -> ControlFlow<Ordering> {
        raw::nested(a, b, T::compare_raw)
    }

    #[inline]
    fn sort_key(input: &mut SliceInput<'_>, key: &mut Vec<u8>) -> Option<()> {
        sort_key::nested(input, |input| T::sort_key(input, key))
    }
}
