use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use writable_core::RawComparator;
use writable_io::{Header, ReaderBuilder};

use super::damage;
use crate::failure::{Failure, Result};
use crate::part::key_order;
use crate::progress::Progress;
use crate::schemas::{SchemaOptions, Side};
use crate::terminal::{self, Escaped, counted};
use crate::{input, printer};

/// Read everything, decode what has a schema, and report any damage
#[derive(Args)]
#[command(after_help = "Examples:\n  writable verify job-output backup/*.seq")]
pub(super) struct Verify {
    /// Files, MapFiles, jobs' output directories, or -. Their classes may differ
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    schemas: SchemaOptions,
}

enum Verdict {
    Sound(String),
    Damaged(String),
    /// The only fault is that a schema which the user gave does not fit.
    InDoubt(String),
}

impl Verify {
    pub(super) fn run(self, reader: &ReaderBuilder) -> Result {
        input::check_one_stdin(&self.paths)?;
        let (mut files, mut maps, mut failed) = (Vec::new(), Vec::new(), 0);
        for path in &self.paths {
            match input::files_of(path) {
                Ok(found) => {
                    maps.extend(found.iter().map(|file| input::map_file(path, file).is_some()));
                    files.extend(found);
                }
                Err(failure) => {
                    failure.report();
                    failed += 1;
                }
            }
        }
        let total = counted(files.len() as u64 + failed, "file");
        let mut progress = Progress::new(input::total_length(&files));
        for (file, is_map) in files.iter().zip(maps) {
            let verdict = match self.check(reader, file, is_map, &mut progress) {
                Ok(Verdict::Sound(details)) => Ok(details),
                Ok(Verdict::Damaged(details)) => Err(format!("damaged: {details}")),
                Ok(Verdict::InDoubt(details)) => Err(details),
                Err(Failure::Data(cause)) => {
                    progress.aside(|| terminal::note(cause));
                    Err("unreadable".into())
                }
                Err(failure) => return Err(failure),
            };
            failed += u64::from(verdict.is_err());
            let verdict = verdict.map_or_else(|bad| bad, |details| format!("ok, {details}"));
            let line = format!("{}: {verdict}", input::name(file).display());
            match progress.aside(|| printer::print(format!("{}\n", Escaped(&line)))) {
                // The exit status is the answer, whether or not anyone reads the lines.
                Ok(()) | Err(Failure::ClosedPipe) => {}
                Err(failure) => return Err(failure),
            }
            progress.end_file(input::length(file).unwrap_or(0));
        }
        if failed == 0 { Ok(()) } else { Err(Failure::Data(format!("{failed} of {total} failed"))) }
    }

    fn check(
        &self,
        reader: &ReaderBuilder,
        file: &Path,
        is_map: bool,
        progress: &mut Progress,
    ) -> Result<Verdict> {
        let mut records = input::records(reader, file)?;
        let mut checks = damage::checks(&self.schemas, &records)?;
        let tally = damage::sift(&mut records, &mut checks, progress, |_, _| Ok(()))?;
        let mut details = counted(tally.good, "record");
        if let Some(losses) = tally.losses() {
            let found = format!("it has {losses}, and {}", counted(tally.good, "good record"));
            return Ok(match tally.doubt(&self.schemas) {
                None => Verdict::Damaged(found),
                Some(doubt) if tally.proves_damage(&self.schemas) => {
                    Verdict::Damaged(format!("{found}; {doubt}"))
                }
                Some(doubt) => Verdict::InDoubt(format!(
                    "{doubt}, and fits {}; nothing else shows damage",
                    tally.good
                )),
            });
        }
        if let Some(directory) = file.parent().filter(|_| is_map) {
            let order = self.order(records.header(), file)?;
            let map = reader.open_map(directory, order);
            if let Err(error) = map.and_then(|map| map.with_bloom_filter()?.verify()) {
                progress.aside(|| terminal::note(error));
                return Ok(Verdict::Damaged(format!(
                    "its {details} can be read, but not as a MapFile"
                )));
            }
        }
        details += match checks.map(|part| part.decodes()) {
            [true, true] => "",
            [true, false] => " (values not decoded)",
            [false, true] => " (keys not decoded)",
            [false, false] => " (not decoded)",
        };
        if tally.with_unknown_class > 0 {
            let count = tally.with_unknown_class;
            details += &format!(" ({count} not decoded past a class that the schema lacks)");
        }
        Ok(Verdict::Sound(details))
    }

    /// Where the order is unknown all keys tie, which leaves the index's offsets to be checked.
    fn order(&self, header: &Header, file: &Path) -> Result<Arc<dyn RawComparator>> {
        let schema = self.schemas.resolve(Side::Key, header, file)?;
        let all_tie = Arc::new(|_: &[u8], _: &[u8]| Ordering::Equal);
        Ok(key_order(&self.schemas, schema.as_ref(), header, file).unwrap_or(all_tie))
    }
}
