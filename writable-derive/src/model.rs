//! The type being derived for. A struct is held as one variant with no name of its own.

use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Ident, Member};

use crate::attrs::{ContainerAttrs, FieldAttrs, Number, VariantAttrs};
use crate::errors::Errors;

pub(crate) struct Container<'a> {
    pub(crate) input: &'a DeriveInput,
    pub(crate) attrs: ContainerAttrs,
    pub(crate) variants: Vec<Variant<'a>>,
}

pub(crate) struct Variant<'a> {
    /// `None` for a struct.
    pub(crate) ident: Option<&'a Ident>,
    pub(crate) attrs: VariantAttrs,
    pub(crate) number: i64,
    /// In the order of declaration.
    pub(crate) fields: Vec<Field<'a>>,
}

pub(crate) struct Field<'a> {
    pub(crate) source: &'a syn::Field,
    pub(crate) member: Member,
    /// Its place in the declaration.
    pub(crate) position: usize,
    pub(crate) attrs: FieldAttrs,
}

/// A compared field.
#[derive(Clone, Copy)]
pub(crate) struct SortKey<'a> {
    pub(crate) field: &'a Field<'a>,
    /// Its place on the wire.
    pub(crate) index: usize,
    pub(crate) descending: bool,
}

impl<'a> Container<'a> {
    pub(crate) fn new(input: &'a DeriveInput, comparable: bool, errors: &mut Errors) -> Self {
        let attrs = ContainerAttrs::new(input, comparable, errors);
        let mut variants: Vec<Variant<'_>> = Vec::new();
        match &input.data {
            Data::Struct(data) => {
                let fields = fields(&data.fields, comparable, errors);
                let attrs = VariantAttrs::default();
                variants.push(Variant { ident: None, attrs, number: 0, fields });
            }
            Data::Enum(data) => {
                for source in &data.variants {
                    let next = variants.last().map_or(0, |last| last.number.saturating_add(1));
                    variants.push(Variant::new(source, next, comparable, errors));
                }
            }
            Data::Union(data) => {
                errors.add(data.union_token, "a union cannot be written: use an enum with a `tag`");
            }
        }
        Self { input, attrs, variants }
    }

    pub(crate) fn name(&self) -> String {
        self.input.ident.unraw().to_string()
    }

    pub(crate) fn is_enum(&self) -> bool {
        matches!(self.input.data, Data::Enum(_))
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &Field<'a>> {
        self.variants.iter().flat_map(|variant| &variant.fields)
    }

    /// The oldest version that is read, and the one that is written.
    pub(crate) fn versions(&self) -> Option<(i64, i64)> {
        let oldest = self.attrs.oldest.as_ref().map_or(0, |oldest| oldest.value);
        self.attrs.version.as_ref().map(|version| (oldest, version.value))
    }

    /// The hash's seed and multiplier.
    pub(crate) fn hash_constants(&self) -> (i32, i32) {
        let default_seed = if self.is_enum() { 0 } else { 17 };
        (self.attrs.hash.seed.unwrap_or(default_seed), self.attrs.hash.multiplier.unwrap_or(31))
    }

    /// The fields that `variant` sorts by, in order. Any that the checks refuse are left out.
    pub(crate) fn sort_keys(&self, variant: &'a Variant<'a>) -> Vec<SortKey<'a>> {
        let wire = variant.wire_fields().into_iter().enumerate();
        let compared = wire.filter(|(_, field)| field.is_compared());
        let keys: Vec<_> =
            compared.map(|(index, field)| SortKey { field, index, descending: false }).collect();
        let Some((_, order)) = &self.attrs.order else { return keys };
        let named = order.iter().filter_map(|sort| {
            let key = keys.iter().find(|key| key.field.is_named(&sort.member))?;
            Some(SortKey { descending: sort.descending, ..*key })
        });
        named.collect()
    }

    /// The fields that `variant`'s `hashCode` folds, in order.
    pub(crate) fn hashed_keys(&self, variant: &'a Variant<'a>) -> Vec<SortKey<'a>> {
        let keys = self.sort_keys(variant);
        let Some(listed) = &self.attrs.hash.fields else { return keys };
        let key = |member| keys.iter().find(|key| key.field.is_named(member)).copied();
        listed.iter().filter_map(key).collect()
    }
}

impl<'a> Variant<'a> {
    fn new(source: &'a syn::Variant, next: i64, comparable: bool, errors: &mut Errors) -> Self {
        let attrs = VariantAttrs::new(&source.attrs, comparable, errors);
        let number = match (&attrs.tag, &source.discriminant) {
            (Some(tag), _) => tag.value,
            (None, None) => next,
            (None, Some((_, value))) => match syn::parse2::<Number>(value.to_token_stream()) {
                Ok(number) => number.value,
                Err(_) => {
                    let message = "this discriminant is not a plain number, so it cannot be the \
                                   tag: add `#[writable(tag = N)]` to the variant";
                    errors.add(value, message);
                    next
                }
            },
        };
        let fields = fields(&source.fields, comparable, errors);
        Self { ident: Some(&source.ident), attrs, number, fields }
    }

    /// Its name in Java, and on the wire under `tag = name`.
    pub(crate) fn java_name(&self) -> String {
        match (&self.attrs.rename, self.ident) {
            (Some(name), _) => name.value(),
            (None, ident) => ident.map(|ident| ident.unraw().to_string()).unwrap_or_default(),
        }
    }

    /// The fields that some version has on the wire, in that order.
    pub(crate) fn wire_fields(&self) -> Vec<&Field<'a>> {
        let mut fields: Vec<_> = self.fields.iter().filter(|field| field.is_on_wire()).collect();
        fields.sort_by_key(|field| field.attrs.index.as_ref().map(|index| index.value));
        fields
    }
}

fn fields<'a>(source: &'a syn::Fields, comparable: bool, errors: &mut Errors) -> Vec<Field<'a>> {
    let field = |(position, (source, member)): (usize, (&'a syn::Field, Member))| Field {
        source,
        member,
        position,
        attrs: FieldAttrs::new(&source.attrs, comparable, errors),
    };
    source.iter().zip(source.members()).enumerate().map(field).collect()
}

impl Field<'_> {
    pub(crate) fn name(&self) -> String {
        member_name(&self.member)
    }

    pub(crate) fn is_named(&self, member: &Member) -> bool {
        self.name() == member_name(member)
    }

    pub(crate) fn is_on_wire(&self) -> bool {
        self.attrs.skip.is_none()
    }

    pub(crate) fn is_compared(&self) -> bool {
        self.is_on_wire() && self.attrs.ignore.is_none()
    }

    /// Whether only some versions have it.
    pub(crate) fn is_versioned(&self) -> bool {
        self.attrs.since.is_some() || self.attrs.until.is_some()
    }

    /// Whether it is spelled like a string that is always there, as a `Text`. This is a guess.
    pub(crate) fn looks_like_text(&self) -> bool {
        let is_plain = self.is_on_wire() && !self.is_versioned() && self.attrs.with.is_none();
        is_plain && is_string(&self.source.ty)
    }

    /// What an error about the whole field points at.
    pub(crate) fn anchor(&self) -> &dyn ToTokens {
        self.source.ident.as_ref().map_or(&self.source.ty, |ident| ident)
    }
}

fn is_string(ty: &syn::Type) -> bool {
    match ty {
        syn::Type::Group(group) => is_string(&group.elem),
        syn::Type::Reference(reference) => is_string(&reference.elem),
        syn::Type::Path(ty) => ty.path.is_ident("String") || ty.path.is_ident("str"),
        _ => false,
    }
}

pub(crate) fn member_name(member: &Member) -> String {
    match member {
        Member::Named(ident) => ident.unraw().to_string(),
        Member::Unnamed(index) => index.index.to_string(),
    }
}
