//! Walking the items of any collection, under the input's limits.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use crate::compare::raw;
use crate::compare::sort_key::{self, END, MORE};
use crate::error::Result;
use crate::io::{DataInput, SliceInput};

/// How many `T`s to make room for when the input claims `count`.
///
/// The claim may be false at every level of nesting, so no level reserves much.
#[inline]
pub(crate) fn capacity<'de, T>(count: usize, input: &impl DataInput<'de>) -> usize {
    const MAX_RESERVED_BYTES: usize = 4096;
    count.min(input.known_remaining()).min(MAX_RESERVED_BYTES / size_of::<T>().max(1))
}

/// Calls `write` on each item, and puts its index in any error.
#[inline]
pub(crate) fn write_each<T>(
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    items.into_iter().enumerate().try_for_each(|(i, item)| write(item).map_err(|e| e.in_item(i)))
}

/// Calls `read` with each index below `count`, one level deeper.
#[inline]
pub(crate) fn read_each<'de, I: DataInput<'de>>(
    count: usize,
    input: &mut I,
    mut read: impl FnMut(usize, &mut I) -> Result<()>,
) -> Result<()> {
    input.nested(|input| {
        (0..count).try_for_each(|index| {
            let start = input.position();
            read(index, input)
                .and_then(|()| count_if_empty(input, start))
                .map_err(|error| error.in_item(index))
        })
    })
}

/// Reads `count` items into a new list.
#[inline]
pub(crate) fn collect<'de, I: DataInput<'de>, T>(
    count: usize,
    input: &mut I,
    read: impl Fn(&mut I) -> Result<T>,
) -> Result<Vec<T>> {
    let mut list = Vec::with_capacity(capacity::<T>(count, input));
    read_each(count, input, |_, input| read(input).map(|item| list.push(item)))?;
    Ok(list)
}

/// Compares two lists item by item; if one is a prefix of the other, it comes first.
#[inline]
pub(crate) fn compare_each<'a, 'b>(
    (a, a_count): (&mut SliceInput<'a>, usize),
    (b, b_count): (&mut SliceInput<'b>, usize),
    compare: impl Fn(&mut SliceInput<'a>, &mut SliceInput<'b>) -> ControlFlow<Ordering>,
) -> ControlFlow<Ordering> {
    raw::nested(a, b, |a, b| {
        for _ in 0..a_count.min(b_count) {
            let (a_start, b_start) = (a.position(), b.position());
            compare(a, b)?;
            raw::both(count_if_empty(a, a_start).ok(), count_if_empty(b, b_start).ok())?;
        }
        raw::decide(a_count.cmp(&b_count))
    })
}

/// The normalized key that goes with [`compare_each`].
#[inline]
pub(crate) fn sort_key_of_each<'de>(
    count: usize,
    input: &mut SliceInput<'de>,
    key: &mut Vec<u8>,
    push: impl Fn(&mut SliceInput<'de>, &mut Vec<u8>) -> Option<()>,
) -> Option<()> {
    sort_key::nested(input, |input| {
        for _ in 0..count {
            let start = input.position();
            key.push(MORE);
            push(input, key)?;
            // Items of no bytes would make the key far longer than its input.
            (input.position() > start).then_some(())?;
        }
        key.push(END);
        Some(())
    })
}

/// Without a cap, four bytes could ask for two billion items that take none.
#[inline]
pub(crate) fn count_if_empty<'de>(input: &mut impl DataInput<'de>, start: u64) -> Result<()> {
    if input.position() == start { input.budget().count_empty_item() } else { Ok(()) }
}
