//! A key with every kind of field, and an order that is not the wire's.

use std::time::{Duration, SystemTime};

use writable_core::wire::{
    IntString, InvertedNullable, JavaLang, LegacyUtf8, List, Millis, Utf, VInt, VList, VLong,
};
use writable_core::{RawComparable, Text, Writable};

#[derive(Debug, Writable, RawComparable)]
#[writable(version = 2, oldest = 1)]
#[comparable(order(desc(part), id), group(BY_PART(desc(part))))]
pub struct Key {
    #[writable(with = VInt)]
    id: i32,
    #[writable(since = 2, with = VList)]
    #[comparable(ignore)]
    notes: Vec<()>,
    part: Part,
}

#[derive(Debug, Writable, RawComparable)]
#[writable(tag = byte)]
enum Part {
    Numbers(bool, u16, #[writable(with = VLong)] i64, f32, #[writable(with = JavaLang)] f64),
    Texts(String, String, Text, Vec<u8>),
    Strings(
        #[writable(with = Utf)] String,
        #[writable(with = IntString)] Option<String>,
        #[writable(with = LegacyUtf8)] String,
    ),
    Lists(#[writable(with = List<InvertedNullable, u8>)] Vec<Option<i8>>, [(u8, bool); 2]),
    Dated(#[writable(with = Millis)] SystemTime, Level),
    Nested(#[writable(with = VList)] Vec<Key>, Option<Box<Part>>),
}

#[derive(Debug, Writable, RawComparable)]
#[writable(tag = name)]
enum Level {
    Warn,
    Error,
}

pub fn samples() -> Vec<Key> {
    let key = |part| Key { id: 300, notes: vec![()], part };
    let dated = |level| Part::Dated(SystemTime::UNIX_EPOCH - Duration::from_secs(1), level);
    let parts = [
        Part::Numbers(true, 0x8000, -113, f32::NAN, -0.0),
        Part::Texts("é".into(), "a\0b".into(), Text::from(vec![0xff]), vec![0, 1, 2]),
        Part::Strings("\0😀".into(), Some("\u{ffff}".into()), "€".into()),
        Part::Lists(vec![None, Some(-1)], [(0, false), (255, true)]),
        Part::Nested(vec![key(dated(Level::Warn))], Some(Box::new(dated(Level::Error)))),
    ];
    parts.into_iter().map(key).collect()
}
