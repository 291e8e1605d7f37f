//! Raw LZ4 blocks.

use std::io;

use lz4_flex::block::{CompressTable, compress_into_with_table, decompress_into};

use super::frames::{Chunks, HADOOP_BUFFER};

#[derive(Default)]
pub(super) struct Lz4(CompressTable);

impl Chunks for Lz4 {
    const MAX_INPUT: usize = HADOOP_BUFFER - (HADOOP_BUFFER / 255 + 16);
    const MAX_RATIO: usize = 255;

    fn compress(&mut self, input: &[u8], out: &mut [u8]) -> io::Result<usize> {
        compress_into_with_table(input, out, &mut self.0).map_err(io::Error::other)
    }

    fn decompress(&mut self, chunk: &[u8], out: &mut [u8]) -> io::Result<usize> {
        decompress_into(chunk, out).map_err(io::Error::other)
    }
}
