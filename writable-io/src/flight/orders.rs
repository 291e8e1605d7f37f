//! The jobs that no thread has begun.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// A queue that helpers wait on, and that the caller takes from without waiting.
pub(super) struct Orders<T> {
    /// Nothing, once it is closed.
    waiting: Mutex<Option<VecDeque<T>>>,
    changed: Condvar,
}

impl<T> Orders<T> {
    pub(super) fn new() -> Self {
        Self { waiting: Mutex::new(Some(VecDeque::new())), changed: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, Option<VecDeque<T>>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn add(&self, order: T) {
        if let Some(waiting) = &mut *self.lock() {
            waiting.push_back(order);
        }
        self.changed.notify_one();
    }

    pub(super) fn take(&self) -> Option<T> {
        self.lock().as_mut()?.pop_front()
    }

    /// Gives nothing once the queue is closed.
    pub(super) fn wait_and_take(&self) -> Option<T> {
        let is_empty =
            |waiting: &mut Option<VecDeque<T>>| waiting.as_ref().is_some_and(VecDeque::is_empty);
        let waiting = self.changed.wait_while(self.lock(), is_empty);
        waiting.unwrap_or_else(PoisonError::into_inner).as_mut()?.pop_front()
    }

    /// Drops what is waiting, and lets the helpers end.
    pub(super) fn close(&self) {
        *self.lock() = None;
        self.changed.notify_all();
    }
}
