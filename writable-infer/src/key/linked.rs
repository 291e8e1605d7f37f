//! Finds the order of fields that depend on one another, and so cannot each be changed alone.
//!
//! A field can come next if Java agrees with it on every pair that those before it leave tied.

use std::cmp::Ordering;

use fastrand::Rng;
use hashbrown::HashSet;
use writable_core::schema::{Body, DefinitionId, Field, SortField, Type};

use super::java::Comparison;
use super::order::NOT_FIELD_BY_FIELD;
use super::{Candidates, Search, is_lasting};
use crate::machine::Run;
use crate::samples::{Case, Pair, Sampler, is_source};

/// How many random pairs are searched for one on which two fields disagree.
const MAX_TRIES: usize = 600;

/// How many pairs of each of two fields are crossed with those of the other.
const MAX_CROSSED: usize = 6;

/// A field, as one type and in one direction.
#[derive(Clone)]
struct Choice {
    key: SortField,
    ty: Type,
}

/// A pair, and how Java orders it.
type Seen = (Pair, Ordering);

/// What pairs are made from, and who compares them.
struct Trial<'a> {
    id: DefinitionId,
    how: Comparison,
    case: &'a Case,
}

/// Whether Java ties all the pairs that differ in this field alone.
fn seems_ignored(fields: &[Field], index: usize, seen: &[Seen]) -> bool {
    let differs = |[left, right]: &Pair, index| left.field(index) != right.field(index);
    let is_alone =
        |pair: &Pair| (0..fields.len()).all(|other| differs(pair, other) == (other == index));
    let mut alone = seen.iter().filter(|(pair, _)| is_alone(pair)).peekable();
    !is_source(fields, index) && alone.peek().is_some() && alone.all(|(_, order)| order.is_eq())
}

impl Search<'_, '_> {
    pub(super) fn find_linked_keys(
        &mut self,
        id: DefinitionId,
        how: Comparison,
        case: &Case,
        variant: usize,
    ) -> Run<(Vec<SortField>, Candidates)> {
        let (mut tied, mut tried) = (Vec::new(), HashSet::new());
        for pair in case.all_pairs(&Sampler::new(self.draft, &mut self.machine.terms)) {
            if tried.insert(pair.clone()) {
                tied.extend(self.observe(id, how, &pair)?.map(|order| (pair, order)));
            }
        }
        let compared: HashSet<_> = tied.iter().map(|(pair, _)| pair).collect();
        let taken = compared.iter().copied().flatten().collect();
        self.check_all_tried(id, case, variant, &taken, |pair| compared.contains(pair))?;
        drop((compared, taken));
        let fields = self.draft[id].variants()[variant].to_vec();
        let is_enum = matches!(self.draft[id].body, Body::Enum { .. });
        let (mut ignored, noticed): (Vec<_>, Vec<_>) =
            (0..fields.len()).partition(|&index| seems_ignored(&fields, index, &tied));
        ignored.retain(|&index| fields[index].when.is_some());
        let mut open = self.choices(&fields, &noticed, is_enum);
        let (mut chosen, mut candidates) = (Vec::<Choice>::new(), vec![None; fields.len()]);
        let trial = Trial { id, how, case };
        let mut sources: Vec<_> = (0..fields.len()).filter(|&it| is_source(&fields, it)).collect();
        loop {
            sources.retain(|&index| open.iter().any(|it| it.key.index == index));
            self.vary_sources(&trial, &chosen, &mut sources, &mut tied)?;
            if tied.iter().all(|(_, order)| order.is_eq()) {
                break;
            }
            self.machine.spend(tied.len() * open.len() / 8)?;
            let fitting: Vec<_> =
                open.iter().filter_map(|it| Some((it.clone(), self.decided(it, &tied)?))).collect();
            let Some((next, decided)) = fitting.first() else {
                if ignored.is_empty() {
                    return Err(self.refuse(NOT_FIELD_BY_FIELD));
                }
                // All the values of a field may tie, and its absence still count.
                open.extend(self.choices(&fields, &std::mem::take(&mut ignored), is_enum));
                continue;
            };
            let (own, mut rivals): (Vec<_>, Vec<_>) =
                fitting.iter().partition(|it| it.0.key == next.key);
            let has_rivals = !rivals.is_empty();
            // Where a field can change alone, its own pairs have told its types apart.
            rivals.dedup_by(|a, b| a.0.key == b.0.key && !is_source(&fields, a.0.key.index));
            rivals.extend(own.iter().skip(1).filter(|_| is_source(&fields, next.key.index)));
            let rivals: Vec<_> = rivals.into_iter().map(|it| &it.0).collect();
            if let Some(seen) = self.dispute(&trial, &chosen, next, &rivals, &tied)? {
                tied.push(seen);
                continue;
            } else if case.leaves_out_counts && has_rivals {
                return Err(self.refuse("which field prevails shows only in lists too long to try"));
            }
            let alike = own.into_iter().filter(|it| it.1 == *decided);
            candidates[next.key.index] = Some(alike.map(|it| it.0.ty.clone()).collect());
            open.retain(|it| {
                it.key.index > next.key.index || it.key.index < next.key.index && !is_enum
            });
            let mut decided = decided.iter();
            tied.retain(|_| decided.next() == Some(&false));
            chosen.push(next.clone());
        }
        Ok((chosen.into_iter().map(|it| it.key).collect(), candidates))
    }

    /// Those of the fields at these places. A variant's fields only ascend.
    fn choices(&mut self, fields: &[Field], places: &[usize], is_enum: bool) -> Vec<Choice> {
        let mut choices = Vec::new();
        for &index in places.iter().filter(|&&index| is_lasting(&fields[index])) {
            let types = self.flavours_of(fields, index);
            for descending in [false, true].into_iter().filter(|&it| !it || !is_enum) {
                let key = SortField::new(index, descending);
                choices.extend(types.iter().map(|ty| Choice { key, ty: ty.clone() }));
            }
        }
        choices
    }

    fn order_by(&mut self, Choice { key, ty }: &Choice, pair: &Pair) -> Option<Ordering> {
        let [left, right] = pair.each_ref().map(|record| record.field(key.index));
        if left == right {
            return Some(Ordering::Equal);
        }
        let order = self.oracle(None).optional_order(ty, left, right)?;
        self.sign(order).map(|order| if key.descending { order.reverse() } else { order })
    }

    /// Whether it decides each pair, if it does some and Java agrees on all of those.
    fn decided(&mut self, choice: &Choice, tied: &[Seen]) -> Option<Vec<bool>> {
        let decides = |(pair, theirs): &Seen| {
            self.order_by(choice, pair)
                .filter(|own| own.is_eq() || own == theirs)
                .map(Ordering::is_ne)
        };
        tied.iter().map(decides).collect::<Option<Vec<_>>>().filter(|all| all.contains(&true))
    }

    /// A field that differs in no pair would seem to come last, or not to be compared. So each of
    /// these gets a pair, or is dropped as one that the `chosen` imply.
    fn vary_sources(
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
    fn dispute(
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
