//! Ints that are linear in one quantity, piece by piece, as `min(4 * (n - done), 4096)` is.
//!
//! Each evaluation notes where its tests would turn. What holds at all those points, and next to
//! them, holds between them.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::{Atom, Cond, Node, Sense, Term, Terms};
use crate::classfile::Kind;

/// How many parts of expressions are looked at, over all points.
const MAX_VISITS: usize = 20_000;

pub(crate) struct Pieces {
    quantity: Term,
    /// The points at which nothing has been evaluated yet, and all that have been met.
    pending: BTreeSet<i64>,
    met: BTreeSet<i64>,
    visits: usize,
}

impl Pieces {
    /// The quantity is an int, which is taken to be small enough that nothing overflows.
    pub(crate) fn new(quantity: Term) -> Self {
        let points = BTreeSet::from([-1 << 24, -1, 0, 1, 2, 1 << 28]);
        Self { quantity, pending: points.clone(), met: points, visits: 0 }
    }

    pub(crate) fn next_point(&mut self) -> Option<i64> {
        self.pending.pop_first()
    }

    /// `None` if the term depends on more than the quantity.
    pub(crate) fn value(&mut self, terms: &mut Terms, term: Term, at: i64) -> Option<i64> {
        let [slope, offset] = self.line(terms, term, at)?;
        slope.checked_mul(at)?.checked_add(offset)
    }

    pub(crate) fn holds(&mut self, terms: &mut Terms, cond: Cond, at: i64) -> Option<bool> {
        let mut values = HashMap::new();
        for variable in terms.conds.variables(cond) {
            let atom = terms.atom(variable);
            let [left, right] = atom.operands();
            let difference = terms.sum(Kind::Int, &[(left, 1), (right, -1)]);
            let [slope, offset] = self.line(terms, difference, at)?;
            if let Some(turn) = (-offset).checked_div(slope) {
                self.pending.extend((turn - 2..=turn + 2).filter(|&it| self.met.insert(it)));
            }
            let difference = slope.checked_mul(at)?.checked_add(offset)?;
            let holds = match atom {
                Atom::Equal(..) => difference == 0,
                Atom::Less(Sense::Signed | Sense::Wrapping, ..) => difference < 0,
                _ => return None,
            };
            values.insert(variable, holds);
        }
        terms.conds.assign(cond, &values).known()
    }

    /// The slope and the offset of a term, in the piece that has this point.
    fn line(&mut self, terms: &mut Terms, term: Term, at: i64) -> Option<[i64; 2]> {
        let term = self.without_choices(terms, term, at)?;
        let (leaf, unit) = *terms.as_sum(self.quantity).1.first()?;
        let own = terms.as_sum(term).1.into_iter().find(|part| part.0 == leaf);
        let slope = own.map_or(0, |(_, factor)| factor / unit);
        let offset = terms.sum(Kind::Int, &[(term, 1), (self.quantity, -slope)]);
        Some([slope, terms.value(offset)?])
    }

    fn without_choices(&mut self, terms: &mut Terms, term: Term, at: i64) -> Option<Term> {
        self.visits += 1;
        match terms.node(term).clone() {
            _ if self.visits > MAX_VISITS => None,
            Node::Choice(cond, yes, no) => {
                let side = if self.holds(terms, cond, at)? { yes } else { no };
                self.without_choices(terms, side, at)
            }
            Node::Sum(Kind::Int, constant, mut parts) => {
                for (part, _) in &mut parts {
                    *part = self.without_choices(terms, *part, at)?;
                }
                parts.push((terms.int(constant), 1));
                Some(terms.sum(Kind::Int, &parts))
            }
            Node::Number(Kind::Int, _) | Node::Input(_, Kind::Int, _) | Node::Unknown(..) => {
                Some(term)
            }
            Node::Binary(_, Kind::Int, ..) => Some(term),
            _ => None,
        }
    }
}
