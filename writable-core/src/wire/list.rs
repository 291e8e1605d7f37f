//! Sequences, with a fast path for bytes.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::VecDeque;
use std::hash::Hasher;
use std::marker::PhantomData;
use std::ops::ControlFlow;

use super::forward::{forward, forward_raw_comparable};
use super::scalar::VInt;
use super::{hash, items};
use crate::compare::raw;
use crate::error::Result;
use crate::io::{DataInput, DataOutput, SliceInput};
use crate::schema::builder::SchemaBuilder;
use crate::schema::model::{Count, Type};
use crate::traits::{Native, RawComparable, Readable, Writable, WritableComparable};

/// A count of type `C`, then the items in the encoding `E`. With the default count, this is
/// `ArrayWritable`.
///
/// `C` is `i8`, `u8`, `i16`, `u16`, `i32` or [`VInt`]. Lists sort item by item, a prefix first,
/// and hash like a Java `List`.
///
/// - For a map, `E` is [`Native`] or a pair: `List<(Utf, VLong)>`. Sets and maps are written in the
///   order of their keys, so equal ones have equal bytes. As in Java, the last of two equal keys
///   that are read wins.
/// - On an `Option` of a collection, an `i32` count of -1 is `None`.
#[derive(Debug)]
pub struct List<E = Native, C = i32>(PhantomData<(E, C)>);

/// A [`List`] whose count is a vint.
pub type VList<E = Native> = List<E, VInt>;

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a list's count",
    note = "use `i8`, `u8`, `i16`, `u16`, `i32` or `VInt`"
)]
pub trait CountEncoding {
    const COUNT: Count;
}

macro_rules! counts {
    ($($type:ty => $count:ident),*) => {$(
        impl CountEncoding for $type {
            const COUNT: Count = Count::$count;
        }
    )*};
}

counts!(i8 => I8, u8 => U8, i16 => I16, u16 => U16, i32 => I32, VInt => VInt);

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an encoding of collections",
    note = "to give the items an encoding, wrap it: `List<{Self}>` or `VList<{Self}>`"
)]
pub trait ListEncoding {
    type Item;
    const COUNT: Count;
    /// The class of a list of bytes.
    const BYTES_CLASS: Option<&'static str> = Self::COUNT.bytes_class();

    fn describe_bytes() -> Type {
        Type::Bytes(Self::COUNT)
    }
}

impl ListEncoding for Native {
    type Item = Native;
    const COUNT: Count = Count::I32;
}

impl<E, C: CountEncoding> ListEncoding for List<E, C> {
    type Item = E;
    const COUNT: Count = C::COUNT;
}

impl<T: Writable<L::Item>, L: ListEncoding> Writable<L> for [T] {
    const JAVA_CLASS: Option<&'static str> = if T::IS_BYTE { L::BYTES_CLASS } else { None };

    #[inline]
    fn write_to<O: DataOutput>(&self, out: &mut O) -> Result<()> {
        L::COUNT.write(self.len(), out)?;
        write_items(self, out)
    }

    #[inline]
    fn skip_value<'de, I: DataInput<'de>>(input: &mut I) -> Result<()> {
        if T::IS_BYTE {
            return L::COUNT.skip_bytes(input);
        }
        items::read_each(L::COUNT.read(input)?, input, |_, input| T::skip_value(input))
    }

    fn describe(builder: &mut SchemaBuilder) -> Type {
        if T::IS_BYTE {
            return L::describe_bytes();
        }
        Type::List { item: Box::new(T::describe(builder)), count: L::COUNT }
    }
}

#[inline]
pub(super) fn write_items<T: Writable<E>, E>(items: &[T], out: &mut impl DataOutput) -> Result<()> {
    match T::as_bytes(items) {
        Some(bytes) => out.put_bytes(bytes),
        None => items::write_each(items, |item| T::write_to(item, out)),
    }
}

impl<T: WritableComparable<L::Item>, L: ListEncoding> WritableComparable<L> for [T] {
    #[inline]
    fn compare(&self, other: &Self) -> Ordering {
        match T::as_bytes(self).zip(T::as_bytes(other)) {
            Some((a, b)) => a.cmp(b),
            None => compare_items(self.iter(), other.iter(), T::compare),
        }
    }

    #[inline]
    fn hash_code(&self) -> i32 {
        hash::of_items(self.iter().map(T::hash_code))
    }

    #[inline]
    fn hash_key<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        match T::as_bytes(self) {
            Some(bytes) => state.write(bytes),
            None => self.iter().for_each(|item| T::hash_key(item, state)),
        }
    }
}

#[inline]
pub(super) fn compare_items<T>(
    a: impl ExactSizeIterator<Item = T>,
    b: impl ExactSizeIterator<Item = T>,
    compare: impl Fn(T, T) -> Ordering,
) -> Ordering {
    let by_length = a.len().cmp(&b.len());
    a.zip(b).map(|(a, b)| compare(a, b)).find(|ordering| ordering.is_ne()).unwrap_or(by_length)
}

impl<T: RawComparable<L::Item>, L: ListEncoding> RawComparable<L> for [T] {
    #[inline]
    fn compare_raw(a: &mut SliceInput<'_>, b: &mut SliceInput<'_>) -> ControlFlow<Ordering> {
        if T::IS_BYTE {
            return L::COUNT.compare_bytes(a, b);
        }
        let (a_count, b_count) = raw::both(L::COUNT.take(a), L::COUNT.take(b))?;
        items::compare_each((a, a_count), (b, b_count), T::compare_raw)
    }

    #[inline]
    fn sort_key(input: &mut SliceInput<'_>, key: &mut Vec<u8>) -> Option<()> {
        if T::IS_BYTE {
            return L::COUNT.bytes_sort_key(input, key);
        }
        items::sort_key_of_each(L::COUNT.take(input)?, input, key, T::sort_key)
    }
}

forward!([T, L: ListEncoding] Vec<T>, L => [T], L, |list| list);

impl<'de, T: Readable<'de, L::Item>, L: ListEncoding> Readable<'de, L> for Vec<T> {
    #[inline]
    fn read_from<I: DataInput<'de>>(input: &mut I) -> Result<Self> {
        let mut list = Vec::new();
        Readable::<L>::read_fields(&mut list, input)?;
        Ok(list)
    }

    #[inline]
    fn read_fields<I: DataInput<'de>>(&mut self, input: &mut I) -> Result<()> {
        if let Some(bytes) = T::as_byte_vec(self) {
            return L::COUNT.read_bytes_into(input, bytes);
        }
        let count = L::COUNT.read(input)?;
        self.truncate(count);
        self.reserve(items::capacity::<T>(count - self.len(), input));
        items::read_each(count, input, |index, input| match self.get_mut(index) {
            Some(item) => T::read_fields(item, input),
            None => T::read_from(input).map(|item| self.push(item)),
        })
    }
}

impl<'de: 'a, 'a, L: ListEncoding<Item = Native>> Readable<'de, L> for &'a [u8] {
    #[inline]
    fn read_from<I: DataInput<'de>>(input: &mut I) -> Result<Self> {
        L::COUNT.borrow_bytes(input)
    }
}

impl<'de: 'a, 'a, L: ListEncoding<Item = Native>> Readable<'de, L> for Cow<'a, [u8]> {
    #[inline]
    fn read_from<I: DataInput<'de>>(input: &mut I) -> Result<Self> {
        if I::LENDS {
            L::COUNT.borrow_bytes(input).map(Cow::Borrowed)
        } else {
            L::COUNT.read_bytes(input).map(|bytes| Cow::Owned(bytes.to_vec()))
        }
    }
}

impl<T: Writable<L::Item>, L: ListEncoding> Writable<L> for VecDeque<T> {
    const JAVA_CLASS: Option<&'static str> = <[T] as Writable<L>>::JAVA_CLASS;

    fn write_to<O: DataOutput>(&self, out: &mut O) -> Result<()> {
        L::COUNT.write(self.len(), out)?;
        items::write_each(self, |item| T::write_to(item, out))
    }

    fn skip_value<'de, I: DataInput<'de>>(input: &mut I) -> Result<()> {
        <[T] as Writable<L>>::skip_value(input)
    }

    fn describe(builder: &mut SchemaBuilder) -> Type {
        <[T] as Writable<L>>::describe(builder)
    }
}

impl<'de, T: Readable<'de, L::Item>, L: ListEncoding> Readable<'de, L> for VecDeque<T> {
    fn read_from<I: DataInput<'de>>(input: &mut I) -> Result<Self> {
        <Vec<T> as Readable<L>>::read_from(input).map(Self::from)
    }

    fn read_fields<I: DataInput<'de>>(&mut self, input: &mut I) -> Result<()> {
        let mut list = Vec::from(std::mem::take(self));
        let result = Readable::<L>::read_fields(&mut list, input);
        *self = list.into();
        result
    }
}

impl<T: WritableComparable<L::Item>, L: ListEncoding> WritableComparable<L> for VecDeque<T> {
    fn compare(&self, other: &Self) -> Ordering {
        compare_items(self.iter(), other.iter(), T::compare)
    }

    fn hash_code(&self) -> i32 {
        hash::of_items(self.iter().map(T::hash_code))
    }
}

forward_raw_comparable! {
    [T: WritableComparable<L::Item>, L: ListEncoding] VecDeque<T>, L => [T], L
}
