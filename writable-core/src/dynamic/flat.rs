//! The usual key, a plain struct of numbers and strings in wire order, needs no walk to be sorted.

use super::leaf::typed;
use super::plan::{Layout, Node};
use super::steps::Step;
use crate::compare::sort_key::invert;
use crate::io::SliceInput;
use crate::schema::model::{Scalar, StringCodec};
use crate::traits::RawComparable;

pub(super) struct FlatKey(Vec<Field>);

struct Field {
    leaf: Leaf,
    descending: bool,
}

enum Leaf {
    Scalar(Scalar),
    String(StringCodec),
}

impl FlatKey {
    pub(super) fn of(layout: &Layout) -> Option<Self> {
        let ([case], None, None) = (&layout.cases[..], layout.tag, layout.version) else {
            return None;
        };
        let field = |step: &Step| {
            let Step::Key { member, descending } = *step else { return None };
            let leaf = match case.members[member].node {
                Node::Scalar { scalar, .. } => Leaf::Scalar(scalar),
                Node::String(codec) => Leaf::String(codec),
                _ => return None,
            };
            Some(Field { leaf, descending })
        };
        case.steps.iter().map(field).collect::<Option<_>>().map(Self)
    }

    #[inline]
    pub(super) fn sort_key(&self, bytes: &[u8], key: &mut Vec<u8>) -> Option<()> {
        let input = &mut SliceInput::new(bytes);
        for field in &self.0 {
            let start = key.len();
            match field.leaf {
                Leaf::Scalar(scalar) => typed!(scalar, null => Some(()), <T, E> => {
                    <T as RawComparable<E>>::sort_key(input, key)
                }),
                Leaf::String(codec) => codec.sort_key(input, key),
            }?;
            if field.descending {
                invert(key, start);
            }
        }
        Some(())
    }
}
