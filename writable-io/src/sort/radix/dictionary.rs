//! Numbering distinct stems as they come, and then ranking them.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::fine;
use super::keys::Keys;

const MAX_BYTES: usize = 12 << 20;
/// What numbering and ranking a stem take beside its bytes.
const BYTES_PER_STEM: usize = 40;

#[derive(Default)]
pub(super) struct Dictionary {
    stems: Keys,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
    memory: usize,
}

impl Dictionary {
    /// None if the stem is new and there is no room for it.
    #[inline]
    pub(super) fn number(&mut self, stem: &[u8]) -> Option<u32> {
        let hash = self.hasher.hash_one(stem);
        let known =
            self.numbers.find(hash, |&number| self.stems.get(number as usize).bytes() == stem);
        known.copied().or_else(|| self.add(hash, stem))
    }

    #[cold]
    fn add(&mut self, hash: u64, stem: &[u8]) -> Option<u32> {
        self.memory += stem.len() + BYTES_PER_STEM;
        (self.memory <= MAX_BYTES).then_some(())?;
        let number = self.stems.len() as u32;
        self.stems.push(stem);
        let rehash = |&number: &u32| self.hasher.hash_one(self.stems.get(number as usize).bytes());
        self.numbers.insert_unique(hash, number, rehash);
        Some(number)
    }

    pub(super) fn into_stems(self) -> Keys {
        self.stems
    }
}

/// The rank of each stem of each list among the distinct ones of them all, and the largest rank.
pub(super) fn rank(lists: impl Iterator<Item = Keys>) -> (Vec<Vec<u32>>, u64) {
    let (mut all, mut sizes) = (Keys::default(), Vec::new());
    for list in lists {
        list.iter().for_each(|stem| all.push(stem.bytes()));
        sizes.push(list.len());
    }
    let sorted = fine::sorted_indexes(&all, &mut vec![0; all.len()]);
    let (mut ranks, mut largest) = (vec![0; all.len()], 0);
    for &[previous, index] in sorted.array_windows() {
        largest += u32::from(all.get(previous as usize).bytes() != all.get(index as usize).bytes());
        ranks[index as usize] = largest;
    }
    let mut ranks = ranks.into_iter();
    (sizes.into_iter().map(|size| ranks.by_ref().take(size).collect()).collect(), largest.into())
}
