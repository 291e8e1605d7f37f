use std::path::PathBuf;

use clap::Args;
use writable_io::ReaderBuilder;

use super::damage;
use crate::failure::{Failure, Result};
use crate::input;
use crate::output::OutputOptions;
use crate::progress::Progress;
use crate::schemas::SchemaOptions;
use crate::terminal::{self, counted};

/// Copy the good records of a damaged file, and say what was lost
#[derive(Args)]
#[command(after_help = "Examples:\n  writable salvage damaged.seq -o rescued.seq")]
pub(super) struct Salvage {
    /// A file, a MapFile, a job's output directory, or -. Each header must be whole
    #[arg(value_name = "IN")]
    input: PathBuf,

    #[command(flatten)]
    output: OutputOptions,

    #[command(flatten)]
    schemas: SchemaOptions,

    /// Trust the given schemas: leave out the records that they cannot decode, instead of failing
    #[arg(long)]
    drop_undecodable: bool,
}

impl Salvage {
    pub(super) fn run(self, reader: &ReaderBuilder, max_size: usize) -> Result {
        let mut records = input::joined(reader, &[self.input])?;
        let mut checks = damage::checks(&self.schemas, &records)?;
        let mut output = self.output.create(records.header(), max_size)?;
        let mut progress = Progress::new(records.total_len());
        let tally =
            damage::sift(&mut records, &mut checks, &mut progress, |k, v| output.append(k, v))?;
        if let Some(doubt) = tally.doubt(&self.schemas).filter(|_| !self.drop_undecodable) {
            return Err(Failure::Data(format!(
                "{doubt}. Nothing was salvaged. To keep those records, run without the schema; \
                 if it is right, --drop-undecodable leaves them out"
            )));
        }
        output.finish()?;
        drop(progress);
        let lost = tally.losses().unwrap_or_else(|| "nothing".into());
        terminal::note(format_args!("kept {}, and lost {lost}", counted(tally.good, "record")));
        Ok(())
    }
}
