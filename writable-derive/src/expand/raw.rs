//! `impl RawComparable`: the order of serialized values, and the keys that feed the radix sort.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::names::{Names, as_trait, binding};
use super::writable::skip_field;
use crate::model::{Field, SortKey, Variant};

/// One move through a serialized value.
enum Step<'a> {
    /// Remembers where a field starts, as it sorts after one that lies beyond it.
    Mark(&'a Field<'a>),
    Skip(&'a Field<'a>),
    /// Compares at the cursor, or at the field's mark.
    Compare {
        key: SortKey<'a>,
        marked: bool,
    },
}

/// Reaches each key as late as possible. With `to_end`, the cursor finishes past the value.
fn plan<'a>(variant: &'a Variant<'a>, keys: &[SortKey<'a>], to_end: bool) -> Vec<Step<'a>> {
    let fields = variant.wire_fields();
    let mut steps = Vec::new();
    let mut cursor = 0;
    for &key in keys {
        for (index, &field) in fields.iter().enumerate().take(key.index).skip(cursor) {
            steps.extend(keys.iter().any(|key| key.index == index).then_some(Step::Mark(field)));
            steps.push(Step::Skip(field));
        }
        steps.push(Step::Compare { key, marked: key.index < cursor });
        cursor = cursor.max(key.index + 1);
    }
    if to_end {
        steps.extend(fields[cursor..].iter().map(|field| Step::Skip(field)));
    }
    steps
}

pub(super) fn expand(names: &Names<'_>) -> TokenStream {
    let container = names.container;
    let head = names.impl_value_trait("RawComparable");
    let compare_body = |variant| compare(names, variant, &container.sort_keys(variant), true);
    let sort_key_body = |variant| sort_key(names, variant, &container.sort_keys(variant));
    let (compare_raw, sort_key) = if container.is_enum() {
        let (tag_a, tag_b) = (names.read_tag(&quote!(__a)), names.read_tag(&quote!(__b)));
        let ranks = ranks(names);
        let compare = names.match_position(&quote!(__tag_a), compare_body);
        let sort_key = names.match_position(&quote!(__tag_a), sort_key_body);
        let compare_raw = quote! {
            let (__tag_a, __tag_b) = __private::both_ok(#tag_a, #tag_b)?;
            __private::decide(::core::cmp::Ord::cmp(&#ranks[__tag_a], &#ranks[__tag_b]))?;
            #compare
        };
        let sort_key = quote! {
            let __tag_a = #tag_a.ok()?;
            __key.extend_from_slice(&#ranks[__tag_a].to_be_bytes());
            #sort_key
        };
        (compare_raw, sort_key)
    } else {
        (compare_body(&container.variants[0]), sort_key_body(&container.variants[0]))
    };
    quote! {
        #head {
            #[inline]
            fn compare_raw(
                __a: &mut __core::SliceInput<'_>,
                __b: &mut __core::SliceInput<'_>,
            ) -> ::core::ops::ControlFlow<::core::cmp::Ordering> {
                #compare_raw
            }

            #[inline]
            fn sort_key(
                __a: &mut __core::SliceInput<'_>,
                __key: &mut ::std::vec::Vec<::core::primitive::u8>,
            ) -> ::core::option::Option<()> {
                #sort_key
            }
        }
    }
}

/// An array of each variant's place in the order of their numbers, in as few bytes as will do.
fn ranks(names: &Names<'_>) -> TokenStream {
    let variants = &names.container.variants;
    let ranks = variants.iter().map(|variant| {
        let rank = variants.iter().filter(|other| other.number < variant.number).count() as u32;
        let narrow = rank as u8;
        if variants.len() <= 256 { quote!(#narrow) } else { quote!(#rank) }
    });
    quote!([#(#ranks),*])
}

/// Compares `keys` at the inputs `__a` and `__b`.
pub(super) fn compare<'a>(
    names: &Names<'_>,
    variant: &'a Variant<'a>,
    keys: &[SortKey<'a>],
    to_end: bool,
) -> TokenStream {
    let version = names.version().into_iter();
    let steps = plan(variant, keys, to_end).into_iter().map(|step| match step {
        Step::Mark(field) => [mark(field, "a"), mark(field, "b")].into_iter().collect(),
        Step::Skip(field) => {
            let a = skip_field(field, "__a", "__version_a");
            let b = skip_field(field, "__b", "__version_b");
            quote!(__private::both_ok(#a, #b)?;)
        }
        Step::Compare { key, marked } => {
            let sides = if key.descending { ["b", "a"] } else { ["a", "b"] };
            let [first, second] = sides.map(|side| cursor(key.field, side, marked));
            let comparable = as_trait(key.field, "RawComparable");
            quote!(#comparable::compare_raw(#first, #second)?;)
        }
    });
    quote! {
        #(let (__version_a, __version_b) = __private::both_ok(#version.read(__a), #version.read(__b))?;)*
        #(#steps)*
        ::core::ops::ControlFlow::Continue(())
    }
}

fn sort_key<'a>(names: &Names<'_>, variant: &'a Variant<'a>, keys: &[SortKey<'a>]) -> TokenStream {
    let version = names.version().into_iter();
    let steps = plan(variant, keys, true).into_iter().map(|step| match step {
        Step::Mark(field) => mark(field, "a"),
        Step::Skip(field) => {
            let skip = skip_field(field, "__a", "__version_a");
            quote!(__core::Result::ok(#skip)?;)
        }
        Step::Compare { key, marked } => {
            let (comparable, input) =
                (as_trait(key.field, "RawComparable"), cursor(key.field, "a", marked));
            let push = quote!(#comparable::sort_key(#input, __key)?;);
            if key.descending {
                quote!(let __start = __key.len(); #push __private::invert(__key, __start);)
            } else {
                push
            }
        }
    });
    quote! {
        #(let __version_a = #version.read(__a).ok()?;)*
        #(#steps)*
        ::core::option::Option::Some(())
    }
}

fn mark(field: &Field<'_>, side: &str) -> TokenStream {
    let (mark, input) = (cursor(field, side, true), cursor(field, side, false));
    quote!(let #mark = &mut ::core::clone::Clone::clone(&*#input);)
}

fn cursor(field: &Field<'_>, side: &str, marked: bool) -> proc_macro2::Ident {
    if marked { binding(field, side) } else { format_ident!("__{side}") }
}
