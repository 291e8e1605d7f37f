//! Real Hadoop reads what we write.

use std::fs;

use writable_io::{Codec, Header, Layout, MapFileBuilder, RawReader, WriterBuilder};
use writable_tests::jvm::{self, Javac};

use crate::support::*;

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn hadoop_reads_every_layout_and_codec() {
    let empty = (vec![], vec![]);
    let contents = [
        vec![],
        [vec![empty.clone(); 3], numbered(200), vec![(vec![], b"value".to_vec())]].concat(),
        vec![empty.clone(); 10],
        vec![(vec![1], noise(1, 3 << 20)), empty, (noise(2, 300_000), vec![0; 600_000])],
    ];
    let directory = tempfile::tempdir().unwrap();
    let mut files = Vec::new();
    for builder in each_compression() {
        let builder = builder.block_size(1000).sync_interval(1000).threads(2).metadata("by", "é");
        for records in &contents {
            let path = directory.path().join(files.len().to_string());
            fs::write(&path, file_of(&builder, records)).unwrap();
            files.push((path, digest(records)));
        }
    }
    for name in ["trailing-sync.seq", "record-bzip2.seq", "block-lz4.seq"] {
        let (path, records) = (directory.path().join(name), records_at(sample(name)));
        fs::copy(sample(name), &path).unwrap();
        let header = Header::open(&path).unwrap();
        for stage in [&[][..], &records] {
            let mut writer =
                WriterBuilder::new().sync_interval(1).append_to_raw(&path, &header).unwrap();
            stage.iter().for_each(|(key, value)| writer.append_raw(key, value).unwrap());
            writer.finish().unwrap();
        }
        files.push((path, digest(&[records.clone(), records].concat())));
    }

    for ((path, expected), line) in files.iter().zip(jvm::digest(files.iter().map(|file| &file.0)))
    {
        assert_eq!(line["sha256"], *expected, "{line}");
        assert_matches(&line, RawReader::open(path).unwrap());
    }
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn hadoop_finds_keys_in_our_map_files() {
    let directory = tempfile::tempdir().unwrap();
    let path = |name: &str| directory.path().join(name).into_os_string().into_string().unwrap();
    let key = |n: i32| format!("key{n:05}é");
    let (mut queries, mut expected) = (String::new(), Vec::new());
    let mut ask = |query: String, answer: Option<String>| {
        queries += &format!("{query}\n");
        expected.push((query, answer.unwrap_or("null".to_owned())));
    };

    let blocks = WriterBuilder::new().codec(Codec::SNAPPY).block_size(3000).threads(2);
    let plain = WriterBuilder::new().sync_interval(500);
    for (name, data) in [("a", plain.clone()), ("b", plain.layout(Layout::Record)), ("c", blocks)] {
        let (builder, path) = (MapFileBuilder::new().data(data), path(name));
        let mut writer = builder.bloom_filter(300, 0.005).create(&path).unwrap();
        (0..1000).for_each(|i| writer.append(&key(2 * i), &i).unwrap());
        writer.finish().unwrap();
        for n in (0..2001).rev() {
            let value = (n % 2 == 0 && n < 2000).then(|| (n / 2).to_string());
            ask(format!("map\t{path}\t{}", key(n)), value.clone());
            ask(format!("bloom\t{path}\t{}", key(n)), value);
            ask(format!("closest\t{path}\t{}", key(n)), (n < 1999).then(|| key(n + n % 2)));
        }
    }
    let mut set = MapFileBuilder::new().create_set(path("set")).unwrap();
    let mut array = MapFileBuilder::new().create_array(path("array")).unwrap();
    for i in 0..300 {
        set.append(&key(2 * i)).and_then(|()| array.append(&key(i))).unwrap();
        ask(format!("set\t{}\t{}", path("set"), key(i)), Some((i % 2 == 0).to_string()));
        ask(format!("array\t{}\t{i}", path("array")), Some(key(i)));
    }
    set.finish().and_then(|()| array.finish()).unwrap();

    let classes = Javac::hadoop().folder(jvm::sources("files")).compile();
    let answers = classes.run("LookUp", &[], queries.as_bytes());
    assert_eq!(answers.lines().count(), expected.len());
    for (answer, (query, expected)) in answers.lines().zip(expected) {
        assert_eq!(answer, expected, "{query}");
    }
}
