use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::time::{Duration, SystemTime};

use writable_core::wire::{
    IntString, InvertedNullable, JavaLang, List, Millis, Native, Nullable, Text, Utf, VInt, VList,
    VLong,
};
use writable_core::{
    DataInput, ErrorKind, RawComparable, SliceInput, Writable, WritableComparable, from_slice,
    hash_code, to_vec,
};

use crate::support::{assert_wire, assert_wire_as, bytes};

#[test]
fn a_list_has_any_width_of_count() {
    assert_wire(vec![1i16, 2], "00000002 0001 0002");
    assert_wire(VecDeque::from([1i16, 2]), "00000002 0001 0002");
    assert_wire_as::<List<Native, i8>, _>(vec![true], "01 01");
    assert_wire_as::<List<Native, u8>, _>(vec![(); 200], "c8");
    assert_wire_as::<List<VInt, i16>, _>(vec![128], "0001 8f80");
    assert_wire_as::<List<Native, u16>, _>(vec![(); 40_000], "9c40");
    assert_wire_as::<VList, _>(vec![(); 128], "8f80");
    assert_wire_as::<VList, _>(vec![1u8, 255], "02 01ff");
    assert_wire_as::<Text, _>(vec![0xffu8], "01 ff");
}

#[test]
fn a_null_is_a_flag_or_a_length_of_minus_one() {
    assert_wire((Some(5i8), None::<i8>), "0105 00");
    assert_wire_as::<Nullable<VLong>, _>([Some(-113), None], "018770 00");
    assert_wire_as::<InvertedNullable, _>([Some(5i8), None], "0005 01");
    assert_wire_as::<IntString, _>([Some("a".to_owned()), None], "0000000161 ffffffff");
    assert_wire_as::<List, _>(
        [Some(vec![7u8]), Some(vec![]), None],
        "0000000107 00000000 ffffffff",
    );
}

#[test]
fn encodings_nest() {
    let strings = vec![Some("\0".to_owned()), None];
    assert_wire_as::<VList<Nullable<Utf>>, _>(strings, "02 01 0002c080 00");
    assert_wire_as::<(VInt, Native, JavaLang<VLong>), _>((128, 1i8, 1i64), "8f80 01 01");
    assert_wire_as::<VInt, _>(Box::new([[1, 128]]), "01 8f80");
}

#[test]
fn a_tuple_hashes_like_a_struct_and_an_array_like_a_list() {
    assert_eq!(hash_code(&(1, 2)), (17 * 31 + 1) * 31 + 2);
    assert_eq!(hash_code(&[1, 2]), (31 + 1) * 31 + 2);
    assert_eq!(hash_code(&VecDeque::from([1, 2])), hash_code(&vec![1, 2]));
}

#[test]
fn sets_and_maps_are_written_in_the_order_of_their_encoding() {
    assert_wire(BTreeSet::from([-1i8, 1]), "00000002 ff 01");
    assert_wire_as::<VList<(Utf, VLong)>, _>(
        BTreeMap::from([("a".to_owned(), 128)]),
        "01 000161 8f80",
    );

    // Rust has U+FFFF before U+10000, and Java has it after.
    #[derive(Writable)]
    struct Words(#[writable(with = VList<Utf>)] BTreeSet<String>);
    let words = Words(["\u{ffff}".into(), "\u{10000}".into()].into());
    assert_eq!(to_vec(&words).unwrap(), bytes("02 0006eda080edb080 0003efbfbf"));
}

#[test]
fn the_order_of_iteration_changes_neither_bytes_nor_order_nor_hash() {
    let sorted: BTreeMap<i32, i32> = (-50..50).map(|key| (key, key * key)).collect();
    let keys: BTreeSet<i32> = sorted.keys().copied().collect();
    let [a, b]: [HashMap<_, _>; 2] = [(); 2].map(|()| sorted.clone().into_iter().collect());
    assert_eq!(to_vec(&a).unwrap(), to_vec(&sorted).unwrap());
    assert_eq!(hash_code(&a), hash_code(&sorted));
    assert!(WritableComparable::<Native>::compare(&a, &b).is_eq());
    assert_eq!(to_vec(&a.keys().collect::<HashSet<_>>()).unwrap(), to_vec(&keys).unwrap());
    assert_eq!(from_slice::<HashMap<i32, i32>>(&to_vec(&sorted).unwrap()).unwrap(), a);
}

#[test]
fn keys_that_tie_are_written_in_one_order_too() {
    #[derive(PartialEq, Eq, Hash, Writable, RawComparable)]
    #[comparable(std_traits = false)]
    struct Tied(#[comparable(ignore)] u8);

    let set: HashSet<_> = (0..50).map(Tied).collect();
    assert_eq!(to_vec(&set).unwrap(), to_vec(&(0..50).collect::<Vec<u8>>()).unwrap());
}

#[test]
fn the_last_of_two_equal_keys_wins() {
    let map: BTreeMap<i8, i8> = from_slice(&bytes("00000003 0201 0102 0203")).unwrap();
    assert_eq!(map, [(1, 2), (2, 3)].into());
}

#[test]
fn instants_are_milliseconds_rounded_down() {
    #[derive(Debug, Writable, RawComparable)]
    struct At<T>(#[writable(with = Millis)] T);

    fn check<T>(at_nanos: impl Fn(i64) -> T)
    where
        T: RawComparable<Millis> + for<'de> writable_core::Readable<'de, Millis> + std::fmt::Debug,
    {
        assert_wire(At(at_nanos(-1_000_000)), "ffffffffffffffff");
        assert_wire(At(at_nanos(1_700_000_000_000_000_000)), "0000018bcfe56800");
        for (nanos, millis) in [(-1_000_001, -2i64), (-1, -1), (999_999, 0), (1_999_999, 1)] {
            assert_eq!(to_vec(&At(at_nanos(nanos))).unwrap(), millis.to_be_bytes());
            assert_eq!(At(at_nanos(nanos)), At(at_nanos(millis * 1_000_000)));
            assert_eq!(hash_code(&At(at_nanos(nanos))), 17 * 31 + (millis ^ (millis >> 32)) as i32);
        }
    }

    check(|nanos| {
        let (epoch, distance) =
            (SystemTime::UNIX_EPOCH, Duration::from_nanos(nanos.unsigned_abs()));
        if nanos < 0 { epoch - distance } else { epoch + distance }
    });
    check(|nanos| jiff::Timestamp::from_nanosecond(nanos.into()).unwrap());
    check(chrono::DateTime::from_timestamp_nanos);
}

#[test]
fn an_instant_outside_either_sides_range_is_an_error() {
    let far = i64::MAX.to_be_bytes();
    let jiff = SliceInput::new(&far).read_as::<Millis, jiff::Timestamp>().unwrap_err();
    let chrono = SliceInput::new(&far).read_as::<Millis, chrono::DateTime<chrono::Utc>>();
    assert_eq!([jiff.kind(), chrono.unwrap_err().kind()], [ErrorKind::InvalidData; 2]);

    // Not every platform's clock reaches this far.
    if let Some(time) = SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(1 << 60)) {
        let error = Writable::<Millis>::write_to(&time, &mut Vec::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidValue);
    }
}
