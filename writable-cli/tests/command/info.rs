//! `info` and `count`.

use std::fs;

use serde_json::{Value, json};
use writable_io::{Codec, Header, WriterBuilder};

use crate::support::*;

fn info(scratch: &Scratch, path: &str) -> Value {
    serde_json::from_str(&scratch.run(&["info", path, "--json"]).ok()).unwrap()
}

#[test]
fn info_and_count_say_what_hadoop_says() {
    let scratch = Scratch::new();
    for line in manifest() {
        let path = sample(line["file"].as_str().unwrap());
        let info = info(&scratch, &path);
        assert_eq!(info["codec_class"], line["codec"], "{path}");
        let spelled_in_full = !path.ends_with("alias-names.seq");
        let fields = ["version", "layout", "key_class", "value_class"];
        for field in &fields[..if spelled_in_full { 4 } else { 2 }] {
            assert_eq!(info[field], line[field], "{path}");
        }
        let metadata = line["metadata"].as_array().unwrap();
        assert_eq!(info["metadata"].as_object().unwrap().len(), metadata.len());
        assert!(metadata.iter().all(|e| info["metadata"][e[0].as_str().unwrap()] == e[1]));
        assert_eq!(scratch.run(&["count", &path]).ok(), format!("{}\n", line["records"]));
    }
}

#[test]
fn info_shows_stored_schemas_once() {
    let scratch = Scratch::new();
    scratch.write_visits("visits");
    let schema = "v1 struct Visit { at: vlong, url: text } java_class = example.Visit \
                  order(url, desc(at))";
    assert_eq!(info(&scratch, "visits")["key_schema"], schema);
    let text = scratch.run(&["info", "visits"]).ok();
    assert!(text.contains(&format!("\nkey schema    {schema}\n")), "{text}");
    assert!(text.contains("\nvalue schema  v1 struct Page") && !text.contains("metadata"));
}

#[test]
fn info_needs_no_codec_and_no_readable_schema() {
    let scratch = Scratch::new();
    let codec = Codec::custom("example.OddCodec", || Unused);
    let builder = WriterBuilder::new().codec(codec).metadata("writable.key.schema", "v9 ?");
    builder.create_raw(scratch.path("odd"), &Header::new("a", "b")).unwrap().finish().unwrap();

    let text = scratch.run(&["info", "odd"]).ends(0, &["odd: the stored key schema is unreadable"]);
    assert!(text.contains("example.OddCodec") && text.contains("writable.key.schema = v9 ?"));
    scratch.run(&["count", "odd"]).ends(1, &["odd: ", "example.OddCodec"]);
}

struct Unused;

impl writable_io::codec::Coder for Unused {
    fn compress(&mut self, _: &[u8], _: &mut Vec<u8>) -> std::io::Result<()> {
        unreachable!("the file has no records")
    }

    fn decompress(
        &mut self,
        _: &[u8],
        _: &mut writable_io::codec::Decompressed,
    ) -> std::io::Result<()> {
        unreachable!("the file has no records")
    }
}

#[test]
fn a_path_is_a_file_a_job_a_map_file_or_standard_input() {
    let scratch = Scratch::new();
    scratch.copy("block-snappy.seq", "job/part-r-00000");
    scratch.copy("metadata.seq", "job/part-r-00001");
    scratch.write("job/_SUCCESS", "");
    scratch.write("job/.part-r-00000.crc", "crc");
    let (map, piped) = (sample("mapfile-block"), fs::read(sample("partitions.seq")).unwrap());

    assert_eq!(scratch.pipe(&piped, &["count", "job", "-", &map]).ok(), "1313\n");
    assert_eq!(scratch.pipe(&piped, &["cat", "job", "-", &map]).ok().lines().count(), 1313);
    let job = info(&scratch, "job");
    assert_eq!([&job["files"], &job["codec"]], [&json!(2), &json!("snappy")]);
    assert_eq!(info(&scratch, &map)["value_class"], "org.apache.hadoop.io.IntWritable");
    assert!(scratch.pipe(&piped, &["info", "-"]).ok().contains("layout        record\n"));
    scratch.pipe(&piped, &["count", "-", "-"]).ends(2, &["twice"]);
}
