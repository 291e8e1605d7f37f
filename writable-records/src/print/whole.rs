//! Printing every record, on every core.

use std::io::Write;

use writable_io::__flight::Spares;
use writable_io::Batch;

use super::column::Columns;
use super::printer::Printer;
use crate::error::{Error, Result};
use crate::inputs::Inputs;
use crate::side::Side;

/// Past this much text, the rest of a batch waits as bytes. A few bytes may print as very many.
const MOST_TEXT: usize = 8 << 20;
/// A larger record is not copied from thread to thread.
const HUGE_RECORD: usize = 32 << 20;
/// Enough of a key or value to tell whether it holds Java objects.
const START_LEN: usize = 16;

/// A batch, made ready to print.
#[derive(Default)]
struct Rendered {
    /// The start of the first record's key and value.
    first: Option<[Vec<u8>; 2]>,
    lines: Vec<u8>,
    /// The records that are printed in pieces, each with its place in `lines`.
    waiting: Vec<(usize, [Vec<u8>; 2])>,
    failure: Option<Error>,
    /// Whether it stopped at a huge record, which it has read and left out.
    is_cut_short: bool,
}

/// Where printing must go on, on one thread.
pub(super) struct Place {
    pub(super) file: usize,
    /// How many of that file's records have been printed.
    pub(super) records: u64,
}

/// Stops before a huge record, if there is one, since to hand that over would take twice its memory.
pub(super) fn print(inputs: &Inputs, printer: &mut Printer<impl Write>) -> Result<Option<Place>> {
    let (options, style, mut is_advised) = (inputs.options(), printer.style, false);
    let (spares, mut records, mut stop) = (Spares::default(), 0, None);
    let printed = inputs.batches().run(
        &mut inputs.progress(),
        |file, header| Columns::new(Side::BOTH, header, file.path(), style, options),
        |columns, batch| render(columns, batch, spares.take()),
        |columns, done| {
            let Rendered { first, lines, waiting, failure, is_cut_short } = done.output;
            if !is_advised && (first.is_some() || done.is_last) {
                columns.advise(first.as_ref().map(|[key, value]| [&key[..], value]));
            }
            is_advised = (is_advised || first.is_some()) && !done.is_last;
            let mut printed = 0;
            for (place, [key, value]) in waiting {
                printer.lines.write_all(&lines[printed..place])?;
                columns.write_carefully([&key, &value], &mut printer.lines)?;
                printed = place;
            }
            printer.lines.write_all(&lines[printed..])?;
            spares.give(lines);
            records += done.records;
            if is_cut_short {
                stop = Some(Place { file: done.input, records: records - 1 });
                return Err(Error::invalid("this ends the threads"));
            }
            if done.is_last {
                records = 0;
            }
            failure.map_or(Ok(()), Err)
        },
    );
    if stop.is_none() {
        printed?;
    }
    Ok(stop)
}

fn render(columns: &Columns<'_, 2>, batch: &mut Batch, lines: Vec<u8>) -> Rendered {
    let mut rendered = Rendered { lines, ..Rendered::default() };
    while let Some((key, value)) = batch.next_raw() {
        let parts = [key, value];
        if rendered.first.is_none() {
            rendered.first = Some(parts.map(|part| part[..part.len().min(START_LEN)].to_vec()));
        }
        if rendered.lines.len() < MOST_TEXT && columns.push(parts, &mut rendered.lines) {
            continue;
        }
        if key.len() + value.len() > HUGE_RECORD {
            rendered.is_cut_short = true;
            break;
        }
        if let Err(error) = columns.check(parts) {
            rendered.failure = Some(error.located(|cause| batch.locate(cause)));
            break;
        }
        rendered.waiting.push((rendered.lines.len(), parts.map(<[u8]>::to_vec)));
    }
    rendered
}
