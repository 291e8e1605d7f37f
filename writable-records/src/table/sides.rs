//! The columns that a table has for the keys, or for the values.

use writable_core::dynamic::DynamicType;
use writable_core::schema::{Body, Type};
use writable_core::{Limits, Schema};

use super::column::{Built, Column, Objects, Planner, Serialized, Style, Unfinished};
use super::export::Export;
use super::hive::Rows;
use super::shape::Shape;
use crate::error::Result;
use crate::options::Options;
use crate::print::objects::Wrapping;
use crate::resolved::Resolved;
use crate::side::Side;

pub(super) struct SideColumns {
    pub(super) resolved: Resolved,
    content: Content,
    may_widen: bool,
    graphs: Graphs,
}

/// Whether there are Java objects inside. As for printing, the first record tells.
enum Graphs {
    /// With the limits to read them by, if they are wanted.
    Possible(Wrapping, Option<Limits>),
    Absent,
    Unwanted,
    Shown(Objects),
}

enum Content {
    Serialized(Serialized),
    Decoded(DynamicType, Column),
    /// Each value is split into a row, whose fields are the columns.
    Split(Box<Rows>, Column),
}

impl SideColumns {
    pub(super) fn new(
        resolved: Resolved,
        export: &Export,
        options: &Options,
        is_plain: bool,
    ) -> Result<Self> {
        let flatten = if export.flatten { usize::MAX } else { 0 };
        let plan = |schema: &Schema, zone, flatten| {
            Planner::new(schema, options, Style { is_plain, zone, depth: 0 })
                .column(schema.root(), flatten)
        };
        let content = match (&export.hive, resolved.dynamic()) {
            (Some(columns), _) if resolved.side == Side::Value => {
                let rows = Rows::new(columns, &resolved)?;
                // Hive's timestamps are times on a wall clock.
                let column = plan(rows.ty().schema(), None, flatten.max(1));
                Content::Split(Box::new(rows), column)
            }
            (_, Some(ty)) => {
                let column = plan(ty.schema(), Some("UTC"), flatten);
                Content::Decoded(ty.clone().with_unknown_as_bytes(), column)
            }
            (_, None) => Content::Serialized(Serialized::default()),
        };
        let may_widen = match &content {
            Content::Serialized(_) => false,
            Content::Decoded(ty, _) if is_plain => export.flatten && has_versions(ty.schema()),
            Content::Decoded(ty, _) => depends_on_data(ty.schema()),
            Content::Split(..) => !is_plain,
        };
        let graphs = match (Wrapping::of(&resolved), &content) {
            (None, _) | (_, Content::Split(..)) => Graphs::Absent,
            (Some(wrapping), _) => {
                Graphs::Possible(wrapping, options.auto.then_some(options.limits))
            }
        };
        Ok(Self { resolved, content, may_widen, graphs })
    }

    pub(super) fn holds_objects(&self) -> bool {
        matches!(self.graphs, Graphs::Unwanted | Graphs::Shown(_))
    }

    /// About how many bytes the batch so far takes, beyond a copy of its records.
    pub(super) fn size(&self) -> usize {
        let objects = if let Graphs::Shown(objects) = &self.graphs { objects.size() } else { 0 };
        match &self.content {
            Content::Serialized(_) => objects,
            Content::Decoded(_, column) | Content::Split(_, column) => objects + column.size(),
        }
    }

    /// Whether some data could change the type of a column.
    pub(super) fn may_widen(&self) -> bool {
        self.may_widen
    }

    #[inline]
    pub(super) fn append(&mut self, bytes: &[u8]) -> Result<()> {
        if let Graphs::Possible(wrapping, limits) = self.graphs {
            self.graphs = match limits {
                _ if !wrapping.seems_to_hold(bytes) => Graphs::Absent,
                Some(limits) => Graphs::Shown(Objects::new(wrapping, limits)),
                None => Graphs::Unwanted,
            };
        }
        if let Graphs::Shown(objects) = &mut self.graphs {
            objects.push(bytes)?;
        }
        match &mut self.content {
            Content::Serialized(column) => column.push(bytes),
            Content::Decoded(ty, column) => {
                let bytes = self.resolved.prepare(bytes)?;
                if ty.plain_leaf().content(&bytes).is_some_and(|it| column.append_content(it)) {
                    return Ok(());
                }
                let appended = ty.visit_part(&bytes, |part| column.append(part));
                appended.map_err(|error| self.resolved.diagnose(ty, &bytes, error))?;
            }
            Content::Split(rows, column) => {
                rows.split(&self.resolved, bytes, |part| column.append(part))?;
            }
        }
        Ok(())
    }

    pub(super) fn finish(&mut self) -> Result<Vec<(String, Built)>, Unfinished> {
        let side = self.resolved.side.name();
        let objects = match &mut self.graphs {
            Graphs::Shown(objects) => Some((format!("{side}_objects"), objects.finish()?)),
            _ => None,
        };
        let (name, built) = match &mut self.content {
            Content::Serialized(column) => (side, column.finish()?),
            Content::Decoded(_, column) => (side, column.finish()?),
            Content::Split(_, column) => ("", column.finish()?),
        };
        let mut columns = Vec::new();
        spread(name.into(), built, &mut columns);
        columns.extend(objects);
        Ok(columns)
    }
}

fn spread(name: String, built: Built, columns: &mut Vec<(String, Built)>) {
    if built.flat.is_empty() {
        return columns.push((name, built));
    }
    for (field, built) in built.flat {
        spread(if name.is_empty() { field } else { format!("{name}_{field}") }, built, columns);
    }
}

fn has_versions(schema: &Schema) -> bool {
    let mut bodies = schema.definitions().iter().map(|definition| &definition.body);
    bodies.any(|body| matches!(body, Body::Struct { version: Some(_), .. }))
}

fn depends_on_data(schema: &Schema) -> bool {
    use Shape::{Decimal, Instance, Map, Text, Time, Word};
    let varies = |ty: &Type| {
        matches!(Shape::of(schema, ty), Decimal | Time(..) | Text | Word | Map(..) | Instance(_))
    };
    has_versions(schema) || schema.contains(varies)
}
