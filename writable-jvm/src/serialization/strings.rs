//! Java strings of any length. [`Utf`] stops at 65,535 bytes, so longer ones go through in pieces.

use std::cmp::Ordering;

use writable_core::wire::Utf;
use writable_core::{DataInput, DataOutput, Result, SliceInput};

use super::protocol::{invalid_data, tag, unexpected};

/// Small enough for `Utf` even if every byte is a NUL, which takes two.
const PIECE: usize = 32_767;

/// Writes a string with its tag.
pub(super) fn write(string: &str, out: &mut Vec<u8>) -> Result<()> {
    if string.len() <= PIECE {
        out.push(tag::STRING);
        return out.put_as::<Utf, _>(string);
    }
    let (mut rest, mut content, mut encoded) = (string, Vec::new(), Vec::new());
    while !rest.is_empty() {
        let (piece, after) = rest.split_at(rest.floor_char_boundary(PIECE));
        encoded.clear();
        encoded.put_as::<Utf, _>(piece)?;
        content.extend_from_slice(&encoded[2..]);
        rest = after;
    }
    match u16::try_from(content.len()) {
        Ok(length) => out.put_value(&(tag::STRING, length))?,
        Err(_) => out.put_value(&(tag::LONG_STRING, content.len() as u64))?,
    }
    out.put_bytes(&content)
}

/// Reads the string whose tag has just been read.
pub(super) fn read<'de>(input: &mut impl DataInput<'de>, tag: u8) -> Result<String> {
    match tag {
        tag::STRING => input.read_as::<Utf, _>(),
        tag::LONG_STRING => {
            let start = input.position();
            let length = input.read_i64()?;
            let length = input.check_length(length)?;
            decode(input.read_bytes(length)?).ok_or_else(|| {
                invalid_data("the string is not modified UTF-8, or holds half a surrogate pair")
                    .at(start)
            })
        }
        _ => Err(unexpected(input, tag, "a string")),
    }
}

fn decode(mut content: &[u8]) -> Option<String> {
    let inside_character = |rest: &[u8]| matches!(rest, [0x80..0xc0, ..] | [0xed, 0xb0..0xc0, ..]);
    let mut string = String::with_capacity(content.len());
    while !content.is_empty() {
        let end =
            (1..=content.len().min(PIECE)).rfind(|&end| !inside_character(&content[end..]))?;
        let (piece, rest) = content.split_at(end);
        let framed = [&(end as u16).to_be_bytes(), piece].concat();
        string += &SliceInput::new(&framed).read_as::<Utf, String>().ok()?;
        content = rest;
    }
    Some(string)
}

/// `String.compareTo` on two strings with their tags. One that is cut short sorts last.
pub(super) fn compare(a: &[u8], b: &[u8]) -> Ordering {
    // Modified UTF-8 sorts as UTF-16 does, but for NUL, which is `c0 80`.
    let rank = |&byte: &u8| if byte == 0xc0 { 0 } else { byte };
    match (content(a), content(b)) {
        (Some(a), Some(b)) => a.iter().map(rank).cmp(b.iter().map(rank)),
        (a, b) => a.is_none().cmp(&b.is_none()),
    }
}

fn content(string: &[u8]) -> Option<&[u8]> {
    match *string {
        [tag::STRING, high, low, ref rest @ ..] => {
            rest.get(..u16::from_be_bytes([high, low]).into())
        }
        [tag::LONG_STRING, ref rest @ ..] => {
            let (length, rest) = rest.split_first_chunk()?;
            rest.get(..u64::from_be_bytes(*length).try_into().ok()?)
        }
        _ => None,
    }
}
