//! libFuzzer's entry, for the parser that `WRITABLE_PARSER` names.

#![no_main]

use std::sync::LazyLock;

use writable_tests::fuzz::{PARSERS, Parser};

static PARSER: LazyLock<&Parser> = LazyLock::new(|| {
    let name = std::env::var("WRITABLE_PARSER").expect("tests/fuzz/run sets WRITABLE_PARSER");
    PARSERS.iter().find(|parser| parser.name == name).expect("a parser of that name")
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    (PARSER.check)(input);
});
