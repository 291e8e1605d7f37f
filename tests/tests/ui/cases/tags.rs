use writable_core::{RawComparable, Writable};

#[derive(Writable, RawComparable)]
enum NoTag {
    A,
}

#[derive(Writable)]
#[writable(tag = byte)]
enum Repeated {
    A,
    #[writable(tag = 0)]
    B,
    C = 255,
    D = -1,
}

#[derive(Writable)]
#[writable(tag = byte)]
enum OutOfRange {
    A = 255,
    B,
}

#[derive(Writable)]
#[writable(tag = name)]
enum SameName {
    A,
    #[writable(rename = "A")]
    B,
}

#[derive(Writable)]
#[writable(tag = int)]
enum Computed {
    A = 1 << 2,
}

#[derive(Writable)]
#[writable(tag = long)]
enum UnknownLayout {
    A,
}

#[derive(Writable)]
#[writable(tag = byte)]
enum Empty {}

#[derive(Writable, RawComparable)]
union Union {
    a: i32,
}

fn main() {}
