//! Directories and several paths as one input.

use std::fs;

use writable_io::{ErrorKind, RawReader, ReaderBuilder, SequenceFileReader, input_files};

use crate::support::*;

#[test]
fn a_job_directory_reads_as_one_input() {
    let job = tempfile::tempdir().unwrap();
    let parts = ["none.seq", "block-snappy.seq", "metadata.seq"];
    for (i, name) in parts.iter().enumerate().rev() {
        fs::copy(sample(name), job.path().join(format!("part-r-0000{i}"))).unwrap();
    }
    fs::create_dir(job.path().join("_temporary")).unwrap();
    for name in ["_SUCCESS", ".part-r-00000.crc", ".DS_Store"] {
        fs::write(job.path().join(name), "").unwrap();
    }

    let mut reader = RawReader::open(job.path()).unwrap();
    assert_eq!(drain(&mut reader).0, parts.map(|name| records_at(sample(name))).concat());
    let total: usize = parts.iter().map(|name| sample_bytes(name).len()).sum();
    assert_eq!((reader.position(), reader.total_len()), (total as u64, Some(total as u64)));
    assert_eq!(SequenceFileReader::<i32, String>::open(job.path()).unwrap().count(), 610);
}

#[test]
fn map_files_stand_for_their_data() {
    assert_eq!(input_files(sample("bloommapfile")).unwrap(), [sample("bloommapfile/data")]);
    let job = tempfile::tempdir().unwrap();
    for part in ["part-0", "part-1"].map(|name| job.path().join(name)) {
        fs::create_dir(&part).unwrap();
        for name in ["data", "index"] {
            fs::copy(sample("setfile").join(name), part.join(name)).unwrap();
        }
    }
    assert_eq!(records_at(job.path()).len(), 600);
}

#[test]
fn nothing_visible_is_passed_over() {
    let job = tempfile::tempdir().unwrap();
    let error = || RawReader::open(job.path()).unwrap_err();
    assert_says(&error(), &["no files"]);

    fs::copy(sample("none.seq"), job.path().join("data")).unwrap();
    fs::copy(sample("none.seq"), job.path().join("more")).unwrap();
    assert_eq!(records_at(job.path()).len(), 600);

    fs::write(job.path().join("notes.txt"), "hello").unwrap();
    assert_says(&error(), &["notes.txt", "not a SequenceFile"]);
    fs::create_dir(job.path().join("day=1")).unwrap();
    assert_says(&error(), &["day=1"]);
    assert_says(&RawReader::open(job.path().join("absent")).unwrap_err(), &["absent"]);
}

#[test]
fn files_of_other_classes_are_refused_on_opening() {
    let error =
        ReaderBuilder::new().open_all(["none.seq", "partitions.seq"].map(sample)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::ClassMismatch);
    assert_says(&error, &["partitions.seq", "IntWritable", "Text"]);
}

#[test]
fn damage_names_its_own_file_and_ends_the_input() {
    let directory = tempfile::tempdir().unwrap();
    let cut = directory.path().join("cut");
    fs::write(&cut, &sample_bytes("none.seq")[..2070]).unwrap();
    let paths = [sample("none.seq"), cut.clone(), sample("none.seq")];

    let mut reader = ReaderBuilder::new().open_all(&paths).unwrap();
    let (records, error) = drain(&mut reader);
    let error = error.unwrap();
    assert_eq!((records.len(), error.path(), error.good_records()), (344, Some(&*cut), Some(44)));
    assert_eq!(reader.next_raw().unwrap(), None);

    let mut reader = ReaderBuilder::new().salvage(true).open_all(&paths).unwrap();
    assert_eq!(drain(&mut reader).0.len(), 644);
    assert_eq!(reader.skipped()[0].cause().path(), Some(&*cut));
}

#[cfg(target_os = "linux")]
#[test]
fn a_pipe_among_the_paths_is_opened_once() {
    use std::io::Write;
    use std::os::fd::AsRawFd;

    let (pipe, mut feed) = std::io::pipe().unwrap();
    feed.write_all(&sample_bytes("metadata.seq")).unwrap();
    let paths = [sample("none.seq"), format!("/dev/fd/{}", pipe.as_raw_fd()).into()];
    let reader = ReaderBuilder::new().open_all(paths).unwrap();
    drop(feed);
    assert_eq!(reader.total_len(), None);
    assert_eq!(all(reader).len(), 310);
}

#[test]
fn a_stream_joins_files_under_a_name() {
    let builder = ReaderBuilder::new();
    let stream = |name| builder.from_named_reader(fs::File::open(sample(name)).unwrap(), "pipe");
    let files = |names: [&str; 2]| builder.open_all(names.map(sample)).unwrap();

    let joined = stream("none.seq").unwrap().chain(files(["metadata.seq", "block-lz4.seq"]));
    let parts = ["none.seq", "metadata.seq", "block-lz4.seq"];
    assert_eq!(all(joined.unwrap()), parts.map(|name| records_at(sample(name))).concat());

    let other = stream("partitions.seq").unwrap();
    assert_says(&files(["none.seq"; 2]).chain(other).unwrap_err(), &["pipe: ", "key class"]);
    assert_says(&stream("manifest.jsonl").unwrap_err(), &["pipe: ", "not a SequenceFile"]);
}
