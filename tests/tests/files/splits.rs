//! Sharing a file out by byte ranges.

use std::io::{Cursor, Seek, SeekFrom};
use std::ops::Range;

use writable_io::{ErrorKind, RawReader, ReaderBuilder, SequenceFileReader};

use crate::support::*;

fn split(file: &[u8], range: Range<u64>) -> Vec<Record> {
    all(RawReader::from_reader(Cursor::new(file)).unwrap().split(range).unwrap())
}

#[test]
fn splits_get_as_many_records_as_hadoops() {
    for name in ["none.seq", "block-default.seq"] {
        let (file, line) = (sample_bytes(name), manifest_line(name));
        assert!(line["splits"].as_array().unwrap().len() > 10);
        for expected in line["splits"].as_array().unwrap() {
            let [start, length] =
                ["start", "length"].map(|field| expected[field].as_u64().unwrap());
            assert_eq!(
                expected["records"],
                split(&file, start..start + length).len(),
                "{expected}"
            );
        }
    }
}

#[test]
fn a_cut_at_any_byte_puts_each_record_in_one_split() {
    let records = numbered(30);
    for builder in each_layout() {
        let file = file_of(&builder, &records);
        let mut shares = Vec::new();
        for cut in 0..=file.len() as u64 + 1 {
            let (front, back) = (split(&file, 0..cut), split(&file, cut..u64::MAX));
            shares.push(front.len());
            assert_eq!([front, back].concat(), records, "at {cut} with {builder:?}");
        }
        shares.dedup();
        assert!(shares.len() > 3 && shares.is_sorted(), "{shares:?}");
    }
}

#[test]
fn threads_share_a_file() {
    let path = &sample("default-sync-interval.seq");
    let len = path.metadata().unwrap().len();
    let parts = std::thread::scope(|scope| {
        let thread = |i| {
            let reader = RawReader::open(path).unwrap().split(len * i / 7..len * (i + 1) / 7);
            scope.spawn(move || all(reader.unwrap()))
        };
        let threads: Vec<_> = (0..7).map(thread).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect::<Vec<_>>()
    });
    assert!(parts.iter().filter(|part| !part.is_empty()).count() > 1);
    assert_eq!(manifest_line("default-sync-interval.seq")["sha256"], digest(&parts.concat()));
}

#[test]
fn offsets_count_from_where_the_stream_stood() {
    let mut stream = Cursor::new([&b"preamble"[..], &sample_bytes("none.seq")].concat());
    stream.seek(SeekFrom::Start(8)).unwrap();
    let reader = SequenceFileReader::<i32, String, _>::from_reader(stream).unwrap();
    assert_eq!(reader.split(6180..6181).unwrap().map(Result::unwrap).count(), 44);
}

#[test]
fn a_split_beyond_the_file_is_empty_and_several_files_have_none() {
    let path = sample("none.seq");
    assert_eq!(all(RawReader::open(&path).unwrap().split(u64::MAX - 1..u64::MAX).unwrap()), []);
    let several = ReaderBuilder::new().open_all([&path, &path]).unwrap();
    assert_eq!(several.split(0..100).unwrap_err().kind(), ErrorKind::InvalidInput);
}
