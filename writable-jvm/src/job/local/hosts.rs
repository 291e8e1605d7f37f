//! What the local runner gives to each kind of task, and takes from it.

use std::{slice, vec};

use writable_core::Printable;

use super::host::{Host, Product, put_note};
use super::parts::Part;
use super::splits::{Format, Split};
use super::spool::{Block, Spool};
use crate::job::error::{Error, Result};
use crate::job::task::frames::flag;

const FULL_BATCH: usize = 128 << 10;

/// Where a map task's output goes.
pub(super) enum Target<'a> {
    Part(Part<'a>),
    Shuffle { spool: &'a Spool, task: usize },
    Sample(&'a mut Vec<Vec<u8>>),
}

pub(super) struct MapHost<'a> {
    splits: slice::Iter<'a, Split>,
    pub(super) target: Target<'a>,
}

impl<'a> MapHost<'a> {
    pub(super) fn new(splits: &'a [Split], target: Target<'a>) -> Self {
        Self { splits: splits.iter(), target }
    }
}

impl Host for MapHost<'_> {
    /// Gives only notes, as the worker reads each split itself.
    fn supply(&mut self, batch: &mut Vec<u8>) -> Result {
        let Some(split) = self.splits.next() else { return Ok(()) };
        if !split.can_be_cut() && !split.path.ends_with(".gz") {
            let cause = "`local` reads text that is plain or gzipped: use an engine for this";
            return Err(Error::during(Printable::whole(&split.path), cause).into());
        }
        let format = if split.format == Format::Lines { "lines" } else { "" };
        put_note(batch, flag::SOURCE, &[&split.input, &split.path, format]);
        let [start, end, length] =
            [split.range.start, split.range.end, split.file_length].map(|at| at.to_string());
        put_note(batch, flag::SPLIT, &[&split.path, &start, &end, &length]);
        Ok(())
    }

    fn take(&mut self, product: Product<'_>) -> Result {
        match (&mut self.target, product) {
            (Target::Part(part), product) => part.write(product),
            (Target::Shuffle { spool, task }, Product::Block { partition, bytes }) => {
                spool.add(*task, partition, bytes)
            }
            (Target::Sample(keys), Product::Records(records)) => {
                keys.extend(records.map(|(key, _)| key.to_vec()));
                Ok(())
            }
            _ => Err("the worker sent what the task does not make".into()),
        }
    }
}

pub(super) struct ReduceHost<'a> {
    pub(super) spool: &'a Spool,
    pub(super) blocks: vec::IntoIter<Block>,
    pub(super) part: Part<'a>,
}

impl Host for ReduceHost<'_> {
    fn supply(&mut self, batch: &mut Vec<u8>) -> Result {
        while batch.len() < FULL_BATCH
            && let Some(block) = self.blocks.next()
        {
            self.spool.read(block, batch)?;
        }
        Ok(())
    }

    fn take(&mut self, product: Product<'_>) -> Result {
        self.part.write(product)
    }
}
