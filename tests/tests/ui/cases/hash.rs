use writable_core::{RawComparable, Writable};

#[derive(Writable, RawComparable)]
#[comparable(hash(fields(a, c)))]
struct Unknown {
    a: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(hash(fields(a, a)))]
struct Repeated {
    a: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(hash(fields(note)))]
struct Ignored {
    a: i64,
    #[comparable(ignore)]
    note: String,
}

#[derive(Writable, RawComparable)]
#[comparable(hash(fields(cache)))]
struct Skipped {
    a: i64,
    #[writable(skip)]
    cache: String,
}

#[derive(Writable, RawComparable)]
#[comparable(hash(fields()))]
struct Empty {
    a: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(hash(fields(a), fields(a)))]
struct Twice {
    a: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(hash(fields(desc(a))))]
struct Descending {
    a: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(hash(fields))]
struct NoList {
    a: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(hash(name))]
struct NameOfStruct {
    a: i64,
}

#[derive(Writable, RawComparable)]
#[writable(tag = byte)]
#[comparable(hash(fields(0)))]
enum FieldsOfEnum {
    A(i64),
}

#[derive(Writable, RawComparable)]
#[writable(tag = byte)]
#[comparable(hash(name = 1))]
enum NameWithValue {
    A(i64),
}

fn main() {}
