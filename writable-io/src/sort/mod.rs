//! Sorting, merging, grouping and partitioning serialized records.

mod arena;
mod buffer;
mod builder;
mod groups;
mod merge;
mod partitioned;
mod partitioner;
mod radix;
mod sorted;
mod sorter;
mod spill;

pub use buffer::{RecordBuffer, Records};
pub use builder::SortBuilder;
pub use groups::{Group, Groups};
pub use partitioned::PartitionedSorter;
pub use partitioner::Partitioner;
pub use sorted::SortedRecords;
pub use sorter::Sorter;
