//! What Hadoop gave for values, pairs and odd input, against the typed API.

mod classes;
mod decode;
mod helpers;
mod jdk;
mod pairs;
mod values;
mod vint;
