use writable_core::{RawComparable, Writable};

#[derive(Writable)]
struct Unordered(i32);

#[derive(Writable, RawComparable)]
struct Key {
    inner: Unordered,
}

#[derive(Writable, RawComparable)]
struct WithSet {
    ids: std::collections::BTreeSet<i32>,
}

fn main() {}
