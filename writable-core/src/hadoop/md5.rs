use std::cmp::Ordering;
use std::fmt;
use std::hash::Hasher;
use std::ops::ControlFlow;

use crate::compare::raw;
use crate::error::Result;
use crate::io::{DataInput, DataOutput, SliceInput};
use crate::schema::builder::SchemaBuilder;
use crate::schema::model::{Type, hadoop_io};
use crate::traits::{RawComparable, Readable, Writable, WritableComparable};
use crate::wire::hash;

/// Hadoop's `MD5Hash`: a digest, which sorts by its bytes and hashes as the first four.
///
/// It displays as 32 hex digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Md5Hash(pub [u8; 16]);

impl fmt::Display for Md5Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

impl Writable for Md5Hash {
    const JAVA_CLASS: Option<&'static str> = Some(hadoop_io!("MD5Hash"));
    const FIXED_SIZE: Option<usize> = Some(size_of::<Self>());

    #[inline]
    fn write_to<O: DataOutput>(&self, out: &mut O) -> Result<()> {
        out.put_bytes(&self.0)
    }

    #[inline]
    fn skip_value<'de, I: DataInput<'de>>(input: &mut I) -> Result<()> {
        input.skip_bytes(size_of::<Self>())
    }

    fn describe(_: &mut SchemaBuilder) -> Type {
        Type::Md5Hash
    }
}

impl<'de> Readable<'de> for Md5Hash {
    #[inline]
    fn read_from<I: DataInput<'de>>(input: &mut I) -> Result<Self> {
        input.read_array().map(Self)
    }
}

impl WritableComparable for Md5Hash {
    #[inline]
    fn compare(&self, other: &Self) -> Ordering {
        self.cmp(other)
    }

    #[inline]
    fn hash_code(&self) -> i32 {
        hash::of_md5(&self.0)
    }

    #[inline]
    fn hash_key<H: Hasher>(&self, state: &mut H) {
        state.write(&self.0);
    }
}

impl RawComparable for Md5Hash {
    #[inline]
    fn compare_raw(a: &mut SliceInput<'_>, b: &mut SliceInput<'_>) -> ControlFlow<Ordering> {
        raw::by_key(a.take(size_of::<Self>()), b.take(size_of::<Self>()))
    }

    #[inline]
    fn sort_key(input: &mut SliceInput<'_>, key: &mut Vec<u8>) -> Option<()> {
        input.take(size_of::<Self>()).map(|digest| key.extend_from_slice(digest))
    }
}
