//! The order of records whose fields depend on earlier ones.
//!
//! Each compared field gets back the count or the tag that an earlier one holds for it, and then
//! sorts as any other. A record that cannot be read that far sorts last.

use std::borrow::Cow;
use std::ops::ControlFlow::{Break, Continue};

use super::ALL_KEYS;
use super::raw::Flow;
use crate::compare::raw::{both, decide};
use crate::compare::sort_key::invert;
use crate::dynamic::links::Earlier;
use crate::dynamic::plan::Node;
use crate::dynamic::read::{Check, Head, Reader};
use crate::dynamic::walk::Walk;
use crate::io::{SliceInput, Source};
use crate::schema::model::Count;

/// The bytes of each field of the sort order, unless it is absent.
type Keys<'de> = Vec<Option<Cow<'de, [u8]>>>;

impl Walk<'_> {
    pub(super) fn compare_linked(
        &self,
        [a_head, b_head]: &[Head<'_>; 2],
        keys: usize,
        a: &mut SliceInput<'_>,
        b: &mut SliceInput<'_>,
    ) -> Flow {
        let (a_keys, b_keys) = both(self.keys(a_head, keys, a), self.keys(b_head, keys, b))?;
        for (index, key) in a_head.case.keys.iter().take(keys).enumerate() {
            let flow = match (&a_keys[index], &b_keys[index]) {
                (Some(a_key), Some(b_key)) => {
                    let node = &a_head.case.members[key.index].node;
                    self.compare_item(node, &mut beside(a, a_key), &mut beside(b, b_key))
                }
                (a_key, b_key) => decide(a_key.is_some().cmp(&b_key.is_some())),
            };
            if let Break(ordering) = flow {
                return Break(if key.descending { ordering.reverse() } else { ordering });
            }
        }
        Continue(())
    }

    pub(super) fn linked_key(
        &self,
        head: &Head<'_>,
        keys: usize,
        input: &mut SliceInput<'_>,
        key: &mut Vec<u8>,
    ) -> Option<()> {
        for (bytes, field) in self.keys(head, keys, input)?.iter().zip(&head.case.keys) {
            let start = key.len();
            key.push(bytes.is_some().into());
            if let Some(bytes) = bytes {
                self.item_key(
                    &head.case.members[field.index].node,
                    &mut beside(input, bytes),
                    key,
                )?;
            }
            if field.descending {
                invert(key, start);
            }
        }
        Some(())
    }

    /// Reads as far as the first `keys` fields of the sort order, or for all, to the record's end.
    fn keys<'de>(
        &self,
        head: &Head<'_>,
        keys: usize,
        input: &mut SliceInput<'de>,
    ) -> Option<Keys<'de>> {
        let (case, fields) = (head.case, input.remaining());
        let wanted = &case.keys[..keys.min(case.keys.len())];
        let end = match keys {
            ALL_KEYS => case.members.len(),
            _ => wanted.iter().map(|key| key.index + 1).max().unwrap_or(0),
        };
        let (mut reader, mut earlier) =
            (Reader::new(*self, input.clone()), Earlier::new(*self, case, 0));
        let mut found = vec![None; wanted.len()];
        for member in &case.members[..end] {
            if !member.is_in(head.version) || !earlier.allows(member) {
                continue;
            }
            let start = fields.len() - reader.input.remaining().len();
            reader.linked(member, (&earlier, fields), &mut Check).ok()?;
            let bytes = &fields[start..fields.len() - reader.input.remaining().len()];
            if let Some(slot) = member.sort_place.and_then(|place| found.get_mut(place)) {
                let (given, mut prefix) = (earlier.given(member, fields).ok()?, Vec::new());
                if let Some(count) = given.count {
                    Count::I32.write(count, &mut prefix).ok()?;
                } else if let (Some(case), &Node::Record { layout, .. }) =
                    (given.case, &member.node)
                {
                    self.plan.layouts[layout].write_tag(case, &mut prefix).ok()?;
                }
                *slot = Some(if prefix.is_empty() {
                    bytes.into()
                } else {
                    [&prefix, bytes].concat().into()
                });
            }
            earlier.note(member, fields, start).ok()?;
        }
        reader.catch_up(input);
        Some(found)
    }
}

/// An input for `bytes` that `input` has passed, as deep as that is.
fn beside<'b>(input: &mut SliceInput<'_>, bytes: &'b [u8]) -> SliceInput<'b> {
    let mut beside = SliceInput::new(bytes);
    *beside.budget() = input.budget().for_rereading();
    beside
}
