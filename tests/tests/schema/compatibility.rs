//! Which changes to a type keep its files readable, appendable and sorted.

use writable_core::{ErrorKind, Result, Schema};

use crate::parse;

type Check = fn(&Schema, &Schema) -> Result<()>;

/// Whether `new` reads `old`, has the same wire layout, and has the same order.
#[track_caller]
fn assert_answers(new: &str, old: &str, expected: [bool; 3]) {
    let (a, b) = (parse(new), parse(old));
    let checks: [Check; 3] =
        [Schema::check_reads, Schema::check_same_wire, Schema::check_same_order];
    assert_eq!(checks.map(|check| check(&a, &b).is_ok()), expected, "{new} against {old}");
    assert_eq!(b.check_same_wire(&a).is_ok(), expected[1], "{old} against {new}");
    assert_eq!(b.check_same_order(&a).is_ok(), expected[2], "{old} against {new}");
}

#[track_caller]
fn difference(check: Check, new: &str, old: &str) -> String {
    let error = check(&parse(new), &parse(old)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Schema);
    error.to_string()
}

const ALL: [bool; 3] = [true; 3];
const NONE: [bool; 3] = [false; 3];
const NOT_THE_WIRE: [bool; 3] = [true, false, true];
const NOT_THE_ORDER: [bool; 3] = [true, true, false];
const ONLY_THE_ORDER: [bool; 3] = [false, false, true];

#[test]
fn names_hashes_and_groups_do_not_matter() {
    let old = "struct A { a: i64, b: text } order";
    assert_answers("struct B { x: i64, y: text } java_class = b.B order", old, ALL);
    assert_answers("struct(java_lang<i64>, text) group(G(0)) hash(seed = 0)", old, ALL);
    assert_answers("struct A { a: i64, b: text } hash(fields(b))", old, ALL);
    assert_answers("enum { A, B } tag = int hash(name)", "enum { A, B } tag = int order", ALL);
}

#[test]
fn a_changed_encoding_is_refused() {
    let types = [
        "null",
        "bool",
        "i8",
        "u8",
        "i32",
        "u32",
        "i64",
        "u64",
        "f32",
        "vint",
        "vlong",
        "millis",
        "text",
        "utf",
        "int_string",
        "legacy_utf8",
        "bytes",
        "bytes<vint>",
        "list<i32>",
        "list<i64>",
        "vlist<i32>",
        "set<i32>",
        "map<i32, i8>",
        "map<i32, u8>",
        "map<u32, i8>",
        "nullable<bytes>",
        "inverted_nullable<bytes>",
        "nullable<bytes, -1>",
        "[i32; 2]",
        "[i32; 3]",
        "(i8, i8)",
        "(i8, i8, i8)",
        "md5_hash",
        "two_d_array<i8>",
        "two_d_array<i16>",
        "compressed<i8>",
        "primitive_array<i8>",
        "primitive_array<i32>",
        "map_writable",
        "sorted_map_writable",
        "object_writable",
        "gzip_bytes",
        "gzip_string",
        "opaque",
        "opaque<a.A>",
        "opaque<a.B>",
        "struct(i8) order",
        "enum { A } tag = byte order",
        "enum { A } tag = int order",
    ];
    for new in types {
        for old in types {
            let field = |ty| format!("struct {{ a: {ty} }} order");
            assert_answers(&field(new), &field(old), [new == old; 3]);
        }
    }
}

#[test]
fn moved_fields_are_refused_even_if_their_types_agree() {
    let old = "struct K { start: millis, end: millis } order";
    assert_answers("struct K { end: millis, start: millis } order", old, NONE);
    assert_answers("struct K { end: millis, later: millis } order", old, NONE);
    assert_answers("struct { 1: i8, 0: i8 }", "struct(i8, i8)", NONE);
    assert_answers("struct { 1: i8, 2: i8 }", "struct(i8, i8)", ALL);
    assert_eq!(
        difference(Schema::check_reads, "struct K { end: millis, start: millis }", old),
        "K.end: the reader has `end` moved to index 0, but the stored schema has it at index 1"
    );
}

#[test]
fn a_later_version_reads_an_earlier_one() {
    let old = "struct { a: i8, b: text ignore } version = 1 order";
    let new =
        "struct { c: i64 since = 2 ignore, a: i8, b: text until = 1 ignore } version = 2 order";
    assert_answers(new, old, NOT_THE_WIRE);
    assert_answers(old, new, ONLY_THE_ORDER);
    assert_answers(
        &format!("list<struct({new}) order>"),
        &format!("list<struct({old}) order>"),
        NOT_THE_WIRE,
    );
    assert_answers("struct { a: i8, b: text ignore } version = 1 oldest = 1 order", old, ALL);
    assert_answers("struct { a: i8 } version = 2 oldest = 2 order", old, NONE);
    assert_answers("struct { a: i8, b: text ignore } order", old, NONE);
    assert_answers(
        "struct { a: i8, b: text ignore } version = 1 version_as = int order",
        old,
        NONE,
    );
    assert_eq!(
        difference(Schema::check_reads, old, new),
        "Unnamed: the reader has versions 0 to 1, but the stored schema has version 2"
    );
}

#[test]
fn a_field_added_without_since_is_refused() {
    assert_eq!(
        difference(
            Schema::check_reads,
            "struct A { a: i8, b: i8 } version = 2",
            "struct { a: i8 } version = 1"
        ),
        "A: the reader has 2 fields (a, b), but the stored schema has 1 field (a)"
    );
}

#[test]
fn variants_may_be_added() {
    let old = "enum { A, B(i8) } tag = byte order";
    assert_answers("enum { A, B(i8), C } tag = byte order", old, NOT_THE_WIRE);
    assert_answers("enum { A } tag = byte order", old, ONLY_THE_ORDER);
    assert_answers("enum { Y(i8) = 1, X = 0 } tag = byte order", old, ALL);
    assert_answers("enum { A, B(u8) } tag = byte order", old, NONE);
    assert_answers("enum { B, A } tag = int", "enum { A, B } tag = int", NONE);
    assert_answers(
        "enum { A, B = -1 } tag = byte order",
        "enum { A, B = 255 } tag = byte order",
        NOT_THE_ORDER,
    );

    let old = "enum { A, B } tag = name order";
    assert_answers("enum { C, A, B } tag = name order", old, NOT_THE_WIRE);
    assert_answers("enum { B, A } tag = name order", old, NOT_THE_ORDER);
    assert_answers("enum { A, X } tag = name order", old, ONLY_THE_ORDER);
}

#[test]
fn another_order_is_the_same_wire_layout() {
    let old = "struct K { a: i8, b: text } order";
    for new in [
        "struct K { a: i8, b: text }",
        "struct K { a: i8, b: text } order(b, a)",
        "struct K { a: i8, b: text } order(a, desc(b))",
        "struct K { a: i8, b: text ignore } order",
        "struct K { a: i8, b: java_lang<text> } order",
    ] {
        assert_answers(new, old, NOT_THE_ORDER);
    }
    assert_answers("struct(i8 ignore, i8) order", "struct(i8, i8 ignore) order", NOT_THE_ORDER);
    assert_answers("struct(java_lang<text> ignore) order", "struct(text ignore) order", ALL);
    assert_eq!(
        difference(Schema::check_same_order, "struct K { a: i8, b: text } order(desc(b), a)", old),
        "K: this schema has `order(desc(b), a)`, but the other has `order(a, b)`"
    );
}

#[test]
fn opaque_parts_compare_by_class() {
    assert_answers("opaque<a.A>", "struct(i8) java_class = a.A", ALL);
    assert_answers("opaque<a.A>", "struct(i8) java_class = a.B", NONE);
    assert_answers("opaque<org.apache.hadoop.io.Text>", "text", ALL);
}

#[test]
fn containers_compare_what_they_hold_by_class() {
    let old = "map_writable<struct A(i8), struct B(text)>";
    assert_answers("map_writable<struct B(text), struct A(i8)>", old, ALL);
    assert_answers(
        "map_writable<struct A(i8), struct B(utf)>",
        "map_writable<struct A(i8), struct C(utf)>",
        NONE,
    );
    let reads = |new, old| parse(new).check_reads(&parse(old)).is_ok();
    assert!(!reads("map_writable<struct A(i8), struct B(utf)>", old));
    assert!(reads(old, "map_writable<struct A(i8)>") && !reads("map_writable<struct A(i8)>", old));
    assert!(
        reads("primitive_array", "primitive_array<i8>")
            && !reads("primitive_array<i8>", "primitive_array")
    );

    let old = "enum_set<enum E { A, B } tag = name>";
    assert!(reads("enum_set", old) && reads("enum_set<enum E { C, B, A } tag = int>", old));
    assert!(!reads("enum_set<enum E { A, X } tag = name>", old));
    assert!(!reads("enum_set<enum F { A, B } tag = name>", old));
}

#[test]
fn recursion_ends_and_the_path_leads_to_the_difference() {
    let old = "struct A { id: i8, next: nullable<A> }";
    let unrolled = |id| {
        format!(
            "struct A {{ id: i8, next: nullable<B> }} struct B {{ id: {id}, next: nullable<A> }}"
        )
    };
    assert_answers(&unrolled("i8"), old, ALL);
    assert_eq!(
        difference(Schema::check_reads, &unrolled("u8"), old),
        "A.next.id: the reader has `u8`, but the stored schema has `i8`"
    );
    let nested =
        |item| format!("struct A {{ all: list<enum {{ X {{ tags: list<{item}> }} }} tag = int> }}");
    assert_eq!(
        difference(Schema::check_same_wire, &nested("utf"), &nested("text")),
        "A.all.X.tags: this schema has `list<utf>`, but the other has `list<text>`"
    );
}
