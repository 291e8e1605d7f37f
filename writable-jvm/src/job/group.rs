//! The records that a reduce or combine function gets.

use std::borrow::Borrow;
use std::fmt;

use writable_core::{Limits, Readable};

use super::error::Result;
use super::form::{Decoded, Form};
use super::task::{Sorted, unreadable};

/// The records of one call to a reduce or combine function, in the order of their keys.
///
/// They are streamed, so a group may be larger than memory. Records left unread are skipped.
pub struct Group<'a, K: Form + ?Sized, V: Form + ?Sized> {
    source: &'a mut dyn Sorted,
    record: Decoded<K::Owned, V::Owned>,
    state: State,
    /// The serialized first record of this group or, once this has ended, of the next.
    first: (Vec<u8>, Vec<u8>),
    /// How many more times the record read last is to be given.
    copies: u32,
    records: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// The first record is decoded before the function is called, so that the group has a key.
    First,
    Inside,
    /// The next group's first record has come.
    Between,
    End,
    /// The source failed. A function that ignores that must not make the rest go missing.
    Broken,
}

impl<'a, K: Form + ?Sized, V: Form + ?Sized> Group<'a, K, V>
where
    K::Owned: for<'de> Readable<'de>,
    V::Owned: for<'de> Readable<'de>,
{
    /// The key of the record read last, or of the first if none has been read.
    pub fn key(&self) -> &K {
        self.record.get().expect("a group has a record").0.borrow()
    }

    /// The next record with its own key, which may differ in the fields that do not group.
    ///
    /// # Errors
    ///
    /// If the record cannot be fetched or decoded.
    #[inline]
    pub fn next_record(&mut self) -> Result<Option<(&K, &V)>> {
        if self.state == State::First {
            self.state = State::Inside;
        } else if self.state != State::Inside {
            return Ok(None);
        } else if self.copies > 0 {
            self.copies -= 1;
        } else if !self.advance(true)? {
            return Ok(None);
        }
        Ok(self.record.get().map(|(key, value)| (key.borrow(), value.borrow())))
    }

    /// Moves to the next record, and tells whether it is still of this group.
    #[inline]
    fn advance(&mut self, decode: bool) -> Result<bool> {
        self.state = State::Broken;
        let Some(next) = self.source.next()? else {
            self.state = State::End;
            return Ok(false);
        };
        let is_first = self.records == 0;
        self.records += 1 + u64::from(next.copies);
        self.copies = next.copies;
        if next.opens_group || is_first {
            next.key.clone_into(&mut self.first.0);
            next.value.clone_into(&mut self.first.1);
            self.state = State::Between;
            return Ok(false);
        }
        self.state = State::Inside;
        let key = (!next.repeats_key).then_some(next.key);
        if decode && let Err(fault) = self.record.read_next(key, next.value) {
            return Err(
                unreadable(fault, format_args!("the task's record {}", self.records)).into()
            );
        }
        Ok(true)
    }

    /// Calls `each` at the start of every group. Gives the numbers of records and of groups.
    pub(super) fn for_each(
        source: &'a mut dyn Sorted,
        limits: Limits,
        mut each: impl FnMut(&mut Self) -> Result,
    ) -> Result<(u64, u64)> {
        let (record, first) = (Decoded::new(limits), Default::default());
        let mut group = Self { source, record, state: State::Inside, first, copies: 0, records: 0 };
        let mut groups = 0;
        loop {
            while matches!(group.state, State::First | State::Inside) {
                group.advance(false)?;
            }
            match group.state {
                State::Broken => return Err("a function ignored an error from its group".into()),
                State::End => return Ok((group.records, groups)),
                _ => group.state = State::First,
            }
            if let Err(fault) = group.record.read(&group.first.0, &group.first.1) {
                let place = format_args!("the task's record {}", group.records);
                return Err(unreadable(fault, place).into());
            }
            groups += 1;
            each(&mut group)?;
        }
    }

    /// The serialized key that opened the group, before anything is read.
    pub(super) fn first_key(&self) -> &[u8] {
        &self.first.0
    }
}

impl<K: Form + fmt::Debug + ?Sized, V: Form + ?Sized> fmt::Debug for Group<'_, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut group = f.debug_struct("Group");
        if let Some((key, _)) = self.record.get() {
            let key: &K = key.borrow();
            group.field("key", &key);
        }
        group.finish_non_exhaustive()
    }
}
