//! The radix sort against std's stable sort of decoded keys, on every shape that takes its own path.

use std::cmp::Ordering;

use fastrand::Rng;
use writable_core::{RawComparable, RawComparator, WritableComparator, from_slice, to_vec};
use writable_io::RecordBuffer;
use writable_tests::data;

use crate::{StartEndDate, owned, read_file};

/// Around each size at which the sort changes its method.
const SIZES: [usize; 9] = [0, 1, 4, 5, 21, 300, 8192, 8193, 20_000];

fn pushed_order(buffer: &RecordBuffer) -> Vec<u32> {
    buffer.iter().map(|(_, value)| from_slice(value).unwrap()).collect()
}

fn check_keys<K: RawComparable + Ord>(keys: &[K]) {
    let mut expected: Vec<u32> = (0..keys.len() as u32).collect();
    expected.sort_by_key(|&index| &keys[index as usize]);
    let mut buffer = RecordBuffer::new();
    for (index, key) in keys.iter().enumerate() {
        buffer.push(key, &(index as u32)).unwrap();
    }
    for threads in [1, 2] {
        buffer.sort_on_threads(&WritableComparator::<K>::new(), threads);
        assert!(pushed_order(&buffer) == expected, "{} keys, {threads} threads", keys.len());
    }
}

fn check<K: RawComparable + Ord>(mut key: impl FnMut(&mut Rng) -> K) {
    let rng = &mut Rng::with_seed(1);
    for size in SIZES {
        check_keys(&(0..size).map(|_| key(rng)).collect::<Vec<_>>());
    }
}

fn bytes(rng: &mut Rng, alphabet: &[u8], most: usize) -> Vec<u8> {
    (0..rng.usize(..=most)).map(|_| *rng.choice(alphabet).unwrap()).collect()
}

#[test]
fn gives_the_order_of_hadoops_sorter() {
    let mut buffer = RecordBuffer::new();
    for (key, value) in read_file(&data::path("files/start-end-date.seq")) {
        buffer.push_raw(&key, &value).unwrap();
    }
    buffer.sort(&WritableComparator::<StartEndDate>::new());
    let sorted: Vec<_> = buffer.iter().map(owned).collect();
    assert!(sorted == read_file(&data::path("files/start-end-date-sorted.seq")));
}

#[test]
fn numbers_over_the_whole_range() {
    check(|rng| rng.i64(..));
}

#[test]
fn numbers_that_differ_in_bits_which_a_digit_drops() {
    check(|rng| rng.i64(-3..3) << 60 | rng.i64(0..4));
}

#[test]
fn numbers_of_every_magnitude() {
    check(|rng| (rng.i64(..) >> rng.u32(..64), rng.bool()));
}

#[test]
fn few_distinct_keys() {
    check(|rng| rng.i32(-3..4));
    check(|rng| rng.bool());
}

#[test]
fn one_key_with_rare_others_on_both_sides() {
    check(|rng| if rng.u32(..3000) == 0 { rng.i64(..) } else { 7 });
    check(|rng| if rng.u32(..3000) == 0 { bytes(rng, b"am", 9) } else { b"amma".to_vec() });
}

#[test]
fn bytes_that_need_escapes_and_are_prefixes_of_each_other() {
    check(|rng| (bytes(rng, &[0, 1, 2, 255], 11), rng.u8(..2)));
}

#[test]
fn leading_text_that_repeats() {
    #[derive(writable_core::Writable, writable_core::RawComparable)]
    #[comparable(order(desc(name), time))]
    struct Descending {
        name: Vec<u8>,
        time: i32,
    }

    let rng = &mut Rng::with_seed(5);
    for alphabet in [&b"abc"[..], b"aaaaaabbbbbbcccccc\x00\x01\xff"] {
        let names: Vec<_> = (0..300).map(|_| bytes(rng, alphabet, 30)).collect();
        let name = |rng: &mut Rng| rng.choice(&names).unwrap().clone();
        check(name);
        check(|rng| (name(rng), rng.i64(..) >> rng.u32(..64)));
        check(|rng| (name(rng), name(rng)));
        check(|rng| (rng.i32(0..3), name(rng), rng.u8(..3)));
        check(|rng| Descending { name: name(rng), time: rng.i32(-9..9) });
        // The sample misses the keys that lack the prefix, or that have a tail.
        let prefix = |rng: &mut Rng| if rng.u32(..3000) == 0 { &b""[..] } else { b"bbbb" };
        check(|rng| [prefix(rng), &name(rng)].concat());
    }
}

#[test]
fn threads_that_meet_the_same_leading_text_in_another_order() {
    let rng = &mut Rng::with_seed(6);
    let names: Vec<_> = (0..2000).map(|_| bytes(rng, b"abc", 20)).collect();
    let key = |index: usize| (&*names[index / 1000 + rng.usize(..1400)], rng.i8(..));
    check_keys(&(0..530_000).map(key).collect::<Vec<_>>());
}

#[test]
fn leading_text_too_varied_for_the_dictionary() {
    let rng = &mut Rng::with_seed(7);
    let long = "x".repeat(440);
    // Half of the keys have one name, so the sample repeats.
    let name = |rng: &mut Rng| if rng.bool() { 0 } else { rng.u32(..) };
    check_keys(&(0..60_000).map(|_| format!("{}{long}", name(rng))).collect::<Vec<_>>());
}

#[test]
fn keys_that_part_a_few_at_a_time() {
    check(|rng| vec![b'a'; rng.usize(..400)]);
}

#[test]
fn keys_with_a_long_shared_prefix_or_a_long_tail() {
    let rng = &mut Rng::with_seed(2);
    let long = "x".repeat(3000);
    check_keys(&(0..2000).map(|_| (long.as_str(), rng.i16(..))).collect::<Vec<_>>());
    check_keys(&(0..2000).map(|_| (rng.i32(..), long.as_str())).collect::<Vec<_>>());
}

#[test]
fn sorted_reversed_and_equal_input() {
    check_keys(&(0..20_000).collect::<Vec<i32>>());
    check_keys(&(0..20_000).rev().collect::<Vec<i32>>());
    check_keys(&(0..20_000).rev().map(|n| n / 3).collect::<Vec<i32>>());
    check_keys(&[(); 20_000]);
}

#[test]
fn malformed_keys_sort_last_and_stay_in_order() {
    let rng = &mut Rng::with_seed(3);
    for size in SIZES {
        let keys: Vec<_> = (0..size).map(|_| (rng.u32(..4000) > 0).then(|| rng.i32(..))).collect();
        let mut buffer = RecordBuffer::new();
        for (index, key) in keys.iter().enumerate() {
            let key = key.map_or_else(|| vec![rng.u8(..)], |key| to_vec(&key).unwrap());
            buffer.push_raw(&key, &(index as u32).to_be_bytes()).unwrap();
        }
        buffer.sort(&WritableComparator::<i32>::new());
        let mut expected: Vec<u32> = (0..size as u32).collect();
        expected.sort_by_key(|&index| keys[index as usize].ok_or(()));
        assert!(pushed_order(&buffer) == expected, "{size} keys");
    }
}

#[test]
fn any_comparator_sorts_and_ties_keep_the_order_of_pushing() {
    let mut buffer = RecordBuffer::new();
    for (index, key) in ["bb", "c", "aa", "a"].into_iter().enumerate() {
        buffer.push(key, &(index as u32)).unwrap();
    }
    buffer.sort(&WritableComparator::<str>::new());
    assert_eq!(pushed_order(&buffer), [3, 2, 0, 1]);
    buffer.sort(&|a: &[u8], b: &[u8]| a.len().cmp(&b.len()));
    assert_eq!(pushed_order(&buffer), [1, 3, 0, 2]);
}

#[test]
fn a_derived_key_is_hardly_ever_compared() {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    struct Counting(AtomicUsize, WritableComparator<StartEndDate>);
    impl RawComparator for Counting {
        fn compare_bytes(&self, a: &[u8], b: &[u8]) -> Ordering {
            self.0.fetch_add(1, Relaxed);
            self.1.compare_bytes(a, b)
        }
        fn sort_key(&self, bytes: &[u8], key: &mut Vec<u8>) -> Option<()> {
            self.1.sort_key(bytes, key)
        }
    }

    let (mut rng, mut buffer) = (Rng::with_seed(4), RecordBuffer::new());
    for _ in 0..20_000 {
        buffer.push(&StartEndDate { start: rng.i64(..), end: 0 }, &()).unwrap();
    }
    let comparator = Counting(AtomicUsize::new(0), WritableComparator::new());
    buffer.sort(&comparator);
    assert!(comparator.0.into_inner() < 200);
}

#[test]
fn a_record_that_cannot_be_serialized_leaves_no_trace() {
    #[derive(writable_core::Writable)]
    struct Short(#[writable(with = writable_core::wire::Utf)] String);

    let mut buffer = RecordBuffer::new();
    let error = buffer.push(&1, &Short("x".repeat(70_000))).unwrap_err();
    assert!(error.to_string().contains("Short.0"), "{error}");
    buffer.push(&2, &3u8).unwrap();
    assert_eq!(buffer.iter().map(owned).collect::<Vec<_>>(), [(vec![0, 0, 0, 2], vec![3])]);
}
