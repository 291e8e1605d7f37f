//! Cutting text into runs of whole lines.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, ErrorKind, Result};

/// Large enough to make a hand-over cheap, small enough to stay in the processor's cache.
const RUN_LEN: usize = 128 << 10;

/// The text as UTF-8. PowerShell saves UTF-16.
pub(super) fn decoded(file: impl Read) -> BufReader<impl Read> {
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
    BufReader::with_capacity(RUN_LEN, text)
}

/// Replaces `run` with the next lines, of at most `limit` bytes each. It is empty at the end.
pub(super) fn read_run(
    text: &mut BufReader<impl Read>,
    run: &mut Vec<u8>,
    limit: usize,
) -> Result<()> {
    read_line(text, run, limit)?;
    let buffered = &text.buffer()[..text.buffer().len().min(limit)];
    if let Some(end) = memchr::memrchr(b'\n', buffered).filter(|_| run.len() < RUN_LEN) {
        run.extend_from_slice(&buffered[..=end]);
        text.consume(end + 1);
    }
    Ok(())
}

/// Takes the first line off a run.
#[inline]
pub(super) fn split_off_line<'a>(run: &mut &'a [u8]) -> Option<&'a [u8]> {
    let len = memchr::memchr(b'\n', run).map_or(run.len(), |end| end + 1);
    run.split_off(..len).filter(|line| !line.is_empty())
}

/// A line may be longer than memory allows, so running out is an error and not an abort.
fn read_line(text: &mut BufReader<impl Read>, line: &mut Vec<u8>, limit: usize) -> Result<()> {
    const FIRST_CAPACITY: usize = 4 << 10;
    line.clear();
    while line.last() != Some(&b'\n') {
        if line.len() >= limit {
            let message = format_args!("it reaches the limit of {limit} bytes");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        if line.len() == line.capacity() {
            let more = line.len().max(FIRST_CAPACITY).min(limit - line.len());
            if line.try_reserve_exact(more).is_err() {
                let message =
                    format!("it is over {} bytes, and past the limit of memory", line.len());
                return Err(io::Error::new(io::ErrorKind::OutOfMemory, message).into());
            }
        }
        let room = line.capacity().min(limit) - line.len();
        if text.by_ref().take(room as u64).read_until(b'\n', line)? == 0 {
            break;
        }
    }
    Ok(())
}
