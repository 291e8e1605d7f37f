//! The steps that raw comparators are made of.
//!
//! Each step reads the same thing from both keys, and what it reads from one never depends on the
//! other. That is what keeps the order total on malformed keys.

use std::cmp::Ordering;
use std::ops::ControlFlow::{self, Break, Continue};

use crate::error::Result;
use crate::io::{SliceInput, Source};

/// A step of a hand-written [`compare_raw`](crate::RawComparable::compare_raw): reads something
/// from both inputs and compares it, with unreadable input last.
///
/// ```
/// # use std::{cmp::Ordering, ops::ControlFlow};
/// use writable_core::{DataInput, SliceInput, compare_by};
///
/// fn compare_raw(a: &mut SliceInput<'_>, b: &mut SliceInput<'_>) -> ControlFlow<Ordering> {
///     compare_by(a, b, |input| input.read_i32())?;
///     compare_by(b, a, |input| input.read_vlong()) // descending
/// }
/// # let (a, b) = (&mut SliceInput::new(&[0, 0, 0, 1, 5]), &mut SliceInput::new(&[0, 0, 0, 1, 6]));
/// # assert_eq!(compare_raw(a, b), ControlFlow::Break(Ordering::Greater));
/// ```
#[inline]
pub fn compare_by<K: Ord>(
    a: &mut SliceInput<'_>,
    b: &mut SliceInput<'_>,
    read: impl Fn(&mut SliceInput<'_>) -> Result<K>,
) -> ControlFlow<Ordering> {
    by_key(read(a).ok(), read(b).ok())
}

/// Goes on if both sides were readable.
#[inline]
pub fn both<A, B>(a: Option<A>, b: Option<B>) -> ControlFlow<Ordering, (A, B)> {
    match (a, b) {
        (Some(a), Some(b)) => Continue((a, b)),
        (a, b) => Break(a.is_none().cmp(&b.is_none())),
    }
}

/// Goes on if `ordering` is a tie.
#[inline]
pub fn decide(ordering: Ordering) -> ControlFlow<Ordering> {
    if ordering.is_eq() { Continue(()) } else { Break(ordering) }
}

/// Goes on if both sides were readable and equal.
#[inline]
pub(crate) fn by_key<K: Ord>(a: Option<K>, b: Option<K>) -> ControlFlow<Ordering> {
    let (a, b) = both(a, b)?;
    decide(a.cmp(&b))
}

/// The outcome of a whole comparison.
#[inline]
pub fn ordering(flow: ControlFlow<Ordering>) -> Ordering {
    flow.break_value().unwrap_or(Ordering::Equal)
}

/// Runs `compare` one level deeper. Nesting past the limit counts as unreadable.
#[inline]
pub(crate) fn nested<'a, 'b>(
    a: &mut SliceInput<'a>,
    b: &mut SliceInput<'b>,
    compare: impl FnOnce(&mut SliceInput<'a>, &mut SliceInput<'b>) -> ControlFlow<Ordering>,
) -> ControlFlow<Ordering> {
    both(a.budget().descend().ok(), b.budget().descend().ok())?;
    let flow = compare(a, b);
    a.budget().ascend();
    b.budget().ascend();
    flow
}
