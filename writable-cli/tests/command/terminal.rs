//! What differs on a terminal.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::process::Command;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use writable_core::to_vec;
use writable_io::{Header, WriterBuilder};

use crate::support::*;

/// The screen's end of a new terminal, and the program's.
fn terminal() -> (File, File) {
    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let name = ptsname(&screen, Vec::new()).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let device =
        rustix::fs::open(std::ffi::OsStr::from_bytes(name.as_bytes()), flags, Mode::empty());
    (screen.into(), device.unwrap().into())
}

/// All that a command shows.
fn shown(mut command: Command) -> String {
    let (mut screen, device) = terminal();
    command.env("TERM", "xterm").stderr(device.try_clone().unwrap()).stdout(device);
    let mut child = command.spawn().unwrap();
    drop(command);
    let mut bytes = Vec::new();
    // Linux ends a terminal with an error.
    let _ = screen.read_to_end(&mut bytes);
    child.wait().unwrap();
    String::from_utf8(bytes).unwrap().replace("\r\n", "\n")
}

#[test]
fn no_control_character_from_a_file_reaches_it() {
    const LOUD: &str = "red\u{1b}[31m\r\u{7}\u{7f}\u{9b}";
    let scratch = Scratch::new();
    let header = Header::new("org.apache.hadoop.io.Text", LOUD);
    let builder = WriterBuilder::new().metadata(LOUD, LOUD);
    let mut writer = builder.create_raw(scratch.path(LOUD), &header).unwrap();
    writer.append_raw(&to_vec(&format!("{LOUD}\t\n")).unwrap(), &to_vec(LOUD).unwrap()).unwrap();
    writer.finish().unwrap();
    scratch.run(&["sort", LOUD, "-o", "map", "--map-file"]).ok();

    let (key, other) = (format!("{LOUD}\t\n"), sample("partitions.seq"));
    for args in [
        &["info", LOUD][..],
        &["info", LOUD, "--json"],
        &["cat", LOUD],
        &["cat", LOUD, "--format=json"],
        &["get", "map", &key, "--value-schema=text"],
        &["verify", LOUD],
        &["convert", &other, LOUD, "-o", "out"],
    ] {
        let text = shown(scratch.command(args));
        assert!(text.contains("red\\u"), "{args:?}: {text:?}");
        assert!(!text.contains(|c: char| c.is_control() && !"\t\n".contains(c)), "{text:?}");
    }

    let cat = ["cat", LOUD, "--value-schema=opaque"];
    assert!(
        shown(scratch.command(&cat)).starts_with("red\\u{1b}[31m\\r\\u{7}\\u{7f}\\u{9b}\\t\\n\t")
    );
    assert!(scratch.run(&cat).ok().starts_with(&key));
    assert!(
        shown(scratch.command(&["convert", LOUD, "-o", "-"])).contains("not written to a term")
    );
}

#[test]
fn long_work_shows_progress_there_and_nowhere_else() {
    let (scratch, file) = (Scratch::new(), fs::read(sample("none.seq")).unwrap());
    let (screen, device) = terminal();
    let count = || {
        let mut command = scratch.command(&["count", "-"]);
        command.env("TERM", "xterm");
        command
    };
    let mut children = [count().spawn().unwrap(), count().stderr(device).spawn().unwrap()];
    for child in &mut children {
        child.stdin.as_mut().unwrap().write_all(&file).unwrap();
    }
    // Both wait for the end of their input, which comes only once the later one has drawn.
    let (tell, drawn) = mpsc::channel();
    thread::spawn(move || {
        // Closing the screen's end is left until the command has closed its own.
        let words = BufReader::new(screen).split(b' ').map_while(Result::ok);
        words.filter(|word| word.ends_with(b"reading")).for_each(|_| _ = tell.send(()));
    });
    drawn.recv_timeout(Duration::from_secs(60)).unwrap();
    for child in children {
        assert_eq!(Outcome::of(child).ok(), "300\n");
    }
}
