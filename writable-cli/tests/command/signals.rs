//! Ctrl-C and `kill`.

use std::fs;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::*;

/// Signals a command that has read most of its input, and then ends that input or leaves it open.
fn interrupt(args: &[&str], input: &[u8], signal: Signal, input_ends: bool) {
    let scratch = Scratch::new();
    scratch.write("out", "precious");
    let mut child = scratch.command(&[args, &["-", "-fo", "out"]].concat()).spawn().unwrap();
    let mut stdin = child.stdin.take();
    // This is more than a pipe holds, so the command is at work once it has been taken.
    stdin.as_mut().unwrap().write_all(input).unwrap();
    assert_eq!(scratch.names().len(), 2);

    kill_process(Pid::from_child(&child), signal).unwrap();
    stdin.take_if(|_| input_ends);
    assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()), "{args:?}");
    assert_eq!(scratch.names(), ["out"]);
    assert_eq!(fs::read(scratch.path("out")).unwrap(), b"precious");
}

#[test]
fn a_signal_leaves_no_output_and_no_spill() {
    let file = fs::read(sample("start-end-date.seq")).unwrap();
    let lines = "{\"key\":1,\"value\":null}\n".repeat(10_000);
    let sort = ["sort", "--memory=8K", "--key-schema", PERIOD];
    for (signal, input_ends) in [(Signal::INT, false), (Signal::INT, true), (Signal::TERM, false)] {
        for args in [&["convert"][..], &["salvage"], &sort, &[&sort[..], &["--map-file"]].concat()]
        {
            interrupt(args, &file, signal, input_ends);
        }
        let import = ["import", "--key-schema=i32", "--value-schema=null"];
        interrupt(&import, lines.as_bytes(), signal, input_ends);
    }
}

/// The command could commit before the thread that was given the signal had run.
#[test]
fn input_that_ends_with_the_signal_is_never_taken_for_whole() {
    let file = fs::read(sample("start-end-date.seq")).unwrap();
    for _ in 0..100 {
        interrupt(&["convert", "--threads=1"], &file, Signal::INT, true);
    }
}

/// The command could fail to begin a part, and exit, before the signal had ended it.
#[test]
fn output_that_a_signal_abandons_is_no_error() {
    let file = fs::read(sample("start-end-date.seq")).unwrap();
    for _ in 0..50 {
        interrupt(&["convert", "--split-size=10K"], &file, Signal::INT, true);
    }
}

#[test]
fn a_hangup_leaves_no_output() {
    let file = fs::read(sample("start-end-date.seq")).unwrap();
    interrupt(&["convert"], &file, Signal::HUP, false);
    interrupt(&["convert", "--split-size=10K"], &file, Signal::HUP, true);
}

#[test]
fn a_signal_that_was_inherited_as_ignored_stays_so() {
    let (scratch, file) = (Scratch::new(), fs::read(sample("start-end-date.seq")).unwrap());
    let mut child =
        scratch.shell("trap '' INT HUP; exec writable convert - -o out").spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(&file).unwrap();
    for signal in [Signal::INT, Signal::HUP] {
        kill_process(Pid::from_child(&child), signal).unwrap();
    }
    Outcome::of(child).ok();
    assert_eq!(scratch.records("out").len(), 5000);
}

#[test]
fn a_limit_on_the_size_of_files_is_an_error_that_leaves_nothing() {
    let scratch = Scratch::new();
    scratch.write_numbers("in", 0..20_000);
    for command in
        ["convert in", "sort in --map-file", "sort in --memory 8K", "convert in --partitions 2"]
    {
        let outcome = scratch.script(&format!("ulimit -f 20; writable {command} -o out"));
        assert_eq!(outcome.status, Some(1), "{outcome:?}");
        assert_eq!(scratch.names(), ["in"]);
    }
}

#[test]
fn writers_that_race_for_a_map_file_leave_one_that_is_whole() {
    let scratch = Scratch::new();
    scratch.write_numbers("in", 0..1000);
    let sort = || scratch.command(&["sort", "in", "-fo", "map", "--map-file"]).spawn().unwrap();
    let outcomes = [(); 8].map(|()| sort()).map(Outcome::of);
    assert!(outcomes.iter().any(|outcome| outcome.status == Some(0)));
    assert_eq!(scratch.names(), ["in", "map"]);
    scratch.line("verify map").ok();
}
