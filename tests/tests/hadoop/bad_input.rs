//! Bad input gets the same prompt error from a type and from its schema.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Debug;

use fastrand::Rng;
use writable_core::dynamic::DynamicType;
use writable_core::hadoop::{
    AnyWritable, ArrayPrimitiveWritable, CompressedWritable, EnumSetWritable, Gzip, MapWritable,
    Md5Hash, ObjectWritable, TwoDArrayWritable,
};
use writable_core::wire::{Encoded, LegacyUtf8};
use writable_core::{
    DataInput, Error, ErrorKind, Limits, RawComparable, RawComparator, Readable, Schema,
    SliceInput, Writable, from_reader, from_slice, to_vec,
};

use crate::{bytes, dynamic};

#[derive(Debug, Writable)]
struct Holder<T> {
    field: T,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Writable)]
#[writable(java_class = "a.E", tag = name)]
enum Letter {
    A,
}

type Letters = Encoded<BTreeSet<Letter>, EnumSetWritable>;
type Rows<T> = Encoded<Vec<Vec<T>>, TwoDArrayWritable>;

fn dynamic_of<T: Writable>() -> DynamicType {
    dynamic(&Schema::of::<T>().to_string())
}

/// The error of a slice, which a stream and the schema must give as well.
#[track_caller]
fn refused<T: for<'de> Readable<'de> + Debug>(input: &[u8]) -> Error {
    let error = from_slice::<Holder<T>>(input).unwrap_err();
    assert!(error.field_path().starts_with("Holder.field") && error.offset().is_some(), "{error}");
    let streamed = from_reader::<Holder<T>>(input).unwrap_err();
    for other in [streamed, dynamic_of::<Holder<T>>().decode(input).unwrap_err()] {
        assert_eq!(format!("{other:?}"), format!("{error:?}"));
    }
    error
}

fn name(class: &str) -> Vec<u8> {
    to_vec(&Encoded::<_, LegacyUtf8>::new(class)).unwrap()
}

#[test]
fn an_unknown_id_class_tag_or_version_is_named() {
    #[derive(Debug, Writable)]
    #[writable(tag = byte)]
    enum Choice {
        Only(i32),
    }

    #[derive(Debug, Writable)]
    #[writable(version = 3, oldest = 2)]
    struct Versioned(i32);

    let one = bytes("00000001");
    let errors = [
        refused::<MapWritable>(&bytes("00 00000002 8989 8905")),
        refused::<MapWritable>(&[bytes("01 01"), name("a.B")].concat()),
        refused::<MapWritable>(&[bytes("01 01"), name("org.apache.hadoop.io.Text")].concat()),
        refused::<ObjectWritable>(&name("a.B").repeat(2)),
        refused::<ArrayPrimitiveWritable>(&name("\u{1b}[2J")),
        refused::<Encoded<Vec<i32>, ArrayPrimitiveWritable>>(&name("long")),
        refused::<Letters>(&[one.clone(), name("a.F"), name("A")].concat()),
        refused::<Letters>(&[one, name("a.E"), name("B")].concat()),
        refused::<Choice>(&[1]),
        refused::<Versioned>(&[4]),
    ];
    let unknown = "unknown class \"a.B\": declare it among the container's classes";
    let taken = "\"org.apache.hadoop.io.Text\" cannot have the id 1, \
                 because \"org.apache.hadoop.io.Text\" has the id -116";
    let expected = [
        "[1]: unknown class id 5 (at byte 8)",
        &format!(": {unknown} (at byte 1)"),
        &format!(": {taken} (at byte 1)"),
        &format!(": {unknown} (at byte 5)"),
        r#": the array holds "\u{1b}[2J", not a Java primitive (at byte 0)"#,
        r#": the array holds "long", not int (at byte 0)"#,
        r#"[0]: the set holds "a.F", not "a.E" (at byte 4)"#,
        r#"[0]: unknown variant "B": expected one of "A" (at byte 9)"#,
        ": unknown tag 1 (at byte 0)",
        ": the data has version 4, but the type reads versions 2 to 3 (at byte 0)",
    ];
    assert_eq!(errors.map(|e| e.to_string()), expected.map(|rest| format!("Holder.field{rest}")));
}

#[test]
fn a_false_count_before_ten_bytes_is_refused() {
    let claims = [
        (-2, ErrorKind::InvalidData),
        (i32::MAX, ErrorKind::LimitExceeded),
        (1 << 29, ErrorKind::UnexpectedEnd),
    ];
    for (count, kind) in claims {
        let after = |head: &[u8], filler: &[u8]| [head, &count.to_be_bytes(), filler].concat();
        let (zeros, ints) = ([0; 10], [name("int"), vec![0; 5]].concat());
        let errors = [
            refused::<MapWritable>(&after(&[0], &[0x89; 10])),
            refused::<Encoded<HashMap<(), ()>, MapWritable>>(&after(&[0], &[0x89; 10])),
            refused::<Rows<i64>>(&after(&[], &zeros)),
            refused::<Rows<i64>>(&after(&bytes("00000001"), &zeros)),
            refused::<ArrayPrimitiveWritable>(&after(&name("long"), &zeros)),
            refused::<ObjectWritable>(&after(&name("[I"), &ints)),
            refused::<EnumSetWritable>(&after(&[], &zeros)),
            refused::<CompressedWritable<i32>>(&after(&[], &zeros)),
            refused::<Encoded<String, Gzip>>(&after(&[], &zeros)),
            refused::<Vec<u8>>(&after(&[], &zeros)),
            refused::<Vec<String>>(&after(&[], &zeros)),
            refused::<HashMap<i8, i64>>(&after(&[], &zeros)),
        ];
        assert_eq!(errors.map(|error| error.kind()), [kind; 12], "{count}");
    }
    let empty_items = bytes("00000002 00010000 00010000");
    assert_eq!(refused::<Rows<()>>(&empty_items).kind(), ErrorKind::LimitExceeded);
}

#[test]
fn nesting_a_million_deep_is_refused() {
    #[derive(Debug, Writable)]
    struct Chain(Option<Box<Chain>>);

    #[derive(Debug, Writable)]
    struct Tree(Vec<Tree>);

    fn check<T: for<'de> Readable<'de> + Debug>(level: &[u8], end: &[u8]) {
        let (dynamic, shallow) = (dynamic_of::<T>(), [&level.repeat(255), end].concat());
        assert_eq!(to_vec(&from_slice::<T>(&shallow).unwrap()).unwrap(), shallow);
        let value = dynamic.decode(&shallow).unwrap();
        let again = dynamic.from_json(&dynamic.to_json(&value).unwrap()).unwrap();
        assert_eq!(dynamic.encode(&again).unwrap(), shallow);
        assert!(dynamic.to_text(&value).unwrap().len() > 3);

        let error = refused::<T>(&level.repeat(1_000_000));
        assert!(error.to_string().len() < 200 && error.to_string().contains("256 levels"));
    }
    check::<Chain>(&[1], &[0]);
    check::<Tree>(&bytes("00000001"), &[0; 4]);
    check::<MapWritable>(&bytes("00 00000001 89 87"), &[0; 5]);
    check::<ObjectWritable>(
        &[name("[X"), bytes("00000001")].concat(),
        &[name("byte"), vec![1]].concat(),
    );

    let in_itself = name("org.apache.hadoop.io.ObjectWritable").repeat(1_000_000);
    let errors = [
        from_slice::<ObjectWritable>(&in_itself).unwrap_err(),
        dynamic("object_writable").decode(&in_itself).unwrap_err(),
    ];
    assert_eq!(errors.map(|error| error.kind()), [ErrorKind::LimitExceeded; 2]);
}

#[test]
fn a_deep_key_still_has_a_place_in_the_order() {
    #[derive(Writable, RawComparable)]
    struct Tree(Vec<Tree>);

    let order = dynamic_of::<Tree>().comparator().unwrap();
    let deep = bytes("00000001").repeat(1_000_000);
    assert!(order.compare_bytes(&deep, &deep).is_eq());
    assert!(order.compare_bytes(&[&deep[..4 * 255], &[0; 4]].concat(), &deep).is_lt());
    assert_eq!(order.sort_key(&deep, &mut Vec::new()), None);
}

#[test]
fn structs_between_the_levels_do_not_overflow_the_stack() {
    let inside = |open: &str, close: &str| format!("{}vlist<T>{}", open.repeat(8), close.repeat(8));
    let fields = [inside("struct (", ") order"), inside("(", ",)"), inside("[", "; 1]")];
    for field in fields {
        let dynamic = dynamic(&format!("struct T({field}) order"));
        let order = dynamic.comparator().unwrap();
        for depth in [30, 100, 255, 1_000_000] {
            let input = [vec![1; depth], vec![0]].concat();
            assert!(order.compare_bytes(&input, &input).is_eq());
            assert!(order.sort_key(&input, &mut Vec::new()).is_some() || depth > 30);
            let all_the_rest = dynamic.decode(&input).and_then(|value| {
                let again = dynamic.from_json(&dynamic.to_json(&value)?)?;
                assert!(order.compare(&value, &again)?.is_eq());
                dynamic.to_text(&value).and(dynamic.hash_code(&value)).and(dynamic.encode(&again))
            });
            match all_the_rest {
                Ok(output) => assert!(depth < 255 && output == input),
                Err(error) => assert!(depth > 30 && error.kind() == ErrorKind::LimitExceeded),
            }
        }
    }
    let skips = dynamic("struct K(T ignore, i8) order; struct T(((((vlist<T>,),),),))");
    assert!(skips.comparator().unwrap().compare_bytes(&[1; 10_000], &[0, 0]).is_gt());
}

#[test]
fn deep_json_is_refused() {
    let cases = [
        ("struct Tree(list<Tree>)", "[", "[]", "]"),
        ("map_writable", r#"{"k":{"MapWritable":"#, "{}", "}}"),
    ];
    for (schema, open, middle, close) in cases {
        for depth in [1100, 1_000_000] {
            let json = [&open.repeat(depth), middle, &close.repeat(depth)].concat();
            let error = dynamic(schema).from_json(&json).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::LimitExceeded);
        }
    }
    let brackets = format!("\"\\\"{}\"", "[".repeat(100_000));
    assert!(dynamic("text").from_json(&brackets).is_ok());
}

#[test]
fn compressed_fields_share_one_limit_on_what_they_expand_to() {
    type Fields = (Encoded<Vec<u8>, Gzip>, CompressedWritable<Vec<u8>>);
    let fields: Fields = (Encoded::new(vec![0; 600]), CompressedWritable(vec![0; 396]));
    let input = to_vec(&fields).unwrap();
    for (limit, outcome) in [(1000, None), (999, Some(ErrorKind::LimitExceeded))] {
        let limits = Limits::new().max_decompressed(limit);
        let typed = SliceInput::with_limits(&input, limits).read_value::<Fields>().err();
        let dynamic =
            DynamicType::with_limits(&Schema::of::<Fields>(), limits).decode(&input).err();
        assert_eq!([typed, dynamic].map(|error| error.map(|e| e.kind())), [outcome; 2]);
    }
}

#[test]
fn a_broken_stream_is_refused() {
    let mut input = to_vec(&CompressedWritable(7i64)).unwrap();
    assert_eq!(refused::<CompressedWritable<i32>>(&input).kind(), ErrorKind::TrailingBytes);
    assert_eq!(refused::<CompressedWritable<[i64; 2]>>(&input).offset(), Some(0));
    *input.last_mut().unwrap() ^= 1;
    assert_eq!(refused::<CompressedWritable<i64>>(&input).kind(), ErrorKind::InvalidData);
    input[3] -= 1;
    assert_eq!(refused::<CompressedWritable<i64>>(&input).kind(), ErrorKind::InvalidData);
}

#[test]
fn a_damaged_map_reads_alike_typed_and_dynamic() {
    let items = vec![ObjectWritable::Null { class: "a".into() }, ObjectWritable::of(1.5f64.into())];
    let values = [
        AnyWritable::Short(3),
        AnyWritable::VarLong(-200),
        AnyWritable::Md5(Md5Hash([7; 16])),
        AnyWritable::SortedMap([("a".into(), true.into())].into_iter().collect()),
        AnyWritable::PrimitiveArray(ArrayPrimitiveWritable::Char(vec![65])),
        AnyWritable::Object(Box::new(ObjectWritable::Array { class: "[X".into(), items })),
        AnyWritable::EnumSet(EnumSetWritable {
            class: "E".into(),
            constants: Some(vec!["A".into()]),
        }),
    ];
    let (dynamic, mut rng, mut read) = (dynamic("map_writable"), Rng::with_seed(1), 0);
    for _ in 0..5000 {
        let entry = |_| (rng.i32(..).into(), rng.choice(&values).unwrap().clone());
        let mut input = to_vec(&(0..4).map(entry).collect::<MapWritable>()).unwrap();
        let at = input.len() - 1 - rng.usize(..input.len()).min(rng.usize(..input.len()));
        input[at] = rng.choice([0, 1, 0x7f, 0x87, 0x8c, 0xff]).unwrap();
        match (from_slice::<MapWritable>(&input), dynamic.decode(&input)) {
            (Ok(map), Ok(value)) => {
                let value = dynamic.from_json(&dynamic.to_json(&value).unwrap()).unwrap();
                assert_eq!(dynamic.encode(&value).unwrap(), to_vec(&map).unwrap(), "{input:x?}");
                read += 1;
            }
            (typed, dynamic) => {
                assert_eq!(format!("{:?}", typed.err()), format!("{:?}", dynamic.err()))
            }
        }
    }
    assert!((500..4500).contains(&read));
}
