//! Reads a split of a text file as Hadoop's `TextInputFormat` does.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use super::frames::MAX_FRAME;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub(super) struct Lines<'a> {
    text: BufReader<Box<dyn Read + 'a>>,
    position: u64,
    /// A line that starts here is still this split's.
    end: u64,
    line: Vec<u8>,
}

impl<'a> Lines<'a> {
    /// `text` starts where the split does, and goes on past its end.
    pub(super) fn new(text: Box<dyn Read + 'a>, split: Range<u64>) -> io::Result<Self> {
        let text = BufReader::with_capacity(64 << 10, text);
        let mut lines = Self { text, position: split.start, end: split.end, line: Vec::new() };
        // The split before this one reads the line that is under way.
        if split.start > 0 {
            lines.read_line()?;
        }
        Ok(lines)
    }

    /// The next line's offset, and the line without its ending.
    pub(super) fn next_line(&mut self) -> io::Result<Option<(u64, &[u8])>> {
        let offset = self.position;
        if offset > self.end {
            return Ok(None);
        }
        self.read_line()?;
        let mark = if offset == 0 && self.line.starts_with(BYTE_ORDER_MARK) { 3 } else { 0 };
        Ok((self.position - offset > mark as u64).then(|| (offset, &self.line[mark..])))
    }

    /// A line ends in LF, CR or both.
    fn read_line(&mut self) -> io::Result<()> {
        self.line.clear();
        loop {
            let buffer = self.text.fill_buf()?;
            let found = memchr::memchr2(b'\n', b'\r', buffer);
            let length = found.unwrap_or(buffer.len());
            self.line.extend_from_slice(&buffer[..length]);
            let ending = buffer.get(length).copied();
            self.consume(length + usize::from(ending.is_some()));
            if ending == Some(b'\r') && self.text.fill_buf()?.first() == Some(&b'\n') {
                self.consume(1);
            }
            if self.line.len() > MAX_FRAME {
                return Err(io::Error::other("a line is longer than 1 GiB"));
            }
            if ending.is_some() || length == 0 {
                return Ok(());
            }
        }
    }

    fn consume(&mut self, count: usize) {
        self.text.consume(count);
        self.position += count as u64;
    }
}
