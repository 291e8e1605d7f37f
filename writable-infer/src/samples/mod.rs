//! Records of a draft's types, for the machine to read.
//!
//! A sample's shape is fixed: its lengths, nulls, variants and strings. Its numbers can be made
//! symbols, and then what the machine finds holds for all their values.

mod case;
mod classes;
mod deep;
mod encode;
mod links;
mod mixing;
mod pairs;
mod possible;
mod specimens;
mod strings;
mod together;
mod wholes;

use std::hash::{Hash, Hasher};

use hashbrown::HashMap;
use writable_core::schema::Scalar;

pub(crate) use self::case::Case;
pub(crate) use self::classes::class_meant;
pub(crate) use self::encode::{encode, shortened_lengths};
pub(crate) use self::links::{decides_in_older_versions, is_source};
pub(crate) use self::pairs::{Pair, Sampler};
pub(crate) use self::possible::{can_have_tag, can_hold_anything};
pub(crate) use self::wholes::is_whole;
use crate::classfile::Name;
use crate::key::scalars;
use crate::machine::wire;
use crate::terms::{Node, Term, Terms};

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Sample {
    /// Its value is signed, whatever the scalar is. One that `is_shape` is never made a symbol.
    Number {
        scalar: Scalar,
        value: Term,
        is_shape: bool,
    },
    Text(Name),
    Bytes(Vec<u8>),
    /// The bytes of a type whose content is not followed.
    Specimen(Vec<u8>),
    /// A constant that has parts on the wire, and the long that it gives to a hash that spreads.
    Whole {
        wire: Box<Sample>,
        wide: Term,
    },
    /// A null, or a field that is not there.
    Absent,
    Present(Box<Sample>),
    /// Those of a list, or the keys and values of a map in turn.
    Items(Vec<Sample>),
    /// The place of the variant, which is 0 for a struct, the fields, and any version.
    Record(usize, Vec<Sample>, Option<i32>),
}

/// How much a field of a record holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Fullness {
    Absent,
    Empty,
    Full,
}

impl Sample {
    /// A record's field, which is [`Present`](Self::Present) or [`Absent`](Self::Absent).
    pub(crate) fn field(&self, index: usize) -> &Self {
        match self {
            Self::Record(_, values, _) if index < values.len() => &values[index],
            _ => &Self::Absent,
        }
    }

    /// That of each field of a record.
    pub(crate) fn fullness(&self) -> Vec<Fullness> {
        let Self::Record(_, fields, _) = self else { return Vec::new() };
        let of = |field: &Self| match field {
            Self::Present(value) if value.is_empty() => Fullness::Empty,
            Self::Present(_) => Fullness::Full,
            _ => Fullness::Absent,
        };
        fields.iter().map(of).collect()
    }

    /// Whether it is a null, or has no items, fields, bytes or characters.
    fn is_empty(&self) -> bool {
        match self {
            Self::Text(text) => text.is_empty(),
            Self::Bytes(bytes) => bytes.is_empty(),
            Self::Items(parts) | Self::Record(_, parts, _) => parts.is_empty(),
            _ => *self == Self::Absent,
        }
    }

    fn pin(&mut self) {
        match self {
            Self::Number { is_shape, .. } => *is_shape = true,
            Self::Present(inner) => inner.pin(),
            Self::Items(parts) | Self::Record(_, parts, _) => parts.iter_mut().for_each(Self::pin),
            _ => {}
        }
    }

    /// About how many values it holds.
    pub(crate) fn weight(&self) -> usize {
        match self {
            Self::Present(inner) => inner.weight(),
            Self::Items(parts) | Self::Record(_, parts, _) => {
                1 + parts.iter().map(Self::weight).sum::<usize>()
            }
            _ => 1,
        }
    }
}

impl Hash for Sample {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Number { value, .. } => value.hash(state),
            Self::Text(text) => text.hash(state),
            Self::Bytes(bytes) | Self::Specimen(bytes) => bytes.hash(state),
            Self::Absent => {}
            Self::Present(inner) | Self::Whole { wire: inner, .. } => inner.hash(state),
            Self::Items(items) => items.hash(state),
            Self::Record(variant, fields, _) => (variant, fields).hash(state),
        }
    }
}

/// A longer list shows where code stops looking, for which constants are enough.
const MAX_SYMBOLIC: usize = 16;

/// Keeps the numbers that are compared with such a list constant too: how a symbol relates to a
/// constant has no normal form, so a proof would fail on it.
pub(crate) fn pin_beside_long_lists(left: &mut Sample, right: &mut Sample) {
    match (left, right) {
        (Sample::Items(left), Sample::Items(right))
            if left.len().max(right.len()) > MAX_SYMBOLIC =>
        {
            left.iter_mut().chain(right).for_each(Sample::pin)
        }
        (Sample::Present(left), Sample::Present(right)) => pin_beside_long_lists(left, right),
        (Sample::Items(left), Sample::Items(right))
        | (Sample::Record(_, left, _), Sample::Record(_, right, _)) => {
            left.iter_mut().zip(right).for_each(|(left, right)| pin_beside_long_lists(left, right))
        }
        _ => {}
    }
}

/// One symbol for each place in each of two keys.
#[derive(Default)]
pub(crate) struct Symbols(HashMap<(Vec<usize>, u32, bool), Term>);

impl Symbols {
    /// Puts symbols in the place of the numbers below `path`, or only of those of a fixed size.
    pub(crate) fn replace(
        &mut self,
        terms: &mut Terms,
        sample: &mut Sample,
        path: &mut Vec<usize>,
        varints_too: bool,
    ) {
        match sample {
            Sample::Number { scalar, value, is_shape: false } => {
                let (kind, size) = wire::kind_and_size(*scalar);
                if size.is_some() || varints_too {
                    let range = wire::range(scalars::signed(*scalar));
                    let key =
                        (path.clone(), size.map_or(kind as u32 + 16, u32::from), kind.is_float());
                    *value = *self
                        .0
                        .entry(key)
                        .or_insert_with(|| terms.fresh(|id| Node::Input(id, kind, range)));
                }
            }
            Sample::Present(inner) => self.replace(terms, inner, path, varints_too),
            Sample::Items(items) if items.len() > MAX_SYMBOLIC => {}
            Sample::Items(parts) | Sample::Record(_, parts, _) => {
                for (index, part) in parts.iter_mut().enumerate() {
                    path.push(index);
                    self.replace(terms, part, path, varints_too);
                    path.pop();
                }
            }
            _ => {}
        }
    }
}
