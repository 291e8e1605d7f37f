use std::fmt::Debug;

use writable_core::wire::Native;
use writable_core::{DataInput, DataOutput, Error, Readable, Reader, SliceInput, from_slice};

/// The bytes of hex digits, with spaces between fields.
pub fn bytes(digits: &str) -> Vec<u8> {
    hex::decode(digits.replace(' ', "")).unwrap()
}

/// Checks that `value` is written as `digits`, and read and skipped from a slice and a stream.
#[track_caller]
pub fn assert_wire_as<E, T: for<'de> Readable<'de, E> + Debug>(value: T, digits: &str) {
    let (expected, mut written) = (bytes(digits), Vec::new());
    written.put_as::<E, T>(&value).unwrap();
    assert_eq!(hex::encode(written), hex::encode(&expected));

    let twice = expected.repeat(2);
    let (mut slice, mut stream) = (SliceInput::new(&twice), Reader::new(&twice[..]));
    T::skip_value(&mut slice).unwrap();
    T::skip_value(&mut stream).unwrap();
    for read in [slice.read_as::<E, T>(), stream.read_as::<E, T>()] {
        assert_eq!(format!("{:?}", read.unwrap()), format!("{value:?}"));
    }
    assert_eq!([slice.position(), stream.position()], [twice.len() as u64; 2]);
}

#[track_caller]
pub fn assert_wire<T: for<'de> Readable<'de> + Debug>(value: T, digits: &str) {
    assert_wire_as::<Native, T>(value, digits);
}

/// The error that reading gives, which must be the same from a slice and a stream.
#[track_caller]
pub fn read_error<T: for<'de> Readable<'de>>(input: &[u8]) -> Error {
    let error = from_slice::<T>(input).err().expect("an error");
    let streamed = writable_core::from_reader::<T>(input).err().expect("an error");
    assert_eq!(format!("{error:?}"), format!("{streamed:?}"));
    error
}
