//! Sorting records whose normalized keys are all at hand.

use super::keys::Keys;
use super::words;

/// Each pass may gain only a few bytes, so past this many, the rest of the keys is compared.
const MOST_PASSES: u32 = 24;

/// `keys` are those of `offsets`, and `scratch` is as long.
pub(super) fn sort(keys: &Keys, offsets: &mut [u64], scratch: &mut [u64]) {
    let mut indexes = sorted_indexes(keys, scratch);
    for index in &mut indexes {
        *index = offsets[*index as usize];
    }
    offsets.copy_from_slice(&indexes);
}

/// There must be a key, and `scratch` has a word for each.
pub(super) fn sorted_indexes(keys: &Keys, scratch: &mut [u64]) -> Vec<u64> {
    let mut indexes: Vec<u64> = (0..keys.len() as u64).collect();
    let index_bits = usize::BITS - keys.len().leading_zeros();
    Passes { keys, scratch, index_bits }.sort(&mut indexes, 0, MOST_PASSES);
    indexes
}

struct Passes<'a> {
    keys: &'a Keys,
    scratch: &'a mut [u64],
    index_bits: u32,
}

impl Passes<'_> {
    /// Sorts ascending indexes of keys that share their first `depth` bytes.
    fn sort(&mut self, indexes: &mut [u64], depth: usize, passes: u32) {
        let (keys, shift) = (self.keys, self.index_bits);
        let key = |index: u64| keys.get(index as usize);
        let first = key(indexes[0]);
        let shared = |limit, &index: &u64| key(index).mismatch(first, depth, limit);
        let depth = indexes[1..].iter().fold(first.len, shared);
        if depth == first.len {
            return;
        }
        if passes == 0 {
            return indexes.sort_by_key(|&index| &key(index).bytes()[depth..]);
        }
        for index in indexes.iter_mut() {
            *index |= key(*index).word(depth) >> shift << shift;
        }
        words::sort(indexes, &mut self.scratch[..indexes.len()], shift);
        let digit_bytes = (u64::BITS - shift) as usize / 8;
        words::for_each_tie(indexes, shift, |_, tied| {
            self.sort(tied, depth + digit_bytes, passes - 1)
        });
    }
}
