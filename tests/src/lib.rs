//! What the tests share.

pub mod data;
#[cfg(doctest)]
mod docs;
pub mod jvm;
