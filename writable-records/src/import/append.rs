//! Parsing lines on every core, and adding their records to a file in order.

use std::path::Path;
use std::thread;

use writable_io::__flight::{Flight, Spares};

use super::lines;
use super::parse::{Run, parse};
use crate::error::Result;
use crate::observer::Progress;
use crate::output::OutputFile;
use crate::resolved::Resolved;

/// A longer line stays on the caller's thread, so that only one is in memory.
const LONG_LINE: usize = 1 << 20;

pub(super) struct Appender<'a> {
    file: OutputFile,
    progress: Progress<'a>,
    input: &'a Path,
    sides: &'a [Resolved; 2],
    spares: Spares,
    record: [Vec<u8>; 2],
    position: u64,
    lines: u64,
    records: u64,
}

impl<'a> Appender<'a> {
    pub(super) fn new(
        file: OutputFile,
        progress: Progress<'a>,
        input: &'a Path,
        sides: &'a [Resolved; 2],
    ) -> Self {
        let (spares, record) = Default::default();
        Self { file, progress, input, sides, spares, record, position: 0, lines: 0, records: 0 }
    }

    /// Gives the number of records.
    pub(super) fn finish(self) -> Result<u64> {
        self.file.finish()?;
        Ok(self.records)
    }

    /// `read_run` gives the next lines, or none at the end.
    pub(super) fn append_all(
        &mut self,
        threads: usize,
        mut read_run: impl FnMut(&mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        let sides = self.sides;
        let worker = || {
            |mut run: Run| {
                run.parse_ahead(sides);
                run
            }
        };
        thread::scope(|scope| {
            let mut flight = Flight::new(threads, &worker);
            loop {
                let (text, records) = (self.spares.take(), self.spares.take());
                let mut run = Run { text, records, ..Run::default() };
                let read = read_run(&mut run.text);
                let len = run.text.len();
                if threads > 1 && read.is_ok() && (1..LONG_LINE).contains(&len) {
                    while let Some(earlier) = flight.make_room(2 * len, usize::MAX)? {
                        self.append(earlier)?;
                    }
                    flight.send(scope, 2 * len, run);
                    continue;
                }
                while let Some(earlier) = flight.oldest()? {
                    self.append(earlier)?;
                }
                read.map_err(|error| error.at_line(self.input, self.lines + 1))?;
                if len == 0 {
                    return Ok(());
                }
                self.append(run)?;
            }
        })
    }

    fn append(&mut self, run: Run) -> Result<()> {
        self.append_lines(&run).map_err(|error| error.at_line(self.input, self.lines))?;
        self.position += run.text.len() as u64;
        self.progress.reach(self.position);
        self.spares.give(run.records);
        self.spares.give(run.text);
        Ok(())
    }

    fn append_lines(&mut self, run: &Run) -> Result<()> {
        let mut records = &run.records[..];
        for lengths in &run.lengths {
            self.lines += 1;
            let Some(lengths) = lengths else { continue };
            let [key, value] = lengths.map(|len| records.split_off(..len).expect("its bytes"));
            self.file.append(key, value)?;
            self.records += 1;
        }
        let mut rest = &run.text[run.parsed_len..];
        while let Some(line) = lines::split_off_line(&mut rest) {
            self.lines += 1;
            if parse(line, self.sides, &mut self.record)? {
                self.file.append(&self.record[0], &self.record[1])?;
                self.records += 1;
            }
        }
        Ok(())
    }
}
