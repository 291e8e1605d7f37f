//! The JDK's simple classes, which Hadoop's `JavaSerialization` writes.
//!
//! Each is turned into the Writable that holds the same value, and then shown or parsed as that.

use std::sync::Arc;
use std::time::SystemTime;

use writable_core::serialization::{Deserializer, Serializer};
use writable_core::wire::{Millis, Native};
use writable_core::{DataInput, DataOutput, RawComparator, Result, SliceInput};
use writable_jvm::serialization::{JavaSerialization, JavaSerializationComparator};

/// Appends the same value in the other serialization.
type Transcode = fn(&[u8], &mut Vec<u8>) -> Result<()>;

pub(crate) struct JdkClass {
    /// That of the Writable.
    pub(crate) schema: &'static str,
    pub(crate) to_writable: Transcode,
    pub(crate) from_writable: Transcode,
    pub(crate) order: Arc<dyn RawComparator>,
}

macro_rules! find_among {
    ($class:ident: $($type:ty, $encoding:ty, $schema:literal;)*) => {$(
        if Deserializer::<$type>::accept(&JavaSerialization::new(), $class) {
            return Some(JdkClass {
                schema: $schema,
                to_writable: |bytes, out| {
                    let value: $type = JavaSerialization::new().deserialize(bytes)?;
                    out.put_as::<$encoding, _>(&value)
                },
                from_writable: |bytes, out| {
                    let value = SliceInput::new(bytes).read_as::<$encoding, $type>()?;
                    JavaSerialization::new().serialize(&value, out)
                },
                order: Arc::new(JavaSerializationComparator::<$type>::new()),
            });
        }
    )*};
}

impl JdkClass {
    pub(crate) fn named(class: &str) -> Option<Self> {
        find_among! { class:
            String, Native, "text";
            bool, Native, "bool";
            i8, Native, "i8";
            i16, Native, "i16";
            i32, Native, "i32";
            i64, Native, "i64";
            f32, Native, "f32";
            f64, Native, "f64";
            SystemTime, Millis, "millis";
        }
        None
    }
}
