//! A real worker process, with the test in the JVM's place.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use crate::{TEST_WORKER, assert_has};
use writable_tests::frames::*;

const BEFORE: &[u8] = b"printed before the job\n";

/// A map task that has been sent one line.
fn start(command: &mut Command, more: &[u8]) -> Child {
    command.arg("task").env("JOB", "words");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut worker = command.spawn().unwrap();
    let line = batch(&[(0, long(0), text("first"))]);
    let input = [&greeting("map", [LONG, TEXT, TEXT, LONG]), &line, more].concat();
    worker.stdin.as_mut().unwrap().write_all(&input).unwrap();
    worker
}

#[test]
fn printing_and_child_processes_stay_out_of_the_protocol() {
    let output = start(&mut Command::new(TEST_WORKER), END).wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_has(&String::from_utf8_lossy(&output.stderr), "by the map\nprinted by a child\n");
    let frames = output.stdout.strip_prefix(&[BEFORE, HELLO].concat()[..]).unwrap();
    assert!(!String::from_utf8_lossy(frames).contains("printed"), "{frames:?}");
}

#[test]
fn a_busy_worker_shows_life_and_ends_when_the_jvm_is_gone() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(TEST_WORKER);
    command.env("FAULT", "hang").env("SIGNAL", folder.path().join("signal"));
    let mut worker = start(&mut command, b"");

    let mut from_worker = worker.stdout.take().unwrap();
    let mut opening = [BEFORE, HELLO].concat();
    from_worker.read_exact(&mut opening).unwrap();
    let mut tags = [0; 2];
    from_worker.read_exact(&mut tags).unwrap();
    tags.sort();
    assert_eq!(tags, [1, 6], "a request and a sign of life");

    drop(from_worker);
    assert_eq!(worker.wait().unwrap().code(), Some(1), "9 means that it slept on");
}
