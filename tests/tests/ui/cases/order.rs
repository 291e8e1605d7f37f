use writable_core::{RawComparable, Writable};

#[derive(Writable, RawComparable)]
#[comparable(order(start, ned, end))]
struct Unknown {
    start: i64,
    end: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(order(start, desc(start)))]
struct Repeated {
    start: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(order(start, note))]
struct Ignored {
    start: i64,
    #[comparable(ignore)]
    note: String,
}

#[derive(Writable, RawComparable)]
#[comparable(order(start, cache))]
struct Skipped {
    start: i64,
    #[writable(skip)]
    cache: String,
}

#[derive(Writable, RawComparable)]
#[comparable(order(start))]
struct LeftOut {
    start: i64,
    end: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(order(start, edn))]
struct Typo {
    start: i64,
    end: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(order(asc(start), end), group(BY_START(start)))]
struct Ascending {
    start: i64,
    end: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(order(0, 2, 1))]
struct Tuple(i64, i64);

#[derive(Writable, RawComparable)]
#[comparable(order("start"))]
struct Quoted {
    start: i64,
}

fn main() {
    let _ = Unknown { start: 0, end: 0 } < writable_core::from_slice(&[]).unwrap();
    let _ = Ascending::BY_START;
}
