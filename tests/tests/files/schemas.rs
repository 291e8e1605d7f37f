//! Stored schemas.

use std::path::{Path, PathBuf};

use writable_core::{
    DecodingComparator, RawComparable, RawComparator, Schema, Writable, WritableComparator,
};
use writable_io::{
    ErrorKind, Header, MapFileBuilder, MapFileReader, MapFileWriter, ReaderBuilder,
    SequenceFileReader, WriterBuilder,
};

use crate::support::*;

#[derive(Debug, Default, PartialEq, Writable)]
#[writable(java_class = "example.Visit", version = 1)]
struct Visit {
    page: String,
    millis: i64,
}

#[derive(Debug, Default, PartialEq, Writable)]
#[writable(java_class = "example.Visit", version = 1)]
struct Renamed {
    url: String,
    millis: i64,
}

#[derive(Debug, Default, PartialEq, Writable)]
#[writable(java_class = "example.Visit", version = 1)]
struct Moved {
    millis: i64,
    page: String,
}

#[derive(Debug, Default, PartialEq, Writable)]
#[writable(java_class = "example.Visit", version = 2)]
struct Later {
    page: String,
    millis: i64,
    #[writable(since = 2)]
    clicks: i32,
}

fn write<V: Writable + Default>(builder: WriterBuilder, directory: &Path, name: &str) -> PathBuf {
    let mut writer = builder.create::<i32, V>(directory.join(name)).unwrap();
    writer.append(&1, &V::default()).unwrap();
    writer.finish().unwrap();
    directory.join(name)
}

#[test]
fn only_derived_types_store_a_schema() {
    let directory = tempfile::tempdir().unwrap();
    let header = |builder| Header::open(write::<Visit>(builder, directory.path(), "a")).unwrap();
    let stored = header(WriterBuilder::new());
    assert_eq!(stored.value_schema().unwrap(), Some(Schema::of::<Visit>()));
    assert!(stored.metadata().map(|(name, _)| name).eq([b"writable.value.schema"]));
    assert_eq!(header(WriterBuilder::new().store_schema(false)).metadata().len(), 0);
}

#[test]
fn moved_fields_are_refused_unless_that_is_overridden() {
    let directory = tempfile::tempdir().unwrap();
    let path = write::<Visit>(WriterBuilder::new(), directory.path(), "a");
    let error = SequenceFileReader::<i32, Moved>::open(&path).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::SchemaMismatch);
    assert_says(&error, &["value schema", "millis", "index 0", "index 1"]);

    let reader = ReaderBuilder::new().check_schema(false).open(&path).unwrap();
    assert_eq!(reader.typed().unwrap().next().unwrap().unwrap(), (1, Moved::default()));
}

#[test]
fn a_later_version_or_a_renamed_field_still_reads() {
    let directory = tempfile::tempdir().unwrap();
    let path = write::<Visit>(WriterBuilder::new(), directory.path(), "a");
    let first = SequenceFileReader::open(&path).unwrap().next().unwrap();
    assert_eq!(first.unwrap(), (1, Later::default()));
    let first = SequenceFileReader::open(&path).unwrap().next().unwrap();
    assert_eq!(first.unwrap(), (1, Renamed::default()));

    let later = write::<Later>(WriterBuilder::new(), directory.path(), "b");
    let error = SequenceFileReader::<i32, Visit>::open(later).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::SchemaMismatch);
}

#[test]
fn appending_cannot_make_a_stored_schema_false() {
    let directory = tempfile::tempdir().unwrap();
    let path = &write::<Visit>(WriterBuilder::new(), directory.path(), "a");
    let builder = WriterBuilder::new().store_schema(false);
    assert!(builder.append_to::<i32, Renamed>(path).is_ok());
    let unknown = Header::open(path).unwrap().with_value_schema(None);
    for error in [
        builder.append_to::<i32, Later>(path).unwrap_err(),
        builder.append_to::<i32, Moved>(path).unwrap_err(),
        builder.append_to_raw(path, &unknown).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::SchemaMismatch);
    }
}

#[test]
fn merging_cannot_make_a_stored_schema_false() {
    let directory = tempfile::tempdir().unwrap();
    let (at, new) = (directory.path(), WriterBuilder::new);
    let (visit, renamed) = (&write::<Visit>(new(), at, "a"), &write::<Renamed>(new(), at, "b"));
    let later = &write::<Later>(new(), at, "later");
    let bare = &write::<Visit>(new().store_schema(false), at, "bare");
    let open = |paths: &[&PathBuf]| ReaderBuilder::new().open_all(paths);
    let schema = |reader: writable_io::RawReader| reader.header().value_schema().unwrap();

    assert_eq!(schema(open(&[visit, renamed]).unwrap()), Some(Schema::of::<Visit>()));
    assert_eq!(schema(open(&[visit, bare]).unwrap()), None);
    assert_eq!(schema(open(&[bare, visit]).unwrap()), None);
    let error = open(&[bare, visit, later]).unwrap_err();
    assert_eq!((error.kind(), error.path()), (ErrorKind::SchemaMismatch, Some(&**later)));
    let error = open(&[bare, visit]).unwrap().typed::<i32, Moved>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::SchemaMismatch);

    let unchecked = ReaderBuilder::new().check_schema(false).open_all([visit, later]);
    assert_eq!(schema(unchecked.unwrap()), None);
}

#[test]
fn an_unreadable_schema_stops_only_those_who_need_it() {
    let directory = tempfile::tempdir().unwrap();
    let builder = WriterBuilder::new().metadata("writable.value.schema", "from the future {");
    let path = write::<Visit>(builder, directory.path(), "a");
    assert_says(&SequenceFileReader::<i32, Visit>::open(&path).unwrap_err(), &["unreadable"]);
    assert_eq!(all(ReaderBuilder::new().open_all([&path, &path]).unwrap()).len(), 2);
}

#[derive(Debug, Writable, RawComparable)]
#[writable(java_class = "example.Day")]
struct Day {
    number: i32,
}

#[derive(Debug, Writable, RawComparable)]
#[writable(java_class = "example.Day")]
#[comparable(order(desc(number)))]
struct LatestFirst {
    number: i32,
}

#[test]
fn a_map_file_refuses_a_key_whose_order_has_changed() {
    let directory = tempfile::tempdir().unwrap();
    let mut writer = MapFileWriter::<Day, ()>::create(&directory).unwrap();
    writer.append(&Day { number: 1 }, &()).unwrap();
    writer.finish().unwrap();
    assert!(MapFileReader::<Day, ()>::open(&directory).is_ok());
    let error = MapFileReader::<LatestFirst, ()>::open(&directory).unwrap_err();
    assert_says(&error, &["another order", "number"]);

    let open = |builder: ReaderBuilder, order: &dyn RawComparator| {
        builder.open_map(&directory, order)?.typed::<LatestFirst, ()>().map(drop)
    };
    let (raw, decoding) =
        (WritableComparator::<LatestFirst>::new(), DecodingComparator::<LatestFirst>::new());
    for order in [&raw as &dyn RawComparator, &decoding] {
        assert_says(&open(ReaderBuilder::new(), order).unwrap_err(), &["another order", "number"]);
        open(ReaderBuilder::new().check_schema(false), order).unwrap();
    }
    // A comparator of the user's own makes no claim about the order.
    open(ReaderBuilder::new(), &|a: &[u8], b: &[u8]| a.cmp(b)).unwrap();
}

#[test]
fn a_map_file_in_another_order_does_not_claim_its_keys_own() {
    let latest_first = WritableComparator::<LatestFirst>::new();
    let by_hand = |a: &[u8], b: &[u8]| b.cmp(a);
    let other_bytes = WritableComparator::<(LatestFirst, ())>::new();
    for order in [&latest_first as &dyn RawComparator, &by_hand, &other_bytes] {
        let directory = tempfile::tempdir().unwrap();
        let mut writer = MapFileBuilder::new().create_with(&directory, order).unwrap();
        for number in [9, 7, 5] {
            writer.append(&Day { number }, &()).unwrap();
        }
        writer.finish().unwrap();

        assert_says(&MapFileReader::<Day, ()>::open(&directory).unwrap_err(), &["another order"]);
        let map = ReaderBuilder::new().open_map(&directory, order).unwrap();
        assert_eq!(map.typed::<Day, ()>().unwrap().get(&Day { number: 5 }).unwrap(), Some(()));
    }
}
