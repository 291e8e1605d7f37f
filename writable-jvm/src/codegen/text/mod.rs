//! Java as text: its names, literals, imports and layout.
//!
//! The generator writes statements with no indentation, imports or shared helpers. [`Unit`] adds
//! those. Nothing from a schema reaches the source except through [`stem`], [`literal`] or
//! [`ClassName`].

mod class_name;
mod layout;
mod library;
mod names;
mod unit;

pub(super) use class_name::{ClassName, SimpleNames};
pub(super) use library::is_library_class;
pub(super) use names::{Namer, ascii, constant, literal, quoted, stem, variable};
pub(super) use unit::{BANNER, Unit};

/// Puts `arguments` in the places of `%0`, `%1` and so on.
pub(super) fn fill(template: &str, arguments: &[&str]) -> String {
    let mut pieces = template.split('%');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (digit, rest) = piece.split_at(1);
        text.extend([arguments[usize::from(digit.as_bytes()[0] - b'0')], rest]);
    }
    text
}
