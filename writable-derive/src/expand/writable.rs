//! `impl Writable`.

use proc_macro2::TokenStream;
use quote::quote;

use super::names::{Names, as_trait, binding, presence, tag_of};
use super::schema;
use crate::model::{Field, Variant};

pub(super) fn expand(names: &Names<'_>) -> TokenStream {
    let container = names.container;
    let head = names.impl_value_trait("Writable");
    let java_class = container.attrs.java_class.as_ref().map_or(container.name(), |c| c.value());
    let fixed_size = fixed_size(names);
    let constants = constants(names);
    let write = names.match_self(|variant| write(names, variant));
    let skip = names.read_variant(|variant| skip(names, variant));
    let describe = schema::describe(names, &java_class);
    quote! {
        #head {
            const JAVA_CLASS: ::core::option::Option<&'static ::core::primitive::str> =
                ::core::option::Option::Some(#java_class);
            #fixed_size
            #constants

            #[inline]
            fn write_to<__O: __core::DataOutput>(&self, __out: &mut __O) -> __core::Result<()> {
                #write
            }

            #[inline]
            fn skip_value<'__de, __I: __core::DataInput<'__de>>(__input: &mut __I) -> __core::Result<()> {
                #skip
            }

            #[inline]
            fn describe(__builder: &mut __private::SchemaBuilder) -> __private::Type {
                #describe
            }
        }
    }
}

/// A tag or a version must be checked even when skipping, so such a type has no fixed size.
fn fixed_size(names: &Names<'_>) -> Option<TokenStream> {
    let container = names.container;
    let fields = container.fields().filter(|field| field.is_on_wire());
    let fields = fields.map(|field| as_trait(field, "Writable"));
    (!container.is_enum() && container.versions().is_none()).then(|| {
        quote! {
            const FIXED_SIZE: ::core::option::Option<::core::primitive::usize> =
                __private::total_size(&[#(#fields::FIXED_SIZE),*]);
        }
    })
}

/// What `EnumSetWritable` needs to know of an enum with no fields.
fn constants(names: &Names<'_>) -> Option<TokenStream> {
    let container = names.container;
    let tag = names.tag().filter(|_| container.fields().next().is_none())?;
    let constants = container.variants.iter().map(tag_of);
    Some(quote! {
        const CONSTANTS: ::core::option::Option<(
            __private::Tag,
            &'static [(::core::primitive::i32, &'static ::core::primitive::str)],
        )> = ::core::option::Option::Some((#tag, &[#(#constants),*]));
    })
}

fn write(names: &Names<'_>, variant: &Variant<'_>) -> TokenStream {
    let version = names.version().into_iter();
    let (tag, tag_value) = (names.tag().into_iter(), tag_of(variant));
    let current = names.container.versions().map(|(_, current)| current);
    let is_current = |field: &&Field<'_>| {
        field.attrs.until.as_ref().is_none_or(|until| Some(until.value) == current)
    };
    let fields = variant.wire_fields().into_iter().filter(is_current).map(|field| {
        let (writable, value) = (as_trait(field, "Writable"), binding(field, "a"));
        let place = names.place(variant, field);
        quote!(__private::at(#writable::write_to(#value, __out), #place)?;)
    });
    quote! {
        #(#version.write(__out)?;)*
        #(#tag.write(#tag_value, __out)?;)*
        #(#fields)*
        ::core::result::Result::Ok(())
    }
}

fn skip(names: &Names<'_>, variant: &Variant<'_>) -> TokenStream {
    let fields = variant.wire_fields().into_iter().map(|field| {
        let (skip, place) =
            (skip_field(field, "__input", "__version"), names.place(variant, field));
        quote!(__private::at(#skip, #place)?;)
    });
    quote!(#(#fields)* ::core::result::Result::Ok(()))
}

/// Moves `input` past the field, if the data's `version` has it. Gives a `Result<()>`.
pub(super) fn skip_field(field: &Field<'_>, input: &str, version: &str) -> TokenStream {
    let [input, version] = [input, version].map(|name| quote::format_ident!("{name}"));
    let writable = as_trait(field, "Writable");
    let skip = quote!(#writable::skip_value(#input));
    match presence(field, &quote!(#version)) {
        Some(present) => quote!(if #present { #skip } else { ::core::result::Result::Ok(()) }),
        None => skip,
    }
}
