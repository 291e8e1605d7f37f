//! The order of serialized values.
//!
//! Scalars and strings are handled in the loop over a struct's steps, so a flat key costs one
//! jump for each field more than derived code does. A debug build must not inline that much, nor
//! do much in a function that recurses: it gives every local its own stack.

use std::cmp::Ordering;
use std::ops::ControlFlow::{self, Break, Continue};

use super::ALL_KEYS;
use crate::compare::raw::{self, both, by_key};
use crate::dynamic::leaf::{self, typed};
use crate::dynamic::plan::{Layout, Member, Node};
use crate::dynamic::read::Head;
use crate::dynamic::value::MD5_SIZE;
use crate::dynamic::walk::Walk;
use crate::io::{SliceInput, Source};
use crate::schema::Step;
use crate::schema::model::{Count, NullMark, Scalar};
use crate::traits::RawComparable;
use crate::wire::items;
use crate::wire::length::Length;
use crate::wire::magic::read_magic;

pub(super) type Flow = ControlFlow<Ordering>;

/// How many places a comparison remembers. It finds any others again from the struct's start.
const MARKS: usize = 8;

/// Where the fields of one serialized struct are.
struct Places<'de> {
    fields: &'de [u8],
    /// How many bytes were left at each mark.
    marks: [usize; MARKS],
}

impl<'de> Places<'de> {
    #[inline]
    fn new(input: &SliceInput<'de>) -> Self {
        Self { fields: input.remaining(), marks: [0; MARKS] }
    }

    #[inline]
    fn skip(
        &mut self,
        walk: &Walk<'_>,
        head: &Head<'_>,
        step: Step,
        input: &mut SliceInput<'_>,
    ) -> Option<()> {
        if let Step::Skip { mark: Some(mark @ ..MARKS), .. } = step {
            self.marks[mark] = input.remaining().len();
        }
        walk.skip_members(&head.case.members[step.field()..=step.field()], head.version, input)
    }

    /// Moves `input`, which is a copy, back to a field that was skipped.
    #[inline]
    fn rewind(
        &self,
        walk: &Walk<'_>,
        head: &Head<'_>,
        step: Step,
        input: &mut SliceInput<'de>,
    ) -> Option<()> {
        let budget = input.budget().for_rereading();
        *input = SliceInput::new(self.fields);
        *input.budget() = budget;
        if let Step::Revisit { mark: mark @ ..MARKS, .. } = step {
            input.take(self.fields.len() - self.marks[mark])?;
            return Some(());
        }
        walk.skip_members(&head.case.members[..step.field()], head.version, input)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn compare_scalars(scalar: Scalar, a: &mut SliceInput<'_>, b: &mut SliceInput<'_>) -> Flow {
    typed!(scalar, null => Continue(()), <T, E> => <T as RawComparable<E>>::compare_raw(a, b))
}

#[inline]
fn compare_bytes(length: Length, a: &mut SliceInput<'_>, b: &mut SliceInput<'_>) -> Flow {
    by_key(length.take_bytes(a), length.take_bytes(b))
}

#[inline]
fn take_counts(
    count: Count,
    a: &mut SliceInput<'_>,
    b: &mut SliceInput<'_>,
) -> ControlFlow<Ordering, (usize, usize)> {
    both(count.take(a), count.take(b))
}

/// Whether two values follow.
#[inline]
fn compare_marks(
    mark: NullMark,
    nulls_last: bool,
    a: &mut SliceInput<'_>,
    b: &mut SliceInput<'_>,
) -> ControlFlow<Ordering, bool> {
    let (a, b) = both(mark.read(a).ok(), mark.read(b).ok())?;
    raw::decide((a != nulls_last).cmp(&(b != nulls_last)))?;
    Continue(a)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn compare_heads<'p>(
    layout: &'p Layout,
    a: &mut SliceInput<'_>,
    b: &mut SliceInput<'_>,
) -> ControlFlow<Ordering, [Head<'p>; 2]> {
    let (a, b) = both(layout.read_head(a).ok(), layout.read_head(b).ok())?;
    raw::decide(a.0.rank.cmp(&b.0.rank))?;
    Continue([Head { layout, case: a.0, version: a.1 }, Head { layout, case: b.0, version: b.1 }])
}

#[inline]
fn directed(flow: Flow, descending: bool) -> Flow {
    if descending { flow.map_break(Ordering::reverse) } else { flow }
}

impl Walk<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn compare_raw(
        &self,
        node: &Node,
        a: &mut SliceInput<'_>,
        b: &mut SliceInput<'_>,
    ) -> Flow {
        match node {
            Node::Scalar { scalar, .. } => compare_scalars(*scalar, a, b),
            Node::Millis => compare_scalars(Scalar::I64, a, b),
            Node::String(text) => text.compare_raw(a, b),
            _ if node.is_leaf() => self.compare_leaf(node, a, b),
            _ => self.compare_composite(node, a, b),
        }
    }

    /// Keeps recursive functions from holding many copies of the code for scalars.
    #[inline(never)]
    pub(super) fn compare_item(
        &self,
        node: &Node,
        a: &mut SliceInput<'_>,
        b: &mut SliceInput<'_>,
    ) -> Flow {
        self.compare_raw(node, a, b)
    }

    #[inline(never)]
    fn compare_leaf(&self, node: &Node, a: &mut SliceInput<'_>, b: &mut SliceInput<'_>) -> Flow {
        match node {
            Node::Bytes(length) => compare_bytes(*length, a, b),
            Node::Md5 => by_key(a.take(MD5_SIZE), b.take(MD5_SIZE)),
            Node::Magic(magic) => by_key(read_magic(magic, a).ok(), read_magic(magic, b).ok()),
            Node::UnsignedZero { scalar, .. } => {
                by_key(leaf::float_rank(*scalar, a), leaf::float_rank(*scalar, b))
            }
            Node::Meant(meant) if meant.has_own_order() => meant.compare_raw(a, b),
            Node::Meant(meant) => self.with_room().compare_item(&meant.wire, a, b),
            _ => unreachable!("no comparator is made for a type with no order"),
        }
    }

    fn compare_composite(
        &self,
        node: &Node,
        a: &mut SliceInput<'_>,
        b: &mut SliceInput<'_>,
    ) -> Flow {
        let Some(walk) = &self.below() else { return Break(Ordering::Equal) };
        match node {
            _ if self.size(node) == Some(0) => Continue(()),
            Node::List { item, count, .. } => walk.compare_lists(item, *count, a, b),
            Node::Terminated { item, end } => {
                raw::nested(a, b, |a, b| walk.compare_terminated(item, *end, a, b))
            }
            Node::Nullable { item, mark, nulls_last } => {
                match compare_marks(*mark, *nulls_last, a, b) {
                    Continue(true) => walk.compare_item(item, a, b),
                    decided => decided.map_continue(|_| ()),
                }
            }
            Node::Tuple { items, .. } => walk.compare_repeats(items, 1, a, b),
            Node::Array { item, length, .. } => {
                walk.compare_repeats(std::slice::from_ref(item), *length, a, b)
            }
            Node::Sized { count, .. } => compare_bytes(Length::Prefix(*count), a, b),
            Node::Record { layout, boxed: false } => walk.compare_whole(*layout, a, b),
            Node::Record { layout, .. } => {
                raw::nested(a, b, |a, b| walk.compare_whole(*layout, a, b))
            }
            _ => unreachable!("no comparator is made for a type with no order"),
        }
    }

    fn compare_lists(
        &self,
        item: &Node,
        count: Count,
        a: &mut SliceInput<'_>,
        b: &mut SliceInput<'_>,
    ) -> Flow {
        let (a_count, b_count) = take_counts(count, a, b)?;
        items::compare_each((a, a_count), (b, b_count), |a, b| self.compare_item(item, a, b))
    }

    fn compare_terminated(
        &self,
        item: &Node,
        end: u8,
        a: &mut SliceInput<'_>,
        b: &mut SliceInput<'_>,
    ) -> Flow {
        loop {
            let (a_has_more, b_has_more) =
                both(leaf::has_more(end, a).ok(), leaf::has_more(end, b).ok())?;
            if !(a_has_more && b_has_more) {
                return raw::decide(a_has_more.cmp(&b_has_more));
            }
            self.compare_item(item, a, b)?;
        }
    }

    fn compare_repeats(
        &self,
        items: &[Node],
        times: usize,
        a: &mut SliceInput<'_>,
        b: &mut SliceInput<'_>,
    ) -> Flow {
        for _ in 0..times {
            for item in items {
                self.compare_item(item, a, b)?;
            }
        }
        Continue(())
    }

    #[inline]
    fn compare_whole(&self, layout: usize, a: &mut SliceInput<'_>, b: &mut SliceInput<'_>) -> Flow {
        self.compare_record(&self.plan.layouts[layout], (ALL_KEYS, None), a, b)
    }

    /// Compares the first so many fields of the sort order by their steps, or else all.
    #[inline]
    pub(super) fn compare_record(
        &self,
        layout: &Layout,
        (keys, steps): (usize, Option<&[Step]>),
        a: &mut SliceInput<'_>,
        b: &mut SliceInput<'_>,
    ) -> Flow {
        let heads = &compare_heads(layout, a, b)?;
        let case = heads[0].case;
        if case.sources > 0 {
            return self.compare_linked(heads, keys, a, b);
        }
        self.take_steps(
            heads,
            steps.unwrap_or(&case.steps),
            (&mut Places::new(a), &mut Places::new(b)),
            a,
            b,
        )
    }

    fn take_steps<'a, 'b>(
        &self,
        heads: &[Head<'_>; 2],
        steps: &[Step],
        places: (&mut Places<'a>, &mut Places<'b>),
        a: &mut SliceInput<'a>,
        b: &mut SliceInput<'b>,
    ) -> Flow {
        let members: &[Member] = &heads[0].case.members;
        for step in steps {
            match *step {
                Step::Key { field, descending } => {
                    directed(self.compare_raw(&members[field].node, a, b), descending)
                }
                Step::Revisit { descending, .. } => {
                    directed(self.revisit(heads, *step, (places.0, places.1), a, b), descending)
                }
                Step::Skip { .. } => self.skip_both(heads, *step, (places.0, places.1), a, b),
            }?;
        }
        Continue(())
    }

    #[inline]
    fn skip_both(
        &self,
        heads: &[Head<'_>; 2],
        step: Step,
        places: (&mut Places<'_>, &mut Places<'_>),
        a: &mut SliceInput<'_>,
        b: &mut SliceInput<'_>,
    ) -> Flow {
        by_key(places.0.skip(self, &heads[0], step, a), places.1.skip(self, &heads[1], step, b))
    }

    #[inline]
    fn revisit<'a, 'b>(
        &self,
        heads: &[Head<'_>; 2],
        step: Step,
        places: (&Places<'a>, &Places<'b>),
        a: &SliceInput<'a>,
        b: &SliceInput<'b>,
    ) -> Flow {
        let (a, b) = (&mut a.clone(), &mut b.clone());
        by_key(
            places.0.rewind(self, &heads[0], step, a),
            places.1.rewind(self, &heads[1], step, b),
        )?;
        self.compare_item(&heads[0].case.members[step.field()].node, a, b)
    }
}
