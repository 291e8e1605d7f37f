//! The text form of a schema.
//!
//! Text becomes tokens, then types whose references are still names, then a linked schema. Files
//! carry this text, so nothing in it is trusted.

mod definition;
pub(super) mod display;
mod fault;
mod lexer;
mod link;
mod order;
mod parser;
mod recursion;
pub(crate) mod walk;
pub(super) mod words;

use std::str::FromStr;

use super::Schema;
use crate::error::{Error, ErrorKind, Result};

impl FromStr for Schema {
    type Err = Error;

    /// Parses the text form. Every error has the kind [`ErrorKind::Schema`].
    fn from_str(text: &str) -> Result<Self> {
        if text.len() > fault::MAX_BYTES {
            let (length, limit) = (text.len(), fault::MAX_BYTES);
            let message = format_args!("the schema has {length} bytes, past the limit of {limit}");
            return Err(Error::new(ErrorKind::Schema, message));
        }
        let text = text.trim_start_matches('\u{feff}');
        definition::schema(text).and_then(link::link).map_err(|fault| fault.locate(text))
    }
}
