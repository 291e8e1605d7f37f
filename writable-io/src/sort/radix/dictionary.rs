//! Numbering distinct stems as they come, and then ranking them.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::coarse::BATCH_SIZE;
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
    /// The number of each of a batch of stems, or None if there is no room for a new one.
    pub(super) fn number(&mut self, stems: &[&[u8]]) -> Option<[u32; BATCH_SIZE]> {
        // Each step takes the whole batch, so that its cache misses overlap.
        let (mut hashes, mut numbers) = ([0; BATCH_SIZE], [0; BATCH_SIZE]);
        for (hash, stem) in hashes.iter_mut().zip(stems) {
            *hash = self.hasher.hash_one(stem);
        }
        for (likely, &hash) in numbers.iter_mut().zip(&hashes) {
            *likely = self.numbers.find(hash, |_| true).map_or(u32::MAX, |&number| number);
        }
        self.stems.touch(&numbers);
        for ((number, hash), &stem) in numbers.iter_mut().zip(hashes).zip(stems) {
            let is_its = |&number: &u32| self.stems.get(number as usize).bytes() == stem;
            if *number == u32::MAX || !is_its(number) {
                let known = self.numbers.find(hash, is_its).copied();
                *number = known.or_else(|| self.add(hash, stem))?;
            }
        }
        Some(numbers)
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
