//! Any bytes order totally, and keys that decode order as their values do.

use writable_core::{RawComparator, WritableComparator, from_slice, hash_code};
use writable_io::RecordBuffer;

use super::derived::{self, BY_SCHEMA};
use super::keys::Key;
use super::{SEPARATOR, Seeds, parts};

const MOST_KEYS: usize = 12;

pub fn check(input: &[u8]) -> bool {
    let mut keys = parts(input);
    keys.truncate(MOST_KEYS);
    let (raw, by_schema) = (WritableComparator::<Key>::new(), BY_SCHEMA.comparator().unwrap());
    assert_total(&keys, &raw);
    assert_total(&keys, &Key::BY_PART);

    let decoded: Vec<_> = keys.iter().map(|key| (key, from_slice::<Key>(key).ok())).collect();
    for (a_bytes, a) in &decoded {
        for (b_bytes, b) in &decoded {
            let order = raw.compare_bytes(a_bytes, b_bytes);
            assert_eq!(by_schema.compare_bytes(a_bytes, b_bytes), order);
            if let (Some(a), Some(b)) = (a, b) {
                assert_eq!(a.cmp(b), order);
                assert!(order.is_ne() || hash_code(a) == hash_code(b));
                assert_eq!(
                    Key::BY_PART.compare_bytes(a_bytes, b_bytes),
                    Key::BY_PART.compare(a, b)
                );
            }
        }
    }
    decoded.iter().all(|(_, key)| key.is_some())
}

/// The comparator is a total order on `keys`, and its sort keys and the radix sort follow it.
pub fn assert_total(keys: &[&[u8]], comparator: &impl RawComparator) {
    let rank = |key: &[u8]| {
        keys.iter().filter(|other| comparator.compare_bytes(other, key).is_lt()).count()
    };
    let sort_key = |key: &[u8]| {
        let mut normalized = Vec::new();
        comparator.sort_key(key, &mut normalized).map(|()| normalized)
    };
    let mut ranked: Vec<_> = keys.iter().map(|&key| (rank(key), key, sort_key(key))).collect();
    for (a_rank, a, a_key) in &ranked {
        for (b_rank, b, b_key) in &ranked {
            assert_eq!(comparator.compare_bytes(a, b), a_rank.cmp(b_rank));
            if let (Some(a_key), Some(b_key)) = (a_key, b_key) {
                assert_eq!(a_key.cmp(b_key), a_rank.cmp(b_rank));
                assert!(a_rank == b_rank || !a_key.starts_with(b_key));
            }
        }
    }

    let mut buffer = RecordBuffer::new();
    keys.iter().for_each(|key| buffer.push_raw(key, &[]).unwrap());
    buffer.sort(comparator);
    ranked.sort_by_key(|&(rank, ..)| rank);
    assert!(buffer.iter().map(|(key, _)| key).eq(ranked.iter().map(|&(_, key, _)| key)));
}

pub fn seeds() -> Seeds {
    let twice = |key: Vec<u8>| [&key[..], &key].join(SEPARATOR);
    let mut seeds: Seeds = derived::seeds().into_iter().map(twice).collect();
    seeds.push(seeds.join(SEPARATOR));
    seeds
}
