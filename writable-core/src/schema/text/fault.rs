//! What is wrong with a schema's text, and the limits that it must keep to.

use std::fmt::Display;

use crate::error::{Error, ErrorKind};

pub(super) const MAX_BYTES: usize = 1 << 20;
pub(super) const MAX_DEPTH: usize = 128;
pub(super) const MAX_DEFINITIONS: usize = 4096;
pub(super) const MAX_CLASS_BYTES: usize = 1024;
/// The most values that structs, tuples and arrays may multiply out to.
pub(super) const MAX_PARTS: u64 = i32::MAX as u64;
/// The same for a type that takes no bytes, where the end of the input never stops a reader.
pub(super) const MAX_EMPTY_PARTS: u64 = 1 << 16;

pub(super) type Parsed<T> = Result<T, Fault>;

/// A message about the text at a byte offset.
pub(super) struct Fault {
    at: usize,
    message: String,
}

impl Fault {
    pub(super) fn new(at: usize, message: impl Display) -> Self {
        Self { at, message: message.to_string() }
    }

    pub(super) fn too_deep(at: usize) -> Self {
        Self::new(at, format_args!("types are nested past the limit of {MAX_DEPTH} levels"))
    }

    pub(super) fn locate(self, text: &str) -> Error {
        let before = &text[..self.at];
        let line = 1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let column = 1 + before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count();
        let message = self.message;
        Error::new(ErrorKind::Schema, format_args!("line {line}, column {column}: {message}"))
    }
}
