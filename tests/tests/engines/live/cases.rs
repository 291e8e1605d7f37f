//! The jobs that both engines run, and their inputs.
//!
//! All use the jar of the secondary sort, with settings that swap in another worker. That spares
//! a Spark application for each.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use writable_io::{Layout, WriterBuilder};
use writable_tests::data;

use super::secondary_sort;
use crate::TEST_WORKER;
use writable_tests::frames::{LONG, TEXT};

pub const TEXT_INPUT: &str =
    "mapreduce.job.inputformat.class=org.apache.hadoop.mapreduce.lib.input.TextInputFormat";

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
    ("newer_protocol", r"printf '\377WRB\0\0\0\2'; exec cat >/dev/null"),
    ("done_early", r"printf '\377WRB\0\0\0\1\3'"),
    ("unknown_frame", r"printf '\377WRB\0\0\0\1\11'"),
    ("huge_frame", r"printf '\377WRB\0\0\0\1\2\177\377\377\377'"),
    ("overrun", r"printf '\377WRB\0\0\0\1\2\0\0\0\4\0\0\0\1'"),
];

/// A job, whose output folder has its name.
pub struct Case {
    name: &'static str,
    settings: Vec<String>,
    inputs: Vec<String>,
}

impl Case {
    pub fn sort(name: &'static str) -> Self {
        let case = Self { name, settings: Vec::new(), inputs: vec!["periods".into()] };
        case.set("mapreduce.job.reduces=3")
    }

    fn job(self, job: &str) -> Self {
        self.set(format!("writable.worker={TEST_WORKER}")).set(format!("writable.env.JOB={job}"))
    }

    pub fn words(name: &'static str) -> Self {
        Self { name, settings: Vec::new(), inputs: vec!["lines.txt".into()] }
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
        let inputs = files.iter().map(|path| path.display().to_string()).collect();
        Self { name, settings: Vec::new(), inputs }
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
        Self { inputs: vec!["line.txt".into()], ..Self::words(name) }
            .set(format!("writable.env.FAULT={fault}"))
            .set(format!("writable.env.SIGNAL={}/{name}.signal", folder.display()))
    }

    /// A later setting replaces an earlier one.
    pub fn set(mut self, setting: impl Into<String>) -> Self {
        self.settings.push(setting.into());
        self
    }

    pub fn line(&self) -> String {
        let settings: String = self.settings.iter().map(|text| format!("\t-D\t{text}")).collect();
        format!("{0}{settings}\t{1}\t{0}\n", self.name, self.inputs.join("\t"))
    }
}

/// Writes the inputs into `folder`, and gives the cases that need nothing of a particular engine.
pub fn prepare(folder: &Path) -> Vec<Case> {
    secondary_sort::write_input(&folder.join("periods"));
    let lines: String = (1..LINES).map(|line| format!("all w{}\n", line % 100)).collect();
    fs::write(folder.join("lines.txt"), format!("first\n{lines}")).unwrap();
    fs::write(folder.join("line.txt"), "first line\n").unwrap();
    fs::write(folder.join("empty.txt"), "").unwrap();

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
        Case::words("words"),
        Case { inputs: vec!["empty.txt".into()], ..Case::words("empty") },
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
        Case { inputs: vec!["line.txt".into()], ..Case::sort("text_as_records") },
        Case::sort("no_reducers").set("mapreduce.job.reduces=0"),
        Case::sort("absent").set("writable.worker=/absent/worker"),
    ];
    cases.extend(FAULTS.map(|fault| Case::fault(fault, fault, folder)));
    for job in ["long_record", "short_record", "other_class"] {
        cases.push(Case::fault(job, "", folder).job(job));
    }
    for job in ["other_fields", "other_order", "other_input", "other_grouping"] {
        cases.push(Case::sort(job).job(job));
    }
    for (name, script) in IMPOSTORS {
        let path = folder.join(format!("{name}.sh"));
        fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        let case = Case::fault(name, "", folder).set(format!("writable.worker={}", path.display()));
        cases.push(if name == "silent" { case.set("writable.handshake.seconds=1") } else { case });
    }
    cases
}
