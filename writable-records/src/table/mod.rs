//! Records as the rows of a table: Arrow batches, Parquet, CSV and plain JSON.

mod ahead;
mod batches;
mod column;
mod export;
mod format;
mod hive;
mod import;
mod metadata;
mod reader;
mod row_groups;
mod shape;
mod sides;
mod text;
mod writer;

pub use batches::Batches;
pub use export::Export;
pub use format::TableFormat;
pub use hive::HiveColumns;
pub use import::ImportTable;
