//! Shapes of struct, and the attributes that need no versions or variants.

use std::collections::HashSet;

use writable_core::wire::{JavaLang, Utf, VInt};
use writable_core::{
    RawComparable, Schema, Writable, WritableComparator, from_slice, from_slice_into, hash_code,
    to_vec,
};

use crate::support::{assert_wire, bytes};

#[derive(Debug, Writable, RawComparable)]
struct Named {
    id: i32,
    r#type: String,
}

#[derive(Debug, Writable, RawComparable)]
#[writable(java_class = "com.example.Outer$Pair")]
struct Tuple(#[writable(with = VInt)] i32, Named);

#[derive(Debug, Writable, RawComparable)]
struct Unit;

#[test]
fn fields_are_written_in_turn() {
    let named = || Named { id: -2, r#type: "a".into() };
    assert_wire(named(), "fffffffe 0161");
    assert_wire(Tuple(128, named()), "8f80 fffffffe 0161");
    assert_wire(Unit, "");
    assert_eq!(Unit, Unit);
}

#[test]
fn the_class_is_the_types_name_unless_given() {
    assert_eq!(<Named as Writable>::JAVA_CLASS, Some("Named"));
    assert_eq!(<Tuple as Writable>::JAVA_CLASS, Some("com.example.Outer$Pair"));
    assert_eq!(Schema::of::<Tuple>().java_class(), Some("com.example.Outer$Pair"));
}

#[test]
fn index_sets_the_wire_order_and_so_the_default_sort_order() {
    #[derive(Debug, Writable, RawComparable)]
    struct Moved {
        #[writable(index = 1)]
        second: i8,
        #[writable(skip)]
        cache: u8,
        #[writable(index = 0)]
        first: i16,
    }

    let moved = |first, second| Moved { first, second, cache: 0 };
    assert_wire(moved(1, 2), "0001 02");
    assert!(moved(1, 9) < moved(2, 0));
    assert_eq!(hash_code(&moved(1, 2)), (17 * 31 + 1) * 31 + 2);
}

#[test]
fn a_skipped_field_takes_its_default_and_is_not_compared() {
    #[derive(Debug, Writable, RawComparable)]
    struct Cached {
        #[writable(skip)]
        hits: usize,
        id: i8,
        #[writable(skip, default = Cached::unknown)]
        label: &'static str,
    }

    impl Cached {
        fn unknown() -> &'static str {
            "?"
        }
    }

    let mut used = Cached { hits: 3, id: 1, label: "x" };
    assert_eq!(to_vec(&used).unwrap(), [1]);
    let fresh: Cached = from_slice(&[1]).unwrap();
    assert_eq!((fresh.hits, fresh.label), (0, "?"));
    assert_eq!(fresh, used);
    from_slice_into(&[2], &mut used).unwrap();
    assert_eq!((used.hits, used.id, used.label), (0, 2, "?"));
}

#[test]
fn an_ignored_field_is_written_but_not_compared_or_hashed() {
    #[derive(Debug, Writable, RawComparable)]
    struct Noted(#[comparable(ignore)] String, i8);

    assert_wire(Noted("a".into(), 1), "0161 01");
    let (a, b) = (Noted("a".into(), 1), Noted("bb".into(), 1));
    assert_eq!(hash_code(&a), 17 * 31 + 1);
    assert_eq!(HashSet::from([a, b]).len(), 1);
    let raw = WritableComparator::<Noted>::new();
    assert!(raw.compare_bytes(&bytes("0161 01"), &bytes("026262 01")).is_eq());
}

#[test]
fn the_hash_folds_fields_in_sort_order_and_a_groups_only_its_own() {
    #[derive(Writable, RawComparable)]
    #[comparable(order(desc(1), 0), group(BY_SECOND(1)), hash(seed = -3, multiplier = 163))]
    struct Key(i32, i32);

    assert_eq!(hash_code(&Key(5, 7)), (-3 * 163 + 7) * 163 + 5);
    assert_eq!(Key::BY_SECOND.hash_code(&Key(5, 7)), -3 * 163 + 7);
    assert_eq!(Key::BY_SECOND.name(), "BY_SECOND");
    assert!(Key::BY_SECOND.compare(&Key(0, 2), &Key(0, 1)).is_lt());
}

#[test]
fn a_hex_seed_is_the_int_with_those_bits_and_the_hash_wraps() {
    #[derive(Writable, RawComparable)]
    #[comparable(hash(seed = 0x811c_9dc5, multiplier = 0x0100_0193))]
    struct Key(#[writable(with = JavaLang)] bool);

    assert_eq!(hash_code(&Key(true)), 0x050c_5d1f + 1231);
}

#[test]
fn without_std_traits_the_type_keeps_its_own() {
    #[derive(Debug, PartialEq, Writable, RawComparable)]
    #[comparable(std_traits = false)]
    struct Key(f32, #[writable(with = Utf)] String);

    let nan = || Key(f32::NAN, String::new());
    assert_ne!(nan(), nan());
    assert!(writable_core::WritableComparable::compare(&nan(), &nan()).is_eq());
}
