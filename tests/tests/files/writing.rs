//! New files.

use std::fs;
use std::io::{self, Write};

use writable_io::{
    Codec, ErrorKind, Header, Layout, RawReader, ReaderBuilder, SequenceFileWriter, WriterBuilder,
};

use crate::support::*;

#[test]
fn every_layout_and_codec_reads_back() {
    let records = [numbered(40), vec![(vec![], vec![]), (vec![], noise(1, 300_000))]].concat();
    for builder in each_compression() {
        assert!(records_in(&file_of(&builder, &records)) == records, "{builder:?}");
        let empty = file_of(&builder, &[]);
        assert_eq!(header_len(&empty), empty.len());
    }
}

#[test]
fn threads_write_the_same_bytes() {
    let (builder, records) =
        (WriterBuilder::new().codec(Codec::LZ4).block_size(500), numbered(3000));
    let alone = without_marker(&file_of(&builder, &records));
    for threads in [0, 2, 5] {
        assert!(without_marker(&file_of(&builder.clone().threads(threads), &records)) == alone);
    }
}

#[test]
fn a_copied_header_changes_only_in_what_is_set() {
    let written = |builder: WriterBuilder, name| -> Header {
        let writer = builder.from_writer_raw(Vec::new(), &Header::open(sample(name)).unwrap());
        Header::from_reader(&writer.unwrap().into_inner().unwrap()[..]).unwrap()
    };
    let new = WriterBuilder::new;
    for (builder, name, layout, codec) in [
        (new(), "record-lz4.seq", Layout::Record, Some(Codec::LZ4)),
        (new().layout(Layout::Block), "record-lz4.seq", Layout::Block, Some(Codec::LZ4)),
        (new().codec(Codec::GZIP), "record-lz4.seq", Layout::Record, Some(Codec::GZIP)),
        (new().layout(Layout::Uncompressed), "record-lz4.seq", Layout::Uncompressed, None),
        (new().codec(Codec::GZIP), "none.seq", Layout::Block, Some(Codec::GZIP)),
        (new().layout(Layout::Record), "none.seq", Layout::Record, Some(Codec::ZLIB)),
    ] {
        let header = written(builder, name);
        assert_eq!((header.layout(), header.codec()), (layout, codec.as_ref()));
    }
    let header = written(new().metadata("alpha", b"\xff"), "metadata.seq");
    assert_eq!((header.metadata().len(), header.metadata_value("alpha")), (5, Some(&b"\xff"[..])));

    let contradiction = new().layout(Layout::Uncompressed).codec(Codec::LZ4).header::<i32, i32>();
    assert_eq!(contradiction.unwrap_err().kind(), ErrorKind::InvalidInput);
}

#[test]
fn a_file_appears_only_when_finished_and_its_stale_checksums_go() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("out");
    fs::copy(sample("none.seq"), &path).unwrap();
    fs::write(directory.path().join(".out.crc"), "stale").unwrap();
    let begin = || {
        let mut writer = SequenceFileWriter::<i32, i32>::create(&path).unwrap();
        writer.append(&1, &2).unwrap();
        writer.flush().unwrap();
        assert_eq!(records_at(directory.path()).len(), 300);
        writer
    };

    drop(begin());
    assert_eq!(names_in(&directory), [".out.crc", "out"]);
    assert_eq!(fs::read(&path).unwrap(), sample_bytes("none.seq"));

    begin().finish().unwrap();
    assert_eq!(names_in(&directory), ["out"]);
    assert_eq!(records_at(&path).len(), 1);
}

#[test]
fn without_replace_nothing_is_overwritten_even_if_it_appears_later() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("out");
    let create = || WriterBuilder::new().replace(false).create::<i32, i32>(&path);
    let writer = create().unwrap();
    fs::write(&path, "precious").unwrap();
    assert_eq!(create().unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!(writer.finish().unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!(fs::read(&path).unwrap(), b"precious");
    assert_eq!(names_in(&directory), ["out"]);
}

#[test]
fn a_bad_destination_is_refused_at_once() {
    let directory = tempfile::tempdir().unwrap();
    let error = |path| SequenceFileWriter::<i32, i32>::create(path).unwrap_err();
    assert_eq!(error(directory.path().to_owned()).kind(), ErrorKind::InvalidInput);
    let error = error(directory.path().join("absent/out"));
    assert_eq!(error.io_error().unwrap().kind(), io::ErrorKind::NotFound);
    assert_says(&error, &["absent/out"]);
}

#[cfg(unix)]
#[test]
fn permissions_and_links_are_as_with_a_plain_write() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let directory = tempfile::tempdir().unwrap();
    let path = |name| directory.path().join(name);
    let mode = |name| path(name).metadata().unwrap().permissions().mode() & 0o777;
    let write = |name| SequenceFileWriter::<i32, i32>::create(path(name))?.finish();

    fs::write(path("plain"), "").unwrap();
    write("new").unwrap();
    assert_eq!(mode("new"), mode("plain"));

    fs::set_permissions(path("plain"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("plain", path("link")).unwrap();
    write("link").unwrap();
    assert!(path("link").is_symlink() && Header::open(path("plain")).is_ok());
    assert_eq!(mode("plain"), 0o640);
}

/// Fails once, when it has taken this many bytes, and then takes any number.
struct BrieflyFull(Option<usize>);

impl Write for BrieflyFull {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(room) = self.0 else { return Ok(bytes.len()) };
        self.0 = room.checked_sub(bytes.len());
        self.0.map(|_| bytes.len()).ok_or(io::ErrorKind::StorageFull.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_full_disk_fails_the_file_for_good() {
    let value = noise(2, 20_000);
    for builder in each_layout().into_iter().flat_map(|b| [b.clone().threads(2), b]) {
        let mut writer =
            builder.from_writer_raw(BrieflyFull(Some(1000)), &opaque_header()).unwrap();
        let error = (0..20).find_map(|_| writer.append_raw(b"key", &value).err()).unwrap();
        assert_eq!(error.io_error().unwrap().kind(), io::ErrorKind::StorageFull);
        assert!(writer.append_raw(b"", b"").is_err() && writer.finish().is_err());
    }
}

#[test]
fn what_the_limit_lets_be_written_it_lets_be_read() {
    let records: Vec<Record> = [10, 400, 900, 5].map(|len| (vec![1], vec![7; len])).into();
    for builder in each_layout().map(|builder| builder.max_size(1000).block_size(5000)) {
        let mut writer = builder.from_writer_raw(Vec::new(), &opaque_header()).unwrap();
        for (key, value) in &records {
            writer.append_raw(key, value).unwrap();
            let error = writer.append_raw(key, &[7; 1000]).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::LimitExceeded);
        }
        let file = writer.into_inner().unwrap();
        assert_eq!(
            all(ReaderBuilder::new().max_size(1000).from_reader(&file[..]).unwrap()),
            records
        );
    }
}

#[test]
fn each_file_has_its_own_marker() {
    let marker = || {
        fastrand::seed(1);
        sync_mark(&file_of(&WriterBuilder::new(), &[]))
    };
    assert_ne!(marker(), marker());
}

#[test]
fn readers_and_writers_can_move_between_threads() {
    fn sendable<T: Send>() {}
    sendable::<(RawReader, SequenceFileWriter<str, i32>, writable_io::Error)>();
}
