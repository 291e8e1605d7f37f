//! Using memory that is far larger than the cache, at random.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

/// From this size on, faults and misses in the TLB cost more than clearing whole huge pages.
#[cfg(target_os = "linux")]
const LARGE: usize = 2 << 20;

/// Starts to fetch an item into the cache.
#[inline(always)]
pub fn prefetch<T: Copy>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t0(item);
    // Nothing depends on this load, so the misses of several in a row overlap too.
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(*item);
}

/// An array that is on huge pages if it is large and the system has them.
#[derive(Debug)]
pub struct Pages<T>(Memory<T>);

#[derive(Debug)]
enum Memory<T> {
    Heap(Vec<T>),
    #[cfg(target_os = "linux")]
    Mapped(memmap2::MmapMut),
}

impl<T: Pod> Pages<T> {
    /// `len` items whose bytes are all zero.
    pub fn zeroed(len: usize) -> Self {
        #[cfg(target_os = "linux")]
        if let size @ LARGE.. = len * size_of::<T>()
            && let Ok(pages) = memmap2::MmapMut::map_anon(size)
        {
            // It is only a hint, which a kernel without huge pages refuses.
            let _ = pages.advise(memmap2::Advice::HugePage);
            return Self(Memory::Mapped(pages));
        }
        Self(Memory::Heap(vec![T::zeroed(); len]))
    }
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self(Memory::Heap(Vec::new()))
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.0 {
            Memory::Heap(items) => items,
            #[cfg(target_os = "linux")]
            Memory::Mapped(pages) => bytemuck::cast_slice(pages),
        }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.0 {
            Memory::Heap(items) => items,
            #[cfg(target_os = "linux")]
            Memory::Mapped(pages) => bytemuck::cast_slice_mut(pages),
        }
    }
}
