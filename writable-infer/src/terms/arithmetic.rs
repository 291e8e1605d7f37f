//! Arithmetic on terms.

use std::collections::BTreeMap;

use super::{Node, Sense, Term, Terms, fold};
use crate::classfile::{Cast, Kind, Operator};

/// A sum with more parts than this is unknown.
const MAX_PARTS: usize = 1024;

impl Terms {
    pub(crate) fn binary(
        &mut self,
        operator: Operator,
        kind: Kind,
        left: Term,
        right: Term,
    ) -> Term {
        let node = Node::Binary(operator, kind, left, right);
        match (self.node(left).clone(), self.node(right).clone()) {
            (Node::Number(_, left), Node::Number(_, right)) => {
                match fold::binary(operator, kind, left, right) {
                    Some(result) => self.number(kind, result),
                    None => self.unknown("a division by zero"),
                }
            }
            (Node::Choice(..), Node::Number(..)) => {
                self.on_each(node, left, |terms, left| terms.binary(operator, kind, left, right))
            }
            (Node::Number(..), Node::Choice(..)) => {
                self.on_each(node, right, |terms, right| terms.binary(operator, kind, left, right))
            }
            _ if kind.is_float() => self.add(node),
            _ => self.on_integers(operator, kind, left, right),
        }
    }

    /// Applies an operation to both sides of a choice, once for each `node` that asks for it.
    fn on_each(
        &mut self,
        node: Node,
        choice: Term,
        apply: impl Fn(&mut Self, Term) -> Term,
    ) -> Term {
        if let Some(&known) = self.computed.get(&node) {
            return known;
        }
        let Node::Choice(cond, yes, no) = *self.node(choice) else { return apply(self, choice) };
        if self.is_exhausted() {
            return choice;
        }
        let (yes, no) = (apply(self, yes), apply(self, no));
        let result = self.choice(cond, yes, no);
        self.computed.insert(node, result);
        result
    }

    fn on_integers(&mut self, operator: Operator, kind: Kind, left: Term, right: Term) -> Term {
        use Operator::{Add, And, Divide, Multiply, Or, ShiftLeft, Subtract, Xor};
        let commutes = matches!(operator, Multiply | And | Or | Xor);
        let rank = |term| (self.value(term).is_some(), term);
        let (left, right) =
            if commutes && rank(left) > rank(right) { (right, left) } else { (left, right) };
        let [low, high] = self.range(left, kind);
        match (operator, self.value(right)) {
            (Add, _) => self.sum(kind, &[(left, 1), (right, 1)]),
            (Subtract, _) => self.sum(kind, &[(left, 1), (right, -1)]),
            (Multiply, Some(factor)) => self.sum(kind, &[(left, factor)]),
            (ShiftLeft, Some(distance)) => {
                let factor = fold::binary(ShiftLeft, kind, 1, distance).unwrap_or(0);
                self.sum(kind, &[(left, factor)])
            }
            (Or | Xor, Some(0)) | (And, Some(-1)) | (Divide, Some(1)) => left,
            (Divide, by)
                if let Some((rest, factor, _)) = self.scaled_rest(left)
                    && by == Some(factor) =>
            {
                rest
            }
            (And, Some(mask)) if low >= 0 && high <= mask && mask & mask.wrapping_add(1) == 0 => {
                left
            }
            (And, Some(mask)) if low >= 0 && mask.trailing_zeros() >= 64 - high.leading_zeros() => {
                self.number(kind, 0)
            }
            // Only copies of the sign are left.
            (And, Some(mask))
                if (mask..0).contains(&low)
                    && high & mask == 0
                    && mask.leading_ones() + mask.trailing_zeros() == 64 =>
            {
                let zero = self.number(kind, 0);
                let is_negative = self.less(Sense::Signed, left, zero);
                self.choice(is_negative, right, zero)
            }
            _ => self.add(Node::Binary(operator, kind, left, right)),
        }
    }

    pub(crate) fn negate(&mut self, kind: Kind, term: Term) -> Term {
        let minus_one = self.int(-1);
        let minus_one = self.cast(Kind::Int, Cast::To(kind), minus_one);
        self.binary(Operator::Multiply, kind, term, minus_one)
    }

    /// An int plus a constant.
    pub(crate) fn offset(&mut self, term: Term, by: i64) -> Term {
        let by = self.int(by);
        self.binary(Operator::Add, Kind::Int, term, by)
    }

    pub(crate) fn mask(&mut self, term: Term, mask: i64) -> Term {
        let mask = self.int(mask);
        self.binary(Operator::And, Kind::Int, term, mask)
    }

    /// The sum of these multiples.
    pub(crate) fn sum(&mut self, kind: Kind, multiples: &[(Term, i64)]) -> Term {
        let (mut constant, mut parts) = (0i64, BTreeMap::<Term, i64>::new());
        for &(term, factor) in multiples {
            let (own_constant, own_parts) = self.as_sum(term);
            constant = constant.wrapping_add(own_constant.wrapping_mul(factor));
            for (part, times) in own_parts {
                let total = parts.entry(part).or_default();
                *total = fold::wrap(kind, total.wrapping_add(times.wrapping_mul(factor)));
            }
        }
        let parts: Vec<_> = parts.into_iter().filter(|&(_, factor)| factor != 0).collect();
        match (fold::wrap(kind, constant), &parts[..]) {
            (constant, []) => self.number(kind, constant),
            (0, &[(only, 1)]) => only,
            (0, parts) if let Some(dividend) = self.dividend(parts) => dividend,
            (0, &[(only, -1)]) if let Node::Sign { is_negative } = *self.node(only) => {
                self.add(Node::Sign { is_negative: !is_negative })
            }
            _ if parts.len() > MAX_PARTS => self.unknown("a sum that is too long to follow"),
            (constant, _) => self.add(Node::Sum(kind, constant, parts)),
        }
    }

    pub(crate) fn as_sum(&self, term: Term) -> (i64, Vec<(Term, i64)>) {
        match self.node(term) {
            Node::Number(_, value) => (*value, Vec::new()),
            Node::Sum(_, constant, parts) => (*constant, parts.clone()),
            _ => (0, vec![(term, 1)]),
        }
    }

    pub(crate) fn cast(&mut self, from: Kind, cast: Cast, term: Term) -> Term {
        let node = Node::Cast(from, cast, term);
        let [low, high] = self.range(term, from);
        let fits = |end| fold::cast(from, cast, end) == end;
        match (cast, self.node(term).clone()) {
            (Cast::To(to), _) if to == from => term,
            (_, Node::Number(_, value)) => {
                self.number(fold::result_of(from, cast), fold::cast(from, cast, value))
            }
            (_, Node::Choice(..)) => self.on_each(node, term, |all, of| all.cast(from, cast, of)),
            (Cast::Char, _) => self.mask(term, 0xffff),
            (Cast::Byte | Cast::Short, _) if fits(low) && fits(high) => term,
            (Cast::Byte | Cast::Short, Node::Binary(Operator::And, _, of, mask))
                if self.value(mask).is_some_and(|mask| fold::cast(from, cast, mask) == -1) =>
            {
                self.cast(from, cast, of)
            }
            (Cast::To(Kind::Int), Node::Cast(Kind::Int, Cast::To(Kind::Long), of))
            | (Cast::FromBits, Node::Cast(_, Cast::Bits, of)) => of,
            (Cast::To(Kind::Int), Node::Binary(Operator::And, Kind::Long, of, mask))
                if self.value(mask) == Some(u32::MAX.into()) =>
            {
                self.cast(from, cast, of)
            }
            (Cast::To(Kind::Long), Node::Cast(Kind::Long, Cast::To(Kind::Int), of))
                if self.fits_int(of) =>
            {
                of
            }
            (Cast::To(Kind::Long), Node::Round(_)) => term,
            _ => self.add(node),
        }
    }

    fn fits_int(&self, long: Term) -> bool {
        self.range(long, Kind::Long).iter().all(|&end| i32::try_from(end).is_ok())
    }

    /// The least and the greatest that an integer can be, as far as its outermost form shows.
    pub(crate) fn range(&self, term: Term, kind: Kind) -> [i64; 2] {
        let ints = [i32::MIN.into(), i32::MAX.into()];
        match *self.node(term) {
            Node::Number(_, value) => [value, value],
            Node::Input(_, _, range) => range,
            Node::Sign { is_negative: true } => [ints[0], -1],
            Node::Sign { is_negative: false } => [1, ints[1]],
            Node::Byte { .. } | Node::Cast(_, Cast::Byte, _) => [-128, 127],
            Node::Cast(_, Cast::Short, _) => [i16::MIN.into(), i16::MAX.into()],
            Node::Cast(Kind::Int, Cast::To(Kind::Long), of) => self.range(of, Kind::Int),
            Node::Binary(Operator::And, _, _, mask) if let Some(mask @ 0..) = self.value(mask) => {
                [0, mask]
            }
            // Clearing low bits keeps the order of numbers.
            Node::Binary(Operator::And, kind, of, mask)
                if let Some(mask) = self.value(mask)
                    && mask.leading_ones() + mask.trailing_zeros() == 64 =>
            {
                self.range(of, kind).map(|end| end & mask)
            }
            Node::Cast(Kind::Long, Cast::To(Kind::Int), of) if self.fits_int(of) => {
                self.range(of, Kind::Long)
            }
            _ if let Some((.., greatest)) = self.scaled_rest(term) => [0, greatest],
            _ if kind.is_wide() => [i64::MIN, i64::MAX],
            _ => ints,
        }
    }
}
