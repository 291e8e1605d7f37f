//! Files that each release wrote, which every later one must open whole.
//!
//! Never change a folder of `tests/data/stored`, nor the types that describe it. For a release that
//! changes a format, add a module and a folder.

mod v0_1;
