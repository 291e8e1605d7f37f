//! What no vector can pin, judged by Hadoop: our compressed bytes, and our choice of class ids.

use writable_core::hadoop::{
    AnyWritable, CompressedWritable, EnumSetWritable, Gzip, MapWritable, Md5Hash, ObjectWritable,
};
use writable_core::wire::{Encoded, List};
use writable_core::{Writable, to_vec};
use writable_tests::jvm::{self, Javac};

use crate::dynamic;

/// What Hadoop prints for each value, having read them all into one instance.
fn shown<T: Writable>(kind: &str, values: &[T]) -> Vec<String> {
    let javac = Javac::hadoop().file(jvm::sources("generator/example/Types.java"));
    let classes = javac.file(jvm::sources("containers/Show.java")).compile();
    let input: String =
        values.iter().map(|value| hex::encode(to_vec(value).unwrap()) + "\n").collect();
    classes.run("Show", &[kind], input.as_bytes()).lines().map(String::from).collect()
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn one_java_map_reads_records_of_changing_classes_and_prints_them_as_we_do() {
    let (colour, writable) = ("example.Types$Color", "org.apache.hadoop.io.Writable");
    let objects = [
        ObjectWritable::Char(233),
        ObjectWritable::Float(1e10),
        ObjectWritable::String("a".into()),
        ObjectWritable::Null { class: "java.lang.String".into() },
        ObjectWritable::Enum { class: colour.into(), name: "RED".into() },
        ObjectWritable::Instance { class: writable.into(), value: 7.into() },
        ObjectWritable::of("a".into()),
    ];
    let others = [
        AnyWritable::Short(1),
        AnyWritable::Double(2.5),
        AnyWritable::EnumSet(EnumSetWritable {
            class: colour.into(),
            constants: Some(vec!["BLUE".into()]),
        }),
        AnyWritable::Byte(3),
        AnyWritable::Utf8("é😀".into()),
        AnyWritable::Md5(Md5Hash([0xab; 16])),
        AnyWritable::Map([(1i8.into(), 2i16.into())].into_iter().collect()),
    ];
    let values = others.into_iter().chain(objects.map(|object| AnyWritable::Object(object.into())));
    let maps: Vec<MapWritable> =
        values.map(|value| [("k".into(), value)].into_iter().collect()).collect();

    let dynamic = dynamic("map_writable");
    let ours = maps.iter().map(|map| {
        let value = dynamic.decode(&to_vec(map).unwrap()).unwrap();
        // So the dynamic code would choose the same ids.
        assert!(!dynamic.to_json(&value).unwrap().contains("@classes"));
        dynamic.to_text(&value).unwrap()
    });
    assert_eq!(shown("map", &maps), ours.collect::<Vec<_>>());
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn hadoop_reads_our_compressed_fields() {
    let texts = [String::new(), "é😀".repeat(50_000)];
    assert_eq!(shown("packed", &texts.clone().map(CompressedWritable)), texts);

    let lists = [Some(vec![Some("é".to_owned()), None, Some(String::new())]), None];
    assert_eq!(
        shown("strings", &lists.map(Encoded::<_, List<Gzip>>::new)),
        ["[é, null, ]", "null"]
    );
}
