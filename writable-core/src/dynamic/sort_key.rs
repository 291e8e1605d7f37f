//! The keys that feed the radix sort. They are inlined as raw comparison is.

use super::leaf::typed;
use super::order::ALL_KEYS;
use super::plan::{Case, Layout, Member, Node};
use super::value::MD5_SIZE;
use super::walk::Walk;
use crate::compare::sort_key::{self, invert};
use crate::io::SliceInput;
use crate::schema::model::{Scalar, StringCodec};
use crate::traits::RawComparable;
use crate::wire::items;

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
                    sort_key::nested(input, |input| walk.record_key(layout, ALL_KEYS, input, key))
                } else {
                    walk.record_key(layout, ALL_KEYS, input, key)
                }
            }
            _ => None,
        }
    }

    /// The key of the first `keys` fields of the sort order.
    pub(super) fn record_key(
        self,
        layout: &Layout,
        keys: usize,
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
        if keys == ALL_KEYS && case.is_in_sort_order {
            for (member, field) in case.members.iter().zip(&case.keys) {
                self.member_key(member, field.descending, input, key)?;
            }
        } else if let Some(size) = layout.size {
            let bytes = input.take(size)?;
            for field in case.keys.iter().take(keys) {
                let member = &case.members[field.index];
                let input = &mut SliceInput::new(&bytes[member.offset..]);
                self.member_key(member, field.descending, input, key)?;
            }
        } else {
            self.reordered_key(head, keys, input, key)?;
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

    /// Makes the fields' keys in wire order and then moves them, which beats reading fields twice.
    #[inline(never)]
    fn reordered_key(
        self,
        (case, version): (&Case, i32),
        keys: usize,
        input: &mut SliceInput<'_>,
        key: &mut Vec<u8>,
    ) -> Option<()> {
        let (mut few, mut many) = ([(0, 0); 8], Vec::new());
        let count = keys.min(case.keys.len());
        let spans = few.get_mut(..count).unwrap_or_else(|| {
            many.resize(count, (0, 0));
            &mut many
        });
        let (first, mut missing) = (key.len(), keys);
        for member in &case.members {
            let start = key.len();
            match member.sort_place.filter(|&place| place < count) {
                Some(place) => {
                    self.member_key(member, case.keys[place].descending, input, key)?;
                    spans[place] = (start, key.len());
                    missing -= 1;
                }
                None if missing == 0 => break,
                None if member.is_in(version) => self.skip(&member.node, input)?,
                None => {}
            }
        }
        let end = key.len();
        spans.iter().for_each(|&(start, end)| key.extend_from_within(start..end));
        key.copy_within(end.., first);
        key.truncate(end);
        Some(())
    }
}
