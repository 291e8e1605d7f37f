//! Merging sorted files.

use std::path::{Path, PathBuf};

use writable_core::WritableComparator;
use writable_io::{ErrorKind, ReaderBuilder, SortBuilder, WriterBuilder};
use writable_tests::data;

use crate::{Record, StartEndDate, drain, read_file};

const ORDER: WritableComparator<StartEndDate> = WritableComparator::new();

fn write_run(path: &Path, records: &[Record]) -> PathBuf {
    let builder = WriterBuilder::new();
    let file = std::fs::File::create(path).unwrap();
    let mut writer = builder.from_writer::<StartEndDate, str, _>(file).unwrap();
    records.iter().for_each(|(key, value)| writer.append_raw(key, value).unwrap());
    writer.finish().unwrap();
    path.to_owned()
}

#[test]
fn any_number_of_files_merges_to_the_order_of_hadoops_sorter() {
    let unsorted = read_file(&data::path("files/start-end-date.seq"));
    let expected = read_file(&data::path("files/start-end-date-sorted.seq"));
    for file_count in [1, 2, 7, 100] {
        let directory = tempfile::tempdir().unwrap();
        let mut paths = vec![write_run(&directory.path().join("empty"), &[])];
        for (index, run) in unsorted.chunks(unsorted.len().div_ceil(file_count)).enumerate() {
            let mut run = run.to_vec();
            run.sort_by(|a, b| ORDER.compare_bytes(&a.0, &b.0));
            paths.push(write_run(&directory.path().join(index.to_string()), &run));
        }
        let input = ReaderBuilder::new().open_all(paths).unwrap();
        assert!(
            drain(SortBuilder::new().merge(input, ORDER).unwrap()) == expected,
            "{file_count} files"
        );
    }
}

#[test]
fn an_unsorted_file_is_an_error_that_names_the_place() {
    let path = data::path("files/start-end-date.seq");
    let first_descent =
        read_file(&path).windows(2).position(|w| ORDER.compare_bytes(&w[0].0, &w[1].0).is_gt());
    let input =
        ReaderBuilder::new().open_all([&data::path("files/start-end-date-sorted.seq"), &path]);
    let mut merged = SortBuilder::new().merge(input.unwrap(), ORDER).unwrap();
    let error = std::iter::from_fn(|| merged.next_raw().map(|r| r.map(drop)).transpose())
        .find_map(Result::err)
        .unwrap();
    assert_eq!((error.kind(), error.path()), (ErrorKind::OutOfOrder, Some(&*path)));
    assert_eq!(error.good_records(), first_descent.map(|index| index as u64 + 1));
    assert!(merged.next_raw().unwrap().is_none());
}
