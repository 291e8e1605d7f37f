//! The file of the present split, which the engine reads for the worker.

use std::io::{self, Read, Seek, SeekFrom};

use super::frames::{Engine, tag};

/// How much of a file one `READ` asks for.
const READ_SIZE: u32 = 512 << 10;

pub(super) struct Remote<'a> {
    engine: &'a dyn Engine,
    length: u64,
    position: u64,
    /// The bytes that were fetched last, and their offset.
    window: Vec<u8>,
    window_start: u64,
}

impl<'a> Remote<'a> {
    pub(super) fn new(engine: &'a dyn Engine, length: u64) -> Self {
        Self { engine, length, position: 0, window: Vec::new(), window_start: 0 }
    }
}

impl Read for Remote<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let window_end = self.window_start + self.window.len() as u64;
        if !(self.window_start..window_end).contains(&self.position) {
            // A header is small, and so is the search for a split's first sync mark.
            let sequential = self.position == window_end && self.position > 0;
            let size = if sequential { READ_SIZE } else { READ_SIZE / 16 };
            let frame = [&[tag::READ][..], &self.position.to_be_bytes(), &size.to_be_bytes()];
            self.engine.ask(&frame.concat(), &mut self.window).map_err(io::Error::other)?;
            self.window_start = self.position;
        }
        let count = (&self.window[(self.position - self.window_start) as usize..]).read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Remote<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
            SeekFrom::End(step) => self.length.checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
