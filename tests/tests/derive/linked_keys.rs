//! Keys whose fields depend on one another or have a meaning, held to the laws.

use std::cmp::{Ordering, Reverse};
use std::net::Ipv4Addr;
use std::time::SystemTime;

use fastrand::Rng;
use writable::dynamic::DynamicType;
use writable::wire::{
    BigDecimal, Days, Digits, EpochMicros, Fixed, HiveTimestamp, IgnoreCase, IgnorePadding,
    IntString, IpAddress, Leb128, LengthPrefixed, List, NullsLast, ScaleFirst, SqlTimestamp,
    SqoopDecimal, Terminated, TwosComplement, Utf, Utf8, VInt, Zigzag,
};
use writable::{Grouping, RawComparable, Schema, Writable, WritableComparator, hash_code, to_vec};

use crate::keys::{obey, random};
use crate::laws::Key;
use crate::random::{Random, any};

#[derive(Debug, Writable, RawComparable)]
#[writable(tag = byte)]
enum Item {
    #[writable(tag = 2)]
    Number(#[writable(with = Zigzag)] i64),
    #[writable(tag = 0)]
    Nothing,
}

impl Item {
    fn new(number: Option<i64>) -> Self {
        number.map_or(Self::Nothing, Self::Number)
    }

    fn number(&self) -> Option<i64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }
}

/// Its sources are compared late, early and not at all.
#[derive(Debug, Writable, RawComparable)]
#[comparable(order(desc(size), desc(note), list, item, desc(flags)), group(BY_NOTE(size, note)))]
#[comparable(hash(spread))]
struct Linked {
    flags: u8,
    #[writable(with = Leb128)]
    size: i32,
    #[comparable(ignore)]
    length: i8,
    #[writable(variant = flags & 2)]
    item: Item,
    #[writable(when = flags & 1, count = length, with = Utf8)]
    note: Option<String>,
    #[writable(count = size, with = List<Zigzag>)]
    list: Vec<i32>,
    #[writable(magic = 0xfe)]
    #[comparable(ignore)]
    end: (),
}

impl Random for Linked {
    fn random(rng: &mut Rng) -> Self {
        let (number, note, list): (Option<i64>, Option<String>, Vec<i32>) =
            (any(rng), any(rng), any(rng));
        let flags = u8::from(number.is_some()) << 1 | u8::from(note.is_some()) | rng.u8(..2) << 7;
        let length = note.as_ref().map_or(any(rng), |note| note.len() as i8);
        Self {
            flags,
            size: list.len() as i32,
            length,
            item: Item::new(number),
            note,
            list,
            end: (),
        }
    }
}

impl Key for Linked {
    const DAMAGE_ORDERS_ALIKE: bool = false;

    fn model(&self) -> impl Ord {
        (Reverse((self.size, &self.note)), &self.list, self.item.number(), Reverse(self.flags))
    }

    fn groups() -> Vec<Grouping<Self>> {
        vec![Self::BY_NOTE]
    }
}

#[derive(Debug, Writable, RawComparable)]
#[comparable(order(desc(0), 1, 2))]
struct Framed(
    #[writable(with = Terminated<255>)] Vec<Item>,
    LengthPrefixed<i8, VInt>,
    #[writable(magic = b"k")] (),
);

impl Random for Framed {
    fn random(rng: &mut Rng) -> Self {
        let numbers: Vec<Option<i64>> = any(rng);
        Self(numbers.into_iter().map(Item::new).collect(), LengthPrefixed::new(any(rng)), ())
    }
}

impl Key for Framed {
    fn model(&self) -> impl Ord {
        (Reverse(self.0.iter().map(Item::number).collect::<Vec<_>>()), *self.1 as u8)
    }
}

/// Text whose case folds as ASCII does.
fn word(rng: &mut Rng) -> String {
    (0..rng.usize(..3)).map(|_| rng.choice(["a", "A", "_", " ", "\0", "語"]).unwrap()).collect()
}

#[derive(Debug, Writable, RawComparable)]
#[comparable(order(desc(0), 1, 2), group(BY_NAME(0)))]
struct Collated(
    #[writable(with = IgnoreCase<Utf>)] String,
    #[writable(with = NullsLast<IgnorePadding<IntString>>)] Option<String>,
    #[writable(with = NullsLast)] Option<bool>,
);

impl Random for Collated {
    fn random(rng: &mut Rng) -> Self {
        Self(word(rng), rng.bool().then(|| word(rng)), any(rng))
    }
}

impl Key for Collated {
    fn model(&self) -> impl Ord {
        let unpadded = self.1.as_ref().map(|text| text.trim_end_matches(' '));
        (Reverse(self.0.to_ascii_lowercase()), self.1.is_none(), unpadded, self.2.is_none(), self.2)
    }

    fn groups() -> Vec<Grouping<Self>> {
        vec![Self::BY_NAME]
    }
}

impl Random for BigDecimal {
    fn random(rng: &mut Rng) -> Self {
        Self::new(rng.choice([-20, -2, 0, 2, 15, 20]).unwrap(), rng.i32(-1..2))
    }
}

#[derive(Debug, Writable, RawComparable)]
#[comparable(order(0, desc(1), 2), hash(spread))]
struct Decimals(
    #[writable(with = ScaleFirst<VInt, TwosComplement<VInt>>)] BigDecimal,
    #[writable(with = SqoopDecimal)] BigDecimal,
    #[writable(with = Digits<Utf>)] BigDecimal,
);

impl Key for Decimals {
    fn model(&self) -> impl Ord {
        let tenths = |number: &BigDecimal| {
            number.unscaled().to_i128().unwrap() * 10i128.pow((1 - number.scale()) as u32)
        };
        (tenths(&self.0), -tenths(&self.1), tenths(&self.2))
    }
}

#[derive(Debug, Writable, RawComparable)]
#[comparable(hash(spread))]
struct Times(
    #[writable(with = HiveTimestamp)] SystemTime,
    #[writable(with = SqlTimestamp)] SystemTime,
    #[writable(with = EpochMicros<i32>)] SystemTime,
    #[writable(with = Days<VInt>)] i32,
    #[writable(with = IpAddress<Fixed<4>>)] Ipv4Addr,
);

impl Key for Times {
    fn model(&self) -> impl Ord {
        (self.0, self.1, self.2, self.3, self.4)
    }
}

fn front(text: &str) -> (u32, &str) {
    (text.len() as u32, text.get(..1).unwrap_or_default())
}

/// A field of a type with no order of its own, and one whose key borrows.
#[derive(Debug, Writable, RawComparable)]
#[comparable(order(desc(1), 0), group(BY_TEXT(1)))]
struct ByKeys(
    #[comparable(order_by = Unordered::size)] Unordered,
    #[comparable(order_by = front)] String,
);

#[derive(Debug, Writable)]
struct Unordered(i8);

impl Unordered {
    fn size(&self) -> u8 {
        self.0.unsigned_abs() / 2
    }
}

impl Key for ByKeys {
    fn model(&self) -> impl Ord {
        (Reverse(front(&self.1)), self.0.size())
    }

    fn groups() -> Vec<Grouping<Self>> {
        vec![Self::BY_TEXT]
    }
}

#[derive(Debug, Writable, RawComparable)]
#[comparable(order_by = Self::area, hash(spread))]
struct Rectangle(i8, i8, Unordered);

impl Rectangle {
    fn area(&self) -> i32 {
        i32::from(self.0) * i32::from(self.1)
    }
}

impl Key for Rectangle {
    fn model(&self) -> impl Ord {
        self.area()
    }
}

fn by_length(a: &str, b: &str) -> Ordering {
    a.len().cmp(&b.len())
}

fn length(text: &str) -> i32 {
    text.len() as i32
}

#[derive(Debug, Writable, RawComparable)]
struct Compared(bool, #[comparable(compare_with = by_length, hash_with = length)] String);

impl Key for Compared {
    const HAS_SORT_KEY: bool = false;

    fn model(&self) -> impl Ord {
        (self.0, self.1.len())
    }
}

random! {
    Decimals { 0 1 2 }
    Times { 0 1 2 3 4 }
    ByKeys { 0 1 }
    Unordered { 0 }
    Rectangle { 0 1 2 }
    Compared { 0 1 }
}

obey! {
    linked: Linked and dynamic,
    framed: Framed and dynamic,
    collated: Collated and dynamic,
    decimals: Decimals and dynamic,
    times: Times and dynamic,
    by_keys: ByKeys,
    rectangle: Rectangle,
    compared: Compared,
}

#[test]
fn an_own_order_may_borrow_and_be_generic() {
    #[derive(Writable, RawComparable)]
    #[comparable(compare_with = by_name, hash(fields(rank)))]
    struct Entry<'a, T> {
        name: &'a str,
        rank: T,
    }

    fn by_name<T>(a: &Entry<'_, T>, b: &Entry<'_, T>) -> Ordering {
        by_length(a.name, b.name)
    }

    let (short, long) = (Entry { name: "z", rank: 1i8 }, Entry { name: "ab", rank: 0 });
    let order = WritableComparator::<Entry<'_, i8>>::new();
    assert!(
        short < long
            && order.compare_bytes(&to_vec(&short).unwrap(), &to_vec(&long).unwrap()).is_lt()
    );
    assert_eq!(hash_code(&short), 17 * 31 + 1);
}

#[test]
fn an_own_hash_is_the_hash() {
    #[derive(Writable, RawComparable)]
    #[comparable(hash_with = Self::xor)]
    struct Pair(i32, i32);

    impl Pair {
        fn xor(&self) -> i32 {
            self.0 ^ self.1
        }
    }

    assert_eq!(hash_code(&Pair(6, 3)), 5);
    assert_eq!(hash_code(&Compared(false, "abc".into())), (17 * 31 + 1) * 31 + 3);
    let dynamic = DynamicType::new(&Schema::of::<Pair>());
    assert!(dynamic.comparator().is_ok());
    assert!(dynamic.hash_code(&dynamic.decode(&[0; 8]).unwrap()).is_err());
}

/// Otherwise the command, or generated Java, would sort such keys by their fields.
#[test]
fn a_schema_does_not_claim_to_know_an_own_order() {
    let schemas =
        [Schema::try_of::<ByKeys>(), Schema::try_of::<Rectangle>(), Schema::try_of::<Compared>()];
    for schema in schemas.map(Result::unwrap) {
        assert!(schema.to_string().contains("custom_order"), "{schema}");
        assert!(DynamicType::new(&schema).comparator().is_err(), "{schema}");
    }
}

/// Such a list is passed and then compared, and must not count twice toward the limit.
#[test]
fn most_of_the_allowed_empty_items_still_compare() {
    #[derive(Writable, RawComparable)]
    #[comparable(order(first, nothings, last))]
    struct Revisited {
        nothings: Vec<()>,
        first: i8,
        last: i8,
    }

    #[derive(Writable, RawComparable)]
    #[comparable(order(nothings, last, count))]
    struct Counted {
        count: i32,
        #[writable(count = count)]
        nothings: Vec<()>,
        last: i8,
    }

    fn assert_ascend<K: RawComparable>(keys: [K; 2]) {
        let [low, high] = keys.map(|key| to_vec(&key).unwrap());
        let dynamic = DynamicType::new(&Schema::of::<K>()).comparator().unwrap();
        assert_eq!(dynamic.compare_bytes(&low, &high), Ordering::Less);
        let derived = WritableComparator::<K>::new();
        assert_eq!(writable::RawComparator::compare_bytes(&derived, &low, &high), Ordering::Less);
    }

    assert_ascend([1, 2].map(|last| Revisited { nothings: vec![(); 60_000], first: 0, last }));
    assert_ascend([1, 2].map(|last| Counted { count: 60_000, nothings: vec![(); 60_000], last }));
}
