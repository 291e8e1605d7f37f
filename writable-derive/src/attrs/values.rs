//! The values that settings take.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Ident, LitInt};

/// An integer, with its tokens for errors to point at.
#[derive(Clone)]
pub(crate) struct Number {
    pub(crate) value: i64,
    tokens: TokenStream,
}

impl Parse for Number {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let literal: LitInt = input.parse()?;
        Ok(Self { value: literal.base10_parse()?, tokens: literal.into_token_stream() })
    }
}

impl ToTokens for Number {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.tokens.to_tokens(tokens);
    }
}

/// How a variant or a version is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tag {
    Byte,
    Int,
    VInt,
    Name,
}

impl Tag {
    /// The runtime's name for it.
    pub(crate) fn variant(self) -> TokenStream {
        match self {
            Self::Byte => quote!(Byte),
            Self::Int => quote!(Int),
            Self::VInt => quote!(VInt),
            Self::Name => quote!(Name),
        }
    }
}

impl Parse for Tag {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let word: Ident = input.parse()?;
        match word.to_string().as_str() {
            "byte" => Ok(Self::Byte),
            "int" => Ok(Self::Int),
            "vint" => Ok(Self::VInt),
            "name" => Ok(Self::Name),
            _ => Err(syn::Error::new(word.span(), format!("unknown layout `{word}`"))),
        }
    }
}
