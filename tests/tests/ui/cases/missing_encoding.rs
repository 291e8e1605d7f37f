use writable_core::{RawComparable, Writable};

struct Plain;

#[derive(Writable, RawComparable)]
struct NotWritable {
    id: i32,
    plain: Plain,
}

#[derive(Writable, RawComparable)]
struct Size {
    length: usize,
}

#[derive(Writable)]
struct Time {
    at: std::time::SystemTime,
}

#[derive(Writable)]
struct WrongEncoding {
    #[writable(with = writable_core::wire::VInt)]
    id: i64,
}

#[derive(Writable)]
struct Unwrapped {
    #[writable(with = writable_core::wire::VInt)]
    ids: Vec<i32>,
}

#[derive(Writable)]
struct UnwrappedOption {
    #[writable(with = writable_core::wire::Utf)]
    name: Option<String>,
}

#[derive(Writable)]
struct Borrowed<'a> {
    #[writable(with = writable_core::wire::Utf)]
    name: &'a str,
}

#[derive(Writable)]
struct NoDefault {
    #[writable(skip)]
    plain: Plain,
}

fn main() {}
