//! What a hash that spreads needs of the classes inside it, beyond their own `hashCode`.

use writable_core::schema::{DefinitionId, HashKind, Scalar, Type};

use super::Search;
use super::hash::NOT_POLYNOMIAL;
use crate::layout::{fields_mut, parts_mut};
use crate::machine::Run;
use crate::samples::Sample;
use crate::terms::Term;

/// Of how many fields of bytes both types are tried, in every combination.
const MAX_AMBIGUOUS: usize = 8;

/// A sample whose hash takes in a class around it, and can be proved only once that is known.
pub(super) struct Postponed {
    pub(super) id: DefinitionId,
    pub(super) sample: Sample,
    /// What Java gives.
    pub(super) hash: Term,
}

/// A field, by its definition, its variant and its place.
type Place = (DefinitionId, usize, usize);

/// `[u8; N]` for `bytes<N>`. The two have one order and one `hashCode`, but spread otherwise.
fn as_array(ty: &Type) -> Option<Type> {
    let mut ty = ty.clone();
    match ty {
        Type::FixedBytes(length) => {
            return Some(Type::Array { item: Box::new(Scalar::U8.into()), length });
        }
        Type::List { .. } | Type::Array { .. } | Type::Nullable { .. } => {}
        Type::Meaning { ref wire, .. } if matches!(**wire, Type::Nullable { .. }) => {}
        _ => return None,
    }
    for part in parts_mut(&mut ty) {
        *part = as_array(part)?;
    }
    Some(ty)
}

impl Search<'_, '_> {
    /// Takes bytes in the classes inside `ty` for arrays, in the first way that `fits`.
    pub(super) fn retype_bytes(&mut self, ty: &Type, fits: impl Fn(&mut Self) -> bool) -> bool {
        let mut places = Vec::new();
        self.find_ambiguous(ty, &mut Vec::new(), &mut places);
        places.truncate(MAX_AMBIGUOUS);
        let before: Vec<_> = places.iter().map(|&(id, ..)| (id, self.draft[id].clone())).collect();
        for chosen in 1..1u32 << places.len() {
            for (bit, &(id, variant, index)) in places.iter().enumerate() {
                let mut definition = self.draft[id].clone();
                let field = &mut fields_mut(&mut definition).swap_remove(variant)[index];
                if let Some(array) = as_array(&field.ty).filter(|_| chosen >> bit & 1 == 1) {
                    field.ty = array;
                    self.draft.set(id, definition);
                }
            }
            if self.machine.spend(16_384).is_ok() && fits(self) {
                return true;
            }
            for (id, definition) in &before {
                self.draft.set(*id, definition.clone());
            }
        }
        false
    }

    /// A class that spreads has already decided on all that it hashes.
    fn find_ambiguous(&self, ty: &Type, seen: &mut Vec<DefinitionId>, places: &mut Vec<Place>) {
        for child in ty.children() {
            self.find_ambiguous(child, seen, places);
        }
        let Some(id) = ty.definition().filter(|id| !seen.contains(id)) else { return };
        seen.push(id);
        let definition = &self.draft[id];
        let Some(order) = &definition.order else { return };
        if order.hash.kind != HashKind::Polynomial {
            return;
        }
        for (variant, fields) in definition.variants().into_iter().enumerate() {
            for index in order.hash.places(&order.keys[variant], None) {
                if as_array(&fields[index].ty).is_some() {
                    places.push((id, variant, index));
                }
                self.find_ambiguous(&fields[index].ty, seen, places);
            }
        }
    }

    /// Any hash may rest on one that fails here, so then none is kept.
    pub(super) fn prove_postponed(&mut self) -> Run<()> {
        let mut all = std::mem::take(&mut self.postponed);
        all.retain(|it| {
            self.draft[it.id].order.as_ref().is_some_and(|it| it.hash.kind != HashKind::Custom)
        });
        let holds = |search: &mut Self, it: &Postponed| {
            search.oracle(None).hash(&Type::Named(it.id), &it.sample) == Some(it.hash)
        };
        let Some(failed) = all.iter().find(|it| !holds(self, it)) else { return Ok(()) };
        for &settled in self.refusals.keys() {
            let mut definition = self.draft[settled].clone();
            if let Some(order) = &mut definition.order {
                order.hash = super::unknown_hash(&definition.body);
            }
            self.draft.set(settled, definition);
        }
        self.place = (self.draft[failed.id].java_class.as_str().into(), "hashCode");
        Err(self.refuse(NOT_POLYNOMIAL))
    }

    /// A class inside this one may hold it again, and spread bytes that this one only hashes.
    pub(super) fn retype_own_bytes(&mut self, id: DefinitionId) {
        let owed = std::mem::take(&mut self.postponed);
        let fits = |search: &mut Self| {
            owed.iter().all(|it| {
                let mut oracle = search.oracle(Some(id));
                oracle.hash(&Type::Named(it.id), &it.sample).is_none_or(|own| own == it.hash)
            })
        };
        if !fits(self) {
            self.retype_bytes(&Type::Named(id), fits);
        }
        self.postponed = owed;
    }
}
