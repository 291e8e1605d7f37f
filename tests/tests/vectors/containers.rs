use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt::Debug;

use serde_json::Value;
use writable_core::dynamic::{self, DynamicType};
use writable_core::hadoop::{
    AnyWritable, ArrayPrimitiveWritable, Classes, CompressedWritable, EnumSetWritable, MapWritable,
    ObjectWritable, SortedMapWritable, TwoDArrayWritable,
};
use writable_core::wire::Encoded;
use writable_core::{
    DataInput, ErrorKind, Readable, Schema, SliceInput, Text, Writable, classes, from_reader,
    from_slice, to_vec,
};
use writable_tests::data::unhex;

use crate::classes::{Spelled, StartEndDate, items, lines, nullable};
use crate::dynamic::{dynamic_of, round_trip};

fn of_class(prefix: &str, count: usize) -> Vec<Value> {
    lines("containers", count, |line| line["type"].as_str().unwrap().starts_with(prefix))
}

/// Checks every way to read the line. `Debug` tells the zeros apart, and takes NaNs for equal.
fn assert_reads<T: for<'de> Readable<'de> + Debug>(line: &Value, value: &T) {
    let bytes = unhex(&line["hex"]);
    for read in [from_slice::<T>(&bytes), from_reader(&bytes[..])] {
        assert_eq!(format!("{:?}", read.unwrap()), format!("{value:?}"), "{line}");
    }
    let mut input = SliceInput::new(&bytes);
    T::skip_value(&mut input).unwrap();
    assert_eq!(input.position(), bytes.len() as u64, "{line}");
}

/// Checks the line both ways, through `T` and through its schema.
fn assert_line<T: for<'de> Readable<'de> + Debug>(line: &Value, value: T) -> dynamic::Value {
    assert_eq!(to_vec(&value).unwrap(), unhex(&line["hex"]), "{line}");
    assert_reads(line, &value);
    let dynamic = dynamic_of::<T>();
    let decoded = round_trip(&dynamic, &unhex(&line["hex"]));
    // No schema knows the `toString` of a user's class.
    if let Some(text) =
        line["string"].as_str().filter(|_| line["value"][0][1]["type"] != "StartEndDate")
    {
        assert_eq!(dynamic.to_text(&decoded).unwrap(), text);
    }
    if let Some(hash) = line["hash"].as_i64() {
        assert_eq!(i64::from(dynamic.hash_code(&decoded).unwrap()), hash, "{line}");
    }
    decoded
}

/// Compressed bytes depend on the library. A live test has Hadoop read ours.
pub fn assert_compressed<T: for<'de> Readable<'de> + Debug + PartialEq>(line: &Value, value: T) {
    assert_reads(line, &value);
    let (ours, dynamic) = (to_vec(&value).unwrap(), dynamic_of::<T>());
    assert_eq!(from_slice::<T>(&ours).unwrap(), value);
    assert_eq!(dynamic.decode(&unhex(&line["hex"])).unwrap(), round_trip(&dynamic, &ours));
}

#[test]
fn an_array_writable_is_a_vec() {
    for line in of_class("ArrayWritable", 3) {
        assert_line::<Vec<_>>(&line, items(&line["value"], i32::parse));
    }
    for line in of_class("TwoDArrayWritable", 3) {
        let rows: Vec<Vec<_>> = items(&line["value"], |row| items(row, i32::parse));
        assert_line(&line, Encoded::<_, TwoDArrayWritable>::new(rows));
    }
}

#[test]
fn a_primitive_array_is_a_vec_or_any_array() {
    macro_rules! check {
        ($($java:literal $variant:ident $count:literal,)*) => {$(
            for line in of_class(concat!("ArrayPrimitiveWritable<", $java), $count) {
                let list: Vec<_> = items(&line["value"], Spelled::parse);
                assert_line(&line, ArrayPrimitiveWritable::$variant(list.clone()));
                assert_line(&line, Encoded::<_, ArrayPrimitiveWritable>::new(list));
            }
        )*};
    }
    check! {
        "boolean" Boolean 1, "byte" Byte 1, "char" Char 1, "short" Short 1, "int" Int 2,
        "long" Long 1, "float" Float 1, "double" Double 1,
    }
    let unsigned = Encoded::<_, ArrayPrimitiveWritable>::new(vec![1u8, 255]);
    assert_line(&of_class("ArrayPrimitiveWritable<byte", 1)[0], unsigned);
}

classes! {
    #[derive(Debug, PartialEq)]
    enum Item {
        Period(StartEndDate),
        Other(AnyWritable),
    }
}

fn any(item: &Value) -> AnyWritable {
    let value = &item["value"];
    match item["type"].as_str().unwrap() {
        "NullWritable" => AnyWritable::Null(()),
        "BooleanWritable" => bool::parse(value).into(),
        "ByteWritable" => i8::parse(value).into(),
        "ShortWritable" => i16::parse(value).into(),
        "IntWritable" => i32::parse(value).into(),
        "LongWritable" => i64::parse(value).into(),
        "FloatWritable" => f32::parse(value).into(),
        "DoubleWritable" => f64::parse(value).into(),
        "VIntWritable" => AnyWritable::VarInt(Spelled::parse(value)),
        "VLongWritable" => AnyWritable::VarLong(Spelled::parse(value)),
        "Text" => Text::parse(value).into(),
        "BytesWritable" => unhex(value).into(),
        "MD5Hash" => AnyWritable::Md5(Spelled::parse(value)),
        "MapWritable" => AnyWritable::Map(items(value, |entry| (any(&entry[0]), any(&entry[1])))),
        other => panic!("no variant for {other}"),
    }
}

fn item(item: &Value) -> Item {
    match item["type"].as_str() {
        Some("StartEndDate") => Item::Period(Spelled::parse(&item["value"])),
        _ => Item::Other(any(item)),
    }
}

#[test]
fn a_map_keeps_hadoops_entries_order_and_class_ids() {
    type Map = MapWritable<AnyWritable, Item>;
    for line in [of_class("MapWritable", 18), of_class("SortedMapWritable", 18)].concat() {
        let expected: Vec<_> = items(&line["value"], |entry| (any(&entry[0]), item(&entry[1])));
        let map: Map = from_slice(&unhex(&line["hex"])).unwrap();
        assert_eq!(map.entries().len(), expected.len(), "{line}");
        assert!(expected.iter().all(|(key, value)| map.get(key) == Some(value)), "{line}");
        if line["type"] == "MapWritable" {
            assert_line(&line, map);
        } else {
            assert_line(&line, Encoded::<_, SortedMapWritable>::new(map));
        }
    }
}

#[test]
fn a_new_map_has_hadoops_bytes() {
    fn check<V: Classes + Debug>(class: &str, parse: fn(&Value) -> V) {
        let holds =
            |line: &Value| line["value"][0][1]["type"] == class && line["value"][1].is_null();
        let [plain, sorted] = &lines("containers", 2, holds)[..] else { unreachable!() };
        let entry = || [("k".to_owned(), parse(&plain["value"][0][1]))];
        assert_line(plain, MapWritable::from_iter(entry()));
        assert_line(plain, Encoded::<_, MapWritable>::new(HashMap::from(entry())));
        assert_line(sorted, Encoded::<_, SortedMapWritable>::new(BTreeMap::from(entry())));
    }
    let fixed = "Null Boolean Int Long VInt VLong Float Bytes Map".split(' ');
    fixed.for_each(|class| check(&format!("{class}Writable"), any));
    ["Text", "MD5Hash", "DoubleWritable"].into_iter().for_each(|class| check(class, any));
    check("ShortWritable", |item| i16::parse(&item["value"]));
    check("ByteWritable", |item| i8::parse(&item["value"]));
    check("StartEndDate", item);

    let fruit = of_class("SortedMapWritable", 18).pop().unwrap();
    let entry = |entry: &Value| (Text::parse(&entry[0]["value"]), i32::parse(&entry[1]["value"]));
    let map: HashMap<_, _> = items(&fruit["value"], entry);
    assert_eq!(to_vec(&Encoded::<_, SortedMapWritable>::new(map)).unwrap(), unhex(&fruit["hex"]));
}

#[test]
fn an_odd_map_is_read_as_in_hadoop_but_a_negative_count_is_refused() {
    let dynamic = DynamicType::new(&Schema::of::<MapWritable>());
    let (mut read, mut stricter) = (0, 0);
    for line in lines("decode", 5, |line| line["type"] == "MapWritable") {
        let bytes = unhex(&line["hex"]);
        match from_slice::<MapWritable>(&bytes) {
            Ok(map) => {
                // The key is repeated, and the last one counts.
                let last: MapWritable = from_slice(&unhex(&line["rewritten"])).unwrap();
                assert_eq!(map.get(&1.into()), last.get(&1.into()));
                let plain: Encoded<BTreeMap<i32, String>, MapWritable> =
                    from_slice(&bytes).unwrap();
                assert_eq!(to_vec(&plain).unwrap(), unhex(&line["rewritten"]));
                let rewritten = dynamic.decode(&unhex(&line["rewritten"])).unwrap();
                let hashes = [round_trip(&dynamic, &bytes), rewritten]
                    .map(|v| dynamic.hash_code(&v).unwrap());
                assert_eq!(hashes[0], hashes[1]);
                read += 1;
            }
            Err(error) => {
                assert_eq!(error.kind(), ErrorKind::InvalidData, "{line}");
                assert_eq!(dynamic.decode(&bytes).unwrap_err().to_string(), error.to_string());
                let is_negative = error.to_string().contains("negative length");
                assert_eq!(is_negative, line["error"].is_null(), "{line}");
                stricter += usize::from(is_negative);
            }
        }
    }
    assert_eq!((read, stricter), (1, 2));
}

#[test]
fn an_enum_set_is_a_set_or_any_names() {
    // Rust's order differs from Java's, in which the set is written.
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Writable)]
    #[writable(java_class = "example.Types$Color", tag = int)]
    enum Colour {
        #[writable(rename = "BLUE", tag = 2)]
        Blue,
        #[writable(rename = "RED", tag = 0)]
        Red,
        #[writable(rename = "GREEN", tag = 1)]
        Green,
    }
    let colour = |name: &Value| match name.as_str().unwrap() {
        "RED" => Colour::Red,
        "GREEN" => Colour::Green,
        _ => Colour::Blue,
    };

    for line in of_class("EnumSetWritable", 4) {
        let constants = nullable(&line["value"], |names| items(names, String::parse));
        assert_line(&line, EnumSetWritable { class: "example.Types$Color".into(), constants });
        let set: Option<BTreeSet<_>> = nullable(&line["value"], |names| items(names, colour));
        assert_line(&line, Encoded::<_, EnumSetWritable>::new(set));

        match from_slice::<Encoded<HashSet<Colour>, EnumSetWritable>>(&unhex(&line["hex"])) {
            Ok(set) => assert_eq!(to_vec(&set).unwrap(), unhex(&line["hex"])),
            Err(error) => assert!(line["value"].is_null() && error.to_string().contains("null")),
        }
    }
}

#[test]
fn a_generic_writable_is_an_enum() {
    #[derive(Debug, Writable)]
    #[writable(tag = byte)]
    enum Choice {
        Int(i32),
        Text(Text),
        Null(()),
    }

    for line in of_class("GenericWritable", 3) {
        let choice = match any(&line["value"]) {
            AnyWritable::Int(number) => Choice::Int(number),
            AnyWritable::Text(text) => Choice::Text(text),
            _ => Choice::Null(()),
        };
        assert_line(&line, choice);
    }
}

fn object(class: &str, value: &Value) -> ObjectWritable {
    let owned = class.to_owned();
    match class {
        _ if value.is_null() => ObjectWritable::Null { class: owned },
        "boolean" => ObjectWritable::Boolean(Spelled::parse(value)),
        "byte" => ObjectWritable::Byte(Spelled::parse(value)),
        "char" => ObjectWritable::Char(Spelled::parse(value)),
        "short" => ObjectWritable::Short(Spelled::parse(value)),
        "int" => ObjectWritable::Int(Spelled::parse(value)),
        "long" => ObjectWritable::Long(Spelled::parse(value)),
        "float" => ObjectWritable::Float(Spelled::parse(value)),
        "double" => ObjectWritable::Double(Spelled::parse(value)),
        "java.lang.String" => ObjectWritable::String(Spelled::parse(value)),
        "org.apache.hadoop.io.Text" => ObjectWritable::of(any(value)),
        _ if value.is_array() => {
            let element = class.strip_prefix("[L").map_or("int", |name| name.trim_end_matches(';'));
            ObjectWritable::Array {
                class: owned,
                items: items(value, |item| object(element, item)),
            }
        }
        _ if value.is_string() => {
            ObjectWritable::Enum { class: owned, name: Spelled::parse(value) }
        }
        _ => ObjectWritable::Instance { class: owned, value: any(value) },
    }
}

#[test]
fn an_object_writable_holds_any_java_value() {
    for line in of_class("ObjectWritable", 19) {
        let (declared, value) = (line["declared"].as_str().unwrap(), &line["value"]);
        if line["type"] == "ObjectWritable/compact" {
            let array = ArrayPrimitiveWritable::Int(items(value, i32::parse));
            assert_line::<ObjectWritable>(&line, ObjectWritable::CompactArray(array));
            continue;
        }
        let decoded = assert_line(&line, object(declared, value));
        assert!(matches!(decoded, dynamic::Value::Object(object) if object.class() == declared));
    }
}

#[test]
fn versioned_and_compressed_writables_are_structs() {
    #[derive(Debug, Writable)]
    #[writable(version = 3, oldest = 3)]
    struct Version3(i32);

    #[derive(Debug, PartialEq, Writable)]
    struct Packed(CompressedWritable<String>);

    for line in of_class("VersionedWritable", 1) {
        assert_line(&line, Version3(Spelled::parse(&line["value"])));
    }
    for line in of_class("CompressedWritable", 1) {
        assert_compressed(&line, Packed(CompressedWritable(Spelled::parse(&line["value"]))));
    }
}

#[test]
fn no_other_container_goes_unchecked() {
    of_class("", 3 + 3 + 9 + 2 * 18 + 4 + 3 + 19 + 2);
}
