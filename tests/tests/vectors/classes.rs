//! The Rust type and encoding for each of the vectors' classes.

use std::cmp::Ordering;
use std::time::{Duration, SystemTime};

use serde_json::Value;
use writable_core::hadoop::Md5Hash;
use writable_core::wire::{LegacyUtf8, Millis, Native, VInt, VLong};
use writable_core::{DataOutput, RawComparable, Readable, Text, Writable};
use writable_tests::data::{unhex, vectors};

#[derive(Debug, Writable, RawComparable)]
#[writable(java_class = "example.StartEndDate")]
pub struct StartEndDate {
    #[writable(with = Millis)]
    start: SystemTime,
    #[writable(with = Millis)]
    end: SystemTime,
}

pub fn integer(value: &Value) -> i64 {
    value.as_i64().unwrap_or_else(|| value.as_str().unwrap().parse().unwrap())
}

pub fn sign(value: &Value) -> Ordering {
    integer(value).cmp(&0)
}

pub fn bytes_as<E, T: Writable<E> + ?Sized>(value: &T) -> Vec<u8> {
    let mut bytes = Vec::new();
    bytes.put_as::<E, T>(value).unwrap();
    bytes
}

/// The lines of a file that `wanted` picks, which must be `count`.
pub fn lines(name: &str, count: usize, wanted: impl Fn(&Value) -> bool) -> Vec<Value> {
    let lines: Vec<_> = vectors(name).into_iter().filter(wanted).collect();
    assert_eq!(lines.len(), count, "lines of {name}");
    lines
}

pub fn nullable<T>(value: &Value, parse: impl Fn(&Value) -> T) -> Option<T> {
    (!value.is_null()).then(|| parse(value))
}

pub fn items<T, C: FromIterator<T>>(list: &Value, parse: impl Fn(&Value) -> T) -> C {
    list.as_array().unwrap().iter().map(parse).collect()
}

/// A value as the vectors spell it. Floats compare by their bits.
pub trait Spelled: Sized {
    fn parse(value: &Value) -> Self;

    fn bits(&self) -> Option<u64> {
        None
    }
}

macro_rules! spelled {
    ($($type:ty, |$value:ident| $parse:expr $(, $bits:expr)?;)*) => {$(
        impl Spelled for $type {
            fn parse($value: &Value) -> Self {
                $parse
            }

            $(fn bits(&self) -> Option<u64> {
                Some($bits(*self).into())
            })?
        }
    )*};
}

spelled! {
    (), |value| assert!(value.is_null());
    bool, |value| value.as_bool().unwrap();
    i8, |value| integer(value).try_into().unwrap();
    i16, |value| integer(value).try_into().unwrap();
    u16, |value| integer(value).try_into().unwrap();
    i32, |value| integer(value).try_into().unwrap();
    i64, |value| integer(value);
    f32, |value| f32::from_be_bytes(unhex(value).try_into().unwrap()), f32::to_bits;
    f64, |value| f64::from_be_bytes(unhex(value).try_into().unwrap()), f64::to_bits;
    Text, |value| unhex(value).into();
    Md5Hash, |value| Md5Hash(unhex(value).try_into().unwrap());
    Vec<u8>, |value| unhex(value);
    String, |value| value.as_str().unwrap().to_owned();
    SystemTime, |value| {
        let distance = Duration::from_millis(integer(value).unsigned_abs());
        let epoch = SystemTime::UNIX_EPOCH;
        if integer(value) < 0 { epoch - distance } else { epoch + distance }
    };
    StartEndDate, |value| {
        StartEndDate { start: Spelled::parse(&value["start"]), end: Spelled::parse(&value["end"]) }
    };
}

/// A check of one line, for whichever type that line names.
pub trait Check {
    fn line<E, T>(line: &Value)
    where
        T: Spelled + RawComparable<E> + for<'de> Readable<'de, E>;
}

/// Whether the line's class has an order. The others are containers.
pub fn is_basic(line: &Value) -> bool {
    !["Ints", "Choice", "Version3", "MapWritable"].iter().any(|class| line["type"] == *class)
}

pub fn check<C: Check>(line: &Value) {
    match line["type"].as_str().unwrap() {
        "NullWritable" => C::line::<Native, ()>(line),
        "BooleanWritable" => C::line::<Native, bool>(line),
        "ByteWritable" => C::line::<Native, i8>(line),
        "ShortWritable" => C::line::<Native, i16>(line),
        "IntWritable" => C::line::<Native, i32>(line),
        "LongWritable" => C::line::<Native, i64>(line),
        "VIntWritable" => C::line::<VInt, i32>(line),
        "VLongWritable" => C::line::<VLong, i64>(line),
        "FloatWritable" => C::line::<Native, f32>(line),
        "DoubleWritable" => C::line::<Native, f64>(line),
        "Text" => C::line::<Native, Text>(line),
        "BytesWritable" => C::line::<Native, Vec<u8>>(line),
        "MD5Hash" => C::line::<Native, Md5Hash>(line),
        "UTF8" => C::line::<LegacyUtf8, Text>(line),
        "StartEndDate" => C::line::<Native, StartEndDate>(line),
        other => panic!("no Rust type for {other}"),
    }
}
