//! The serialization framework, and Java's own serialization.

mod bad_input;
mod corpus;
mod framework;
mod graphs;
mod live;
mod support;
mod values;
