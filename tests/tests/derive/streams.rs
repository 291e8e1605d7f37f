use std::io::{self, Read};

use writable_core::wire::IntString;
use writable_core::{
    DataOutput, ErrorKind, Reader, SliceOutput, Writable, from_reader, to_vec, to_writer,
};

#[derive(Debug, PartialEq, Writable)]
struct Line(i32, #[writable(with = IntString)] Option<String>);

fn lines() -> [Line; 3] {
    [Line(1, Some("one".into())), Line(2, Some(String::new())), Line(3, None)]
}

/// Gives a byte at a time, and is interrupted before each.
struct Trickle<'a>(&'a [u8], bool);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        if self.1 {
            Err(io::ErrorKind::Interrupted.into())
        } else {
            self.0.by_ref().take(1).read(buffer)
        }
    }
}

#[test]
fn a_stream_is_never_read_past_a_value() {
    let mut bytes = Vec::new();
    lines().iter().try_for_each(|line| to_writer(&mut bytes, line)).unwrap();
    assert_eq!(bytes, to_vec(&lines()).unwrap());

    let mut stream = Trickle(&bytes, false);
    for line in lines() {
        assert_eq!(from_reader::<Line>(&mut stream).unwrap(), line);
    }
    assert!(stream.0.is_empty());
}

#[test]
fn a_clean_end_is_told_from_a_cut_one() {
    let bytes = to_vec(&lines()).unwrap();
    for length in 0..=bytes.len() {
        let mut reader = Reader::new(Trickle(&bytes[..length], false));
        let read: Result<Vec<Line>, _> =
            std::iter::from_fn(|| reader.next_value().transpose()).collect();
        match [0, 11, 19, 27].iter().position(|&end| end == length) {
            Some(count) => assert_eq!(read.unwrap(), lines()[..count]),
            None => assert_eq!(read.unwrap_err().kind(), ErrorKind::UnexpectedEnd),
        }
    }
}

#[test]
fn values_of_no_bytes_do_not_loop_for_ever() {
    assert_eq!(
        Reader::new(&[1][..]).next_value::<()>().unwrap_err().kind(),
        ErrorKind::InvalidData
    );
}

#[test]
fn a_full_stream_is_an_error_naming_the_field() {
    let error = to_writer(&mut [0; 6][..], &lines()[0]).unwrap_err();
    assert_eq!((error.kind(), &*error.field_path()), (ErrorKind::Io, "Line.1"));
}

#[test]
fn a_slice_takes_exactly_what_fits() {
    let text: String = ('!'..='~').collect();
    for length in 0..=text.len() {
        let value = (7i16, &text[..length]);
        let expected = [&[0, 7, length as u8], value.1.as_bytes()].concat();
        let mut buffer = vec![0; expected.len()];
        SliceOutput::new(&mut buffer).put_value(&value).unwrap();
        assert_eq!(buffer, expected);

        let error = SliceOutput::new(&mut buffer[1..]).put_value(&value).unwrap_err();
        let cause = format!("needs {} bytes or more, and has {}", length + 3, length + 2);
        assert!(error.kind() == ErrorKind::Io && error.to_string().contains(&cause), "{error}");
    }
}
