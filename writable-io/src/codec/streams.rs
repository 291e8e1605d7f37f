//! The loop that drives the streaming decompressors: zlib, gzip, bzip2 and zstd.

use std::io;

use super::coder::Decompressed;

const MIN_ROOM: usize = 4096;

/// What one call of a decompressor did.
pub(super) struct Progress {
    pub(super) read: usize,
    pub(super) written: usize,
    pub(super) ended: bool,
}

pub(super) trait StreamDecoder {
    /// Gets ready for a new stream, whatever became of the last.
    fn restart(&mut self) -> io::Result<()>;

    fn step(&mut self, input: &[u8], out: &mut [u8]) -> io::Result<Progress>;
}

/// Decompresses one stream or, as Hadoop does, several back to back.
pub(super) fn decompress(
    decoder: &mut impl StreamDecoder,
    mut input: &[u8],
    out: &mut Decompressed,
) -> io::Result<()> {
    decoder.restart()?;
    loop {
        // At the limit, only the stream's trailer may be left: a spare byte shows whether it is.
        let at_limit = out.allowance() == 0;
        let room = if at_limit { &mut [0] } else { out.room(MIN_ROOM.min(out.allowance()))? };
        let Progress { read, written, ended } = decoder.step(input, room)?;
        out.check_fits(written)?;
        out.advance(written);
        input = &input[read..];
        match (ended, input.is_empty()) {
            (true, true) => return Ok(()),
            (true, false) => decoder.restart()?,
            _ if read + written == 0 => return Err(io::Error::other("the stream ends early")),
            _ => {}
        }
    }
}
