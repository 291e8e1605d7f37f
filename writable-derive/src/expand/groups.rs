//! The `Grouping` constants.

use proc_macro2::{Span, TokenStream};
use quote::quote;

use super::names::{Names, pattern};
use super::{comparable, raw};
use crate::attrs::GroupAttr;

pub(super) fn expand(names: &Names<'_>) -> TokenStream {
    constants(names, |group| {
        let variant = &names.container.variants[0];
        let keys = &names.container.sort_keys(variant)[..group.fields.len()];
        let name = group.name.to_string();
        let (a, b) = (pattern(variant, "a"), pattern(variant, "b"));
        let compare_raw = raw::compare(names, variant, keys, false);
        let compare = comparable::compare(keys);
        let hash_code = comparable::hash_code(names, variant, keys);
        quote! {
            __core::Grouping::from_parts(
                #name,
                |__a, __b| { #compare_raw },
                |#a, #b| { #compare },
                |#a| { #hash_code },
            )
        }
    })
}

/// Declares each group once, with the given `value`.
pub(super) fn constants(
    names: &Names<'_>,
    value: impl Fn(&GroupAttr) -> TokenStream,
) -> TokenStream {
    let (groups, visibility) = (&names.container.attrs.groups, &names.container.input.vis);
    let is_first =
        |&(i, group): &(usize, &GroupAttr)| groups[..i].iter().all(|g| g.name != group.name);
    let constants = groups.iter().enumerate().filter(is_first).map(|(_, group)| {
        // A group may exist only for generated Java, so an unused one must draw no warning.
        let mut name = group.name.clone();
        name.set_span(Span::call_site().located_at(name.span()));
        let fields: Vec<_> = group
            .fields
            .iter()
            .map(|sort| format!("`{}`", crate::model::member_name(&sort.member)))
            .collect();
        let (doc, value) =
            (format!("Groups and partitions keys by {}.", fields.join(", ")), value(group));
        quote! {
            #[doc = #doc]
            #visibility const #name: __core::Grouping<Self> = #value;
        }
    });
    let head = names.impl_head(&names.generics_for("RawComparable"), None);
    if groups.is_empty() { quote!() } else { quote!(#head { #(#constants)* }) }
}
