//! Giving each of many records a digit, without keeping a copy of their keys.

use std::ops::Range;

use writable_core::RawComparator;

use super::keys::{Keys, Source};
use super::sample::Sample;
use super::{scale, stems};

/// Few enough keys to stay in the first-level cache.
pub(super) const BATCH_SIZE: usize = 64;

/// What the digits above a list of offsets mean.
pub(super) struct Digits {
    /// How many low bits hold the offset.
    pub(super) shift: u32,
    pub(super) largest: u64,
    /// The digits that leave out nothing of any key, so that their ties are equal keys.
    pub(super) exact: Range<u64>,
}

impl Digits {
    /// Puts a digit above each offset, or leaves them alone if comparing would do better.
    pub(super) fn add<C>(
        source: Source<'_, C>,
        offsets: &mut [u64],
        scratch: &mut [u64],
        keys: &mut Keys,
        threads: usize,
    ) -> Option<Self>
    where
        C: RawComparator + ?Sized,
    {
        let sample = Sample::take(source, offsets, keys).filter(|it| !it.favours_comparing())?;
        stems::add_digits(source, offsets, scratch, &sample, threads)
            .or_else(|| scale::add_digits(source, offsets, &sample, threads))
    }
}
