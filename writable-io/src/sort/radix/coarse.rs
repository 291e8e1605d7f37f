//! Giving each of many records a digit, from the part of the keys where a sample of them differs.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use writable_core::RawComparator;

use super::keys::{Key, Keys, Source};
use super::threads;

const SAMPLE_SIZE: usize = 256;
/// Few enough keys to stay in the first-level cache.
const BATCH_SIZE: usize = 64;
const JOB_SIZE: usize = 64 * BATCH_SIZE;

/// What the digits above a list of offsets mean.
#[derive(Clone, Copy)]
pub(super) struct Digits {
    /// How many low bits hold the offset.
    pub(super) shift: u32,
    /// The digit of keys above the sample's range. Those below it have zero.
    above: u64,
    /// Whether the digits between those two left out nothing of any key.
    exact: bool,
}

impl Digits {
    /// Puts a digit above each offset, or leaves them alone if comparing would do better.
    pub(super) fn add<C>(
        source: Source<'_, C>,
        offsets: &mut [u64],
        sample: &mut Keys,
        threads: usize,
    ) -> Option<Self>
    where
        C: RawComparator + ?Sized,
    {
        // Random places, since evenly spaced ones can all meet the same phase of periodic data.
        let mut random = fastrand::Rng::with_seed(offsets.len() as u64);
        let size = SAMPLE_SIZE.min(offsets.len() / 16 + 2);
        let sampled: Vec<_> = (0..size).map(|_| offsets[random.usize(..offsets.len())]).collect();
        sample.load(source, &sampled).then_some(())?;
        let shift = source.arena.offset_bits();
        let scale = Scale::fit(sample, u64::BITS - shift)?;

        let (readable, exact) = (AtomicBool::new(true), AtomicBool::new(true));
        threads::share(threads, offsets.chunks_mut(JOB_SIZE), Keys::default, |keys, job| {
            for batch in job.chunks_mut(BATCH_SIZE) {
                if !readable.load(Relaxed) || !keys.load(source, batch) {
                    return readable.store(false, Relaxed);
                }
                let mut all_exact = true;
                for (offset, key) in batch.iter_mut().zip(keys.iter()) {
                    *offset |= scale.digit(key, &mut all_exact) << shift;
                }
                if !all_exact && exact.load(Relaxed) {
                    exact.store(false, Relaxed);
                }
            }
        });
        if !readable.into_inner() {
            offsets.iter_mut().for_each(|word| *word &= (1 << shift) - 1);
            return None;
        }
        Some(Self { shift, above: scale.above, exact: exact.into_inner() })
    }

    pub(super) fn range(self) -> RangeInclusive<u64> {
        0..=self.above
    }

    /// Whether the keys that have this digit are all equal.
    pub(super) fn is_whole_key(self, digit: u64) -> bool {
        self.exact && digit != 0 && digit != self.above
    }
}

/// Maps keys to digits in order, with the sample's range spread over all of them.
struct Scale<'a> {
    smallest: Key<'a>,
    /// How many bytes the whole sample shares.
    depth: usize,
    /// The word that follows those in the smallest key, and how far the largest's is above it.
    low: u64,
    span: u64,
    dropped_bits: u32,
    above: u64,
}

impl<'a> Scale<'a> {
    fn fit(sample: &'a Keys, digit_bits: u32) -> Option<Self> {
        let mut sorted: Vec<_> = sample.iter().collect();
        sorted.sort_unstable_by_key(|key| key.bytes());
        if comparing_reads_far_less(&sorted) {
            return None;
        }
        let (smallest, largest) = (*sorted.first()?, *sorted.last()?);
        let depth = largest.mismatch(smallest, 0, smallest.len);
        let low = smallest.word(depth);
        let span = largest.word(depth) - low;
        // The digits at both ends are taken.
        let dropped_bits = (0..u64::BITS).find(|bits| span >> bits < (1 << digit_bits) - 2)?;
        Some(Self { smallest, depth, low, span, dropped_bits, above: (span >> dropped_bits) + 2 })
    }

    /// Clears `exact` if the digit leaves out any of the key.
    #[inline]
    fn digit(&self, key: Key<'_>, exact: &mut bool) -> u64 {
        if key.mismatch(self.smallest, 0, self.depth) == self.depth
            && let distance = key.word(self.depth).wrapping_sub(self.low)
            && distance <= self.span
        {
            *exact &= key.len <= self.depth + 8 && distance.trailing_zeros() >= self.dropped_bits;
            return (distance >> self.dropped_bits) + 1;
        }
        if key.bytes() < self.smallest.bytes() { 0 } else { self.above }
    }
}

/// Normalizing reads each key to its end, while a comparison stops at the first difference.
fn comparing_reads_far_less(sorted: &[Key<'_>]) -> bool {
    const ALWAYS_CHEAP_BYTES: usize = 512;
    let whole: usize = sorted.iter().map(|key| key.len).sum();
    let shared: usize = sorted.array_windows().map(|&[a, b]| a.mismatch(b, 0, b.len)).sum();
    whole > ALWAYS_CHEAP_BYTES * sorted.len() + 8 * shared
}
