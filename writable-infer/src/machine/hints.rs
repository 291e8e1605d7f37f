//! What Java makes of the values that it reads, and when.

use super::{Machine, Slot};
use crate::terms::{Cond, Term};

/// What Java makes of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    Millis,
    /// Those of an `Instant`, and those of a `Duration`.
    EpochSeconds,
    Seconds,
    Nanos,
    Utf8,
    BigInteger,
    /// The bytes of a `BigInteger` that has no sign.
    Magnitude,
    Decimal,
    Scale,
    /// The halves of a UUID.
    High,
    Low,
    Address,
    SetItem,
    MapKey,
}

impl Machine<'_> {
    /// Notes that the present paths make this of a term.
    pub(crate) fn hint(&mut self, term: Term, hint: Hint) {
        let when = match hint {
            _ if self.has_layout || self.notes.altered.contains(&term) => return,
            Hint::SetItem | Hint::MapKey => Cond::TRUE,
            // The handler goes on with a value that does not have this meaning.
            Hint::BigInteger | Hint::Decimal | Hint::Address | Hint::Nanos if self.handlers > 0 => {
                return;
            }
            _ => self.world.guard,
        };
        let hints = self.notes.hints.entry(term).or_default();
        match hints.iter_mut().find(|(earlier, _)| *earlier == hint) {
            Some((_, earlier)) => *earlier = self.terms.conds.or(*earlier, when),
            None => hints.push((hint, when)),
        }
    }

    /// The input that fills an array. Anything else is unknown.
    pub(crate) fn input_in(&mut self, array: Term) -> Term {
        let [input, length] = [Slot::Value, Slot::Length].map(|slot| self.get(array, slot));
        let count = self.notes.read_counts.get(&input);
        if self.terms.value(length).is_some() && count.is_some_and(|&count| count != length) {
            return self.derived_from(&[array]);
        }
        input
    }

    /// Notes that an array no longer holds its input as it was read.
    pub(crate) fn alter(&mut self, array: Term) {
        if let Some(&input) = self.object(array).and_then(|it| it.slots.get(&Slot::Value))
            && self.notes.read_counts.contains_key(&input)
        {
            self.notes.altered.insert(input);
        }
    }
}
