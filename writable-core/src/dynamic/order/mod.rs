//! Orders and hashes, of bytes and of values. They stop early and need no errors, so they have
//! walks of their own.

mod comparator;
mod fixed_key;
mod flat_key;
mod hash;
mod linked_keys;
mod raw;
mod skip;
mod sort_key;
mod values;

pub use comparator::DynamicComparator;

/// As the number of a struct's keys, stands for the whole order.
pub(crate) const ALL_KEYS: usize = usize::MAX;
