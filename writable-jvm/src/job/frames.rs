//! The bytes on the pipes. `docs/bridge-protocol.md` describes them.

use std::io::{self, Read, Write};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::error::Result;

/// Both sides open with this. Its first byte never occurs in UTF-8 text.
pub(super) const MAGIC: [u8; 4] = *b"\xffWRB";
pub(super) const VERSION: u32 = 1;
pub(super) const MAX_FRAME: usize = 1 << 30;

/// The first byte of each frame that a worker sends.
#[derive(Clone, Copy)]
pub(super) enum Tag {
    Request = 1,
    Records = 2,
    Done = 3,
    Failed = 4,
    Counter = 5,
    Alive = 6,
}

/// Where whole frames go. The task shares it with the thread that sends signs of life.
pub(super) trait Sender {
    fn send(&self, frame: &[u8]) -> io::Result<()>;
}

impl<W: Write> Sender for Mutex<W> {
    fn send(&self, frame: &[u8]) -> io::Result<()> {
        let mut pipe = self.lock().unwrap_or_else(PoisonError::into_inner);
        pipe.write_all(frame)?;
        pipe.flush()
    }
}

/// A frame that starts with a blob of text.
pub(super) fn text_frame(tag: Tag, text: &str) -> Vec<u8> {
    let text = &text[..text.floor_char_boundary(64 * 1024)];
    [&[tag as u8][..], &(text.len() as u32).to_be_bytes(), text.as_bytes()].concat()
}

pub(super) fn read_word(pipe: &mut dyn Read) -> Result<[u8; 4]> {
    let mut word = [0; 4];
    pipe.read_exact(&mut word).map_err(|error| format!("cannot read from the JVM: {error}"))?;
    Ok(word)
}

/// Reads a blob into `bytes`, which grow only as it arrives.
pub(super) fn read_blob(pipe: &mut dyn Read, bytes: &mut Vec<u8>) -> Result {
    let length = u32::from_be_bytes(read_word(pipe)?) as usize;
    if length > MAX_FRAME {
        return Err(format!("the JVM sent a frame that claims {length} bytes, over 1 GiB").into());
    }
    bytes.clear();
    if pipe.take(length as u64).read_to_end(bytes)? < length {
        return Err("the JVM stopped in the middle of a frame".into());
    }
    Ok(())
}

/// The place of the content of the blob that starts at `start`.
#[inline]
pub(super) fn blob_at(frame: &[u8], start: usize) -> Result<Range<usize>> {
    let (length, rest) = frame[start..].split_first_chunk().ok_or(OVERRUN)?;
    let length = u32::from_be_bytes(*length) as usize;
    if length > rest.len() {
        return Err(OVERRUN.into());
    }
    Ok(start + 4..start + 4 + length)
}

const OVERRUN: &str = "the JVM sent a blob that overruns its frame";
