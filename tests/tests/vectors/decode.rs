use serde_json::Value;
use writable_core::{
    DataInput, ErrorKind, RawComparable, Readable, Reader, SliceInput, Writable, from_slice,
};
use writable_tests::data::unhex;

use crate::classes::{Check, Spelled, bytes_as, check, is_basic, lines};

pub fn expected_kind(line: &Value) -> ErrorKind {
    match line["error"].as_str().unwrap() {
        "EOFException" => ErrorKind::UnexpectedEnd,
        "VersionMismatchException" => ErrorKind::UnsupportedVersion,
        _ => ErrorKind::InvalidData,
    }
}

struct OddInput;

impl OddInput {
    fn read<'de, E, T>(line: &Value, mut input: impl DataInput<'de>)
    where
        T: Spelled + RawComparable<E> + Readable<'de, E>,
    {
        match input.read_as::<E, T>() {
            Ok(value) => {
                assert_eq!(line["consumed"], input.position(), "{line}");
                let expected = T::parse(&line["value"]);
                assert!(value.compare(&expected).is_eq(), "{line}");
                assert_eq!(value.bits(), expected.bits(), "{line}");
                assert_eq!(bytes_as::<E, T>(&value), unhex(&line["rewritten"]), "{line}");
            }
            Err(error) => assert_eq!(error.kind(), expected_kind(line), "{line}"),
        }
    }
}

impl Check for OddInput {
    fn line<E, T: Spelled + RawComparable<E> + for<'de> Readable<'de, E>>(line: &Value) {
        let bytes = unhex(&line["hex"]);
        Self::read::<E, T>(line, SliceInput::new(&bytes));
        Self::read::<E, T>(line, Reader::new(&bytes[..]));

        let mut input = SliceInput::new(&bytes);
        let skipped = T::skip_value(&mut input).ok().map(|()| input.position());
        assert_eq!(skipped, line["consumed"].as_u64(), "{line}");
    }
}

#[test]
fn odd_input_is_read_or_refused_as_in_hadoop() {
    lines("decode", 43, is_basic).iter().for_each(check::<OddInput>);
}

#[test]
fn derived_containers_refuse_what_hadoops_do() {
    #[derive(Debug, Writable)]
    #[writable(tag = byte)]
    enum Choice {
        A,
        B,
        C,
    }

    #[derive(Debug, Writable)]
    #[writable(version = 3, oldest = 3)]
    struct Version3(i32);

    fn refused<T: for<'de> Readable<'de> + std::fmt::Debug>(class: &str) {
        for line in lines("decode", 2, |line| line["type"] == class) {
            let error = from_slice::<T>(&unhex(&line["hex"])).unwrap_err();
            assert_eq!(error.kind(), expected_kind(&line), "{line}");
        }
    }
    refused::<Vec<i32>>("Ints");
    refused::<Choice>("Choice");
    refused::<Version3>("Version3");
}
