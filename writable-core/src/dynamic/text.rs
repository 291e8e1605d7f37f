//! Values as Java's `toString` gives them.

use std::fmt::{Debug, UpperExp};

use super::encode::{head_of, primitives};
use super::leaf;
use super::plan::{Container, Layout, Node, Scope, opaque};
use super::print::{Brackets, push, push_hex};
use super::value::{Object, Value};
use super::walk::Walk;
use crate::error::Result;
use crate::schema::model::{Scalar, StringCodec};
use crate::wire::framing::names::NAME;
use crate::wire::framing::object::{self, Head};

const LIST: Brackets = Brackets('[', ", ", ']');
const MAP: Brackets = Brackets('{', ", ", '}');

impl Walk<'_> {
    /// Prints a value that is a Writable in its own right. Only such a list is an `ArrayWritable`.
    pub(super) fn writable_text(self, node: &Node, value: &Value, out: &mut String) -> Result<()> {
        let Node::List { element_class: Some(class), .. } = node else {
            return self.text(node, value, out);
        };
        push(out, format_args!("ArrayWritable [valueClass=class {class}, values="));
        self.text(node, value, out).map(|()| out.push(']'))
    }

    fn text(self, node: &Node, value: &Value, out: &mut String) -> Result<()> {
        let walk = self.deeper()?;
        match node {
            Node::Scalar { .. } => scalar_text(value, out),
            Node::String(codec) => string_text(*codec, value, out),
            Node::Bytes(_) => value.bytes().map(|bytes| push_hex(bytes, Some(' '), out)),
            Node::Md5 => value.md5().map(|digest| push_hex(digest, None, out)),
            Node::List { item, .. } | Node::Array { item, .. } => walk.list_text(item, value, out),
            Node::Map { key, value: item, .. } => {
                MAP.around(&value.map()?.entries, out, |entry, out| {
                    walk.text(key, &entry.0, out).map(|()| out.push('='))?;
                    walk.text(item, &entry.1, out)
                })
            }
            Node::Nullable { item, .. } => match item.inside(value)? {
                Some(value) => walk.text(item, value, out),
                None => plain("null", out),
            },
            Node::Tuple { items, .. } => {
                let items = items.iter().zip(value.list_of(items.len())?);
                Brackets('(', ", ", ')')
                    .around(items, out, |(node, v), out| walk.text(node, v, out))
            }
            Node::Record { layout, .. } => {
                walk.record_text(&self.plan.layouts[*layout], value, out)
            }
            Node::Container(container) => walk.container_text(container, value, out),
            Node::Opaque(class) => Err(opaque(class.as_deref())),
        }
    }

    fn list_text(self, item: &Node, list: &Value, out: &mut String) -> Result<()> {
        LIST.around(list.list()?, out, |value, out| self.text(item, value, out))
    }

    fn record_text(self, layout: &Layout, value: &Value, out: &mut String) -> Result<()> {
        let record = value.record()?;
        let (case, version) = layout.head_of(record)?;
        let is_enum = layout.tag.is_some();
        // A struct around one unnamed field stands for a subclass, which inherits `toString`.
        let is_wrapper = case.wrapped_class.is_some()
            || (case.positional && case.members.len() == 1 && !is_enum);
        let name: &str = if is_enum { &case.name } else { &layout.name };
        let (before, open, close) = match &case.wrapped_class {
            Some(class) => {
                out.push_str("GW[class=");
                (class.as_str(), ",value=", "]")
            }
            None if is_wrapper => ("", "", ""),
            None if is_enum && case.members.is_empty() => (name, "", ""),
            None if case.positional => (name, "(", ")"),
            None => (name, "{", "}"),
        };
        out.extend([before, open]);
        layout.each_field((case, version), record, |place, member, value| {
            if place > 0 {
                out.push_str(", ");
            }
            if !case.positional {
                out.extend([&member.name, "="]);
            }
            let print = if is_wrapper { Self::writable_text } else { Self::text };
            print(self, &member.node, value, out)
        })?;
        plain(close, out)
    }

    fn container_text(self, container: &Container, value: &Value, out: &mut String) -> Result<()> {
        match container {
            Container::Rows(item) => {
                LIST.around(value.list()?, out, |row, out| self.list_text(item, row, out))
            }
            Container::Primitives(element) => primitives_text(*element, value, out),
            Container::Map { scope, .. } => {
                let scope = &self.plan.scopes[*scope];
                MAP.around(&value.map()?.entries, out, |(key, value), out| {
                    self.instance_text(scope, key, out).map(|()| out.push('='))?;
                    self.instance_text(scope, value, out)
                })
            }
            Container::Object { scope } => {
                let object = value.object()?;
                push(out, format_args!("OW[class={}{},value=", kind(&object.class), object.class));
                self.object_text(&self.plan.scopes[*scope], object, out).map(|()| out.push(']'))
            }
            Container::EnumSet { layout } => {
                match if layout.is_some() { value } else { &value.object()?.value } {
                    Value::Null => plain("(null)", out),
                    set => LIST.around(set.list()?, out, |name, out| plain(name.string()?, out)),
                }
            }
            Container::Compressed(content) => self.text(content, value, out),
            Container::GzipBytes => value.bytes().map(|bytes| push_hex(bytes, Some(' '), out)),
            Container::GzipString => string_text(StringCodec::TEXT, value, out),
        }
    }

    fn instance_text(self, scope: &Scope, value: &Value, out: &mut String) -> Result<()> {
        let Object { class, value } = value.object()?;
        self.writable_text(&scope.get(class)?.1, value, out)
    }

    fn object_text(self, scope: &Scope, object: &Object, out: &mut String) -> Result<()> {
        let (walk, value) = (self.deeper()?, &object.value);
        match head_of(object)? {
            Head::Null { .. } => plain("null", out),
            Head::Primitive(scalar) => primitive_text(scalar, value, out),
            Head::String | Head::Enum { .. } => string_text(NAME, value, out),
            Head::CompactArray => primitives_text(None, value, out),
            Head::Array { .. } => LIST.around(value.list()?, out, |item, out| {
                walk.object_text(scope, item.object()?, out)
            }),
            Head::Writable { .. } => self.instance_text(scope, value, out),
        }
    }
}

/// What `Class.toString` puts before the name.
fn kind(class: &str) -> &'static str {
    match Head::of_class(class) {
        Some(Head::Primitive(_)) => "",
        _ if class == "void" => "",
        _ if object::is_interface(class) => "interface ",
        _ => "class ",
    }
}

fn plain(text: &str, out: &mut String) -> Result<()> {
    out.push_str(text);
    Ok(())
}

fn string_text(codec: StringCodec, value: &Value, out: &mut String) -> Result<()> {
    plain(&leaf::lossy(codec, value)?, out)
}

fn primitives_text(expected: Option<Scalar>, value: &Value, out: &mut String) -> Result<()> {
    let (element, list) = primitives(expected, value)?;
    LIST.around(list.list()?, out, |item, out| primitive_text(element, item, out))
}

fn primitive_text(primitive: Scalar, value: &Value, out: &mut String) -> Result<()> {
    match (primitive, value) {
        (Scalar::U16, &Value::Int(unit)) => {
            out.push(char::from_u32(unit as u32).unwrap_or(char::REPLACEMENT_CHARACTER));
            Ok(())
        }
        _ => scalar_text(value, out),
    }
}

fn scalar_text(value: &Value, out: &mut String) -> Result<()> {
    match *value {
        Value::Null => out.push_str("(null)"),
        Value::Boolean(truth) => push(out, format_args!("{truth}")),
        Value::Int(number) => push(out, format_args!("{number}")),
        Value::UInt(number) => push(out, format_args!("{number}")),
        Value::Float(number) => float_text(number, out),
        Value::Double(number) => float_text(number, out),
        _ => return Err(value.mismatch("a scalar")),
    }
    Ok(())
}

/// Java's name for a float that is not finite.
pub(super) fn special_float(number: f64) -> Option<&'static str> {
    match number {
        f64::INFINITY => Some("Infinity"),
        f64::NEG_INFINITY => Some("-Infinity"),
        _ => number.is_nan().then_some("NaN"),
    }
}

/// `Float.toString` and `Double.toString`: the fewest digits that read back, but two at least.
fn float_text<F: Copy + Debug + UpperExp + Into<f64>>(number: F, out: &mut String) {
    let wide: f64 = number.into();
    if let Some(name) = special_float(wide) {
        return out.push_str(name);
    }
    if wide == 0.0 || (1e-3..1e7).contains(&wide.abs()) {
        return push(out, format_args!("{number:?}"));
    }
    let start = out.len();
    push(out, format_args!("{number:E}"));
    if !out[start..].contains('.') {
        out.truncate(start);
        push(out, format_args!("{number:.1E}"));
    }
}
