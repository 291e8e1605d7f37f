//! The hash table of a combiner's keys.
//!
//! It may be far larger than the cache. So a look-up reads one place, where a general table reads two,
//! and many look-ups can fetch their places at once.

use std::hash::BuildHasher;

use bytemuck::{Pod, Zeroable};
use hashbrown::DefaultHashBuilder;
use writable_io::__memory::{Pages, prefetch};

const SHORT_KEY: usize = 16;
const SLOTS_IN_A_LINE: usize = 64 / size_of::<Slot>();

/// All of a short key, so that finding it reads only the table. Of a longer one, a hash.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(super) struct Fingerprint {
    bits: u128,
    /// One more than the key's length, so that it is zero in a vacant slot.
    length_code: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Slot {
    print: Fingerprint,
    /// Which of the distinct keys it is.
    pub(super) place: u32,
    /// How many usual values the key had before any other.
    pub(super) repeats: u32,
    /// The size of the blobs of its later values.
    pub(super) size: u32,
}

impl Slot {
    #[inline]
    pub(super) fn is_vacant(&self) -> bool {
        self.print.length_code == 0
    }

    #[inline]
    pub(super) fn occupy(&mut self, print: Fingerprint, place: u32) {
        (self.print, self.place) = (print, place);
    }
}

impl Fingerprint {
    #[inline]
    pub(super) fn is_whole(self) -> bool {
        self.length_code as usize <= SHORT_KEY + 1
    }

    /// The first slot from `home` on that has this print and that `is_it`, or else a vacant one.
    ///
    /// One that is found moves to its home, so that a common key takes a single step.
    #[inline]
    pub(super) fn find(
        self,
        slots: &mut [Slot],
        home: usize,
        is_it: impl Fn(&Slot) -> bool,
    ) -> &mut Slot {
        let mut index = home;
        loop {
            let slot = &slots[index];
            let is_equal =
                (slot.print.bits == self.bits) & (slot.print.length_code == self.length_code);
            if is_equal && is_it(slot) {
                if index != home {
                    slots.swap(home, index);
                }
                return &mut slots[home];
            }
            if slot.is_vacant() {
                return &mut slots[index];
            }
            index = (index + 1) & (slots.len() - 1);
        }
    }
}

/// Their number is a power of two, and a quarter of them or more are vacant.
#[derive(Default)]
pub(super) struct Slots {
    slots: Pages<Slot>,
    /// How many low bits of a hash do not choose its slot.
    shift: u32,
    hasher: DefaultHashBuilder,
}

impl Slots {
    /// `onward` starts with the key. Reading a fixed number of its bytes takes no branch on the
    /// key's length.
    #[inline]
    pub(super) fn fingerprint(&self, key: &[u8], onward: &[u8]) -> Fingerprint {
        const MASKS: &[u8] = [[u8::MAX; SHORT_KEY], [0; SHORT_KEY]].as_flattened();
        let bits = if key.len() > SHORT_KEY {
            self.hasher.hash_one(key).into()
        } else if let Some(bytes) = onward.first_chunk() {
            let mask = MASKS[SHORT_KEY - key.len()..].first_chunk().expect("a whole mask");
            u128::from_le_bytes(*bytes) & u128::from_le_bytes(*mask)
        } else {
            key.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte))
        };
        Fingerprint { bits, length_code: key.len() as u32 + 1 }
    }

    /// Where the search for a key begins, until the table grows. The hash's top bits keep the keys'
    /// order as it does, so that growing goes through memory in a row.
    #[inline]
    pub(super) fn home(&self, print: Fingerprint) -> usize {
        let hash = self.hasher.hash_one(print.bits ^ u128::from(print.length_code) << 120);
        // Mixed again, as any pattern in those bits would make long runs of slots.
        ((hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift) as usize
    }

    #[inline]
    pub(super) fn prefetch(&self, home: usize) {
        let slots = &*self.slots;
        prefetch(&slots[home].place);
        prefetch(&slots[(home + SLOTS_IN_A_LINE) & (slots.len() - 1)].place);
    }

    pub(super) fn make_room(&mut self, keys: usize) {
        let needed = (keys + keys.div_ceil(3)).next_power_of_two();
        if needed <= self.slots.len() {
            return;
        }
        let mut larger = Pages::zeroed(needed);
        self.shift = u64::BITS - needed.ilog2();
        let slots = &mut *larger;
        for slot in self.occupied() {
            *slot.print.find(slots, self.home(slot.print), |_| false) = *slot;
        }
        self.slots = larger;
    }

    #[inline]
    pub(super) fn as_mut_slice(&mut self) -> &mut [Slot] {
        &mut self.slots
    }

    pub(super) fn occupied(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| !slot.is_vacant())
    }
}
