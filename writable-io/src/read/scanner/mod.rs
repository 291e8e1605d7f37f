//! The records of one file, or of one split of it.

mod block;
mod framing;
mod landmark;
mod pieces;
mod recovery;
mod seeking;
mod units;
mod zeros;

use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use writable_core::serialization::Deserializer;

use self::block::BlockCursor;
use self::framing::{Framing, record_lengths};
pub(super) use self::pieces::{Piece, Tools};
use self::zeros::Zeros;
use super::note::{Note, Skipped};
use super::options::{Opened, Options};
use crate::codec::{Coder, Decompressed};
use crate::error::{Error, InFile, Result};
use crate::format::{Layout, RECORD_PREFIX_LEN, SyncMark};
use crate::header::{Header, Part};
use crate::listing::InputFile;
use crate::source::Source;
use crate::stream::Stream;

pub(crate) struct Scanner<R> {
    framing: Framing<R>,
    /// The current one, if files are joined.
    header: Arc<Header>,
    layout: Layout,
    header_len: u64,
    path: Option<PathBuf>,
    options: Options,
    coder: Option<Box<dyn Coder>>,
    /// The current value of a record-compressed file, or the current block.
    plain: Decompressed,
    deferred: Deferred,
    block: BlockCursor,
    /// The offsets between which the block in `plain` lies, and its first record.
    loaded_block: Option<(Range<u64>, BlockCursor)>,
    /// A record takes the fast path if it has such a length, and ends by this index of the buffer.
    plain_lens: Range<usize>,
    plain_end: usize,
    zeros: Zeros,
    key: Range<usize>,
    value: Range<usize>,
    /// Where the current record or its block begins.
    offset: u64,
    records: u64,
    /// Whether `records` counts from a place that means something to the user.
    counting: bool,
    /// The sync mark of the first header ends the split at or beyond this offset.
    stop: u64,
    first_sync: SyncMark,
    /// Where the last sync mark passed ends.
    last_sync_end: Option<u64>,
    ended: bool,
    /// Whether the store has been told what is wanted.
    hinted: bool,
    /// Whether a file that is joined on may be read, and whether one has been.
    joinable: bool,
    is_joined: bool,
    /// What all the joined files so far say of their records.
    known: Option<Header>,
    /// A failed checksum from this offset on has not been reported.
    checked_from: u64,
    /// Up to this offset, salvage has found the lengths of the records to be true.
    lengths_hold_until: u64,
    pub(super) skipped: Vec<Skipped>,
    pub(super) notes: Vec<Note>,
}

/// What is not decompressed as it is passed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Deferred {
    Nothing,
    Values,
    Everything,
}

enum Unit {
    Sync,
    Record,
    Block,
    Header,
    End,
}

/// Salvage takes a header that fails its checksum, since most of that chunk may be records.
pub(super) fn read_header(
    source: &mut Source<impl Read>,
    options: &Options,
) -> Result<(Header, SyncMark)> {
    source.checking = !options.salvage;
    let header = Header::read(source);
    source.checking = true;
    header
}

/// The key and value that `plain` begins with, if together they have one of these lengths.
#[inline(always)]
fn take_plain<'a>(plain: &mut &'a [u8], lens: &Range<usize>) -> Option<(&'a [u8], &'a [u8])> {
    let (prefix, rest) = plain.split_first_chunk()?;
    let (len, key_len) = record_lengths(prefix);
    let (record, rest) = rest.split_at_checked(len).filter(|_| lens.contains(&len))?;
    *plain = rest;
    record.split_at_checked(key_len)
}

impl<R: Read> Scanner<R> {
    pub(crate) fn open(file: &InputFile, options: &Options) -> Result<Self> {
        Self::of_opened(options.open(file)?, file, options)
    }

    pub(super) fn of_opened(
        opened: Opened<R>,
        file: &InputFile,
        options: &Options,
    ) -> Result<Self> {
        let mut scanner = Self::new(opened.stream, Some(file.path()), options)?;
        scanner.notes.extend(opened.note);
        Ok(scanner)
    }

    pub(crate) fn new(stream: Stream<R>, path: Option<&Path>, options: &Options) -> Result<Self> {
        let mut source = Source::open(stream).in_file(path)?;
        let (header, sync) = read_header(&mut source, options).in_file(path)?;
        let coder = header.codec().map(|codec| options.coder(codec)).transpose().in_file(path)?;
        let mut framing = Framing::new(source, &header, sync, options.max_size);
        framing.wary = options.salvage;
        let path = path.map(Path::to_owned);
        Ok(Self::with_framing(framing, Arc::new(header), coder, path, options.clone()))
    }

    fn with_framing(
        framing: Framing<R>,
        header: Arc<Header>,
        coder: Option<Box<dyn Coder>>,
        path: Option<PathBuf>,
        options: Options,
    ) -> Self {
        let zeros = Zeros::new(&header, options.check_zeros);
        Self {
            layout: header.layout(),
            header,
            header_len: framing.source.position(),
            offset: framing.source.position(),
            first_sync: framing.sync,
            framing,
            path,
            coder,
            plain: Decompressed::new(options.max_size),
            deferred: Deferred::Nothing,
            block: BlockCursor::default(),
            loaded_block: None,
            plain_lens: zeros.least_plain_len()..options.max_size + 1,
            plain_end: 0,
            zeros,
            options,
            key: 0..0,
            value: 0..0,
            records: 0,
            counting: true,
            stop: u64::MAX,
            last_sync_end: None,
            ended: false,
            hinted: false,
            joinable: true,
            is_joined: false,
            known: None,
            checked_from: 0,
            lengths_hold_until: 0,
            skipped: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Moves to the next record if it is in memory and needs no work, as nearly all do.
    #[inline(always)]
    pub(crate) fn advance_quickly(&mut self) -> bool {
        if self.block.remaining > 0 {
            (self.key, self.value) = self.block.step(self.plain.as_bytes());
            self.records += 1;
            return true;
        }
        let Some((key, value)) = take_plain(&mut self.plain_bytes(), &self.plain_lens) else {
            return false;
        };
        self.take_record(key.len() + value.len(), key.len());
        true
    }

    /// Moves over the uncompressed records in memory for as long as `wanted`, and gives their
    /// number. This keeps its place in registers, where [`advance`](Self::advance) cannot.
    #[inline]
    pub(crate) fn pass_plain(&mut self, mut wanted: impl FnMut(&[u8], &[u8]) -> bool) -> u64 {
        let (plain, lens) = (self.plain_bytes(), self.plain_lens.clone());
        let (mut rest, mut last, mut count) = (plain, plain, 0);
        while let mut after = rest
            && let Some((key, value)) = take_plain(&mut after, &lens)
            && wanted(key, value)
        {
            (last, rest, count) = (rest, after, count + 1);
        }
        if count > 0 {
            self.framing.source.consume(plain.len() - last.len());
            self.records += count - 1;
            self.advance_quickly();
        }
        count
    }

    #[inline(always)]
    fn plain_bytes(&self) -> &[u8] {
        let source = &self.framing.source;
        source.buffer().get(source.cursor()..self.plain_end).unwrap_or_default()
    }

    #[inline]
    fn take_record(&mut self, len: usize, key_len: usize) {
        self.offset = self.framing.source.position();
        let start = self.framing.source.cursor() + RECORD_PREFIX_LEN;
        self.framing.source.consume(RECORD_PREFIX_LEN + len);
        (self.key, self.value) = (start..start + key_len, start + key_len..start + len);
        self.records += 1;
    }

    /// Moves to the next record, if there is one. An error ends the file.
    pub(crate) fn advance(&mut self) -> Result<bool> {
        while !self.advance_quickly() {
            if self.ended {
                return Ok(false);
            }
            self.hint();
            match self.read_unit() {
                Ok(Unit::Record) => break,
                Ok(_) => {}
                Err(error) => self.recover(error)?,
            }
        }
        Ok(true)
    }

    /// Tells the store that all of the file is wanted, once it is clear that it will not be split.
    fn hint(&mut self) {
        if !self.hinted {
            self.will_read_all();
        }
    }

    pub(crate) fn will_read_all(&mut self) {
        self.framing.source.will_read_to(u64::MAX);
        self.hinted = true;
    }

    /// For a search among the keys of a single file: a value is decompressed only by
    /// [`load_value`](Self::load_value).
    pub(crate) fn defer_values(&mut self) {
        (self.deferred, self.joinable) = (Deferred::Values, false);
    }

    pub(crate) fn load_value(&mut self) -> Result<()> {
        if self.layout == Layout::Record {
            self.plain.clear();
            self.decompress(self.value.clone()).map_err(|error| self.locate(error))?;
        }
        Ok(())
    }
}

impl<R> Scanner<R> {
    /// The key of the record that [`advance`](Self::advance) moved to.
    #[inline]
    pub(crate) fn key(&self) -> &[u8] {
        match self.layout {
            Layout::Block => &self.plain.as_bytes()[self.key.clone()],
            _ => &self.framing.source.buffer()[self.key.clone()],
        }
    }

    #[inline]
    pub(crate) fn value(&self) -> &[u8] {
        match self.layout {
            Layout::Uncompressed => &self.framing.source.buffer()[self.value.clone()],
            Layout::Record => self.plain.as_bytes(),
            Layout::Block => &self.plain.as_bytes()[self.value.clone()],
        }
    }

    #[inline]
    pub(crate) fn decode<'de, K, V>(
        &'de self,
        keys: &impl Deserializer<'de, K>,
        values: &impl Deserializer<'de, V>,
    ) -> Result<(K, V)> {
        let key = self.decoded(Part::Key, keys.deserialize(self.key()))?;
        Ok((key, self.decoded(Part::Value, values.deserialize(self.value()))?))
    }

    /// Says which part of which record failed to decode.
    #[inline]
    pub(crate) fn decoded<T>(&self, part: Part, result: writable_core::Result<T>) -> Result<T> {
        result.map_err(|error| self.locate(part.failed("decode", error)))
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    pub(crate) fn header_len(&self) -> u64 {
        self.header_len
    }

    pub(crate) fn sync_mark(&self) -> SyncMark {
        self.framing.sync
    }

    pub(crate) fn last_sync_end(&self) -> Option<u64> {
        self.last_sync_end
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub(crate) fn position(&self) -> u64 {
        self.framing.source.position()
    }

    /// Where the current record or its block begins: a place to [`seek`](Self::seek) to.
    pub(crate) fn offset(&self) -> u64 {
        self.offset
    }

    /// Adds the place of the current record to an error about it.
    #[cold]
    pub(crate) fn locate(&self, error: Error) -> Error {
        self.place(error, self.records.saturating_sub(1))
    }

    fn place(&self, error: Error, good_records: u64) -> Error {
        let error = error.in_file(self.path()).at(self.offset);
        if self.counting { error.after(good_records) } else { error }
    }

    fn end(&mut self) {
        (self.ended, self.plain_end) = (true, 0);
    }

    pub(super) fn has_ended(&self) -> bool {
        self.ended
    }

    /// How much of the file as it is stored has been passed.
    pub(super) fn stored_position(&self) -> u64 {
        self.framing.source.stream.gzipped_position().unwrap_or(self.position())
    }
}
