//! Where Rust Writables meet the JVM.
//!
//! - [`codegen`] gives a type its Java class.
//! - [`job`] runs Rust map and reduce functions on Hadoop and Spark.
//! - [`serialization`] handles Java's object streams.

pub mod codegen;
pub mod job;
pub mod serialization;
