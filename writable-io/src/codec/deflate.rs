//! zlib and gzip: deflate in two wrappers.

use std::io;

use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress, Status};

use super::coder::{Coder, Decompressed};
use super::streams::{self, Progress, StreamDecoder};

const WINDOW_BITS: u8 = 15;

/// Each direction's state is made on first use, since most coders only go one way.
pub(super) struct Deflate {
    gzip: bool,
    level: Compression,
    deflater: Option<Compress>,
    inflater: Option<Decompress>,
}

impl Deflate {
    pub(super) fn new(gzip: bool, level: Option<i32>) -> Self {
        let level = Compression::new(level.map_or(6, i32::unsigned_abs));
        Self { gzip, level, deflater: None, inflater: None }
    }
}

impl Coder for Deflate {
    fn compress(&mut self, input: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
        let deflater = self.deflater.get_or_insert_with(|| match self.gzip {
            true => Compress::new_gzip(self.level, WINDOW_BITS),
            false => Compress::new(self.level, true),
        });
        deflater.reset();
        loop {
            let rest = &input[deflater.total_in() as usize..];
            out.reserve(rest.len() / 2 + 1024);
            if deflater.compress_vec(rest, out, FlushCompress::Finish)? == Status::StreamEnd {
                return Ok(());
            }
        }
    }

    fn decompress(&mut self, input: &[u8], out: &mut Decompressed) -> io::Result<()> {
        let inflater = self.inflater.get_or_insert_with(|| match self.gzip {
            true => Decompress::new_gzip(WINDOW_BITS),
            false => Decompress::new(true),
        });
        streams::decompress(inflater, input, out)
    }
}

impl StreamDecoder for Decompress {
    fn restart(&mut self) -> io::Result<()> {
        self.reset(true);
        Ok(())
    }

    fn step(&mut self, input: &[u8], out: &mut [u8]) -> io::Result<Progress> {
        let (read, written) = (self.total_in(), self.total_out());
        let status = self.decompress(input, out, FlushDecompress::None)?;
        Ok(Progress {
            read: (self.total_in() - read) as usize,
            written: (self.total_out() - written) as usize,
            ended: status == Status::StreamEnd,
        })
    }
}
