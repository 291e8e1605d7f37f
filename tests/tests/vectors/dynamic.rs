//! The same lines, given only a class's name or a schema.

use serde_json::Value as Json;
use writable_core::dynamic::{DynamicType, Value};
use writable_core::{ErrorKind, RawComparator, Schema, Writable};
use writable_tests::data::unhex;

use crate::classes::{StartEndDate, lines, sign};
use crate::decode::expected_kind;

/// By way of the text form, as a file's schema comes.
pub fn dynamic_of<T: Writable>() -> DynamicType {
    DynamicType::new(&Schema::of::<T>().to_string().parse().unwrap())
}

fn of_line(line: &Json) -> DynamicType {
    DynamicType::new(&match line["type"].as_str().unwrap() {
        "StartEndDate" => Schema::of::<StartEndDate>(),
        "Ints" => "list<i32>".parse().unwrap(),
        "Choice" => "enum { A(i32), B(text), C(null) } tag = byte".parse().unwrap(),
        "Version3" => "struct (i32) version = 3 oldest = 3".parse().unwrap(),
        class => Schema::for_class(&format!("org.apache.hadoop.io.{class}")).unwrap(),
    })
}

/// Decodes bytes, which must come back both from the value and from its JSON.
#[track_caller]
pub fn round_trip(dynamic: &DynamicType, bytes: &[u8]) -> Value {
    let value = dynamic.decode(bytes).unwrap();
    let json = dynamic.to_json(&value).unwrap();
    serde_json::from_str::<Json>(&json).unwrap();
    assert_eq!(dynamic.encode(&value).unwrap(), bytes, "{json}");
    assert_eq!(dynamic.encode(&dynamic.from_json(&json).unwrap()).unwrap(), bytes, "{json}");
    value
}

#[test]
fn bytes_hashes_and_text_are_hadoops() {
    let mut other_digits = Vec::new();
    for line in lines("values", 347, |_| true) {
        let dynamic = of_line(&line);
        let value = round_trip(&dynamic, &unhex(&line["hex"]));
        assert_eq!(line["hash"], dynamic.hash_code(&value).unwrap(), "{line}");

        let (ours, hadoops) = (dynamic.to_text(&value).unwrap(), line["string"].as_str().unwrap());
        match value {
            _ if ours == hadoops => {}
            Value::Record(_) => assert_eq!(line["type"], "StartEndDate"),
            Value::Float(number) if hadoops.parse() == Ok(number) => other_digits.push(ours),
            Value::Double(number) if hadoops.parse() == Ok(number) => other_digits.push(ours),
            _ => panic!("{ours}: {line}"),
        }
    }
    // Java 17 prints more digits than these need.
    assert_eq!(other_digits, ["1.1754944E-38", "2.2E-44", "2.2E-44", "2.0E23", "1.0E23"]);
}

#[test]
fn values_and_bytes_sort_as_compare_to_does() {
    for line in lines("pairs", 1873, |_| true) {
        let dynamic = of_line(&line);
        let (order, [a, b]) =
            (dynamic.comparator().unwrap(), ["a", "b"].map(|side| unhex(&line[side])));
        let [a_value, b_value] = [&a, &b].map(|key| dynamic.decode(key).unwrap());
        let [a_key, b_key] = [&a, &b].map(|bytes| {
            let mut key = Vec::new();
            order.sort_key(bytes, &mut key).map(|()| key).unwrap()
        });
        let by_value = order.compare(&a_value, &b_value).unwrap();
        let orders = [order.compare_bytes(&a, &b), by_value, a_key.cmp(&b_key)];
        assert_eq!(orders, [sign(&line["cmp"]); 3], "{line}");
    }
}

#[test]
fn odd_input_is_read_or_refused_as_in_hadoop() {
    for line in lines("decode", 49, |line| line["type"] != "MapWritable") {
        let (dynamic, bytes) = (of_line(&line), unhex(&line["hex"]));
        let Some(consumed) = line["consumed"].as_u64() else {
            assert_eq!(dynamic.decode(&bytes).unwrap_err().kind(), expected_kind(&line), "{line}");
            continue;
        };
        let (used, rest) = bytes.split_at(consumed as usize);
        let value = dynamic.decode(used).unwrap();
        assert_eq!(dynamic.encode(&value).unwrap(), unhex(&line["rewritten"]), "{line}");
        if !rest.is_empty() {
            assert_eq!(dynamic.decode(&bytes).unwrap_err().kind(), ErrorKind::TrailingBytes);
        }
    }
}
