use super::Serialization;
use crate::error::Result;

/// Copies `value` by writing it to a buffer and reading it back, like `ReflectionUtils.copy`.
///
/// The copy is what a reader would get, so a skipped field takes its default.
pub fn deep_copy<T>(serialization: &impl Serialization<T>, value: &T) -> Result<T> {
    let mut buffer = Vec::new();
    serialization.serialize(value, &mut buffer)?;
    serialization.deserialize(&buffer)
}
