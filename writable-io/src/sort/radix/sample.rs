//! A few keys that stand for many, to choose how to sort them.

use writable_core::RawComparator;

use super::keys::{Key, Keys, Source};

const SIZE: usize = 256;

/// About `size` offsets, none of them twice.
pub(super) fn draw(offsets: &[u64], size: usize) -> Vec<u64> {
    // Random places, since evenly spaced ones can all meet the same phase of periodic data.
    let mut random = fastrand::Rng::with_seed(offsets.len() as u64);
    let stretches = offsets.chunks(offsets.len().div_ceil(size));
    stretches.map(|stretch| stretch[random.usize(..stretch.len())]).collect()
}

pub(super) struct Sample<'a> {
    pub(super) sorted: Vec<Key<'a>>,
    pub(super) smallest: Key<'a>,
    pub(super) largest: Key<'a>,
    /// How many bytes they all share.
    pub(super) depth: usize,
}

impl<'a> Sample<'a> {
    pub(super) fn take<C>(
        source: Source<'_, C>,
        offsets: &[u64],
        keys: &'a mut Keys,
    ) -> Option<Self>
    where
        C: RawComparator + ?Sized,
    {
        keys.load(source, &draw(offsets, SIZE.min(offsets.len() / 16 + 2))).then_some(())?;
        let mut sorted: Vec<_> = keys.iter().collect();
        sorted.sort_unstable_by_key(|key| key.bytes());
        let (smallest, largest) = (*sorted.first()?, *sorted.last()?);
        Some(Self { sorted, smallest, largest, depth: largest.mismatch(smallest, 0, smallest.len) })
    }

    pub(super) fn favours_comparing(&self) -> bool {
        self.has_few_distinct_keys() || self.differs_long_before_the_end()
    }

    /// std's sort then needs only a pass or two.
    fn has_few_distinct_keys(&self) -> bool {
        const FEW: usize = 3;
        self.sorted.chunk_by(|a, b| a.bytes() == b.bytes()).count() <= FEW
    }

    /// Normalizing reads each key to its end, while a comparison stops at the first difference.
    fn differs_long_before_the_end(&self) -> bool {
        const ALWAYS_CHEAP_BYTES: usize = 512;
        let whole: usize = self.sorted.iter().map(|key| key.len).sum();
        let shared: usize =
            self.sorted.array_windows().map(|&[a, b]| a.mismatch(b, 0, b.len)).sum();
        whole > ALWAYS_CHEAP_BYTES * self.sorted.len() + 8 * shared
    }
}
