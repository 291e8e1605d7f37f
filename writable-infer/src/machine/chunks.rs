//! Loops that read a run of bytes a buffer at a time.
//!
//! Each round must read a fixed number of bytes for each item that it takes off those that are
//! left, and the loop must go on while any are. It then reads as one `readFully` would.

use super::{Action, Event, Machine};
use crate::classfile::Kind;
use crate::terms::{Atom, Cond, Pieces, Sense, Term};

/// A value that a loop changes: at its start, and before and after any round.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub(super) first: Term,
    pub(super) before: Term,
    pub(super) after: Term,
}

impl Machine<'_> {
    /// The one event that stands for a loop that starts under `guard`, if it is such a loop.
    pub(super) fn whole_of_chunks(
        &mut self,
        [guard, exit]: [Cond; 2],
        body: &[Event],
        changed: &[Progress],
    ) -> Option<Event> {
        let [event @ Event { action: Action::Bytes { input, count }, .. }] = body else {
            return None;
        };
        let inside = self.goes_on(guard, exit);
        let survives = self.terms.conds.and_not(guard, self.throws);
        if !event.body.is_empty()
            || self.terms.conds.and(survives, inside) != self.terms.conds.and(survives, event.guard)
        {
            return None;
        }
        self.spend(4096).ok()?;
        let mut tests =
            self.terms.conds.variables(inside).into_iter().map(|it| self.terms.atom(it));
        let [low, high] = tests.find(|test| matches!(test, Atom::Less(..)))?.operands();
        [1, -1].into_iter().find_map(|sign| {
            let left = self.terms.sum(Kind::Int, &[(high, sign), (low, -sign)]);
            let (factor, Progress { first, before, after }) = self.progress_in(left, changed)?;
            let taken = self.terms.sum(Kind::Int, &[(before, factor), (after, -factor)]);
            let size = self.item_size(left, inside, [*count, taken])?;
            let items = self.terms.sum(Kind::Int, &[(left, 1), (before, -factor), (first, factor)]);
            let any = self.terms.less(Sense::Signed, Term::ZERO, items);
            let count = self.terms.sum(Kind::Int, &[(items, size)]);
            self.notes.read_counts.remove(input);
            let action = Action::Bytes { input: *input, count };
            Some(Event { guard: self.terms.conds.and(guard, any), action, ..event.clone() })
        })
    }

    /// The one part of a sum that the loop changes, with its factor.
    fn progress_in(&self, sum: Term, changed: &[Progress]) -> Option<(i64, Progress)> {
        let mut found = None;
        for (part, factor) in self.terms.as_sum(sum).1 {
            match changed.iter().find(|it| it.before == part) {
                Some(&progress) if found.is_none() => found = Some((factor, progress)),
                _ if self.terms.sources(vec![part]).unknown.is_some() => return None,
                _ => {}
            }
        }
        found
    }

    /// How many `bytes` a round reads for each item that it has `taken`, however many are `left`.
    fn item_size(&mut self, left: Term, inside: Cond, [bytes, taken]: [Term; 2]) -> Option<i64> {
        let (mut pieces, terms) = (Pieces::new(left), &mut self.terms);
        let size = pieces.value(terms, bytes, 1).filter(|size| (1..=1024).contains(size))?;
        while let Some(at) = pieces.next_point() {
            if pieces.holds(terms, inside, at)? != (at > 0) {
                return None;
            } else if at > 0 {
                let taken = pieces.value(terms, taken, at).filter(|it| (1..=at).contains(it))?;
                if pieces.value(terms, bytes, at)? != size * taken {
                    return None;
                }
            }
        }
        Some(size)
    }
}
