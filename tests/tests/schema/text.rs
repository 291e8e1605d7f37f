//! What the text form prints, and what it takes.

#![allow(dead_code)]

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use writable_core::wire::*;
use writable_core::{RawComparable, Schema, Writable};

use crate::parse;

/// Files hold this text, so it must never change.
#[track_caller]
fn assert_text<T: Writable>(expected: &str) {
    let schema = Schema::of::<T>();
    assert_eq!(schema.to_string(), expected);
    assert_eq!(parse(expected), schema);
    assert_eq!(parse(&format!("{schema:#}")), schema);
}

#[derive(Writable, RawComparable)]
#[writable(java_class = "example.StartEndDate")]
#[comparable(order(start, end), group(BY_START(start)))]
struct StartEndDate {
    #[writable(with = Millis)]
    start: SystemTime,
    #[writable(with = Millis)]
    end: SystemTime,
}

#[test]
fn a_key_has_its_class_order_and_groups() {
    assert_text::<StartEndDate>(
        "v1 struct StartEndDate { start: millis, end: millis } java_class = example.StartEndDate \
         order(start, end) group(BY_START(start))",
    );
    assert_eq!(
        format!("{:#}", Schema::of::<StartEndDate>()),
        "v1\nstruct StartEndDate {\n    start: millis,\n    end: millis,\n}\n\
         java_class = example.StartEndDate\norder(start, end)\ngroup(BY_START(start))"
    );
}

#[test]
fn every_encoding_has_a_word() {
    #[derive(Writable)]
    struct Strings(
        String,
        #[writable(with = Utf)] String,
        #[writable(with = IntString)] Option<String>,
        #[writable(with = LegacyUtf8)] String,
        #[writable(with = JavaLang)] String,
    );
    #[derive(Writable)]
    struct Lists(
        Vec<u8>,
        #[writable(with = VList)] Vec<u8>,
        #[writable(with = List<VInt, u16>)] Vec<i32>,
        #[writable(with = List)] Option<BTreeSet<i8>>,
        #[writable(with = VList<(Utf, JavaLang<VLong>)>)] BTreeMap<String, i64>,
        #[writable(with = InvertedNullable)] Option<[u16; 3]>,
    );
    assert_text::<((), bool, i8, i16, i32, i64)>("v1 (null, bool, i8, i16, i32, i64)");
    assert_text::<(u8, u16, u32, u64, f32, Option<f64>)>(
        "v1 (u8, u16, u32, u64, f32, nullable<f64>)",
    );
    assert_text::<Strings>(
        "v1 struct Strings(text, utf, nullable<int_string, -1>, legacy_utf8, java_lang<text>)",
    );
    assert_text::<Lists>(
        "v1 struct Lists(bytes, bytes<vint>, list<vint, u16>, nullable<set<i8>, -1>, \
         map<utf, java_lang<vlong>, vint>, inverted_nullable<[u16; 3]>)",
    );
}

#[test]
fn hadoops_containers_print_as_they_parse() {
    for text in [
        "v1 (md5_hash, gzip_bytes, nullable<gzip_string, -1>, opaque, opaque<a.B$C>, opaque<\"[B\">)",
        "v1 (two_d_array<text>, primitive_array, primitive_array<u16>, compressed<list<i8>>)",
        "v1 (map_writable, sorted_map_writable<A>, object_writable<A, opaque<b.B>>); struct A {}",
        "v1 (enum_set, enum_set<Color>); enum Color { RED, BLUE } tag = name",
    ] {
        assert_eq!(parse(text).to_string(), text);
    }
}

#[test]
fn versions_ignored_fields_and_hashes() {
    #[derive(Writable, RawComparable)]
    #[writable(version = 300, oldest = 2, version_as = vint)]
    #[comparable(order(desc(desc), id), hash(seed = -1, multiplier = 37))]
    struct Row {
        id: i32,
        #[writable(since = 3, until = 7)]
        #[comparable(ignore)]
        old: i8,
        #[writable(skip)]
        cache: i8,
        desc: i8,
    }
    assert_text::<Row>(
        "v1 struct Row { id: i32, old: i8 since = 3 until = 7 ignore, desc: i8 } version = 300 \
         oldest = 2 version_as = vint order(desc(desc), id) hash(seed = -1, multiplier = 37)",
    );
}

#[test]
fn hashes_by_fields_and_by_name() {
    #[derive(Writable, RawComparable)]
    #[comparable(hash(fields(kind, id)))]
    struct Row {
        #[writable(skip)]
        cache: i8,
        #[writable(index = 1)]
        kind: Kind,
        #[writable(index = 0)]
        id: i32,
    }
    #[derive(Writable, RawComparable)]
    #[writable(tag = int)]
    #[comparable(hash(name))]
    enum Kind {
        A,
    }
    assert_text::<Row>(
        "v1 struct Row { id: i32, kind: Kind } order(id, kind) \
         hash(seed = 17, multiplier = 31, fields(kind, id)); \
         enum Kind { A } tag = int order hash(seed = 0, multiplier = 31, name)",
    );
}

#[test]
fn recursive_and_shared_definitions_appear_once() {
    #[derive(Writable, RawComparable)]
    #[writable(tag = byte)]
    enum Tree {
        Leaf,
        #[writable(tag = 200)]
        Pair(Box<Tree>, #[comparable(ignore)] Box<Tree>),
        Many {
            all: Forest,
        },
    }
    #[derive(Writable, RawComparable)]
    struct Forest(Vec<Tree>);
    #[derive(Writable)]
    struct Wrap<T>(T);
    assert_text::<Tree>(
        "v1 enum Tree { Leaf, Pair(Tree, Tree ignore) = 200, Many { all: Forest } } tag = byte order; \
         struct Forest(list<Tree>) order(0)",
    );
    assert_text::<(Wrap<i8>, Wrap<Wrap<i8>>)>(
        "v1 (Wrap, Wrap2); struct Wrap(i8); struct Wrap2(Wrap) java_class = Wrap",
    );
}

#[test]
#[allow(non_camel_case_types)]
fn odd_names_are_quoted() {
    #[derive(Writable)]
    #[writable(tag = name)]
    enum text {
        #[writable(rename = "a \"b\"\\\n\u{1b}[0m\u{202e}")]
        Odd { r#struct: v2, größe: संख्या },
        #[writable(rename = "")]
        Empty,
    }
    #[derive(Writable)]
    struct v2(#[writable(index = 1)] i8, #[writable(index = 0)] i16);
    #[derive(Writable)]
    struct संख्या;
    assert_text::<text>(
        r#"v1 enum "text" { "a \"b\"\\\u{a}\u{1b}[0m\u{202e}" { struct: v2, "größe": "संख\u{94d}या" }, "" } tag = name; struct v2 { 1: i16, 0: i8 }; struct "संख\u{94d}या" {}"#,
    );
}

#[test]
fn text_as_people_type_and_save_it() {
    let typed = "\u{feff}# The key.\r\nstruct StartEndDate {\r\n\tstart : millis, // first\r\n\
                 'end':\u{a0}millis, /* last */\r\n}\r\ngroup(BY_START(start,),)\r\n\
                 java_class=\"example.StartEndDate\";\r\n// no final newline";
    assert_eq!(parse(typed), Schema::of::<StartEndDate>());
    for (typed, printed) in [
        ("vlong", "v1 vlong"),
        ("vlist<list<text,i32,>,>", "v1 list<list<text>, vint>"),
        ("org.apache.hadoop.io.LongWritable", "v1 i64"),
        ("(Text, BytesWritable, MapWritable, UTF8)", "v1 (text, bytes, map_writable, legacy_utf8)"),
        ("Text struct Text(i8)", "v1 struct Text(i8)"),
        ("struct{a:i8,b:i8}order", "v1 struct Unnamed { a: i8, b: i8 } order(a, b)"),
        (
            "struct { a: enum { X } tag = int, b: struct Unnamed(i8) }",
            "v1 struct Unnamed2 { a: Unnamed3, b: Unnamed }; enum Unnamed3 { X } tag = int; struct Unnamed(i8)",
        ),
        (
            "(A, B) struct B() struct C() struct A(C)",
            "v1 (A, B); struct A(C); struct C {}; struct B {}",
        ),
    ] {
        assert_eq!(parse(typed).to_string(), printed);
    }
}

#[test]
fn damaged_text_is_refused_or_prints_back() {
    let text = "v1 struct A { a: map<utf, B, u8>, \"é\\u{1}\": [nullable<bytes, -1>; 2] since = 1 ignore } \
                version = 2 order(desc(a)) group(G(a)) hash(seed = 1); \
                enum B { X(A, enum_set<C>) = 3, Y { m: map_writable<A> } } tag = byte order; \
                enum C { P } tag = name";
    parse(text);
    let chars: Vec<_> = text.chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let mut damaged = chars.clone();
        let (at, from) = (random.usize(..chars.len()), random.usize(..chars.len()));
        let removed = at..chars.len().min(at + random.usize(..8));
        damaged.splice(removed, chars[from..].iter().copied().take(random.usize(..4)));
        if let Ok(schema) = String::from_iter(damaged).parse::<Schema>() {
            assert_eq!(parse(&schema.to_string()), schema);
            schema.check_reads(&schema).unwrap();
            schema.check_same_wire(&schema).unwrap();
            schema.check_same_order(&schema).unwrap();
            accepted += 1;
        }
    }
    assert!(accepted > 500, "{accepted}");
}
