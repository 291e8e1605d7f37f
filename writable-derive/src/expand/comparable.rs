//! `impl WritableComparable`: order and hashes of decoded values.

use proc_macro2::TokenStream;
use quote::quote;

use super::names::{Names, as_trait, binding, number, path, pattern};
use crate::model::{SortKey, Variant};

pub(super) fn expand(names: &Names<'_>) -> TokenStream {
    let container = names.container;
    let head = names.impl_value_trait("WritableComparable");
    let same_variant = container.variants.iter().map(|variant| {
        let (a, b) = (pattern(variant, "a"), pattern(variant, "b"));
        let compare = compare(&container.sort_keys(variant));
        quote!((#a, #b) => { #compare })
    });
    let different_variants = (container.variants.len() > 1).then(|| {
        let (a, b) =
            (variant_number(names, &quote!(self)), variant_number(names, &quote!(__other)));
        quote!(_ => ::core::cmp::Ord::cmp(&#a, &#b),)
    });
    let hash_code =
        names.match_self(|variant| hash_code(names, variant, &container.hashed_keys(variant)));
    let hash_key = names.match_self(|variant| hash_key(variant, &container.sort_keys(variant)));
    quote! {
        #head {
            #[inline]
            fn compare(&self, __other: &Self) -> ::core::cmp::Ordering {
                match (self, __other) { #(#same_variant)* #different_variants }
            }

            #[inline]
            fn hash_code(&self) -> ::core::primitive::i32 {
                #hash_code
            }

            #[inline]
            fn hash_key<__H: ::core::hash::Hasher>(&self, __state: &mut __H) {
                #hash_key
            }
        }
    }
}

fn variant_number(names: &Names<'_>, value: &TokenStream) -> TokenStream {
    let paths = names.container.variants.iter().map(path);
    let numbers = names.container.variants.iter().map(|variant| number(variant.number));
    quote!(match #value { #(#paths { .. } => #numbers,)* })
}

/// Compares the fields bound under the prefixes `a` and `b`.
pub(super) fn compare(keys: &[SortKey<'_>]) -> TokenStream {
    let steps = keys.iter().map(|key| {
        let comparable = as_trait(key.field, "WritableComparable");
        let prefixes = if key.descending { ["b", "a"] } else { ["a", "b"] };
        let [first, second] = prefixes.map(|prefix| binding(key.field, prefix));
        quote! {
            match #comparable::compare(#first, #second) {
                ::core::cmp::Ordering::Equal => {}
                __unequal => return __unequal,
            }
        }
    });
    quote!(#(#steps)* ::core::cmp::Ordering::Equal)
}

/// Hashes the fields bound under the prefix `a`.
pub(super) fn hash_code(
    names: &Names<'_>,
    variant: &Variant<'_>,
    keys: &[SortKey<'_>],
) -> TokenStream {
    let (seed, multiplier) = names.container.hash_constants();
    let by_name = names.container.attrs.hash.by_name;
    let tag = if by_name { string_hash(&variant.java_name()).into() } else { variant.number };
    let tag = variant.ident.map(|_| number(tag)).map(|number| quote!(#number));
    let fields = keys.iter().map(|key| {
        let (comparable, value) =
            (as_trait(key.field, "WritableComparable"), binding(key.field, "a"));
        quote!(#comparable::hash_code(#value))
    });
    let parts = tag.into_iter().chain(fields);
    quote! {
        let __hash = #seed;
        #(let __hash = __private::mix(__hash, #multiplier, #parts);)*
        __hash
    }
}

/// Java's `String.hashCode`, worked out here so that a name costs no more than a number.
fn string_hash(name: &str) -> i32 {
    name.encode_utf16().fold(0, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
}

fn hash_key(variant: &Variant<'_>, keys: &[SortKey<'_>]) -> TokenStream {
    let tag = variant.ident.map(|_| number(variant.number)).into_iter();
    let fields = keys.iter().map(|key| {
        let (comparable, value) =
            (as_trait(key.field, "WritableComparable"), binding(key.field, "a"));
        quote!(#comparable::hash_key(#value, __state);)
    });
    quote!(#(::core::hash::Hasher::write_i32(__state, #tag);)* #(#fields)*)
}
