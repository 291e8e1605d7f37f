//! Turning lines into serialized records.

use writable_core::dynamic::encode_json_record;

use super::lines::split_off_line;
use crate::error::{Error, ErrorKind, Result};
use crate::resolved::Resolved;

/// Past this many bytes of records, the rest of a run waits as text. A line may encode to very many.
const MOST_RECORDS_LEN: usize = 1 << 20;

/// A run of lines, of which another thread may have parsed the first.
#[derive(Default)]
pub(super) struct Run {
    pub(super) text: Vec<u8>,
    /// Where in the text the lines that are still to be parsed begin.
    pub(super) parsed_len: usize,
    /// The keys and values, end to end.
    pub(super) records: Vec<u8>,
    /// For each parsed line, the lengths of its key and value, unless it is blank.
    pub(super) lengths: Vec<Option<[usize; 2]>>,
}

impl Run {
    /// Stops before a faulty line, which the thread that knows its number will report.
    pub(super) fn parse_ahead(&mut self, sides: &[Resolved; 2]) {
        let (mut rest, mut record) = (&self.text[..], Default::default());
        while let Some(line) = split_off_line(&mut rest)
            && let Ok(has_record) = parse(line, sides, &mut record)
        {
            let [key, value] = &record;
            if has_record {
                if self.records.len() + key.len() + value.len() > MOST_RECORDS_LEN {
                    return;
                }
                self.records.extend_from_slice(key);
                self.records.extend_from_slice(value);
            }
            self.lengths.push(has_record.then_some([key.len(), value.len()]));
            self.parsed_len += line.len();
        }
    }
}

/// Serializes the key and value of a line. Gives false if it is blank.
pub(super) fn parse(line: &[u8], sides: &[Resolved; 2], record: &mut [Vec<u8>; 2]) -> Result<bool> {
    let line = str::from_utf8(line).map_err(|error| {
        let message = format_args!("column {} is not UTF-8", error.valid_up_to() + 1);
        Error::new(ErrorKind::InvalidRecord, message)
    })?;
    // Files that were joined have a byte order mark at the start of each.
    let line = line.trim_start_matches('\u{feff}').trim_end();
    if line.is_empty() {
        return Ok(false);
    }
    record.iter_mut().for_each(Vec::clear);
    let mut types = sides.each_ref().map(Resolved::dynamic);
    let halves = encode_json_record(line, types, record).or_else(|_| {
        // Each half on its own may yet be bytes, and else says which side failed.
        types = [None, None];
        encode_json_record(line, types, record)
    });
    let halves = halves.map_err(|error| Error::of_value(ErrorKind::InvalidRecord, error))?;
    for (index, side) in sides.iter().enumerate() {
        match types[index] {
            Some(_) => side.restore(&mut record[index])?,
            None => record[index] = side.parse_json(halves[index])?,
        }
    }
    Ok(true)
}
