//! Raw LZO1X chunks, for reading.

use std::io;

use super::frames::{Chunks, HADOOP_BUFFER};

pub(super) struct Lzo;

impl Chunks for Lzo {
    const MAX_INPUT: usize = HADOOP_BUFFER;
    const MAX_RATIO: usize = 255;

    fn compress(&mut self, _: &[u8], _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "LZO can be read but not written"))
    }

    fn decompress(&mut self, chunk: &[u8], out: &mut [u8]) -> io::Result<usize> {
        lzokay::decompress::decompress(chunk, out).map_err(io::Error::other)
    }
}
