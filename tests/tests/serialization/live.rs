//! Real Java writes graphs and keys, and reads ours.

use std::time::SystemTime;

use serde_json::Value as Json;
use writable_core::RawComparator;
use writable_core::serialization::{Deserializer, Serialization};
use writable_jvm::serialization::*;
use writable_tests::data::unhex;
use writable_tests::jvm::{self, Classes, Javac};

use crate::support::*;

fn compile() -> Classes {
    Javac::hadoop().folder(jvm::sources("serialization")).compile()
}

fn lines(printed: &str) -> Vec<Json> {
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn javas_graphs_are_read_and_written_back() {
    let classes = compile();
    assert_eq!(lines(&classes.run("Graphs", &["samples"], b"")), samples());

    let mut large = lines(&classes.run("Graphs", &["large"], b""));
    let aborted = JAVA.read_stream(&unhex(&large.pop().unwrap()["hex"])).unwrap_err();
    assert!(aborted.to_string().contains("the exception that stopped the writer"), "{aborted}");
    assert_eq!(large.len(), 6);
    for line in large {
        let bytes = unhex(&line["hex"]);
        let written = JAVA.write_stream(&JAVA.read_stream(&bytes).unwrap()).unwrap();
        assert!(written == bytes, "{}", line["name"]);
    }
}

/// Java writes again what it read, so it read equal graphs if the two echoes are the same.
#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn java_reads_our_graphs_as_its_own() {
    let mut pairs: Vec<(Graph, Vec<u8>)> = good_samples()
        .into_iter()
        .filter(|(name, _)| name != "primitives")
        .map(|(_, bytes)| (JAVA.read_stream(&bytes).unwrap(), bytes))
        .collect();

    // Here the bytes differ from the JDK's, in the version of the array class.
    let mut shared = Graph::new();
    let [a, equal] = ["a", "a"].map(|text| shared.add(Node::String(text.into())));
    let array = shared.add(Node::Array(class("[Ljava.lang.Object;", &[]), Items::Object(vec![])));
    let Some(Node::Array(_, items)) = shared.node_mut(array) else { unreachable!() };
    *items = Items::Object(vec![a, a, equal, Value::Null, array]);
    shared.contents.push(Content::Object(array));
    pairs.extend([(shared, sample("shared")), (ring(2), sample("ring"))]);

    let streams =
        pairs.iter().flat_map(|(ours, jdks)| [JAVA.write_stream(ours).unwrap(), jdks.clone()]);
    let input: String = streams.map(|bytes| hex::encode(bytes) + "\n").collect();
    let echoes = lines(&compile().run("Graphs", &["echo"], input.as_bytes()));
    assert_eq!(echoes.len(), 2 * pairs.len());
    for echo in echoes.chunks(2) {
        assert_eq!(echo[0], echo[1]);
    }
    assert_eq!(unhex(&echoes.last().unwrap()["hex"]), sample("ring"));
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn keys_have_hadoops_bytes_and_order() {
    fn check<T>(line: &Json)
    where
        JavaSerialization: Serialization<T>,
        JavaSerializationComparator<T>: RawComparator,
    {
        assert!(Deserializer::<T>::accept(&JAVA, line["class"].as_str().unwrap()));
        let keys: Vec<_> = line["keys"].as_array().unwrap().iter().map(unhex).collect();
        for key in &keys {
            assert!(serialized::<T>(&JAVA.deserialize(key).unwrap()) == *key, "{}", line["class"]);
        }
        let order = JavaSerializationComparator::<T>::new();
        let signs = keys.iter().flat_map(|a| keys.iter().map(|b| order.compare_bytes(a, b) as i8));
        assert_eq!(line["order"], signs.collect::<Json>(), "{}", line["class"]);
    }
    let checks = [
        check::<String>,
        check::<bool>,
        check::<i8>,
        check::<u16>,
        check::<i16>,
        check::<i32>,
        check::<i64>,
        check::<f32>,
        check::<f64>,
        check::<SystemTime>,
    ];
    let lines = lines(&compile().run("Keys", &[], b""));
    assert_eq!(lines.len(), checks.len());
    checks.iter().zip(&lines).for_each(|(check, line)| check(line));
}
