//! The `writable` command: look into, check, convert and sort Hadoop SequenceFiles.

mod commands;
mod failure;
mod input;
mod interrupt;
mod jdk;
mod output;
mod part;
mod printer;
mod progress;
mod schemas;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    commands::Cli::parse().run().map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
