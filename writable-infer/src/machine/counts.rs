//! How many rounds a loop has, from the test that ends it.

use super::{Action, Event, Machine};
use crate::classfile::Kind;
use crate::terms::{Atom, Cond, Sense, Term, Variable};

/// How many tests may have a say in whether a counted loop goes on.
const MAX_TESTS: usize = 8;

impl Machine<'_> {
    /// When a loop that starts under `guard` has another round.
    pub(super) fn goes_on(&mut self, guard: Cond, exit: Cond) -> Cond {
        let survives = self.terms.conds.and_not(guard, self.throws);
        let ends = self.terms.conds.given(exit, survives);
        self.terms.conds.not(ends)
    }

    pub(super) fn repetition(
        &mut self,
        guard: Cond,
        exit: Cond,
        body: &[Event],
        round: Term,
    ) -> Option<Action> {
        let survives = self.terms.conds.and_not(guard, self.throws);
        let inside = self.goes_on(guard, exit);
        let mut before_test = Vec::new();
        for event in body {
            if self.terms.conds.and(event.guard, exit) != Cond::FALSE {
                before_test.push(&event.action);
            }
        }
        match before_test[..] {
            [Action::Read(flag)] if self.is_decided_by(inside, *flag) => {
                Some(Action::While { inside })
            }
            // The test comes last, so it counts the rounds only if there is known to be one.
            [_, ..] if before_test.len() == body.len() => {
                let repeats = self.rounds(inside, round)?;
                let count = self.terms.offset(repeats, 1);
                let is_positive = self.terms.less(Sense::Signed, Term::ZERO, count);
                let differ = body.iter().any(|event| self.varies_by_round(event, survives));
                (!differ && self.terms.conds.and_not(survives, is_positive) == Cond::FALSE)
                    .then_some(Action::Repeat { count, inside: Cond::TRUE })
            }
            [] => {
                let count = self.rounds(inside, round)?;
                let within = self.terms.conds.and(survives, inside);
                // Rounds that differ are unrolled, if that can be done. Else they must read alike.
                let differ = self.terms.value(count).is_some()
                    && body.iter().any(|event| self.varies_by_round(event, within));
                (!differ).then_some(Action::Repeat { count, inside })
            }
            _ => None,
        }
    }

    fn is_decided_by(&self, cond: Cond, input: Term) -> bool {
        let sources = self.terms.sources_of(cond);
        sources.unknown.is_none() && sources.inputs.iter().eq([&input])
    }

    fn varies_by_round(&mut self, event: &Event, within: Cond) -> bool {
        let guard = self.terms.conds.given(event.guard, within);
        self.terms.sources_of(guard).has_round
    }

    /// For how many rounds, from 0, `inside` holds.
    pub(super) fn rounds(&mut self, inside: Cond, round: Term) -> Option<Term> {
        let variables = self.terms.conds.variables(inside);
        let variable = match Vec::from_iter(variables)[..] {
            [only] => only,
            [first, second] if let Some(test) = self.one_test(inside, [first, second]) => {
                return self.rounds(test, round);
            }
            ref all @ [_, ..] if all.len() <= MAX_TESTS => {
                return self.rounds_by_case(inside, all, round);
            }
            _ => return None,
        };
        let holds = self.terms.conds.variable(variable) == inside;
        // Each of these is positive while the loop goes on, and falls in each round.
        let remainders = match (self.terms.atom(variable), holds) {
            (Atom::Less(Sense::Signed, low, high), true) => vec![(high, low, 0)],
            (Atom::Less(Sense::Signed, low, high), false) => vec![(low, high, 1)],
            (Atom::Equal(left, right), false) => vec![(left, right, 0), (right, left, 0)],
            _ => return None,
        };
        remainders.into_iter().find_map(|(plus, minus, more)| {
            let more = self.terms.int(more);
            let left = self.terms.sum(Kind::Int, &[(plus, 1), (minus, -1), (more, 1)]);
            let (constant, mut parts) = self.terms.as_sum(left);
            let step = -parts.remove(parts.iter().position(|&(part, _)| part == round)?).1;
            parts.push((self.terms.int(1), constant));
            for (_, factor) in &mut parts {
                *factor = (step > 0 && *factor % step == 0).then(|| *factor / step)?;
            }
            Some(self.terms.sum(Kind::Int, &parts))
        })
    }

    /// The same for a loop with two bounds, which ends at the nearer.
    pub(super) fn rounds_to_either(&mut self, inside: Cond, round: Term) -> Option<Term> {
        let [first, second] = Vec::from_iter(self.terms.conds.variables(inside))[..] else {
            return None;
        };
        let mut counts = [Term::ZERO; 2];
        let mut both = Cond::TRUE;
        for (count, variable) in counts.iter_mut().zip([first, second]) {
            let Atom::Less(..) = self.terms.atom(variable) else { return None };
            let mut test = self.terms.conds.variable(variable);
            if self.terms.conds.and(inside, test) == Cond::FALSE {
                test = self.terms.conds.not(test);
            }
            *count = self.rounds(test, round)?;
            both = self.terms.conds.and(both, test);
        }
        let is_first = self.terms.less(Sense::Signed, counts[0], counts[1]);
        (both == inside).then(|| self.terms.choice(is_first, counts[0], counts[1]))
    }

    /// Longs are compared both ways at once, though only one way matters.
    fn one_test(&mut self, inside: Cond, tests: [Variable; 2]) -> Option<Cond> {
        let [Atom::Less(_, a, b), Atom::Less(_, c, d)] = tests.map(|test| self.terms.atom(test))
        else {
            return None;
        };
        let conds = &mut self.terms.conds;
        let [less, greater] = tests.map(|test| conds.variable(test));
        let both = conds.and(less, greater);
        let candidates = [less, greater, conds.not(less), conds.not(greater)];
        candidates.into_iter().find(|&test| {
            (a, b) == (d, c) && conds.and_not(test, both) == conds.and_not(inside, both)
        })
    }

    /// The same where the bound is one of several, as the length of a reused array is.
    fn rounds_by_case(&mut self, inside: Cond, tests: &[Variable], round: Term) -> Option<Term> {
        let is_fixed = |&&test: &&Variable| {
            self.terms.sources(self.terms.atom(test).operands().into()).unknown.is_none()
        };
        let test = self.terms.conds.variable(*tests.iter().find(is_fixed)?);
        let sides =
            [test, self.terms.conds.not(test)].map(|side| self.terms.conds.given(inside, side));
        if sides.contains(&inside) {
            return None;
        }
        let [yes, no] = sides.map(|side| match side {
            Cond::FALSE => Some(Term::ZERO),
            _ => self.rounds(side, round),
        });
        Some(self.terms.choice(test, yes?, no?))
    }
}
