//! Values to JSON.

use std::collections::HashSet;

use super::form::{self, CLASSES, ENTRIES, Fields, HEX, MAX_EXACT, RESERVED, TEXT, VERSION};
use crate::dynamic::encode::head_of;
use crate::dynamic::plan::{Container, Layout, Node, Scope, opaque};
use crate::dynamic::print::{Brackets, push, push_hex};
use crate::dynamic::text::special_float;
use crate::dynamic::value::{Map, Object, Value};
use crate::dynamic::walk::Walk;
use crate::error::Result;
use crate::wire::framing::object::Head;

const ARRAY: Brackets = Brackets('[', ",", ']');

type Print<'a> = &'a dyn Fn(&Value, &mut String) -> Result<()>;

impl Walk<'_> {
    pub(super) fn json(self, node: &Node, value: &Value, out: &mut String) -> Result<()> {
        let walk = self.deeper()?;
        match node {
            Node::Scalar { .. } => scalar(value, out),
            Node::String(_) => string(value, out),
            Node::Bytes(_) | Node::Md5 => value.bytes().map(|bytes| hex(bytes, out)),
            Node::List { item, .. } | Node::Array { item, .. } => walk.list_json(item, value, out),
            Node::Map { key, value: item, .. } => walk.map_json(key, item, value.map()?, out),
            Node::Nullable { item, .. } => match item.inside(value)? {
                None => scalar(value, out),
                Some(_) if item.can_be_null() => walk.list_json(item, value, out),
                Some(value) => walk.json(item, value, out),
            },
            Node::Tuple { items, .. } => {
                let items = items.iter().zip(value.list_of(items.len())?);
                ARRAY.around(items, out, |(node, value), out| walk.json(node, value, out))
            }
            Node::Record { layout, .. } => {
                walk.record_json(&self.plan.layouts[*layout], value, out)
            }
            Node::Container(container) => walk.container_json(container, value, out),
            Node::Opaque(class) => Err(opaque(class.as_deref())),
        }
    }

    fn list_json(self, item: &Node, list: &Value, out: &mut String) -> Result<()> {
        ARRAY.around(list.list()?, out, |value, out| self.json(item, value, out))
    }

    fn map_json(self, key: &Node, value: &Node, map: &Map, out: &mut String) -> Result<()> {
        let parts: [Print<'_>; 2] =
            [&|v, out| self.json(key, v, out), &|v, out| self.json(value, v, out)];
        match key {
            Node::String(_) => keyed_map(map, |key| key.string().ok(), parts, out),
            _ => pairs(map, parts, out),
        }
    }

    fn record_json(self, layout: &Layout, value: &Value, out: &mut String) -> Result<()> {
        let record = value.record()?;
        let (case, version) = layout.head_of(record)?;
        let is_enum = layout.tag.is_some();
        if is_enum && case.members.is_empty() {
            quote(&case.name, out);
            return Ok(());
        }
        if is_enum {
            out.push('{');
            key(&case.name, out);
        }
        let fields = Fields::of(layout, case);
        let (open, close) = match fields {
            Fields::Object => ("{", "}"),
            Fields::Array => ("[", "]"),
            Fields::Bare => ("", ""),
        };
        out.push_str(open);
        let is_old = version != layout.current_version();
        if is_old {
            push(out, format_args!("\"{VERSION}\":{version}"));
        }
        layout.each_field((case, version), record, |place, member, value| {
            if place > 0 || is_old {
                out.push(',');
            }
            if fields == Fields::Object {
                key(&member.name, out);
            }
            self.json(&member.node, value, out)
        })?;
        out.push_str(close);
        out.extend(is_enum.then_some('}'));
        Ok(())
    }

    fn container_json(self, container: &Container, value: &Value, out: &mut String) -> Result<()> {
        match container {
            Container::Rows(item) => {
                ARRAY.around(value.list()?, out, |row, out| self.list_json(item, row, out))
            }
            Container::Primitives(_) => flat_list(value, scalar, out),
            Container::EnumSet { .. } => flat_list(value, string, out),
            Container::Map { scope, .. } => {
                let instance: Print<'_> =
                    &|value, out| self.instance_json(&self.plan.scopes[*scope], value, out);
                keyed_map(value.map()?, text_key, [instance; 2], out)
            }
            Container::Object { scope } => self.object_json(&self.plan.scopes[*scope], value, out),
            Container::Compressed(content) => self.json(content, value, out),
            Container::GzipBytes => value.bytes().map(|bytes| hex(bytes, out)),
            Container::GzipString => string(value, out),
        }
    }

    fn instance_json(self, scope: &Scope, value: &Value, out: &mut String) -> Result<()> {
        let Object { class, value } = value.object()?;
        let node = &scope.get(class)?.1;
        tagged(form::short_name(scope, class), out, |out| self.json(node, value, out))
    }

    fn object_json(self, scope: &Scope, value: &Value, out: &mut String) -> Result<()> {
        let (walk, object) = (self.deeper()?, value.object()?);
        let (head, value) = (head_of(object)?, &object.value);
        tagged(&object.class, out, |out| match head {
            Head::Null { .. } | Head::Primitive(_) => scalar(value, out),
            Head::String | Head::Enum { .. } => string(value, out),
            Head::CompactArray => flat_list(value, scalar, out),
            Head::Array { .. } => {
                ARRAY.around(value.list()?, out, |item, out| walk.object_json(scope, item, out))
            }
            Head::Writable { .. } => self.instance_json(scope, value, out),
        })
    }
}

fn text_key(key: &Value) -> Option<&str> {
    match key {
        Value::Object(object) if *object.class == *TEXT => object.value.string().ok(),
        _ => None,
    }
}

/// An object with a member for each entry, if the keys all have a `name` of their own.
fn keyed_map(
    map: &Map,
    name: fn(&Value) -> Option<&str>,
    parts: [Print<'_>; 2],
    out: &mut String,
) -> Result<()> {
    let mut seen = HashSet::with_capacity(map.entries.len());
    let is_usable = |name| !str::starts_with(name, RESERVED) && seen.insert(name);
    let names: Vec<_> = map.entries.iter().map_while(|entry| name(&entry.0)).collect();
    if names.len() == map.entries.len() && names.iter().copied().all(is_usable) {
        Brackets('{', ",", '}').around(
            names.iter().zip(&map.entries),
            out,
            |(name, entry), out| {
                key(name, out);
                parts[1](&entry.1, out)
            },
        )?;
    } else {
        tagged(ENTRIES, out, |out| pairs(map, parts, out))?;
    }
    if map.table.declared().is_empty() {
        return Ok(());
    }
    // The table is one more member of the object just closed.
    out.pop();
    out.extend((!map.entries.is_empty()).then_some(','));
    key(CLASSES, out);
    ARRAY.around(map.table.declared(), out, |(id, class), out| {
        push(out, format_args!("[{id},"));
        quote(class, out);
        out.push(']');
        Ok(())
    })?;
    out.push('}');
    Ok(())
}

fn pairs(map: &Map, parts: [Print<'_>; 2], out: &mut String) -> Result<()> {
    ARRAY.around(&map.entries, out, |(key, value), out| {
        ARRAY
            .around(parts.into_iter().zip([key, value]), out, |(print, part), out| print(part, out))
    })
}

/// A list or a null, inside its class if the schema does not give that.
fn flat_list(
    value: &Value,
    item: fn(&Value, &mut String) -> Result<()>,
    out: &mut String,
) -> Result<()> {
    let list = |list: &Value, out: &mut String| match list {
        Value::Null => scalar(list, out),
        _ => ARRAY.around(list.list()?, out, item),
    };
    match value {
        Value::Object(object) => tagged(&object.class, out, |out| list(&object.value, out)),
        _ => list(value, out),
    }
}

fn tagged(
    tag: &str,
    out: &mut String,
    value: impl FnOnce(&mut String) -> Result<()>,
) -> Result<()> {
    out.push('{');
    key(tag, out);
    value(out).map(|()| out.push('}'))
}

fn scalar(value: &Value, out: &mut String) -> Result<()> {
    match *value {
        Value::Null => out.push_str("null"),
        Value::Boolean(truth) => out.push_str(if truth { "true" } else { "false" }),
        Value::Int(n) if n.unsigned_abs() > MAX_EXACT => push(out, format_args!("\"{n}\"")),
        Value::UInt(n) if n > MAX_EXACT => push(out, format_args!("\"{n}\"")),
        Value::Int(n) => push(out, format_args!("{}", serde_json::Number::from(n))),
        Value::UInt(n) => push(out, format_args!("{}", serde_json::Number::from(n))),
        Value::Float(number) => float(number, out),
        Value::Double(number) => float(number, out),
        _ => return Err(value.mismatch("a scalar")),
    }
    Ok(())
}

fn float<F: Copy + Into<f64> + serde_core::Serialize>(number: F, out: &mut String) {
    const MAX_SIZE: usize = 32;
    if let Some(name) = special_float(number.into()) {
        return quote(name, out);
    }
    let mut digits = [0; MAX_SIZE];
    let mut rest = &mut digits[..];
    serde_json::to_writer(&mut rest, &number).expect("a float has at most 24 characters");
    let size = MAX_SIZE - rest.len();
    out.push_str(str::from_utf8(&digits[..size]).expect("digits are ASCII"));
}

fn string(value: &Value, out: &mut String) -> Result<()> {
    match value {
        Value::Bytes(content) => tagged(HEX, out, |out| {
            hex(content, out);
            Ok(())
        }),
        _ => value.string().map(|string| quote(string, out)),
    }
}

fn hex(bytes: &[u8], out: &mut String) {
    out.push('"');
    push_hex(bytes, None, out);
    out.push('"');
}

fn key(name: &str, out: &mut String) {
    quote(name, out);
    out.push(':');
}

/// Also escapes DEL and the C1 controls, which JSON allows but a terminal may act on.
fn quote(text: &str, out: &mut String) {
    // Having no early exit lets the compiler test many bytes at once. C1 starts with `c2`.
    let is_suspect = |byte: u8| byte < 0x20 || matches!(byte, b'"' | b'\\' | 0x7f | 0xc2);
    out.push('"');
    let mut rest = text;
    if text.bytes().fold(false, |found, byte| found | is_suspect(byte)) {
        while let Some(at) = rest.bytes().position(is_suspect) {
            out.push_str(&rest[..at]);
            let mut characters = rest[at..].chars();
            characters.next().into_iter().for_each(|character| escape(character, out));
            rest = characters.as_str();
        }
    }
    out.push_str(rest);
    out.push('"');
}

fn escape(character: char, out: &mut String) {
    match character {
        '"' | '\\' => out.extend(['\\', character]),
        '\n' => out.push_str("\\n"),
        '\r' => out.push_str("\\r"),
        '\t' => out.push_str("\\t"),
        _ if character.is_control() => push(out, format_args!("\\u{:04x}", u32::from(character))),
        _ => out.push(character),
    }
}
