//! Keys that are a row of the commonest fields, whose normalized form needs no walk.

use super::ALL_KEYS;
use crate::compare::sort_key::invert;
use crate::dynamic::plan::{Node, Plan};
use crate::dynamic::strings::Text;
use crate::io::SliceInput;
use crate::schema::model::{Count, Scalar};
use crate::traits::{Native, RawComparable};
use crate::wire::collation::Collation;
use crate::wire::length::Length;
use crate::wire::{VInt, VLong};

/// Each field, in the order of the wire and of the sort, and whether it descends.
pub(super) struct FlatKey(Vec<(Kind, bool)>);

#[derive(Clone, Copy)]
enum Kind {
    Text,
    Int,
    Long,
    VInt,
    VLong,
}

impl Kind {
    fn of(node: &Node) -> Option<Self> {
        match node {
            Node::String(Text {
                codec,
                length: Length::Prefix(Count::VInt),
                collation: Collation::Exact,
            }) if !codec.jdk => Some(Self::Text),
            Node::Scalar { scalar: Scalar::I32, .. } => Some(Self::Int),
            Node::Scalar { scalar: Scalar::I64, .. } | Node::Millis => Some(Self::Long),
            Node::Scalar { scalar: Scalar::VInt, .. } => Some(Self::VInt),
            Node::Scalar { scalar: Scalar::VLong, .. } => Some(Self::VLong),
            _ => None,
        }
    }
}

impl FlatKey {
    /// For the first `keys` fields of the root's sort order, if they are such.
    pub(super) fn of(plan: &Plan, keys: usize) -> Option<Self> {
        let Node::Record { layout, .. } = plan.root else {
            return Some(Self(vec![(Kind::of(&plan.root)?, false)]));
        };
        let layout = &plan.layouts[layout];
        if layout.tag.is_some() || layout.version.is_some() || layout.has_links {
            return None;
        }
        let case = &layout.cases[0];
        if keys != ALL_KEYS || !case.is_in_sort_order {
            return None;
        }
        let mut fields = Vec::new();
        for (member, key) in case.members.iter().zip(&case.keys) {
            fields.push((Kind::of(&member.node)?, key.descending));
        }
        Some(Self(fields))
    }

    #[inline]
    pub(super) fn sort_key(&self, bytes: &[u8], key: &mut Vec<u8>) -> Option<()> {
        let input = &mut SliceInput::new(bytes);
        for &(kind, descending) in &self.0 {
            let start = key.len();
            match kind {
                Kind::Text => Count::VInt.bytes_sort_key(input, key)?,
                Kind::Int => <i32 as RawComparable<Native>>::sort_key(input, key)?,
                Kind::Long => <i64 as RawComparable<Native>>::sort_key(input, key)?,
                Kind::VInt => <i32 as RawComparable<VInt>>::sort_key(input, key)?,
                Kind::VLong => <i64 as RawComparable<VLong>>::sort_key(input, key)?,
            }
            if descending {
                invert(key, start);
            }
        }
        Some(())
    }
}
