//! Java's own serialization: Hadoop's `JavaSerialization`, and `ObjectOutputStream` graphs.
//!
//! [`JavaSerialization`] reads and writes strings, boxed primitives, dates and byte arrays as Rust
//! values, and any other object as a [`Graph`] of plain data. Nothing in a stream is ever executed.

mod class;
mod comparator;
mod decode;
mod encode;
mod framework;
mod graph;
mod jdk;
mod place;
mod protocol;
mod strings;

pub use class::{Class, ClassKind, Field};
pub use comparator::JavaSerializationComparator;
pub use framework::JavaSerialization;
pub use graph::{Content, Graph, Items, Node, NodeId, Object, Value};
