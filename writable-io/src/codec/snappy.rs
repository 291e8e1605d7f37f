//! Raw Snappy chunks.

use std::io;

use snap::raw::{Decoder, Encoder};

use super::frames::{Chunks, HADOOP_BUFFER};

pub(super) struct Snappy(Encoder);

impl Snappy {
    pub(super) fn new() -> Self {
        Self(Encoder::new())
    }
}

impl Chunks for Snappy {
    const MAX_INPUT: usize = HADOOP_BUFFER - (HADOOP_BUFFER / 6 + 32);
    // A copy of 64 bytes takes three.
    const MAX_RATIO: usize = 22;

    fn compress(&mut self, input: &[u8], out: &mut [u8]) -> io::Result<usize> {
        Ok(self.0.compress(input, out)?)
    }

    fn decompress(&mut self, chunk: &[u8], out: &mut [u8]) -> io::Result<usize> {
        Ok(Decoder::new().decompress(chunk, out)?)
    }
}
