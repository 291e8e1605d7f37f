//! A user's own encodings.

use std::cmp::Ordering;
use std::net::Ipv4Addr;
use std::ops::ControlFlow;

use writable_core::wire::{List, Nullable, VInt, VList};
use writable_core::{
    DataInput, DataOutput, Error, ErrorKind, RawComparable, RawComparator, Readable, Result,
    Schema, SliceInput, Writable, WritableComparable, WritableComparator, compare_by, encode_as,
    hash_code,
};

use crate::support::{assert_wire, bytes, read_error};

pub enum Bits {}

encode_as! {
    type = Ipv4Addr, with = Bits,
    wire = u32,
    to = |address| address.to_bits(),
    from = |bits| Ok(Ipv4Addr::from_bits(bits)),
}

#[derive(Debug)]
struct Percent(u8);

encode_as! {
    type = Percent,
    wire = i32, wire_with = VInt,
    to = |percent| percent.0.into(),
    from = |number| match number {
        0..=100 => Ok(Percent(number as u8)),
        _ => Err(Error::new(ErrorKind::InvalidData, format_args!("{number} is no percentage"))),
    },
}

/// An int with its bytes the other way round, which no built-in encoding has.
pub enum LittleEndian {}

impl Writable<LittleEndian> for i32 {
    fn write_to<O: DataOutput>(&self, out: &mut O) -> Result<()> {
        out.put_bytes(&self.to_le_bytes())
    }

    fn skip_value<'de, I: DataInput<'de>>(input: &mut I) -> Result<()> {
        input.skip_bytes(4)
    }
}

impl<'de> Readable<'de, LittleEndian> for i32 {
    fn read_from<I: DataInput<'de>>(input: &mut I) -> Result<Self> {
        input.read_array().map(i32::from_le_bytes)
    }
}

impl WritableComparable<LittleEndian> for i32 {
    fn compare(&self, other: &Self) -> Ordering {
        self.cmp(other)
    }

    fn hash_code(&self) -> i32 {
        *self
    }
}

impl RawComparable<LittleEndian> for i32 {
    fn compare_raw(a: &mut SliceInput<'_>, b: &mut SliceInput<'_>) -> ControlFlow<Ordering> {
        compare_by(a, b, |input| input.read_as::<LittleEndian, i32>())
    }
}

#[derive(Debug, Writable, RawComparable)]
struct Route {
    #[writable(with = VList<Nullable<Bits>>)]
    hops: Vec<Option<Ipv4Addr>>,
    loss: Percent,
}

#[test]
fn an_encoding_by_conversion_nests_sorts_and_hashes_like_its_wire_type() {
    let route = |loss| Route { hops: vec![Some(Ipv4Addr::BROADCAST), None], loss: Percent(loss) };
    assert_wire(route(100), "02 01ffffffff 00 64");
    assert!(route(1) < route(2));
    assert_eq!(hash_code(&route(3)), hash_code(&(vec![Some(-1), None], 3)));
    assert_eq!(Schema::of::<Percent>().java_class(), Some("org.apache.hadoop.io.VIntWritable"));
}

#[test]
fn a_failed_conversion_has_a_path_and_an_offset() {
    let error = read_error::<Route>(&bytes("01 00 65"));
    assert_eq!(error.to_string(), "Route.loss: 101 is no percentage (at byte 2)");
}

#[test]
fn a_wire_type_needs_no_order() {
    #[derive(Debug, Writable)]
    struct Unordered(i8);

    #[derive(Debug)]
    struct Wrapper(i8);

    encode_as! {
        type = Wrapper,
        wire = Unordered,
        to = |wrapper| Unordered(wrapper.0),
        from = |wire| Ok(Wrapper(wire.0)),
    }

    assert_wire(Wrapper(1), "01");
}

#[test]
fn a_hand_written_encoding_nests_and_makes_the_sort_compare() {
    #[derive(Debug, Writable, RawComparable)]
    struct Samples(#[writable(with = List<LittleEndian, u8>)] Vec<i32>);

    assert_wire(Samples(vec![1, 256]), "02 01000000 00010000");
    let (one, more) = (bytes("01 01000000"), bytes("01 00010000"));
    let raw = WritableComparator::<Samples>::new();
    assert!(raw.compare_bytes(&one, &more).is_lt());
    assert_eq!(raw.sort_key(&one, &mut Vec::new()), None);
}
