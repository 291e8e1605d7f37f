//! What the text and the JSON forms both print.

use std::fmt::{self, Write};

use crate::error::Result;

pub(super) fn push(out: &mut String, text: fmt::Arguments<'_>) {
    out.write_fmt(text).expect("a String takes any text");
}

/// Lower-case hex, with `separator` between the bytes.
pub(super) fn push_hex(bytes: &[u8], separator: Option<char>, out: &mut String) {
    let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)] & 0x7f);
    out.reserve(bytes.len() * 3);
    for (index, byte) in bytes.iter().enumerate() {
        if let Some(separator) = separator.filter(|_| index > 0) {
            out.push(separator);
        }
        out.push(digit(byte >> 4));
        out.push(digit(byte & 15));
    }
}

/// What goes before, between and after items.
pub(super) struct Brackets(pub(super) char, pub(super) &'static str, pub(super) char);

impl Brackets {
    pub(super) fn around<T>(
        &self,
        items: impl IntoIterator<Item = T>,
        out: &mut String,
        mut print: impl FnMut(T, &mut String) -> Result<()>,
    ) -> Result<()> {
        out.push(self.0);
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                out.push_str(self.1);
            }
            print(item, out).map_err(|error| error.in_item(index))?;
        }
        out.push(self.2);
        Ok(())
    }
}
