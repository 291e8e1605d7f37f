//! Input that claims more than it holds, and the limits that stop it.

use std::collections::{HashMap, HashSet};

use writable_core::{
    DataInput, ErrorKind, Limits, RawComparable, RawComparator, Readable, Reader, SliceInput,
    Writable, WritableComparator, from_slice, from_slice_into,
};

use crate::support::{bytes, read_error};

#[derive(Debug, Writable)]
struct Holder<T> {
    items: T,
}

#[derive(Debug, Writable, RawComparable)]
struct Chain(Option<Box<Chain>>);

#[derive(Debug, Writable, RawComparable)]
struct Tree(Vec<Tree>);

/// The kind of error that each sort of collection gives for a count with ten bytes after it.
fn claim(count: i32) -> [ErrorKind; 5] {
    fn kind<T: for<'de> Readable<'de>>(input: &[u8]) -> ErrorKind {
        let error = read_error::<Holder<T>>(input);
        assert!(error.field_path().starts_with("Holder.items"), "{error}");
        assert_eq!(T::skip_value(&mut SliceInput::new(input)).unwrap_err().kind(), error.kind());
        error.kind()
    }
    let input = [&count.to_be_bytes()[..], &[0; 10]].concat();
    let kinds = [
        kind::<Vec<u8>>,
        kind::<Vec<[i64; 64]>>,
        kind::<Vec<String>>,
        kind::<HashSet<i32>>,
        kind::<HashMap<i8, i64>>,
    ];
    kinds.map(|kind| kind(&input))
}

#[test]
fn a_false_count_is_refused() {
    assert_eq!(claim(-2), [ErrorKind::InvalidData; 5]);
    assert_eq!(claim(i32::MAX), [ErrorKind::LimitExceeded; 5]);
    assert_eq!(claim(1 << 29), [ErrorKind::UnexpectedEnd; 5]);
}

#[test]
fn a_false_count_reserves_little() {
    let input = bytes("20000000 00000000000000000000");
    let (mut numbers, mut data) = (Vec::<i64>::new(), Vec::<u8>::new());
    assert!(from_slice_into(&input, &mut numbers).is_err());
    assert!(from_slice_into(&input, &mut data).is_err());
    assert!(numbers.capacity() <= 16 && data.capacity() <= 16);
}

#[test]
fn items_of_no_bytes_are_capped_across_the_whole_value() {
    assert_eq!(from_slice::<Vec<()>>(&bytes("00010000")).unwrap().len(), 65_536);
    assert_eq!(read_error::<Vec<()>>(&bytes("00010001")).kind(), ErrorKind::LimitExceeded);
    let nested = bytes("00000002 00010000 00010000");
    assert_eq!(read_error::<Vec<Vec<()>>>(&nested).kind(), ErrorKind::LimitExceeded);

    let two_values = bytes("00010000 00010000");
    let mut reader = Reader::new(&two_values[..]);
    assert!(reader.next_value::<Vec<()>>().is_ok() && reader.next_value::<Vec<()>>().is_ok());

    let (huge, raw) = (bytes("7fffffff"), WritableComparator::<Vec<()>>::new());
    assert!(raw.compare_bytes(&huge, &huge).is_eq());
    assert_eq!(raw.sort_key(&huge, &mut Vec::new()), None);
}

#[test]
fn nesting_a_million_deep_is_refused() {
    fn refuse<T: RawComparable + for<'de> Readable<'de>>(level: &str, end: &str) {
        let nested = |depth| [bytes(level).repeat(depth), bytes(end)].concat();
        assert!(from_slice::<T>(&nested(255)).is_ok());

        let deep = nested(1_000_000);
        let error = read_error::<T>(&deep);
        assert_eq!(error.kind(), ErrorKind::LimitExceeded);
        assert!(error.to_string().len() < 200 && error.to_string().contains("256 levels"));
        assert!(T::skip_value(&mut SliceInput::new(&deep)).is_err());

        let raw = WritableComparator::<T>::new();
        assert!(raw.compare_bytes(&deep, &deep).is_eq());
        assert!(raw.compare_bytes(&nested(255), &deep).is_lt());
        assert_eq!(raw.sort_key(&deep, &mut Vec::new()), None);
    }
    refuse::<Chain>("01", "00");
    refuse::<Tree>("00000001", "00000000");
}

#[test]
fn each_limit_is_exact() {
    fn reads<T: for<'de> Readable<'de>>(digits: &str, limits: Limits) -> bool {
        let input = bytes(digits);
        let from_slice = SliceInput::with_limits(&input, limits).read_value::<T>().is_ok();
        assert_eq!(Reader::with_limits(&input[..], limits).read_value::<T>().is_ok(), from_slice);
        from_slice
    }
    for (limit, passes) in [(1, false), (2, true)] {
        assert_eq!(reads::<String>("026162", Limits::new().max_length(limit)), passes);
        assert_eq!(reads::<Vec<i8>>("00000002 0102", Limits::new().max_length(limit)), passes);
        assert_eq!(reads::<Chain>("010100", Limits::new().max_depth(limit)), passes);
        assert_eq!(reads::<Vec<()>>("00000002", Limits::new().max_empty_items(limit)), passes);
    }
}
