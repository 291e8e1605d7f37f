//! Impls that stand beside compile errors, so that one typo does not break every use of the type.
//! They can never run, since the build fails.

use proc_macro2::TokenStream;
use quote::quote;

use super::names::Names;
use super::{groups, std_traits};
use crate::model::Container;

pub(crate) fn writable_fallback(container: &Container<'_>, errors: TokenStream) -> TokenStream {
    let names = Names::new(container);
    let (writable, readable) =
        (names.impl_value_trait("Writable"), names.impl_value_trait("Readable"));
    let impls = quote! {
        #writable {
            fn write_to<__O: __core::DataOutput>(&self, _: &mut __O) -> __core::Result<()> {
                ::core::unreachable!()
            }

            fn skip_value<'__de, __I: __core::DataInput<'__de>>(_: &mut __I) -> __core::Result<()> {
                ::core::unreachable!()
            }
        }

        #readable {
            fn read_from<__I: __core::DataInput<'__de>>(_: &mut __I) -> __core::Result<Self> {
                ::core::unreachable!()
            }
        }
    };
    names.wrap([errors, impls])
}

pub(crate) fn comparable_fallback(container: &Container<'_>, errors: TokenStream) -> TokenStream {
    let names = Names::new(container);
    let comparable = names.impl_value_trait("WritableComparable");
    let raw = names.impl_value_trait("RawComparable");
    let impls = quote! {
        #comparable {
            fn compare(&self, _: &Self) -> ::core::cmp::Ordering {
                ::core::unreachable!()
            }

            fn hash_code(&self) -> ::core::primitive::i32 {
                ::core::unreachable!()
            }
        }

        #raw {
            fn compare_raw(
                _: &mut __core::SliceInput<'_>,
                _: &mut __core::SliceInput<'_>,
            ) -> ::core::ops::ControlFlow<::core::cmp::Ordering> {
                ::core::unreachable!()
            }
        }
    };
    let never = quote!(::core::unreachable!());
    let group = quote!(__core::Grouping::from_parts("", |_, _| #never, |_, _| #never, |_| #never));
    let groups = groups::constants(&names, |_| group.clone());
    names.wrap([errors, impls, groups, std_traits::expand(&names)])
}
