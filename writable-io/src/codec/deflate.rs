//! zlib and gzip: deflate in two wrappers.
//!
//! libdeflate compresses faster than zlib-rs, but cannot decompress a stream of unknown size.
//! So it only gets to try, in the room that a guess or earlier streams have made.

use std::io;

use flate2::{Decompress, FlushDecompress, Status};
use libdeflater::{CompressionLvl, Compressor, Decompressor};
use memchr::memmem;

use super::coder::{Coder, Decompressed};
use super::streams::{self, Progress, StreamDecoder};

const WINDOW_BITS: u8 = 15;
/// Few streams expand by more.
const USUAL_RATIO: usize = 4;
/// A wrong guess for a longer stream would waste much memory.
const MOST_TO_GUESS_FOR: usize = 512 << 10;

/// Each direction's state is made on first use, since most coders only go one way.
pub(super) struct Deflate {
    gzip: bool,
    level: i32,
    deflater: Option<Compressor>,
    inflater: Option<Decompressor>,
    stream_inflater: Option<Inflater>,
}

impl Deflate {
    pub(super) fn new(gzip: bool, level: Option<i32>) -> Self {
        Self {
            gzip,
            level: level.unwrap_or(6),
            deflater: None,
            inflater: None,
            stream_inflater: None,
        }
    }

    /// The size of the content, if `input` is one whole stream and it fits in `room`.
    fn inflate_at_once(&mut self, input: &[u8], room: &mut [u8]) -> Option<usize> {
        let inflater = self.inflater.get_or_insert_with(Decompressor::new);
        let (size, checksum, trailer_len) = if self.gzip {
            let size = inflater.gzip_decompress(input, room).ok()?;
            (size, libdeflater::crc32(&room[..size]).to_le_bytes(), 8)
        } else {
            let size = inflater.zlib_decompress(input, room).ok()?;
            (size, libdeflater::adler32(&room[..size]).to_be_bytes(), 4)
        };
        // libdeflate ignores what follows the first stream, whose trailer starts with the checksum.
        (memmem::find(input, &checksum)? + trailer_len == input.len()).then_some(size)
    }
}

impl Coder for Deflate {
    fn compress(&mut self, input: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
        let level = CompressionLvl::new(self.level).map_err(|_| io::ErrorKind::InvalidInput)?;
        let deflater = self.deflater.get_or_insert_with(|| Compressor::new(level));
        let start = out.len();
        // The gzip wrapper is the larger.
        out.resize(start + deflater.gzip_compress_bound(input.len()), 0);
        let written = match self.gzip {
            true => deflater.gzip_compress(input, &mut out[start..]),
            false => deflater.zlib_compress(input, &mut out[start..]),
        };
        out.truncate(start + written.map_err(io::Error::other)?);
        Ok(())
    }

    fn decompress(&mut self, input: &[u8], out: &mut Decompressed) -> io::Result<()> {
        let likely_size = (USUAL_RATIO * input.len().min(MOST_TO_GUESS_FOR)).min(out.allowance());
        if let Some(size) = self.inflate_at_once(input, out.room(likely_size)?) {
            out.advance(size);
            return Ok(());
        }
        let inflater = self.stream_inflater.get_or_insert_with(|| Inflater::new(self.gzip));
        streams::decompress(inflater, input, out)
    }
}

struct Inflater {
    gzip: bool,
    state: Decompress,
}

impl Inflater {
    fn new(gzip: bool) -> Self {
        let state = if gzip { Decompress::new_gzip(WINDOW_BITS) } else { Decompress::new(true) };
        Self { gzip, state }
    }
}

impl StreamDecoder for Inflater {
    /// Some versions of flate2 forget on a reset that the stream is gzip.
    fn restart(&mut self) -> io::Result<()> {
        if self.gzip {
            *self = Self::new(true);
        } else {
            self.state.reset(true);
        }
        Ok(())
    }

    fn step(&mut self, input: &[u8], out: &mut [u8]) -> io::Result<Progress> {
        let state = &mut self.state;
        let (read, written) = (state.total_in(), state.total_out());
        let status = state.decompress(input, out, FlushDecompress::None)?;
        Ok(Progress {
            read: (state.total_in() - read) as usize,
            written: (state.total_out() - written) as usize,
            ended: status == Status::StreamEnd,
        })
    }
}
