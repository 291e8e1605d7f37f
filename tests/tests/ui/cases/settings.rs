use writable_core::{RawComparable, Writable};

#[derive(Writable, RawComparable)]
#[writable(class = "a.B")]
#[comparable(sort(a))]
struct Unknown {
    #[writable(vlong)]
    a: i64,
}

#[derive(Writable, RawComparable)]
#[writable(version = 1, version = 2)]
struct Repeated;

#[derive(Writable, RawComparable)]
#[writable(skip, order(a))]
struct Misplaced {
    #[writable(ignore)]
    #[comparable(desc)]
    a: i64,
}

#[derive(Writable, RawComparable)]
#[writable(tag = byte, version = 1)]
#[comparable(order(a))]
enum OnEnum {
    #[comparable(ignore)]
    A,
}

#[derive(Writable, RawComparable)]
#[comparable(order = a, std_traits)]
struct Shapes {
    #[writable(with)]
    a: i64,
    #[writable(skip = true)]
    b: i64,
    #[writable]
    c: i64,
}

#[derive(Writable)]
struct QuotedPaths {
    #[writable(with = "VInt")]
    a: i32,
    #[writable(skip, default)]
    b: i32,
}

#[derive(Writable, RawComparable)]
#[comparable(hash(sead = 1))]
struct HashUnknown;

#[derive(Writable, RawComparable)]
#[comparable(hash(seed = 1, seed = 2))]
struct HashRepeated;

#[derive(Writable, RawComparable)]
#[comparable(hash(multiplier = 0x1_0000_0000))]
struct HashTooWide;

fn main() {}
