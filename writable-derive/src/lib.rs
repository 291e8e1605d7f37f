//! The derive macros of [`writable-core`](https://docs.rs/writable-core), which re-exports them.
//!
//! Attributes are parsed (`attrs`) into a model (`model`), which is checked (`check`) and only
//! then expanded (`expand`).

mod attrs;
mod check;
mod errors;
mod expand;
mod model;

use proc_macro::TokenStream;
use syn::DeriveInput;

use errors::Errors;
use model::Container;

/// Implements `Writable` and `Readable`: the fields in turn, as a Java `write` method has them.
///
/// | `#[writable(..)]` | On | Meaning |
/// |---|---|---|
/// | `java_class = "a.B"` | type | the class in file headers and generated Java; by default the type's name |
/// | `crate = path` | type | where `writable_core` is, if it was renamed |
/// | `version = N` | struct | a leading version: writes `N`, and reads from `oldest` to `N` |
/// | `oldest = M` | struct | 0 by default; `oldest = N` is Hadoop's `VersionedWritable` |
/// | `version_as = byte \| int \| vint` | struct | how the version is written; a byte by default |
/// | `tag = byte \| int \| vint \| name` | enum | required; `byte` is `GenericWritable`, `name` is `writeEnum` |
/// | `tag = N` | variant | its number; by default its discriminant, or one more than the last |
/// | `rename = "NAME"` | variant | its name in Java, and on the wire with `tag = name` |
/// | `with = Encoding` | field | its encoding, from `writable_core::wire` or your own |
/// | `index = N` | field | pins its place on the wire, from 0, so that moving a line changes nothing |
/// | `since = N`, `until = N` | field | the first and the last version that have it |
/// | `skip` | field | never on the wire |
/// | `default = path` | field | the function that makes an absent field; by default `Default::default` |
#[proc_macro_derive(Writable, attributes(writable))]
pub fn derive_writable(input: TokenStream) -> TokenStream {
    derive(input, Derive::Writable)
}

/// Implements `WritableComparable` and `RawComparable`, and through them `PartialEq`, `Eq`,
/// `PartialOrd`, `Ord` and `Hash`.
///
/// Deriving one of those five as well gives error E0119, "conflicting implementations". Remove it
/// from the list, or keep your own with `#[comparable(std_traits = false)]`.
///
/// | `#[comparable(..)]` | On | Meaning |
/// |---|---|---|
/// | `order(a, desc(b))` | struct | the sort order; by default the wire order, ascending |
/// | `group(NAME(a), ..)` | struct | `const NAME: Grouping<Self>`, over leading fields of the order |
/// | `hash(seed = 17, multiplier = 31)` | type | `hash = hash * multiplier + field`, in sort order; a struct's defaults are shown |
/// | `hash(fields(b, a))` | struct | the compared fields that `hashCode` folds, in that order; a group keeps its own |
/// | `hash(name)` | enum | a variant gives the `String.hashCode` of its Java name, in place of its number |
/// | `std_traits = false` | type | leaves out the five standard traits |
/// | `ignore` | field | on the wire, but outside order, equality and hashes |
///
/// An enum sorts and hashes by its variant's number, then by that variant's fields in wire order.
/// Its seed is 0 by default, so a variant with no fields hashes to its number.
#[proc_macro_derive(RawComparable, attributes(writable, comparable))]
pub fn derive_raw_comparable(input: TokenStream) -> TokenStream {
    derive(input, Derive::RawComparable)
}

#[derive(Clone, Copy, PartialEq)]
enum Derive {
    Writable,
    RawComparable,
}

fn derive(input: TokenStream, derive: Derive) -> TokenStream {
    let input = syn::parse_macro_input!(input as DeriveInput);
    let comparable = derive == Derive::RawComparable;
    let mut errors = Errors::default();
    let container = Container::new(&input, comparable, &mut errors);

    // Both derives find a fault in `#[writable]`, and rustc shows the same error once.
    check::wire(&container, &mut errors);
    if comparable {
        check::order(&container, &mut errors);
    }
    match (errors.into_tokens(), derive) {
        (None, Derive::Writable) => expand::writable(&container),
        (None, Derive::RawComparable) => expand::comparable(&container),
        (Some(errors), Derive::Writable) => expand::writable_fallback(&container, errors),
        (Some(errors), Derive::RawComparable) => expand::comparable_fallback(&container, errors),
    }
    .into()
}
