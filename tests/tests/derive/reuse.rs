//! Reading in place keeps allocations, and borrowing copies nothing.

use std::borrow::Cow;

use writable_core::wire::Utf;
use writable_core::{DataInput, Reader, Text, Writable, from_slice, from_slice_into, to_vec};

#[derive(Debug, PartialEq, Writable)]
#[writable(tag = byte)]
enum Body {
    Raw(Vec<u8>),
    Words(Vec<String>),
}

#[derive(Debug, PartialEq, Writable)]
struct Record {
    name: String,
    text: Text,
    boxed: Option<Box<(String, [String; 1])>>,
    body: Body,
}

impl Record {
    fn of(word: &str) -> Self {
        let boxed = Some(Box::new((word.into(), [word.into()])));
        Self { name: word.into(), text: word.into(), boxed, body: Body::Words(vec![word.into()]) }
    }

    fn addresses(&self) -> [*const u8; 7] {
        let (Some(boxed), Body::Words(words)) = (&self.boxed, &self.body) else { panic!() };
        [
            self.name.as_ptr(),
            self.text.as_bytes().as_ptr(),
            std::ptr::from_ref(&**boxed).cast(),
            boxed.0.as_ptr(),
            boxed.1[0].as_ptr(),
            words.as_ptr().cast(),
            words[0].as_ptr(),
        ]
    }
}

#[test]
fn reading_in_place_keeps_every_allocation() {
    let mut record = Record::of(&"long".repeat(100));
    let before = record.addresses();
    from_slice_into(&to_vec(&Record::of("short")).unwrap(), &mut record).unwrap();
    assert_eq!(record, Record::of("short"));
    assert_eq!(record.addresses(), before);
    assert_eq!(record.name.capacity(), 400);
}

#[test]
fn reading_in_place_changes_the_variant() {
    let mut body = Body::Words(vec!["stale".into()]);
    from_slice_into(&[0, 0, 0, 0, 1, 7], &mut body).unwrap();
    assert_eq!(body, Body::Raw(vec![7]));
}

#[test]
fn borrowed_fields_point_into_the_input() {
    #[derive(Writable)]
    struct View<'a> {
        name: &'a str,
        data: &'a [u8],
        #[writable(with = Text)]
        unchecked: &'a [u8],
        #[writable(with = Utf)]
        utf: Cow<'a, str>,
        inner: Option<Cow<'a, [u8]>>,
    }

    let input = b"\x01a\0\0\0\x01b\x01\xff\0\x01c\x01\0\0\0\x01d";
    let view: View<'_> = from_slice(input).unwrap();
    let inner = view.inner.unwrap();
    let fields = [view.name.as_bytes(), view.data, view.unchecked, view.utf.as_bytes(), &inner];
    assert_eq!(fields.map(<[u8]>::as_ptr), [1, 6, 8, 11, 17].map(|at| input[at..].as_ptr()));
}

#[test]
fn a_cow_owns_what_cannot_be_lent() {
    let mut nul = writable_core::SliceInput::new(b"\0\x02\xc0\x80");
    assert!(matches!(nul.read_as::<Utf, Cow<'_, str>>(), Ok(Cow::Owned(s)) if s == "\0"));

    let stream = || Reader::new(&b"\x01a"[..]);
    assert!(matches!(stream().read_value::<Cow<'_, str>>(), Ok(Cow::Owned(s)) if s == "a"));
    assert!(stream().read_value::<&str>().unwrap_err().to_string().contains("cannot lend"));
}
