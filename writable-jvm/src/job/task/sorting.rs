//! The reducer's side of the block shuffle: sorting what the blocks hold, and grouping it.

use std::sync::Arc;

use writable_core::{DataInput, RawComparator, SliceInput};
use writable_io::{SortBuilder, SortedRecords, Sorter};

use super::frames::{Engine, tag};
use super::results::Results;
use super::{Counts, Record, Sorted};
use crate::job::context::Context;
use crate::job::error::Result;
use crate::job::plan::{Reduce, Shape};
use crate::job::settings::task;

/// One sorts while the other fetches blocks, and merges while the other runs the function.
const THREADS: usize = 2;

type Order = Arc<dyn RawComparator>;

/// Fetches and sorts all of the partition's blocks, and has `reduce` read their records. They spill
/// to disk if they pass the budget. What the blocks hold for the named outputs goes to `results`.
pub(super) fn reduce_blocks(
    engine: &dyn Engine,
    shape: &Shape<'_>,
    context: &Context,
    results: &mut Results<'_>,
    reduce: &mut Reduce,
) -> Result<Counts> {
    let (order, settings) = (shape.order(context.limits)?, &context.settings);
    let mut builder = SortBuilder::new().memory(settings.memory()?).threads(THREADS);
    builder = builder.stack_size(context.limits.stack_size());
    if let Some(scratch) = settings.get(task::SCRATCH) {
        builder = builder.temp_dir(scratch);
    }
    let mut sorter = builder.sorter(Arc::clone(&order));
    sorter.overlap(|sorter| fetch(engine, sorter, results))?;
    sorter.finish()?.overlap(|records| {
        let mut shuffled = Shuffled { records, shape, order, group: None, had_that_key: false };
        reduce(&mut shuffled, results, context)
    })
}

fn fetch(engine: &dyn Engine, sorter: &mut Sorter<Order>, results: &mut Results<'_>) -> Result {
    let mut blocks = Vec::new();
    loop {
        engine.ask(&[tag::REQUEST], &mut blocks)?;
        if blocks.is_empty() {
            return Ok(());
        }
        let mut rest = &blocks[..];
        while !rest.is_empty() {
            match take_record(&mut rest).ok_or("a shuffled block is damaged")? {
                (None, key, value) => sorter.push_raw(key, value)?,
                (Some(output), key, value) => results.append_to(output, key, value)?,
            }
        }
    }
}

struct Shuffled<'a> {
    records: &'a mut SortedRecords<Order>,
    shape: &'a Shape<'a>,
    order: Order,
    /// The key that opened the present group.
    group: Option<Vec<u8>>,
    /// Whether the last record had that very key.
    had_that_key: bool,
}

/// The place of its named output if it has one, its key and its value.
#[inline]
fn take_record<'b>(block: &mut &'b [u8]) -> Option<(Option<usize>, &'b [u8], &'b [u8])> {
    let mut input = SliceInput::new(block);
    let (output, key_length) = match input.read_vint().ok()? {
        length @ 0.. => (None, length),
        inverted => (Some(!inverted as usize), input.read_vint().ok()?),
    };
    let key_length = usize::try_from(key_length).ok()?;
    let value_length = usize::try_from(input.read_vint().ok()?).ok()?;
    *block = input.remaining();
    Some((output, block.split_off(..key_length)?, block.split_off(..value_length)?))
}

impl Sorted for Shuffled<'_> {
    fn next(&mut self) -> Result<Option<Record<'_>>> {
        let Some((key, value)) = self.records.next_raw()? else { return Ok(None) };
        let has_that_key = self.group.as_deref() == Some(key);
        let belongs = |group: &Vec<u8>| self.shape.compare_groups(&*self.order, group, key).is_eq();
        let opens_group = !has_that_key && !self.group.as_ref().is_some_and(belongs);
        let repeats_key = has_that_key && self.had_that_key;
        self.had_that_key = has_that_key || opens_group;
        if opens_group {
            key.clone_into(self.group.get_or_insert_default());
        }
        Ok(Some(Record { key, value, opens_group, repeats_key, copies: 0 }))
    }
}
