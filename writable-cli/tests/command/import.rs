//! `import`.

use writable_io::SequenceFileReader;

use crate::support::*;

const COUNTS: [&str; 6] = ["import", "-", "-fo", "out", "--key-class=Text", "--value-schema=i32"];

#[test]
fn json_lines_are_taken_as_people_save_them() {
    let clean = "{\"key\":\"é\",\"value\":1}\n{\"key\":\"b\",\"value\":-2}\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{clean}").encode_utf16().flat_map(order).collect()
    };
    let scratch = Scratch::new();
    for saved in [
        clean.into(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('{', "\u{feff}{").into(),
        clean.replace('\n', "\n\n \t\r\n").into(),
        clean.trim_end().into(),
        clean.replace('}', ".0}").into(),
        "  { \"value\" : 1, \"key\" : \"\\u00e9\" }\t\n{\"value\":-2,\"key\":\"b\"}".into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        scratch.pipe(saved, &COUNTS).ok();
        let read = SequenceFileReader::<String, i32>::open(scratch.path("out")).unwrap();
        let read: Vec<_> = read.map(Result::unwrap).collect();
        assert_eq!(read, [("é".into(), 1), ("b".into(), -2)]);
    }
    scratch.pipe("", &COUNTS).ok();
    assert_eq!(scratch.records("out"), []);
}

#[test]
fn a_mistake_names_its_line_and_field_and_leaves_nothing() {
    let scratch = Scratch::new();
    let schema = "--value-schema=struct Stats { hits: i16, tags: list<text> }";
    for (line, words) in [
        (&br#"{"key":1,"value":{"hits":1,"tags":[]}}"#[..], "key: expected a string, found 1"),
        (br#"{"key":"","value":{"hits":40000,"tags":[]}}"#, "value.hits: 40000 is out of range"),
        (br#"{"key":"","value":{"hits":1.5,"tags":[]}}"#, "value.hits: expected an integer"),
        (br#"{"key":"","value":{"hits":1,"tags":["",2]}}"#, "value.tags[1]: expected a string"),
        (br#"{"key":"","value":{"hits":1,"tags":[],"x":1}}"#, "value: unknown field \"x\""),
        (br#"{"key":"","value":{"hits":1}}"#, "value.tags: the field is missing"),
        (br#"{"key":"","vaule":{}}"#, "unknown field \"vaule\""),
        (br#"{"key":"","key":""}"#, "key: the field is given twice"),
        (br#"{"key":"","value":{"hi"#, "invalid JSON"),
        (b"{\"key\":\"\xe9\"}", "column 9 is not UTF-8"),
    ] {
        let good = br#"{"key":"a","value":{"hits":1,"tags":[]}}"#;
        scratch.write("in.jsonl", [good, &b"\r\n\n"[..], line].concat());
        let outcome = scratch.run(&["import", "in.jsonl", "-o", "out", "--key-class=Text", schema]);
        outcome.ends(1, &[&format!("in.jsonl: line 3: {words}")]);
        assert_eq!(scratch.names(), ["in.jsonl"]);
    }
}

#[test]
fn many_lines_keep_their_order_and_their_numbers_on_any_threads() {
    // Among them are blank lines, and ones that are too long to hand to another thread.
    let key = |number: i32| "k".repeat(if number % 9000 == 7 { 1_100_000 } else { 20 });
    let records: Vec<_> = (0..20_000).map(|number| (key(number), number)).collect();
    let line =
        |(key, value): &(String, i32)| format!("{{\"key\":\"{key}\",\"value\":{value}}}\n\n");
    let mut lines: Vec<_> = records.iter().map(line).collect();
    let scratch = Scratch::new();
    let import = |lines: &[String], flags: &[&str]| {
        scratch.write("in.jsonl", lines.concat());
        scratch.run(&[&["import", "in.jsonl"], &COUNTS[2..], flags].concat())
    };
    for threads in ["--threads=1", "--threads=2", "--threads=8"] {
        import(&lines, &[threads]).ok();
        let read = SequenceFileReader::<String, i32>::open(scratch.path("out")).unwrap();
        assert!(read.map(Result::unwrap).eq(records.iter().cloned()));
        import(&lines[8..], &[threads, "--max-size=100K"]).ends(1, &["line 17999: ", "limit"]);
    }
    // The first fault is reported, though a later line is past the limit and read meanwhile.
    lines[9000] = "{\n".into();
    for threads in ["--threads=1", "--threads=8"] {
        import(&lines[8..], &[threads, "--max-size=100K"]).ends(1, &["line 17985: ", "JSON"]);
    }
}

#[test]
fn what_other_tools_write_in_place_of_json_lines_is_named() {
    let scratch = Scratch::new();
    for (text, cause) in [
        ("{\n  \"key\": 1", "one whole record"),
        ("[\n", "one whole record"),
        (r#"[{"key":1,"value":2}]"#, "expected an object, found an array"),
        ("{\"key\":1,\"value\":2}\r{\"key\":1,\"value\":2}", "CR alone"),
        (r#"{"key":1,"value":NaN}"#, "need quotes"),
        (r#"{"key":9007199254740992.0,"value":2}"#, "key: expected an integer"),
        (r#"{"key":1.0e3,"value":2}"#, "key: expected an integer"),
    ] {
        let import = ["import", "-", "-o", "out", "--key-schema=i64", "--value-schema=f64"];
        scratch.pipe(text, &import).ends(1, &["line 1: ", cause]);
    }
}

#[test]
fn a_line_or_record_past_the_limit_is_refused() {
    let scratch = Scratch::new();
    for length in [1500, 5000] {
        let line = format!("{{\"key\":\"{}\",\"value\":1}}", "x".repeat(length));
        scratch
            .pipe(&line, &[&COUNTS[..], &["--max-size=1K"]].concat())
            .ends(1, &["line 1", "limit"]);
        scratch.pipe(&line, &[&COUNTS[..], &["--max-size=5K"]].concat()).ok();
    }
}

#[test]
fn classes_must_be_known_and_agree_with_schemas() {
    let scratch = Scratch::new();
    let import = |args: &[&str]| {
        let args = [&["import", "-", "-o", "out", "--value-schema=null"], args].concat();
        scratch.pipe(r#"{"key":"00","value":null}"#, &args)
    };
    import(&[]).ends(2, &["--key-class"]);
    import(&["--key-schema", PERIOD]).ends(2, &["--key-class"]);
    import(&["--key-class="]).ends(2, &["Java class"]);
    import(&["--key-class=Text", "--key-schema=i32"]).ends(2, &["does not describe"]);
    import(&["--key-class=example.Id"])
        .ends(1, &["line 1: key: without a schema", "with --key-schema"]);
    assert!(scratch.names().is_empty());
}
