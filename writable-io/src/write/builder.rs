//! The options of a writer.

use std::any::type_name;
use std::io::Write;
use std::path::Path;

use writable_core::serialization::{Serializer, WritableSerialization};

use super::append::Existing;
use super::block::Encoder;
use super::blocks::Blocks;
use super::pool::Pool;
use super::raw::{Body, Commit, RawWriter};
use super::records::Records;
use super::sink::Sink;
use crate::codec::Codec;
use crate::error::{Error, ErrorKind, InFile, Result};
use crate::format::{DEFAULT_SIZE_LIMIT, Layout, MAX_SIZE_LIMIT, SyncMark, VERSION};
use crate::header::{Header, Part};
use crate::read::ReaderBuilder;
use crate::staging::{StagedFile, StagedTail};

/// Beyond this, threads only cost memory: the caller cannot fill blocks fast enough.
const MAX_THREADS: usize = 256;

/// Makes writers with options.
///
/// ```
/// use writable_io::{Codec, Layout, WriterBuilder};
/// # let directory = tempfile::tempdir()?;
/// # let path = directory.path().join("counts.seq");
///
/// let mut writer = WriterBuilder::new()
///     .layout(Layout::Block)
///     .codec(Codec::ZLIB)
///     .metadata("source", "crawl 7")
///     .create::<str, i64>(path)?;
/// writer.append("apple", &3)?;
/// writer.finish()?;
/// # Ok::<(), writable_io::Error>(())
/// ```
///
/// The methods that end in `_raw` start from a [`Header`], such as another file's, and change in
/// it only what has been set here.
#[derive(Clone, Debug)]
#[must_use]
pub struct WriterBuilder {
    layout: Option<Layout>,
    codec: Option<Codec>,
    classes: [Option<String>; 2],
    metadata: Vec<(Vec<u8>, Vec<u8>)>,
    store_schema: bool,
    pub(crate) replace: bool,
    threads: usize,
    block_size: usize,
    sync_interval: u64,
    max_size: usize,
}

impl Default for WriterBuilder {
    fn default() -> Self {
        Self {
            layout: None,
            codec: None,
            classes: [None, None],
            metadata: Vec::new(),
            store_schema: true,
            replace: true,
            threads: 1,
            block_size: 1_000_000,
            sync_interval: 100 << 10,
            max_size: DEFAULT_SIZE_LIMIT,
        }
    }
}

impl WriterBuilder {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// What to compress. The default is nothing, or blocks if a codec is set.
    pub fn layout(mut self, layout: Layout) -> Self {
        self.layout = Some(layout);
        self
    }

    /// How to compress. The default is [`Codec::ZLIB`], if the layout needs one.
    pub fn codec(mut self, codec: Codec) -> Self {
        self.codec = Some(codec);
        self
    }

    /// The Java class to name for the keys, in place of the type's own.
    pub fn key_class(mut self, class: impl Into<String>) -> Self {
        self.classes[Part::Key as usize] = Some(class.into());
        self
    }

    /// The Java class to name for the values, in place of the type's own.
    pub fn value_class(mut self, class: impl Into<String>) -> Self {
        self.classes[Part::Value as usize] = Some(class.into());
        self
    }

    /// Adds an entry to the header's metadata.
    pub fn metadata(mut self, name: impl AsRef<[u8]>, value: impl AsRef<[u8]>) -> Self {
        self.metadata.push((name.as_ref().to_vec(), value.as_ref().to_vec()));
        self
    }

    /// Whether the schemas of derived types go into the metadata. On by default.
    pub fn store_schema(mut self, store: bool) -> Self {
        self.store_schema = store;
        self
    }

    /// Whether new output may take the place of what has its name. On by default.
    ///
    /// When off, that is an [`ErrorKind::AlreadyExists`], both on creating and on finishing.
    pub fn replace(mut self, replace: bool) -> Self {
        self.replace = replace;
        self
    }

    /// How many threads compress blocks. With the default of 1, the caller's does. The file holds
    /// the same blocks either way, and each thread holds up to two in memory.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads.min(MAX_THREADS);
        self
    }

    /// The bytes of keys and values at which a block ends. The default is Hadoop's 1,000,000.
    pub fn block_size(mut self, bytes: usize) -> Self {
        self.block_size = bytes;
        self
    }

    /// The bytes between sync marks, when there are no blocks. The default is Hadoop's 102,400.
    pub fn sync_interval(mut self, bytes: u64) -> Self {
        // With zero, appending could put two marks in a row, and Hadoop stops reading there.
        self.sync_interval = bytes.max(1);
        self
    }

    /// The most bytes that a record or block may have. The default is the reader's, 512 MiB, and
    /// the format allows no more than 2 GiB.
    pub fn max_size(mut self, bytes: usize) -> Self {
        self.max_size = bytes.min(MAX_SIZE_LIMIT);
        self
    }

    /// Begins a file of raw records, which appears at `path` when the writer is finished.
    pub fn create_raw(&self, path: impl AsRef<Path>, header: &Header) -> Result<RawWriter> {
        let path = path.as_ref();
        let (staged, file) = StagedFile::create(path, self.replace).in_file(path)?;
        let writer = self.from_writer_raw(file, header).in_file(path)?;
        Ok(writer.committing(Commit::Rename(staged), path))
    }

    /// Writes raw records to any stream. It needs no buffer of its own, and is not synced.
    pub fn from_writer_raw<W: Write>(&self, writer: W, header: &Header) -> Result<RawWriter<W>> {
        let mut header = self.apply_to(header)?;
        if !self.store_schema {
            Part::BOTH.into_iter().for_each(|part| header.set_schema(part, None));
        }
        let mut sink = Sink::new(writer, SyncMark::random(), 0);
        let body = self.body(&header, sink.sync, 0)?;
        sink.write(&header.to_bytes(&sink.sync)?)?;
        Ok(RawWriter::new(body, sink, header))
    }

    /// Adds raw records to the end of a file, or creates it.
    ///
    /// The file keeps its header. Its classes and stored schemas must be those of `header`, and a
    /// layout, codec or metadata set here must be what it has. A torn tail is an error.
    pub fn append_to_raw(&self, path: impl AsRef<Path>, header: &Header) -> Result<RawWriter> {
        let path = path.as_ref();
        match path.try_exists().in_file(path)? {
            true => self.reopen(path, header).in_file(path),
            false => self.clone().replace(false).create_raw(path, header),
        }
    }

    /// A reader for what this builder writes.
    pub(crate) fn reader(&self) -> ReaderBuilder {
        let reader = ReaderBuilder::new().max_size(self.max_size);
        self.codec.iter().cloned().fold(reader, ReaderBuilder::codec)
    }

    fn reopen(&self, path: &Path, records: &Header) -> Result<RawWriter> {
        let Existing { file, header: found, sync, len, last_sync_end } =
            Existing::open(path, self.reader())?;
        if found.version() != VERSION {
            let message = format_args!("cannot append to a version {} file", found.version());
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        found.check_appendable(&self.apply_to(records)?)?;
        let header = self.apply_to(&found)?;
        if header != found {
            let codec = found.codec().map_or("none", Codec::java_class);
            return Err(Error::invalid(format_args!(
                "appending cannot change the layout ({}), the codec ({codec}) or the metadata",
                found.layout()
            )));
        }
        let body = self.body(&header, sync, last_sync_end)?;
        let commit = Commit::Keep(StagedTail::new(&file, path, len)?);
        Ok(RawWriter::new(body, Sink::new(file, sync, len), header).committing(commit, path))
    }

    /// The header of a file of Writables `K` and `V`, with the options set here.
    pub fn header<K: ?Sized, V: ?Sized>(&self) -> Result<Header>
    where
        WritableSerialization: Serializer<K> + Serializer<V>,
    {
        self.header_with::<K, V>(&WritableSerialization::new(), &WritableSerialization::new())
    }

    /// The header of a file written through any serialization: see [`RawWriter::typed_with`].
    pub fn header_with<K: ?Sized, V: ?Sized>(
        &self,
        keys: &impl Serializer<K>,
        values: &impl Serializer<V>,
    ) -> Result<Header> {
        let mut header =
            Header::new(self.class(Part::Key, keys)?, self.class(Part::Value, values)?);
        header.set_schema(Part::Key, keys.schema().as_ref());
        header.set_schema(Part::Value, values.schema().as_ref());
        self.apply_to(&header)
    }

    fn class<'a, T: ?Sized>(
        &'a self,
        part: Part,
        serializer: &'a impl Serializer<T>,
    ) -> Result<&'a str> {
        self.classes[part as usize].as_deref().or(serializer.java_class()).ok_or_else(|| {
            Error::invalid(format_args!(
                "`{}` has no Java class for the header to name: add \
                 #[writable(java_class = \"..\")] to it, or call `{}_class` on the builder",
                type_name::<T>(),
                part.name()
            ))
        })
    }

    fn apply_to(&self, header: &Header) -> Result<Header> {
        let layout = match (self.layout, &self.codec, header.layout()) {
            (Some(Layout::Uncompressed), Some(codec), _) => {
                let message = format_args!("the layout `none` cannot have the codec {codec}");
                return Err(Error::invalid(message));
            }
            (None, Some(_), Layout::Uncompressed) => Layout::Block,
            (Some(layout), ..) | (None, _, layout) => layout,
        };
        let codec = self.codec.as_ref().or(header.codec()).cloned().unwrap_or(Codec::ZLIB);
        let mut header = header.clone();
        header.set_compression(layout, (layout != Layout::Uncompressed).then_some(codec));
        for (part, class) in Part::BOTH.into_iter().zip(&self.classes) {
            class.iter().for_each(|class| header.set_class(part, class));
        }
        self.metadata.iter().for_each(|(name, value)| header.set_metadata(name, value));
        Ok(header)
    }

    fn body(&self, header: &Header, sync: SyncMark, last_sync_end: u64) -> Result<Body> {
        let limit = self.max_size;
        Ok(match (header.layout(), header.codec()) {
            (Layout::Block, Some(codec)) => {
                let encoder = || Ok(Encoder::new(codec.compressor()?, sync, limit));
                let pool = Pool::new(self.threads, encoder)?;
                Body::Blocks(Box::new(Blocks::new(pool, self.block_size, limit)))
            }
            (_, codec) => {
                let coder = codec.map(Codec::compressor).transpose()?;
                Body::Records(Records::new(coder, limit, self.sync_interval, last_sync_end))
            }
        })
    }
}
