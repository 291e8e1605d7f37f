//! Digits for keys whose leading text repeats, such as a URL followed by a time.
//!
//! A key's *stem* runs to the first byte that could end a string, and its *tail* is the rest. The
//! digit is the stem's rank among the distinct stems, then as much of the tail as fits. That reads
//! each record once and in order, where refining ties would fetch them all again at random.

use writable_core::RawComparator;

use super::coarse::{BATCH_SIZE, Digits};
use super::dictionary::{self, Dictionary};
use super::keys::{Keys, Source};
use super::sample::{self, Sample};
use super::threads;

/// What a plain digit would cover anyway.
const SHORT_STEM: usize = 4;
/// Each part has its own dictionary, and one thread ranks the stems of them all.
const SMALLEST_PART: usize = 1 << 18;
/// A stem's number goes above this many bits of the tail in a *label*.
const TAIL_BITS: u32 = 32;

/// Leaves the offsets alone unless the stems are long and few.
pub(super) fn add_digits<C>(
    source: Source<'_, C>,
    offsets: &mut [u64],
    labels: &mut [u64],
    sample: &Sample<'_>,
    threads: usize,
) -> Option<Digits>
where
    C: RawComparator + ?Sized,
{
    let cut = Cut::fit(sample)?;
    cut.stems_repeat(source, offsets).then_some(())?;

    let part_size = offsets.len().div_ceil(threads.min(offsets.len() / SMALLEST_PART).max(1));
    let mut parts: Vec<_> = offsets.chunks(part_size).map(|_| None).collect();
    let jobs = offsets.chunks(part_size).zip(labels.chunks_mut(part_size)).zip(&mut parts);
    threads::share(
        threads,
        jobs,
        || (),
        |(), ((offsets, labels), part)| {
            *part = cut.label(source, offsets, labels);
        },
    );
    let parts: Vec<Part> = parts.into_iter().collect::<Option<_>>()?;
    let has_tails = parts.iter().any(|part| part.has_tails);
    let (ranks, largest_rank) = dictionary::rank(parts.into_iter().map(|part| part.stems));

    let shift = source.arena.offset_bits();
    let tail_bits = largest_rank.leading_zeros().checked_sub(shift)?.min(TAIL_BITS);
    let jobs = offsets.chunks_mut(part_size).zip(labels.chunks(part_size)).zip(ranks);
    threads::share(
        threads,
        jobs,
        || (),
        |(), ((offsets, labels), ranks)| {
            for (offset, label) in offsets.iter_mut().zip(labels) {
                let rank = u64::from(ranks[(label >> TAIL_BITS) as usize]);
                let ranked = rank << TAIL_BITS | label & ((1 << TAIL_BITS) - 1);
                *offset |= ranked >> (TAIL_BITS - tail_bits) << shift;
            }
        },
    );
    let end = (largest_rank + 1) << tail_bits;
    Some(Digits { shift, largest: end - 1, exact: if has_tails { 0..0 } else { 0..end } })
}

/// What labelling some of the records found.
struct Part {
    stems: Keys,
    has_tails: bool,
}

/// Where stems end, and the range of the first words of the sample's tails.
struct Cut {
    /// A stem does not end in the bytes that the sample shares.
    depth: usize,
    low: u64,
    high: u64,
}

impl Cut {
    fn fit(Sample { sorted, depth, .. }: &Sample<'_>) -> Option<Self> {
        let stem_bytes: usize = sorted.iter().map(|&key| key.stem_len(*depth) - depth).sum();
        (stem_bytes > SHORT_STEM * sorted.len()).then_some(())?;
        let tails = sorted.iter().map(|&key| key.word(key.stem_len(*depth)));
        Some(Self { depth: *depth, low: tails.clone().min()?, high: tails.max()? })
    }

    /// Among 2√n of n records, stems that occur k times each give about 2(k - 1) repeats.
    fn stems_repeat<C: RawComparator + ?Sized>(&self, source: Source<'_, C>, all: &[u64]) -> bool {
        const FEWEST_REPEATS: usize = 10;
        let drawn = sample::draw(all, 2 * all.len().isqrt());
        self.label(source, &drawn, &mut vec![0; drawn.len()])
            .is_some_and(|part| part.stems.len() + FEWEST_REPEATS <= drawn.len())
    }

    /// Gives up if a key has no normalized form, or if the dictionary gets full.
    fn label<C>(&self, source: Source<'_, C>, offsets: &[u64], labels: &mut [u64]) -> Option<Part>
    where
        C: RawComparator + ?Sized,
    {
        let (mut keys, mut dictionary) = (Keys::default(), Dictionary::default());
        let mut has_tails = false;
        for (offsets, labels) in offsets.chunks(BATCH_SIZE).zip(labels.chunks_mut(BATCH_SIZE)) {
            keys.load(source, offsets).then_some(())?;
            let mut stems = [&[][..]; BATCH_SIZE];
            for ((key, stem), label) in keys.iter().zip(&mut stems).zip(&mut *labels) {
                *stem = &key.bytes()[..key.stem_len(self.depth)];
                *label = self.tail_digit(key.word(stem.len()));
                has_tails |= stem.len() < key.len;
            }
            let numbers = dictionary.number(&stems[..labels.len()])?;
            for (label, number) in labels.iter_mut().zip(numbers) {
                *label |= u64::from(number) << TAIL_BITS;
            }
        }
        Some(Part { stems: dictionary.into_stems(), has_tails })
    }

    #[inline]
    fn tail_digit(&self, word: u64) -> u64 {
        let spare_bits = (self.high - self.low).leading_zeros();
        let distance = word.max(self.low).min(self.high) - self.low;
        distance.unbounded_shl(spare_bits) >> (u64::BITS - TAIL_BITS)
    }
}
