//! The Java code for each encoding.

mod builder;
mod collection;
mod container;
mod leaf;
mod nullable;
mod template;
mod tuples;

pub(super) use builder::Builder;
pub(super) use leaf::tag;
pub(super) use template::Encoding;
pub(super) use tuples::Tuples;
