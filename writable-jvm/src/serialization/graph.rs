//! Java objects as plain data.

use std::sync::Arc;

use super::class::{Class, Slot};

/// Java objects as plain data.
///
/// The objects lie side by side and refer to each other by [`NodeId`], so shared and circular
/// references need no special care, and no operation recurses.
///
/// Two graphs are equal if they write the same bytes, however their nodes are numbered. One that
/// cannot be written is equal to none.
///
/// ```
/// use writable_jvm::serialization::{
///     Class, ClassKind, Content, Field, Graph, JavaSerialization, Node, Object, Value,
/// };
///
/// // class Link implements Serializable { int id; Link next; }, with a serialVersionUID of 1
/// let fields = vec![Field::new("id", "I"), Field::new("next", "LLink;")];
/// let class = Class::new("Link", 1, ClassKind::Serializable, fields, None)?;
///
/// let mut graph = Graph::new();
/// let link = graph.add(Node::Object(Object::new(class, vec![Value::Int(7), Value::Null])));
/// *graph.field_mut(link, "next").unwrap() = link;
/// graph.contents.push(Content::Object(link));
///
/// let java = JavaSerialization::new();
/// let read = java.read_stream(&java.write_stream(&graph)?)?;
/// assert_eq!(read.field(read.root().unwrap(), "next"), read.root());
/// # Ok::<(), writable_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// What was written to the stream, in order.
    pub contents: Vec<Content>,
    nodes: Vec<Node>,
}

/// The identity of a [`Node`] in its own [`Graph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

/// What a Java variable holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// `null`.
    Null,
    /// A reference. Equal ids are the same object.
    Node(NodeId),
    /// A `boolean`.
    Boolean(bool),
    /// A `byte`.
    Byte(i8),
    /// A `char`.
    Char(u16),
    /// A `short`.
    Short(i16),
    /// An `int`.
    Int(i32),
    /// A `long`.
    Long(i64),
    /// A `float`.
    Float(f32),
    /// A `double`.
    Double(f64),
}

/// A part of a stream, or of what a class's own code wrote.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Content {
    /// The primitives between two objects, from `writeInt`, `writeUTF` and so on.
    /// [`SliceInput`](writable_core::SliceInput) reads them.
    Bytes(Vec<u8>),
    /// One call of `writeObject`: a reference or null.
    Object(Value),
}

/// Anything that a reference can point at.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Node {
    /// A `String`.
    String(Arc<str>),
    /// An instance of an ordinary class. A boxed primitive is one, with the field `value`.
    Object(Object),
    /// An array: its class, such as `[I`, and its items.
    Array(Arc<Class>, Items),
    /// An enum constant: its class and its name.
    Enum(Arc<Class>, Arc<str>),
    /// A `java.lang.Class`.
    Class(Arc<Class>),
    /// A `java.io.ObjectStreamClass`.
    Descriptor(Arc<Class>),
}

/// An instance of an ordinary class.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// Its class.
    pub class: Arc<Class>,
    /// A value for every field, from those of the topmost superclass down.
    pub fields: Vec<Value>,
    /// What `writeObject` or `writeExternal` wrote besides the fields: a list for each class that
    /// has such a method, from the topmost down. Java's collections keep their items here.
    pub custom: Vec<Vec<Content>>,
}

/// The items of an array.
#[derive(Clone, Debug, PartialEq)]
pub enum Items {
    /// References or nulls.
    Object(Vec<Value>),
    /// A `boolean[]`.
    Boolean(Vec<bool>),
    /// A `byte[]`.
    Byte(Vec<u8>),
    /// A `char[]`.
    Char(Vec<u16>),
    /// A `short[]`.
    Short(Vec<i16>),
    /// An `int[]`.
    Int(Vec<i32>),
    /// A `long[]`.
    Long(Vec<i64>),
    /// A `float[]`.
    Float(Vec<f32>),
    /// A `double[]`.
    Double(Vec<f64>),
}

impl Object {
    /// An instance with these field values, and no custom data yet.
    pub fn new(class: Arc<Class>, fields: Vec<Value>) -> Self {
        Self { class, fields, custom: Vec::new() }
    }

    fn field_index(&self, name: &str) -> Option<usize> {
        let names = self.class.slots().filter_map(|slot| match slot {
            Slot::Field(_, field) => Some(field.name()),
            Slot::Custom(_) => None,
        });
        names.enumerate().filter(|&(_, own)| own == name).last().map(|(index, _)| index)
    }
}

impl Graph {
    /// A graph that holds nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a node and gives a reference to it. It is written only if `contents` leads to it.
    pub fn add(&mut self, node: Node) -> Value {
        self.nodes.push(node);
        Value::Node(NodeId(self.nodes.len() - 1))
    }

    /// The first object of `contents`, which is usually the only one.
    pub fn root(&self) -> Option<Value> {
        self.contents.iter().find_map(|content| match content {
            Content::Object(value) => Some(*value),
            Content::Bytes(_) => None,
        })
    }

    /// What `value` points at, unless it is null or a primitive.
    pub fn node(&self, value: Value) -> Option<&Node> {
        let Value::Node(NodeId(index)) = value else { return None };
        self.nodes.get(index)
    }

    /// Like [`node`](Self::node), for changing it.
    pub fn node_mut(&mut self, value: Value) -> Option<&mut Node> {
        let Value::Node(NodeId(index)) = value else { return None };
        self.nodes.get_mut(index)
    }

    /// A field of the object that `value` points at. A class's field hides its superclass's.
    pub fn field(&self, value: Value, name: &str) -> Option<Value> {
        let Node::Object(object) = self.node(value)? else { return None };
        object.fields.get(object.field_index(name)?).copied()
    }

    /// Like [`field`](Self::field), for changing it.
    pub fn field_mut(&mut self, value: Value, name: &str) -> Option<&mut Value> {
        let Node::Object(object) = self.node_mut(value)? else { return None };
        let index = object.field_index(name)?;
        object.fields.get_mut(index)
    }

    /// The string that `value` points at.
    pub fn string(&self, value: Value) -> Option<&str> {
        let Node::String(string) = self.node(value)? else { return None };
        Some(string)
    }

    /// The items of the array of objects that `value` points at.
    pub fn items(&self, value: Value) -> Option<&[Value]> {
        let Node::Array(_, Items::Object(items)) = self.node(value)? else { return None };
        Some(items)
    }
}
