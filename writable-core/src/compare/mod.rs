//! Comparing serialized keys.

mod comparator;
mod grouping;
pub(crate) mod raw;
pub(crate) mod sort_key;

pub use comparator::{DecodingComparator, RawComparator, WritableComparator};
pub use grouping::Grouping;
pub use raw::compare_by;
