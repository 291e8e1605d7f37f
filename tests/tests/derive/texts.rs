//! Which bytes a Rust string takes.

use writable_core::wire::{Encoded, LegacyUtf8};
use writable_core::{Text, Writable, from_reader, from_slice, to_vec};

#[derive(Debug, PartialEq, Writable)]
struct Owned(String, String, String);

#[derive(Debug, Writable)]
struct Borrowed<'a>(&'a str, &'a str, &'a str);

/// Neighbouring texts share one check of their UTF-8, which must not show.
#[test]
fn each_text_of_a_run_is_judged_alone() {
    let pieces: [&[u8]; 6] = [b"a", b"\0", "é".as_bytes(), b"\xc3", b"\xa9", &[b'x'; 63]];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut valid_runs = 0;
    for _ in 0..5000 {
        let texts: [Vec<u8>; 3] = std::array::from_fn(|_| {
            (0..rng.usize(..4)).flat_map(|_| rng.choice(pieces).unwrap().to_vec()).collect()
        });
        let bytes = to_vec(&texts.clone().map(Text::from)).unwrap();
        let expected = match texts.iter().position(|text| str::from_utf8(text).is_err()) {
            Some(index) => Err(index.to_string()),
            None => Ok(texts.map(|text| String::from_utf8(text).unwrap())),
        };
        valid_runs += usize::from(expected.is_ok());

        let field =
            |error: writable_core::Error| error.field_path().rsplit('.').next().unwrap().into();
        let owned = |Owned(a, b, c)| [a, b, c];
        let borrowed = |Borrowed(a, b, c)| [a, b, c].map(str::to_owned);
        assert_eq!(from_slice(&bytes).map(owned).map_err(field), expected);
        assert_eq!(from_slice(&bytes).map(borrowed).map_err(field), expected);
        assert_eq!(from_reader(&bytes[..]).map(owned).map_err(field), expected);
    }
    assert!((500..4500).contains(&valid_runs), "{valid_runs}");
}

#[test]
fn a_string_refuses_a_legacy_form_that_it_would_not_keep() {
    for bytes in [&b"\0\x02\xc0\x80"[..], b"\0\x03\xe0\x82\xac", b"\0\x04\xf0\x9f\x98\x80"] {
        let error = from_slice::<Encoded<String, LegacyUtf8>>(bytes).unwrap_err();
        assert!(error.to_string().contains("never writes"), "{error}");
        assert_eq!(
            to_vec(&from_slice::<Encoded<Text, LegacyUtf8>>(bytes).unwrap()).unwrap(),
            bytes
        );
    }
}
