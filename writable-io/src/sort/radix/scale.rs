//! Digits from the bytes where a sample of the keys starts to differ.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use writable_core::RawComparator;

use super::coarse::{BATCH_SIZE, Digits};
use super::keys::{Key, Keys, Source};
use super::sample::Sample;
use super::threads;

const JOB_SIZE: usize = 64 * BATCH_SIZE;

/// Leaves the offsets alone if a key has no normalized form.
pub(super) fn add_digits<C>(
    source: Source<'_, C>,
    offsets: &mut [u64],
    sample: &Sample<'_>,
    threads: usize,
) -> Option<Digits>
where
    C: RawComparator + ?Sized,
{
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
    let exact = if exact.into_inner() { 1..scale.above } else { 0..0 };
    Some(Digits { shift, largest: scale.above, exact })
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
    /// The digit of keys above the sample's range. Those below it have zero.
    above: u64,
}

impl<'a> Scale<'a> {
    fn fit(&Sample { smallest, largest, depth, .. }: &Sample<'a>, digit_bits: u32) -> Option<Self> {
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
