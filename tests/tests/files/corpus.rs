//! Files that other people's systems wrote.

use writable_core::{DataInput, SliceInput};
use writable_io::{RawMapFileReader, RawReader};
use writable_tests::data;

use crate::support::*;

#[test]
#[ignore = "needs WRITABLE_CORPUS"]
fn every_file_gives_its_manifests_records() {
    for line in data::json_lines(&data::corpus("manifest.jsonl")) {
        let path = data::corpus(line["path"].as_str().unwrap());
        assert_matches(&line, RawReader::open(path).unwrap());
    }
}

#[test]
#[ignore = "needs WRITABLE_CORPUS"]
fn every_key_of_every_map_file_is_found() {
    fn text(key: &[u8]) -> &[u8] {
        let mut input = SliceInput::new(key);
        input.read_vint().unwrap();
        input.remaining()
    }
    let mut found = 0;
    for line in data::json_lines(&data::corpus("manifest.jsonl")) {
        let Some(directory) = line["path"].as_str().unwrap().strip_suffix("/data") else {
            continue;
        };
        let content: fn(&[u8]) -> &[u8] =
            if line["key_class"] == "UTF8" { |key| &key[2..] } else { text };
        let order = |a: &[u8], b: &[u8]| content(a).cmp(content(b));
        let mut map = RawMapFileReader::open(data::corpus(directory), order).unwrap();
        let mut records = records_at(data::corpus(directory));
        records.dedup_by(|later, first| later.0 == first.0);
        for (key, value) in records {
            assert_eq!(map.get(&key).unwrap(), Some(&value[..]), "{directory}");
            found += 1;
        }
    }
    assert!(found > 0);
}
