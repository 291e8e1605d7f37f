//! The order of serialized values, and the keys that feed the radix sort.
//!
//! Scalars and strings are handled in the loop over a struct's steps, so a flat key costs one
//! jump for each field more than derived code does. A debug build must not inline that much: it
//! gives every local its own stack, at each level of a deep key.

use std::cmp::Ordering;
use std::ops::ControlFlow::{self, Break, Continue};

use super::leaf::{scalar_size, typed};
use super::plan::{Case, Container, Layout, Member, Node};
use super::steps::{MARKS, Step};
use super::value::MD5_SIZE;
use super::walk::Walk;
use crate::compare::raw::{self, both, by_key};
use crate::compare::sort_key::{self, invert};
use crate::io::{DataInput, SliceInput};
use crate::schema::model::{Count, Scalar, StringCodec};
use crate::traits::{RawComparable, Writable};
use crate::wire::{VInt, VLong, items};

type Flow = ControlFlow<Ordering>;

/// One serialized struct, as its steps are taken.
struct Cursor<'i, 'de> {
    input: &'i mut SliceInput<'de>,
    members: &'i [Member],
    version: i32,
    start: SliceInput<'de>,
    /// How many bytes were left at each mark.
    marks: [usize; MARKS],
}

impl<'i, 'de> Cursor<'i, 'de> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(input: &'i mut SliceInput<'de>, (case, version): (&'i Case, i32)) -> Self {
        Self { start: input.clone(), input, members: &case.members, version, marks: [0; MARKS] }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn skip(&mut self, walk: Walk<'_>, member: usize, mark: Option<usize>) -> Option<()> {
        if let Some(mark) = mark {
            self.marks[mark] = self.input.remaining().len();
        }
        walk.skip_members(&self.members[member..=member], self.version, self.input)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn revisit(
        &self,
        walk: Walk<'_>,
        member: usize,
        mark: Option<usize>,
    ) -> Option<SliceInput<'de>> {
        let mut input = self.start.clone();
        match mark {
            Some(mark) => input.take(input.remaining().len() - self.marks[mark]).map(drop),
            None => walk.skip_members(&self.members[..member], self.version, &mut input),
        }?;
        Some(input)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn compare_scalars(scalar: Scalar, a: &mut SliceInput<'_>, b: &mut SliceInput<'_>) -> Flow {
    typed!(scalar, null => Continue(()), <T, E> => <T as RawComparable<E>>::compare_raw(a, b))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn compare_strings(codec: StringCodec, a: &mut SliceInput<'_>, b: &mut SliceInput<'_>) -> Flow {
    codec.compare_raw(a, b)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn scalar_key(scalar: Scalar, input: &mut SliceInput<'_>, key: &mut Vec<u8>) -> Option<()> {
    typed!(scalar, null => Some(()), <T, E> => <T as RawComparable<E>>::sort_key(input, key))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn string_key(codec: StringCodec, input: &mut SliceInput<'_>, key: &mut Vec<u8>) -> Option<()> {
    codec.sort_key(input, key)
}

/// Finds the type once for the whole list.
#[inline(never)]
fn scalars_key(
    scalar: Scalar,
    count: usize,
    input: &mut SliceInput<'_>,
    key: &mut Vec<u8>,
) -> Option<()> {
    typed!(scalar, null => items::sort_key_of_each(count, input, key, |_, _| Some(())), <T, E> => {
        items::sort_key_of_each(count, input, key, <T as RawComparable<E>>::sort_key)
    })
}

impl Walk<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn compare_raw(
        self,
        node: &Node,
        a: &mut SliceInput<'_>,
        b: &mut SliceInput<'_>,
    ) -> Flow {
        match node {
            Node::Scalar { scalar, .. } => compare_scalars(*scalar, a, b),
            Node::String(codec) => compare_strings(*codec, a, b),
            _ => self.compare_composite(node, a, b),
        }
    }

    /// Keeps recursive functions from holding many copies of the code for scalars.
    #[inline(never)]
    fn compare_item(self, node: &Node, a: &mut SliceInput<'_>, b: &mut SliceInput<'_>) -> Flow {
        self.compare_raw(node, a, b)
    }

    fn compare_composite(
        self,
        node: &Node,
        a: &mut SliceInput<'_>,
        b: &mut SliceInput<'_>,
    ) -> Flow {
        let Ok(walk) = self.deeper() else { return Break(Ordering::Equal) };
        match node {
            _ if self.size(node) == Some(0) => Continue(()),
            Node::Bytes(count) => count.compare_bytes(a, b),
            Node::Md5 => by_key(a.take(MD5_SIZE), b.take(MD5_SIZE)),
            Node::List { item, count, .. } => {
                let (a_count, b_count) = both(count.take(a), count.take(b))?;
                items::compare_each((a, a_count), (b, b_count), |a, b| {
                    walk.compare_item(item, a, b)
                })
            }
            Node::Nullable { item, mark } => {
                if mark.compare_raw(a, b)? {
                    walk.compare_item(item, a, b)
                } else {
                    Continue(())
                }
            }
            Node::Tuple { items, .. } => items.iter().try_for_each(|i| walk.compare_item(i, a, b)),
            Node::Array { item, length, .. } => {
                (0..*length).try_for_each(|_| walk.compare_item(item, a, b))
            }
            Node::Record { layout, boxed } => {
                let layout = &self.plan.layouts[*layout];
                if *boxed {
                    raw::nested(a, b, |a, b| walk.compare_record(layout, None, a, b))
                } else {
                    walk.compare_record(layout, None, a, b)
                }
            }
            _ => unreachable!("no comparator is made for a type with no order"),
        }
    }

    /// Takes the given steps, or else those of the whole order.
    pub(super) fn compare_record(
        self,
        layout: &Layout,
        steps: Option<&[Step]>,
        a: &mut SliceInput<'_>,
        b: &mut SliceInput<'_>,
    ) -> Flow {
        let (a_head, b_head) = both(layout.read_head(a).ok(), layout.read_head(b).ok())?;
        let case = a_head.0;
        raw::decide(case.rank.cmp(&b_head.0.rank))?;
        let (mut a, mut b) = (Cursor::new(a, a_head), Cursor::new(b, b_head));
        for &step in steps.unwrap_or(&case.steps) {
            let mut revisited;
            let (member, descending, a, b) = match step {
                Step::Key { member, descending } => {
                    (member, descending, &mut *a.input, &mut *b.input)
                }
                Step::Revisit { member, mark, descending } => {
                    revisited = both(a.revisit(self, member, mark), b.revisit(self, member, mark))?;
                    (member, descending, &mut revisited.0, &mut revisited.1)
                }
                Step::Skip { member, mark } => {
                    both(a.skip(self, member, mark), b.skip(self, member, mark))?;
                    continue;
                }
            };
            if let Break(ordering) = self.compare_raw(&case.members[member].node, a, b) {
                return Break(if descending { ordering.reverse() } else { ordering });
            }
        }
        Continue(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn sort_key(
        self,
        node: &Node,
        input: &mut SliceInput<'_>,
        key: &mut Vec<u8>,
    ) -> Option<()> {
        match node {
            Node::Scalar { scalar, .. } => scalar_key(*scalar, input, key),
            Node::String(codec) => string_key(*codec, input, key),
            _ => self.composite_key(node, input, key),
        }
    }

    #[inline(never)]
    fn item_key(self, node: &Node, input: &mut SliceInput<'_>, key: &mut Vec<u8>) -> Option<()> {
        self.sort_key(node, input, key)
    }

    fn composite_key(
        self,
        node: &Node,
        input: &mut SliceInput<'_>,
        key: &mut Vec<u8>,
    ) -> Option<()> {
        let walk = self.deeper().ok()?;
        match node {
            _ if self.size(node) == Some(0) => Some(()),
            Node::Bytes(count) => count.bytes_sort_key(input, key),
            Node::Md5 => input.take(MD5_SIZE).map(|digest| key.extend_from_slice(digest)),
            Node::List { item, count, .. } => {
                let count = count.take(input)?;
                match **item {
                    Node::Scalar { scalar, .. } => scalars_key(scalar, count, input, key),
                    _ => items::sort_key_of_each(count, input, key, |i, key| {
                        walk.item_key(item, i, key)
                    }),
                }
            }
            Node::Nullable { item, mark } => {
                if mark.sort_key(input, key)? {
                    walk.item_key(item, input, key)
                } else {
                    Some(())
                }
            }
            Node::Tuple { items, .. } => {
                items.iter().try_for_each(|i| walk.item_key(i, input, key))
            }
            Node::Array { item, length, .. } => {
                (0..*length).try_for_each(|_| walk.item_key(item, input, key))
            }
            Node::Record { layout, boxed } => {
                let layout = &self.plan.layouts[*layout];
                if *boxed {
                    sort_key::nested(input, |input| walk.record_key(layout, None, input, key))
                } else {
                    walk.record_key(layout, None, input, key)
                }
            }
            _ => None,
        }
    }

    pub(super) fn record_key(
        self,
        layout: &Layout,
        steps: Option<&[Step]>,
        input: &mut SliceInput<'_>,
        key: &mut Vec<u8>,
    ) -> Option<()> {
        let head = layout.read_head(input).ok()?;
        let case = head.0;
        match layout.cases.len() {
            1 => {}
            ..=256 => key.push(case.rank as u8),
            _ => key.extend_from_slice(&case.rank.to_be_bytes()),
        }
        if steps.is_some() || !case.is_in_sort_order {
            return self.key_by_steps(head, steps.unwrap_or(&case.steps), input, key);
        }
        for (member, field) in case.members.iter().zip(&case.keys) {
            self.member_key(member, field.descending, input, key)?;
        }
        Some(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn member_key(
        self,
        member: &Member,
        descending: bool,
        input: &mut SliceInput<'_>,
        key: &mut Vec<u8>,
    ) -> Option<()> {
        let start = key.len();
        self.sort_key(&member.node, input, key)?;
        if descending {
            invert(key, start);
        }
        Some(())
    }

    #[inline(never)]
    fn key_by_steps(
        self,
        head: (&Case, i32),
        steps: &[Step],
        input: &mut SliceInput<'_>,
        key: &mut Vec<u8>,
    ) -> Option<()> {
        let mut cursor = Cursor::new(input, head);
        for &step in steps {
            let mut revisited;
            let (member, descending, input) = match step {
                Step::Key { member, descending } => (member, descending, &mut *cursor.input),
                Step::Revisit { member, mark, descending } => {
                    revisited = cursor.revisit(self, member, mark)?;
                    (member, descending, &mut revisited)
                }
                Step::Skip { member, mark } => {
                    cursor.skip(self, member, mark)?;
                    continue;
                }
            };
            self.member_key(&cursor.members[member], descending, input, key)?;
        }
        Some(())
    }

    #[inline]
    fn size(self, node: &Node) -> Option<usize> {
        match node {
            Node::Scalar { scalar, .. } => scalar_size(*scalar),
            Node::Md5 => Some(MD5_SIZE),
            Node::Tuple { size, .. } | Node::Array { size, .. } => *size,
            Node::Record { layout, .. } => self.plan.layouts[*layout].size,
            _ => None,
        }
    }

    #[inline]
    fn skip_members(
        self,
        members: &[Member],
        version: i32,
        input: &mut SliceInput<'_>,
    ) -> Option<()> {
        let mut present = members.iter().filter(|member| member.is_in(version));
        present.try_for_each(|member| self.skip(&member.node, input))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn skip(self, node: &Node, input: &mut SliceInput<'_>) -> Option<()> {
        match self.size(node) {
            Some(size) => input.take(size).map(drop),
            None => self.skip_unsized(node, input),
        }
    }

    fn skip_unsized(self, node: &Node, input: &mut SliceInput<'_>) -> Option<()> {
        let walk = self.deeper().ok()?;
        match node {
            Node::Scalar { scalar: Scalar::VInt, .. } => {
                <i32 as Writable<VInt>>::skip_value(input).ok()
            }
            Node::Scalar { .. } => <i64 as Writable<VLong>>::skip_value(input).ok(),
            Node::String(codec) => codec.count().skip_bytes(input).ok(),
            Node::Bytes(count) => count.skip_bytes(input).ok(),
            Node::List { item, count, .. } => match self.size(item) {
                Some(size @ 1..) => {
                    let total = count.read(input).ok()?.checked_mul(size)?;
                    sort_key::nested(input, |input| input.take(total).map(drop))
                }
                _ => walk.skip_each(*count, &[item], input),
            },
            Node::Map { key, value, count } => walk.skip_each(*count, &[key, value], input),
            Node::Nullable { item, mark } => {
                if mark.read(input).ok()? {
                    walk.skip(item, input)
                } else {
                    Some(())
                }
            }
            Node::Tuple { items, .. } => items.iter().try_for_each(|item| walk.skip(item, input)),
            Node::Array { item, length, .. } => {
                (0..*length).try_for_each(|_| walk.skip(item, input))
            }
            Node::Record { layout, boxed } => {
                let skip = |input: &mut SliceInput<'_>| {
                    let (case, version) = self.plan.layouts[*layout].read_head(input).ok()?;
                    walk.skip_members(&case.members, version, input)
                };
                if *boxed { sort_key::nested(input, skip) } else { skip(input) }
            }
            Node::Container(
                Container::Compressed(_) | Container::GzipBytes | Container::GzipString,
            ) => Count::I32.skip_bytes(input).ok(),
            Node::Container(container) => self.read_container(container, input).ok().map(drop),
            _ => None,
        }
    }

    /// Moves past a collection, each of whose items is made of `parts`.
    fn skip_each(self, count: Count, parts: &[&Node], input: &mut SliceInput<'_>) -> Option<()> {
        let count = count.read(input).ok()?;
        sort_key::nested(input, |input| {
            (0..count).try_for_each(|_| {
                let start = input.position();
                parts.iter().try_for_each(|part| self.skip(part, input))?;
                items::count_if_empty(input, start).ok()
            })
        })
    }
}
