use std::cmp::Ordering;
use std::fmt;
use std::ops::ControlFlow;

use super::{RawComparator, raw};
use crate::functions::hash_partition;
use crate::io::SliceInput;

/// The leading fields of a key's sort order, as a grouping comparator and a partitioner.
///
/// `#[comparable(group(NAME(field, ..)))]` declares one as a constant of the key's type. Since
/// the fields lead the sort order, each group is contiguous after a sort and lies in one partition.
///
/// ```
/// use writable_core::{RawComparable, Writable};
///
/// #[derive(Writable, RawComparable)]
/// #[comparable(order(user, desc(time)), group(BY_USER(user)))]
/// struct Click {
///     user: String,
///     time: i64,
/// }
///
/// let click = |time| Click { user: "ann".into(), time };
/// assert!(Click::BY_USER.compare(&click(1), &click(2)).is_eq());
/// assert_eq!(Click::BY_USER.partition(&click(1), 8), Click::BY_USER.partition(&click(2), 8));
/// ```
pub struct Grouping<K> {
    name: &'static str,
    compare_raw: CompareRaw,
    compare: fn(&K, &K) -> Ordering,
    hash_code: fn(&K) -> i32,
}

type CompareRaw = fn(&mut SliceInput<'_>, &mut SliceInput<'_>) -> ControlFlow<Ordering>;

impl<K> Grouping<K> {
    #[doc(hidden)]
    pub const fn from_parts(
        name: &'static str,
        compare_raw: CompareRaw,
        compare: fn(&K, &K) -> Ordering,
        hash_code: fn(&K) -> i32,
    ) -> Self {
        Self { name, compare_raw, compare, hash_code }
    }

    /// The name of the constant.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Compares the group's fields of two serialized keys.
    #[inline]
    pub fn compare_bytes(&self, a: &[u8], b: &[u8]) -> Ordering {
        raw::ordering((self.compare_raw)(&mut SliceInput::new(a), &mut SliceInput::new(b)))
    }

    /// Compares the group's fields of two keys.
    #[inline]
    pub fn compare(&self, a: &K, b: &K) -> Ordering {
        (self.compare)(a, b)
    }

    /// The key's Java `hashCode`, over the group's fields alone.
    #[inline]
    pub fn hash_code(&self, key: &K) -> i32 {
        (self.hash_code)(key)
    }

    /// Which of `partitions` reducers gets the key's group.
    ///
    /// # Panics
    ///
    /// If `partitions` is zero.
    #[inline]
    pub fn partition(&self, key: &K, partitions: usize) -> usize {
        hash_partition(self.hash_code(key), partitions)
    }
}

impl<K> RawComparator for Grouping<K> {
    #[inline]
    fn compare_bytes(&self, a: &[u8], b: &[u8]) -> Ordering {
        Self::compare_bytes(self, a, b)
    }
}

impl<K> Clone for Grouping<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for Grouping<K> {}

impl<K> fmt::Debug for Grouping<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Grouping").field(&self.name).finish()
    }
}
