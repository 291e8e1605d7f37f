//! Writes a guard as a condition on earlier fields.

use std::collections::BTreeMap;

use writable_core::schema::{Bits, Condition, Relation, Scalar, Type};

use super::Lowering;
use super::entries::Entry;
use crate::classfile::{Cast, Kind, Operator};
use crate::key::scalars;
use crate::machine::wire;
use crate::terms::{Atom, Cond, Node, Sense, Term};

/// Some values of a field, and what is left of the guard there.
struct Piece {
    values: [i64; 2],
    rest: Cond,
}

impl Lowering<'_, '_> {
    /// `None` if the language of schemas cannot say it.
    pub(super) fn condition(&mut self, guard: Cond, earlier: &[Entry]) -> Option<Condition> {
        self.by_values(guard, earlier).or_else(|| self.by_tests(guard, earlier))
    }

    /// As Java has it, for masks that are too wide to go through their values.
    pub(super) fn by_tests(&mut self, guard: Cond, earlier: &[Entry]) -> Option<Condition> {
        self.machine.spend(4096).ok()?;
        let variable = *self.machine.terms.conds.variables(guard).last()?;
        let atom = self.machine.terms.atom(variable);
        let [left, right] = atom.operands().map(|term| self.machine.terms.value(term));
        let (term, value, relations) = match (atom, left, right) {
            (Atom::Equal(term, _), _, Some(value)) => (term, value, [Relation::Eq, Relation::Ne]),
            (Atom::Less(Sense::Signed, term, _), _, Some(value)) => {
                (term, value, [Relation::Lt, Relation::Ge])
            }
            (Atom::Less(Sense::Signed, _, term), Some(value), _) => {
                (term, value, [Relation::Gt, Relation::Le])
            }
            _ => return None,
        };
        let (bits, holds) =
            (self.bits(term, -1, earlier)?, self.machine.terms.conds.variable(variable));
        let mut alternatives = Vec::new();
        for (side, is) in [holds, self.machine.terms.conds.not(holds)].into_iter().zip(relations) {
            let test = Condition::Test { bits, is, value };
            match self.machine.terms.conds.given(guard, side) {
                Cond::FALSE => {}
                Cond::TRUE => alternatives.push(test),
                rest => alternatives.push(all(vec![test, self.by_tests(rest, earlier)?])),
            }
        }
        Some(any(alternatives))
    }

    /// `term & mask`, as some bits of a field.
    pub(super) fn bits(&self, term: Term, mask: i64, earlier: &[Entry]) -> Option<Bits> {
        match *self.machine.terms.node(term) {
            Node::Cast(Kind::Int, Cast::To(Kind::Long), of) => self.bits(of, mask, earlier),
            Node::Cast(Kind::Long, Cast::To(Kind::Int), of) => {
                self.bits(of, mask, earlier).filter(|bits| (0..1 << 31).contains(&bits.mask))
            }
            // It comes from a field that no record has. No bits of another give 0 as well.
            Node::Number(_, 0) => {
                let is_integer = |it: &Entry| matches!(it.ty, Type::Scalar { scalar, .. } if scalar.integer_bits().is_some_and(|bits| bits <= 64));
                Some(Bits::new(earlier.iter().position(is_integer)?, 0))
            }
            Node::Binary(Operator::And, _, of, by) => {
                self.bits(of, mask & self.machine.terms.value(by)?, earlier)
            }
            _ => {
                let field =
                    earlier.iter().position(|it| it.input == Some(term) && it.cases.is_empty())?;
                let own = wire::range(scalars::unsigned(self.scalar(term)?))[1];
                let is_same = !self.unsigned.contains(&term) || mask & !own == 0;
                is_same.then(|| Bits::new(field, mask))
            }
        }
    }

    fn by_values(&mut self, guard: Cond, earlier: &[Entry]) -> Option<Condition> {
        self.machine.spend(256).ok()?;
        let input = *self.machine.terms.sources_of(guard).inputs.first()?;
        let field = earlier.iter().position(|entry| entry.input == Some(input))?;
        let (mask, pieces) = self.pieces(guard, input, &earlier[field])?;
        let mut groups = BTreeMap::<Cond, Vec<bool>>::new();
        for (index, piece) in
            pieces.iter().enumerate().filter(|(_, piece)| piece.rest != Cond::FALSE)
        {
            groups.entry(piece.rest).or_insert_with(|| vec![false; pieces.len()])[index] = true;
        }
        let mut alternatives = Vec::new();
        for (rest, is_in) in groups {
            if self.machine.terms.sources_of(rest).inputs.contains(&input) {
                return None;
            }
            let own = match mask {
                _ if !is_in.contains(&false) => None,
                -1 => Some(in_ranges(Bits::new(field, -1), &pieces, &is_in)),
                _ => Some(self.in_fewest_tests(input, Bits::new(field, mask), &pieces, &is_in)),
            };
            let rest = if rest == Cond::TRUE { None } else { Some(self.by_values(rest, earlier)?) };
            alternatives.push(all(own.into_iter().chain(rest).collect()));
        }
        Some(any(alternatives))
    }

    /// `n >= 1 && n <= 127` takes seven tests of bits, and `n & 1 != 0` many ranges.
    fn in_fewest_tests(
        &self,
        input: Term,
        mut bits: Bits,
        pieces: &[Piece],
        is_in: &[bool],
    ) -> Condition {
        let by_bits = in_bits(bits.field, bits.mask, pieces, is_in);
        // With the sign among the bits, the pieces are not in the order of their values.
        if bits.mask < 0 {
            return by_bits;
        }
        if self.scalar(input).is_some_and(|it| wire::range(it) == [0, bits.mask]) {
            bits.mask = -1;
        }
        let by_ranges = in_ranges(bits, pieces, is_in);
        if tests_in(&by_ranges) < tests_in(&by_bits) { by_ranges } else { by_bits }
    }

    /// The bits of the field that matter, and the guard for each of their values, in order.
    fn pieces(&mut self, guard: Cond, input: Term, source: &Entry) -> Option<(i64, Vec<Piece>)> {
        if !source.cases.is_empty() {
            let piece = |&(value, number)| Piece {
                values: [number; 2],
                rest: self.machine.terms.assume(guard, input, value),
            };
            let mut pieces: Vec<_> = source.cases.iter().map(piece).collect();
            pieces.sort_by_key(|piece| piece.values);
            return Some((-1, pieces));
        }
        let scalar = self.scalar(input)?;
        let is_plain = self
            .tests_on(input, &[guard])
            .into_iter()
            .all(|atom| self.bound(atom, input).is_some());
        if is_plain && !self.unsigned.contains(&input) || scalar == Scalar::Bool {
            let ranges = self.ranges(input, &[guard])?.into_iter();
            return Some((
                -1,
                ranges
                    .map(|values| Piece { values, rest: self.at(guard, input, values[0]) })
                    .collect(),
            ));
        }
        let (mask, [low, high]) = (self.tested_bits(input, guard)?, wire::range(scalar));
        let (mut pieces, mut bits) = (Vec::new(), 0);
        loop {
            let signed = if bits > high { bits | low } else { bits };
            pieces.push(Piece { values: [bits; 2], rest: self.at(guard, input, signed) });
            bits = (bits | !mask).wrapping_add(1) & mask;
            if bits == 0 {
                return Some((mask, pieces));
            }
        }
    }
}

/// `Any` of nothing never holds, and `All` of nothing always does.
fn all(parts: Vec<Condition>) -> Condition {
    if parts.contains(&Condition::Any(Vec::new())) {
        return Condition::Any(Vec::new());
    }
    let flat = |part| if let Condition::All(inner) = part { inner } else { vec![part] };
    let mut parts: Vec<_> = parts.into_iter().flat_map(flat).collect();
    if parts.len() == 1 { parts.remove(0) } else { Condition::All(parts) }
}

fn any(parts: Vec<Condition>) -> Condition {
    if parts.contains(&Condition::All(Vec::new())) {
        return Condition::All(Vec::new());
    }
    let flat = |part| if let Condition::Any(inner) = part { inner } else { vec![part] };
    let mut parts: Vec<_> = parts.into_iter().flat_map(flat).collect();
    if parts.len() == 1 { parts.remove(0) } else { Condition::Any(parts) }
}

fn tests_in(condition: &Condition) -> usize {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => parts.iter().map(tests_in).sum(),
        _ => 1,
    }
}

/// The stretches of pieces that are in the set, or that are out of it.
fn runs(pieces: &[Piece], is_in: &[bool], wanted: bool) -> Vec<[i64; 2]> {
    let marked: Vec<_> = pieces.iter().zip(is_in).collect();
    let stretches =
        marked.chunk_by(|left, right| left.1 == right.1).filter(|run| *run[0].1 == wanted);
    stretches.map(|run| [run[0].0.values[0], run[run.len() - 1].0.values[1]]).collect()
}

fn in_ranges(bits: Bits, pieces: &[Piece], is_in: &[bool]) -> Condition {
    let test = |is, value| Condition::Test { bits, is, value };
    let (inside, outside) = (runs(pieces, is_in, true), runs(pieces, is_in, false));
    let (least, greatest) = (pieces[0].values[0], pieces[pieces.len() - 1].values[1]);
    let are_points = |runs: &[[i64; 2]]| runs.iter().all(|[low, high]| low == high);
    if are_points(&outside) && (!are_points(&inside) || inside == [[1, 1]] && outside == [[0, 0]]) {
        return all(outside.iter().map(|run| test(Relation::Ne, run[0])).collect());
    }
    let run = |&[low, high]: &[i64; 2]| match (low == least, high == greatest) {
        _ if low == high => test(Relation::Eq, low),
        (true, _) => test(Relation::Le, high),
        (_, true) => test(Relation::Ge, low),
        _ => all(vec![test(Relation::Ge, low), test(Relation::Le, high)]),
    };
    any(inside.iter().map(run).collect())
}

/// Covers the set with tests of as few bits as each can do with.
fn in_bits(field: usize, mask: i64, pieces: &[Piece], is_in: &[bool]) -> Condition {
    let values = |wanted| {
        pieces.iter().zip(is_in).filter(move |(_, is)| **is == wanted).map(|(it, _)| it.values[0])
    };
    let mut cubes: Vec<(i64, i64)> = Vec::new();
    for value in values(true) {
        if cubes.iter().any(|&(mask, bits)| value & mask == bits) {
            continue;
        }
        let mut needed = mask;
        for bit in (0..64).map(|place| 1 << place).filter(|bit| mask & bit != 0) {
            if values(false).all(|other| (other ^ value) & needed & !bit != 0) {
                needed &= !bit;
            }
        }
        cubes.push((needed, value & needed));
    }
    let test = |(mask, value): (i64, i64)| {
        let (is, value) = if mask.count_ones() == 1 && value != 0 {
            (Relation::Ne, 0)
        } else {
            (Relation::Eq, value)
        };
        Condition::Test { bits: Bits::new(field, mask), is, value }
    };
    any(cubes.into_iter().map(test).collect())
}
