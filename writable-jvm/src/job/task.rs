//! One task, from the greeting to the last frame.

use std::any::Any;
use std::fs::File;
use std::io::{self, Read};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{process, thread};

use super::error::{self, Result};
use super::frames::{self, MAGIC, Sender, Tag, VERSION};
use super::handshake;
use super::input::Input;
use super::plan::Plan;

const SIGN_OF_LIFE: Duration = Duration::from_secs(1);

/// Runs the task that the JVM at the other end of stdin and stdout asks for.
pub(super) fn run(plan: &mut Plan) -> Result {
    let (mut from_jvm, to_jvm) = take_pipes()?;
    let sender = Arc::new(Mutex::new(to_jvm));
    greet(&*sender)?;
    let heartbeat = Arc::clone(&sender);
    thread::Builder::new().spawn(move || {
        thread::sleep(SIGN_OF_LIFE);
        while heartbeat.send(&[Tag::Alive as u8]).is_ok() {
            thread::sleep(SIGN_OF_LIFE);
        }
        // The JVM is gone, perhaps killed, and the function may not notice for hours.
        process::exit(1);
    })?;
    serve(plan, &mut from_jvm, &*sender)
}

pub(super) fn greet(sender: &dyn Sender) -> io::Result<()> {
    sender.send([MAGIC, VERSION.to_be_bytes()].as_flattened())
}

/// Runs a task after the greeting, and tells the JVM how it ended.
pub(super) fn serve(plan: &mut Plan, pipe: &mut dyn Read, sender: &dyn Sender) -> Result {
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        let stage = handshake::accept(plan, pipe)?;
        (stage.run)(Input::new(pipe, sender), sender)
    }));
    match outcome.unwrap_or_else(|panic| Err(format!("panicked: {}", message(&*panic)).into())) {
        Ok(()) => Ok(sender.send(&[Tag::Done as u8])?),
        Err(error) => {
            // If the JVM cannot be told, the first error is still the one to report.
            _ = sender.send(&frames::text_frame(Tag::Failed, &error::describe(&*error)));
            Err(error)
        }
    }
}

fn message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}

/// Moves the pipes off stdin and stdout, so that `println!` and child processes are harmless.
#[cfg(unix)]
fn take_pipes() -> io::Result<(File, File)> {
    use std::os::fd::AsFd;

    let from_jvm = io::stdin().as_fd().try_clone_to_owned()?;
    let to_jvm = io::stdout().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok((from_jvm.into(), to_jvm.into()))
}

#[cfg(not(unix))]
fn take_pipes() -> io::Result<(File, File)> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "tasks run only on Unix"))
}
