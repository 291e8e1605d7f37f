//! What lies directly inside a type or a definition.

#![allow(missing_docs)]

use crate::schema::model::{Body, Definition, DefinitionId, Field, Type};

/// Serves shared and mutable references alike.
macro_rules! children {
    ($ty:expr, $iter:ident) => {
        match $ty {
            Type::List { item, .. }
            | Type::Set { item, .. }
            | Type::Nullable { item, .. }
            | Type::Array { item, .. }
            | Type::TwoDArray(item)
            | Type::Compressed(item) => vec![item],
            Type::Map { key, value, .. } => vec![key, value],
            Type::Tuple(types)
            | Type::MapWritable { classes: types, .. }
            | Type::ObjectWritable { classes: types } => types.$iter().collect(),
            _ => Vec::new(),
        }
    };
}

pub fn children(ty: &Type) -> Vec<&Type> {
    children!(ty, iter)
}

pub fn children_mut(ty: &mut Type) -> Vec<&mut Type> {
    children!(ty, iter_mut)
}

/// The definition that the type itself names.
pub fn reference(ty: &Type) -> Option<DefinitionId> {
    match ty {
        Type::Named(id) | Type::EnumSet(Some(id)) => Some(*id),
        _ => None,
    }
}

/// The fields of each variant. A struct counts as one variant.
pub fn variants(definition: &Definition) -> Vec<&[Field]> {
    match &definition.body {
        Body::Struct { fields, .. } => vec![fields],
        Body::Enum { variants, .. } => variants.iter().map(|variant| &*variant.fields).collect(),
    }
}

pub fn field_types(definition: &Definition) -> impl Iterator<Item = &Type> {
    variants(definition).into_iter().flatten().map(|field| &field.ty)
}

pub fn field_types_mut(definition: &mut Definition) -> Vec<&mut Type> {
    let fields: Vec<_> = match &mut definition.body {
        Body::Struct { fields, .. } => fields.iter_mut().collect(),
        Body::Enum { variants, .. } => {
            variants.iter_mut().flat_map(|each| &mut each.fields).collect()
        }
    };
    fields.into_iter().map(|field| &mut field.ty).collect()
}
