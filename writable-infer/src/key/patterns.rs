//! Holds an order of linked fields to Java on each way in which two records can differ.
//!
//! An order that goes field by field does the same with all the pairs of one pattern. Samples are
//! cheap and Java is not, so many pairs are made, and Java compares one of each pattern.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use fastrand::Rng;
use hashbrown::HashSet;

use super::Search;
use super::linked::{Choice, Seen, Trial};
use crate::machine::Run;
use crate::samples::{Case, Fullness, Pair, Sample, Sampler};

/// How many times the values in pairs of shapes are varied, at most.
const MAX_VARIATIONS: usize = 6_000;

/// How many values the pairs that Java compares may hold in all.
const MAX_WEIGHT: usize = 30_000;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Pattern {
    /// What each key makes of the pair.
    orders: Vec<Option<Ordering>>,
    /// The sides of each field that differs. Java may take an absent one for an empty one.
    differences: Vec<Option<[Fullness; 2]>>,
}

/// The lightest pair so far for each of some classes.
struct Lightest<K>(BTreeMap<K, (usize, Pair)>);

impl<K: Ord> Lightest<K> {
    fn offer(&mut self, class: K, pair: [&Sample; 2]) {
        let weight = pair[0].weight() + pair[1].weight();
        if self.0.get(&class).is_none_or(|(least, _)| weight < *least) {
            self.0.insert(class, (weight, pair.map(Sample::clone)));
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
        let known: HashSet<_> =
            seen.iter().map(|(pair, _)| self.pattern(chosen, pair.each_ref())).collect();
        let mut unseen = Vec::from_iter(self.all_patterns(trial.case, chosen)?.0);
        unseen.retain(|(pattern, _)| !known.contains(pattern));
        unseen.sort_by_key(|(_, (weight, _))| *weight);
        let (mut agrees, mut spent) = (true, 0);
        for (pattern, (weight, pair)) in unseen {
            spent += weight;
            if spent > MAX_WEIGHT {
                break;
            }
            let Some(theirs) = self.observe(trial.id, trial.how, &pair)? else { continue };
            let tie = Some(Ordering::Equal);
            let ours = pattern.orders.into_iter().find(|&order| order != tie).unwrap_or(tie);
            agrees &= ours.is_none_or(|ours| ours == theirs);
            seen.push((pair, theirs));
        }
        Ok(agrees)
    }

    fn all_patterns(&mut self, case: &Case, chosen: &[Choice]) -> Run<Lightest<Pattern>> {
        let (bases, rng) = (self.pairs_of_shapes(case, chosen)?, &mut Rng::with_seed(3));
        let each = (4 * case.pairs.len().pow(2)).min(MAX_VARIATIONS / bases.len().max(1));
        let mut all = Lightest(BTreeMap::new());
        for (weight, base) in bases {
            all.offer(self.pattern(chosen, base.each_ref()), base.each_ref());
            for _ in 0..each {
                self.machine.spend(weight / 2)?;
                let sampler = Sampler::new(self.draft, &mut self.machine.terms);
                if let Some(pair) = case.varied(&sampler, &base, rng) {
                    all.offer(self.pattern(chosen, pair.each_ref()), pair.each_ref());
                }
            }
        }
        Ok(all)
    }

    /// Pairs that differ only in what other fields depend on, with their weights. There is one for
    /// each pattern, and each set of fields that could differ too.
    fn pairs_of_shapes(&mut self, case: &Case, chosen: &[Choice]) -> Run<Vec<(usize, Pair)>> {
        let shapes = case.shapes(&Sampler::new(self.draft, &mut self.machine.terms));
        let mut bases = Lightest(BTreeMap::new());
        for (place, left) in shapes.iter().enumerate() {
            self.machine.spend(left.weight() * shapes.len() / 2)?;
            for right in &shapes[place..] {
                bases.offer((self.pattern(chosen, [left, right]), left.fullness()), [left, right]);
            }
        }
        Ok(bases.0.into_values().collect())
    }

    fn pattern(&mut self, chosen: &[Choice], pair: [&Sample; 2]) -> Pattern {
        let sides = pair[0].fullness().into_iter().zip(pair[1].fullness()).enumerate();
        let differs = |index| pair[0].field(index) != pair[1].field(index);
        Pattern {
            orders: chosen.iter().map(|choice| self.order_by(choice, pair)).collect(),
            differences: sides.map(|(index, sides)| differs(index).then(|| sides.into())).collect(),
        }
    }
}
