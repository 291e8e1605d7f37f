//! `impl Readable`.

use proc_macro2::TokenStream;
use quote::quote;

use super::names::{Names, as_trait, binding, pattern, presence};
use crate::model::{Field, Variant};

pub(super) fn expand(names: &Names<'_>) -> TokenStream {
    let head = names.impl_value_trait("Readable");
    let read_from = names.read_variant(|variant| {
        let value = read_new(names, variant);
        quote!(::core::result::Result::Ok(#value))
    });
    let read_fields = names.read_variant(|variant| read_in_place(names, variant));
    quote! {
        #head {
            #[inline]
            fn read_from<__I: __core::DataInput<'__de>>(__input: &mut __I) -> __core::Result<Self> {
                #read_from
            }

            #[inline]
            fn read_fields<__I: __core::DataInput<'__de>>(&mut self, __input: &mut __I) -> __core::Result<()> {
                #read_fields
            }
        }
    }
}

fn read_new(names: &Names<'_>, variant: &Variant<'_>) -> TokenStream {
    let fields = each_field(variant, |field| {
        let (readable, place) = (as_trait(field, "Readable"), names.place(variant, field));
        let read = quote!(__private::at(#readable::read_from(__input), #place)?);
        let (local, value) = (binding(field, "a"), if_present(field, read, default(field)));
        quote!(let #local = #value;)
    });
    let value = pattern(variant, "a");
    quote!({ #fields #value })
}

fn read_in_place(names: &Names<'_>, variant: &Variant<'_>) -> TokenStream {
    let fields = each_field(variant, |field| {
        let (readable, place) = (as_trait(field, "Readable"), names.place(variant, field));
        let (local, default) = (binding(field, "a"), default(field));
        let read = quote!(__private::at(#readable::read_fields(#local, __input), #place)?;);
        if_present(field, read, quote!(*#local = #default;))
    });
    let pattern = pattern(variant, "a");
    let other_variants = (names.container.variants.len() > 1).then(|| {
        let value = read_new(names, variant);
        quote!(_ => *self = #value,)
    });
    quote! {
        match self {
            #pattern => { #fields }
            #other_variants
        }
        ::core::result::Result::Ok(())
    }
}

/// `read` for each field in reading order, with a hint to the input before each run of texts.
fn each_field(variant: &Variant<'_>, read: impl Fn(&Field<'_>) -> TokenStream) -> TokenStream {
    let mut fields = variant.wire_fields();
    fields.extend(variant.fields.iter().filter(|field| !field.is_on_wire()));
    let runs = fields.chunk_by(|a, b| a.looks_like_text() && b.looks_like_text()).map(|run| {
        let (count, reads) = (run.len(), run.iter().map(|field| read(field)));
        let hint = (count > 1).then(|| quote!(__core::DataInput::expect_texts(__input, #count);));
        quote!(#hint #(#reads)*)
    });
    runs.collect()
}

fn if_present(field: &Field<'_>, present: TokenStream, absent: TokenStream) -> TokenStream {
    match presence(field, &quote!(__version)) {
        Some(test) => quote!(if #test { #present } else { #absent }),
        None if field.is_on_wire() => present,
        None => absent,
    }
}

fn default(field: &Field<'_>) -> TokenStream {
    let ty = &field.source.ty;
    match &field.attrs.default {
        Some(function) => quote!(#function()),
        None => quote!(<#ty as ::core::default::Default>::default()),
    }
}
