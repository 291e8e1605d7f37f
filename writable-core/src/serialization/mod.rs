//! Hadoop's serialization framework, so that a key or a value need not be a `Writable`.

mod copy;
mod factory;
mod stream;
#[cfg(feature = "base64")]
mod stringifier;
mod traits;
mod writable;

pub use copy::deep_copy;
pub use factory::SerializationFactory;
pub use stream::{StreamDeserializer, StreamSerializer};
#[cfg(feature = "base64")]
pub use stringifier::DefaultStringifier;
pub use traits::{Deserializer, Serialization, Serializer};
pub use writable::WritableSerialization;
