//! The `writable` command.

fn main() {}
