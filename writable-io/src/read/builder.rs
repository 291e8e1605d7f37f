//! The options of a reader.

use std::io::Read;
use std::path::Path;

use super::options::Options;
use super::raw::RawReader;
use super::scanner::Scanner;
use crate::codec::Codec;
use crate::error::Result;
use crate::format::MAX_SIZE_LIMIT;

/// Opens readers with options. It gives a [`RawReader`], which [`typed`](RawReader::typed) turns
/// into a [`SequenceFileReader`](crate::SequenceFileReader).
///
/// ```no_run
/// let mut reader = writable_io::ReaderBuilder::new()
///     .salvage(true)
///     .open_all(["monday", "tuesday"])?
///     .typed::<String, i64>()?;
/// let total: i64 = reader.by_ref().map(|record| Ok(record?.1)).sum::<writable_io::Result<_>>()?;
/// println!("{total}, with {} stretches lost", reader.raw().skipped().len());
/// # Ok::<(), writable_io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReaderBuilder(pub(crate) Options);

impl ReaderBuilder {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most bytes that a record or block may have, compressed or not. The default is 512 MiB,
    /// and the format allows no more than 2 GiB.
    pub fn max_size(mut self, bytes: usize) -> Self {
        self.0.max_size = bytes.min(MAX_SIZE_LIMIT);
        self
    }

    /// Whether to go on from the next sync mark after damage, and list what was
    /// [skipped](RawReader::skipped), rather than fail. Off by default.
    pub fn salvage(mut self, salvage: bool) -> Self {
        self.0.salvage = salvage;
        self
    }

    /// Whether a file's classes must be those of the Rust types. On by default.
    pub fn check_class(mut self, check: bool) -> Self {
        self.0.check_class = check;
        self
    }

    /// Whether a file's stored schemas must suit the Rust types and the other files. On by default.
    pub fn check_schema(mut self, check: bool) -> Self {
        self.0.check_schema = check;
        self
    }

    /// Adds a [custom codec](Codec::custom), for the files that name its class.
    pub fn codec(mut self, codec: Codec) -> Self {
        self.0.codecs.push(codec);
        self
    }

    /// Opens a file, a MapFile or a job's output directory: see
    /// [`input_files`](crate::input_files).
    pub fn open(&self, path: impl AsRef<Path>) -> Result<RawReader> {
        self.open_all([path])
    }

    /// Opens several of those as one input.
    ///
    /// Every header is read now, and must [agree](crate::Header::check_same_records) with the
    /// others. Layouts and codecs may differ. Only one file is open at a time, pipes aside.
    pub fn open_all(&self, paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<RawReader> {
        RawReader::open_all(paths, &self.0)
    }

    /// Reads from any stream. It needs no buffer of its own.
    pub fn from_reader<R: Read>(&self, reader: R) -> Result<RawReader<R>> {
        Ok(RawReader::new(self.scan(reader, None)?, &self.0))
    }

    /// Like [`from_reader`](Self::from_reader), with a name for errors to give.
    #[doc(hidden)]
    pub fn from_named_reader<R: Read>(
        &self,
        reader: R,
        name: impl AsRef<Path>,
    ) -> Result<RawReader<R>> {
        Ok(RawReader::new(self.scan(reader, Some(name.as_ref()))?, &self.0))
    }

    pub(crate) fn scan<R: Read>(&self, reader: R, path: Option<&Path>) -> Result<Scanner<R>> {
        Scanner::new(reader, path, &self.0)
    }
}
