//! Partitioners against Hadoop's, and the directories that they fill.

use std::path::Path;

use writable_core::{Text, WritableComparator, from_slice, to_vec};
use writable_io::{ErrorKind, Partitioner, RawReader, SortBuilder, WriterBuilder};
use writable_tests::data;

use crate::{StartEndDate, read_file};

const BY_TEXT: WritableComparator<str> = WritableComparator::new();

fn cut_at_g_n_t() -> Partitioner {
    Partitioner::total_order(RawReader::open(data::path("files/partitions.seq")).unwrap(), BY_TEXT)
        .unwrap()
}

fn write_words(directory: &Path, files: &WriterBuilder, words: &[&str]) -> writable_io::Result<()> {
    let mut sorter = SortBuilder::new().memory(60).partitioned_sorter(BY_TEXT, cut_at_g_n_t());
    words.iter().try_for_each(|word| sorter.push(word, &()))?;
    sorter.finish(directory, files, &files.header::<str, ()>()?)
}

fn words_in(path: &Path) -> Vec<String> {
    read_file(path).iter().map(|(key, _)| from_slice(key).unwrap()).collect()
}

#[test]
fn hashing_gives_hadoops_partitions() {
    let partitioner = Partitioner::hash::<Text>(7).unwrap();
    let texts: Vec<_> =
        data::vectors("values").into_iter().filter(|line| line["type"] == "Text").collect();
    assert_eq!(texts.len(), 40);
    for line in texts {
        assert_eq!(line["partition7"], partitioner.partition(&data::unhex(&line["hex"])).unwrap());
    }
}

#[test]
fn a_key_at_a_cut_point_goes_to_the_upper_side() {
    let parent = tempfile::tempdir().unwrap();
    let directory = parent.path().join("out");
    write_words(&directory, &WriterBuilder::new(), &["z", "g", "fz", "t", "m", "", "ga"]).unwrap();
    let parts = [0, 1, 2, 3].map(|n| words_in(&directory.join(format!("part-r-0000{n}"))));
    assert_eq!(parts, [&["", "fz"][..], &["g", "ga", "m"], &[], &["t", "z"]]);
    assert_eq!(words_in(&directory), ["", "fz", "g", "ga", "m", "t", "z"]);
    assert!(directory.join("_SUCCESS").exists());
}

#[test]
fn each_group_lies_sorted_in_its_own_partition() {
    let (order, grouping) = (WritableComparator::<StartEndDate>::new(), StartEndDate::BY_START);
    let directory = tempfile::tempdir().unwrap();
    let mut input = RawReader::open(data::path("files/start-end-date.seq")).unwrap();
    let mut sorter =
        SortBuilder::new().partitioned_sorter(order, Partitioner::group(grouping, 3).unwrap());
    sorter.push_all(&mut input).unwrap();
    sorter.finish(directory.path(), &WriterBuilder::new(), input.header()).unwrap();

    for partition in 0..3 {
        let mut expected = read_file(&data::path("files/start-end-date-sorted.seq"));
        expected.retain(|(key, _)| grouping.partition(&from_slice(key).unwrap(), 3) == partition);
        assert!(!expected.is_empty());
        assert!(read_file(&directory.path().join(format!("part-r-0000{partition}"))) == expected);
    }
}

#[test]
fn only_an_earlier_jobs_output_is_replaced() {
    let directory = tempfile::tempdir().unwrap();
    let (path, files) = (directory.path(), WriterBuilder::new());
    write_words(path, &files, &["old"]).unwrap();
    for name in ["part-00007", "part-m-00000", "part-r-100000", ".part-r-00000.crc"] {
        std::fs::write(path.join(name), "").unwrap();
    }
    write_words(path, &files, &["new"]).unwrap();

    let refused = write_words(path, &files.clone().replace(false), &["newer"]);
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::AlreadyExists);
    for name in [".notes", "part-time-staff.csv", "part-1.txt", "part-r-00000.notes"] {
        std::fs::write(path.join(name), "mine").unwrap();
        let refused = write_words(path, &files, &["newer"]);
        assert_eq!(refused.expect_err(name).kind(), ErrorKind::AlreadyExists);
        std::fs::remove_file(path.join(name)).unwrap();
    }
    assert_eq!(words_in(path), ["new"]);
}

#[test]
fn bad_partitioners_and_keys_are_errors() {
    assert_eq!(Partitioner::hash::<i32>(0).unwrap_err().kind(), ErrorKind::InvalidInput);
    let past_the_end = Partitioner::custom(2, |_| Ok(2)).unwrap();
    assert_eq!(past_the_end.partition(&[]).unwrap_err().kind(), ErrorKind::InvalidInput);
    let not_an_int = Partitioner::hash::<i32>(2).unwrap().partition(&to_vec(&1i64).unwrap());
    assert_eq!(not_an_int.unwrap_err().kind(), ErrorKind::Serialization);

    let unsorted = RawReader::open(data::path("files/none.seq")).unwrap();
    let error = Partitioner::total_order(unsorted, WritableComparator::<i32>::new()).unwrap_err();
    assert_eq!((error.kind(), error.good_records()), (ErrorKind::OutOfOrder, Some(2)));
}
