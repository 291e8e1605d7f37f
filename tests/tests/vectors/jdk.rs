use std::collections::{BTreeMap, HashSet};
use std::time::SystemTime;

use serde_json::Value;
use writable_core::wire::{IntString, JavaLang, List, Millis, Nullable, Utf};
use writable_core::{RawComparable, Writable, WritableComparable, hash_code, hash_partition};

use crate::classes::{Spelled, items, lines, nullable};

#[derive(Writable, RawComparable)]
#[comparable(hash(seed = 1))]
struct Nothing;

#[derive(Writable, RawComparable)]
#[comparable(hash(seed = 1))]
struct Mixed(
    #[writable(with = JavaLang)] i32,
    #[writable(with = Utf)] String,
    #[writable(with = JavaLang)] i64,
    #[writable(with = JavaLang)] bool,
    Option<i32>,
);

#[derive(Writable, RawComparable)]
#[comparable(hash(seed = 1))]
struct Dates(#[writable(with = Millis)] SystemTime, #[writable(with = Millis)] SystemTime);

fn hash<E, T: WritableComparable<E>>(value: T) -> i32 {
    value.hash_code()
}

fn boxed<T: Spelled + WritableComparable<JavaLang>>(value: &Value) -> i32 {
    hash(T::parse(value))
}

#[test]
fn hashes_are_the_jdks() {
    for line in lines("jdk", 102, |_| true) {
        let value = &line["value"];
        let ours = match line["type"].as_str().unwrap() {
            "Boolean" => boxed::<bool>(value),
            "Byte" => boxed::<i8>(value),
            "Short" => boxed::<i16>(value),
            "Character" => boxed::<u16>(value),
            "Integer" => boxed::<i32>(value),
            "Long" => boxed::<i64>(value),
            "Float" => boxed::<f32>(value),
            "Double" => boxed::<f64>(value),
            "Date" => hash::<Millis, _>(SystemTime::parse(value)),
            "String" => {
                let (string, ours) = (String::parse(value), boxed::<String>(value));
                assert_eq!([hash::<Utf, _>(&string), hash::<IntString, _>(&string)], [ours; 2]);
                assert_eq!(line["partition7"], hash_partition(ours, 7));
                ours
            }
            "Arrays.hashCode(byte[])" => hash_code(&nullable(value, Vec::<u8>::parse)),
            "Arrays.hashCode(long[])" | "List<Long>" => {
                hash::<List<JavaLang>, Vec<_>>(items(value, i64::parse))
            }
            "Set<Long>" => hash::<List<JavaLang>, HashSet<_>>(items(value, i64::parse)),
            "List<String>" => hash::<List<Nullable<Utf>>, Vec<_>>(items(value, |item| {
                nullable(item, String::parse)
            })),
            "Map<String,Integer>" => {
                let entries = value.as_object().unwrap().iter();
                let entries = entries.map(|(key, value)| (key.as_str(), i32::parse(value)));
                hash::<List<(Utf, JavaLang)>, BTreeMap<_, _>>(entries.collect())
            }
            "Optional<String>" => hash::<Nullable<Utf>, _>(nullable(value, String::parse)),
            "Objects.hash()" => hash_code(&Nothing),
            "Objects.hash(Integer,String,Long,Boolean,null)" => hash_code(&Mixed(
                Spelled::parse(&value[0]),
                Spelled::parse(&value[1]),
                Spelled::parse(&value[2]),
                Spelled::parse(&value[3]),
                nullable(&value[4], i32::parse),
            )),
            "Objects.hash(Date,Date)" => {
                hash_code(&Dates(Spelled::parse(&value[0]), Spelled::parse(&value[1])))
            }
            other => panic!("no Rust type for {other}"),
        };
        assert_eq!(line["hash"], ours, "{line}");
    }
}
