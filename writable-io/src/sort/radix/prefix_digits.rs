//! Digits for keys whose leading text repeats, such as a URL followed by a time.
//!
//! A key's *prefix* runs to its first string terminator, and its *suffix* is the rest. The digit
//! is the prefix's rank among the distinct prefixes, then as much of the suffix as fits. That
//! reads each record once and in order, where sorting ties would fetch them all again at random.

use writable_core::RawComparator;

use super::dictionary::{self, Dictionary, Lookup};
use super::digits::Digits;
use super::keys::{Key, Keys};
use super::sample::{self, Sample};
use super::source::{BATCH_SIZE, Source};
use super::threads;

/// A prefix this short fits in a digit without a dictionary.
const SHORT_PREFIX: usize = 4;
/// The fewest records that are worth a thread, since each thread needs its own dictionary.
const MIN_PART_SIZE: usize = 1 << 18;
/// Until the ranks are known, a record has a *code*: its prefix's id above this many bits of its
/// suffix.
const SUFFIX_BITS: u32 = 32;

/// Puts a digit above each offset, or leaves them alone unless the prefixes are long and few.
/// `codes` is scratch space, as long as `offsets`.
pub(super) fn add<C>(
    source: Source<'_, C>,
    offsets: &mut [u64],
    codes: &mut [u64],
    sample: &Sample<'_>,
    threads: usize,
) -> Option<Digits>
where
    C: RawComparator + ?Sized,
{
    let encoder = Encoder::for_sample(sample)?;
    if !encoder.prefixes_repeat(source, offsets) {
        return None;
    }

    let part_size = offsets.len().div_ceil(threads.min(offsets.len() / MIN_PART_SIZE).max(1));
    let mut parts: Vec<_> = offsets.chunks(part_size).map(|_| None).collect();
    let jobs = offsets.chunks(part_size).zip(codes.chunks_mut(part_size)).zip(&mut parts);
    threads::for_each(threads, jobs, |((offsets, codes), part)| {
        *part = encoder.encode(source, offsets, codes);
    });
    let parts: Vec<Part> = parts.into_iter().collect::<Option<_>>()?;
    let has_suffixes = parts.iter().any(|part| part.has_suffixes);
    let (ranks, largest_rank) = dictionary::rank(parts.into_iter().map(|part| part.prefixes));

    let shift = source.arena.offset_bits();
    let suffix_bits = largest_rank.leading_zeros().checked_sub(shift)?.min(SUFFIX_BITS);
    let jobs = offsets.chunks_mut(part_size).zip(codes.chunks(part_size)).zip(ranks);
    threads::for_each(threads, jobs, |((offsets, codes), ranks)| {
        for (offset, code) in offsets.iter_mut().zip(codes) {
            let rank = u64::from(ranks[(code >> SUFFIX_BITS) as usize]);
            let ranked = rank << SUFFIX_BITS | code & ((1 << SUFFIX_BITS) - 1);
            *offset |= ranked >> (SUFFIX_BITS - suffix_bits) << shift;
        }
    });
    let end = (largest_rank + 1) << suffix_bits;
    Some(Digits { shift, largest: end - 1, exact: if has_suffixes { 0..0 } else { 0..end } })
}

/// What one thread found in its share of the records.
struct Part {
    /// The distinct prefixes, by id.
    prefixes: Keys,
    has_suffixes: bool,
}

/// Turns keys into codes.
struct Encoder {
    /// How many leading bytes the sample shares. A prefix does not end among them.
    depth: usize,
    /// The length of every suffix in the sample, if they have only one.
    suffix_len: Option<usize>,
    /// The smallest and the largest first word of a suffix in the sample.
    low: u64,
    high: u64,
}

impl Encoder {
    /// `None` if the prefixes are short.
    fn for_sample(Sample { sorted, depth, .. }: &Sample<'_>) -> Option<Self> {
        let prefix_bytes: usize = sorted.iter().map(|&key| key.prefix_len(*depth) - depth).sum();
        if prefix_bytes <= SHORT_PREFIX * sorted.len() {
            return None;
        }
        let suffixes = sorted.iter().map(|&key| key.word(key.prefix_len(*depth)));
        let (low, high) = (suffixes.clone().min()?, suffixes.max()?);
        let mut lens = sorted.iter().map(|&key| key.len - key.prefix_len(*depth));
        let suffix_len = lens.next().filter(|&first| lens.all(|len| len == first));
        Some(Self { depth: *depth, suffix_len, low, high })
    }

    /// By the birthday bound, 2√n of n records hold about 2(k - 1) repeats if each prefix occurs
    /// k times.
    fn prefixes_repeat<C>(&self, source: Source<'_, C>, offsets: &[u64]) -> bool
    where
        C: RawComparator + ?Sized,
    {
        const MIN_REPEATS: usize = 10;
        let drawn = sample::draw(offsets, 2 * offsets.len().isqrt());
        self.encode(source, &drawn, &mut vec![0; drawn.len()])
            .is_some_and(|part| part.prefixes.len() + MIN_REPEATS <= drawn.len())
    }

    /// `None` if a key has no normalized form, or if the dictionary gets full.
    fn encode<C>(&self, source: Source<'_, C>, offsets: &[u64], codes: &mut [u64]) -> Option<Part>
    where
        C: RawComparator + ?Sized,
    {
        let (mut keys, mut dictionary) = (Keys::default(), Dictionary::default());
        let (mut lookup, mut prefix_lens) = (Lookup::default(), [0; BATCH_SIZE]);
        let mut has_suffixes = false;
        for (offsets, codes) in offsets.chunks(BATCH_SIZE).zip(codes.chunks_mut(BATCH_SIZE)) {
            if !source.normalize(offsets, &mut keys) {
                return None;
            }
            for (index, (prefix_len, key)) in prefix_lens.iter_mut().zip(keys.iter()).enumerate() {
                *prefix_len = self.likely_prefix_len(key);
                dictionary.announce(&mut lookup, index, key.truncated(*prefix_len));
            }
            for (index, (code, key)) in codes.iter_mut().zip(keys.iter()).enumerate() {
                dictionary.guess(&mut lookup, index);
                *code = self.suffix_bits(key.word(prefix_lens[index]));
            }
            for (index, (code, key)) in codes.iter_mut().zip(keys.iter()).enumerate() {
                let mut len = prefix_lens[index];
                let id = match dictionary.confirm(&lookup, index, key.truncated(len)) {
                    Some(id) => id,
                    None => {
                        len = key.prefix_len(self.depth);
                        *code = self.suffix_bits(key.word(len));
                        dictionary.find_or_add(key.truncated(len))?
                    }
                };
                *code |= u64::from(id) << SUFFIX_BITS;
                has_suffixes |= len < key.len;
            }
        }
        Some(Part { prefixes: dictionary.into_prefixes(), has_suffixes })
    }

    /// Saves looking for the terminator. The dictionary holds only true prefixes, so a wrong guess
    /// is not found there.
    #[inline]
    fn likely_prefix_len(&self, key: Key<'_>) -> usize {
        match self.suffix_len {
            Some(suffix_len) => key.len.saturating_sub(suffix_len),
            None => key.prefix_len(self.depth),
        }
    }

    /// Where the first word of a suffix lies in the sample's range.
    #[inline]
    fn suffix_bits(&self, word: u64) -> u64 {
        let spare_bits = (self.high - self.low).leading_zeros();
        let distance = word.max(self.low).min(self.high) - self.low;
        distance.unbounded_shl(spare_bits) >> (u64::BITS - SUFFIX_BITS)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use writable_core::RawComparable;

    use super::super::testing::Records;
    use super::*;

    /// The number of distinct digits and whether they are exact, if the keys get digits.
    fn add_to<K: RawComparable + Ord>(mut key: impl FnMut(&mut Rng) -> K) -> Option<(usize, bool)> {
        let rng = &mut Rng::with_seed(1);
        let records = Records::new((0..5000).map(|_| key(rng)));
        let (mut words, mut keys) = (records.offsets.clone(), Keys::default());
        let sample = Sample::take(records.source(), &words, &mut keys).unwrap();
        let Some(digits) = add(records.source(), &mut words, &mut [0; 5000], &sample, 1) else {
            assert_eq!(words, records.offsets);
            return None;
        };
        Some((records.check_digits(&words, &digits), !digits.exact.is_empty()))
    }

    fn url(number: u32) -> String {
        format!("https://{number}.example.com/{}", "page/".repeat(number as usize % 25))
    }

    #[test]
    fn keys_that_are_only_a_prefix_get_an_exact_digit_each() {
        assert_eq!(add_to(|rng| url(rng.u32(..50))), Some((50, true)));
    }

    #[test]
    fn a_suffix_tells_most_keys_of_one_prefix_apart() {
        let (distinct, exact) = add_to(|rng| (url(rng.u32(..50)), rng.i64(..))).unwrap();
        assert!(distinct > 4500 && !exact, "{distinct} digits");
    }

    #[test]
    fn suffixes_of_a_length_that_the_sample_lacks_keep_their_order() {
        let suffix = |rng: &mut Rng| match rng.u32(..2000) {
            0 => "x".repeat(rng.usize(..90)),
            _ => rng.u32(100..999).to_string(),
        };
        assert!(add_to(|rng| (url(rng.u32(..50)), suffix(rng))).is_some());
    }

    #[test]
    fn prefixes_that_are_short_or_distinct_get_no_digits() {
        assert_eq!(add_to(|rng| (rng.u32(..50).to_string(), rng.i64(..))), None);
        assert_eq!(add_to(|rng| url(rng.u32(..))), None);
    }
}
