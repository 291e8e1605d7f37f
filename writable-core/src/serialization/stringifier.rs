use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT};

use super::{Deserializer, Serializer};
use crate::error::{Error, Result};

/// Values as Base64 text, the form in which Hadoop keeps them in a job's configuration.
///
/// ```
/// use writable_core::serialization::{DefaultStringifier, WritableSerialization};
///
/// let stringifier = DefaultStringifier::new(WritableSerialization::new());
/// assert_eq!(stringifier.store("hello")?, "BWhlbGxv");
/// assert_eq!(stringifier.load_array::<String>("AWE=,AmJj,")?, ["a", "bc"]);
/// # Ok::<(), writable_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct DefaultStringifier<S> {
    serialization: S,
}

impl<S> DefaultStringifier<S> {
    /// Converts through `serialization`.
    pub const fn new(serialization: S) -> Self {
        Self { serialization }
    }

    /// The value's bytes in padded Base64, on one line.
    pub fn store<T: ?Sized>(&self, value: &T) -> Result<String>
    where
        S: Serializer<T>,
    {
        let mut bytes = Vec::new();
        self.serialization.serialize(value, &mut bytes)?;
        Ok(STANDARD.encode(bytes))
    }

    /// Reads one value. Like Hadoop, it takes white space, the URL-safe alphabet and no padding.
    pub fn load<T>(&self, text: &str) -> Result<T>
    where
        S: for<'de> Deserializer<'de, T>,
    {
        let digits: String = text.split_ascii_whitespace().collect();
        let bytes =
            STANDARD_PAD_INDIFFERENT.decode(digits.replace('-', "+").replace('_', "/")).map_err(
                |error| Error::invalid_data(format_args!("the text is not Base64: {error}")),
            )?;
        self.serialization.deserialize(&bytes)
    }

    /// Each item, and a comma after it. An item of no bytes is an error, since loading drops it.
    pub fn store_array<T>(&self, items: &[T]) -> Result<String>
    where
        S: Serializer<T>,
    {
        let store = |item| match self.store(item)? {
            text if text.is_empty() => Err(Error::invalid_value("the item takes no bytes")),
            text => Ok(text + ","),
        };
        items.iter().enumerate().map(|(i, item)| store(item).map_err(|e| e.in_item(i))).collect()
    }

    /// Reads the items between commas.
    pub fn load_array<T>(&self, text: &str) -> Result<Vec<T>>
    where
        S: for<'de> Deserializer<'de, T>,
    {
        let items = text.split(',').filter(|item| !item.trim_ascii().is_empty());
        items.enumerate().map(|(i, item)| self.load(item).map_err(|e| e.in_item(i))).collect()
    }
}
