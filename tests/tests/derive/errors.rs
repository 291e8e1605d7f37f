use std::collections::BTreeMap;
use std::io;

use writable_core::wire::{List, Native, Utf, VList, VLong};
use writable_core::{Error, ErrorKind, Writable, from_slice, to_vec};

use crate::support::{bytes, read_error};

#[derive(Debug, Default, Writable)]
struct Visit {
    #[writable(with = VLong)]
    id: i64,
    #[writable(with = VList<Utf>)]
    tags: Vec<String>,
    place: Option<Place>,
}

#[derive(Debug, Writable)]
struct Place(i16, #[writable(with = List<Native, i8>)] Vec<(i8, String)>);

#[test]
fn a_read_error_has_the_path_the_cause_and_the_offset() {
    let error = read_error::<Visit>(&bytes("01 03 0000 0000 0005 6162"));
    assert_eq!((error.kind(), error.offset()), (ErrorKind::UnexpectedEnd, Some(8)));
    assert_eq!(error.field_path(), "Visit.tags[2]");
    let message = "Visit.tags[2]: unexpected end of input: 2 of 5 bytes are there (at byte 8)";
    assert_eq!(error.to_string(), message);

    let error = read_error::<Visit>(&bytes("01 00 01 0000 01 00 0261ff"));
    assert_eq!((error.kind(), error.offset()), (ErrorKind::InvalidData, Some(7)));
    assert_eq!(error.field_path(), "Visit.place.1[0][1]");

    assert_eq!(read_error::<Vec<Visit>>(&bytes("00000001")).field_path(), "[0].id");
    assert_eq!(read_error::<BTreeMap<i8, Place>>(&bytes("00000001 00")).field_path(), "[0].0");
}

#[test]
fn a_value_cut_anywhere_gives_one_error_from_slice_and_stream() {
    let place = Some(Place(1, vec![(2, "é".into())]));
    let whole = to_vec(&Visit { id: 1 << 40, tags: vec!["a".repeat(3)], place }).unwrap();
    for length in 0..whole.len() {
        assert_eq!(read_error::<Visit>(&whole[..length]).kind(), ErrorKind::UnexpectedEnd);
    }
}

#[test]
fn bytes_left_over_are_an_error() {
    let error = from_slice::<i16>(&[0; 5]).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::TrailingBytes, Some(2)));
}

#[test]
fn what_is_too_long_for_its_prefix_is_an_error_naming_the_field() {
    let tagged =
        |tag: String| to_vec(&Visit { tags: vec![String::new(), tag], ..Visit::default() });
    assert!(tagged("a".repeat(65_535)).is_ok());
    // Each NUL takes two bytes.
    for tag in ["a".repeat(65_536), "\0".repeat(32_768)] {
        let error = tagged(tag).unwrap_err();
        assert_eq!((error.kind(), error.offset()), (ErrorKind::InvalidValue, None));
        assert_eq!(error.field_path(), "Visit.tags[1]");
    }
    assert_eq!(
        to_vec(&Place(0, vec![(0, String::new()); 128])).unwrap_err().field_path(),
        "Place.1"
    );
}

#[test]
fn an_error_survives_a_trip_through_io_error() {
    let error = io::Error::from(read_error::<Visit>(&[]));
    assert_eq!(error.kind(), io::ErrorKind::UnexpectedEof);
    assert_eq!(Error::from(error).field_path(), "Visit.id");

    let error = Error::from(io::Error::from(io::ErrorKind::BrokenPipe));
    assert_eq!(error.kind(), ErrorKind::Io);
    assert_eq!(io::Error::from(error).kind(), io::ErrorKind::BrokenPipe);
    assert_eq!(size_of::<Result<(), Error>>(), size_of::<usize>());
}
