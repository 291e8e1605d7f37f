use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use writable_core::dynamic::DynamicType;
use writable_core::wire::{IntString, JavaLang, Millis, Nullable, Utf, VInt, VList, VLong};
use writable_core::{RawComparable, Schema, Writable, hash_code, to_vec};
use writable_io::{
    Codec, Header, Layout, MapFileBuilder, MapFileReader, SequenceFileReader, WriterBuilder,
};

#[derive(Clone, Debug, Writable, RawComparable)]
#[writable(java_class = "stored.Visit")]
#[comparable(order(url, desc(at), source), group(BY_URL(url)))]
struct Visit {
    #[writable(with = Millis)]
    at: SystemTime,
    url: String,
    source: Source,
}

#[derive(Clone, Debug, Writable, RawComparable)]
#[writable(java_class = "stored.Source", tag = byte)]
enum Source {
    Direct,
    #[writable(tag = 5)]
    Link(#[writable(with = Utf)] String, u16),
}

#[derive(Debug, PartialEq, Writable)]
#[writable(java_class = "stored.Page", version = 1)]
struct Page {
    /// Pins the partition that the key went to.
    key_hash: i32,
    #[writable(with = VLong)]
    size: i64,
    #[writable(with = IntString)]
    title: Option<String>,
    #[writable(with = VList<(JavaLang, Nullable<VInt>)>)]
    links: BTreeMap<String, Option<i32>>,
    scores: (f32, [f64; 2]),
    body: Vec<u8>,
}

fn record(index: u16) -> (Visit, Page) {
    let (number, odd) = (i32::from(index), index % 2 == 1);
    let visit = Visit {
        at: SystemTime::UNIX_EPOCH - Duration::from_millis(index.into()),
        url: format!("https://example.org/é/{:02}", index / 3),
        source: if odd { Source::Link("\0😀".into(), u16::MAX - index) } else { Source::Direct },
    };
    let page = Page {
        key_hash: hash_code(&visit),
        size: -1 << index,
        title: odd.then(|| format!("page {index}")),
        links: [("a".into(), None), ("b".into(), Some(100 * number))].into(),
        scores: (f32::from(index) / 4.0, [-0.0, f64::INFINITY]),
        body: vec![index as u8; usize::from(index % 4)],
    };
    (visit, page)
}

fn records() -> Vec<(Visit, Page)> {
    (0..20).map(record).collect()
}

fn files() -> Vec<(String, WriterBuilder)> {
    let small = WriterBuilder::new().sync_interval(500).block_size(800).metadata("note", "é");
    let blocks = ["zlib", "gzip", "bzip2", "snappy", "lz4", "zstd"].map(|codec| {
        (format!("block-{codec}.seq"), small.clone().codec(codec.parse::<Codec>().unwrap()))
    });
    let others =
        [("record.seq".into(), small.clone().layout(Layout::Record)), ("none.seq".into(), small)];
    blocks.into_iter().chain(others).collect()
}

fn write(folder: &Path) {
    for (name, builder) in files() {
        let mut writer = builder.create(folder.join(name)).unwrap();
        records().iter().for_each(|(key, value)| writer.append(key, value).unwrap());
        writer.finish().unwrap();
    }
    let builder = MapFileBuilder::new().index_interval(4).bloom_filter(20, 0.01);
    let mut map = builder.create(folder.join("map")).unwrap();
    records().iter().for_each(|(key, value)| map.append(key, value).unwrap());
    map.finish().unwrap();

    let pair = DynamicType::new(&Schema::of::<(Visit, Page)>());
    let line =
        |record| pair.to_json(&pair.decode(&to_vec(record).unwrap()).unwrap()).unwrap() + "\n";
    fs::write(folder.join("records.jsonl"), records().iter().map(line).collect::<String>())
        .unwrap();
}

fn pinned() -> PathBuf {
    writable_tests::data::path("stored/0.1")
}

#[test]
fn every_layout_and_codec_opens() {
    let fresh = tempfile::tempdir().unwrap();
    write(fresh.path());
    for (name, _) in files() {
        for folder in [&pinned(), fresh.path()] {
            let reader = SequenceFileReader::<Visit, Page>::open(folder.join(&name)).unwrap();
            assert_eq!(reader.map(Result::unwrap).collect::<Vec<_>>(), records(), "{name}");
        }
    }
}

#[test]
fn the_stored_schemas_still_describe_the_types_and_the_json() {
    let header = Header::open(pinned().join("none.seq")).unwrap();
    assert_eq!(header.key_schema().unwrap(), Some(Schema::of::<Visit>()));
    assert_eq!(header.value_schema().unwrap(), Some(Schema::of::<Page>()));

    let pair = DynamicType::new(&Schema::of::<(Visit, Page)>());
    let lines = fs::read_to_string(pinned().join("records.jsonl")).unwrap();
    let imported = lines.lines().map(|line| pair.encode(&pair.from_json(line).unwrap()).unwrap());
    assert!(imported.eq(records().iter().map(|record| to_vec(record).unwrap())));
}

#[test]
fn a_later_version_of_the_struct_reads_the_file() {
    #[derive(Writable)]
    #[writable(java_class = "stored.Page", version = 2)]
    struct NextPage {
        key_hash: i32,
        #[writable(since = 2)]
        language: String,
        #[writable(with = VLong)]
        length: i64,
        #[writable(with = IntString, until = 1)]
        title: Option<String>,
        #[writable(with = VList<(JavaLang, Nullable<VInt>)>)]
        links: BTreeMap<String, Option<i32>>,
        scores: (f32, [f64; 2]),
        body: Vec<u8>,
    }
    let reader = SequenceFileReader::<Visit, NextPage>::open(pinned().join("none.seq")).unwrap();
    let read = reader.map(Result::unwrap).map(|(_, page)| (page.language, page.length, page.title));
    assert!(read.eq(records().into_iter().map(|(_, page)| (String::new(), page.size, page.title))));
}

#[test]
fn the_map_file_finds_every_key() {
    let map = MapFileReader::<Visit, Page>::open(pinned().join("map")).unwrap();
    let mut map = map.with_bloom_filter().unwrap();
    for (key, value) in records() {
        assert_eq!(map.get(&key).unwrap(), Some(value));
    }
    assert_eq!(map.get(&record(20).0).unwrap(), None);
}

#[test]
fn the_file_can_be_appended_to() {
    let folder = tempfile::tempdir().unwrap();
    let (path, (key, value)) = (&folder.path().join("copy.seq"), record(20));
    fs::copy(pinned().join("block-zlib.seq"), path).unwrap();
    let mut writer = WriterBuilder::new().append_to(path).unwrap();
    writer.append(&key, &value).unwrap();
    writer.finish().unwrap();
    let reader = SequenceFileReader::<Visit, Page>::open(path).unwrap();
    assert!(reader.map(Result::unwrap).eq((0..=20).map(record)));
}
