//! Normalized keys: bytes that sort, as plain bytes, in the order of the values they came from.
//!
//! No normalized key is a prefix of another of its type, so fields can simply follow one another,
//! and inverting a field's bytes reverses its order.

use crate::io::{SliceInput, Source, append};

/// Ends a string or a list. Content never starts with it, so a shorter one sorts first.
pub(crate) const END: u8 = 0;
/// Precedes each item of a list, and each byte of a string that is `END` or `MORE` itself.
pub(crate) const MORE: u8 = 1;

/// Appends content that sorts bytewise.
#[inline]
pub(crate) fn push_bytes(content: &[u8], key: &mut Vec<u8>) {
    if needs_escapes(content) {
        push_escaped(content.iter().copied(), key);
    } else {
        append(key, content);
        key.push(END);
    }
}

pub(crate) fn push_escaped(content: impl Iterator<Item = u8>, key: &mut Vec<u8>) {
    for byte in content {
        if byte <= MORE {
            key.push(MORE);
        }
        key.push(byte);
    }
    key.push(END);
}

#[inline]
fn needs_escapes(content: &[u8]) -> bool {
    const ONES: u64 = u64::MAX / 255;
    if let len @ 16..=64 = content.len() {
        // Four pieces that may overlap, since a loop's end is mispredicted if lengths vary.
        let mut least = [u8::MAX; 16];
        for start in [0, 16, 32, 48] {
            let piece = &content[start.min(len - 16)..][..16];
            for (least, &byte) in least.iter_mut().zip(piece) {
                *least = byte.min(*least);
            }
        }
        return least.iter().fold(false, |found, &byte| found | (byte <= MORE));
    }
    let Some(last) = content.last_chunk() else {
        return content.iter().any(|&byte| byte <= MORE);
    };
    // A word at a time: subtracting 2 from a byte sets its top bit only if it was 0, 1 or had it.
    let borrows = |word: &[u8; 8]| {
        let word = u64::from_ne_bytes(*word);
        word.wrapping_sub(2 * ONES) & !word
    };
    let found =
        content.as_chunks().0.iter().fold(borrows(last), |found, word| found | borrows(word));
    found & (0x80 * ONES) != 0
}

/// Reverses the order of what was appended from `start` on.
#[inline]
pub fn invert(key: &mut [u8], start: usize) {
    for byte in &mut key[start..] {
        *byte = !*byte;
    }
}

/// Runs `push` one level deeper, as raw comparison would.
#[inline]
pub(crate) fn nested<'de>(
    input: &mut SliceInput<'de>,
    push: impl FnOnce(&mut SliceInput<'de>) -> Option<()>,
) -> Option<()> {
    input.budget().descend().ok()?;
    let pushed = push(input);
    input.budget().ascend();
    pushed
}
