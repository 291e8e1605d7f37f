//! Graphs that the JDK wrote, and graphs built here.

use writable_core::ErrorKind;
use writable_core::serialization::Serializer;
use writable_jvm::serialization::*;

use crate::support::*;

fn objects(graph: &Graph) -> Vec<Value> {
    let object = |content: &Content| match content {
        Content::Object(value) => *value,
        other => panic!("{other:?}"),
    };
    graph.contents.iter().map(object).collect()
}

fn object(graph: &Graph, value: Value) -> &Object {
    let Some(Node::Object(object)) = graph.node(value) else { panic!("{value:?}") };
    object
}

#[test]
fn every_stream_without_a_reset_is_written_back_byte_for_byte() {
    for (name, bytes) in good_samples() {
        let graph = JAVA.read_stream(&bytes).unwrap();
        let written = JAVA.write_stream(&graph).unwrap();
        assert_eq!(written == bytes, name != "reset", "{name}");
        assert_eq!(JAVA.read_stream(&written).unwrap(), graph);
    }
}

#[test]
fn fields_come_from_the_whole_hierarchy() {
    let (graph, root) = read("hierarchy");
    let field = |name| graph.field(root, name).unwrap();
    use Value::*;
    assert_eq!(
        ["z", "b", "c", "s", "id", "j", "f", "none"].map(field),
        [Boolean(true), Byte(-2), Char(0xe9), Short(-3), Int(2), Long(i64::MIN), Float(1.5), Null]
    );
    assert!(matches!(field("d"), Double(d) if d.is_nan()));
    assert_eq!(graph.string(field("name")), Some("base"));
    assert_eq!(graph.field(root, "absent"), None);

    let derived = object(&graph, root);
    assert_eq!(derived.fields[0], Int(1), "the hidden id");
    assert_eq!((derived.class.name(), derived.class.serial_version_uid()), ("Graphs$Derived", 2));
    let base = derived.class.superclass().unwrap();
    assert_eq!(base.fields(), [Field::new("id", "I"), Field::new("name", "Ljava/lang/String;")]);
}

#[test]
fn references_keep_their_identity() {
    let (graph, root) = read("shared");
    let &[a, same, equal, null, itself] = graph.items(root).unwrap() else { panic!() };
    assert!(a == same && a != equal && graph.string(a) == graph.string(equal));
    assert_eq!([null, itself], [Value::Null, root]);

    let (graph, _) = read("reset");
    let &[before, _, after] = &objects(&graph)[..] else { panic!() };
    assert_ne!(before, after);
    assert_eq!(graph.field(graph.field(after, "next").unwrap(), "next"), Some(after));
}

#[test]
fn arrays_hold_their_items() {
    let (graph, root) = read("arrays");
    let items = |&array| match graph.node(array) {
        Some(Node::Array(_, items)) => items.clone(),
        other => panic!("{other:?}"),
    };
    let arrays: Vec<_> = graph.items(root).unwrap().iter().map(items).collect();
    let primitives = [
        Items::Boolean(vec![true, false]),
        Items::Byte(vec![255]),
        Items::Char(vec![0xd800]),
        Items::Short(vec![-2]),
        Items::Int(vec![1, -1]),
        Items::Long(vec![1 << 40]),
        Items::Float(vec![-0.0]),
        Items::Double(vec![0.5]),
    ];
    assert_eq!(arrays[..8], primitives);
    let Items::Object(rows) = &arrays[8] else { panic!() };
    assert_eq!((items(&rows[0]), rows[1]), (Items::Int(vec![]), Value::Null));
}

#[test]
fn enums_classes_and_proxies_are_named() {
    let shown = |name| {
        let (graph, _) = read(name);
        objects(&graph).iter().map(|&v| format!("{:?}", graph.node(v).unwrap())).collect::<Vec<_>>()
    };
    let constant = |name| format!(r#"Enum(Class("Graphs$Colour"), "{name}")"#);
    assert_eq!(shown("enums"), ["RED", "GREEN", "RED"].map(constant));
    let classes = [r#"Class(Class("java.lang.Object"))"#, r#"Class(Class("[I"))"#];
    assert_eq!(shown("classes")[..2], classes);
    assert_eq!(shown("classes")[2], r#"Descriptor(Class("Graphs$Link"))"#);
    let (graph, root) = read("proxy");
    let kind = ClassKind::Proxy(vec!["java.lang.Runnable".into()]);
    assert_eq!(object(&graph, root).class.kind(), &kind);
}

#[test]
fn primitives_lie_between_objects() {
    let bytes = |bytes: &[u8]| Content::Bytes(bytes.to_vec());
    let (graph, root) = read("primitives");
    assert_eq!(
        graph.contents,
        [bytes(b"\0\0\0\x01"), Content::Object(root), bytes(b"\0\x01x\x01")]
    );

    let (graph, root) = read("custom");
    let written = [bytes(b"\0\0\0\x04"), Content::Object(root), bytes(b"\0\x03end")];
    assert_eq!(object(&graph, root).custom, [written]);
    assert_eq!(graph.field(root, "size"), Some(Value::Int(3)));

    let (graph, root) = read("external");
    let external = object(&graph, root);
    assert!(external.fields.is_empty(), "writeExternal stands for the superclass too");
    assert_eq!(external.custom[0][0], bytes(b"\0\x05"));
}

#[test]
fn a_graph_built_here_has_the_jdks_bytes() {
    assert_eq!(JAVA.write_stream(&ring(2)).unwrap(), sample("ring"));
    assert_eq!(ring(2), read("ring").0);
    assert_ne!(ring(2), ring(3));
}

#[test]
fn a_node_that_does_not_fit_its_class_is_not_written() {
    let refused = |node: Node| {
        let mut graph = Graph::new();
        let root = graph.add(node);
        graph.contents.push(Content::Object(root));
        let error = JAVA.write_stream(&graph).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidValue);
        error.to_string()
    };
    let pair = class("Pair", &[("id", "I"), ("other", "LPair;")]);
    let instance = |fields: &[Value]| Node::Object(Object::new(pair.clone(), fields.to_vec()));
    let (int, null, foreign) = (Value::Int(1), Value::Null, ring(5).root().unwrap());
    assert!(refused(instance(&[Value::Long(1), null])).starts_with("Pair.id: Long(1) is not"));
    assert!(refused(instance(&[int, int])).starts_with("Pair.other: Int(1) is where an object"));
    assert!(refused(instance(&[int, foreign])).contains("another graph"));
    assert!(refused(instance(&[int])).ends_with("Pair has more fields"));
    assert!(refused(instance(&[int, null, null])).ends_with("Pair has fewer fields"));
    assert!(refused(Node::Enum(pair.clone(), "A".into())).ends_with("Pair is no enum"));
    assert!(refused(Node::Array(class("[J", &[]), Items::Int(vec![]))).contains("[J is no array"));
    let list = Class::new("List", 1, ClassKind::WriteObject, vec![], None).unwrap();
    assert!(refused(Node::Object(Object::new(list, vec![]))).ends_with("has more custom data"));

    let several = JAVA.serialize(&read("enums").0, &mut Vec::new()).unwrap_err();
    assert!(several.to_string().contains("exactly one object"));
}

#[test]
fn a_class_that_java_would_refuse_is_not_made() {
    let refused = |kind, fields| Class::new("A", 1, kind, fields, None).unwrap_err().to_string();
    let (int, text) = (Field::new("n", "I"), Field::new("s", "Ljava/lang/String;"));
    assert!(
        refused(ClassKind::Serializable, vec![text, int.clone()]).contains("n after an object")
    );
    assert!(refused(ClassKind::Serializable, vec![Field::new("n", "int")]).contains("`int`"));
    assert!(refused(ClassKind::Enum, vec![int]).contains("0 fields"));
}
