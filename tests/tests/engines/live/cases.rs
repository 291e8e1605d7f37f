//! The jobs that both engines run, and their inputs.
//!
//! Besides the suite, they use the jar of the secondary sort, with settings that swap in another
//! worker. That spares a Spark application for each.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use writable_io::{Layout, WriterBuilder};
use writable_tests::data;
use writable_tests::servers::Hdfs;

use super::secondary_sort;
use crate::run::{Case, TEXT_INPUT};
use crate::{TEST_WORKER, suite};
use writable_tests::frames::{LONG, TEXT};

const INPUT_FORMATS: &str = "org.apache.hadoop.mapreduce.lib.input";

/// After the first line, each has the words `all` and `wN`, with N below 100.
pub const LINES: i64 = 40_001;

/// Hadoop's sample files whose names start with `prefix`, in both compressed layouts.
pub fn samples(prefix: &str) -> Vec<PathBuf> {
    let names = ["default", "gzip", "bzip2", "snappy", "lz4"].into_iter().flat_map(|codec| {
        ["record", "block"].map(|layout| format!("{prefix}{layout}-{codec}.seq"))
    });
    names.map(|name| data::path("files").join(name)).collect()
}

/// Hadoop makes no split below 100 KiB, so these are written for the purpose.
pub const TO_SPLIT: [(&str, Layout); 2] =
    [("none.seq", Layout::Uncompressed), ("block.seq", Layout::Block)];

const FAULTS: [&str; 8] = [
    "map_panic",
    "map_error",
    "combine_panic",
    "combine_key",
    "reduce_panic",
    "exit",
    "abort",
    "fail_at_exit",
];

/// Shell scripts that pose as workers.
const IMPOSTORS: [(&str, &str); 7] = [
    ("silent", "while read line; do :; done"),
    ("not_a_worker", "echo 'libc is too old' >&2; exit 127"),
    ("newer_protocol", r"printf '\377WRB\0\0\0\3'; exec cat >/dev/null"),
    ("done_early", r"printf '\377WRB\0\0\0\1\3'"),
    ("unknown_frame", r"printf '\377WRB\0\0\0\1\11'"),
    ("huge_frame", r"printf '\377WRB\0\0\0\1\2\177\377\377\377'"),
    ("overrun", r"printf '\377WRB\0\0\0\1\2\0\0\0\4\0\0\0\1'"),
];

impl Case {
    fn of_sort_jar(name: &'static str, inputs: impl IntoIterator<Item: ToString>) -> Self {
        Self::new(name, inputs).set("writable.job=secondary_sort")
    }

    pub fn sort(name: &'static str) -> Self {
        Self::of_sort_jar(name, ["periods"]).set("mapreduce.job.reduces=3")
    }

    fn job(self, job: &str) -> Self {
        self.set(format!("writable.worker={TEST_WORKER}")).set(format!("writable.env.JOB={job}"))
    }

    pub fn words(name: &'static str) -> Self {
        Self::of_sort_jar(name, ["lines.txt"])
            .job("words")
            .set(TEXT_INPUT)
            .set("mapreduce.job.reduces=2")
            .set("mapreduce.job.combine.class=writable.bridge.RustCombiner")
            .set(format!("mapreduce.job.output.group.comparator.class={TEXT}$Comparator"))
            .set("mapreduce.job.partitioner.class=org.apache.hadoop.mapreduce.lib.partition.HashPartitioner")
            .classes(TEXT, LONG)
    }

    /// A map-only job that emits its input, whose keys are ints.
    fn copy(name: &'static str, value_class: &str, files: Vec<PathBuf>) -> Self {
        Self::of_sort_jar(name, files.iter().map(|path| path.display()))
            .job(name)
            .classes("org.apache.hadoop.io.IntWritable", value_class)
            .set("mapreduce.job.reduce.class=")
    }

    fn classes(self, key: &str, value: &str) -> Self {
        self.set(format!("mapreduce.map.output.key.class={key}"))
            .set(format!("mapreduce.job.output.key.class={key}"))
            .set(format!("mapreduce.map.output.value.class={value}"))
            .set(format!("mapreduce.job.output.value.class={value}"))
    }

    /// A word count that goes wrong on a small input.
    pub fn fault(name: &'static str, fault: &str, folder: &Path) -> Self {
        Self::words(name)
            .reading("line.txt")
            .set(format!("writable.env.FAULT={fault}"))
            .set(format!("writable.env.SIGNAL={}/{name}.signal", folder.display()))
    }
}

/// Jobs whose SequenceFiles only Java can read: for their codec, or since the worker is old.
fn read_by_java(folder: &Path) -> [Case; 4] {
    let old = script(folder, "first_version", &format!("exec '{TEST_WORKER}' task"));
    let by_old = |name, file| {
        let case = Case::copy(name, TEXT, Vec::new()).reading(file).job("copy_text");
        case.set(format!("writable.worker={}", old.display()))
    };
    let compress = "mapreduce.output.fileoutputformat.compress";
    [
        suite::case("to_own_codec", "copy", "in/map")
            .set(format!("{compress}=true"))
            .set(format!("{compress}.codec=OwnCodec")),
        suite::case("from_own_codec", "copy", "to_own_codec"),
        by_old("first_version", "block.seq").set("mapreduce.input.fileinputformat.split.maxsize=1"),
        by_old("first_version_cut", "cut.seq"),
    ]
}

fn script(folder: &Path, name: &str, text: &str) -> PathBuf {
    let path = folder.join(format!("{name}.sh"));
    fs::write(&path, format!("#!/bin/sh\n{text}\n")).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

/// A copy to HDFS in several blocks, and a sort from there to the local disk.
fn through_hdfs() -> [Case; 3] {
    let remote = format!("{}/numbers", Hdfs::shared().new_directory());
    let mut there = suite::case("to_hdfs", "copy", "numbers").set("dfs.blocksize=1048576");
    there.output.clone_from(&remote);
    let back = |name| suite::case(name, "ordered", &remote).set("mapreduce.job.reduces=2");
    [
        there.set("dfs.replication=1"),
        back("from_hdfs"),
        back("from_hdfs_records").set("writable.shuffle=records"),
    ]
}

/// Writes the inputs into `folder`, and gives the cases that need nothing of a particular engine.
pub fn prepare(folder: &Path) -> Vec<Case> {
    secondary_sort::write_input(&folder.join("periods"));
    let lines: String = (1..LINES).map(|line| format!("all w{}\n", line % 100)).collect();
    fs::write(folder.join("lines.txt"), format!("first\n{lines}")).unwrap();
    fs::write(folder.join("line.txt"), "first line\n").unwrap();
    fs::write(folder.join("empty.txt"), "").unwrap();
    for name in ["semicolons.txt", "changed.txt"] {
        fs::write(folder.join(name), "a;b\nc;d").unwrap();
    }
    fs::write(folder.join(".changed.txt.crc"), b"crc\0\0\0\x02\0\0\0\0\0").unwrap();

    for (name, layout) in TO_SPLIT {
        let builder = WriterBuilder::new().layout(layout).block_size(2000).sync_interval(2000);
        let mut file = builder.create(folder.join(name)).unwrap();
        let mut random = fastrand::Rng::with_seed(6);
        for number in 0..30_000 {
            file.append(&number, &random.u64(..).to_string()).unwrap();
        }
        file.finish().unwrap();
    }

    let mut cases = vec![
        Case::sort("sort"),
        Case::sort("sort_records").set("writable.shuffle=records"),
        Case::sort("not_blocks")
            .set("writable.shuffle=blocks")
            .set("mapreduce.job.output.key.comparator.class=example.StartEndDate$Comparator"),
        Case::new("two_programs", ["periods"]),
        suite::case("opaque_records", "opaque", "numbers").set("writable.shuffle=records"),
        suite::case("sifted_records", "sifted", "in/map").set("writable.shuffle=records"),
        suite::case("sifted_nowhere", "sifted", "in/map").set(
            "mapreduce.job.outputformat.class=org.apache.hadoop.mapreduce.lib.output.NullOutputFormat",
        ),
        suite::case("semicolons", "lines", "semicolons.txt")
            .set(TEXT_INPUT)
            .set("textinputformat.record.delimiter=;"),
        suite::case("changed_text", "lines", "changed.txt").set(TEXT_INPUT),
        Case::words("words"),
        Case::words("empty").reading("empty.txt"),
        Case::copy("copy_text", TEXT, samples("")),
        Case::copy("copy_nulls", "org.apache.hadoop.io.NullWritable", samples("null-values-")),
        Case::copy("copy_bytes", "org.apache.hadoop.io.BytesWritable", samples("big-")),
        Case::copy("splits", TEXT, TO_SPLIT.map(|(name, _)| name.into()).to_vec())
            .job("copy_text")
            .set("mapreduce.input.fileinputformat.split.maxsize=1")
            .set("mapreduce.output.fileoutputformat.compress=true"),
        Case::fault("sorted_maps", "", folder)
            .job("sorted_maps")
            .classes(TEXT, "org.apache.hadoop.io.SortedMapWritable")
            .set("mapreduce.job.reduces=1"),
        Case::sort("java_map")
            .set("mapreduce.job.map.class=org.apache.hadoop.mapreduce.Mapper")
            .set(format!(
                "mapreduce.job.inputformat.class={INPUT_FORMATS}.SequenceFileInputFormat"
            )),
        Case::sort("text_for_periods").set(TEXT_INPUT),
        Case::sort("text_as_records").reading("line.txt"),
        Case::sort("no_reducers").set("mapreduce.job.reduces=0"),
        Case::sort("absent").set("writable.worker=/absent/worker"),
    ];
    cases.extend(suite::all_cases(folder));
    cases.extend(through_hdfs());
    cases.extend(read_by_java(folder));
    cases.extend(FAULTS.map(|fault| Case::fault(fault, fault, folder)));
    for job in ["long_record", "short_record", "other_class"] {
        cases.push(Case::fault(job, "", folder).job(job));
    }
    for job in ["other_fields", "other_order", "other_input", "other_grouping"] {
        cases.push(Case::sort(job).job(job));
    }
    for (name, text) in IMPOSTORS {
        let path = script(folder, name, text);
        let case = Case::fault(name, "", folder).set(format!("writable.worker={}", path.display()));
        cases.push(if name == "silent" { case.set("writable.handshake.seconds=1") } else { case });
    }
    cases
}
