//! The hash codes that Java classes commonly have, as `tests/java/derive/Hashes.java` works them out.

use writable_core::dynamic::DynamicType;
use writable_core::wire::{JavaLang, Utf};
use writable_core::{RawComparable, Schema, Writable, hash_code, to_vec};

/// What that program prints.
const JAVA: [i32; 12] = [
    0,
    64212328,
    1,
    -594881963,
    2,
    -2054097647,
    -732770398,
    -1299737963,
    -1831432459,
    120949,
    -1327622571,
    650805729,
];

#[derive(Writable, RawComparable)]
#[writable(tag = name)]
enum Ordinal {
    Click,
    PageView,
    Oversize,
}

#[derive(Writable, RawComparable)]
#[writable(tag = byte)]
#[comparable(hash(name))]
enum Named {
    #[writable(rename = "CLICK")]
    Click,
    #[writable(rename = "PAGE_VIEW")]
    PageView,
    #[writable(rename = "ÜBERGRÖSSE_𐐀")]
    Oversize,
}

#[derive(Writable, RawComparable)]
#[writable(tag = byte)]
#[comparable(hash(name, seed = 1))]
enum Action {
    #[writable(rename = "PAGE_VIEW")]
    PageView(#[writable(with = JavaLang)] i64),
}

const TIME: i64 = -1_234_567_890_123;

/// Declares a key with these settings, and gives the one that the Java program hashes.
macro_rules! key {
    ($name:ident, $kind:ident, $($settings:tt)*) => {{
        #[derive(Writable, RawComparable)]
        #[comparable($($settings)*)]
        struct $name {
            #[writable(with = Utf)]
            user: String,
            #[writable(with = JavaLang)]
            time: i64,
            kind: $kind,
        }
        $name { user: "zoë".into(), time: TIME, kind: $kind::PageView }
    }};
}

/// The derived hash, which the schema's text must give too.
#[track_caller]
fn hash<K: RawComparable>(key: &K) -> i32 {
    let dynamic = DynamicType::new(&Schema::of::<K>().to_string().parse().unwrap());
    let value = dynamic.decode(&to_vec(key).unwrap()).unwrap();
    assert_eq!(dynamic.hash_code(&value).unwrap(), hash_code(key));
    hash_code(key)
}

#[derive(Writable, RawComparable)]
#[comparable(hash(seed = 1, fields(0)), group(BY_ALL(0, 1, 2)))]
struct Grouped(#[writable(with = Utf)] String, #[writable(with = JavaLang)] i64, Named);

#[test]
fn enums_hash_by_ordinal_or_by_name() {
    let ordinals = [Ordinal::Click, Ordinal::PageView, Ordinal::Oversize];
    let names = [Named::Click, Named::PageView, Named::Oversize];
    let hashes = ordinals.iter().zip(&names).flat_map(|(a, b)| [hash(a), hash(b)]);
    assert_eq!(hashes.collect::<Vec<_>>(), JAVA[..6]);
    assert_eq!(hash(&Action::PageView(TIME)), JAVA[11]);
}

#[test]
fn structs_hash_the_listed_fields_in_turn() {
    let hashes = [
        hash(&key!(IntelliJ, Ordinal, hash(seed = 0))),
        hash(&key!(Eclipse, Named, hash(seed = 1, fields(kind, time, user)))),
        hash(&key!(
            Fewer,
            Named,
            order(kind, desc(user), time),
            hash(fields(time, user), seed = 0, multiplier = 163)
        )),
    ];
    assert_eq!(hashes, JAVA[6..9]);
}

#[test]
fn a_group_hashes_its_own_fields_whatever_the_key_lists() {
    let key = Grouped("zoë".into(), TIME, Named::PageView);
    assert_eq!([hash(&key), Grouped::BY_ALL.hash_code(&key)], JAVA[9..11]);
}

mod live {
    use writable_tests::jvm::{self, Javac};

    #[test]
    #[ignore = "needs Hadoop's jars: run tests/live"]
    fn java_prints_the_expected_hashes() {
        let classes = Javac::hadoop().file(jvm::sources("derive/Hashes.java")).compile();
        let printed = classes.run("Hashes", &[], &[]);
        let hashes: Vec<i32> = printed.lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!(hashes, super::JAVA);
    }
}
