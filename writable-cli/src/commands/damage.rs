//! Reading past damage, for `verify` and `salvage`.

use writable_io::RawReader;

use crate::failure::Result;
use crate::input;
use crate::part::Part;
use crate::progress::Progress;
use crate::schemas::SchemaOptions;
use crate::terminal::{self, counted};

/// After this many in one input, records that do not decode are only counted.
const MOST_RECORDS_REPORTED: u64 = 10;

#[derive(Default)]
pub(super) struct Tally {
    pub(super) good: u64,
    undecodable: u64,
    lost_stretches: usize,
    lost_bytes: u64,
}

impl Tally {
    /// What was not good, if anything.
    pub(super) fn losses(&self) -> Option<String> {
        let mut losses = Vec::new();
        if self.lost_stretches > 0 {
            losses.push(counted(self.lost_bytes, "unreadable byte"));
        }
        if self.undecodable > 0 {
            losses.push(counted(self.undecodable, "undecodable record"));
        }
        (!losses.is_empty()).then(|| losses.join(" and "))
    }
}

/// What the keys and values must decode as, to count as good.
pub(super) fn checks(schemas: &SchemaOptions, records: &RawReader) -> Result<[Part; 2]> {
    let parts = Part::both(schemas, records.header(), input::current(records))?;
    Ok(parts.map(Part::only_if_conclusive))
}

/// Passes the good records of a salvaging reader to `keep`, and reports the rest.
pub(super) fn sift(
    records: &mut RawReader,
    [keys, values]: &mut [Part; 2],
    progress: &mut Progress,
    mut keep: impl FnMut(&[u8], &[u8]) -> Result,
) -> Result<Tally> {
    let mut tally = Tally::default();
    loop {
        let record = records.next_raw()?;
        let (ended, mut fault) = (record.is_none(), None);
        if let Some((key, value)) = record {
            match keys.check(key).and_then(|()| values.check(value)) {
                Ok(()) => keep(key, value).map(|()| tally.good += 1)?,
                Err(error) => fault = Some(error),
            }
        }
        for skipped in &records.skipped()[tally.lost_stretches..] {
            let (cause, range) = (skipped.cause(), skipped.range());
            let message = format!("{cause}; bytes {} to {} are lost", range.start, range.end);
            progress.aside(|| terminal::note(message));
            tally.lost_stretches += 1;
            tally.lost_bytes += range.end - range.start;
        }
        if let Some(error) = fault {
            tally.undecodable += 1;
            if tally.undecodable <= MOST_RECORDS_REPORTED {
                progress.aside(|| terminal::note(records.locate(error)));
            }
        }
        if ended {
            return Ok(tally);
        }
        progress.reach(records.position());
    }
}
