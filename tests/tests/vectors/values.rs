use serde_json::Value;
use writable_core::hadoop::Md5Hash;
use writable_core::{
    DataInput, ErrorKind, RawComparable, Readable, Reader, SliceInput, from_slice, hash_code,
    hash_partition, to_vec,
};
use writable_tests::data::unhex;

use crate::classes::{Check, Spelled, bytes_as, check, integer, lines};

struct BytesAndHash;

impl Check for BytesAndHash {
    fn line<E, T: Spelled + RawComparable<E> + for<'de> Readable<'de, E>>(line: &Value) {
        let (value, bytes) = (T::parse(&line["value"]), unhex(&line["hex"]));
        assert_eq!(bytes_as::<E, T>(&value), bytes, "{line}");
        assert_eq!(line["hash"], value.hash_code(), "{line}");
        assert_eq!(line["partition7"], hash_partition(value.hash_code(), 7), "{line}");

        let from_slice: T = SliceInput::new(&bytes).read_as().unwrap();
        let from_stream: T = Reader::new(&bytes[..]).read_as().unwrap();
        assert!(
            value.compare(&from_slice).is_eq() && value.compare(&from_stream).is_eq(),
            "{line}"
        );

        let mut input = SliceInput::new(&bytes);
        T::skip_value(&mut input).unwrap();
        assert!(input.remaining().is_empty(), "{line}");

        let class = T::JAVA_CLASS.unwrap();
        assert_eq!(line["type"], class.rsplit('.').next().unwrap());
    }
}

#[test]
fn bytes_hashes_and_partitions_are_hadoops() {
    lines("values", 347, |_| true).iter().for_each(check::<BytesAndHash>);
}

#[test]
fn an_md5_hash_displays_as_in_java() {
    for line in lines("values", 7, |line| line["type"] == "MD5Hash") {
        assert_eq!(line["string"], Md5Hash::parse(&line["value"]).to_string());
    }
}

#[test]
fn a_string_is_a_text_but_refuses_invalid_utf8() {
    let mut refused = 0;
    for line in lines("values", 40, |line| line["type"] == "Text") {
        let bytes = unhex(&line["hex"]);
        match String::from_utf8(unhex(&line["value"])) {
            Ok(string) => {
                assert_eq!(to_vec(&string).unwrap(), bytes);
                assert_eq!(i64::from(hash_code(&string)), integer(&line["hash"]));
                assert_eq!(from_slice::<String>(&bytes).unwrap(), string);
                assert_eq!(from_slice::<&str>(&bytes).unwrap(), string);
            }
            Err(_) => {
                assert_eq!(
                    from_slice::<String>(&bytes).unwrap_err().kind(),
                    ErrorKind::InvalidData
                );
                assert_eq!(from_slice::<&str>(&bytes).unwrap_err().kind(), ErrorKind::InvalidData);
                refused += 1;
            }
        }
    }
    assert!((1..40).contains(&refused));
}

#[test]
fn unsigned_numbers_have_the_signed_ones_bytes_and_hash() {
    fn same<T: RawComparable + for<'de> Readable<'de>>(class: &str, count: usize) {
        for line in lines("values", count, |line| line["type"] == class) {
            let value: T = from_slice(&unhex(&line["hex"])).unwrap();
            assert_eq!(to_vec(&value).unwrap(), unhex(&line["hex"]));
            assert_eq!(line["hash"], hash_code(&value), "{line}");
        }
    }
    same::<u8>("ByteWritable", 7);
    same::<u16>("ShortWritable", 8);
    same::<u32>("IntWritable", 27);
    same::<u64>("LongWritable", 50);
}
