//! Records that differ in one field, from which an order or a hash is guessed before it is proved.

use hashbrown::HashSet;
use writable_core::schema::{Body, DefinitionId, Field, Scalar, Type};

use super::Search;
use crate::machine::Run;
use crate::samples::{Case, Pair, Sample, Sampler, can_have_tag, can_hold_anything};

/// Two values of a field, and two records that have them.
pub(super) struct Experiment {
    pub(super) values: Pair,
    pub(super) records: Pair,
}

fn field_of(record: &Sample, index: usize) -> Option<&Sample> {
    let Sample::Present(value) = record.field(index) else { return None };
    Some(value)
}

impl Search<'_, '_> {
    /// A list's count changes with it, unless the fields that are `held` must stay the same.
    pub(super) fn experiments(
        &mut self,
        case: &Case,
        index: usize,
        held: &[usize],
    ) -> Vec<Experiment> {
        let sampler = Sampler::new(self.draft, &mut self.machine.terms);
        let experiment = |pair| {
            let [left, right] = case.embed(&sampler, &[(index, pair)])?;
            let values = [field_of(&left, index)?.clone(), field_of(&right, index)?.clone()];
            let is_fair = held.iter().all(|&it| field_of(&left, it) == field_of(&right, it));
            is_fair.then_some(Experiment { values, records: [left, right] })
        };
        case.pairs[index].iter().filter_map(experiment).collect()
    }

    /// Refuses a field of which Java took no two values, as it would only seem to be ignored.
    pub(super) fn check_tried(
        &self,
        id: DefinitionId,
        fields: &[Field],
        index: usize,
        is_tried: bool,
    ) -> Run<()> {
        let field = &fields[index];
        if is_tried
            || self.is_constant(id, field, 0)
            || field.is_linked() && !can_hold_anything(fields, index)
            || self.has_only_a_tag(fields, index)
        {
            return Ok(());
        }
        Err(self.refuse(format_args!(
            "it takes no two of the values of `{}` that were tried",
            field.name
        )))
    }

    /// The same for each field of a variant, given the records that Java took, and the pairs.
    pub(super) fn check_all_tried(
        &mut self,
        id: DefinitionId,
        case: &Case,
        variant: usize,
        taken: &HashSet<&Sample>,
        takes: impl Fn(&Pair) -> bool,
    ) -> Run<()> {
        let fields = self.draft[id].variants()[variant].to_vec();
        let counts = |it: &Experiment| it.values[0] != it.values[1] && takes(&it.records);
        (0..fields.len()).try_for_each(|index| {
            let is_tried = self.experiments(case, index, &[]).iter().any(counts);
            self.check_tried(id, &fields, index, is_tried)?;
            self.check_seen(id, &fields, index, taken)
        })
    }

    /// A field with only one value may still be compared, by whether it is there.
    fn check_seen(
        &self,
        id: DefinitionId,
        fields: &[Field],
        index: usize,
        taken: &HashSet<&Sample>,
    ) -> Run<()> {
        let field = &fields[index];
        if field.when.is_none()
            || self.is_outdated(id, field)
            || taken.iter().any(|record| field_of(record, index).is_some())
            || !can_hold_anything(fields, index)
        {
            return Ok(());
        }
        Err(self.refuse(format_args!("it takes no record that has `{}`", field.name)))
    }

    /// Whether another field holds this one's tag, and picks only variants that hold nothing.
    fn has_only_a_tag(&self, fields: &[Field], index: usize) -> bool {
        let Some(id) = fields[index].ty.definition() else { return false };
        let Body::Enum { variants, .. } = &self.draft[id].body else { return false };
        let mut tags = Vec::new();
        for variant in variants {
            if !variant.fields.iter().all(|field| self.is_constant(id, field, 0)) {
                tags.push(variant.number.into());
            }
        }
        !can_have_tag(fields, index, &tags)
    }

    fn is_outdated(&self, id: DefinitionId, field: &Field) -> bool {
        let Body::Struct { version: Some(version), .. } = self.draft[id].body else { return false };
        !field.is_in(version.current)
    }

    /// Whether all records of the current version have the same in this field.
    fn is_constant(&self, id: DefinitionId, field: &Field, depth: usize) -> bool {
        if self.is_outdated(id, field) {
            return true;
        }
        let mut ty = &field.ty;
        // Its length is another field's, which is tried itself.
        if let (Type::List { item, .. }, [_, ..]) = (ty, &field.count_from[..]) {
            ty = item;
        }
        while let Type::Array { item, length: 1.. }
        | Type::Sized { item, .. }
        | Type::Meaning { wire: item, .. } = ty
        {
            ty = item;
        }
        match *ty {
            Type::Scalar { scalar: Scalar::Null, .. }
            | Type::FixedBytes(0)
            | Type::Magic(_)
            | Type::Array { .. } => true,
            Type::Named(inner) if depth < 4 => {
                let [fields] = self.draft[inner].variants()[..] else { return false };
                fields.iter().all(|it| {
                    it.count_from.iter().any(|&count| self.is_outdated(inner, &fields[count]))
                        || self.is_constant(inner, it, depth + 1)
                })
            }
            _ => false,
        }
    }
}
