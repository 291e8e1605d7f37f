//! Finds what keeps a type from having an order.

use std::collections::HashSet;

use super::plan::{Case, Container, Layout, Member, Node, Plan, opaque};
use super::steps::Step;
use crate::error::{Error, ErrorKind, Result};

/// What a comparison does with a part of the key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Use {
    Compare,
    Skip,
}

/// The field that holds a part.
type Place<'p> = Option<(&'p Layout, &'p Case, &'p Member)>;

/// Checks the whole key, or only the given steps of the struct at its root.
pub(super) fn check(plan: &Plan, group: Option<(&Layout, &[Step])>) -> Result<()> {
    let mut search = Search { plan, pending: Vec::new(), seen: HashSet::new() };
    match group {
        Some((layout, steps)) => search.add_steps(layout, &layout.cases[0], steps, Use::Compare),
        None => search.pending.push((&plan.root, Use::Compare, None)),
    }
    while let Some((node, usage, place)) = search.pending.pop() {
        search.visit(node, usage, place).map_err(|error| match place {
            Some((layout, case, member)) => layout.locate(error, case, member),
            None => error,
        })?;
    }
    Ok(())
}

struct Search<'p> {
    plan: &'p Plan,
    pending: Vec<(&'p Node, Use, Place<'p>)>,
    seen: HashSet<(usize, Use)>,
}

impl<'p> Search<'p> {
    fn visit(&mut self, node: &'p Node, usage: Use, place: Place<'p>) -> Result<()> {
        let mut add = |node: &'p Node| self.pending.push((node, usage, place));
        match node {
            Node::Opaque(class) => return Err(opaque(class.as_deref())),
            Node::List { is_set: true, .. } | Node::Map { .. } if usage == Use::Compare => {
                return Err(no_order("a set or a map", "Java writes its entries in any order"));
            }
            Node::Container(container) if usage == Use::Compare => {
                return Err(no_order(name(container), "it is not comparable in Java"));
            }
            Node::List { item, .. }
            | Node::Nullable { item, .. }
            | Node::Array { item, .. }
            | Node::Container(Container::Rows(item)) => add(item),
            Node::Map { key, value, .. } => [key, value].into_iter().for_each(|node| add(node)),
            Node::Tuple { items, .. } => items.iter().for_each(add),
            Node::Container(Container::Map { scope, .. } | Container::Object { scope }) => {
                let scope = &self.plan.scopes[*scope];
                scope.classes[..scope.declared].iter().for_each(|class| add(&class.1));
            }
            Node::Record { layout, .. } if self.seen.insert((*layout, usage)) => {
                let layout = &self.plan.layouts[*layout];
                if usage == Use::Compare && layout.hash.is_none() {
                    let name = &layout.name;
                    let why =
                        format!("its schema declares none; add `order` after {name}'s definition");
                    return Err(no_order(name, &why));
                }
                for case in &layout.cases {
                    self.add_steps(layout, case, &case.steps, usage);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_steps(&mut self, layout: &'p Layout, case: &'p Case, steps: &[Step], usage: Use) {
        self.pending.extend(steps.iter().rev().map(|step| {
            let member = &case.members[step.member()];
            let usage = if matches!(step, Step::Skip { .. }) { Use::Skip } else { usage };
            (&member.node, usage, Some((layout, case, member)))
        }));
    }
}

fn name(container: &Container) -> &'static str {
    match container {
        Container::Rows(_) => "TwoDArrayWritable",
        Container::Primitives(_) => "ArrayPrimitiveWritable",
        Container::Map { sorted: false, .. } => "MapWritable",
        Container::Map { sorted: true, .. } => "SortedMapWritable",
        Container::Object { .. } => "ObjectWritable",
        Container::EnumSet { .. } => "EnumSetWritable",
        Container::Compressed(_) | Container::GzipBytes | Container::GzipString => {
            "a compressed field"
        }
    }
}

fn no_order(what: &str, why: &str) -> Error {
    Error::new(ErrorKind::Schema, format_args!("{what} has no order: {why}"))
}
