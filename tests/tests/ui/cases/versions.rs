use writable_core::{RawComparable, Writable};

#[derive(Writable)]
struct NoVersion {
    #[writable(since = 2)]
    a: i32,
}

#[derive(Writable)]
#[writable(version = 3, oldest = 2)]
struct Outside {
    #[writable(since = 4)]
    a: i32,
    #[writable(until = 1)]
    b: i32,
}

#[derive(Writable)]
#[writable(version = 3)]
struct Backwards {
    #[writable(since = 3, until = 2)]
    a: i32,
}

#[derive(Writable, RawComparable)]
#[writable(version = 2)]
struct Compared {
    #[writable(since = 2)]
    a: i32,
}

#[derive(Writable)]
#[writable(oldest = 1, version_as = int)]
struct OnlyOldest;

#[derive(Writable)]
#[writable(version = 256)]
struct TooHigh;

#[derive(Writable)]
#[writable(version = 1, oldest = 2)]
struct OldestIsNewer;

#[derive(Writable)]
#[writable(version = 1, version_as = name)]
struct Named;

#[derive(Writable)]
#[writable(tag = byte)]
enum InEnum {
    A(#[writable(since = 1)] i32),
}

#[derive(Writable)]
#[writable(version = "2", oldest = 1)]
struct Quoted {
    #[writable(since = 2, default = i32::default)]
    a: i32,
}

fn main() {}
