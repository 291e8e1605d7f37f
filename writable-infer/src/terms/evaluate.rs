//! What terms and conditions depend on, and what they come to once an input is known.

use std::collections::BTreeSet;

use hashbrown::{HashMap, HashSet};

use super::{Atom, Cond, Node, Term, Terms};
use crate::classfile::Name;

/// The leaves of expressions that are not constants.
#[derive(Default)]
pub(crate) struct Sources {
    pub(crate) inputs: BTreeSet<Term>,
    /// Where some value came from that does not follow from the record.
    pub(crate) unknown: Option<Name>,
    /// Whether a loop's counter is among those.
    pub(crate) has_round: bool,
}

impl Terms {
    /// The terms that a condition compares.
    pub(crate) fn compared_in(&self, cond: Cond) -> Vec<Term> {
        let variables = self.conds.variables(cond).into_iter();
        variables.flat_map(|variable| self.atom(variable).operands()).collect()
    }

    pub(crate) fn sources(&self, mut pending: Vec<Term>) -> Sources {
        let (mut sources, mut seen) = (Sources::default(), HashSet::new());
        while let Some(term) = pending.pop() {
            if !seen.insert(term) {
                continue;
            }
            match self.node(term) {
                Node::Input(..) => _ = sources.inputs.insert(term),
                Node::Unknown(_, origin) => sources.unknown = Some(origin.clone()),
                Node::Round(_) => {
                    sources.unknown = Some("which round of a loop it is".into());
                    sources.has_round = true;
                }
                Node::Sign { .. } => sources.unknown = Some("how far apart two values are".into()),
                Node::Void => sources.unknown = Some("a value that was never set".into()),
                Node::Choice(cond, ..) => pending.extend(self.compared_in(*cond)),
                _ => {}
            }
            pending.extend(self.node(term).operands());
        }
        sources
    }

    pub(crate) fn sources_of(&self, cond: Cond) -> Sources {
        self.sources(self.compared_in(cond))
    }

    /// The values that a term can take where `given` holds, each with its condition.
    pub(crate) fn cases(&mut self, term: Term, given: Cond) -> Vec<(Cond, Term)> {
        let (mut pending, mut cases) =
            (std::collections::BTreeMap::from([(term, given)]), Vec::new());
        // A choice is newer than its sides, so each term is taken once, with all the ways to it.
        while let Some((term, reached)) = pending.pop_last() {
            match *self.node(term) {
                _ if reached == Cond::FALSE => {}
                Node::Choice(cond, yes, no) => {
                    let sides = [self.conds.and(reached, cond), self.conds.and_not(reached, cond)];
                    for (side, reached) in [yes, no].into_iter().zip(sides) {
                        let known = pending.entry(side).or_insert(Cond::FALSE);
                        *known = self.conds.or(*known, reached);
                    }
                }
                _ => cases.push((reached, term)),
            }
        }
        cases.reverse();
        cases
    }

    /// The term without the choices at its top that `given` decides.
    pub(crate) fn narrow(&mut self, mut term: Term, given: Cond) -> Term {
        while let Node::Choice(cond, yes, no) = *self.node(term) {
            match self.conds.given(cond, given).known() {
                Some(holds) => term = if holds { yes } else { no },
                None => break,
            }
        }
        term
    }

    /// What is left of a condition if `input` is the constant `value`.
    pub(crate) fn assume(&mut self, cond: Cond, input: Term, value: Term) -> Cond {
        self.assume_all(cond, &mut HashMap::from([(input, value)]))
    }

    fn assume_all(&mut self, cond: Cond, known: &mut HashMap<Term, Term>) -> Cond {
        let mut values = HashMap::new();
        for variable in self.conds.variables(cond) {
            let atom = self.atom(variable);
            let [left, right] = atom.operands().map(|term| self.substitute(term, known));
            if !self.is_constant(left) || !self.is_constant(right) {
                continue;
            }
            let holds = match atom {
                Atom::Equal(..) => self.equal(left, right),
                Atom::Less(sense, ..) => self.less(sense, left, right),
                Atom::Zeros(..) => continue,
            };
            values.extend(holds.known().map(|holds| (variable, holds)));
        }
        self.conds.assign(cond, &values)
    }

    /// The term with others put in the place of some of its parts.
    pub(crate) fn substitute(&mut self, term: Term, known: &mut HashMap<Term, Term>) -> Term {
        if let Some(&known) = known.get(&term) {
            return known;
        }
        let result = match self.node(term).clone() {
            Node::Sum(kind, constant, mut parts) => {
                for (part, _) in &mut parts {
                    *part = self.substitute(*part, known);
                }
                parts.push((self.number(kind, constant), 1));
                self.sum(kind, &parts)
            }
            Node::Binary(operator, kind, left, right) => {
                let [left, right] = [left, right].map(|side| self.substitute(side, known));
                self.binary(operator, kind, left, right)
            }
            Node::Cast(from, cast, of) => {
                let of = self.substitute(of, known);
                self.cast(from, cast, of)
            }
            Node::Floor { of, by, is_rest } => {
                let of = self.substitute(of, known);
                self.floor(of, by)[usize::from(is_rest)]
            }
            Node::StringHash(of) => {
                let of = self.substitute(of, known);
                self.string_hash(of)
            }
            Node::Choice(cond, yes, no) => {
                let cond = self.assume_all(cond, known);
                let [yes, no] = [yes, no].map(|side| self.substitute(side, known));
                self.choice(cond, yes, no)
            }
            _ => return term,
        };
        known.insert(term, result);
        result
    }
}
