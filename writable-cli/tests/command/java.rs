//! `java`.

use std::fs;

use writable_core::Schema;
use writable_io::Header;
use writable_jvm::codegen;

use crate::support::*;

#[test]
fn the_stored_schemas_give_what_the_rust_types_do() {
    let scratch = Scratch::new();
    scratch.write_visits("visits");
    let listed = "src/example/Visit.java\nsrc/example/Page.java\nsrc/example/Source.java\n";
    for _again in 0..2 {
        assert_eq!(scratch.run(&["java", "visits", "-o", "src"]).ok().replace('\\', "/"), listed);
    }
    for schema in [Schema::of::<Visit>(), Schema::of::<Page>()] {
        for source in codegen::generate(&schema).unwrap() {
            let written = fs::read_to_string(scratch.path("src").join(source.path())).unwrap();
            assert_eq!(written, source.text());
        }
    }

    scratch.write("mine/example/Page.java", "class Page {}");
    scratch.run(&["java", "visits", "-o", "mine"]).ends(1, &["Page.java", "not generated"]);
    assert_eq!(fs::read_dir(scratch.path("mine/example")).unwrap().count(), 1);
}

#[test]
fn a_given_schema_takes_the_class_that_the_header_names() {
    let (scratch, path) = (Scratch::new(), sample("start-end-date.seq"));
    scratch.run(&["java", &sample("none.seq"), "-o", "src"]).ends(1, &["Hadoop's own"]);
    scratch.run(&["java", &path, "-o", "src"]).ends(1, &["StartEndDate", "--key-schema"]);
    assert!(scratch.names().is_empty());
    scratch.run(&["java", &path, "-o", "src", "--key-schema", PERIOD]).ok();
    assert!(scratch.path("src/example/StartEndDate.java").is_file());

    scratch.write_records("half", &Header::new("example.Key", "example.Value"), &[]);
    let half = scratch.run(&["java", "half", "-o", "src", "--key-schema", PERIOD]);
    half.ends(0, &["example.Value has no stored schema"]);
}

#[test]
fn what_java_cannot_have_writes_nothing() {
    let scratch = Scratch::new();
    for (class, schema, cause) in [
        ("../../Outside", "struct { a: i32 }", "Outside"),
        ("example.Key", "struct Key { id: opaque }", "Key.id"),
    ] {
        let header = Header::new(class, "null").with_key_schema(Some(&schema.parse().unwrap()));
        scratch.write_records("file", &header, &[]);
        scratch.run(&["java", "file", "-o", "a/b/src"]).ends(1, &["file: the key schema", cause]);
        assert_eq!(scratch.names(), ["file"]);
    }
}
