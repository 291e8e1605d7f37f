//! Adding to existing files.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use writable_io::{Codec, ErrorKind, Layout, WriterBuilder};

use crate::support::*;

fn file_with(bytes: &[u8]) -> (TempDir, PathBuf) {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("log");
    fs::write(&path, bytes).unwrap();
    (directory, path)
}

#[test]
fn appending_in_stages_gives_the_bytes_of_one_sitting() {
    let records = numbered(90);
    for builder in &each_layout()[..2] {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("log");
        for stage in [&records[..0], &records[..7], &[], &records[7..60], &[], &records[60..]] {
            let mut writer = builder.append_to_raw(&path, &opaque_header()).unwrap();
            stage.iter().for_each(|(key, value)| writer.append_raw(key, value).unwrap());
            writer.finish().unwrap();
        }
        let at_once = file_of(builder, &records);
        assert!(without_marker(&fs::read(path).unwrap()) == without_marker(&at_once));
    }
}

#[test]
fn hadoops_files_gain_records_and_lose_their_checksums() {
    for name in ["trailing-sync.seq", "record-gzip.seq", "block-snappy.seq", "block-deflate.seq"] {
        let (directory, path) = file_with(&sample_bytes(name));
        fs::write(directory.path().join(".log.crc"), "stale").unwrap();
        let mut writer =
            WriterBuilder::new().sync_interval(0).append_to::<i32, str>(&path).unwrap();
        writer.append(&7, "x").unwrap();
        writer.finish().unwrap();

        let file = fs::read(&path).unwrap();
        let expected = [records_at(sample(name)), vec![(vec![0, 0, 0, 7], b"\x01x".to_vec())]];
        assert_eq!(records_in(&file), expected.concat());
        let two_marks = sync_mark(&file).repeat(2);
        assert!(!file.windows(40).any(|window| window == two_marks));
        assert_eq!(names_in(&directory), ["log"]);
    }
}

#[test]
fn an_unfinished_append_leaves_the_file_as_it_was() {
    let before = sample_bytes("block-default.seq");
    let (_directory, path) = file_with(&before);
    let mut writer = WriterBuilder::new().append_to::<i32, str>(&path).unwrap();
    writer.append(&7, "x").unwrap();
    writer.flush().unwrap();
    assert_eq!(records_at(&path).len(), 301);
    let second = WriterBuilder::new().append_to::<i32, str>(&path);
    assert_says(&second.unwrap_err(), &["another writer"]);
    drop(writer);
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn a_torn_tail_is_refused() {
    let mut torn: Vec<Vec<u8>> = ["none.seq", "record-default.seq", "block-default.seq"]
        .map(sample_bytes)
        .map(|file| file[..file.len() - 3].to_vec())
        .into();
    torn.push([sample_bytes("none.seq"), vec![0; 4096]].concat());
    for file in torn {
        let (_directory, path) = file_with(&file);
        let error = WriterBuilder::new().append_to::<i32, str>(&path).unwrap_err();
        assert_says(&error, &["cannot append", "good records"]);
        assert_eq!(fs::read(&path).unwrap(), file);
    }
}

#[test]
fn a_tail_far_from_any_sync_mark_is_checked_too() {
    let records = [numbered(20), vec![(vec![], noise(3, 1_500_000))]].concat();
    let file = file_of(&WriterBuilder::new().sync_interval(100), &records);
    let append = |file| {
        let (_directory, path) = file_with(file);
        WriterBuilder::new().append_to_raw(path, &opaque_header()).map(drop)
    };
    append(&file).unwrap();
    let error = append(&file[..file.len() - 1]).unwrap_err();
    assert_eq!((error.kind(), error.good_records()), (ErrorKind::Truncated, Some(20)));
}

#[test]
fn the_header_cannot_change() {
    let (_directory, path) = file_with(&sample_bytes("block-deflate.seq"));
    let new = WriterBuilder::new;
    assert!(new().layout(Layout::Block).append_to::<i32, str>(&path).is_ok());
    for builder in
        [new().layout(Layout::Record), new().codec(Codec::ZLIB), new().metadata("a", "b")]
    {
        assert_says(&builder.append_to::<i32, str>(&path).unwrap_err(), &["cannot change"]);
    }
    assert_eq!(new().append_to::<i64, str>(&path).unwrap_err().kind(), ErrorKind::ClassMismatch);

    let (_directory, path) = file_with(&sample_bytes("v5-none.seq"));
    assert_eq!(new().append_to::<i32, str>(&path).unwrap_err().kind(), ErrorKind::Unsupported);
}
