use std::io;
use std::path::PathBuf;

use clap::Args;
use writable_io::ReaderBuilder;

use crate::failure::Result;
use crate::input;
use crate::printer::{Format, Printer};
use crate::progress::Progress;
use crate::schemas::{SchemaOptions, Side};

/// Print the records, one a line
#[derive(Args)]
#[command(after_help = "Examples:
  writable cat job-output --limit 10
  hdfs dfs -cat /logs/part-r-00000 | writable cat - --format json
  writable cat periods.seq --key-schema 'struct { start: millis, end: millis }'")]
pub(super) struct Cat {
    /// Files, MapFiles, jobs' output directories, or -. Their classes may differ
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// How to print a key and a value
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,

    /// Stop after this many records
    #[arg(short = 'n', long, value_name = "N")]
    limit: Option<u64>,

    #[command(flatten)]
    schemas: SchemaOptions,
}

impl Cat {
    pub(super) fn run(self, reader: &ReaderBuilder) -> Result {
        let mut printer = Printer::new(if self.json { Format::Json } else { self.format });
        let printed = self.print(reader, &mut printer);
        // The records before a damaged one are still good.
        printed.and(printer.flush())
    }

    fn print(&self, reader: &ReaderBuilder, printer: &mut Printer) -> Result {
        let files = input::files(&self.paths)?;
        // At the end of a pipe there may be a pager, or something else that prints.
        let stdout = input::as_file(io::stdout()).and_then(|stdout| stdout.metadata());
        let mut progress = match stdout.is_ok_and(|stdout| stdout.is_file()) {
            true => Progress::new(input::total_length(&files)),
            false => Progress::hidden(),
        };
        let mut wanted = self.limit.unwrap_or(u64::MAX);
        for file in &files {
            let mut records = input::records(reader, file)?;
            let (header, name) = (records.header(), input::name(file));
            let mut parts =
                progress.aside(|| printer.parts(Side::BOTH, &self.schemas, header, name))?;
            while wanted > 0
                && let Some(record) = records.next_raw()?
            {
                printer.record(&mut parts, record).map_err(|error| records.locate(error))?;
                printer.flush_if_due()?;
                progress.reach(records.position());
                wanted -= 1;
            }
            if wanted == 0 {
                break;
            }
            progress.end_file(records.position());
        }
        Ok(())
    }
}
