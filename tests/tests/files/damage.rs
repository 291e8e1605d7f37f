//! Cut, corrupt and foreign files.

use std::io::{self, Cursor, Read};

use writable_io::{Codec, Error, ErrorKind, Layout, RawReader, ReaderBuilder, WriterBuilder};

use crate::support::*;

fn read(builder: &ReaderBuilder, file: impl Read) -> (Vec<Record>, Option<Error>) {
    builder.from_reader(file).map_or_else(|error| (vec![], Some(error)), |mut r| drain(&mut r))
}

#[track_caller]
fn error_in(file: &[u8]) -> Error {
    read(&ReaderBuilder::new(), file).1.expect("an error")
}

#[test]
fn every_cut_is_an_error_unless_it_falls_between_records() {
    let records = numbered(30);
    for builder in each_layout() {
        let file = file_of(&builder, &records);
        let mut reader = RawReader::from_reader(&file[..]).unwrap();
        let blocks = reader.header().layout() == Layout::Block;
        let mut ends = Vec::new();
        while reader.next_raw().unwrap().is_some() {
            ends.push(reader.position() as usize);
        }
        let (start, sync) = (header_len(&file), sync_mark(&file));

        let mut last_clean = start;
        for len in 1..=file.len() {
            let (found, error) = read(&ReaderBuilder::new(), &file[..len]);
            let good = ends.partition_point(|&end| end <= len);
            assert_eq!(found, records[..good], "at {len}");
            if len == start || ends.contains(&len) || (!blocks && file[..len].ends_with(&sync)) {
                assert!(error.is_none(), "at {len}: {error:?}");
                last_clean = len;
                continue;
            }
            let error = error.unwrap_or_else(|| panic!("no error at {len} with {builder:?}"));
            assert_eq!(error.kind(), ErrorKind::Truncated, "at {len}: {error}");
            assert_eq!(error.good_records(), Some(good as u64));
            assert!(len < start || error.offset() == Some(last_clean as u64), "at {len}: {error}");
        }
    }
}

#[test]
fn an_error_names_the_file_the_place_and_the_cause() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("cut.seq");
    std::fs::write(&path, &sample_bytes("none.seq")[..2070]).unwrap();
    let mut reader = RawReader::open(&path).unwrap();
    let expected = "at byte 2067, after 44 good records: the file is cut short: it ends inside a \
                    record, at byte 2070";
    let error = drain(&mut reader).1.unwrap();
    assert_eq!(error.to_string(), format!("{}: {expected}", path.display()));
    assert_eq!(reader.next_raw().unwrap(), None);

    let as_io = io::Error::from(error);
    assert_eq!(as_io.kind(), io::ErrorKind::UnexpectedEof);
    assert_eq!(Error::from(as_io).offset(), Some(2067));
}

#[test]
fn flipped_bytes_give_no_panic_or_hang() {
    let mut rng = fastrand::Rng::with_seed(4);
    let small = |builder: WriterBuilder| builder.block_size(100).sync_interval(100);
    let ours = each_compression().into_iter().map(|b| file_of(&small(b), &numbered(20)));
    let hadoops = ["block-airlzo.seq", "v4-record-default.seq", "metadata.seq"].map(sample_bytes);
    for file in ours.chain(hadoops) {
        let mut noticed = 0;
        for _ in 0..150 {
            let mut file = file.clone();
            for _ in 0..rng.usize(1..4) {
                let at = rng.usize(..file.len());
                file[at] = [rng.u8(..), file[at] ^ (1 << rng.u8(..8)), 0xff, 0][rng.usize(..4)];
            }
            let (strict, error) = read(&ReaderBuilder::new(), &file[..]);
            let (salvaged, _) = read(&ReaderBuilder::new().salvage(true), &file[..]);
            assert!(error.is_none() || salvaged.len() + 1 >= strict.len());
            noticed += usize::from(error.is_some());
            let half = RawReader::from_reader(Cursor::new(&file))
                .and_then(|reader| reader.split(file.len() as u64 / 2..u64::MAX));
            half.into_iter().for_each(|mut reader| drop(drain(&mut reader)));
        }
        assert!(noticed > 30, "only {noticed} were noticed");
    }
}

#[test]
fn records_after_two_sync_marks_are_read() {
    for name in ["none.seq", "record-default.seq", "block-default.seq"] {
        let mut file = sample_bytes(name);
        let at = sync_offsets(name)[1];
        file.splice(at..at, sync_mark(&file));
        assert_eq!(manifest_line(name)["sha256"], digest(&records_in(&file)));
    }
}

#[test]
fn a_wrong_sync_mark_is_an_error() {
    for name in ["none.seq", "block-default.seq"] {
        for byte in [0, 4, 19] {
            let (mut file, at) = (sample_bytes(name), sync_offsets(name)[1]);
            file[at + byte] ^= 1;
            let error = error_in(&file);
            assert_eq!((error.kind(), error.offset()), (ErrorKind::Corrupt, Some(at as u64)));
        }
    }
}

#[test]
fn false_lengths_are_errors() {
    let header = sample_bytes("header-only-none.seq");
    for (len, key_len, kind) in [
        (4, -1, ErrorKind::Corrupt),
        (4, 5, ErrorKind::Corrupt),
        (-2, 0, ErrorKind::Corrupt),
        (0, 0, ErrorKind::Corrupt),
        (512 << 20, 0, ErrorKind::Truncated),
        ((512 << 20) + 1, 0, ErrorKind::LimitExceeded),
    ] {
        let lengths = [len, key_len].map(i32::to_be_bytes);
        let file = [&header, lengths.as_flattened(), b"some bytes"].concat();
        assert_eq!(error_in(&file).kind(), kind, "{len} {key_len}");
    }
}

#[test]
fn a_false_count_of_records_fails_the_whole_block() {
    let file = file_of(&WriterBuilder::new().codec(Codec::ZLIB), &numbered(10));
    for count in [0, 9, 11, 0xfe] {
        let mut file = file.clone();
        let at = header_len(&file) + 20;
        file[at] = count;
        let error = error_in(&file);
        assert_eq!((error.kind(), error.good_records()), (ErrorKind::Corrupt, Some(0)));
    }
}

/// Remembers the largest buffer that it was asked to fill.
struct Watched<'a>(&'a [u8], usize);

impl Read for Watched<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.1 = self.1.max(out.len());
        self.0.read(out)
    }
}

#[test]
fn a_claimed_length_is_not_allocated() {
    let claim = [500 << 20, 0].map(i32::to_be_bytes);
    let file = [&sample_bytes("header-only-none.seq"), claim.as_flattened(), &[7; 50_000]].concat();
    let mut stream = Watched(&file, 0);
    assert_eq!(read(&ReaderBuilder::new(), &mut stream).1.unwrap().kind(), ErrorKind::Truncated);
    assert!(stream.1 <= 128 << 10, "{}", stream.1);
}

#[test]
fn a_bomb_meets_the_limit() {
    let records = [(vec![1], vec![0; 300_000])];
    for builder in each_compression() {
        let file = &file_of(&builder, &records)[..];
        let error = read(&ReaderBuilder::new().max_size(200_000), file).1.unwrap();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded, "{builder:?}");
        assert_says(&error, &["200000"]);
        assert!(read(&ReaderBuilder::new().max_size(300_010), file).0 == records, "{builder:?}");
    }
}

#[test]
fn other_kinds_of_file_are_refused_by_name() {
    let key = "org.apache.hadoop.hive.ql.io.RCFile$KeyBuffer";
    let rcfile = [b"SEQ\x06", &[key.len() as u8][..], key.as_bytes(), b"\x01V\0\0"].concat();
    for (file, words) in [
        (&b""[..], "empty"),
        (b"word\t3\n", "does not begin"),
        (b"SEQUENCE OF EVENTS", "not a version"),
        (b"SEQ\tNAME\n", "not a version"),
        (b"\x1f\x8b\x08\0\0\0\0\0", "gzip"),
        (b"PAR1\x15\x04", "Parquet"),
        (b"Obj\x01\x04\x14avro.codec", "Avro"),
        (b"RCF\x01\0", "RCFile"),
        (&rcfile, "RCFile"),
    ] {
        let error = error_in(file);
        assert_eq!(error.kind(), ErrorKind::NotSequenceFile);
        assert_says(&error, &["not a SequenceFile", words]);
    }
    assert_eq!(error_in(b"SEQ\x02\0\x04long").kind(), ErrorKind::Unsupported);
}

#[test]
fn a_header_cannot_be_endless_or_steer_a_terminal() {
    let endless = b"SEQ\x06\x01K\x01V\0\0\x7f\xff\xff\xff\x8c\x7f\xff\xff\xff";
    assert_eq!(error_in(endless).kind(), ErrorKind::LimitExceeded);
    let file = [&b"SEQ\x06\x01K\x01V\x01\0\x04\x1b[2J\0\0\0\0"[..], &[9; 16]].concat();
    let error = error_in(&file);
    assert_eq!(error.kind(), ErrorKind::MissingCodec);
    assert!(!error.to_string().contains('\x1b'));
}
