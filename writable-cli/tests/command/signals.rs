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
