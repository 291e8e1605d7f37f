//! Rust map, combine and reduce functions on Hadoop MapReduce and Spark.
//!
//! A *worker* is a program whose `main` builds a [`Job`]. It packs itself into a jar, and the
//! engine then starts it once for each task. The engine keeps splits, shuffle, retries and commit.
//!
//! ```no_run
//! use std::process::ExitCode;
//! use writable_jvm::job::{Group, Job, Output, Result};
//!
//! fn sum(group: &mut Group<String, i64>, out: &mut Output<String, i64>) -> Result {
//!     let mut total = 0;
//!     while let Some((_, count)) = group.next_record()? {
//!         total += count;
//!     }
//!     out.emit(group.key(), &total)
//! }
//!
//! fn main() -> ExitCode {
//!     Job::map(|_offset: &i64, line: &String, out| {
//!         line.split_whitespace().try_for_each(|word| out.emit(&word.to_owned(), &1))
//!     })
//!     .combine(sum)
//!     .reduce(sum)
//!     .main()
//! }
//! ```
//!
//! ```sh
//! ./word-count hadoop-jar job.jar --classpath "$(hadoop classpath)"
//! hadoop jar job.jar \
//!     -D mapreduce.job.inputformat.class=org.apache.hadoop.mapreduce.lib.input.TextInputFormat \
//!     books counts
//! ```

mod builder;
mod command;
mod error;
mod frames;
mod handshake;
mod input;
mod jar;
mod output;
mod plan;
mod settings;
mod task;

pub use builder::Job;
pub use error::Result;
pub use input::Group;
pub use output::Output;
