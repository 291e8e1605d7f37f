//! Sorting words that hold a digit above `shift` bits of an offset or an index.
//!
//! Words with equal digits start out in ascending order. So a stable sort by digit and an unstable
//! sort of whole words give the same result, and each step uses whichever is faster.

use std::ops::RangeInclusive;

use crate::memory::prefetch;

/// With more buckets, the places being written to would not all stay in the cache.
const MAX_BUCKET_BITS: u32 = 11;
/// Up to this many bits' worth of words fit in the cache. They get more buckets, which leaves
/// little for the insertion sort.
const MAX_CACHED_BITS: u32 = 16;
/// Up to this many words are compared.
const MAX_COMPARED: usize = 20;
const ANNOUNCED_AT_ONCE: usize = 128;
const WORDS_IN_A_LINE: usize = 8;

/// `scratch` is as long as `words`.
pub(super) fn sort(words: &mut [u64], scratch: &mut [u64], shift: u32) {
    if words.len() <= MAX_COMPARED {
        return words.sort_unstable();
    }
    let (low, high) = words.iter().fold((u64::MAX, 0), |(low, high), &w| (low.min(w), high.max(w)));
    let digits = low >> shift..=high >> shift;
    if digits.start() == digits.end() {
        return;
    }
    let ends = scatter(words, scratch, shift, digits);
    let mut start = 0;
    for &end in &ends {
        if end - start > MAX_COMPARED {
            sort(&mut scratch[start..end], &mut words[start..end], shift);
        }
        start = end;
    }
    insert_all(scratch, words);
}

/// An insertion sort from one slice into another, for words that are all near their places.
fn insert_all(from: &[u64], to: &mut [u64]) {
    to[0] = from[0];
    let mut largest = from[0];
    for (index, &word) in from.iter().enumerate().skip(1) {
        // The usual move, by one place or none, takes no branch.
        let smaller = word.min(largest);
        largest = word.max(largest);
        to[index] = largest;
        let mut place = index - 1;
        while place > 0 && to[place - 1] > smaller {
            to[place] = to[place - 1];
            place -= 1;
        }
        to[place] = smaller;
    }
}

/// Moves the words to `scratch`, in buckets by the top bits of their `digits`. Gives each bucket's
/// part of `words` and of `scratch`.
pub(super) fn into_buckets<'a>(
    mut words: &'a mut [u64],
    mut scratch: &'a mut [u64],
    shift: u32,
    digits: RangeInclusive<u64>,
) -> impl Iterator<Item = (&'a mut [u64], &'a mut [u64])> + Send {
    let ends = scatter(words, scratch, shift, digits);
    let mut start = 0;
    let sizes = ends.into_iter().map(move |end| end - std::mem::replace(&mut start, end));
    let bucket = move |size| words.split_off_mut(..size).zip(scratch.split_off_mut(..size));
    sizes.filter(|&size| size > 0).filter_map(bucket)
}

/// Copies the words into buckets, about one for each word. Gives where each bucket ends.
fn scatter(from: &[u64], to: &mut [u64], shift: u32, digits: RangeInclusive<u64>) -> Vec<usize> {
    let bits = |number: u64| u64::BITS - number.leading_zeros();
    let bucket_bits = match bits(from.len() as u64) {
        few @ ..MAX_BUCKET_BITS => few + 1,
        cached @ ..=MAX_CACHED_BITS => (cached - 1).max(MAX_BUCKET_BITS),
        _ => MAX_BUCKET_BITS,
    };
    let (low, span) = (digits.start() << shift, digits.end() - digits.start());
    let dropped_bits = bits(span).saturating_sub(bucket_bits);
    let bucket = |word: u64| ((word - low) >> (shift + dropped_bits)) as usize;

    let mut next = vec![0; (span >> dropped_bits) as usize + 1];
    for &word in from {
        next[bucket(word)] += 1;
    }
    let mut start = 0;
    for place in &mut next {
        start += std::mem::replace(place, start);
    }
    let is_cached = from.len() >> MAX_CACHED_BITS == 0;
    for &word in from {
        let place = &mut next[bucket(word)];
        if !is_cached && let Some(next_line) = to.get(*place + WORDS_IN_A_LINE) {
            prefetch(next_line);
        }
        to[*place] = word;
        *place += 1;
    }
    next
}

/// Takes the digits off sorted words, and calls `refine` on each run of several that had the same.
///
/// Ties are often small. So `announce` first gets the low bits of the next few ties together.
#[inline]
pub(super) fn for_each_tie(
    words: &mut [u64],
    shift: u32,
    announce: impl Fn(&[u64]),
    mut refine: impl FnMut(u64, &mut [u64]),
) {
    let (mut start, mut announced, low_bits) = (0, 0, (1 << shift) - 1);
    while start < words.len() {
        while start + 1 < words.len() && words[start] ^ words[start + 1] > low_bits {
            words[start] &= low_bits;
            start += 1;
        }
        let digit = words[start] >> shift;
        let end = start + words[start..].iter().take_while(|&word| word >> shift == digit).count();
        if end - start > 1 && end > announced {
            announced = words.len().min(start + ANNOUNCED_AT_ONCE);
            announce_ties(&words[start..announced], shift, &announce);
        }
        for word in &mut words[start..end] {
            *word &= low_bits;
        }
        if end - start > 1 {
            refine(digit, &mut words[start..end]);
        }
        start = end;
    }
}

#[inline]
fn announce_ties(words: &[u64], shift: u32, announce: impl Fn(&[u64])) {
    let (mut tied, mut count, mut ties_back) = ([0; ANNOUNCED_AT_ONCE], 0, false);
    for (index, &word) in words.iter().enumerate() {
        let ties_on = words.get(index + 1).is_some_and(|next| (next ^ word) >> shift == 0);
        // It is overwritten unless it counts, which saves a branch that cannot be predicted.
        tied[count] = word & ((1 << shift) - 1);
        count += usize::from(ties_back | ties_on);
        ties_back = ties_on;
    }
    announce(&tied[..count]);
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    const SHIFT: u32 = 20;

    fn words(count: u64, mut digit: impl FnMut() -> u64) -> Vec<u64> {
        (0..count).map(|index| digit() << SHIFT | index).collect()
    }

    #[test]
    fn sorts_any_spread_of_digits() {
        let rng = &mut Rng::with_seed(1);
        let spreads: [fn(&mut Rng) -> u64; 4] = [
            |rng| rng.u64(..) >> SHIFT,
            |rng| rng.u64(..) >> SHIFT >> rng.u32(..44),
            |rng| 1000 + rng.u64(..3),
            |_| 5,
        ];
        for digit in spreads {
            for count in [0, 1, 20, 21, 2000, 3000, 70_000] {
                let mut words = words(count, || digit(rng));
                let mut expected = words.clone();
                expected.sort_unstable();
                sort(&mut words, &mut vec![0; expected.len()], SHIFT);
                assert!(words == expected, "{count} words");
            }
        }
    }

    #[test]
    fn buckets_come_in_order_and_lose_nothing() {
        let rng = &mut Rng::with_seed(2);
        let mut words = words(5000, || rng.u64(..1 << 30));
        let mut expected = words.clone();
        expected.sort_unstable();
        for (bucket, scratch) in into_buckets(&mut words, &mut [0; 5000], SHIFT, 0..=1 << 30) {
            assert!(bucket.len() == scratch.len() && bucket.len() < 50);
            bucket.copy_from_slice(scratch);
            bucket.sort_unstable();
        }
        assert!(words == expected);
    }

    #[test]
    fn ties_are_reported_without_their_digits() {
        let mut digits = [3, 3, 4, 9, 9, 9].into_iter();
        let (mut words, mut ties) = (words(6, || digits.next().unwrap()), Vec::new());
        let announce = |tied: &[u64]| assert_eq!(tied, [0, 1, 3, 4, 5]);
        for_each_tie(&mut words, SHIFT, announce, |digit, tied| ties.push((digit, tied.to_vec())));
        assert_eq!(ties, [(3, vec![0, 1]), (9, vec![3, 4, 5])]);
        assert_eq!(words, [0, 1, 2, 3, 4, 5]);
    }
}
