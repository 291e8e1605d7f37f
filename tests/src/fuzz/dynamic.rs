//! A schema's text, then records or JSON. Whatever is read survives each form that it can take.

use crate::data::{unhex, vectors};
use writable_core::dynamic::{DynamicType, Value};
use writable_core::{Limits, Schema};

use super::order::assert_total;
use super::{SEPARATOR, Seeds, derived, parts};

const MOST_RECORDS: usize = 6;
/// What a gzip field may grow to: the default would make each run slow.
const MOST_BYTES: u32 = 1 << 20;

fn type_of(text: &[u8]) -> Option<DynamicType> {
    let schema: Schema = str::from_utf8(text).ok()?.parse().ok()?;
    Some(DynamicType::with_limits(&schema, Limits::new().max_decompressed(MOST_BYTES)))
}

pub fn check_bytes(input: &[u8]) -> bool {
    let parts = parts(input);
    let Some(dynamic) = type_of(parts[0]) else { return false };
    let records = &parts[1..parts.len().min(1 + MOST_RECORDS)];
    let values: Vec<_> =
        records.iter().filter_map(|&bytes| Some((bytes, dynamic.decode(bytes).ok()?))).collect();
    values.iter().for_each(|(_, value)| assert_survives(&dynamic, value));

    if let Ok(comparator) = dynamic.comparator() {
        assert_total(records, &comparator);
        for [(a_bytes, a), (b_bytes, b)] in values.array_windows() {
            assert_eq!(
                comparator.compare(a, b).unwrap(),
                comparator.compare_bytes(a_bytes, b_bytes)
            );
        }
    }
    values.len() == records.len()
}

pub fn check_json(input: &[u8]) -> bool {
    let [schema, json] = parts(input)[..] else { return false };
    let Some((dynamic, json)) = type_of(schema).zip(str::from_utf8(json).ok()) else {
        return false;
    };
    let Ok(bytes) = dynamic.from_json(json).and_then(|value| dynamic.encode(&value)) else {
        return false;
    };
    assert_survives(&dynamic, &dynamic.decode(&bytes).unwrap());
    true
}

fn assert_survives(dynamic: &DynamicType, value: &Value) {
    let bytes = dynamic.encode(value).unwrap();
    assert_eq!(dynamic.encode(&dynamic.decode(&bytes).unwrap()).unwrap(), bytes);
    let json = dynamic.to_json(value).unwrap();
    assert_eq!(dynamic.encode(&dynamic.from_json(&json).unwrap()).unwrap(), bytes, "{json}");
    dynamic.to_text(value).unwrap();
}

/// Schemas, each with a record.
pub fn samples() -> Vec<(String, Vec<u8>)> {
    let key = derived::BY_SCHEMA.schema().to_string();
    let mut samples: Vec<_> =
        derived::seeds().into_iter().map(|bytes| (key.clone(), bytes)).collect();
    let by_hadoop =
        vectors("containers").into_iter().chain(vectors("values").into_iter().step_by(10));
    samples.extend(by_hadoop.filter_map(|line| {
        let (class, bytes) = (line["type"].as_str()?, unhex(line.get("hex")?));
        type_of(class.as_bytes())?.decode(&bytes).ok().map(|_| (class.to_owned(), bytes))
    }));
    let typed = [
        ("map<text, set<vint, u8>, vint>", r#"{"a":[1,2]}"#),
        ("two_d_array<i16>", "[[1],[2,3]]"),
        ("(compressed<text>, gzip_string, nullable<list<i8>, -1>)", r#"["a","b",[1]]"#),
        ("struct { a: utf, b: [f64; 2] } order(desc(b), a)", r#"{"a":"é","b":[0.5,"NaN"]}"#),
    ];
    samples.extend(typed.map(|(schema, json)| {
        let dynamic = DynamicType::new(&schema.parse().unwrap());
        (schema.to_owned(), dynamic.encode(&dynamic.from_json(json).unwrap()).unwrap())
    }));
    samples
}

pub fn byte_seeds() -> Seeds {
    let seed =
        |(schema, bytes): (String, Vec<u8>)| [schema.as_bytes(), &bytes, &bytes].join(SEPARATOR);
    samples().into_iter().map(seed).collect()
}

pub fn json_seeds() -> Seeds {
    let seed = |(schema, bytes): (String, Vec<u8>)| {
        let dynamic = type_of(schema.as_bytes()).unwrap();
        let json = dynamic.to_json(&dynamic.decode(&bytes).unwrap()).unwrap();
        [schema.as_bytes(), json.as_bytes()].join(SEPARATOR)
    };
    samples().into_iter().map(seed).collect()
}
