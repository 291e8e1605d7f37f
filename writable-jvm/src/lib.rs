//! writable-jvm

pub mod codegen;
pub mod serialization;
