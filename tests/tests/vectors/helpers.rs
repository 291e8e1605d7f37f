use serde_json::Value;
use writable_core::hadoop::Gzip;
use writable_core::wire::{Encoded, IntString, LegacyUtf8, List, Native, Utf};
use writable_core::{
    DataInput, DataOutput, ErrorKind, Readable, Result, SliceInput, Text, Writable, from_slice,
    to_vec,
};
use writable_tests::data::unhex;

use crate::classes::{Spelled, bytes_as, items, lines, nullable};
use crate::containers::assert_compressed;
use crate::dynamic::{dynamic_of, round_trip};

fn calls(op: &str, count: usize) -> Vec<Value> {
    lines("helpers", count, |line| line["op"] == op)
}

fn units(line: &Value) -> Vec<u16> {
    unhex(&line["utf16"]).as_chunks().0.iter().map(|unit| u16::from_be_bytes(*unit)).collect()
}

fn read<E, T: for<'de> Readable<'de, E>>(line: &Value) -> Result<T> {
    SliceInput::new(&unhex(&line["hex"])).read_as()
}

fn both_ways<E, T: for<'de> Readable<'de, E> + PartialEq + std::fmt::Debug>(
    line: &Value,
    value: T,
) {
    assert_eq!(bytes_as::<E, T>(&value), unhex(&line["hex"]), "{line}");
    assert_eq!(read::<E, T>(line).unwrap(), value);
    round_trip(&dynamic_of::<Encoded<T, E>>(), &unhex(&line["hex"]));
}

/// Checks the lines that a Rust string can hold, and gives what reading the others does.
fn strings<E>(op: &str) -> Vec<Result<String, ErrorKind>>
where
    String: for<'de> Readable<'de, E>,
{
    let mut lone_surrogates = Vec::new();
    for line in lines("helpers", 27, |line| line["op"] == op && line["utf16"].is_string()) {
        match String::from_utf16(&units(&line)) {
            Ok(string) => both_ways::<E, _>(&line, string),
            Err(_) => {
                // A dynamic value keeps what a `String` cannot.
                round_trip(&dynamic_of::<Encoded<String, E>>(), &unhex(&line["hex"]));
                lone_surrogates.push(read::<E, String>(&line).map_err(|error| error.kind()));
            }
        }
    }
    assert!(!lone_surrogates.is_empty());
    lone_surrogates
}

#[test]
fn modified_utf8_is_javas_but_a_lone_surrogate_is_refused() {
    for read in [strings::<Utf>("writeUTF"), strings::<LegacyUtf8>("UTF8.writeString")].concat() {
        assert_eq!(read, Err(ErrorKind::InvalidData));
    }
}

#[test]
fn plain_utf8_is_javas_which_writes_a_lone_surrogate_as_a_question_mark() {
    let (text, int) = ("Text.writeString", "WritableUtils.writeString");
    for read in [strings::<Native>(text), strings::<IntString>(int)].concat() {
        assert!(read.unwrap().contains('?'));
    }
    for line in lines("helpers", 1, |line| line["op"] == int && line["utf16"].is_null()) {
        both_ways::<IntString, Option<String>>(&line, None);
    }
}

#[test]
fn chars_are_u16s() {
    for line in calls("writeChar", 5) {
        both_ways::<Native, _>(&line, u16::parse(&line["value"]));
    }
    for line in calls("writeChars", 27) {
        let mut out = Vec::new();
        units(&line).into_iter().try_for_each(|unit| out.put_u16(unit)).unwrap();
        assert_eq!(out, unhex(&line["hex"]));
    }
    for line in calls("writeBytes", 27) {
        let mut out = Vec::new();
        units(&line).into_iter().try_for_each(|unit| out.put_u8(unit as u8)).unwrap();
        assert_eq!(out, unhex(&line["hex"]));
    }
}

#[test]
fn an_enum_tagged_by_name_is_write_enum() {
    #[derive(Debug, Writable)]
    #[writable(tag = name)]
    enum Colour {
        #[writable(rename = "RED")]
        Red,
        #[writable(rename = "GREEN")]
        Green,
        #[writable(rename = "BLUE")]
        Blue,
    }

    for line in calls("WritableUtils.writeEnum", 3) {
        let colour: Colour = from_slice(&unhex(&line["hex"])).unwrap();
        assert_eq!(line["value"], format!("{colour:?}").to_uppercase());
        assert_eq!(to_vec(&colour).unwrap(), unhex(&line["hex"]));
    }
}

#[test]
fn a_list_of_int_strings_is_a_string_array() {
    for line in calls("WritableUtils.writeStringArray", 3) {
        let strings = line["value"].as_array().unwrap().iter();
        let strings: Vec<_> = strings.map(|item| item.as_str().map(str::to_owned)).collect();
        both_ways::<List<IntString>, _>(&line, strings);
    }
}

#[test]
fn gzip_is_write_compressed() {
    for line in calls("WritableUtils.writeCompressedByteArray", 4) {
        assert_compressed(&line, Encoded::<_, Gzip>::new(nullable(&line["value"], unhex)));
    }
    let string = |value: &Value| nullable(value, String::parse);
    for line in calls("WritableUtils.writeCompressedString", 2) {
        assert_compressed(&line, Encoded::<_, Gzip>::new(string(&line["value"])));
    }
    for line in calls("WritableUtils.writeCompressedStringArray", 3) {
        let strings = nullable(&line["value"], |list| items::<_, Vec<_>>(list, string));
        assert_compressed(&line, Encoded::<_, List<Gzip>>::new(strings));
    }
}

#[test]
fn odd_modified_utf8_is_read_as_in_java() {
    for line in calls("readUTF", 9) {
        let expected = match line["utf16"].as_str().unwrap() {
            "error:EOFException" => Err(ErrorKind::UnexpectedEnd),
            "error:UTFDataFormatException" => Err(ErrorKind::InvalidData),
            _ => String::from_utf16(&units(&line)).or(Err(ErrorKind::InvalidData)),
        };
        assert_eq!(read::<Utf, String>(&line).map_err(|error| error.kind()), expected, "{line}");
    }
}

#[test]
fn read_string_is_a_lossy_text() {
    for line in calls("Text.readString", 4) {
        let expected = String::from_utf16(&units(&line)).unwrap();
        assert_eq!(read::<Native, Text>(&line).unwrap().to_string_lossy(), expected);
    }
}

#[test]
fn no_other_call_goes_unchecked() {
    let elsewhere = ["DefaultStringifier", "MurmurHash"];
    let is_here =
        |line: &Value| !elsewhere.iter().any(|op| line["op"].as_str().unwrap().starts_with(op));
    lines("helpers", 6 * 27 + 1 + 5 + 3 + 3 + 9 + 4 + 9, is_here);
}
