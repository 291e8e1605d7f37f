//! `Eq`, `Ord` and `Hash`, which go through `WritableComparable` so that they cannot disagree.

use proc_macro2::TokenStream;
use quote::quote;

use super::names::Names;

pub(super) fn expand(names: &Names<'_>) -> TokenStream {
    if names.container.attrs.std_traits == Some(false) {
        return TokenStream::new();
    }
    let generics = names.generics_for("WritableComparable");
    let head = |implemented| names.impl_head(&generics, Some(implemented));
    let partial_eq = head(quote!(::core::cmp::PartialEq));
    let eq = head(quote!(::core::cmp::Eq));
    let partial_ord = head(quote!(::core::cmp::PartialOrd));
    let ord = head(quote!(::core::cmp::Ord));
    let hash = head(quote!(::core::hash::Hash));
    let comparable = quote!(<Self as __core::WritableComparable>);
    quote! {
        #partial_eq {
            #[inline]
            fn eq(&self, __other: &Self) -> ::core::primitive::bool {
                #comparable::compare(self, __other).is_eq()
            }
        }

        #eq {}

        #partial_ord {
            #[inline]
            fn partial_cmp(&self, __other: &Self) -> ::core::option::Option<::core::cmp::Ordering> {
                ::core::option::Option::Some(::core::cmp::Ord::cmp(self, __other))
            }
        }

        #ord {
            #[inline]
            fn cmp(&self, __other: &Self) -> ::core::cmp::Ordering {
                #comparable::compare(self, __other)
            }
        }

        #hash {
            #[inline]
            fn hash<__H: ::core::hash::Hasher>(&self, __state: &mut __H) {
                #comparable::hash_key(self, __state);
            }
        }
    }
}
