//! A stand-in for the square of a large number, so that a list of `n * n` items stays short.
//!
//! Code that only counts by a product does the same whatever that product is. So where a test on
//! `n` needs a list of many thousand items, the samples and the machine both take `n` for `n * n`.

use super::Machine;
use crate::classfile::{Kind, Operator};
use crate::terms::Term;

/// Smaller numbers keep their squares, which samples have room for.
pub(crate) const LEAST_SHORTENED: usize = 24;

/// What stands for a product.
pub(crate) fn short_product(left: usize, right: usize) -> Option<usize> {
    if left == right && left >= LEAST_SHORTENED { Some(left) } else { left.checked_mul(right) }
}

impl Machine<'_> {
    pub(crate) fn binary(
        &mut self,
        operator: Operator,
        kind: Kind,
        [left, right]: [Term; 2],
    ) -> Term {
        let is_shortened = operator == Operator::Multiply
            && left == right
            && !kind.is_float()
            && self.terms.value(left).is_some_and(|it| self.short_squares.contains(&(it as usize)))
            // These multiply for other ends, as in `31 * 31`.
            && !self.is_inside("hashCode")
            && !self.is_inside("<clinit>");
        if is_shortened { left } else { self.terms.binary(operator, kind, left, right) }
    }
}
