//! The `writable` command: inspect, verify, convert and sort Hadoop SequenceFiles.

mod advice;
mod args;
mod classes;
mod commands;
mod console;
mod failure;
mod interrupt;
mod progress;
mod store;

use std::process::ExitCode;
use std::thread;

use clap::Parser;

fn main() -> ExitCode {
    let cli = commands::Cli::parse();
    // Each level of a nested value takes stack, and --max-depth may allow many.
    let thread = thread::Builder::new().stack_size(cli.stack_size());
    let outcome = match interrupt::run_watched(thread, || cli.run()) {
        Ok(outcome) => outcome,
        Err(error) => Err(failure::Failure::Data(format!("cannot start a thread: {error}"))),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            // If a signal has abandoned the output, that is the cause, and the process dies of it.
            drop(interrupt::hold_off());
            failure.report()
        }
    }
}
