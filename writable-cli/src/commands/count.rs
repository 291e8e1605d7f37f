use std::path::PathBuf;

use clap::Args;
use writable_io::ReaderBuilder;

use crate::failure::Result;
use crate::progress::Progress;
use crate::{input, printer};

/// Print the total number of records
#[derive(Args)]
#[command(after_help = "Examples:\n  writable count monday tuesday/part-r-00000")]
pub(super) struct Count {
    /// Files, MapFiles, jobs' output directories, or -. Their classes may differ
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Count {
    pub(super) fn run(self, reader: &ReaderBuilder) -> Result {
        let files = input::files(&self.paths)?;
        let mut progress = Progress::new(input::total_length(&files));
        let mut total = 0u64;
        for file in &files {
            let mut records = input::records(reader, file)?;
            while records.next_raw()?.is_some() {
                total += 1;
                progress.reach(records.position());
            }
            progress.end_file(records.position());
        }
        drop(progress);
        printer::print(format!("{total}\n"))
    }
}
