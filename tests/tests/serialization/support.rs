use std::sync::Arc;

use serde_json::Value as Json;
use writable_core::serialization::Serializer;
use writable_jvm::serialization::*;
use writable_tests::data::{self, unhex};

pub const JAVA: JavaSerialization = JavaSerialization::new();

/// The streams that `tests/java/serialization/Graphs.java` wrote.
pub fn samples() -> Vec<Json> {
    data::json_lines(&data::path("object_streams.jsonl"))
}

pub fn sample(name: &str) -> Vec<u8> {
    unhex(&samples().iter().find(|line| line["name"] == name).unwrap()["hex"])
}

/// The samples that can be read.
pub fn good_samples() -> Vec<(String, Vec<u8>)> {
    let named = |line: &Json| (line["name"].as_str().unwrap().to_owned(), unhex(&line["hex"]));
    let good: Vec<_> =
        samples().iter().map(named).filter(|s| !s.0.starts_with("refused")).collect();
    assert_eq!(good.len(), 13);
    good
}

/// A sample's graph and its first object.
pub fn read(name: &str) -> (Graph, Value) {
    let graph = JAVA.read_stream(&sample(name)).unwrap();
    let root = graph.root().unwrap();
    (graph, root)
}

pub fn serialized<T: ?Sized>(value: &T) -> Vec<u8>
where
    JavaSerialization: Serializer<T>,
{
    let mut bytes = Vec::new();
    JAVA.serialize(value, &mut bytes).unwrap();
    bytes
}

pub fn class(name: &str, fields: &[(&str, &str)]) -> Arc<Class> {
    let fields = fields.iter().map(|&(name, signature)| Field::new(name, signature)).collect();
    Class::new(name, 1, ClassKind::Serializable, fields, None).unwrap()
}

/// Links with the ids 1 to `length`, of which the last points at the first.
pub fn ring(length: i32) -> Graph {
    let class = class("Graphs$Link", &[("id", "I"), ("next", "LGraphs$Link;")]);
    let link = |id, next| Node::Object(Object::new(class.clone(), vec![Value::Int(id), next]));
    let mut graph = Graph::new();
    let last = graph.add(link(length, Value::Null));
    let first = (1..length).rfold(last, |next, id| graph.add(link(id, next)));
    *graph.field_mut(last, "next").unwrap() = first;
    graph.contents.push(Content::Object(first));
    graph
}
