//! Each engine runs all the cases once, in one JVM. The tests then look at what it did.

mod cases;
mod engine;
mod failures;
mod jars;
mod results;
mod secondary_sort;
