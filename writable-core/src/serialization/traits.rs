use std::io::Read;
use std::sync::Arc;

use crate::error::Result;
use crate::schema::Schema;

/// Turns a `T` into bytes.
pub trait Serializer<T: ?Sized> {
    /// The Java class to name in a file's header, if `T` implies one.
    fn java_class(&self) -> Option<&str>;

    /// The schema to store in a file, where the class name alone does not describe the bytes.
    fn schema(&self) -> Option<Schema> {
        None
    }

    /// Appends the bytes of `value`. After an error, `out` may end with a part of them.
    fn serialize(&self, value: &T, out: &mut Vec<u8>) -> Result<()>;
}

/// Turns bytes into a `T`, which may borrow from them for `'de`.
pub trait Deserializer<'de, T> {
    /// Whether a file whose header names `class` holds `T`s.
    fn accept(&self, class: &str) -> bool;

    /// The schema to hold against the one that a file stores.
    fn schema(&self) -> Option<Schema> {
        None
    }

    /// Reads the one value that `bytes` hold.
    fn deserialize(&self, bytes: &'de [u8]) -> Result<T>;

    /// Like `deserialize`, but may reuse the allocations of `value`.
    fn deserialize_into(&self, bytes: &'de [u8], value: &mut T) -> Result<()> {
        *value = self.deserialize(bytes)?;
        Ok(())
    }
}

/// Both directions for an owned `T`.
pub trait Serialization<T>: Serializer<T> + for<'de> Deserializer<'de, T> {
    /// Reads one value from a stream that has no framing, and not a byte more.
    fn deserialize_from(&self, stream: &mut dyn Read) -> Result<T>;
}

impl<T: ?Sized, S: Serializer<T> + ?Sized> Serializer<T> for Arc<S> {
    fn java_class(&self) -> Option<&str> {
        S::java_class(self)
    }

    fn schema(&self) -> Option<Schema> {
        S::schema(self)
    }

    fn serialize(&self, value: &T, out: &mut Vec<u8>) -> Result<()> {
        S::serialize(self, value, out)
    }
}

impl<'de, T, S: Deserializer<'de, T> + ?Sized> Deserializer<'de, T> for Arc<S> {
    fn accept(&self, class: &str) -> bool {
        S::accept(self, class)
    }

    fn schema(&self) -> Option<Schema> {
        S::schema(self)
    }

    fn deserialize(&self, bytes: &'de [u8]) -> Result<T> {
        S::deserialize(self, bytes)
    }

    fn deserialize_into(&self, bytes: &'de [u8], value: &mut T) -> Result<()> {
        S::deserialize_into(self, bytes, value)
    }
}

impl<T, S: Serialization<T> + ?Sized> Serialization<T> for Arc<S> {
    fn deserialize_from(&self, stream: &mut dyn Read) -> Result<T> {
        S::deserialize_from(self, stream)
    }
}
