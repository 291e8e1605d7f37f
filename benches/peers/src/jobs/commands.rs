//! The `writable` command on the KV workload, from its start to its exit.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use super::Report;
use super::kv::{self, Packing, digest};
use crate::clock::{Clock, Measure};
use crate::programs::output_of;
use crate::race::{NO_GOAL, Session, must};

/// A shared core's speed changes from second to second, so a job that takes under one needs
/// this many rounds for each side to meet a quiet one.
const ROUNDS_IF_BRIEF: usize = 25;

pub fn run(session: &Session, report: Report<'_>) {
    let (ours, records) = (&Commands(session), Commands(session).records());
    session
        .race("`export` Snappy KV to Parquet", records, |clock| {
            ours.export(clock, Packing::Snappy, 2)
        })
        .measure(Measure::Wall)
        .headline("Spark")
        .java_program("Spark, warm", must(3.0).aim(6.0), |clock| ours.export_with_spark(clock))
        .run(report);
    session
        .race("`verify` uncompressed KV, CPU time", records, |clock| {
            ours.verify(clock, Packing::None, 1)
        })
        .measure(Measure::ProgramCpu)
        .rounds(10)
        .headline("Hadoop")
        .java("Hadoop's typed read", must(5.0).aim(8.0), ["file", "none", "read"])
        .run(report);
    session
        .race("`import` KV from JSON Lines, CPU time", records, |clock| ours.import(clock, 1))
        .measure(Measure::ProgramCpu)
        .rival("our `cat --format json`", must(0.5).aim(1.0), |clock| {
            ours.cat(clock, Packing::None, 1);
            clock.check_once(|| digest(&ours.input(Packing::None)))
        })
        .run(report);
    for (codec, packing) in [("zlib", Packing::Zlib), ("Snappy", Packing::Snappy)] {
        session
            .race(&format!("`convert` block-{codec} KV, keeping its blocks"), records, |clock| {
                ours.write(clock, &mut ours.on("convert", packing, 2))
            })
            .measure(Measure::Wall)
            .rounds(ROUNDS_IF_BRIEF)
            .rival("`cp` and a sync", must(0.33).aim(0.7), |clock| ours.copy(clock, packing))
            .rival("limit: `count`, which only decompresses", NO_GOAL, |clock| {
                ours.count(clock, packing, 2)
            })
            .run(report);
    }
}

pub fn run_on_two_threads(session: &Session, report: Report<'_>) {
    let (ours, goal) = (&Commands(session), must(1.6).aim(1.9));
    let mut race = |job: &str, goal, rounds, run: &dyn Fn(&mut Clock, usize) -> Option<i64>| {
        session
            .race(&format!("Two threads: {job}"), ours.records(), |clock| run(clock, 2))
            .measure(Measure::Wall)
            .rounds(rounds)
            .rival("one thread", goal, |clock| run(clock, 1))
            .run(report);
    };
    race("`count` block-zlib KV", goal, ROUNDS_IF_BRIEF, &|clock, threads| {
        ours.count(clock, Packing::Zlib, threads)
    });
    race("`verify` block-zlib KV", goal, ROUNDS_IF_BRIEF, &|clock, threads| {
        ours.verify(clock, Packing::Zlib, threads)
    });
    race("`cat` block-zlib KV as JSON", goal, ROUNDS_IF_BRIEF, &|clock, threads| {
        ours.cat(clock, Packing::Zlib, threads)
    });
    race("`export` block-zlib KV", goal, ROUNDS_IF_BRIEF, &|clock, threads| {
        ours.export(clock, Packing::Zlib, threads)
    });
    race("`sort` block-zlib KV", goal, 9, &|clock, threads| ours.sort(clock, threads));
    race("`convert` block-zlib KV to Snappy", NO_GOAL, 9, &|clock, threads| {
        ours.write(clock, ours.on("convert", Packing::Zlib, threads).args(["--codec", "snappy"]))
    });
    race("`import` KV", NO_GOAL, 9, &|clock, threads| ours.import(clock, threads));
}

struct Commands<'a>(&'a Session);

impl Commands<'_> {
    fn records(&self) -> usize {
        if self.0.tiny { 10_000 } else { 1_000_000 }
    }

    fn input(&self, packing: Packing) -> PathBuf {
        kv::input(&self.0.workloads.directory, packing)
    }

    fn on(&self, action: &str, packing: Packing, threads: usize) -> Command {
        self.0.programs.writable(action, &self.input(packing), threads)
    }

    /// Times a command that writes a SequenceFile.
    fn write(&self, clock: &mut Clock, command: &mut Command) -> Option<i64> {
        let output = self.0.workloads.scratch("written.seq");
        clock.run(command.arg("-o").arg(&output));
        clock.check_once(|| digest(&output))
    }

    fn count(&self, clock: &mut Clock, packing: Packing, threads: usize) -> Option<i64> {
        let printed = clock.run(&mut self.on("count", packing, threads));
        assert_eq!(printed, self.records().to_string());
        None
    }

    fn verify(&self, clock: &mut Clock, packing: Packing, threads: usize) -> Option<i64> {
        let printed = clock.run(&mut self.on("verify", packing, threads));
        // It would add a remark if it had not decoded both sides.
        assert!(printed.ends_with(&format!(": ok, {} records", self.records())), "{printed}");
        None
    }

    fn print_json(&self, packing: Packing, threads: usize) -> (Command, PathBuf) {
        let (mut cat, lines) =
            (self.on("cat", packing, threads), self.0.workloads.scratch("kv.jsonl"));
        cat.args(["--format", "json"]).stdout(File::create_new(&lines).unwrap());
        (cat, lines)
    }

    fn cat(&self, clock: &mut Clock, packing: Packing, threads: usize) -> Option<i64> {
        let (mut cat, lines) = self.print_json(packing, threads);
        clock.run(&mut cat);
        clock.check_once(|| crc32fast::hash(&fs::read(lines).unwrap()).into())
    }

    fn import(&self, clock: &mut Clock, threads: usize) -> Option<i64> {
        let (mut cat, lines) = self.print_json(Packing::None, 2);
        output_of(&mut cat);
        let mut import = self.0.programs.writable("import", &lines, threads);
        self.write(clock, import.args(["--key-class", "Text", "--value-class", "BytesWritable"]))
    }

    fn sort(&self, clock: &mut Clock, threads: usize) -> Option<i64> {
        let mut sort = self.on("sort", Packing::Zlib, threads);
        self.write(clock, sort.arg("--temp-dir").arg(&self.0.workloads.directory))
    }

    fn copy(&self, clock: &mut Clock, packing: Packing) -> Option<i64> {
        let copy = self.0.workloads.scratch("written.seq");
        clock.run(Command::new("cp").arg(self.input(packing)).arg(&copy));
        clock.time(|| File::open(&copy).unwrap().sync_all().unwrap());
        clock.check_once(|| digest(&copy))
    }

    fn export(&self, clock: &mut Clock, packing: Packing, threads: usize) -> Option<i64> {
        let table = self.0.workloads.scratch("exported.parquet");
        clock.run(self.on("export", packing, threads).arg("-o").arg(&table));
        clock.check_once(|| self.0.programs.table_digest(&table))
    }

    fn export_with_spark(&self, clock: &mut Clock) -> Option<i64> {
        let (programs, folder) = (&self.0.programs, self.0.workloads.directory.join("spark"));
        let warm_ups_and_rounds = if self.0.tiny { ["0", "1"] } else { ["3", "5"] };
        let mut spark = programs.spark();
        clock.run_self_timed(
            spark.arg(self.input(Packing::Snappy)).arg(&folder).args(warm_ups_and_rounds),
        );
        clock.check_once(|| programs.table_digest(&folder))
    }
}
