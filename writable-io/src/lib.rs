//! Hadoop's SequenceFiles and MapFiles, without a JVM.
//!
//! ```
//! use writable_io::{SequenceFileReader, SequenceFileWriter};
//! # let directory = tempfile::tempdir()?;
//! # let path = directory.path().join("counts.seq");
//!
//! let mut writer = SequenceFileWriter::<str, i32>::create(&path)?;
//! writer.append("apple", &3)?;
//! writer.finish()?;
//!
//! for record in SequenceFileReader::<String, i32>::open(&path)? {
//!     assert_eq!(record?, ("apple".to_owned(), 3));
//! }
//! # Ok::<(), writable_io::Error>(())
//! ```
//!
//! | For | Rust types | Bytes | Options |
//! |---|---|---|---|
//! | Reading | [`SequenceFileReader`] | [`RawReader`] | [`ReaderBuilder`] |
//! | Reading on every core | [`SequenceFileReader::map_parallel`] | [`ParallelReader`] | [`ReaderBuilder`] |
//! | Writing | [`SequenceFileWriter`] | [`RawWriter`] | [`WriterBuilder`] |
//! | Looking keys up | [`MapFileReader`], [`SetFileReader`], [`ArrayFileReader`] | [`RawMapFileReader`] | [`ReaderBuilder`] |
//! | Writing an index too | [`MapFileWriter`], [`SetFileWriter`], [`ArrayFileWriter`] | [`RawMapFileWriter`] | [`MapFileBuilder`] |
//! | Sorting and grouping | [`Sorter`], [`RecordBuffer`], [`PartitionedSorter`] | the same | [`SortBuilder`] |
//!
//! Paths are local unless a builder is given another [`store`].
//!
//! # Features
//!
//! Each codec has one, and all are on by default: `zlib`, `gzip`, `bzip2`, `snappy`, `lz4`, `zstd`,
//! and `lzo` for reading only.

mod checksums;
pub mod codec;
mod error;
mod flight;
mod format;
mod header;
mod listing;
mod map;
mod memory;
mod read;
mod sort;
mod source;
pub mod store;
mod stream;
mod write;

pub use codec::Codec;
pub use error::{Error, ErrorKind, FileLimit, Result};
pub use format::Layout;
pub use header::Header;
pub use listing::{InputFile, input_files};
pub use map::{
    ArrayFileReader, ArrayFileWriter, MapFileBuilder, MapFileReader, MapFileWriter,
    RawMapFileReader, RawMapFileWriter, RawRange, SetFileReader, SetFileWriter,
};
pub use read::{
    Batch, Done, Note, NoteKind, ParallelReader, RawReader, ReaderBuilder, SequenceFileReader,
    Skipped,
};
pub use sort::{
    Group, Groups, PartitionedSorter, Partitioner, RecordBuffer, Records, SortBuilder,
    SortedRecords, Sorter,
};
pub use write::{OutputDirectory, RawWriter, SequenceFileWriter, WriterBuilder};

/// For this project's other crates. It may change in any release.
#[doc(hidden)]
pub mod __memory {
    pub use crate::memory::{Pages, prefetch};
}

/// For this project's other crates. It may change in any release.
#[doc(hidden)]
pub mod __flight {
    pub use crate::flight::{Flight, Spares};
}
