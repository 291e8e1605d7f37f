use writable_core::{RawComparable, Writable};

#[derive(PartialEq, Writable, RawComparable)]
struct Key(i32);

fn main() {}
