//! Generic, recursive and borrowed types.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::marker::PhantomData;

use writable_core::wire::{Utf, VInt, VList};
use writable_core::{RawComparable, Schema, Writable, from_slice, to_vec};

use crate::support::assert_wire;

#[derive(Debug, Writable, RawComparable)]
#[comparable(order(desc(second), first), group(BY_SECOND(second)))]
struct Pair<A, B = i8>
where
    A: Clone,
{
    first: A,
    second: B,
}

#[test]
fn parameters_may_have_bounds_and_defaults() {
    let pair = |first, second| Pair::<i16> { first, second };
    assert_wire(pair(1, 2), "0001 02");
    assert!(pair(9, 2) < pair(1, 1));
    assert!(Pair::BY_SECOND.compare(&pair(1, 2), &pair(3, 2)).is_eq());
}

#[test]
fn a_parameter_needs_only_what_its_fields_do() {
    #[derive(Debug)]
    struct NotWritable;

    #[derive(Debug, Writable)]
    struct NoOrder(i8);

    #[derive(Debug, Writable, RawComparable)]
    struct Tagged<Tag, Note, const N: usize> {
        id: [i8; N],
        #[comparable(ignore)]
        note: Note,
        #[writable(skip)]
        tag: PhantomData<Tag>,
    }

    let tagged = |note| Tagged::<NotWritable, _, 2> { id: [1, 2], note, tag: PhantomData };
    assert_wire(tagged(NoOrder(3)), "0102 03");
    assert_eq!(tagged(NoOrder(3)), tagged(NoOrder(4)));
}

#[test]
fn an_encoding_may_be_a_parameter() {
    #[derive(Debug, Writable, RawComparable)]
    struct Items<T, E>(#[writable(with = VList<E>)] Vec<T>, #[writable(skip)] PhantomData<E>);

    assert_wire(Items::<i32, VInt>(vec![128], PhantomData), "01 8f80");
    assert_wire(Items::<String, Utf>(vec!["a".into()], PhantomData), "01 000161");
}

#[test]
fn associated_types_sets_and_maps_are_bounded_as_a_whole() {
    #[derive(Debug, Writable)]
    struct Last<I: Iterator>(I::Item, Option<<I as Iterator>::Item>);

    #[derive(Debug, Writable)]
    struct Index<K, V>(BTreeMap<K, V>, HashSet<K>);

    assert_wire(Last::<std::ops::Range<i8>>(1, Some(2)), "01 0102");
    assert_wire(Index([(1i8, true)].into(), [2].into()), "00000001 0101 00000001 02");
}

#[test]
fn a_type_may_wrap_another_of_its_name() {
    #[derive(Debug, Writable, RawComparable)]
    struct Pair<T: Clone>(super::generics::Pair<T>);

    assert_wire(Pair(self::Pair { first: true, second: 2 }), "01 02");
}

#[test]
fn a_type_may_contain_itself() {
    #[derive(Debug, Writable, RawComparable)]
    struct Tree<T> {
        value: T,
        #[writable(with = VList)]
        children: Vec<Tree<T>>,
    }

    #[derive(Debug, Writable, RawComparable)]
    #[writable(tag = byte)]
    enum Chain<T> {
        End,
        Link(T, Box<Self>),
    }

    let leaf = |value| Tree::<i8> { value, children: Vec::new() };
    assert_wire(Tree { value: 1, children: vec![leaf(2), leaf(3)] }, "01 02 0200 0300");
    assert_wire(Chain::Link(true, Box::new(Chain::End)), "01 01 00");
    assert_eq!(Schema::of::<Tree<i8>>().java_class(), Some("Tree"));
}

#[test]
fn two_types_may_contain_each_other() {
    #[derive(Debug, Writable, RawComparable)]
    struct Folder<T>(Vec<Entry<T>>);

    #[derive(Debug, Writable, RawComparable)]
    struct Entry<T>(T, Option<Box<Folder<T>>>);

    let empty = Some(Box::new(Folder(Vec::new())));
    assert_wire(Folder(vec![Entry(5i8, empty)]), "00000001 05 01 00000000");
    assert_eq!(Schema::of::<Folder<i8>>().java_class(), Some("Folder"));
}

#[test]
fn a_type_may_have_several_lifetimes_of_any_name() {
    #[derive(Debug, Writable, RawComparable)]
    #[comparable(group(BY_NAME(name)))]
    struct View<'de, 'b, T> {
        name: &'de str,
        data: Cow<'b, [u8]>,
        rest: Vec<T>,
    }

    let view = View { name: "a", data: Cow::Borrowed(&[1]), rest: vec!["b"] };
    let bytes = to_vec(&view).unwrap();
    let read: View<'_, '_, &str> = from_slice(&bytes).unwrap();
    assert_eq!(read, view);
    assert!(View::BY_NAME.compare(&read, &view).is_eq());
}

#[test]
fn a_static_borrow_can_be_written_and_read_from_what_lasts() {
    #[derive(Debug, PartialEq, Writable)]
    struct Label(&'static str, Cow<'static, str>);

    assert_eq!(to_vec(&Label("a", "b".into())).unwrap(), b"\x01a\x01b");
    assert_eq!(from_slice::<Label>(b"\x01a\x01b").unwrap(), Label("a", "b".into()));
}
