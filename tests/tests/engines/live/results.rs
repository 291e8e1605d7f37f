//! Jobs that succeed.

use std::collections::BTreeMap;
use std::path::PathBuf;

use writable_core::Readable;
use writable_core::hadoop::SortedMapWritable;
use writable_core::wire::Encoded;

use super::cases::{LINES, TO_SPLIT, samples};
use super::engine::{self, HADOOP};
use crate::suite::inputs::{self, NUMBERS};
use crate::{assert_has, run};

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn words_are_combined_reduced_and_counted() {
    let mut expected = vec![("all".to_owned(), LINES - 1), ("first".to_owned(), 1)];
    expected.extend((0..100).map(|word| (format!("w{word}"), (LINES - 1) / 100)));
    expected.sort();
    for run in engine::both() {
        let mut counts = run.parts::<String, i64>("words").concat();
        counts.sort();
        assert_eq!(counts, expected);

        let log = run.log("words", 0);
        assert_has(log, &format!("\nlines\t{LINES}\nwords\t102\n"));
        let combined = log.split_once("combined\t").unwrap().1.lines().next().unwrap();
        assert!(combined.parse::<i64>().unwrap() >= 2 * LINES - 1, "{combined}");
    }
    assert_eq!(HADOOP.parts::<String, i64>("words"), engine::SPARK.parts("words"));
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn text_keeps_its_own_delimiter_and_its_checksums() {
    let expected = [(0, "a"), (2, "b\nc"), (6, "d")].map(|(at, line)| (at, line.to_owned()));
    for run in engine::both() {
        assert_eq!(run.parts::<i64, String>("semicolons").concat(), expected);
        assert_has(run.log("changed_text", 1), "Checksum error");
    }
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn what_a_worker_prints_is_in_the_log() {
    for printed in ["before the job", "by the map", "by a child"] {
        assert_has(HADOOP.log("words", 0), printed);
    }
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn an_empty_input_gives_empty_parts() {
    for run in engine::both() {
        assert_eq!(run.parts::<String, i64>("empty"), [[], []]);
    }
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn a_sorted_map_gains_no_entries_from_the_one_before() {
    type SortedMap = Encoded<BTreeMap<String, i64>, SortedMapWritable>;
    let record = |word: &str| (word.to_owned(), SortedMap::new([(word.to_owned(), 1)].into()));
    for run in engine::both() {
        assert_eq!(run.parts("sorted_maps"), [["first", "line"].map(record)]);
    }
}

#[track_caller]
fn assert_copied<V: Ord + for<'de> Readable<'de>>(case: &str, inputs: &[PathBuf]) {
    let mut expected: Vec<(i32, V)> = inputs.iter().flat_map(run::read).collect();
    expected.sort();
    for run in engine::both() {
        let mut records: Vec<_> = run.parts(case).into_iter().flatten().collect();
        records.sort();
        assert!(records == expected, "{case}: {} records for {}", records.len(), expected.len());
    }
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn a_map_gets_empty_small_and_large_values_from_each_codec() {
    assert_copied::<()>("copy_nulls", &samples("null-values-"));
    assert_copied::<String>("copy_text", &samples(""));
    assert_copied::<Vec<u8>>("copy_bytes", &samples("big-"));
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn a_map_gets_each_record_of_split_files_once() {
    assert_copied::<String>("splits", &TO_SPLIT.map(|(name, _)| HADOOP.folder.join(name)));
    for run in engine::both() {
        let splits = run.parts::<i32, String>("splits").len();
        assert!(splits >= 3 * TO_SPLIT.len(), "{splits}");
    }
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn a_slow_task_reports_progress() {
    let counts = HADOOP.parts::<String, i64>("slow").concat();
    assert_eq!(counts.len(), 2);
    assert!(HADOOP.folder.join("slow.signal").exists());
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn a_job_writes_to_hdfs_and_another_reads_its_blocks() {
    for run in engine::both() {
        for case in ["from_hdfs", "from_hdfs_records"] {
            let parts = run.parts::<i32, String>(case);
            assert!(parts.concat() == inputs::numbers(0..NUMBERS), "{case}");
            assert!(parts.iter().all(|part| part.len() > NUMBERS as usize / 3), "{case}");
        }
    }
    assert_eq!(run::counter(HADOOP.log("from_hdfs", 0), "Shuffled Maps "), 3 * 2);
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn the_log_says_which_shuffle_ran_and_why() {
    let records = "The shuffle moves records, and Java sorts them, since";
    for run in engine::both() {
        for case in ["sort", "sessions", "join", "top", "ordered", "counted"] {
            assert_has(run.log(case, 0), "The shuffle moves blocks, and Rust sorts them.");
        }
        assert_has(run.log("join_records", 0), &format!("{records} writable.shuffle says so."));
    }
    let reason = "mapreduce.job.reduce.class is JavaSort$Rank.";
    assert_has(HADOOP.log("java_reduce", 0), &format!("{records} {reason}"));
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn java_reads_for_a_worker_that_lacks_the_codec_or_is_old() {
    assert_copied::<String>("first_version", &[HADOOP.folder.join("block.seq")]);
    for run in engine::both() {
        let header = writable_io::Header::open(&run.part_files("to_own_codec")[0]).unwrap();
        assert_eq!(header.codec().unwrap().java_class(), "OwnCodec");
        assert_eq!(run.parts::<i32, String>("from_own_codec"), [inputs::numbers(0..100)]);
        assert_has(run.log("first_version_cut", 1), "cut.seq is cut short, in the block at byte");
    }
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn a_job_succeeds_though_the_cluster_has_lost_its_counters() {
    assert_eq!(HADOOP.parts::<i32, String>("no_counters"), [inputs::numbers(0..100)]);
    assert_has(HADOOP.log("no_counters", 0), "the cluster no longer has its counters");
}

#[test]
#[ignore = "needs Hadoop's jars: run tests/live"]
fn spark_counts_a_partition_once_however_often_it_computes_it() {
    let log = engine::SPARK.log("sort", 0);
    let (_, rest) = log.split_once("start dates\t").unwrap();
    let groups: i64 = rest.lines().next().unwrap().parse().unwrap();
    assert_has(log, &format!("computed twice: {{start dates={groups}}}"));
    assert_has(log, &format!("applied twice: {{start dates={}}}", 2 * groups));
}
