use serde_json::Value;
use writable_core::wire::{IntString, JavaLang, LegacyUtf8, Native, Utf};
use writable_core::{
    DataInput, DecodingComparator, RawComparable, RawComparator, Readable, SliceInput,
    WritableComparator,
};
use writable_tests::data::unhex;

use crate::classes::{Check, Spelled, bytes_as, check, lines, sign};

/// Every way to compare two serialized keys, which must agree.
fn order<E, T: RawComparable<E> + for<'de> Readable<'de, E>>(
    a: &[u8],
    b: &[u8],
) -> std::cmp::Ordering {
    let raw = WritableComparator::<T, E>::new();
    let [value_a, value_b] = [a, b].map(|key| SliceInput::new(key).read_as::<E, T>().unwrap());
    let [key_a, key_b] = [a, b].map(|bytes| {
        let mut key = Vec::new();
        raw.sort_key(bytes, &mut key).unwrap();
        key
    });
    let decoding = DecodingComparator::<T, E>::new().compare_bytes(a, b);
    let ordering = value_a.compare(&value_b);
    assert_eq!(
        [raw.compare_bytes(a, b), decoding, key_a.cmp(&key_b)],
        [ordering; 3],
        "{a:x?} {b:x?}"
    );
    ordering
}

struct CompareTo;

impl Check for CompareTo {
    fn line<E, T: Spelled + RawComparable<E> + for<'de> Readable<'de, E>>(line: &Value) {
        let ordering = order::<E, T>(&unhex(&line["a"]), &unhex(&line["b"]));
        assert_eq!(ordering, sign(&line["cmp"]), "{line}");
    }
}

#[test]
fn values_and_bytes_sort_as_compare_to_does() {
    lines("pairs", 1873, |_| true).iter().for_each(check::<CompareTo>);
}

/// So following `compareTo` is following Hadoop's raw comparator everywhere else.
#[test]
fn hadoops_raw_order_differs_only_on_boolean_bytes_above_one() {
    for line in lines("pairs", 12, |line| line["raw"] != line["cmp"]) {
        let (a, b) = (unhex(&line["a"]), unhex(&line["b"]));
        assert!(line["type"] == "BooleanWritable" && a[0].max(b[0]) > 1, "{line}");
        assert!(WritableComparator::<bool>::new().compare_bytes(&a, &b).is_eq());
    }
}

/// Rust's `Eq` must be reflexive and agree with `Ord`, which Java's `==` on floats is not.
#[test]
fn equality_differs_from_hadoops_only_on_nan_and_the_zeros() {
    #[derive(Debug, writable_core::Writable, RawComparable)]
    struct Key<T>(T);

    fn equal<T: RawComparable + for<'de> Readable<'de> + Into<f64>>(line: &Value) -> bool {
        let [a, b] = ["a", "b"]
            .map(|side| writable_core::from_slice::<Key<T>>(&unhex(&line[side])).unwrap());
        let equal = a == b;
        let (a, b): (f64, f64) = (a.0.into(), b.0.into());
        assert!(a.is_nan() && b.is_nan() || a == 0.0 && b == 0.0, "{line}");
        equal
    }

    let differs = |line: &Value| line["eq"] != sign(&line["cmp"]).is_eq();
    for line in lines("pairs", 22, differs) {
        let ours = match line["type"].as_str().unwrap() {
            "FloatWritable" => equal::<f32>(&line),
            "DoubleWritable" => equal::<f64>(&line),
            _ => panic!("{line}"),
        };
        assert_ne!(line["eq"], ours, "{line}");
    }
}

#[test]
fn strings_sort_as_text_or_as_java_strings() {
    fn string_order<E>(line: &Value) -> std::cmp::Ordering
    where
        String: RawComparable<E> + for<'de> Readable<'de, E>,
    {
        let [a, b] = ["a", "b"].map(|side| bytes_as::<E, _>(&String::parse(&line[side])));
        order::<E, String>(&a, &b)
    }

    for line in lines("string_order", 256, |_| true) {
        assert_eq!(string_order::<Native>(&line), sign(&line["text"]), "{line}");
        let orders = [
            string_order::<Utf>,
            string_order::<IntString>,
            string_order::<JavaLang>,
            string_order::<LegacyUtf8>,
        ];
        assert_eq!(orders.map(|order| order(&line)), [sign(&line["string"]); 4], "{line}");
    }
}
