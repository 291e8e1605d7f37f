//! The progress bar.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Work that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(500);
/// The bar hears of a position only when it has moved this far, which keeps records cheap.
const STEP: u64 = 16 << 10;

/// It draws on standard error if that is a terminal, and is wiped when dropped.
pub(crate) struct Progress {
    bar: ProgressBar,
    /// The bytes of the files before the one being read.
    base: u64,
    next_update: u64,
}

impl Progress {
    pub(crate) fn hidden() -> Self {
        let bar = ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
        Self { bar, base: 0, next_update: 0 }
    }

    /// Counts bytes, of which a stream has no known `total`.
    pub(crate) fn new(total: Option<u64>) -> Self {
        let mut progress = Self::hidden();
        progress.begin("reading", total);
        if io::stderr().is_terminal() {
            let bar = progress.bar.downgrade();
            thread::spawn(move || {
                thread::sleep(DELAY);
                if let Some(bar) = bar.upgrade() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(Duration::from_millis(200));
                }
            });
        }
        progress
    }

    /// Starts again from nothing, for the next stage of the work.
    pub(crate) fn begin(&mut self, stage: &'static str, total: Option<u64>) {
        let template = match total {
            Some(_) => "{msg} {wide_bar} {bytes} of {total_bytes}, {eta} left",
            None => "{msg} {spinner} {bytes}",
        };
        self.bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
        self.bar.set_message(stage);
        self.bar.set_length(total.unwrap_or(0));
        self.bar.reset();
        (self.base, self.next_update) = (0, 0);
    }

    #[inline]
    pub(crate) fn reach(&mut self, position: u64) {
        if position >= self.next_update {
            self.bar.set_position(self.base + position);
            self.next_update = position + STEP;
        }
    }

    /// Makes later positions count from the end of a file of this length.
    pub(crate) fn end_file(&mut self, length: u64) {
        (self.base, self.next_update) = (self.base + length, 0);
    }

    /// Takes the bar away while something is printed.
    pub(crate) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        // The thread that shows the bar may hold it for a moment longer.
        self.bar.finish_and_clear();
    }
}
