//! What `hash(spread)` gives to samples.

use writable_core::schema::{Body, DefinitionId, Meaning, Scalar, Type};

use super::expected::{Oracle, as_items};
use crate::classfile::{Cast, Kind, Operator};
use crate::machine::wire;
use crate::samples::Sample;
use crate::terms::Term;

impl Oracle<'_, '_> {
    pub(super) fn record_spread(
        &mut self,
        id: DefinitionId,
        variant: usize,
        values: &[Sample],
    ) -> Option<Term> {
        let mut parts = self.hashed_parts(id, variant, values, Self::optional_wide)?;
        if let Body::Enum { .. } = self.draft[id].body {
            parts[0] = self.machine.terms.cast(Kind::Int, Cast::To(Kind::Long), parts[0]);
        }
        Some(self.machine.terms.spread(&parts))
    }

    pub(super) fn optional_wide(&mut self, ty: &Type, sample: &Sample) -> Option<Term> {
        match sample {
            Sample::Present(inner) => self.wide(ty, inner),
            _ => (*sample == Sample::Absent).then(|| self.machine.terms.number(Kind::Long, 0)),
        }
    }

    /// The long that a value gives to a hash that spreads.
    fn wide(&mut self, ty: &Type, sample: &Sample) -> Option<Term> {
        match (ty, sample) {
            (Type::Meaning { meaning: Meaning::NullsLast, wire }, _) => self.wide(wire, sample),
            (_, &Sample::Whole { wide, .. }) => Some(wide),
            (
                Type::Meaning { meaning: Meaning::UnsignedZero, wire },
                &Sample::Number { scalar, value, is_shape },
            ) => {
                let (kind, terms) = (wire::kind_and_size(scalar).0, &mut self.machine.terms);
                let zero = terms.number(kind, 0);
                let value = terms.binary(Operator::Add, kind, value, zero);
                self.wide(wire, &Sample::Number { scalar, value, is_shape })
            }
            (Type::Meaning { meaning: Meaning::BigInteger, .. }, _) => None,
            (Type::Meaning { meaning: Meaning::Uuid, .. }, _) => {
                self.wide(&Type::Array { item: Box::new(Scalar::I64.into()), length: 2 }, sample)
            }
            (Type::Nullable { item, .. }, _) => self.optional_wide(item, sample),
            (_, &Sample::Number { scalar, value, .. })
                if wire::kind_and_size(scalar).0.is_wide() =>
            {
                let is_double = wire::kind_and_size(scalar).0.is_float();
                Some(if is_double {
                    self.machine.terms.cast(Kind::Double, Cast::Bits, value)
                } else {
                    value
                })
            }
            (Type::List { item, .. } | Type::Array { item, .. }, Sample::Bytes(bytes)) => {
                let items = as_items(&mut self.machine.terms, item, bytes)?;
                self.wide(ty, &items)
            }
            (
                Type::List { item, .. } | Type::Array { item, .. } | Type::Terminated { item, .. },
                Sample::Items(items),
            ) => {
                let parts =
                    items.iter().map(|each| self.wide(item, each)).collect::<Option<Vec<_>>>()?;
                Some(self.machine.terms.spread(&parts))
            }
            (Type::Named(id), _) if self.open.contains(id) => {
                self.spreads_open = true;
                None
            }
            (Type::Named(id), Sample::Record(variant, values, _)) => {
                self.record_spread(*id, *variant, values)
            }
            _ => {
                let hash = self.hash(ty, sample)?;
                Some(self.machine.terms.cast(Kind::Int, Cast::To(Kind::Long), hash))
            }
        }
    }
}
