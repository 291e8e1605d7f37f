//! Reading past damage, for `verify` and `salvage`.

use writable_core::__private::Type;
use writable_io::RawReader;

use crate::failure::Result;
use crate::input;
use crate::part::Part;
use crate::progress::Progress;
use crate::schemas::{SchemaOptions, Side};
use crate::terminal::{self, counted};

/// After this many in one input, records that do not decode are only counted.
const MOST_RECORDS_REPORTED: u64 = 10;

#[derive(Default)]
pub(super) struct Tally {
    pub(super) good: u64,
    /// Those of the good records that were decoded only up to a class that the schema lacks.
    pub(super) with_unknown_class: u64,
    undecodable: u64,
    /// How many keys and how many values did not decode.
    failures: [u64; 2],
    lost_stretches: usize,
    lost_bytes: u64,
}

impl Tally {
    /// Says so if records failed under a schema that the user gave, which proves no damage.
    pub(super) fn doubt(&self, schemas: &SchemaOptions) -> Option<String> {
        let doubted = self.doubted(schemas).map(|(side, failures)| {
            format!("--{side}-schema may be wrong: it fails on {}", counted(failures, "record"))
        });
        doubted.reduce(|keys, values| format!("{keys}; {values}"))
    }

    /// Whether something is wrong that no schema of the user's can explain.
    pub(super) fn proves_damage(&self, schemas: &SchemaOptions) -> bool {
        let doubted: u64 = self.doubted(schemas).map(|(_, failures)| failures).sum();
        self.lost_stretches > 0 || self.failures.iter().sum::<u64>() > doubted
    }

    fn doubted(&self, schemas: &SchemaOptions) -> impl Iterator<Item = (Side, u64)> {
        let sides = Side::BOTH.into_iter().zip(self.failures);
        sides.filter(|&(side, failures)| failures > 0 && schemas.given(side).is_some())
    }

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
    let file = input::current(records);
    let [keys, values] = Part::both(schemas, records.header(), file)?;
    Ok([(Side::Key, keys), (Side::Value, values)].map(|(side, part)| {
        let Some(given) = schemas.given(side) else { return part.only_if_conclusive() };
        if !part.decodes() && !matches!(given.root(), Type::Opaque(_)) {
            let file = file.display();
            terminal::note(format_args!("{file}: --{side}-schema is not used: a part is opaque"));
        }
        part
    }))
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
            match (keys.check_known(key), values.check_known(value)) {
                (Ok(whole_key), Ok(whole_value)) => {
                    keep(key, value)?;
                    tally.good += 1;
                    tally.with_unknown_class += u64::from(!(whole_key && whole_value));
                }
                (key, value) => {
                    tally.failures[0] += u64::from(key.is_err());
                    tally.failures[1] += u64::from(value.is_err());
                    fault = key.and(value).err();
                }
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
