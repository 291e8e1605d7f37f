//! Hadoop's serialization framework, so that a key or a value need not be a `Writable`.

mod traits;
mod writable;

pub use traits::{Deserializer, Serialization, Serializer};
pub use writable::WritableSerialization;
