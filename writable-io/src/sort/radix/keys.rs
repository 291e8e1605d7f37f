//! The keys being sorted, as they are and normalized.

use std::cmp::Ordering;
use std::hint::black_box;

use writable_core::RawComparator;

use crate::sort::arena::Arena;

/// The most bytes of normalized keys that one thread holds, give or take a key.
const MAX_BYTES: usize = 4 << 20;
const TOUCHED_AT_ONCE: usize = 64;
const PADDING: [u8; 8] = [0; 8];

/// The records and their order.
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
        const MOST_TURNS: usize = 8;
        let step = (offsets.len() / SAMPLED_PAIRS).max(2);
        let sample = offsets.chunks(step).flat_map(|chunk| chunk.iter().take(2));
        let rises = sample.clone().zip(sample.skip(1)).map(|(&a, &b)| self.compare(a, b).is_le());
        let mut previous = None;
        let mut turns = rises.filter(|&rise| previous.replace(rise) == Some(!rise));
        turns.nth(MOST_TURNS).is_none()
    }
}

/// The normalized keys of some records.
pub(super) struct Keys {
    /// The keys end to end, then a word of padding.
    bytes: Vec<u8>,
    /// Where each key starts, and where the last one ends.
    bounds: Vec<usize>,
}

impl Default for Keys {
    fn default() -> Self {
        Self { bytes: PADDING.to_vec(), bounds: vec![0] }
    }
}

impl Keys {
    /// False if one has no normalized form, or if together they are too large.
    pub(super) fn load<C>(&mut self, source: Source<'_, C>, offsets: &[u64]) -> bool
    where
        C: RawComparator + ?Sized,
    {
        self.bytes.clear();
        self.bounds.clear();
        self.bounds.resize(offsets.len() + 1, 0);
        let ends = self.bounds[1..].chunks_mut(TOUCHED_AT_ONCE);
        for (offsets, ends) in offsets.chunks(TOUCHED_AT_ONCE).zip(ends) {
            source.arena.touch::<2>(offsets);
            for (&offset, end) in offsets.iter().zip(ends) {
                let key = source.arena.key(offset);
                if self.bytes.len() + key.len() > MAX_BYTES
                    || source.comparator.sort_key(key, &mut self.bytes).is_none()
                {
                    return false;
                }
                *end = self.bytes.len();
            }
        }
        self.bytes.extend_from_slice(&PADDING);
        true
    }

    pub(super) fn push(&mut self, key: &[u8]) {
        self.bytes.truncate(self.bytes.len() - PADDING.len());
        self.bytes.extend_from_slice(key);
        self.bounds.push(self.bytes.len());
        self.bytes.extend_from_slice(&PADDING);
    }

    /// Brings both ends of these keys into the cache, like [`Arena::touch`].
    pub(super) fn touch(&self, indexes: &[u32]) {
        let bounds =
            indexes.iter().filter_map(|&index| self.bounds.get(index as usize..)?.first_chunk());
        black_box(bounds.fold(0, |sum, &[start, end]| sum ^ self.bytes[start] ^ self.bytes[end]));
    }

    pub(super) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Key<'_> {
        let (start, end) = (self.bounds[index], self.bounds[index + 1]);
        Key { padded: &self.bytes[start..], len: end - start }
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = Key<'_>> {
        let key =
            |&[start, end]: &[usize; 2]| Key { padded: &self.bytes[start..], len: end - start };
        self.bounds.array_windows().map(key)
    }
}

/// A normalized key, with at least a word of other bytes behind it.
#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    padded: &'a [u8],
    pub(super) len: usize,
}

impl<'a> Key<'a> {
    #[inline]
    pub(super) fn bytes(self) -> &'a [u8] {
        &self.padded[..self.len]
    }

    #[inline]
    fn load(self, depth: usize) -> u64 {
        u64::from_be_bytes(*self.padded[depth..].first_chunk().expect("padding"))
    }

    /// The eight bytes from `depth`, which is at most the length, with zeros past the key's end.
    #[inline]
    pub(super) fn word(self, depth: usize) -> u64 {
        let past_the_end = u64::MAX.unbounded_shr(8 * (self.len - depth).min(8) as u32);
        self.load(depth) & !past_the_end
    }

    /// Its length up to and with the first byte, from `start` on, that could end a string.
    ///
    /// That is zero, or its inverse in a descending field. One that means something else does no
    /// harm: no stem is a prefix of another wherever it is cut, so stems order their keys.
    #[inline]
    pub(super) fn stem_len(self, start: usize) -> usize {
        const ONES: u64 = u64::MAX / 255;
        // Sets the top bit of the lowest byte that is zero, and none below it.
        let zeros = |word: u64| word.wrapping_sub(ONES) & !word & (0x80 * ONES);
        let mut depth = start;
        while depth < self.len {
            let word = self.load(depth).swap_bytes();
            let ends = zeros(word) | zeros(!word);
            if ends != 0 {
                return self.len.min(depth + ends.trailing_zeros() as usize / 8 + 1);
            }
            depth += 8;
        }
        self.len
    }

    /// Where, from `start` on, it first differs from `other`, or else `limit`.
    ///
    /// `limit` is at most the length of `other`. Neither key is a prefix of the other, so a
    /// difference comes before this one's end.
    #[inline]
    pub(super) fn mismatch(self, other: Self, start: usize, limit: usize) -> usize {
        let mut depth = start;
        while depth < limit {
            let difference = self.load(depth) ^ other.load(depth);
            if difference != 0 {
                return limit.min(depth + difference.leading_zeros() as usize / 8);
            }
            depth += 8;
        }
        limit
    }
}
