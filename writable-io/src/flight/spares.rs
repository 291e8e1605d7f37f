//! Buffers that go round between threads.

use std::sync::{Mutex, PoisonError};

/// One that an outsize record has stretched is freed.
const LARGEST_KEPT: usize = 4 << 20;

/// Buffers that one thread has emptied, for another to fill. An allocator would give their pages
/// back to the system, and faulting them in again costs more than filling them.
#[derive(Debug, Default)]
pub struct Spares(Mutex<Vec<Vec<u8>>>);

impl Spares {
    /// An empty buffer.
    pub fn take(&self) -> Vec<u8> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default()
    }

    /// Takes back a buffer that came from [`take`](Self::take).
    pub fn give(&self, mut buffer: Vec<u8>) {
        if buffer.capacity() <= LARGEST_KEPT {
            buffer.clear();
            self.0.lock().unwrap_or_else(PoisonError::into_inner).push(buffer);
        }
    }
}
