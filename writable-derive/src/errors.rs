use std::fmt::Display;

use proc_macro2::TokenStream;
use quote::ToTokens;

/// Collects errors, so that one build reports them all.
#[derive(Default)]
pub(crate) struct Errors {
    found: Vec<syn::Error>,
    /// The settings that were written but could not be taken.
    lost: Vec<String>,
}

impl Errors {
    pub(crate) fn add(&mut self, at: impl ToTokens, message: impl Display) {
        self.found.push(syn::Error::new_spanned(at, message));
    }

    pub(crate) fn keep<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.found.push(error)).ok()
    }

    pub(crate) fn lose(&mut self, setting: impl Display) {
        self.lost.push(setting.to_string());
    }

    /// Whether a check that rests on these settings would only repeat an error in one of them.
    pub(crate) fn has_lost(&self, settings: &[&str]) -> bool {
        self.lost.iter().any(|lost| settings.contains(&lost.as_str()))
    }

    pub(crate) fn into_tokens(self) -> Option<TokenStream> {
        (!self.found.is_empty())
            .then(|| self.found.iter().map(syn::Error::to_compile_error).collect())
    }
}
