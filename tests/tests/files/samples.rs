//! The files that Hadoop wrote.

use std::io::{self, Read};

use writable_io::{Header, Layout, RawReader, WriterBuilder};

use crate::support::*;

#[test]
fn every_sample_gives_its_manifests_records() {
    for line in manifest() {
        let reader = RawReader::open(sample(line["file"].as_str().unwrap())).unwrap();
        assert_eq!(line["header_length"], reader.position());
        assert_eq!(line["length"].as_u64(), reader.total_len());
        let text = |bytes| std::str::from_utf8(bytes).unwrap();
        let metadata: Vec<_> =
            reader.header().metadata().map(|(k, v)| [text(k), text(v)]).collect();
        assert_eq!(line["metadata"], serde_json::json!(metadata));
        assert_matches(&line, reader);
    }
}

/// Gives a byte at a time, and is interrupted before each.
struct Trickle<'a>(&'a [u8], bool);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        if self.1 { Err(io::ErrorKind::Interrupted.into()) } else { self.0.read(&mut out[..1]) }
    }
}

#[test]
fn a_stream_that_trickles_gives_the_same_records() {
    for line in manifest() {
        let file = sample_bytes(line["file"].as_str().unwrap());
        assert_matches(&line, RawReader::from_reader(Trickle(&file, false)).unwrap());
    }
}

#[test]
fn uncompressed_files_are_rewritten_byte_for_byte() {
    let usual = WriterBuilder::new();
    let dense = usual.clone().sync_interval(2000);
    for (name, builder) in [
        ("none.seq", &dense),
        ("metadata.seq", &dense),
        ("null-null.seq", &dense),
        ("header-only-none.seq", &dense),
        ("default-sync-interval.seq", &usual),
    ] {
        let header = Header::open(sample(name)).unwrap();
        let mut writer = builder.from_writer_raw(Vec::new(), &header).unwrap();
        for (key, value) in records_at(sample(name)) {
            writer.append_raw(&key, &value).unwrap();
        }
        let ours = writer.into_inner().unwrap();
        assert!(without_marker(&ours) == without_marker(&sample_bytes(name)), "{name}");
    }
}

#[test]
fn blocks_end_where_hadoops_do() {
    /// The number of records in each block.
    fn blocks(file: &[u8]) -> Vec<usize> {
        let mut reader = RawReader::from_reader(file).unwrap();
        let ends: Vec<u64> =
            std::iter::from_fn(|| reader.next_raw().unwrap().is_some().then(|| reader.position()))
                .collect();
        ends.chunk_by(|a, b| a == b).map(<[u64]>::len).collect()
    }
    let hadoops = sample_bytes("block-default.seq");
    let builder = WriterBuilder::new().layout(Layout::Block).block_size(2000);
    assert!(blocks(&hadoops).len() > 3);
    assert_eq!(blocks(&file_of(&builder, &records_in(&hadoops))), blocks(&hadoops));
}

#[test]
fn an_old_header_is_copied_as_version_6_with_full_names() {
    for name in ["alias-names.seq", "v4-block-default.seq"] {
        let old = Header::open(sample(name)).unwrap();
        let file = WriterBuilder::new().from_writer_raw(Vec::new(), &old).unwrap().into_inner();
        let file = file.unwrap();
        assert!(file.starts_with(b"SEQ\x06") && file[5..].starts_with(b"org.apache.hadoop.io."));
        assert_eq!(Header::from_reader(&file[..]).unwrap().codec(), old.codec());
    }
}
