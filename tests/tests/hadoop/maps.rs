//! `MapWritable` with users' classes inside.

use std::collections::{BTreeMap, HashMap};

use writable_core::hadoop::{AnyWritable, MapWritable, ObjectWritable, SortedMapWritable};
use writable_core::wire::{Encoded, Nullable, VLong};
use writable_core::{Schema, Writable, classes, from_slice, from_slice_into, to_vec};
use writable_io::{SequenceFileReader, SequenceFileWriter};

use crate::dynamic;

#[derive(Debug, PartialEq, Writable)]
#[writable(java_class = "a.Point")]
struct Point(i8, i8);

#[derive(Debug, PartialEq, Writable)]
#[writable(java_class = "a.Folder")]
struct Folder {
    #[writable(with = Nullable<MapWritable>)]
    properties: Option<BTreeMap<String, Property>>,
}

classes! {
    #[derive(Debug, PartialEq)]
    enum Property {
        Point(Point),
        Folder(Folder),
        Count(i64 as VLong),
        Nested(MapWritable<String, Property>),
        Other(AnyWritable),
    }
}

type Properties = MapWritable<String, Property>;

fn one(value: Property) -> Properties {
    [("k".to_owned(), value)].into_iter().collect()
}

#[test]
fn classes_may_hold_the_map_again_and_the_schema_says_so() {
    let schema = Schema::of::<Properties>().to_string();
    assert_eq!(
        schema,
        "v1 map_writable<Point, Folder>; struct Point(i8, i8) java_class = a.Point; \
         struct Folder { properties: nullable<map_writable<Point, Folder>> } java_class = a.Folder"
    );
    let inner = Property::Nested(one(Property::Point(Point(1, 2))));
    let properties = [("n".into(), Property::Count(3)), ("p".into(), inner)];
    let map = one(Property::Folder(Folder { properties: Some(properties.into()) }));

    let (bytes, dynamic) = (to_vec(&map).unwrap(), dynamic(&schema));
    let json = r#"{"k":{"a.Folder":{"properties":{"n":{"VLongWritable":3},"p":{"MapWritable":{"k":{"a.Point":[1,2]}}}}}}}"#;
    assert_eq!(dynamic.to_json(&dynamic.decode(&bytes).unwrap()).unwrap(), json);
    assert_eq!(dynamic.encode(&dynamic.from_json(json).unwrap()).unwrap(), bytes);
    assert_eq!(from_slice::<Properties>(&bytes).unwrap(), map);
}

#[test]
fn a_file_of_maps_is_held_to_the_classes_in_its_schema() {
    let directory = tempfile::tempdir().unwrap();
    let (path, map) = (directory.path().join("maps"), one(Property::Point(Point(1, 2))));
    let mut writer = SequenceFileWriter::<Encoded<i64, VLong>, Properties>::create(&path).unwrap();
    writer.append(&Encoded::new(300), &map).unwrap();
    writer.finish().unwrap();

    let mut reader = SequenceFileReader::<Encoded<i64, VLong>, Properties>::open(&path).unwrap();
    assert_eq!(reader.next().unwrap().unwrap(), (Encoded::new(300), map));
    let error = SequenceFileReader::<Encoded<i64, VLong>, MapWritable>::open(&path).unwrap_err();
    assert!(error.to_string().contains("Point"), "{error}");
}

#[test]
fn a_value_of_another_class_is_refused_by_name() {
    let bytes = to_vec(&one(Property::Count(1))).unwrap();
    assert_eq!(
        from_slice::<MapWritable<String, i64>>(&bytes).unwrap_err().to_string(),
        "[0]: expected the class \"org.apache.hadoop.io.LongWritable\", \
         found \"org.apache.hadoop.io.VLongWritable\" (at byte 9)"
    );
}

#[test]
fn a_table_may_outlive_its_entries_but_not_the_next_read() {
    let mut map: MapWritable = [("k".into(), 1.5f64.into())].into_iter().collect();
    map = from_slice(&to_vec(&map).unwrap()).unwrap();
    assert_eq!(map.insert("k".into(), 7.into()), Some(1.5f64.into()));
    assert_eq!(to_vec(&map).unwrap()[0], 1, "DoubleWritable is still in the table");
    let plain: Encoded<HashMap<String, i32>, MapWritable> =
        from_slice(&to_vec(&map).unwrap()).unwrap();
    assert_eq!(plain["k"], 7);

    let fresh = to_vec(&plain).unwrap();
    from_slice_into(&fresh, &mut map).unwrap();
    assert_eq!(to_vec(&map).unwrap(), fresh);
}

#[test]
fn a_hash_maps_bytes_do_not_depend_on_its_order() {
    let entries = || (0..50).map(|number| (number.to_string(), number));
    let ordered = to_vec(&Encoded::<BTreeMap<_, i32>, SortedMapWritable>::new(entries().collect()));
    let hashed = to_vec(&Encoded::<HashMap<_, i32>, MapWritable>::new(entries().collect()));
    assert_eq!(hashed.unwrap(), ordered.unwrap());
}

#[test]
fn an_object_may_be_of_a_users_class() {
    let object = ObjectWritable::of(Point(1, 2));
    let bytes = to_vec(&object).unwrap();
    assert_eq!(bytes, b"\0\x07a.Point\0\x07a.Point\x01\x02");
    assert_eq!(from_slice::<ObjectWritable<Point>>(&bytes).unwrap(), object);
    let dynamic = dynamic(&Schema::of::<ObjectWritable<Point>>().to_string());
    let text = dynamic.to_text(&dynamic.decode(&bytes).unwrap()).unwrap();
    assert_eq!(text, "OW[class=class a.Point,value=Point(1, 2)]");
}

#[test]
fn what_java_would_cut_or_misread_is_not_written() {
    #[derive(Writable)]
    struct Call {
        argument: ObjectWritable,
    }

    let arguments = [
        ObjectWritable::String("x".repeat(65_536)),
        ObjectWritable::Array { class: "int".into(), items: Vec::new() },
        ObjectWritable::Enum { class: "int".into(), name: "A".into() },
        ObjectWritable::Instance { class: "java.lang.String".into(), value: "a".into() },
    ];
    for argument in arguments {
        assert_eq!(to_vec(&Call { argument }).unwrap_err().field_path(), "Call.argument");
    }
}
