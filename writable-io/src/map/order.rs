//! Checking that keys do not decrease.

use writable_core::RawComparator;

use crate::error::{Error, ErrorKind, Result};

#[derive(Default)]
pub(super) struct Order {
    last: Vec<u8>,
    begun: bool,
}

impl Order {
    pub(super) fn check(&self, comparator: &impl RawComparator, key: &[u8]) -> Result<()> {
        if self.begun && comparator.compare_bytes(&self.last, key).is_gt() {
            let message = "a key is smaller than the one before it, in this comparator's order";
            return Err(Error::new(ErrorKind::OutOfOrder, message));
        }
        Ok(())
    }

    pub(super) fn remember(&mut self, key: &[u8]) {
        key.clone_into(&mut self.last);
        self.begun = true;
    }

    /// Checks a key, and then remembers it.
    pub(super) fn pass(&mut self, comparator: &impl RawComparator, key: &[u8]) -> Result<()> {
        self.check(comparator, key).map(|()| self.remember(key))
    }

    pub(super) fn restart(&mut self) {
        self.begun = false;
    }
}
