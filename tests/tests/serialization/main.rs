//! The serialization framework, and Java's own serialization.

mod framework;
