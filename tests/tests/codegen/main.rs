//! Generated Java.

mod files;
mod live;
mod names;
mod refusals;

use writable_core::Schema;
use writable_jvm::codegen::{self, Source};

fn schema(text: &str) -> Schema {
    text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn generate(text: &str) -> Vec<Source> {
    codegen::generate(&schema(text)).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// `count` numbered pieces, with commas between them.
fn numbered(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect::<Vec<_>>().join(", ")
}
