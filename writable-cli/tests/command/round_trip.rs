//! `cat --format json` and then `import` gives back the same serialized records.

use writable_core::Schema;
use writable_io::SequenceFileReader;

use crate::cat::{vectors_by_class, write_vectors};
use crate::support::*;

fn copy_by_json(scratch: &Scratch, path: &str, cat_args: &[&str], import_args: &[&str]) {
    let json = scratch.run(&[&["cat", path, "--format=json"], cat_args].concat()).ends(0, &[]);
    for line in json.lines() {
        serde_json::from_str::<serde_json::Value>(line).unwrap();
    }
    scratch.pipe(json, &[&["import", "-", "-fo", "copy"], cat_args, import_args].concat()).ok();
}

#[test]
fn of_hadoops_types() {
    let scratch = Scratch::new();
    for (class, vectors) in vectors_by_class() {
        write_vectors(&scratch, "file", &class, &vectors);
        let short = class.rsplit('.').next().unwrap();
        copy_by_json(&scratch, "file", &[], &["--key-class", &class, "--value-class", short]);
        assert_eq!(scratch.records("copy"), scratch.records("file"), "{class}");
        assert_eq!(scratch.header("copy"), scratch.header("file"));
    }
}

#[test]
fn of_hadoops_samples_whether_their_classes_are_known_or_not() {
    let scratch = Scratch::new();
    for line in manifest().iter().filter(|line| line["layout"] == "none") {
        let path = sample(line["file"].as_str().unwrap());
        copy_by_json(&scratch, &path, &[], &["--like", &path]);
        assert_eq!(line["sha256"], digest(&scratch.records("copy")), "{path}");
    }
}

#[test]
fn of_derived_types() {
    let scratch = Scratch::new();
    scratch.write_visits("visits");
    let [visit, page] = [Schema::of::<Visit>(), Schema::of::<Page>()].map(|s| s.to_string());
    for args in [&["--like", "visits"][..], &["--key-schema", &visit, "--value-schema", &page]] {
        copy_by_json(&scratch, "visits", &[], args);
        assert_eq!(scratch.records("copy"), scratch.records("visits"));
        assert_eq!(scratch.header("copy"), scratch.header("visits"));
    }
    let typed = SequenceFileReader::<Visit, Page>::open(scratch.path("copy")).unwrap();
    assert!(typed.map(|record| record.unwrap().0).eq(visits().into_iter().map(|visit| visit.0)));
}

#[test]
fn of_a_class_described_by_hand_whose_schema_is_then_stored() {
    let (scratch, name) = (Scratch::new(), "start-end-date.seq");
    let classes = ["--key-class", "example.StartEndDate", "--value-class", "Text"];
    copy_by_json(&scratch, &sample(name), &["--key-schema", PERIOD], &classes);
    assert_eq!(manifest_line(name)["sha256"], digest(&scratch.records("copy")));
    let stored = scratch.header("copy").key_schema().unwrap().unwrap();
    assert_eq!(stored.java_class(), Some("example.StartEndDate"));
    assert!(scratch.run(&["cat", "copy"]).ok().contains("{start="));
}
