//! One task, from the greeting to the last frame. It is the same on an engine, under the local
//! runner and in a test.
//!
//! ```text
//! map:     feed (split) -> function -> [combiner] -> blocks | results
//! reduce:  sorting      -> function -> results
//! ```
//!
//! When the engine shuffles record by record, `batches` take the place of `blocks` and `sorting`.

mod batches;
mod blocks;
mod combiner;
mod counts;
mod feed;
pub(super) mod frames;
mod gathered;
pub(super) mod handshake;
mod lines;
mod process;
mod remote;
mod results;
pub(super) mod sample;
mod slots;
mod sorting;
mod split;
mod stages;

use std::any::Any;
use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Read};
use std::panic::{self, AssertUnwindSafe};

use super::context::Context;
use super::error::{self, Error, Result};
use super::form::Unreadable;
use super::plan::{self, Plan};
use super::settings;
pub(super) use counts::{Counters, Counts, tally};
pub(super) use feed::Feed;
use frames::{MAGIC, Pipes, Sender, tag};
use handshake::Greeting;
pub(super) use process::run;
use stages::Task;

pub(super) struct Record<'a> {
    pub(super) key: &'a [u8],
    pub(super) value: &'a [u8],
    pub(super) opens_group: bool,
    /// Whether it is known to have the key of the record before it, byte for byte.
    pub(super) repeats_key: bool,
    /// How many more records just like it follow, which are not given one by one.
    pub(super) copies: u32,
}

/// The records of a reduce or combine function, group after group.
pub(super) trait Sorted {
    fn next(&mut self) -> Result<Option<Record<'_>>>;
}

/// Where a function's records go.
pub(super) trait Sink {
    /// Takes a whole `RECORDS` frame.
    fn put(&mut self, frame: &[u8]) -> Result;

    /// Takes a record for the output that has this name and these types.
    fn put_named(&mut self, name: &str, rust_types: &str, key: &[u8], value: &[u8]) -> Result;
}

/// The error for a record that does not decode.
#[cold]
pub(super) fn unreadable(fault: Unreadable, place: impl Display) -> Error {
    let Unreadable { part, cause } = fault;
    let limit = cause.limit();
    let error =
        Error::during(format_args!("cannot read the {part} of {place}"), cause.within(part));
    match limit {
        Some(limit) => {
            error.advice(format_args!("If it is sound, raise {}", settings::limit_name(limit)))
        }
        None => error,
    }
}

pub(super) fn greet(sender: &dyn Sender, version: u32) -> io::Result<()> {
    sender.send([MAGIC, version.to_be_bytes()].as_flattened())
}

/// Runs a task after the greeting, and tells the engine how it ended.
pub(super) fn serve(
    plans: &mut [Plan<'_>],
    pipe: &mut dyn Read,
    sender: &dyn Sender,
    version: u32,
) -> Result {
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| perform(plans, pipe, sender, version)));
    let outcome =
        outcome.unwrap_or_else(|panic| Err(format!("panicked: {}", message(&*panic)).into()));
    if let Err(error) = &outcome {
        // If the engine cannot be told, the first error is still the one to report.
        _ = sender.send(&frames::text_frame(tag::FAILED, &error::describe(&**error)));
    }
    outcome
}

/// Runs a task after the greeting, up to its `DONE`.
pub(super) fn perform(
    plans: &mut [Plan<'_>],
    pipe: &mut dyn Read,
    sender: &dyn Sender,
    version: u32,
) -> Result {
    let greeting = Greeting::read(pipe, version)?;
    let plan = plan::choose(plans, greeting.settings.get(settings::task::JOB))?;
    let stage = greeting.accept(&plan.shape)?;
    let context = Context::new(greeting.settings)?;
    process::make_room_for(context.limits);
    let pipes = Pipes { replies: RefCell::new(pipe), sender };
    Task::run(plan, stage, &pipes, &context, version > frames::FIRST_VERSION)?;
    Ok(sender.send(&[tag::DONE])?)
}

fn message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
