//! Reading: the framing, then one file, then several, then types.

mod block;
mod builder;
mod framing;
mod options;
mod raw;
mod scanner;
mod typed;

pub use builder::ReaderBuilder;
pub(crate) use options::Options;
pub use raw::{RawReader, Skipped};
pub(crate) use scanner::Scanner;
pub use typed::SequenceFileReader;
