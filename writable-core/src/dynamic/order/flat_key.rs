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

/// In the order of the wire, which is that of the sort.
pub(super) struct FlatKey(Vec<Field>);

struct Field {
    kind: Kind,
    is_long: bool,
    descending: bool,
}

/// With more than three, a match would be an indirect jump, which is slow.
enum Kind {
    Text,
    Integer,
    Varint,
}

impl Field {
    fn of(node: &Node, descending: bool) -> Option<Self> {
        let (kind, is_long) = match node {
            Node::String(Text {
                codec,
                length: Length::Prefix(Count::VInt),
                collation: Collation::Exact,
            }) if !codec.jdk => (Kind::Text, false),
            Node::Scalar { scalar: Scalar::I32, .. } => (Kind::Integer, false),
            Node::Scalar { scalar: Scalar::I64, .. } | Node::Millis => (Kind::Integer, true),
            Node::Scalar { scalar: Scalar::VInt, .. } => (Kind::Varint, false),
            Node::Scalar { scalar: Scalar::VLong, .. } => (Kind::Varint, true),
            _ => return None,
        };
        Some(Self { kind, is_long, descending })
    }

    #[inline(always)]
    fn sort_key(&self, input: &mut SliceInput<'_>, key: &mut Vec<u8>) -> Option<()> {
        match (&self.kind, self.is_long) {
            (Kind::Text, _) => Count::VInt.bytes_sort_key(input, key),
            (Kind::Integer, false) => <i32 as RawComparable<Native>>::sort_key(input, key),
            (Kind::Integer, true) => <i64 as RawComparable<Native>>::sort_key(input, key),
            (Kind::Varint, false) => <i32 as RawComparable<VInt>>::sort_key(input, key),
            (Kind::Varint, true) => <i64 as RawComparable<VLong>>::sort_key(input, key),
        }
    }
}

impl FlatKey {
    /// For the first `keys` fields of the root's sort order, if they are such.
    pub(super) fn of(plan: &Plan, keys: usize) -> Option<Self> {
        let Node::Record { layout, .. } = plan.root else {
            return Some(Self(vec![Field::of(&plan.root, false)?]));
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
            fields.push(Field::of(&member.node, key.descending)?);
        }
        Some(Self(fields))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn sort_key(&self, bytes: &[u8], key: &mut Vec<u8>) -> Option<()> {
        let input = &mut SliceInput::new(bytes);
        for field in &self.0 {
            let start = key.len();
            field.sort_key(input, key)?;
            if field.descending {
                invert(key, start);
            }
        }
        Some(())
    }
}
