//! Files of Hadoop's `JavaSerialization`.

use writable_io::Header;
use writable_tests::data;

use crate::support::*;

#[test]
fn hadoops_sample_prints_sorts_and_answers() {
    let (scratch, path) = (Scratch::new(), sample("java-serialization-block.seq"));
    let key = |i| if i == 7 { "\0é😀".into() } else { format!("key{i}") };
    let mut lines: Vec<_> =
        (0..100i64).map(|i| format!("{}\t{}\n", key(i), (i - 50) * 1_000_000_007)).collect();
    assert_eq!(scratch.run(&["cat", &path]).ok(), lines.concat());

    scratch.run(&["sort", &path, "-o", "map", "--map-file"]).ok();
    lines.sort();
    assert_eq!(scratch.run(&["cat", "map"]).ok(), lines.concat());
    assert_eq!(scratch.run(&["get", "map", "key51"]).ok(), "1000000007\n");
}

#[test]
fn each_simple_class_goes_through_json_with_the_jdks_bytes() {
    let (scratch, mut shown) = (Scratch::new(), Vec::new());
    for vector in data::vectors("java_serialization") {
        let record = [(Vec::new(), data::unhex(&vector["hex"]))];
        let header = Header::new("null", vector["class"].as_str().unwrap());
        scratch.write_records("file", &header, &record);
        let json = scratch.run(&["cat", "file", "--format=json"]).ends(0, &[]);
        scratch.pipe(&json, &["import", "-", "-fo", "copy", "--like", "file"]).ok();
        assert_eq!(scratch.records("copy"), record);
        if !json.contains("@bytes") {
            shown.push(
                serde_json::from_str::<serde_json::Value>(&json).unwrap()["value"].to_string(),
            );
        }
    }
    let expected = r#""" "a" "a\u0000é😀" 0 -2 "9223372036854775807" 7 -2 -2 true 1.0 1.0 -1"#;
    assert_eq!(shown.join(" "), expected);
}

#[test]
fn half_a_surrogate_pair_is_not_damage() {
    let scratch = Scratch::new();
    let record = [(Vec::new(), b"\x79\x74\0\x03\xed\xa0\xbd".to_vec())];
    scratch.write_records("file", &Header::new("null", "java.lang.String"), &record);
    scratch.run(&["verify", "file"]).ok();
    scratch.run(&["cat", "file"]).ends(1, &["surrogate", "--value-schema opaque"]);
}
