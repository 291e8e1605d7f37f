//! The factory, the stream adapters, copies and Base64.

use std::io::Read;

use writable_core::serialization::{
    DefaultStringifier, Deserializer, Serialization, SerializationFactory, Serializer,
    StreamDeserializer, StreamSerializer, WritableSerialization, deep_copy,
};
use writable_core::wire::Utf;
use writable_core::{ErrorKind, Readable, Result, Writable, from_slice};
use writable_tests::data::{unhex, vectors};

const WRITABLES: WritableSerialization = WritableSerialization::new();
const BASE64: DefaultStringifier<WritableSerialization> = DefaultStringifier::new(WRITABLES);
const INT: &str = "org.apache.hadoop.io.IntWritable";

/// An int in little-endian order, under any class name.
struct Reversed;

impl Serializer<i32> for Reversed {
    fn java_class(&self) -> Option<&str> {
        None
    }

    fn serialize(&self, value: &i32, out: &mut Vec<u8>) -> Result<()> {
        WRITABLES.serialize(&value.swap_bytes(), out)
    }
}

impl Deserializer<'_, i32> for Reversed {
    fn accept(&self, _class: &str) -> bool {
        true
    }

    fn deserialize(&self, bytes: &[u8]) -> Result<i32> {
        from_slice(bytes).map(i32::swap_bytes)
    }
}

impl Serialization<i32> for Reversed {
    fn deserialize_from(&self, stream: &mut dyn Read) -> Result<i32> {
        writable_core::from_reader(stream).map(i32::swap_bytes)
    }
}

#[test]
fn the_first_serialization_that_accepts_is_chosen() {
    let read = |factory: &SerializationFactory, class| {
        factory.get::<i32>(class).map(|found| found.deserialize(&[0, 0, 0, 1]).unwrap())
    };
    let mut factory = SerializationFactory::new();
    factory.register::<i32>(WRITABLES);
    assert_eq!([read(&factory, INT), read(&factory, "Other")], [Some(1), None]);
    factory.register(Reversed);
    assert_eq!([read(&factory, INT), read(&factory, "Other")], [Some(1), Some(1 << 24)]);
    assert!(factory.get::<i64>(INT).is_none());

    let mut factory = SerializationFactory::new();
    factory.register(Reversed).register::<i32>(WRITABLES);
    assert_eq!(read(&factory, INT), Some(1 << 24));
}

#[test]
fn hadoops_key_classes_have_their_comparators() {
    let factory = SerializationFactory::new();
    let mut lines = vectors("pairs");
    lines.retain(|line| line["type"] != "StartEndDate");
    assert_eq!(lines.len(), 1648);
    for line in lines {
        let class = format!("org.apache.hadoop.io.{}", line["type"].as_str().unwrap());
        let comparator = factory.comparator(&class).unwrap();
        let ordering = comparator.compare_bytes(&unhex(&line["a"]), &unhex(&line["b"]));
        assert_eq!(line["cmp"], ordering as i8, "{line}");
    }
}

#[test]
fn a_comparator_is_replaced_in_one_factory_alone() {
    let usual = SerializationFactory::new();
    let mut changed = usual.clone();
    changed.define(INT, |a: &[u8], b: &[u8]| b.cmp(a));
    let order = |factory: &SerializationFactory| {
        factory.comparator(INT).unwrap().compare_bytes(&[0, 0, 0, 1], &[0, 0, 0, 2])
    };
    assert!(order(&usual).is_lt() && order(&changed).is_gt());
    assert!(usual.comparator("example.Unknown").is_none());
}

#[test]
fn a_stream_is_read_up_to_the_end_of_a_value() {
    let mut input = StreamDeserializer::new(Reversed, &b"\x07\0\0\0rest"[..]);
    assert_eq!(input.deserialize().unwrap(), Some(7));
    assert_eq!(input.into_inner(), b"rest");
}

#[test]
fn a_cut_stream_is_an_error_at_its_offset_and_stays_one() {
    let mut input = StreamDeserializer::new(WRITABLES, &b"\x02hi\x05he"[..]);
    assert_eq!(input.deserialize::<String>().unwrap().unwrap(), "hi");
    let error = input.deserialize::<String>().unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::UnexpectedEnd, Some(4)));
    assert!(input.deserialize::<String>().unwrap_err().to_string().contains("earlier error"));
}

#[test]
fn a_type_of_no_bytes_is_not_read_for_ever() {
    let error = StreamDeserializer::new(WRITABLES, &b"x"[..]).deserialize::<()>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidData);
}

#[derive(Debug, PartialEq, Writable)]
struct Page {
    id: i8,
    #[writable(with = Utf)]
    title: String,
    #[writable(skip)]
    cached: bool,
}

#[test]
fn a_refused_value_leaves_nothing_on_the_stream() {
    let page = |title: String| Page { id: 1, title, cached: false };
    let mut out = StreamSerializer::new(WRITABLES, Vec::new());
    assert_eq!(out.serialize(&page("x".repeat(70_000))).unwrap_err().field_path(), "Page.title");
    out.serialize(&page("a".into())).unwrap();
    assert_eq!(out.into_inner().unwrap(), b"\x01\0\x01a");
}

#[test]
fn a_half_written_value_fails_every_later_call() {
    let mut room = [0; 2];
    let mut out = StreamSerializer::new(WRITABLES, &mut room[..]);
    assert_eq!(out.serialize(&1i32).unwrap_err().kind(), ErrorKind::Io);
    assert!(out.serialize(&()).is_err());
    assert!(out.into_inner().is_err());
}

#[test]
fn taking_the_stream_back_flushes_it() {
    let mut out = StreamSerializer::new(WRITABLES, std::io::BufWriter::new(Vec::new()));
    out.serialize(&true).unwrap();
    assert_eq!(out.into_inner().unwrap().get_ref(), &[1]);
}

#[test]
fn a_copy_is_what_a_reader_would_get() {
    let page = Page { id: 1, title: "a".into(), cached: true };
    assert_eq!(deep_copy(&WRITABLES, &page).unwrap(), Page { cached: false, ..page });
}

#[test]
fn base64_is_hadoops() {
    fn check<T: for<'de> Readable<'de>>(bytes: &[u8], text: &str) {
        assert_eq!(BASE64.store(&from_slice::<T>(bytes).unwrap()).unwrap(), text);
        assert_eq!(writable_core::to_vec(&BASE64.load::<T>(text).unwrap()).unwrap(), bytes);
    }
    let mut lines = vectors("helpers");
    lines.retain(|line| line["op"] == "DefaultStringifier");
    assert_eq!(lines.len(), 5);
    for line in lines {
        let check = match line["type"].as_str().unwrap() {
            "Text" => check::<String>,
            "IntWritable" => check::<i32>,
            "BytesWritable" => check::<Vec<u8>>,
            "StartEndDate" => check::<(i64, i64)>,
            other => panic!("no Rust type for {other}"),
        };
        check(&unhex(&line["hex"]), line["string"].as_str().unwrap());
    }
}

#[test]
fn base64_may_be_wrapped_unpadded_or_url_safe() {
    for text in ["+////w==", " +///\r\n/w==\n", "+////w", "-____w"] {
        assert_eq!(BASE64.load::<u32>(text).unwrap(), 0xfbff_ffff, "{text}");
    }
    assert!(BASE64.load::<u32>("+//*//w==").unwrap_err().to_string().contains("not Base64"));
    assert_eq!(BASE64.load::<u8>("+////w==").unwrap_err().kind(), ErrorKind::TrailingBytes);
}

#[test]
fn an_array_has_a_comma_after_every_item() {
    assert_eq!(BASE64.store_array(&["a", "bc"]).unwrap(), "AWE=,AmJj,");
    assert_eq!(BASE64.load_array::<String>("AWE=,\n AmJj,\n").unwrap(), ["a", "bc"]);
    assert_eq!(BASE64.store_array::<i32>(&[]).unwrap(), "");
    assert!(BASE64.load_array::<i32>("").unwrap().is_empty());
    assert_eq!(BASE64.load_array::<String>("AWE=,Ag==,").unwrap_err().field_path(), "[1]");
    assert_eq!(BASE64.store_array(&[()]).unwrap_err().kind(), ErrorKind::InvalidValue);
}
