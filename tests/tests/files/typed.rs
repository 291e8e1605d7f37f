//! Records as Rust values.

use writable_core::serialization::{Deserializer, Serializer, WritableSerialization};
use writable_io::{
    ErrorKind, Header, RawReader, ReaderBuilder, SequenceFileReader, SequenceFileWriter,
    WriterBuilder,
};

use crate::support::*;

/// What most of Hadoop's samples hold.
fn standard() -> Vec<(i32, String)> {
    let text = |i: i32| match i % 50 {
        0 => String::new(),
        _ => format!("v{i}-é😀-{}", "ab".repeat(i as usize % 23)),
    };
    (0..300).map(|i| (i * 7919 % 1000 - 500, text(i))).collect()
}

#[test]
fn every_way_of_reading_gives_hadoops_values() {
    for name in ["none.seq", "record-lz4.seq", "block-gzip.seq"] {
        let open = || SequenceFileReader::<i32, String>::open(sample(name)).unwrap();
        assert_eq!(open().collect::<Result<Vec<_>, _>>().unwrap(), standard());

        let (mut reusing, mut borrowing) = (open(), open());
        let (mut key, mut value) = (0, String::with_capacity(500));
        for expected in standard() {
            assert!(reusing.read_into(&mut key, &mut value).unwrap());
            assert_eq!((key, &value, value.capacity()), (expected.0, &expected.1, 500));
            assert_eq!(borrowing.next_borrowed().unwrap(), Some((expected.0, &*expected.1)));
        }
        assert!(!reusing.read_into(&mut key, &mut value).unwrap());
        assert_eq!(borrowing.next_borrowed::<i32, &str>().unwrap(), None);
    }
}

#[test]
fn typed_writing_gives_hadoops_bytes() {
    let builder = WriterBuilder::new().sync_interval(2000);
    let mut writer = builder.from_writer::<i32, str, _>(Vec::new()).unwrap();
    standard().iter().for_each(|(key, value)| writer.append(key, value).unwrap());
    let ours = writer.into_inner().unwrap();
    assert!(without_marker(&ours) == without_marker(&sample_bytes("none.seq")));
}

#[test]
fn aliases_are_their_classes() {
    let reader = SequenceFileReader::<i64, ()>::open(sample("alias-names.seq")).unwrap();
    assert_eq!(reader.map(Result::unwrap).count(), 5);
}

#[test]
fn a_wrong_class_is_an_error_that_can_be_overridden() {
    let error = SequenceFileReader::<f32, String>::open(sample("none.seq")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::ClassMismatch);
    assert_says(&error, &["none.seq", "key", "IntWritable", "f32"]);
    assert_says(&error, &["FloatWritable", "check_class(false)"]);
    assert!(!error.to_string().contains("java_class"));

    #[derive(Debug, writable_core::Writable)]
    struct Period(i64, i64);
    let error = SequenceFileReader::<Period, String>::open(sample("start-end-date.seq"));
    let cure = r#"#[writable(java_class = "example.StartEndDate")]"#;
    assert_says(&error.unwrap_err(), &[r#"its class is "Period""#, cure]);

    let mut reader = SequenceFileReader::<i32, String>::open(sample("none.seq")).unwrap();
    assert!(reader.next_borrowed::<i32, &str>().is_ok());
    assert_eq!(reader.next_borrowed::<i32, &[u8]>().unwrap_err().kind(), ErrorKind::ClassMismatch);

    let raw = ReaderBuilder::new().check_class(false).open(sample("none.seq")).unwrap();
    let (key, _) = raw.typed::<f32, String>().unwrap().next().unwrap().unwrap();
    assert_eq!(key.to_bits() as i32, -500);
}

#[test]
fn a_record_that_does_not_decode_is_located_and_can_be_passed() {
    let mut writer = WriterBuilder::new().from_writer::<i32, str, _>(Vec::new()).unwrap();
    writer.append(&1, "a").unwrap();
    writer.append_raw(&[0; 4], b"\x01b and more").unwrap();
    writer.append(&3, "c").unwrap();
    let file = writer.into_inner().unwrap();

    let mut reader = SequenceFileReader::<i32, String, _>::from_reader(&file[..]).unwrap();
    let error = reader.nth(1).unwrap().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Serialization);
    assert_says(&error, &["at byte 99, after 1 good record: cannot decode the value"]);
    assert_says(&error, &["(at byte 2 of the value)"]);
    assert_eq!(reader.next().unwrap().unwrap(), (3, "c".to_owned()));
}

#[test]
fn a_type_without_a_class_needs_one_named() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("pairs");
    let error = SequenceFileWriter::<(i32, i32), ()>::create(&path).unwrap_err();
    assert_says(&error, &["(i32, i32)", "key_class"]);
    let writer = WriterBuilder::new().key_class("example.Pair").create::<(i32, i32), ()>(&path);
    writer.unwrap().finish().unwrap();
    assert_eq!(Header::open(path).unwrap().key_class(), "example.Pair");
}

/// Decimal digits. It fails, half way, on a negative number.
struct Digits;

impl Serializer<i32> for Digits {
    fn java_class(&self) -> Option<&str> {
        Some("example.Digits")
    }

    fn serialize(&self, value: &i32, out: &mut Vec<u8>) -> writable_core::Result<()> {
        out.extend(value.to_string().bytes());
        if *value < 0 { Err(std::io::Error::other("negative").into()) } else { Ok(()) }
    }
}

impl Deserializer<'_, i32> for Digits {
    fn accept(&self, class: &str) -> bool {
        class == "example.Digits"
    }

    fn deserialize(&self, bytes: &[u8]) -> writable_core::Result<i32> {
        Ok(String::from_utf8_lossy(bytes).parse().map_err(std::io::Error::other)?)
    }
}

#[test]
fn a_record_that_fails_to_serialize_leaves_no_trace() {
    for builder in each_layout() {
        let write = |with_failures: bool| {
            let header = builder.header_with(&Digits, &Digits).unwrap();
            let raw = builder.from_writer_raw(Vec::new(), &header).unwrap();
            let mut writer = raw.typed_with(Digits, Digits).unwrap();
            for i in 0..100 {
                writer.append(&i, &(i * i)).unwrap();
                if with_failures {
                    assert_says(&writer.append(&-1, &i).unwrap_err(), &["key", "negative"]);
                    assert_says(&writer.append(&i, &-1).unwrap_err(), &["value", "negative"]);
                }
            }
            writer.into_inner().unwrap()
        };
        let file = write(true);
        assert!(without_marker(&file) == without_marker(&write(false)));
        let reader = RawReader::from_reader(&file[..]).unwrap().typed_with(Digits, Digits).unwrap();
        assert!(reader.map(Result::unwrap).eq((0..100).map(|i| (i, i * i))));
    }
}

#[test]
fn a_serializer_must_suit_the_header() {
    let header = Header::new("example.Digits", "long");
    let raw = || WriterBuilder::new().from_writer_raw(Vec::new(), &header).unwrap();
    assert!(raw().typed_with::<i32, i64, _, _>(Digits, WritableSerialization::new()).is_ok());
    assert_eq!(raw().typed_with(Digits, Digits).unwrap_err().kind(), ErrorKind::ClassMismatch);
}

#[test]
fn borrowed_records_pass_from_a_reader_to_a_writer() {
    let mut reader = SequenceFileReader::<i32, String>::open(sample("block-lz4.seq")).unwrap();
    let mut writer = WriterBuilder::new().from_writer::<i32, String, _>(Vec::new()).unwrap();
    while let Some((key, value)) = reader.next_borrowed::<i32, &str>().unwrap() {
        writer.append_borrowed(&key, &value).unwrap();
    }
    assert_eq!(writer.append_borrowed(&1i64, "").unwrap_err().kind(), ErrorKind::ClassMismatch);
    assert_eq!(records_in(&writer.into_inner().unwrap()), records_at(sample("none.seq")));
}
