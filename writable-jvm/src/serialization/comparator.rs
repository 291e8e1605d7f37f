use std::cmp::Ordering;
use std::marker::PhantomData;
use std::time::SystemTime;

use writable_core::RawComparator;

use super::jdk::ReadJdk;
use super::protocol::tag;

/// Orders keys of [`JavaSerialization`](super::JavaSerialization) as their `compareTo` does,
/// without decoding them.
///
/// A key that holds no value of the class sorts after every other.
///
/// ```
/// use writable_core::RawComparator;
/// use writable_jvm::serialization::JavaSerializationComparator;
///
/// let order = JavaSerializationComparator::<String>::new();
/// assert!(order.compare_bytes(b"\x79\x74\0\x02aa", b"\x79\x74\0\x01b").is_lt());
/// ```
#[derive(Debug)]
pub struct JavaSerializationComparator<T>(PhantomData<fn(&T)>);

impl<T> JavaSerializationComparator<T> {
    /// The comparator.
    pub const fn new() -> Self {
        Self(PhantomData)
    }
}

impl<T> Default for JavaSerializationComparator<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Clone for JavaSerializationComparator<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for JavaSerializationComparator<T> {}

fn after_resets(mut key: &[u8]) -> &[u8] {
    while let [tag::RESET, rest @ ..] = key {
        key = rest;
    }
    key
}

macro_rules! comparable {
    ($($type:ty),*) => {$(
        impl RawComparator for JavaSerializationComparator<$type> {
            fn compare_bytes(&self, a: &[u8], b: &[u8]) -> Ordering {
                <$type as ReadJdk>::compare(after_resets(a), after_resets(b))
            }
        }
    )*};
}

// A `byte[]` is not `Comparable`.
comparable!(String, bool, i8, u16, i16, i32, i64, f32, f64, SystemTime);
