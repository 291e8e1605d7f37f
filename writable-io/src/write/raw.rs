//! Writing serialized records.

use std::fmt;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::blocks::Blocks;
use super::records::Records;
use super::sink::{Put, Sink, copy};
use crate::error::{InFile, Result};
use crate::header::Header;
use crate::staging::{StagedFile, StagedTail};

/// Writes records as bytes, with no knowledge of their classes.
///
/// Nothing counts until [`finish`](Self::finish) succeeds: dropping the writer removes a new file,
/// and cuts one that was appended to back to what it was.
///
/// ```no_run
/// use writable_io::{Codec, Layout, RawReader, WriterBuilder};
///
/// let mut reader = RawReader::open("old.seq")?;
/// let builder = WriterBuilder::new().layout(Layout::Block).codec(Codec::ZSTD);
/// let mut writer = builder.create_raw("new.seq", reader.header())?;
/// while let Some((key, value)) = reader.next_raw()? {
///     writer.append_raw(key, value)?;
/// }
/// writer.finish()?;
/// # Ok::<(), writable_io::Error>(())
/// ```
#[must_use = "nothing is kept unless `finish` is called"]
pub struct RawWriter<W = File> {
    body: Body,
    sink: Sink<W>,
    header: Header,
    path: Option<PathBuf>,
    commit: Commit,
}

pub(super) enum Body {
    Records(Records),
    Blocks(Box<Blocks>),
}

/// What makes the output count.
pub(super) enum Commit {
    Flush,
    Rename(StagedFile),
    Keep(StagedTail),
}

impl<W> RawWriter<W> {
    pub(super) fn new(body: Body, sink: Sink<W>, header: Header) -> Self {
        Self { body, sink, header, path: None, commit: Commit::Flush }
    }

    pub(super) fn committing(self, commit: Commit, path: &Path) -> Self {
        Self { commit, ..self }.named(path)
    }

    /// Sets the name that errors give.
    pub(crate) fn named(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    /// The header as it is written.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Where a new file is until it is finished. A program that a signal ends runs no
    /// destructors, so its handler has this to remove.
    pub fn staging_path(&self) -> Option<&Path> {
        match &self.commit {
            Commit::Rename(file) => Some(file.path()),
            Commit::Flush | Commit::Keep(_) => None,
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The offset of the oldest [marked](Self::append_marked) record, once it is known.
    pub(crate) fn take_mark(&mut self) -> Option<u64> {
        self.sink.marks.pop_front()
    }

    /// Whether the next record will be at an offset that a reader can seek to.
    #[inline]
    pub(crate) fn can_mark(&self) -> bool {
        match &self.body {
            Body::Records(_) => true,
            Body::Blocks(blocks) => blocks.current.records == 0,
        }
    }
}

impl<W: Write> RawWriter<W> {
    /// Adds a serialized key and value. Neither is compressed yet, and neither is checked.
    ///
    /// A record over the size limit is refused and harms nothing. After a failure to write, every
    /// later call fails too.
    #[inline]
    pub fn append_raw(&mut self, key: &[u8], value: &[u8]) -> Result<()> {
        self.append_with(copy(key), copy(value))
    }

    /// Has a record serialized straight into the buffer. A failure leaves nothing of it there.
    #[inline]
    pub(crate) fn append_with(&mut self, key: impl Put, value: impl Put) -> Result<()> {
        let appended = self.sink.check().and_then(|()| match &mut self.body {
            Body::Records(records) => records.append(&mut self.sink, key, value),
            Body::Blocks(blocks) => blocks.append(&mut self.sink, key, value),
        });
        appended.map_err(|error| error.in_file(self.path()))
    }

    /// Appends a record whose offset [`take_mark`](Self::take_mark) will give, if
    /// [`can_mark`](Self::can_mark).
    pub(crate) fn append_marked(&mut self, key: &[u8], value: impl Put) -> Result<()> {
        match &mut self.body {
            Body::Records(records) => {
                let offset = records.position(&self.sink);
                self.append_with(copy(key), value)?;
                self.sink.marks.push_back(offset);
                Ok(())
            }
            Body::Blocks(blocks) => {
                blocks.current.marked = true;
                self.append_with(copy(key), value)
            }
        }
    }

    /// Ends the current block, and passes every record so far to the stream.
    pub fn flush(&mut self) -> Result<()> {
        let flushed = self.sink.check().and_then(|()| match &mut self.body {
            Body::Records(records) => records.flush(&mut self.sink),
            Body::Blocks(blocks) => blocks.flush(&mut self.sink),
        });
        flushed.and_then(|()| self.sink.flush()).in_file(self.path())
    }

    /// Writes what is left. A file is then synced, takes its name, and loses its stale `.crc`;
    /// any other stream is only flushed.
    pub fn finish(self) -> Result<()> {
        self.into_inner().map(drop)
    }

    /// [Finishes](Self::finish), and hands back the stream.
    pub fn into_inner(mut self) -> Result<W> {
        self.flush()?;
        let committed = match self.commit {
            Commit::Flush => Ok(()),
            Commit::Rename(file) => file.commit(),
            Commit::Keep(tail) => tail.commit(),
        };
        committed.in_file(self.path.as_deref())?;
        Ok(self.sink.stream)
    }
}

impl<W> fmt::Debug for RawWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RawWriter").field("path", &self.path).finish_non_exhaustive()
    }
}
