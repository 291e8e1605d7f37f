//! A dictionary's ids by hash. Unlike a general table, it can fetch a slot ahead of time, and guess
//! an id with no branch.

use crate::memory::prefetch;

const ID_BITS: u32 = 18;
pub(super) const MAX_IDS: usize = 1 << ID_BITS;
/// How many slots a guess looks at. As over half are vacant, few ids lie further from home.
const NEAR: usize = 4;
const VACANT: u32 = 0;

pub(super) struct IdTable {
    /// An id below a few bits of its hash, the *tag*. Probing is linear, and runs on past the last
    /// home where others would wrap.
    slots: Vec<u32>,
    /// One less than the number of homes, which is a power of two.
    mask: usize,
    /// By id.
    hashes: Vec<u64>,
}

impl Default for IdTable {
    fn default() -> Self {
        Self { slots: vec![VACANT; NEAR], mask: 0, hashes: Vec::new() }
    }
}

#[inline]
fn tag(hash: u64) -> u32 {
    ((hash >> 32) as u32 >> ID_BITS | 1) << ID_BITS
}

impl IdTable {
    #[inline]
    fn onward(&self, hash: u64) -> &[u32] {
        &self.slots[hash as usize & self.mask..]
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(&self.onward(hash)[0]);
    }

    /// Most likely the id with this hash, if there is one. Else it may be any number.
    #[inline]
    pub(super) fn guess(&self, hash: u64) -> u32 {
        self.onward(hash)[..NEAR].iter().fold(u32::MAX, |least, slot| least.min(slot ^ tag(hash)))
    }

    pub(super) fn find(&self, hash: u64, is_it: impl Fn(u32) -> bool) -> Option<u32> {
        let taken = self.onward(hash).iter().take_while(|&&slot| slot != VACANT);
        taken.map(|slot| slot ^ tag(hash)).find(|&id| (id as usize) < MAX_IDS && is_it(id))
    }

    /// Gives the next id.
    pub(super) fn add(&mut self, hash: u64) -> u32 {
        let id = self.hashes.len() as u32;
        self.hashes.push(hash);
        if 2 * self.hashes.len() > self.mask {
            self.mask = 2 * self.mask + 1;
            self.slots = vec![VACANT; self.mask + NEAR];
            (0..id).for_each(|earlier| self.insert(earlier));
        }
        self.insert(id);
        id
    }

    fn insert(&mut self, id: u32) {
        let hash = self.hashes[id as usize];
        let mut onward = self.slots[hash as usize & self.mask..].iter_mut();
        match onward.find(|slot| **slot == VACANT) {
            Some(slot) => *slot = tag(hash) | id,
            None => self.slots.push(tag(hash) | id),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_that_share_the_last_home_are_all_found() {
        let mut table = IdTable::default();
        for id in 0..100 {
            assert_eq!(table.find(u64::MAX, |found| found == id), None);
            assert_eq!(table.add(u64::MAX), id);
        }
        assert!((0..100).all(|id| table.find(u64::MAX, |found| found == id) == Some(id)));
    }
}
