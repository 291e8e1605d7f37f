//! Bytes to values.
//!
//! Each kind of node has its own small function, which keeps the stack of deep data small.

use std::sync::Arc;

use super::leaf;
use super::plan::{Container, Layout, Node, Scope, opaque};
use super::value::{MD5_SIZE, Map, Object, Value};
use super::walk::Walk;
use crate::error::Result;
use crate::io::{DataInput, SliceInput, Source};
use crate::schema::model::{Count, NullMark, Scalar};
use crate::wire::framing::class_table::ClassTable;
use crate::wire::framing::deflate::Stream;
use crate::wire::framing::names::{self, NAME};
use crate::wire::framing::object::{self, Head};
use crate::wire::framing::{enum_set, rows};
use crate::wire::items;

impl Walk<'_> {
    pub(super) fn read(self, node: &Node, input: &mut SliceInput<'_>) -> Result<Value> {
        match node {
            Node::Scalar { scalar, .. } => leaf::read_scalar(*scalar, input),
            Node::String(codec) => leaf::read_string(*codec, input),
            Node::Bytes(count) => count.read_bytes(input).map(owned_bytes),
            Node::Md5 => input.read_bytes(MD5_SIZE).map(owned_bytes),
            Node::List { item, count, .. } => self.read_list(item, *count, input),
            Node::Map { key, value, count } => self.read_map(key, value, *count, input),
            Node::Nullable { item, mark } => self.read_nullable(item, *mark, input),
            Node::Tuple { items, size } => self.read_tuple(items, *size, input),
            Node::Array { item, length, .. } => self.read_array(item, *length, input),
            Node::Record { layout, boxed: false } => self.read_record(*layout, input),
            Node::Record { layout, .. } => input.nested(|input| self.read_record(*layout, input)),
            Node::Container(container) => self.read_container(container, input),
            Node::Opaque(class) => Err(opaque(class.as_deref())),
        }
    }

    fn read_list(self, item: &Node, count: Count, input: &mut SliceInput<'_>) -> Result<Value> {
        let walk = self.deeper()?;
        items::collect(count.read(input)?, input, |input| walk.read(item, input)).map(Value::List)
    }

    fn read_map(
        self,
        key: &Node,
        value: &Node,
        count: Count,
        input: &mut SliceInput<'_>,
    ) -> Result<Value> {
        let walk = self.deeper()?;
        let entries = items::collect(count.read(input)?, input, |input| {
            Ok((walk.read(key, input)?, walk.read(value, input)?))
        });
        entries.map(|entries| Map::new(entries).into())
    }

    fn read_nullable(
        self,
        item: &Node,
        mark: NullMark,
        input: &mut SliceInput<'_>,
    ) -> Result<Value> {
        if !mark.read(input)? {
            return Ok(Value::Null);
        }
        self.deeper()?.read(item, input).map(|value| item.present(value))
    }

    fn read_tuple(
        self,
        items: &[Node],
        size: Option<usize>,
        input: &mut SliceInput<'_>,
    ) -> Result<Value> {
        let walk = self.deeper()?;
        count_if_all_empty(items.len(), size, input)?;
        let mut values = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            values.push(walk.read(item, input).map_err(|error| error.in_item(index))?);
        }
        Ok(Value::List(values))
    }

    fn read_array(self, item: &Node, length: usize, input: &mut SliceInput<'_>) -> Result<Value> {
        let walk = self.deeper()?;
        let mut values = Vec::with_capacity(items::capacity::<Value>(length, input));
        for index in 0..length {
            let start = input.position();
            let read = walk.read(item, input).map(|value| values.push(value));
            read.and_then(|()| items::count_if_empty(input, start))
                .map_err(|e| e.in_item(index))?;
        }
        Ok(Value::List(values))
    }

    fn read_record(self, layout: usize, input: &mut SliceInput<'_>) -> Result<Value> {
        let (walk, layout) = (self.deeper()?, &self.plan.layouts[layout]);
        let (case, version) = layout.read_head(input).map_err(|e| e.in_type(&layout.name))?;
        count_if_all_empty(case.members.len(), layout.size, input)?;
        let mut fields = Vec::with_capacity(case.members_in(version).count());
        for member in case.members_in(version) {
            match walk.read(&member.node, input) {
                Ok(value) => fields.push((Arc::clone(&member.name), value)),
                Err(error) => return Err(layout.locate(error, case, member)),
            }
        }
        Ok(layout.record((case, version), fields))
    }

    pub(super) fn read_container(
        self,
        container: &Container,
        input: &mut SliceInput<'_>,
    ) -> Result<Value> {
        let (walk, plan) = (self.deeper()?, self.plan);
        match container {
            Container::Rows(item) => rows::read(input, |input| walk.read(item, input))
                .map(|rows| Value::List(rows.into_iter().map(Value::List).collect())),
            Container::Primitives(element) => read_primitives(*element, input),
            Container::Map { scope, .. } => walk.read_map_writable(&plan.scopes[*scope], input),
            Container::Object { scope } => walk.read_object(&plan.scopes[*scope], input),
            Container::EnumSet { layout } => read_enum_set(layout.map(|i| &plan.layouts[i]), input),
            Container::Compressed(content) => {
                Stream::Zlib.read_with(input, |input| walk.read(content, input))
            }
            Container::GzipBytes => Stream::Gzip.read(input).map(Value::Bytes),
            Container::GzipString => Stream::Gzip.read(input).map(|content| {
                String::from_utf8(content).map_or_else(|e| e.into_bytes().into(), Value::String)
            }),
        }
    }

    fn read_instance(
        self,
        scope: &Scope,
        class: &str,
        input: &mut SliceInput<'_>,
    ) -> Result<Value> {
        let (class, node) = scope.get(class)?;
        self.read(node, input).map(|value| Object { class: Arc::clone(class), value }.into())
    }

    fn read_map_writable(self, scope: &Scope, input: &mut SliceInput<'_>) -> Result<Value> {
        let table = ClassTable::read(input, |class| scope.find(class).is_some())?;
        let mut map = Map::default();
        ClassTable::read_entries(input, |input| {
            let key = self.read_instance(scope, table.read_id(input)?, input)?;
            let value = self.read_instance(scope, table.read_id(input)?, input)?;
            map.entries.push((key, value));
            Ok(())
        })?;
        if !table.declared().is_empty() && table != scope.complete(ClassTable::default(), &map) {
            map.table = table;
        }
        Ok(map.into())
    }

    fn read_object(self, scope: &Scope, input: &mut SliceInput<'_>) -> Result<Value> {
        let (class, value) = match Head::read(input, |class| scope.find(class).is_some())? {
            Head::Null { class } => (class, Ok(Value::Null)),
            Head::Primitive(scalar) => {
                (names::of_primitive(scalar).into(), leaf::read_scalar(scalar, input))
            }
            Head::String => (object::STRING.into(), leaf::read_string(NAME, input)),
            Head::CompactArray => (object::COMPACT_ARRAY.into(), read_primitives(None, input)),
            Head::Enum { class, name } => (class, Ok(name.into_owned().into())),
            Head::Array { class } => {
                let count = Count::I32.read(input)?;
                let items = items::collect(count, input, |input| self.read_object(scope, input));
                (class, items.map(Value::List))
            }
            Head::Writable { declared, actual } => {
                (declared, input.nested(|input| self.read_instance(scope, &actual, input)))
            }
        };
        value.map(|value| Object::new(&class, value).into())
    }
}

fn owned_bytes(bytes: &[u8]) -> Value {
    Value::Bytes(bytes.to_vec())
}

/// Structs of no bytes that hold two of one another can double at each line of a schema.
fn count_if_all_empty(parts: usize, size: Option<usize>, input: &mut SliceInput<'_>) -> Result<()> {
    if size != Some(0) {
        return Ok(());
    }
    (0..parts).try_for_each(|_| input.budget().count_empty_item())
}

fn read_primitives(expected: Option<Scalar>, input: &mut SliceInput<'_>) -> Result<Value> {
    let element = names::read_primitive(expected, input)?;
    let list = items::collect(Count::I32.read(input)?, input, |i| leaf::read_scalar(element, i))?;
    Ok(match expected {
        Some(_) => list.into(),
        None => Object::new(names::of_primitive(element), list).into(),
    })
}

fn read_enum_set(layout: Option<&Layout>, input: &mut SliceInput<'_>) -> Result<Value> {
    let (class, members) =
        enum_set::read(layout.map(|layout| &*layout.class), input, |name| match layout {
            Some(layout) if layout.case(name).is_err() => {
                Err(enum_set::unknown_constant(name, layout.case_names()))
            }
            _ => Ok(name.into()),
        })?;
    let members = members.map_or(Value::Null, Value::List);
    Ok(if layout.is_some() { members } else { Object::new(&class, members).into() })
}
