//! Rust map, combine and reduce functions on Hadoop MapReduce and Spark.
#![cfg(unix)]

mod command;
mod live;
mod process;
mod protocol;
#[path = "../../workers/visits/types.rs"]
mod visits;

const SECONDARY_SORT: &str = env!("CARGO_BIN_EXE_secondary_sort");
const TEST_WORKER: &str = env!("CARGO_BIN_EXE_test_worker");

#[track_caller]
fn assert_has(text: &str, expected: &str) {
    assert!(text.contains(expected), "{expected:?} is not in:\n{text}");
}
