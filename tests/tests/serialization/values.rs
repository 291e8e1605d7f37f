//! Strings, boxed primitives, dates and byte arrays.

use std::fmt::Debug;
use std::time::{Duration, SystemTime};

use serde_json::Value as Json;
use writable_core::serialization::{
    Deserializer, Serialization, SerializationFactory, Serializer, StreamDeserializer,
    StreamSerializer, WritableSerialization,
};
use writable_core::{ErrorKind, RawComparator};
use writable_io::{RawReader, WriterBuilder};
use writable_jvm::serialization::{Graph, JavaSerialization, JavaSerializationComparator};
use writable_tests::data::{self, unhex, vectors};

use crate::support::*;

fn check<T: PartialEq + Debug>(line: &Json, value: T)
where
    JavaSerialization: Serialization<T>,
{
    let class = line["class"].as_str().unwrap();
    assert_eq!(Serializer::<T>::java_class(&JAVA), Some(class));
    assert!(Deserializer::<T>::accept(&JAVA, class) && !Deserializer::<T>::accept(&JAVA, "a.B"));

    let mut out = StreamSerializer::new(JAVA, Vec::new());
    out.serialize(&value).and_then(|()| out.serialize(&value)).unwrap();
    let stream = ["on_open", "hex", "second"].map(|part| unhex(&line[part])).concat();
    assert_eq!(out.into_inner().unwrap(), stream, "{line}");
    let mut input = StreamDeserializer::new(JAVA, &stream[..]);
    for expected in [Some(&value), Some(&value), None] {
        assert_eq!(input.deserialize::<T>().unwrap().as_ref(), expected);
    }

    let bytes = unhex(&line["hex"]);
    let read = |bytes: &[u8]| Deserializer::<T>::deserialize(&JAVA, bytes);
    for any_resets in [&bytes[1..], &bytes, &[&[0x79], &bytes[..]].concat()] {
        assert_eq!(read(any_resets).unwrap(), value);
    }
    for cut in 0..bytes.len() {
        assert_eq!(read(&bytes[..cut]).unwrap_err().kind(), ErrorKind::UnexpectedEnd);
    }
    assert_eq!(read(&stream).unwrap_err().kind(), ErrorKind::TrailingBytes);
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 1;
        assert!(class.ends_with("Boolean") || !read(&changed).is_ok_and(|read| read == value));
    }
}

#[test]
fn every_vector_is_written_and_read() {
    let lines = vectors("java_serialization");
    assert_eq!(lines.len(), 15);
    for line in &lines {
        let value = &line["value"];
        let number = || value.as_i64().unwrap_or_else(|| value.as_str().unwrap().parse().unwrap());
        match line["class"].as_str().unwrap().trim_start_matches("java.lang.") {
            "String" => check(line, value.as_str().unwrap().to_owned()),
            "Boolean" => check(line, value.as_bool().unwrap()),
            "Byte" => check(line, number() as i8),
            "Character" => check(line, number() as u16),
            "Short" => check(line, number() as i16),
            "Integer" => check(line, number() as i32),
            "Long" => check(line, number()),
            "Float" => check(line, f32::from_be_bytes(unhex(value).try_into().unwrap())),
            "Double" => check(line, f64::from_be_bytes(unhex(value).try_into().unwrap())),
            "java.util.Date" => {
                let before = Duration::from_millis((-number()).try_into().unwrap());
                check(line, SystemTime::UNIX_EPOCH - before);
            }
            "[B" => check(line, unhex(value)),
            other => panic!("no Rust type for {other}"),
        }
        let bytes = unhex(&line["hex"]);
        let graph: Graph = JAVA.deserialize(&bytes).unwrap();
        assert_eq!(serialized(&graph), bytes);
        assert_eq!(JAVA.deserialize_from(&mut &bytes[..]).ok(), Some(graph));
    }
}

#[test]
fn another_class_is_named_in_the_error() {
    let message = |bytes: &[u8]| Deserializer::<i64>::deserialize(&JAVA, bytes).unwrap_err();
    let message = |bytes: &[u8]| message(bytes).to_string();
    assert!(message(&serialized(&1i32)).contains("java.lang.Long, found java.lang.Integer"));
    assert!(message(&serialized("1")).contains("found a string"));
    assert!(message(b"\x79\x70").contains("found null"));
    assert!(message(&sample("ring")).contains("stream header"));
}

#[test]
fn a_string_takes_the_long_form_past_65535_encoded_bytes() {
    let short = serialized(&"a".repeat(65_535));
    assert_eq!(short[..5], *b"\x79\x74\xff\xffa");
    let long = serialized(&"\0".repeat(32_768));
    assert_eq!(long[..12], *b"\x79\x7c\0\0\0\0\0\x01\0\0\xc0\x80");
    // Each shift puts the cut between two pieces at another byte of a character.
    for shift in 0..10 {
        let string = "a".repeat(shift) + &"😀\0é".repeat(10_000);
        let bytes = serialized(&string);
        assert_eq!(bytes.len(), 10 + shift + 100_000);
        assert_eq!(JAVA.deserialize(&bytes).ok(), Some(string));
    }
}

#[test]
fn strings_sort_as_compare_to_does() {
    let order = JavaSerializationComparator::<String>::new();
    for line in vectors("string_order") {
        let [a, b] = ["a", "b"].map(|side| serialized(line[side].as_str().unwrap()));
        assert_eq!(line["string"], order.compare_bytes(&a, &b) as i8, "{line}");
    }
}

#[test]
fn numbers_sort_by_value_and_broken_keys_last() {
    fn ascends(order: impl RawComparator, keys: &[Vec<u8>]) {
        for (i, a) in keys.iter().enumerate() {
            for (j, b) in keys.iter().enumerate() {
                assert_eq!(order.compare_bytes(a, b), i.cmp(&j), "{i} and {j}");
            }
        }
    }
    let doubles = [-1.0, -0.0, 0.0, f64::INFINITY, f64::NAN].map(|value| serialized(&value));
    ascends(JavaSerializationComparator::<f64>::new(), &doubles);
    let longs = [serialized(&-1i64), serialized(&1i64), serialized(&0i32)];
    ascends(JavaSerializationComparator::<i64>::new(), &longs);
    let strings = [serialized("b"), b"\x79\x74\0\x02a".to_vec()];
    ascends(JavaSerializationComparator::<String>::new(), &strings);
}

fn sample_records() -> Vec<(String, i64)> {
    let key = |i| if i == 7 { "\0é😀".to_owned() } else { format!("key{i}") };
    (0..100).map(|i| (key(i), (i - 50) * 1_000_000_007)).collect()
}

#[test]
fn hadoops_files_are_read_through_the_factory() {
    let mut factory = SerializationFactory::new();
    factory.register::<String>(WritableSerialization::new());
    factory.register::<String>(JAVA).register::<i64>(JAVA);
    for layout in ["none", "record", "block"] {
        let path = data::path(&format!("files/java-serialization-{layout}.seq"));
        let raw = RawReader::open(path).unwrap();
        let keys = factory.get::<String>(raw.header().key_class()).unwrap();
        let values = factory.get::<i64>(raw.header().value_class()).unwrap();
        let records: Result<Vec<_>, _> = raw.typed_with(keys, values).unwrap().collect();
        assert_eq!(records.unwrap(), sample_records());
    }
}

#[test]
fn a_file_is_written_as_hadoop_writes_it() {
    let builder = WriterBuilder::new().sync_interval(2000);
    let header = builder.header_with::<String, i64>(&JAVA, &JAVA).unwrap();
    let raw = builder.from_writer_raw(Vec::new(), &header).unwrap();
    let mut writer = raw.typed_with(JAVA, JAVA).unwrap();
    sample_records().iter().for_each(|(key, value)| writer.append(key, value).unwrap());
    let mut ours = writer.into_inner().unwrap();

    let hadoops = std::fs::read(data::path("files/java-serialization-none.seq")).unwrap();
    // The sync marker is random.
    for marker in [42, 2074, 4110, 6146, 8182].map(|start| start..start + 16) {
        ours[marker.clone()].copy_from_slice(&hadoops[marker]);
    }
    assert!(ours == hadoops);
}
