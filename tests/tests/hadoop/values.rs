//! Dynamic values that are built by hand, and types that cannot do all that is asked.

use writable_core::ErrorKind;
use writable_core::dynamic::{Map, Object, Record, Value};

use crate::{bytes, dynamic};

const VISIT: &str = "struct Visit { url: utf, hits: i8, tags: vlist<text> since = 2 } version = 2";

fn visit() -> Record {
    Record::new().with("hits", 3).with("url", "u")
}

#[test]
fn a_record_is_written_in_wire_order_and_in_its_version() {
    let current = visit().with("tags", vec![Value::from("t")]);
    assert_eq!(dynamic(VISIT).encode(&current.into()).unwrap(), bytes("02 000175 03 01 0174"));
    assert_eq!(
        dynamic(VISIT).encode(&visit().with_version(1).into()).unwrap(),
        bytes("01 000175 03")
    );
}

#[test]
fn a_value_that_does_not_fit_is_refused_by_field_and_leaves_no_bytes() {
    let whole = || visit().with("tags", Vec::<Value>::new());
    let cases = [
        (visit(), "Visit.tags: the field is missing"),
        (whole().with("hits", 128), "Visit.hits: 128 is out of range for i8"),
        (whole().with("tags", vec![Value::Null]), "Visit.tags[0]: expected a string, found null"),
        (whole().with("other", 1), "Visit: unknown field \"other\""),
        (whole().with_version(1), "Visit: version 1 has no field \"tags\""),
        (
            whole().with("url", "x".repeat(65_536)),
            "Visit.url: a length of 65536 does not fit the length prefix, which holds up to 65535",
        ),
    ];
    for (record, message) in cases {
        let mut out = vec![9];
        let error = dynamic(VISIT).encode_into(&record.into(), &mut out).unwrap_err();
        assert_eq!((error.to_string().as_str(), out), (message, vec![9]));
    }
    let unknown = Value::from(Object::new("a.B", 1));
    let error = dynamic("map_writable").encode(&Map::new(vec![(unknown.clone(), unknown)]).into());
    assert!(error.unwrap_err().to_string().starts_with("[0]: unknown class \"a.B\""));
}

#[test]
fn no_order_is_guessed() {
    let cases = [
        ("struct K { a: i32 }", "K has no order: its schema declares none"),
        ("map_writable", "MapWritable has no order: it is not comparable in Java"),
        ("struct K { a: set<i32> } order", "K.a: a set or a map has no order"),
        ("struct K { a: opaque<a.B> ignore, b: i8 } order", "K.a: \"a.B\" is written by hand"),
    ];
    for (schema, start) in cases {
        let error = dynamic(schema).comparator().unwrap_err();
        assert!(
            error.kind() == ErrorKind::Schema && error.to_string().starts_with(start),
            "{error}"
        );
    }
    let error = dynamic("struct { a: i8 } group(G(a))").grouping("H").unwrap_err();
    assert_eq!(error.to_string(), r#"the key has no group "H"; its groups are ["G"]"#);
}

#[test]
fn a_comparison_skips_containers_and_reaches_any_number_of_fields_backwards() {
    let order = dynamic("struct { a: map_writable ignore, b: i8 } order").comparator().unwrap();
    assert!(
        order.compare_bytes(&bytes("00 00000001 89 8201 ff"), &bytes("00 00000000 00")).is_lt()
    );

    let backwards: Vec<_> = (0..40).rev().map(|field| field.to_string()).collect();
    let schema = format!("struct ({}) order({})", "vint,".repeat(40), backwards.join(","));
    let order = dynamic(&schema).comparator().unwrap();
    let key = |large: usize| [vec![0; large], vec![0x8f, 0x80], vec![0; 39 - large]].concat();
    assert!((1..40).all(|field| order.compare_bytes(&key(field - 1), &key(field)).is_lt()));
}
