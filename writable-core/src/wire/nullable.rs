//! `Option`, as Java classes write a reference that may be null.

use std::cmp::Ordering;
use std::hash::Hasher;
use std::marker::PhantomData;
use std::ops::ControlFlow;

use super::list::List;
use super::string::IntString;
use crate::compare::raw;
use crate::error::Result;
use crate::io::{DataInput, DataOutput, SliceInput};
use crate::schema::builder::SchemaBuilder;
use crate::schema::model::{NullMark, Type};
use crate::traits::{Native, RawComparable, Readable, Writable, WritableComparable};

/// `writeBoolean(value != null)`, then the value in the encoding `E`.
///
/// `None` sorts first and hashes to 0.
#[derive(Debug)]
pub struct Nullable<E = Native>(PhantomData<E>);

/// Like [`Nullable`], but after `writeBoolean(value == null)`.
#[derive(Debug)]
pub struct InvertedNullable<E = Native>(PhantomData<E>);

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an encoding of `Option`",
    note = "to give the value inside an encoding, wrap it: `Nullable<{Self}>`"
)]
pub trait OptionEncoding {
    type Item;
    const MARK: NullMark;
}

macro_rules! option_encodings {
    ($([$($generics:tt)*] $encoding:ty => $mark:ident, $item:ty;)*) => {$(
        impl<$($generics)*> OptionEncoding for $encoding {
            type Item = $item;
            const MARK: NullMark = NullMark::$mark;
        }
    )*};
}

option_encodings! {
    [] Native => Present, Native;
    [E] Nullable<E> => Present, E;
    [E] InvertedNullable<E> => Absent, E;
    [] IntString => MinusOne, Self;
    [E] List<E, i32> => MinusOne, Self;
}

impl NullMark {
    #[inline(always)]
    pub(crate) fn write<O: DataOutput>(self, present: bool, out: &mut O) -> Result<()> {
        match self {
            Self::Present => out.put_bool(present),
            Self::Absent => out.put_bool(!present),
            Self::MinusOne if present => Ok(()),
            Self::MinusOne => out.put_i32(-1),
        }
    }

    /// Whether a value follows.
    #[inline(always)]
    pub(crate) fn read<'de, I: DataInput<'de>>(self, input: &mut I) -> Result<bool> {
        match self {
            Self::Present => input.read_bool(),
            Self::Absent => Ok(!input.read_bool()?),
            Self::MinusOne if input.peek_i32()? != -1 => Ok(true),
            Self::MinusOne => input.skip_bytes(4).map(|()| false),
        }
    }

    /// Whether two values follow, which the caller must then compare.
    #[inline(always)]
    pub(crate) fn compare_raw(
        self,
        a: &mut SliceInput<'_>,
        b: &mut SliceInput<'_>,
    ) -> ControlFlow<Ordering, bool> {
        let (a, b) = raw::both(self.read(a).ok(), self.read(b).ok())?;
        raw::decide(a.cmp(&b)).map_continue(|()| a)
    }

    /// Whether a value follows, whose key the caller must then append.
    #[inline(always)]
    pub(crate) fn sort_key(self, input: &mut SliceInput<'_>, key: &mut Vec<u8>) -> Option<bool> {
        self.read(input).ok().inspect(|&present| key.push(present.into()))
    }
}

/// The mark of an `Option<T>`. It does not compile if a `Some` could be read as `None`.
///
/// ```
/// # use writable_core::{DataOutput, wire::{IntString, Nullable}};
/// Vec::new().put_as::<Nullable<IntString>, _>(&Some(None::<String>)).unwrap();
/// Vec::new().put_as::<IntString, _>(&Some(Box::new(["a"]))).unwrap();
/// ```
///
/// ```compile_fail,E0080
/// # use writable_core::{DataOutput, wire::IntString};
/// Vec::new().put_as::<IntString, _>(&Some(None::<String>)).unwrap();
/// ```
///
/// ```compile_fail,E0080
/// # use writable_core::{DataOutput, wire::List};
/// Vec::new().put_as::<List, _>(&Some(Box::new(&[None::<Vec<i32>>; 1]))).unwrap();
/// ```
///
/// ```compile_fail,E0080
/// # use writable_core::{DataOutput, encode_as, wire::IntString};
/// struct Name(Option<String>);
///
/// encode_as! {
///     type = Name, with = IntString,
///     wire = Option<String>, wire_with = IntString,
///     to = |name| name.0.clone(),
///     from = |name| Ok(Name(name)),
/// }
///
/// Vec::new().put_as::<IntString, _>(&Some(Name(None))).unwrap();
/// ```
#[inline(always)]
const fn mark<T: Writable<N::Item>, N: OptionEncoding>() -> NullMark {
    const {
        assert!(
            T::OWNS_LENGTH || !matches!(N::MARK, NullMark::MinusOne),
            "a length of -1 cannot mark `None` around another `Option` or an empty array: put the \
             encoding in `Nullable<..>`"
        );
        N::MARK
    }
}

impl<T: Writable<N::Item>, N: OptionEncoding> Writable<N> for Option<T> {
    const OWNS_LENGTH: bool = false;

    #[inline]
    fn write_to<O: DataOutput>(&self, out: &mut O) -> Result<()> {
        mark::<T, N>().write(self.is_some(), out)?;
        self.as_ref().map_or(Ok(()), |value| T::write_to(value, out))
    }

    #[inline]
    fn skip_value<'de, I: DataInput<'de>>(input: &mut I) -> Result<()> {
        if mark::<T, N>().read(input)? { T::skip_value(input) } else { Ok(()) }
    }

    fn describe(builder: &mut SchemaBuilder) -> Type {
        Type::Nullable { item: Box::new(T::describe(builder)), mark: mark::<T, N>() }
    }
}

impl<'de, T: Readable<'de, N::Item>, N: OptionEncoding> Readable<'de, N> for Option<T> {
    #[inline]
    fn read_from<I: DataInput<'de>>(input: &mut I) -> Result<Self> {
        mark::<T, N>().read(input)?.then(|| T::read_from(input)).transpose()
    }

    #[inline]
    fn read_fields<I: DataInput<'de>>(&mut self, input: &mut I) -> Result<()> {
        match (mark::<T, N>().read(input)?, &mut *self) {
            (true, Some(value)) => T::read_fields(value, input)?,
            (true, None) => *self = Some(T::read_from(input)?),
            (false, _) => *self = None,
        }
        Ok(())
    }
}

impl<T: WritableComparable<N::Item>, N: OptionEncoding> WritableComparable<N> for Option<T> {
    #[inline]
    fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Some(a), Some(b)) => T::compare(a, b),
            _ => self.is_some().cmp(&other.is_some()),
        }
    }

    #[inline]
    fn hash_code(&self) -> i32 {
        self.as_ref().map_or(0, T::hash_code)
    }

    #[inline]
    fn hash_key<H: Hasher>(&self, state: &mut H) {
        state.write_u8(self.is_some().into());
        if let Some(value) = self {
            T::hash_key(value, state);
        }
    }
}

impl<T: RawComparable<N::Item>, N: OptionEncoding> RawComparable<N> for Option<T> {
    #[inline]
    fn compare_raw(a: &mut SliceInput<'_>, b: &mut SliceInput<'_>) -> ControlFlow<Ordering> {
        if mark::<T, N>().compare_raw(a, b)? {
            T::compare_raw(a, b)
        } else {
            ControlFlow::Continue(())
        }
    }

    #[inline]
    fn sort_key(input: &mut SliceInput<'_>, key: &mut Vec<u8>) -> Option<()> {
        if mark::<T, N>().sort_key(input, key)? { T::sort_key(input, key) } else { Some(()) }
    }
}
