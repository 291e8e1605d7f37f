use writable_core::{
    DataInput, ErrorKind, RawComparable, SliceInput, Writable, WritableComparator, from_slice,
    from_slice_into, to_vec,
};

use crate::support::{assert_wire, bytes, read_error};

#[derive(Debug, Writable, RawComparable)]
#[writable(version = 4, oldest = 1)]
struct Page {
    #[writable(until = 2)]
    #[comparable(ignore)]
    old_score: i8,
    #[writable(since = 2, until = 3, default = one)]
    #[comparable(ignore)]
    retries: i16,
    id: i8,
    #[writable(since = 3, until = 4)]
    #[comparable(ignore)]
    title: String,
}

fn one() -> i16 {
    1
}

const EACH_VERSION: [(&str, (i8, i16, &str)); 4] = [
    ("01 09 07", (9, 1, "")),
    ("02 09 0005 07", (9, 5, "")),
    ("03 0005 07 0161", (0, 5, "a")),
    ("04 07 0161", (0, 1, "a")),
];

#[test]
fn new_code_reads_and_skips_every_old_version() {
    for (digits, expected) in EACH_VERSION {
        let data = bytes(digits);
        let mut reused = Page { old_score: -1, retries: -1, id: -1, title: "stale".into() };
        from_slice_into(&data, &mut reused).unwrap();
        for page in [from_slice(&data).unwrap(), reused] {
            assert_eq!((page.id, (page.old_score, page.retries, &*page.title)), (7, expected));
        }
        let mut input = SliceInput::new(&data);
        Page::skip_value(&mut input).unwrap();
        assert_eq!(input.position(), data.len() as u64);
    }
}

#[test]
fn only_the_current_version_is_written() {
    let page = Page { old_score: 9, retries: 5, id: 7, title: "a".into() };
    assert_eq!(to_vec(&page).unwrap(), bytes("04 07 0161"));
}

#[test]
fn keys_of_different_versions_compare() {
    let raw = WritableComparator::<(Page, i8)>::new();
    for (a, _) in EACH_VERSION {
        for (b, _) in EACH_VERSION {
            let ordering =
                raw.compare_bytes(&bytes(&format!("{a} 01")), &bytes(&format!("{b} 02")));
            assert!(ordering.is_lt(), "{a} against {b}");
        }
    }
}

#[test]
fn a_version_outside_the_range_is_an_error_naming_both() {
    for version in [0, 5, 255] {
        let error = read_error::<Page>(&[version, 7, 0]);
        assert_eq!(error.kind(), ErrorKind::UnsupportedVersion);
        let message = format!(
            "Page: the data has version {version}, but the type reads versions 1 to 4 (at byte 0)"
        );
        assert_eq!(error.to_string(), message);
    }
}

#[test]
fn a_version_is_a_byte_an_int_or_a_vint() {
    #[derive(Debug, Writable)]
    #[writable(version = 200)]
    struct Byte;

    #[derive(Debug, Writable)]
    #[writable(version = 200, oldest = 200, version_as = int)]
    struct Int(i8);

    #[derive(Debug, Writable)]
    #[writable(version = 200, version_as = vint)]
    struct Variable(i8);

    assert_wire(Byte, "c8");
    assert_wire(Int(1), "000000c8 01");
    assert_wire(Variable(1), "8fc8 01");
    assert!(read_error::<Int>(&[0; 5]).to_string().contains("reads only version 200"));
    assert!(read_error::<Variable>(&[0xff, 1]).to_string().contains("has version -1"));
}
