//! Cutting a file into pieces of whole records or blocks, for other threads to decompress.

use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use super::framing::Framing;
use super::{Deferred, Scanner, Unit};
use crate::codec::{Codec, Coder, Decompressed};
use crate::error::{InFile, Result};
use crate::format::{RECORD_PREFIX_LEN, SYNC_LEN, SyncMark};
use crate::header::Header;
use crate::read::note::Skipped;
use crate::read::options::Options;
use crate::source::Source;

/// From this size on, a buffer is handed over and not copied, and freed and not kept.
const LARGE: usize = 8 << 20;

/// A stretch of a file as it is stored, with what is needed to read it.
pub(in crate::read) struct Piece {
    pub(in crate::read) bytes: Vec<u8>,
    /// Where the bytes lay in the file.
    offset: u64,
    records_before: u64,
    /// How many of its first records have been read already.
    given: usize,
    header: Arc<Header>,
    sync: SyncMark,
    path: Option<PathBuf>,
    options: Options,
}

/// What a thread keeps from one piece to the next.
#[derive(Default)]
pub(in crate::read) struct Tools {
    coder: Option<(Codec, Box<dyn Coder>)>,
    plain: Option<Decompressed>,
}

impl<R: Read> Scanner<R> {
    /// Takes about `wanted` bytes into `bytes`, and any error that came after them. The piece may
    /// be empty though the file goes on.
    pub(in crate::read) fn cut(
        &mut self,
        mut bytes: Vec<u8>,
        wanted: usize,
    ) -> (Piece, Result<()>) {
        bytes.clear();
        self.deferred = Deferred::Everything;
        self.hint();
        let mut piece = Piece {
            bytes,
            offset: self.position(),
            records_before: self.records,
            given: 0,
            header: self.header.clone(),
            sync: self.framing.sync,
            path: self.path.clone(),
            options: self.options.clone(),
        };
        if let Some((extent, first)) = self.loaded_block.take()
            && self.block.remaining > 0
        {
            (piece.offset, piece.given) = (extent.start, first.remaining - self.block.remaining);
            piece.records_before -= piece.given as u64;
            self.records += std::mem::take(&mut self.block).remaining as u64;
            self.add_consumed(&mut piece, extent.start + SYNC_LEN as u64);
        }
        let filled = self.fill_piece(&mut piece, wanted);
        (piece, filled.or_else(|error| self.recover(error)))
    }

    fn fill_piece(&mut self, piece: &mut Piece, wanted: usize) -> Result<()> {
        while !self.ended && piece.bytes.len() < wanted {
            let start = self.position();
            let mut size = piece.bytes.len();
            self.pass_plain(|key, value| {
                let has_room = size < wanted;
                size += RECORD_PREFIX_LEN + key.len() + value.len();
                has_room
            });
            if self.position() > start {
                self.add_consumed(piece, start);
                continue;
            }
            match self.read_unit()? {
                Unit::Record | Unit::Block => {
                    if piece.bytes.is_empty() {
                        piece.offset = self.offset;
                    }
                    self.add_consumed(piece, start);
                }
                Unit::Header => break,
                Unit::Sync | Unit::End => {}
            }
        }
        Ok(())
    }

    /// Adds what has been consumed since the offset `start`, behind the sync marks before it.
    fn add_consumed(&mut self, piece: &mut Piece, start: u64) {
        while piece.offset + (piece.bytes.len() as u64) < start {
            piece.bytes.extend_from_slice(&piece.sync.0);
        }
        let source = &mut self.framing.source;
        let consumed = source.cursor() - (source.position() - start) as usize..source.cursor();
        if consumed.len() < LARGE {
            piece.bytes.extend_from_slice(&source.buffer()[consumed]);
            return;
        }
        let mut bytes = source.take_consumed();
        bytes.reserve_exact(piece.bytes.len());
        bytes.splice(..consumed.start, piece.bytes.drain(..));
        (piece.bytes, self.plain_end) = (bytes, 0);
    }
}

impl Scanner<io::Empty> {
    /// Reads a piece, whose lengths and checksums have been checked already.
    pub(in crate::read) fn of_piece(piece: Piece, tools: &mut Tools) -> Result<Self> {
        let Piece { bytes, offset, header, sync, path, mut options, .. } = piece;
        options.check_zeros = false;
        let coder = match (header.codec(), tools.coder.take()) {
            (Some(codec), Some((last, coder))) if *codec == last => Some(coder),
            (Some(codec), _) => Some(options.coder(codec).in_file(path.as_deref())?),
            (None, _) => None,
        };
        let framing =
            Framing::new(Source::of_bytes(bytes, offset), &header, sync, options.max_size);
        let mut scanner = Self::with_framing(framing, header, coder, path, options);
        if let Some(plain) =
            tools.plain.take().filter(|plain| plain.limit() == scanner.plain.limit())
        {
            scanner.plain = plain;
        }
        (scanner.records, scanner.joinable) = (piece.records_before, false);
        for _ in 0..piece.given {
            scanner.advance()?;
        }
        Ok(scanner)
    }

    /// Gives back the piece's buffer, if it is worth keeping, and what salvage skipped.
    pub(in crate::read) fn dismantle(self, tools: &mut Tools) -> (Vec<u8>, Vec<Skipped>) {
        tools.coder = self.header.codec().cloned().zip(self.coder);
        tools.plain = Some(self.plain).filter(|plain| plain.capacity() < LARGE);
        let buffer =
            Some(self.framing.source.into_buffer()).filter(|bytes| bytes.capacity() < LARGE);
        (buffer.unwrap_or_default(), self.skipped)
    }
}

/// A block as it is stored, less its sync mark.
pub(crate) struct StoredBlock<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) records: usize,
    /// Its size once decompressed.
    pub(crate) plain_len: usize,
    /// The bytes of all its keys and values, and of the last record's.
    pub(crate) payload: usize,
    pub(crate) last_record_len: usize,
}

impl<R> Scanner<R> {
    /// The block that the current record begins, if it begins one.
    pub(crate) fn stored_block(&self) -> Option<StoredBlock<'_>> {
        let (extent, first) = self.loaded_block.as_ref()?;
        if first.remaining != self.block.remaining + 1 {
            return None;
        }
        let source = &self.framing.source;
        let len = (extent.end - extent.start) as usize - SYNC_LEN;
        let bytes = &source.buffer()[source.cursor() - len..source.cursor()];
        let (payload, last_record_len) = (first.payload, first.last_record_len);
        Some(StoredBlock {
            bytes,
            payload,
            last_record_len,
            records: first.remaining,
            plain_len: self.plain.as_bytes().len(),
        })
    }

    /// Passes the other records of the current block.
    pub(crate) fn skip_block(&mut self) {
        self.records += std::mem::take(&mut self.block).remaining as u64;
    }

    /// The current value of a record-compressed file, as it is stored.
    pub(crate) fn stored_value(&self) -> &[u8] {
        &self.framing.source.buffer()[self.value.clone()]
    }
}
