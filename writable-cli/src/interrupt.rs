//! Removing unfinished output when Ctrl-C or `kill` ends the command.
//!
//! A thread does it, since the main one may be waiting on a pipe or deep in a sort. Spill files
//! have no names, so they need no help.

use std::ffi::c_int;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The signal that has come, or 0. The handler itself sets it: Ctrl-C also ends whatever feeds our
/// input, and that end must not be taken for the end of the data.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(|| {
    let arrived = Arc::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, Arc::clone(&arrived), signal as usize)
            .expect("these signals can be caught");
    }
    thread::spawn(|| {
        loop {
            thread::sleep(Duration::from_millis(20));
            drop(hold_off());
        }
    });
    arrived
});

/// While this lives, a signal waits, so output can be begun or put in place as one step.
pub(crate) struct Held(MutexGuard<'static, Vec<PathBuf>>);

impl Held {
    /// Has a later signal remove this file or directory, if it is still there.
    pub(crate) fn remove_on_signal(&mut self, path: &Path) {
        self.0.push(path.to_owned());
    }
}

/// Does not return if a signal has come already.
pub(crate) fn hold_off() -> Held {
    let unfinished = UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
    let signal = SIGNAL.load(Ordering::SeqCst) as c_int;
    if signal == 0 {
        return Held(unfinished);
    }
    for path in unfinished.iter() {
        let _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    }
    // Dying of the signal, unlike any exit status, also stops a shell's loop around us.
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    process::exit(128 + signal)
}
