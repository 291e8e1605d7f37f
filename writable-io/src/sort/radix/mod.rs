//! The radix sort.
//!
//! A comparator turns each key into a *normalized key*, whose plain bytes sort as the key does.
//! A few of those bytes, a *digit*, go in the high bits of a word and the record's place in the
//! low bits, so that sorting the words is a stable sort by digit. Records whose digits tie are
//! then sorted the same way by later bytes.
//!
//! | Records | Method |
//! |---|---|
//! | Many | a `coarse` pass, which keeps only digits: from `stems` if those repeat, else a `scale` |
//! | Few enough for the cache | `fine` passes over a copy of their normalized keys |
//! | A handful, or any that do not suit the above | a comparison sort |

mod coarse;
mod dictionary;
mod fine;
mod keys;
mod sample;
mod scale;
mod stems;
mod threads;
mod words;

use writable_core::RawComparator;

use super::arena::Arena;
use coarse::Digits;
use keys::{Keys, Source};

const MOST_TO_COMPARE: usize = 4;
const MOST_FOR_FINE_PASSES: usize = 8192;
/// Each pass reads every key again, so past this many, comparing is the better bet.
const MOST_COARSE_PASSES: u32 = 8;

/// Sorts `offsets`, which must ascend, by their records' keys.
pub(super) fn sort<C>(arena: &Arena, offsets: &mut [u64], comparator: &C, threads: usize)
where
    C: RawComparator + ?Sized,
{
    let source = Source { arena, comparator };
    if source.looks_sorted(offsets) {
        return source.compare_sort(offsets);
    }
    let scratch = &mut vec![0; offsets.len()];
    let threads = threads.min(offsets.len() / MOST_FOR_FINE_PASSES).max(1);
    Worker::new(source).sort(offsets, scratch, Effort { passes: MOST_COARSE_PASSES, threads });
}

#[derive(Clone, Copy)]
struct Effort {
    passes: u32,
    threads: usize,
}

/// One thread's share of the sort.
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
        if offsets.len() <= MOST_TO_COMPARE {
            self.source.compare_sort(offsets);
        } else if offsets.len() <= MOST_FOR_FINE_PASSES && self.keys.load(self.source, offsets) {
            fine::sort(&self.keys, offsets, scratch);
        } else if effort.passes > 0
            && let Some(digits) =
                Digits::add(self.source, offsets, scratch, &mut self.keys, effort.threads)
        {
            self.sort_by_digits(offsets, scratch, digits, effort);
        } else {
            self.source.compare_sort(offsets);
        }
    }

    fn sort_by_digits(
        &mut self,
        words: &mut [u64],
        scratch: &mut [u64],
        digits: Digits,
        effort: Effort,
    ) {
        let effort_on_ties = Effort { passes: effort.passes - 1, threads: 1 };
        let finish = |worker: &mut Self, (words, scratch): (&mut [u64], &mut [u64])| {
            words::sort(words, scratch, digits.shift);
            words::for_each_tie(words, digits.shift, |digit, tied| {
                if !digits.exact.contains(&digit) {
                    worker.sort(tied, &mut scratch[..tied.len()], effort_on_ties);
                }
            });
        };
        let buckets = words::into_buckets(words, scratch, digits.shift, 0..=digits.largest);
        if effort.threads == 1 {
            buckets.for_each(|bucket| finish(self, bucket));
        } else {
            threads::share(effort.threads, buckets, || Self::new(self.source), finish);
        }
    }
}
