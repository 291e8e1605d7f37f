//! The records being sorted, with their order.

use std::cmp::Ordering;

use writable_core::RawComparator;

use super::keys::Keys;
use crate::sort::arena::Arena;

/// The most bytes of normalized keys that one thread holds, give or take a key.
const MAX_KEY_BYTES: usize = 4 << 20;
/// How many keys to work on at once: few enough to stay in the first-level cache.
pub(super) const BATCH_SIZE: usize = 64;
const DENSE_BATCH_BYTES: u64 = 128 * BATCH_SIZE as u64;
const READ_AHEAD: usize = 4 << 10;

pub(super) struct Source<'a, C: ?Sized> {
    pub(super) arena: &'a Arena,
    pub(super) comparator: &'a C,
}

impl<C: ?Sized> Clone for Source<'_, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: ?Sized> Copy for Source<'_, C> {}

impl<C: RawComparator + ?Sized> Source<'_, C> {
    #[inline]
    fn compare(self, a: u64, b: u64) -> Ordering {
        self.comparator.compare_bytes(self.arena.key(a), self.arena.key(b))
    }

    pub(super) fn compare_sort(self, offsets: &mut [u64]) {
        offsets.sort_by(|&a, &b| self.compare(a, b));
    }

    /// Whether a sample suggests a few long runs, which a comparison sort merges in linear time.
    pub(super) fn looks_sorted(self, offsets: &[u64]) -> bool {
        const SAMPLED_PAIRS: usize = 256;
        const MAX_TURNS: usize = 8;
        let step = (offsets.len() / SAMPLED_PAIRS).max(2);
        let sample = offsets.chunks(step).flat_map(|chunk| chunk.iter().take(2));
        let (mut was_rising, mut turns) = (None, 0);
        for (&a, &b) in sample.clone().zip(sample.skip(1)) {
            let rising = self.compare(a, b).is_le();
            turns += usize::from(was_rising == Some(!rising));
            if turns > MAX_TURNS {
                return false;
            }
            was_rising = Some(rising);
        }
        true
    }

    /// Replaces `keys` with the normalized keys at these ascending offsets. False if one has no such
    /// form, or if together they are too large.
    pub(super) fn normalize(self, offsets: &[u64], keys: &mut Keys) -> bool {
        keys.fill(offsets.len(), |bytes, ends| {
            for (offsets, ends) in offsets.chunks(BATCH_SIZE).zip(ends.chunks_mut(BATCH_SIZE)) {
                if offsets[offsets.len() - 1] - offsets[0] > DENSE_BATCH_BYTES {
                    self.arena.prefetch::<2>(offsets);
                }
                for (&offset, end) in offsets.iter().zip(ends) {
                    // For records in a row: the processor's own fetching stops at each page.
                    self.arena.prefetch_byte(offset as usize + READ_AHEAD);
                    let key = self.arena.key(offset);
                    if bytes.len() + key.len() > MAX_KEY_BYTES
                        || self.comparator.sort_key(key, bytes).is_none()
                    {
                        return false;
                    }
                    *end = bytes.len();
                }
            }
            true
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::Records;
    use super::*;

    #[test]
    fn a_few_long_runs_look_sorted_and_many_do_not() {
        let looks_sorted = |key: fn(i32) -> i32| {
            let records = Records::new((0..5000).map(key));
            records.source().looks_sorted(&records.offsets)
        };
        assert!(looks_sorted(|n| n));
        assert!(looks_sorted(|n| -n));
        assert!(looks_sorted(|_| 7));
        assert!(looks_sorted(|n| n % 1300));
        assert!(!looks_sorted(|n| n % 130));
        assert!(!looks_sorted(|n| n.wrapping_mul(0x61c8_8647)));
    }

    #[test]
    fn keys_that_are_malformed_or_too_large_are_not_normalized() {
        let mut keys = Keys::default();
        let mut records = Records::new([1i32, -1]);
        assert!(records.source().normalize(&records.offsets, &mut keys));
        let normalized: Vec<_> = keys.iter().map(|key| key.bytes()).collect();
        assert_eq!(normalized, [[0x80, 0, 0, 1], [0x7f, 0xff, 0xff, 0xff]]);

        records.push_raw(&[0]);
        assert!(!records.source().normalize(&records.offsets, &mut keys));
        let large = Records::new(["x".repeat(MAX_KEY_BYTES)]);
        assert!(!large.source().normalize(&large.offsets, &mut keys));
    }
}
