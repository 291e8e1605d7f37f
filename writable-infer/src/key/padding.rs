//! Fields of no bytes, which stand for the steps of a hash that take in nothing.
//!
//! They are added last, so that samples keep their places, and are moved once the search is over.

use writable_core::schema::{Body, Condition, DefinitionId, Field, Scalar, Type};

use crate::layout::{Draft, fields_mut};

const STEM: &str = "hashPadding";

/// Adds one, and gives its place.
pub(super) fn add(fields: &mut Vec<Field>) -> usize {
    fields.push(Field::new(&format!("{STEM}{}", fields.len()), Scalar::Null.into()));
    fields.len() - 1
}

fn is_padding(field: &Field) -> bool {
    field.name.starts_with(STEM) && field.ty == Scalar::Null.into()
}

/// Moves them to where a schema allows: in a variant to where they are hashed, and in a struct
/// before a field that takes the rest of the bytes.
pub(super) fn arrange(draft: &mut Draft, id: DefinitionId) {
    let mut definition = draft[id].clone();
    let Some(mut order) = definition.order.take() else { return };
    let is_enum = matches!(definition.body, Body::Enum { .. });
    for (fields, keys) in fields_mut(&mut definition).into_iter().zip(&mut order.keys) {
        let own = fields.len() - fields.iter().rev().take_while(|it| is_padding(it)).count();
        let mut places: Vec<_> = (0..own).collect();
        if is_enum {
            let mut next = 0;
            for key in keys.iter() {
                match places.iter().position(|&place| place == key.index) {
                    Some(position) => next = position,
                    None => places.insert(next, key.index),
                }
                next += 1;
            }
        } else if own > 0 && takes_rest(draft, &fields[own - 1].ty, &mut vec![id]) {
            places.splice(own - 1..own - 1, own..fields.len());
        }
        if places.len() == own || places.len() != fields.len() {
            continue;
        }
        let moved = |old: &mut usize| *old = places.iter().take_while(|&it| it != old).count();
        *fields = places.iter().map(|&place| fields[place].clone()).collect();
        for field in fields {
            field.count_from.iter_mut().chain(&mut field.classes_from).for_each(moved);
            field.tag_from.iter_mut().for_each(|bits| moved(&mut bits.field));
            field.when.iter_mut().for_each(|when| renumber(when, &moved));
        }
        keys.iter_mut().for_each(|key| moved(&mut key.index));
        order.hash.fields.iter_mut().flatten().for_each(moved);
    }
    definition.order = Some(order);
    draft.set(id, definition);
}

fn renumber(condition: &mut Condition, moved: &impl Fn(&mut usize)) {
    match condition {
        Condition::Test { bits, .. } => moved(&mut bits.field),
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter_mut().for_each(|part| renumber(part, moved))
        }
        _ => {}
    }
}

fn takes_rest(draft: &Draft, ty: &Type, seen: &mut Vec<DefinitionId>) -> bool {
    match ty {
        Type::Meaning { wire: inner, .. } | Type::Nullable { item: inner, .. } => {
            takes_rest(draft, inner, seen)
        }
        Type::Named(id) if !seen.contains(id) => {
            seen.push(*id);
            draft[*id].variants().into_iter().any(|fields| {
                let last = fields.iter().rfind(|field| !is_padding(field));
                last.is_some_and(|field| takes_rest(draft, &field.ty, seen))
            })
        }
        _ => *ty == Type::Rest,
    }
}
