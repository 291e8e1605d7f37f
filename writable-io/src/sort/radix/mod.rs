//! A most-significant-digit radix sort.
//!
//! A comparator turns each key into a *normalized key*, whose plain bytes sort as the key does.
//! A few of those bytes, a *digit*, go in the high bits of a word and the record's offset in the
//! low bits, so that sorting the words is a stable sort by digit. Records whose digits tie are
//! then sorted the same way by later bytes.
//!
//! | Records | Method |
//! |---|---|
//! | Many, whose leading text repeats | `prefix_digits`: that text's rank in a `dictionary` |
//! | Many others | `range_digits`: the bytes where a `sample` starts to differ |
//! | Few enough for the cache | `cached`: passes over a copy of their normalized keys |
//! | A handful, or any that do not suit the above | a comparison sort |

mod cached;
mod dictionary;
mod digits;
mod id_table;
mod keys;
mod prefix_digits;
mod range_digits;
mod sample;
mod source;
#[cfg(test)]
mod testing;
mod threads;
mod words;

use writable_core::RawComparator;

use super::arena::Arena;
use crate::memory::Pages;
use digits::Digits;
use keys::Keys;
use sample::Sample;
use source::Source;

/// Up to this many records are compared.
const MAX_COMPARED: usize = 4;
/// Up to this many records are sorted from a copy of their normalized keys.
const MAX_CACHED: usize = 8192;
/// Up to this many words stay in the cache. Buckets of them would be so small that no tie's record
/// could be fetched ahead of its use.
const MAX_IN_ONE_BUCKET: usize = 1 << 17;
/// Each pass of digits reads every key again, so after this many the ties are compared.
const MAX_PASSES: u32 = 8;

/// Sorts `offsets`, which must ascend, by their records' keys.
pub(super) fn sort<C>(arena: &Arena, offsets: &mut [u64], comparator: &C, threads: usize)
where
    C: RawComparator + ?Sized,
{
    let threads = threads.min(offsets.len() / MAX_CACHED).max(1);
    let effort = Effort { passes: MAX_PASSES, threads, max_cached: MAX_CACHED };
    sort_with(Source { arena, comparator }, offsets, effort);
}

/// Like [`sort`], for keys from a narrow range. Most of their digits would tie, so it pays to
/// normalize more of them at once.
pub(super) fn sort_close_keys(arena: &Arena, offsets: &mut [u64], comparator: &impl RawComparator) {
    let effort = Effort { passes: MAX_PASSES, threads: 1, max_cached: 4 * MAX_CACHED };
    sort_with(Source { arena, comparator }, offsets, effort);
}

fn sort_with<C>(source: Source<'_, C>, offsets: &mut [u64], effort: Effort)
where
    C: RawComparator + ?Sized,
{
    if source.looks_sorted(offsets) {
        source.compare_sort(offsets);
    } else {
        let mut scratch = Pages::zeroed(offsets.len());
        Worker::new(source).sort(offsets, &mut scratch, effort);
    }
}

/// What may still be spent on a slice of records.
#[derive(Clone, Copy)]
struct Effort {
    passes: u32,
    threads: usize,
    max_cached: usize,
}

/// One thread of the sort, with its buffer for normalized keys.
struct Worker<'a, C: ?Sized> {
    source: Source<'a, C>,
    keys: Keys,
}

impl<'a, C: RawComparator + ?Sized> Worker<'a, C> {
    fn new(source: Source<'a, C>) -> Self {
        Self { source, keys: Keys::default() }
    }

    /// `scratch` is as long as `offsets`.
    fn sort(&mut self, offsets: &mut [u64], scratch: &mut [u64], effort: Effort) {
        if offsets.len() <= MAX_COMPARED {
            self.source.compare_sort(offsets);
        } else if offsets.len() <= effort.max_cached
            && self.source.normalize(offsets, &mut self.keys)
        {
            cached::sort(&self.keys, offsets, scratch);
        } else if effort.passes > 0
            && let Some(digits) = self.add_digits(offsets, scratch, effort.threads)
        {
            self.sort_by_digits(offsets, scratch, digits, effort);
        } else {
            self.source.compare_sort(offsets);
        }
    }

    /// Puts a digit above each offset, or leaves them alone if comparing would do better.
    fn add_digits(
        &mut self,
        offsets: &mut [u64],
        scratch: &mut [u64],
        threads: usize,
    ) -> Option<Digits> {
        let sample = Sample::take(self.source, offsets, &mut self.keys)?;
        if sample.favours_comparing() {
            return None;
        }
        prefix_digits::add(self.source, offsets, scratch, &sample, threads)
            .or_else(|| range_digits::add(self.source, offsets, &sample, threads))
    }

    fn sort_by_digits(
        &mut self,
        words: &mut [u64],
        scratch: &mut [u64],
        digits: Digits,
        effort: Effort,
    ) {
        let effort_on_ties = Effort { passes: effort.passes - 1, threads: 1, ..effort };
        if effort.threads == 1 && words.len() <= MAX_IN_ONE_BUCKET {
            return self.sort_bucket(words, scratch, &digits, effort_on_ties);
        }
        let sort_bucket = |worker: &mut Self, (words, scratch): (&mut [u64], &mut [u64])| {
            words.copy_from_slice(scratch);
            worker.sort_bucket(words, scratch, &digits, effort_on_ties);
        };
        let buckets = words::into_buckets(words, scratch, digits.shift, 0..=digits.largest);
        if effort.threads == 1 {
            for bucket in buckets {
                sort_bucket(self, bucket);
            }
        } else {
            threads::for_each_with(effort.threads, buckets, || Self::new(self.source), sort_bucket);
        }
    }

    #[inline]
    fn sort_bucket(
        &mut self,
        words: &mut [u64],
        scratch: &mut [u64],
        digits: &Digits,
        effort_on_ties: Effort,
    ) {
        words::sort(words, scratch, digits.shift);
        let arena = self.source.arena;
        let prefetch = |tied: &[u64]| {
            if digits.exact.is_empty() {
                arena.prefetch::<2>(tied);
            }
        };
        words::for_each_tie(words, digits.shift, prefetch, |digit, tied| {
            if !digits.exact.contains(&digit) {
                self.sort(tied, &mut scratch[..tied.len()], effort_on_ties);
            }
        });
    }
}
