//! writable-jvm

pub mod codegen;
