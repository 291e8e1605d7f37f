//! Reading everything, to see whether it is sound.

use std::cmp::Ordering;
use std::mem;
use std::path::Path;
use std::sync::Arc;

use writable_core::RawComparator;
use writable_io::{Batch, Done, InputFile, NoteKind};

use super::checks::{Checks, MOST_RECORDS_REPORTED, report_losses};
use super::tally::Tally;
use crate::batches::Batches;
use crate::error::{Error, Result};
use crate::inputs::Inputs;
use crate::observer::Note;
use crate::side::Side;

/// What [`verify`] makes of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing is wrong that a reader can see.
    Sound,
    /// Bytes are unreadable, or records contradict the file's own classes or schemas.
    Damaged,
    /// The records are sound, but a look-up would miss some.
    BadMapFile,
    /// Records fail only under a [doubtful](Tally::doubts) schema.
    SchemaInDoubt,
    /// It ends in empty records, as a few zeros would read, after others that are not empty.
    ZerosInDoubt,
    /// Nothing shows damage, but some records are [past a limit](Tally::past_limit).
    PastLimit,
}

/// One file's verdict, and what it rests on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The outcome.
    pub verdict: Verdict,
    /// The numbers.
    pub tally: Tally,
}

/// Reads each file to its end, going on after damage, and decodes what has a schema. A MapFile's
/// order, index and Bloom filter are checked too. Each fault is a [`Note`], and `report` hears
/// of each file in turn.
///
/// ```no_run
/// use writable_records::{Inputs, Options, Verdict, verify};
///
/// let inputs = Inputs::find(["job-output"], &Options::new())?;
/// verify(&inputs, |file, report| {
///     if !report.is_ok_and(|report| report.verdict == Verdict::Sound) {
///         println!("look at {}", file.path().display());
///     }
/// });
/// # Ok::<(), writable_records::Error>(())
/// ```
///
/// # Errors
///
/// A file has an error in place of its report if it cannot be opened, if a record or block is past
/// [`max_size`](crate::Options::max_size), or if a given schema contradicts the stored one.
pub fn verify(inputs: &Inputs, mut report: impl FnMut(&InputFile, Result<Report>)) {
    let (options, mut progress, mut files) = (inputs.options(), inputs.progress(), inputs.files());
    while !files.is_empty() {
        let (mut current, mut finished) = (Findings::default(), 0);
        let batches = Batches { files, reader: options.reader_builder().salvage(true), options };
        let outcome = batches.run(
            &mut progress,
            |file, header| Checks::new(header, file.path(), options),
            examine,
            |_, done| {
                let is_last = done.is_last;
                current.add(done, inputs);
                if is_last {
                    let file = &files[finished];
                    report(file, Ok(mem::take(&mut current).into_report(file, inputs)));
                    finished += 1;
                }
                Ok(())
            },
        );
        let Err(error) = outcome else { return };
        report(&files[finished], Err(error));
        progress.end_file(files[finished].size().unwrap_or(0));
        files = &files[finished + 1..];
    }
}

/// A batch's numbers, and its first faults.
fn examine(checks: &Checks, batch: &mut Batch) -> (Tally, Vec<Error>) {
    let (mut tally, mut errors) = (checks.tally(), Vec::new());
    let is_plainly_good = checks.plainly_good();
    while let Some((key, value)) = batch.next_raw() {
        if let Some(fault) = checks.examine(key, value, &mut tally)
            && errors.len() < MOST_RECORDS_REPORTED
        {
            errors.push(fault.error.located(|cause| batch.locate(cause)));
        }
        if tally.has_bytes {
            tally.good += batch.pass_some(is_plainly_good);
        }
    }
    (tally, errors)
}

/// What has been found in one file so far.
#[derive(Default)]
struct Findings {
    tally: Tally,
    reported: usize,
    ends_in_zeros: bool,
}

impl Findings {
    fn add(&mut self, done: Done<(Tally, Vec<Error>)>, inputs: &Inputs) {
        let (tally, errors) = done.output;
        self.tally.add(tally);
        for error in errors.iter().take(MOST_RECORDS_REPORTED - self.reported) {
            inputs.options().note(Note::Undecodable { error });
            self.reported += 1;
        }
        report_losses(&done.skipped, &mut self.tally, inputs.options());
        for note in &done.notes {
            match note.kind() {
                NoteKind::ZeroTail => self.ends_in_zeros = true,
                NoteKind::UnusableChecksums => inputs.options().note(Note::Reader { note }),
                _ => {}
            }
        }
    }

    fn into_report(self, file: &InputFile, inputs: &Inputs) -> Report {
        let tally = self.tally;
        let verdict = if tally.proves_damage() {
            Verdict::Damaged
        } else if !tally.doubts.is_empty() {
            Verdict::SchemaInDoubt
        } else if tally.past_limit > 0 {
            Verdict::PastLimit
        } else if self.ends_in_zeros && tally.has_bytes && tally.decoded != [true; 2] {
            Verdict::ZerosInDoubt
        } else if let Some(directory) = file.map_file()
            && let Err(error) = verify_map(directory, file, inputs)
        {
            inputs.options().note(Note::BadMapFile { error: &error });
            if error.limit().is_some() { Verdict::PastLimit } else { Verdict::BadMapFile }
        } else {
            Verdict::Sound
        };
        Report { verdict, tally }
    }
}

fn verify_map(directory: &Path, data: &InputFile, inputs: &Inputs) -> Result<()> {
    let (options, header) = (inputs.options(), inputs.header(data)?);
    let keys = options.resolve(Side::Key, &header, data)?;
    // Where the order is unknown all keys tie, which leaves the index's offsets to be checked.
    let all_tie: Arc<dyn RawComparator> = Arc::new(|_: &[u8], _: &[u8]| Ordering::Equal);
    let order = keys.map_order(&header, options).unwrap_or(all_tie);
    Ok(options.reader_builder().open_map(directory, order)?.with_bloom_filter()?.verify()?)
}
