use std::path::PathBuf;

use clap::Args;
use writable_io::ReaderBuilder;

use crate::failure::Result;
use crate::input;
use crate::output::OutputOptions;
use crate::progress::Progress;

/// Recompress or concatenate files, keeping their classes and the first one's metadata
#[derive(Args)]
#[command(after_help = "Examples:
  writable convert job-output -o all.seq
  writable convert old.seq -o new.seq --layout block --codec zstd
  writable convert big.seq -o - --codec snappy | hdfs dfs -put - /data/big.seq")]
pub(super) struct Convert {
    /// Files, MapFiles, jobs' output directories, or -, all of the same classes
    #[arg(required = true, value_name = "IN")]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputOptions,
}

impl Convert {
    pub(super) fn run(self, reader: &ReaderBuilder, max_size: usize) -> Result {
        let mut records = input::joined(reader, &self.inputs)?;
        let mut output = self.output.create(records.header(), max_size)?;
        let mut progress = Progress::new(records.total_len());
        while let Some((key, value)) = records.next_raw()? {
            output.append(key, value)?;
            progress.reach(records.position());
        }
        output.finish()
    }
}
