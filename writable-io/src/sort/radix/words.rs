//! Sorting words that hold a digit above `shift` bits of something else.
//!
//! Where digits tie, the words start out ascending. So keeping them in place and sorting them as
//! whole numbers come to the same, and each step takes whichever is faster.

use std::ops::RangeInclusive;

/// As many buckets as leave the end of each in the cache.
const MOST_BUCKET_BITS: u32 = 11;
/// Words that are all in the cache may have more, so that few are left to the insertion sort.
const MOST_CACHED_BITS: u32 = 16;
const MOST_TO_COMPARE: usize = 20;

/// `scratch` is as long as `words`.
pub(super) fn sort(words: &mut [u64], scratch: &mut [u64], shift: u32) {
    if words.len() <= MOST_TO_COMPARE {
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
        if end - start > MOST_TO_COMPARE {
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

/// Orders the words by the top bits of their `digits`. Gives each bucket, with scratch space.
pub(super) fn into_buckets<'a>(
    mut words: &'a mut [u64],
    mut scratch: &'a mut [u64],
    shift: u32,
    digits: RangeInclusive<u64>,
) -> impl Iterator<Item = (&'a mut [u64], &'a mut [u64])> + Send {
    let ends = scatter(words, scratch, shift, digits);
    words.copy_from_slice(scratch);
    let mut start = 0;
    let sizes = ends.into_iter().map(move |end| end - std::mem::replace(&mut start, end));
    let bucket = move |size| words.split_off_mut(..size).zip(scratch.split_off_mut(..size));
    sizes.filter(|&size| size > 0).filter_map(bucket)
}

/// Copies the words into buckets, about one for each word. Gives where each bucket ends.
fn scatter(from: &[u64], to: &mut [u64], shift: u32, digits: RangeInclusive<u64>) -> Vec<usize> {
    let bits = |number: u64| u64::BITS - number.leading_zeros();
    let bucket_bits = match bits(from.len() as u64) {
        few @ ..MOST_BUCKET_BITS => few + 1,
        cached @ ..=MOST_CACHED_BITS => (cached - 1).max(MOST_BUCKET_BITS),
        _ => MOST_BUCKET_BITS,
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
    for &word in from {
        let place = &mut next[bucket(word)];
        to[*place] = word;
        *place += 1;
    }
    next
}

/// Takes the digits off sorted words, and calls `refine` on each run of several that had the same.
#[inline]
pub(super) fn for_each_tie(words: &mut [u64], shift: u32, mut refine: impl FnMut(u64, &mut [u64])) {
    let mut start = 0;
    for end in 1..=words.len() {
        let digit = words[end - 1] >> shift;
        words[end - 1] &= (1 << shift) - 1;
        if words.get(end).is_none_or(|next| next >> shift != digit) {
            if end - start > 1 {
                refine(digit, &mut words[start..end]);
            }
            start = end;
        }
    }
}
