use writable_core::{RawComparable, Writable};

#[derive(Writable, RawComparable)]
#[comparable(order(start, end), group(BY_END(end)))]
struct NotAPrefix {
    start: i64,
    end: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(group(BY_TWO(a, c)))]
struct Gap {
    a: i64,
    b: i64,
    c: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(group(NONE()))]
struct Empty {
    start: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(group())]
struct NoGroup {
    start: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(group(BY_START(start)), group(BY_START(start)))]
struct Repeated {
    start: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(group(start))]
struct Unnamed {
    start: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(group(BY_START(desc(start))))]
struct Direction {
    start: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(group(BY_START(strat), TWICE(start, start)))]
struct BadFields {
    start: i64,
}

#[derive(Writable, RawComparable)]
#[comparable(order(strat, end), group(BY_START(start)))]
struct TypoInOrder {
    start: i64,
    end: i64,
}

fn main() {
    let _ = NotAPrefix::BY_END.compare_bytes(&[], &[]);
}
