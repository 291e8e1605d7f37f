//! Telling good records from bad.

use std::path::Path;

use writable_io::{Header, Skipped};

use super::tally::Tally;
use crate::error::{Error, Result};
use crate::observer::Note;
use crate::options::Options;
use crate::resolve::{Origin, is_open};
use crate::resolved::Resolved;
use crate::side::Side;
use crate::stand_in::StandIn;

/// After this many in one input, records that do not decode are only counted.
pub(super) const MOST_RECORDS_REPORTED: usize = 10;

/// What a key or a value must decode as, to count as good.
struct Check {
    resolved: Resolved,
    /// Present if a failure may be the schema's fault.
    doubted: Option<Origin>,
}

impl Check {
    fn new(side: Side, header: &Header, path: &Path, options: &Options) -> Result<Self> {
        let mut resolved = options.resolve(side, header, path)?;
        let is_open = resolved.schema().is_some_and(is_open);
        let doubted = match resolved.origin() {
            Some(origin @ (Origin::Given | Origin::Known | Origin::Classes)) => Some(origin),
            _ if is_open && options.classes.is_some() => Some(Origin::Classes),
            _ if is_open && options.auto => Some(Origin::Known),
            _ => None,
        };
        // Sound data may name a class that the schema lacks, or hold half a surrogate pair.
        let may_refuse_sound_data =
            is_open || resolved.stand_in.as_ref().is_some_and(StandIn::is_string);
        if doubted.is_none() && may_refuse_sound_data {
            resolved.dynamic = None;
        }
        Ok(Self { resolved, doubted })
    }
}

/// The checks of one file's keys and values.
pub(super) struct Checks([Check; 2]);

/// A record that does not decode to its end.
pub(super) struct Fault {
    pub(super) error: Error,
    /// If not, it is only past a limit.
    pub(super) is_bad: bool,
}

impl Checks {
    pub(super) fn new(header: &Header, path: &Path, options: &Options) -> Result<Self> {
        let check = |side| Check::new(side, header, path, options);
        Ok(Self([check(Side::Key)?, check(Side::Value)?]))
    }

    /// One that has counted nothing yet.
    pub(super) fn tally(&self) -> Tally {
        let decoded = self.0.each_ref().map(|check| check.resolved.dynamic.is_some());
        Tally { decoded, ..Tally::default() }
    }

    /// A quick test of a key and a value. A record that fails it needs a closer look.
    pub(super) fn plainly_good(&self) -> impl Fn(&[u8], &[u8]) -> bool + Copy {
        let [keys, values] = self.0.each_ref().map(|check| check.resolved.plain_leaf());
        move |key, value| keys.content(key).is_some() && values.content(value).is_some()
    }

    /// Counts a record.
    #[inline]
    pub(super) fn examine(&self, key: &[u8], value: &[u8], tally: &mut Tally) -> Option<Fault> {
        tally.has_bytes |= !key.is_empty() || !value.is_empty();
        match (self.0[0].resolved.check(key), self.0[1].resolved.check(value)) {
            (Ok(()), Ok(())) => {
                tally.good += 1;
                None
            }
            (key, value) => self.count_failures([key.err(), value.err()], tally),
        }
    }

    #[cold]
    fn count_failures(&self, errors: [Option<Error>; 2], tally: &mut Tally) -> Option<Fault> {
        let (mut bad, mut past_limit) = (None, None);
        for (check, error) in self.0.iter().zip(errors) {
            match error {
                Some(error) if error.limit().is_some() => past_limit = past_limit.or(Some(error)),
                Some(error) if error.unknown_class().is_none() => {
                    tally.count_failures(check.resolved.side, check.doubted, 1);
                    bad = bad.or(Some(error));
                }
                _ => {}
            }
        }
        if let Some(error) = bad {
            tally.undecodable += 1;
            return Some(Fault { error, is_bad: true });
        }
        tally.good += 1;
        let Some(error) = past_limit else {
            tally.with_unknown_class += 1;
            return None;
        };
        tally.past_limit += 1;
        Some(Fault { error, is_bad: false })
    }
}

/// Counts what a reader has passed over, and tells of each stretch.
pub(super) fn report_losses(skipped: &[Skipped], tally: &mut Tally, options: &Options) {
    for skipped in skipped {
        let range = &skipped.range();
        options.note(Note::Lost { cause: skipped.cause(), range });
        tally.lost_stretches += 1;
        tally.lost_bytes += range.end - range.start;
    }
}
