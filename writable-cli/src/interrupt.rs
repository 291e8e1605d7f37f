//! Abandoning unfinished output when a signal ends the command.
//!
//! A thread does it, since the working one may be waiting on a pipe or deep in a sort. Spill files
//! have no names, so they need no help.

use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::{io, panic, process, thread};

use writable_io::store::Store;

struct Watch {
    store: Arc<dyn Store>,
    /// The signal that has come, or 0. The handler itself sets it: Ctrl-C also ends whatever feeds
    /// our input, and that end must not be taken for the end of the data.
    signal: Arc<AtomicUsize>,
}

static WATCH: OnceLock<Watch> = OnceLock::new();
static HELD: Mutex<()> = Mutex::new(());
/// The main thread answers each call by dropping the sender that came with it.
static MAIN_THREAD: OnceLock<Weak<Sender<Sender<()>>>> = OnceLock::new();

/// Runs the command on a thread of its own, while the main thread answers [`await_handlers`].
pub(crate) fn run_watched<T: Send + 'static>(
    thread: thread::Builder,
    command: impl FnOnce() -> T + Send + 'static,
) -> io::Result<T> {
    let (line, calls) = mpsc::channel();
    let line = Arc::new(line);
    MAIN_THREAD.get_or_init(|| Arc::downgrade(&line));
    let running = thread.spawn(move || {
        let _open_until_the_end = line;
        command()
    })?;
    calls.into_iter().for_each(drop);
    Ok(running.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
}

/// The system gives a signal to the main thread, which may not run until the command has seen its
/// input end. Once that thread has answered, it has handled any signal that came before.
fn await_handlers() {
    let (call, answer) = mpsc::channel();
    if MAIN_THREAD.get().and_then(Weak::upgrade).is_some_and(|line| line.send(call).is_ok()) {
        _ = answer.recv();
    }
}

/// From now on, a signal abandons this store's new files before it ends the process.
pub(crate) fn watch(store: &Arc<dyn Store>) {
    WATCH.get_or_init(|| {
        let signal = Arc::default();
        listen(&signal);
        Watch { store: store.clone(), signal }
    });
}

/// While the guard lives, a signal waits. Does not return if one has come already.
pub(crate) fn hold_off() -> MutexGuard<'static, ()> {
    let held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
    let Some(watch) = WATCH.get() else { return held };
    await_handlers();
    let signal = watch.signal.load(Ordering::SeqCst) as c_int;
    if signal == 0 {
        return held;
    }
    watch.store.abandon_all();
    // Dying of the signal, unlike any exit status, also stops a shell's loop around us.
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    process::exit(128 + signal)
}

#[cfg(unix)]
fn listen(arrived: &Arc<AtomicUsize>) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
    const CAN_CATCH: &str = "these signals can be caught";

    // Once this is caught, a write past a file-size limit fails as any other does.
    signal_hook::flag::register(SIGXFSZ, Arc::default()).expect(CAN_CATCH);
    let mut fatal = vec![SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU];
    let ignored = ignored_signals();
    fatal.retain(|signal| ignored >> (signal - 1) & 1 == 0);
    for &signal in &fatal {
        signal_hook::flag::register_usize(signal, arrived.clone(), signal as usize)
            .expect(CAN_CATCH);
    }
    let mut signals = signal_hook::iterator::Signals::new(&fatal).expect(CAN_CATCH);
    thread::spawn(move || {
        for _ in signals.forever() {
            WATCH.wait();
            drop(hold_off());
        }
    });
}

/// The signals that `nohup` or a shell's `&` has us ignore, as a mask in which bit 0 is signal 1.
///
/// No safe call reads a signal's handler, so this asks Linux's `/proc`, or else `ps`.
#[cfg(unix)]
fn ignored_signals() -> u64 {
    let mask = if cfg!(target_os = "linux") {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap_or_default().to_owned()
    } else {
        let id = process::id().to_string();
        let listed = process::Command::new("ps").args(["-o", "sigignore=", "-p", &id]).output();
        listed.map(|ps| String::from_utf8_lossy(&ps.stdout).into_owned()).unwrap_or_default()
    };
    u64::from_str_radix(mask.trim(), 16).unwrap_or(0)
}

/// Here nothing can wait for a signal, so the thread looks for one now and then.
#[cfg(not(unix))]
fn listen(arrived: &Arc<AtomicUsize>) {
    use signal_hook::consts::{SIGINT, SIGTERM};

    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, arrived.clone(), signal as usize)
            .expect("these signals can be caught");
    }
    thread::spawn(|| {
        loop {
            thread::sleep(std::time::Duration::from_millis(20));
            drop(hold_off());
        }
    });
}
