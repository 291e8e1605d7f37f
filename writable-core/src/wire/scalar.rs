//! Numbers, booleans and `()`.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;

use super::number::BigInteger;
use super::{hash, leb128};
use crate::compare::raw;
use crate::error::Result;
use crate::io::{DataInput, DataOutput, SliceInput, double_bits, float_bits};
use crate::schema::builder::SchemaBuilder;
use crate::schema::model::{Scalar, Type};
use crate::traits::{Native, RawComparable, Readable, Writable, WritableComparable};

/// An `i32` in one to five bytes: `VIntWritable` and `WritableUtils.writeVInt`.
#[derive(Debug)]
pub enum VInt {}

/// An `i64` in one to nine bytes: `VLongWritable` and `WritableUtils.writeVLong`.
#[derive(Debug)]
pub enum VLong {}

/// A number's bits as unsigned LEB128, seven to a byte: the varint of Protocol Buffers and Mahout.
///
/// It fits `i32`, `i64`, `u32` and `u64`, which keep their order and hash, and is also a
/// [`List`](super::List)'s count. A negative number takes five or ten bytes.
#[derive(Debug)]
pub enum Leb128 {}

/// Like [`Leb128`], but a small negative number is short too: Avro's ints and longs.
///
/// It fits `i32` and `i64`, and is also a [`List`](super::List)'s count.
#[derive(Debug)]
pub enum Zigzag {}

/// An unsigned number that sorts as the value does in Java.
trait Rank: Copy {
    type Unsigned: Ord + Hash;

    fn rank(self) -> Self::Unsigned;
}

macro_rules! ranks {
    ($($type:ty => $unsigned:ty, |$value:ident| $rank:expr;)*) => {$(
        impl Rank for $type {
            type Unsigned = $unsigned;

            #[inline]
            fn rank(self) -> $unsigned {
                let $value = self;
                $rank
            }
        }
    )*};
}

ranks! {
    bool => u8, |value| value.into();
    u8 => u8, |value| value;
    u16 => u16, |value| value;
    u32 => u32, |value| value;
    u64 => u64, |value| value;
    u128 => u128, |value| value;
    i8 => u8, |value| (value ^ i8::MIN) as u8;
    i16 => u16, |value| (value ^ i16::MIN) as u16;
    i32 => u32, |value| (value ^ i32::MIN) as u32;
    i64 => u64, |value| (value ^ i64::MIN) as u64;
    i128 => u128, |value| (value ^ i128::MIN) as u128;
    // Unlike `total_cmp`, Java ties all NaNs and puts them last.
    f32 => u32, |value| { let bits = float_bits(value); (bits ^ (bits >> 31 | i32::MIN)) as u32 };
    f64 => u64, |value| { let bits = double_bits(value); (bits ^ (bits >> 63 | i64::MIN)) as u64 };
}

macro_rules! scalar {
    (
        $type:ty, $encoding:ty, $scalar:ident, size = $size:expr,
        write = |$value:ident, $out:ident| $write:expr,
        read = |$input:ident| $read:expr,
        take = $take:expr,
        hash = $hash:expr,
        wide = $wide:expr
        $(, $($more:tt)*)?
    ) => {
        impl Writable<$encoding> for $type {
            const JAVA_CLASS: Option<&'static str> = Scalar::$scalar.java_class();
            const FIXED_SIZE: Option<usize> = $size;

            #[inline]
            fn write_to<O: DataOutput>(&self, $out: &mut O) -> Result<()> {
                let $value = *self;
                $write
            }

            #[inline]
            fn skip_value<'de, I: DataInput<'de>>($input: &mut I) -> Result<()> {
                let _: $type = $read?;
                Ok(())
            }

            fn describe(_: &mut SchemaBuilder) -> Type {
                Type::Scalar { scalar: Scalar::$scalar, jdk: false }
            }

            $($($more)*)?
        }

        impl<'de> Readable<'de, $encoding> for $type {
            #[inline]
            fn read_from<I: DataInput<'de>>($input: &mut I) -> Result<Self> {
                $read
            }
        }

        impl WritableComparable<$encoding> for $type {
            #[inline]
            fn compare(&self, other: &Self) -> Ordering {
                self.rank().cmp(&other.rank())
            }

            #[inline]
            fn hash_code(&self) -> i32 {
                let $value = *self;
                $hash
            }

            #[inline]
            fn wide_hash(&self) -> u64 {
                let $value = *self;
                $wide as u64
            }

            #[inline]
            fn hash_key<H: Hasher>(&self, state: &mut H) {
                self.rank().hash(state);
            }
        }

        impl RawComparable<$encoding> for $type {
            #[inline]
            fn compare_raw(a: &mut SliceInput<'_>, b: &mut SliceInput<'_>) -> ControlFlow<Ordering> {
                let rank = |$input: &mut SliceInput<'_>| $take.map(<$type>::rank);
                raw::by_key(rank(a), rank(b))
            }

            #[inline]
            fn sort_key($input: &mut SliceInput<'_>, key: &mut Vec<u8>) -> Option<()> {
                key.extend_from_slice(&$take?.rank().to_be_bytes());
                Some(())
            }
        }
    };
}

macro_rules! integer {
    ($type:ty, $scalar:ident, hashed as $signed:ty $(, $($more:tt)*)?) => {
        scalar! {
            $type, Native, $scalar, size = Some(size_of::<$type>()),
            write = |value, out| out.put_bytes(&value.to_be_bytes()),
            read = |input| input.read_array().map(<$type>::from_be_bytes),
            take = input.take_array().map(<$type>::from_be_bytes),
            hash = value as $signed as i32,
            wide = value as $signed as i64
            $(, $($more)*)?
        }
    };
}

integer!(i8, I8, hashed as i8);
integer!(i16, I16, hashed as i16);
integer!(i32, I32, hashed as i32);
integer!(i64, I64, hashed as i64);
integer!(u16, U16, hashed as i16);
integer!(u32, U32, hashed as i32);
integer!(u64, U64, hashed as i64);
integer! {
    u8, U8, hashed as i8,

    const IS_BYTE: bool = true;

    #[inline]
    fn as_bytes(items: &[u8]) -> Option<&[u8]> {
        Some(items)
    }

    #[inline]
    fn as_byte_vec(items: &mut Vec<u8>) -> Option<&mut Vec<u8>> {
        Some(items)
    }
}

// Hadoop's raw comparator tells 1 from 2, though both read as true. Ours follows the values.
scalar! {
    bool, Native, Bool, size = Some(1),
    write = |value, out| out.put_bool(value),
    read = |input| input.read_bool(),
    take = input.take_array().map(|[byte]| byte != 0),
    hash = (!value).into(),
    wide = !value
}

scalar! {
    f32, Native, F32, size = Some(4),
    write = |value, out| out.put_f32(value),
    read = |input| input.read_f32(),
    take = input.take_array().map(f32::from_be_bytes),
    hash = float_bits(value),
    wide = float_bits(value)
}

scalar! {
    f64, Native, F64, size = Some(8),
    write = |value, out| out.put_f64(value),
    read = |input| input.read_f64(),
    take = input.take_array().map(f64::from_be_bytes),
    hash = double_bits(value) as i32,
    wide = double_bits(value)
}

scalar! {
    i32, VInt, VInt, size = None,
    write = |value, out| out.put_vint(value),
    read = |input| input.read_vint(),
    take = input.take_irregular_vlong().and_then(|value| i32::try_from(value).ok()),
    hash = value,
    wide = value
}

scalar! {
    i64, VLong, VLong, size = None,
    write = |value, out| out.put_vlong(value),
    read = |input| input.read_vlong(),
    take = input.take_irregular_vlong(),
    hash = value as i32,
    wide = value
}

macro_rules! wide_integer {
    ($type:ty, $scalar:ident) => {
        scalar! {
            $type, Native, $scalar, size = Some(16),
            write = |value, out| out.put_bytes(&value.to_be_bytes()),
            read = |input| input.read_array().map(<$type>::from_be_bytes),
            take = input.take_array().map(<$type>::from_be_bytes),
            hash = BigInteger::from(value).hash_code(),
            wide = hash::spread_all([(value >> 64) as u64, value as u64])
        }
    };
}

wide_integer!(i128, I128);
wide_integer!(u128, U128);

/// `to` and `from` convert between the type and the bits on the wire.
macro_rules! varint {
    ($type:ty, $encoding:ty, $scalar:ident, hashed as $signed:ty, $to:expr, $from:expr) => {
        scalar! {
            $type, $encoding, $scalar, size = None,
            write = |value, out| leb128::write($to(value), out),
            read = |input| leb128::read(input, <$type>::BITS).map($from),
            take = leb128::take(input, <$type>::BITS).map($from),
            hash = value as i32,
            wide = value as $signed as i64
        }
    };
}

varint!(i32, Leb128, Leb32, hashed as i32, |n| u64::from(n as u32), |bits| bits as i32);
varint!(i64, Leb128, Leb64, hashed as i64, |n| n as u64, |bits| bits as i64);
varint!(u32, Leb128, ULeb32, hashed as i32, u64::from, |bits| bits as u32);
varint!(u64, Leb128, ULeb64, hashed as i64, u64::from, u64::from);
varint!(i64, Zigzag, Zigzag64, hashed as i64, leb128::zigzag, leb128::unzigzag);
varint! {
    i32, Zigzag, Zigzag32, hashed as i32,
    |n| leb128::zigzag(i64::from(n)), |bits| leb128::unzigzag(bits) as i32
}

impl Writable for () {
    const JAVA_CLASS: Option<&'static str> = Scalar::Null.java_class();
    const FIXED_SIZE: Option<usize> = Some(0);

    fn write_to<O: DataOutput>(&self, _: &mut O) -> Result<()> {
        Ok(())
    }

    fn skip_value<'de, I: DataInput<'de>>(_: &mut I) -> Result<()> {
        Ok(())
    }

    fn describe(_: &mut SchemaBuilder) -> Type {
        Type::Scalar { scalar: Scalar::Null, jdk: false }
    }
}

impl<'de> Readable<'de> for () {
    fn read_from<I: DataInput<'de>>(_: &mut I) -> Result<()> {
        Ok(())
    }
}

impl WritableComparable for () {
    fn compare(&self, (): &()) -> Ordering {
        Ordering::Equal
    }

    fn hash_code(&self) -> i32 {
        0
    }
}

impl RawComparable for () {
    fn compare_raw(_: &mut SliceInput<'_>, _: &mut SliceInput<'_>) -> ControlFlow<Ordering> {
        ControlFlow::Continue(())
    }

    fn sort_key(_: &mut SliceInput<'_>, _: &mut Vec<u8>) -> Option<()> {
        Some(())
    }
}
