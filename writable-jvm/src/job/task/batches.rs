//! The entries that the engine sends, one batch at a time.

use super::frames::{self, Engine, flag, tag};
use super::{Record, Sorted};
use crate::job::error::{AnyError, Result};

pub(super) struct Batches<'a> {
    engine: &'a dyn Engine,
    batch: Vec<u8>,
    position: usize,
    /// Where the entry before `position` starts.
    last: usize,
    ended: bool,
}

/// A flag, a key and a value.
type Entry<'b> = (u8, &'b [u8], &'b [u8]);

impl<'a> Batches<'a> {
    pub(super) fn new(engine: &'a dyn Engine) -> Self {
        Self { engine, batch: Vec::new(), position: 0, last: 0, ended: false }
    }

    #[inline]
    pub(super) fn next_entry(&mut self) -> Result<Option<Entry<'_>>> {
        if self.position == self.batch.len() && !self.ended {
            self.fetch()?;
        }
        self.last = self.position;
        let Some(&flag) = self.batch.get(self.position) else { return Ok(None) };
        let key = frames::blob_at(&self.batch, self.position + 1)?;
        let value = frames::blob_at(&self.batch, key.end)?;
        self.position = value.end;
        Ok(Some((flag, &self.batch[key], &self.batch[value])))
    }

    /// Makes the entry that was just taken the next again.
    pub(super) fn put_back(&mut self) {
        self.position = self.last;
    }

    #[cold]
    fn fetch(&mut self) -> Result {
        self.position = 0;
        self.engine.ask(&[tag::REQUEST], &mut self.batch)?;
        self.ended = self.batch.is_empty();
        Ok(())
    }
}

/// The engine has sorted and grouped the records itself.
impl Sorted for Batches<'_> {
    fn next(&mut self) -> Result<Option<Record<'_>>> {
        match self.next_entry()? {
            None => Ok(None),
            Some((flag @ (flag::RECORD | flag::OPENS_GROUP), key, value)) => Ok(Some(Record {
                key,
                value,
                opens_group: flag == flag::OPENS_GROUP,
                repeats_key: false,
                copies: 0,
            })),
            Some((other, ..)) => Err(unknown_flag(other)),
        }
    }
}

#[cold]
pub(super) fn unknown_flag(flag: u8) -> AnyError {
    format!("the JVM sent a record with the unknown flag {flag}").into()
}
