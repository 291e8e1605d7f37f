//! Messages, and keeping what a file holds from steering a terminal.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write as _};

/// Shows text with its control characters as escapes, such as `\n` and `\u{1b}`.
pub(crate) struct Escaped<'a>(pub(crate) &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c.is_control() {
            true => c.escape_default().fmt(f),
            false => f.write_char(c),
        })
    }
}

/// Prints one line on standard error.
pub(crate) fn note(message: impl Display) {
    let line = format!("writable: {}\n", Escaped(&message.to_string()));
    // If this fails there is nowhere left to say so.
    let _ = io::stderr().write_all(line.as_bytes());
}

/// A number and its noun: `1 record`, `2 records`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
