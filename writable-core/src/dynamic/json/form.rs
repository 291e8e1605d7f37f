//! What the reader and the writer of JSON agree on.

use std::sync::Arc;

use crate::dynamic::plan::{Case, Layout, Node, Scope};
use crate::error::{Error, Result};
use crate::schema::model::hadoop_io;
use crate::wire::framing::names::unknown_class;

/// Starts the keys that are ours, and no field's.
pub(super) const RESERVED: char = '@';
pub(super) const VERSION: &str = "@version";
pub(super) const CLASSES: &str = "@classes";
pub(super) const ENTRIES: &str = "@entries";
pub(super) const HEX: &str = "@hex";

pub(super) const TEXT: &str = hadoop_io!("Text");

/// The greatest integer that jq and JavaScript keep exactly. Greater ones are strings.
pub(super) const MAX_EXACT: u64 = (1 << 53) - 1;

/// How the fields of a struct or a variant are laid out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fields {
    Object,
    Array,
    /// The only field, with nothing around it.
    Bare,
}

impl Fields {
    pub(super) fn of(layout: &Layout, case: &Case) -> Self {
        match &case.members[..] {
            _ if !case.positional || layout.version.is_some() => Self::Object,
            // A struct that printed as `null` could not be told from an absent one.
            [only] if layout.tag.is_some() || !only.node.can_be_null() => Self::Bare,
            _ => Self::Array,
        }
    }
}

/// Hadoop's own classes go without their package, unless that gives the name of another.
pub(super) fn short_name<'c>(scope: &Scope, class: &'c str) -> &'c str {
    let is_free = |short: &&str| scope.classes[..scope.declared].iter().all(|c| *c.0 != **short);
    class.strip_prefix(hadoop_io!("")).filter(is_free).unwrap_or(class)
}

/// The class with this short or full name.
pub(super) fn class_named<'s>(scope: &'s Scope, name: &str) -> Result<&'s (Arc<str>, Node)> {
    let by_short_name =
        || scope.classes.iter().find(|c| c.0.strip_prefix(hadoop_io!("")) == Some(name));
    scope.find(name).or_else(by_short_name).ok_or_else(|| unknown_class(name))
}

#[cold]
pub(super) fn repeated_field() -> Error {
    Error::invalid_value("the field is given twice")
}
