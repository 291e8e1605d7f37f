//! Searches for the pairs that tell apart orders which agree on all the pairs so far.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use fastrand::Rng;
use hashbrown::HashSet;

use super::Search;
use super::linked::{Choice, Seen, Trial};
use crate::machine::Run;
use crate::samples::{Case, Pair, Sample, Sampler};

/// How many random pairs are searched for one on which two fields disagree.
const MAX_TRIES: usize = 600;

/// How many pairs of each of two fields are crossed with those of the other.
const MAX_CROSSED: usize = 6;

/// How many random pairs are searched for new patterns: for each two fields, and in all.
const TRIES_FOR_TWO: usize = 100;
const MAX_PATTERN_TRIES: usize = 6_000;

/// How many values the pairs of new patterns may hold in all.
const MAX_PATTERN_WEIGHT: usize = 20_000;

/// How each key orders a pair, and the two sides of each field that differs. An order that goes
/// field by field does the same with all the pairs of one pattern.
type Pattern = (Vec<Option<Ordering>>, Vec<Option<[Side; 2]>>);

/// Java may take a field that is absent here for an empty one.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Side {
    Absent,
    Empty,
    Other,
}

impl Side {
    fn of(field: &Sample) -> Self {
        match field {
            Sample::Present(value) if value.is_empty() => Self::Empty,
            Sample::Present(_) => Self::Other,
            _ => Self::Absent,
        }
    }
}

impl Search<'_, '_> {
    /// Has Java compare a pair of each pattern that it has not `seen`, and says whether the
    /// `chosen` order agrees on all of them.
    pub(super) fn withstands(
        &mut self,
        trial: &Trial<'_>,
        chosen: &[Choice],
        seen: &mut Vec<Seen>,
    ) -> Run<bool> {
        let mut unseen = Vec::from_iter(self.unseen_patterns(trial.case, chosen, seen)?);
        unseen.sort_by_key(|(_, pair)| weight(pair));
        let (mut agrees, mut spent) = (true, 0);
        for ((orders, _), pair) in unseen {
            spent += weight(&pair);
            if spent > MAX_PATTERN_WEIGHT {
                break;
            }
            let Some(theirs) = self.observe(trial.id, trial.how, &pair)? else { continue };
            let decisive = orders.into_iter().find(|&order| order != Some(Ordering::Equal));
            agrees &= decisive.unwrap_or(Some(Ordering::Equal)).is_none_or(|ours| ours == theirs);
            seen.push((pair, theirs));
        }
        Ok(agrees)
    }

    /// The lightest pair that was found for each.
    fn unseen_patterns(
        &mut self,
        case: &Case,
        chosen: &[Choice],
        seen: &[Seen],
    ) -> Run<BTreeMap<Pattern, Pair>> {
        let (fields, rng) = (case.pairs.len(), &mut Rng::with_seed(3));
        let known: HashSet<_> =
            seen.iter().map(|(pair, _)| self.pattern(chosen, fields, pair)).collect();
        let mut unseen = BTreeMap::<Pattern, Pair>::new();
        for _ in 0..MAX_PATTERN_TRIES.min(TRIES_FOR_TWO * fields * fields / 2) {
            let places = [(); 2].map(|()| rng.usize(..fields));
            let sampler = Sampler::new(self.draft, &mut self.machine.terms);
            let Some(pair) = case.random_pair(&sampler, rng, places) else { continue };
            self.machine.spend(weight(&pair))?;
            let pattern = self.pattern(chosen, fields, &pair);
            if !known.contains(&pattern)
                && unseen.get(&pattern).is_none_or(|it| weight(&pair) < weight(it))
            {
                unseen.insert(pattern, pair);
            }
        }
        Ok(unseen)
    }

    fn pattern(&mut self, chosen: &[Choice], fields: usize, pair: &Pair) -> Pattern {
        let orders = chosen.iter().map(|choice| self.order_by(choice, pair)).collect();
        let sides = |index| {
            let [left, right] = pair.each_ref().map(|record| record.field(index));
            (left != right).then(|| [left, right].map(Side::of))
        };
        (orders, (0..fields).map(sides).collect())
    }

    /// A field that differs in no pair would seem to come last, or not to be compared. So each of
    /// these gets a pair, or is dropped as one that the `chosen` imply.
    pub(super) fn vary_sources(
        &mut self,
        trial: &Trial<'_>,
        chosen: &[Choice],
        sources: &mut Vec<usize>,
        tied: &mut Vec<Seen>,
    ) -> Run<()> {
        for index in std::mem::take(sources) {
            let differs = |[left, right]: &Pair| left.field(index) != right.field(index);
            if !tied.iter().any(|(pair, _)| differs(pair)) {
                let found = self.probe(trial, chosen, [index; 2], |_, pair| differs(pair))?;
                let Some(seen) = found else { continue };
                tied.push(seen);
            }
            sources.push(index);
        }
        Ok(())
    }

    /// A pair that the `chosen` leave tied, and that `next` and a rival put in opposite orders.
    pub(super) fn dispute(
        &mut self,
        trial: &Trial<'_>,
        chosen: &[Choice],
        next: &Choice,
        rivals: &[&Choice],
        tied: &[Seen],
    ) -> Run<Option<Seen>> {
        for alike in rivals.chunk_by(|a, b| a.key.index == b.key.index) {
            let is_disputed = |search: &mut Self, pair: &Pair| {
                let opposite =
                    search.order_by(next, pair).filter(|it| it.is_ne()).map(Ordering::reverse);
                opposite.is_some() && alike.iter().any(|it| search.order_by(it, pair) == opposite)
            };
            let places = [next.key.index, alike[0].key.index];
            for pair in self.crossings(trial.case, tied, places)? {
                if let Some(seen) = self.try_pair(trial, chosen, pair, is_disputed)? {
                    return Ok(Some(seen));
                }
            }
            if let Some(seen) = self.probe(trial, chosen, places, is_disputed)? {
                return Ok(Some(seen));
            }
        }
        Ok(None)
    }

    /// Pairs that differ in one of two fields, each given a difference in the other. A tie may be
    /// too rare for a random pair to have it.
    fn crossings(&mut self, case: &Case, tied: &[Seen], places: [usize; 2]) -> Run<Vec<Pair>> {
        self.machine.spend(tied.len() + MAX_CROSSED * MAX_CROSSED * case.pairs.len() * 32)?;
        let differing = places.map(|index| {
            let pairs = tied.iter().map(|(pair, _)| pair);
            let pairs = pairs.filter(|[left, right]| left.field(index) != right.field(index));
            pairs.take(MAX_CROSSED).collect::<Vec<_>>()
        });
        let (sampler, mut all) = (Sampler::new(self.draft, &mut self.machine.terms), Vec::new());
        for [own, other] in [[0, 1], [1, 0]] {
            for base in &differing[own] {
                for [left, right] in &differing[other] {
                    for donor in [[left, right], [right, left]] {
                        all.extend(case.graft(&sampler, base, donor, places[other]));
                    }
                }
            }
        }
        Ok(all)
    }

    /// A random pair that differs in these fields, is tied so far and wanted, and that Java takes.
    fn probe(
        &mut self,
        trial: &Trial<'_>,
        chosen: &[Choice],
        places: [usize; 2],
        is_wanted: impl Fn(&mut Self, &Pair) -> bool,
    ) -> Run<Option<Seen>> {
        let (rng, case) = (&mut Rng::with_seed(2), trial.case);
        for _ in 0..MAX_TRIES {
            self.machine.spend(case.pairs.len() * 16)?;
            let sampler = Sampler::new(self.draft, &mut self.machine.terms);
            // Most numbers are no valid count.
            let Some(pair) = (0..8).find_map(|_| case.random_pair(&sampler, rng, places)) else {
                continue;
            };
            if let Some(seen) = self.try_pair(trial, chosen, pair, &is_wanted)? {
                return Ok(Some(seen));
            }
        }
        Ok(None)
    }

    fn try_pair(
        &mut self,
        trial: &Trial<'_>,
        chosen: &[Choice],
        pair: Pair,
        is_wanted: impl Fn(&mut Self, &Pair) -> bool,
    ) -> Run<Option<Seen>> {
        if !is_wanted(self, &pair)
            || chosen.iter().any(|it| self.order_by(it, &pair) != Some(Ordering::Equal))
        {
            return Ok(None);
        }
        Ok(self.observe(trial.id, trial.how, &pair)?.map(|order| (pair, order)))
    }
}

fn weight([left, right]: &Pair) -> usize {
    left.weight() + right.weight()
}
