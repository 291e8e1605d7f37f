//! Whole jobs on Hadoop and Spark, which `benches/engines/run` times and checks.

use std::process::{Command, Stdio};

use crate::race::Session;

const JOBS: [(&str, &str); 4] = [
    ("Sort on Hadoop", "hadoop-sort"),
    ("Word count on Hadoop", "hadoop-words"),
    ("Sort on Spark", "spark-sort"),
    ("Word count on Spark", "spark-words"),
];

#[derive(Default)]
pub struct Engines {
    pub table: String,
    /// One for each job.
    pub musts_met: Vec<bool>,
}

pub fn run(session: &Session) -> Engines {
    let wanted = JOBS.iter().filter(|(name, _)| session.with_java && session.wants(name));
    let jobs: Vec<_> = wanted.map(|(_, argument)| argument).collect();
    if jobs.is_empty() {
        return Engines::default();
    }
    let mut script = Command::new(writable_benches::repository().join("benches/engines/run"));
    script.args(if session.tiny { &["--tiny"][..] } else { &["--rounds", "3"] }).args(&jobs);
    // It also fails if a "must" is not met, so its last line tells whether it got through.
    let output = script.stderr(Stdio::inherit()).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let (table, _) = printed.split_once("Equal results").expect("a job failed, or results differ");
    let musts_met: Vec<_> = table.lines().skip(2).map(|row| row.contains("× met")).collect();
    assert_eq!(musts_met.len(), jobs.len(), "{table}");
    Engines { table: table.to_owned(), musts_met }
}
