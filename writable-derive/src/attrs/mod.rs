//! `#[writable(..)]` and `#[comparable(..)]`, as the user wrote them.

mod container;
mod hash;
mod member;
mod setting;
mod values;

pub(crate) use container::{ContainerAttrs, GroupAttr, SortAttr};
pub(crate) use member::{FieldAttrs, VariantAttrs};
pub(crate) use values::{Number, Tag};
