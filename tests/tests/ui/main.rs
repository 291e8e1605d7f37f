//! Each compile error of the derives, with its message and the tokens that it points at.
//!
//! After a change, run with `TRYBUILD=overwrite` and read the diff.

#[test]
fn mistakes_are_explained() {
    trybuild::TestCases::new().compile_fail("tests/ui/cases/*.rs");
}
