//! Records on standard output.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::ValueEnum;
use writable_core::Error;
use writable_io::Header;

use crate::failure::{Failure, Result};
use crate::part::{Part, push_hex};
use crate::schemas::{SchemaOptions, Side};
use crate::terminal::{self, Escaped};

/// What a pipe holds.
const BUFFER_SIZE: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Format {
    /// As Hadoop's toString gives it
    Text,
    /// Typed and lossless
    Json,
    /// The serialized bytes
    Hex,
}

/// Writes text that is already safe for a terminal.
pub(crate) fn print(text: impl AsRef<[u8]>) -> Result {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()).map_err(Failure::of_stdout)
}

pub(crate) struct Printer {
    format: Format,
    /// Whole lines that have not been written yet.
    lines: String,
    to_terminal: bool,
    /// Whether the user has heard how to have an unknown class decoded.
    advised: bool,
}

impl Printer {
    pub(crate) fn new(format: Format) -> Self {
        let to_terminal = io::stdout().is_terminal();
        Self { format, lines: String::new(), to_terminal, advised: false }
    }

    /// How to print these sides of a file's records.
    pub(crate) fn parts<const N: usize>(
        &mut self,
        sides: [Side; N],
        schemas: &SchemaOptions,
        header: &Header,
        file: &Path,
    ) -> Result<[Part; N]> {
        let mut parts = sides.map(Part::undecoded);
        if self.format == Format::Hex {
            return Ok(parts);
        }
        let mut advice = Vec::new();
        for (part, side) in parts.iter_mut().zip(sides) {
            *part = Part::new(side, schemas.resolve(side, header, file)?.as_ref(), header);
            if !part.decodes() && schemas.given(side).is_none() {
                advice.push(format!("{} with --{side}-schema", side.class(header)));
            }
        }
        if !advice.is_empty() && !self.advised {
            let (file, advice) = (file.display(), advice.join(" and "));
            terminal::note(format_args!("{file}: to see more than bytes, describe {advice}"));
            self.advised = true;
        }
        Ok(parts)
    }

    /// Adds the line of a record. A failure adds nothing.
    #[inline]
    pub(crate) fn record(
        &mut self,
        [keys, values]: &mut [Part; 2],
        (key, value): (&[u8], &[u8]),
    ) -> Result<(), Error> {
        let start = self.lines.len();
        let pushed = if self.format == Format::Json {
            self.lines.push_str("{\"key\":");
            self.push(keys, key, ",\"value\":").and_then(|()| self.push(values, value, "}\n"))
        } else {
            self.push(keys, key, "\t").and_then(|()| self.push(values, value, "\n"))
        };
        pushed.inspect_err(|_| self.lines.truncate(start))
    }

    /// Adds a key or a value, and what follows it.
    #[inline(always)]
    pub(crate) fn push(&mut self, part: &mut Part, bytes: &[u8], end: &str) -> Result<(), Error> {
        let lines = &mut self.lines;
        match self.format {
            Format::Hex => push_hex(bytes, lines),
            Format::Json => part.push_json(bytes, lines)?,
            Format::Text if self.to_terminal => {
                let mut text = String::new();
                part.push_text(bytes, &mut text)?;
                lines.push_str(&Escaped(&text).to_string());
            }
            Format::Text => part.push_text(bytes, lines)?,
        }
        lines.push_str(end);
        Ok(())
    }

    #[inline]
    pub(crate) fn flush_if_due(&mut self) -> Result {
        if self.lines.len() >= BUFFER_SIZE || self.to_terminal { self.flush() } else { Ok(()) }
    }

    pub(crate) fn flush(&mut self) -> Result {
        let printed = print(&self.lines);
        self.lines.clear();
        printed
    }
}
