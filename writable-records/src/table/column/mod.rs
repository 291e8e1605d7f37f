//! Arrow arrays, built from serialized values by the streaming walk.
//!
//! A schema does not fix every Arrow type: a text may be invalid UTF-8, and a decimal has no one
//! scale. So a column starts with its natural type, and widens for good when it meets such data.

mod decimals;
mod leaves;
mod lists;
mod objects;
mod plan;
mod strings;
mod structs;
mod times;
mod unions;

use std::sync::Arc;

use arrow_array::{Array, ArrayRef};
use arrow_schema::{ArrowError, Field};
use writable_core::dynamic::{Leaf, Part, Visited};
use writable_core::{Error, ErrorKind, Result};

use super::metadata;
pub(super) use objects::Objects;
pub(super) use plan::{Planner, Style};
use strings::Json;
pub(super) use strings::Serialized;

/// Collects the values of one column for one batch after another.
trait Builder: Send {
    fn append(&mut self, part: Part<'_, '_>) -> Result<Visited>;

    /// Takes a whole key or value by its [plain content](writable_core::dynamic::PlainLeaf), or
    /// gives false.
    fn append_content(&mut self, _content: &[u8]) -> bool {
        false
    }

    /// Fills the place of a value that is not there.
    fn append_null(&mut self);

    /// About how many bytes the values so far take.
    fn size(&self) -> usize;

    /// Gives the values so far, and forgets them even if it fails.
    fn finish(&mut self) -> Result<Built, Unfinished>;
}

/// Why a batch was not built.
pub(super) enum Unfinished {
    /// A column has widened, and needs the batch's values again.
    Widened,
    /// The column must become JSON, for this reason.
    NoArrowType(&'static str),
    Failed(ArrowError),
}

impl From<ArrowError> for Unfinished {
    fn from(error: ArrowError) -> Self {
        Self::Failed(error)
    }
}

pub(super) struct Column {
    builder: Box<dyn Builder>,
    /// Why it is lossless JSON, if it is.
    json_reason: Option<&'static str>,
}

impl Column {
    fn new(builder: impl Builder + 'static) -> Self {
        Self { builder: Box::new(builder), json_reason: None }
    }

    fn json(reason: &'static str) -> Self {
        Self { json_reason: Some(reason), ..Self::new(Json::lossless(reason)) }
    }

    #[inline]
    pub(super) fn append(&mut self, part: Part<'_, '_>) -> Result<Visited> {
        self.builder.append(part)
    }

    #[inline]
    pub(super) fn append_content(&mut self, content: &[u8]) -> bool {
        self.builder.append_content(content)
    }

    fn append_null(&mut self) {
        self.builder.append_null();
    }

    pub(super) fn size(&self) -> usize {
        self.builder.size()
    }

    pub(super) fn finish(&mut self) -> Result<Built, Unfinished> {
        match self.builder.finish() {
            Err(Unfinished::NoArrowType(reason)) => {
                *self = Self::json(reason);
                Err(Unfinished::Widened)
            }
            finished => finished,
        }
    }
}

/// One batch of a column.
pub(super) struct Built {
    pub(super) array: ArrayRef,
    metadata: Vec<(&'static str, String)>,
    /// The columns that stand for it in a flattened table, if any do.
    pub(super) flat: Vec<(String, Built)>,
}

impl Built {
    pub(super) fn new(array: impl Array + 'static) -> Self {
        Self::shared(Arc::new(array))
    }

    fn shared(array: ArrayRef) -> Self {
        Self { array, metadata: Vec::new(), flat: Vec::new() }
    }

    fn with(mut self, name: &'static str, value: impl Into<String>) -> Self {
        self.metadata.push((name, value.into()));
        self
    }

    fn because(self, reason: impl Into<String>) -> Self {
        self.with(metadata::REASON, reason)
    }

    fn extension(self, name: &str) -> Self {
        self.with("ARROW:extension:name", name).with("ARROW:extension:metadata", "")
    }

    pub(super) fn field(&self, name: &str) -> Field {
        let metadata = self.metadata.iter().map(|(name, value)| (name.to_string(), value.clone()));
        let metadata: std::collections::HashMap<_, _> = metadata.collect();
        Field::new(name, self.array.data_type().clone(), true).with_metadata(metadata)
    }
}

#[cold]
fn unexpected(leaf: Leaf<'_>) -> Error {
    Error::new(ErrorKind::InvalidData, format_args!("its column cannot hold {leaf:?}"))
}

fn is_null(leaf: Leaf<'_>) -> bool {
    matches!(leaf, Leaf::Null | Leaf::Absent)
}
