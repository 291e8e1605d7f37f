//! The commands, each with its arguments.

mod cat;
mod convert;
mod count;
mod damage;
mod get;
mod import;
mod info;
mod java;
mod salvage;
mod sort;
mod verify;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use writable_io::ReaderBuilder;

use crate::failure::Result;
use crate::{input, printer};

const AFTER_HELP: &str = "\
A path may be a file, a job's output directory, a MapFile, or - for standard input.
The exit status is 0 for success, 1 for bad data or a key not found, and 2 for bad usage.

Examples:
  writable info part-r-00000
  hdfs dfs -cat /logs/part-r-00000 | writable cat - --limit 10
  writable cat job-output --format json | jq .value
  writable convert job-output -o all.seq --codec zstd
  writable sort job-output -o lookup --map-file && writable get lookup apple";

/// Look into, check, convert and sort Hadoop SequenceFiles, with no JVM and no classes
#[derive(Parser)]
#[command(name = "writable", version, after_help = AFTER_HELP)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,

    /// The largest record or block to read or write, up to 2G
    #[arg(long, global = true, value_name = "SIZE", default_value = "512M")]
    #[arg(value_parser = input::size, display_order = 100)]
    max_size: usize,
}

#[derive(Subcommand)]
enum Command {
    Info(info::Info),
    Count(count::Count),
    Cat(cat::Cat),
    Get(get::Get),
    Import(import::Import),
    Convert(convert::Convert),
    Sort(sort::Sort),
    Verify(verify::Verify),
    Salvage(salvage::Salvage),
    Java(java::Java),
    /// Print the script that completes this command in a shell
    #[command(after_help = "Examples:\n  source <(writable completions bash)")]
    Completions {
        /// The shell that is to run the script
        shell: Shell,
    },
}

impl Cli {
    pub(crate) fn run(self) -> Result {
        let limit = self.max_size;
        let reader = ReaderBuilder::new().max_size(limit);
        match self.command {
            Command::Info(info) => info.run(),
            Command::Count(count) => count.run(&reader),
            Command::Cat(cat) => cat.run(&reader),
            Command::Get(get) => get.run(&reader),
            Command::Import(import) => import.run(limit),
            Command::Convert(convert) => convert.run(&reader, limit),
            Command::Sort(sort) => sort.run(&reader, limit),
            Command::Verify(verify) => verify.run(&reader.salvage(true)),
            Command::Salvage(salvage) => salvage.run(&reader.salvage(true), limit),
            Command::Java(java) => java.run(),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "writable", &mut script);
                printer::print(script)
            }
        }
    }
}
