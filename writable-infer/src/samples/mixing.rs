//! Random records, and pairs of them, for fields that cannot each be changed alone.

use fastrand::Rng;
use hashbrown::{HashMap, HashSet};

use super::case::{Given, VERSION};
use super::{Case, Pair, Sample, Sampler, is_source};

/// How many random pairs there are for each field that another depends on, or that depends on
/// another.
const MIXED_PAIRS: usize = 24;

/// How many choices of the fields that others depend on are tried, and how many are kept.
const SHAPE_TRIES: usize = 3_000;
const MAX_SHAPES: usize = 100;

fn values_of(record: &Sample) -> Given<'_> {
    let mut given = vec![(VERSION, record)];
    let Sample::Record(_, fields, _) = record else { return given };
    for (index, field) in fields.iter().enumerate() {
        if let Sample::Present(value) = field {
            given.push((index, value));
        }
    }
    given
}

impl Case {
    /// Random values for the fields that others depend on, or for all.
    pub(super) fn random(&self, rng: &mut Rng, sources_only: bool) -> Given<'_> {
        let places =
            (0..self.fields.len()).filter(|&it| !sources_only || is_source(&self.fields, it));
        let mut given: Given<'_> = places
            .map(|index| (index, &self.pairs[index][rng.usize(..self.pairs[index].len())][1]))
            .collect();
        if self.versions.len() > 1 {
            given.push((VERSION, &self.versions[rng.usize(..self.versions.len())]));
        }
        given
    }

    /// The usual values, under any choice of the fields that others depend on.
    pub(super) fn random_record(&self, sampler: &Sampler<'_>, rng: &mut Rng) -> Sample {
        let is_light = |record: &Sample| record.weight() < 4 * self.usual().weight() + 64;
        let mut tries = (0..8).filter_map(|_| self.record(sampler, self.random(rng, true)));
        tries.find(is_light).unwrap_or_else(|| self.usual().clone())
    }

    /// Random records that differ in a few fields. One field cannot be changed alone if others
    /// depend on it, so which of them prevails shows only in many such.
    pub(super) fn mixed_pairs(&self, sampler: &Sampler<'_>) -> Vec<Pair> {
        let is_linked =
            |&index: &usize| self.fields[index].is_linked() || is_source(&self.fields, index);
        let wanted = MIXED_PAIRS * (0..self.fields.len()).filter(is_linked).count().min(12);
        let rng = &mut Rng::with_seed(1);
        // Long lists are slow to try, but some fields come only with them.
        let mut heavy = 0..wanted / 8;
        let pair = |_| {
            let places = [(); 2].map(|()| rng.usize(..self.fields.len()));
            let pair = self.random_pair(sampler, rng, places)?;
            let is_light = pair[0].weight() + pair[1].weight() < 8 * self.usual().weight() + 64;
            (is_light || heavy.next().is_some()).then_some(pair)
        };
        (0..8 * wanted).filter_map(pair).take(wanted).collect()
    }

    /// The pair `base`, with what `donor` has in one field.
    pub(crate) fn graft(
        &self,
        sampler: &Sampler<'_>,
        base: &Pair,
        donor: [&Sample; 2],
        place: usize,
    ) -> Option<Pair> {
        let side = |side: usize| {
            let mut given = values_of(&base[side]);
            given.retain(|&(index, _)| index != place);
            given.extend(values_of(donor[side]).into_iter().filter(|&(index, _)| index == place));
            self.record(sampler, given)
        };
        Some([side(0)?, side(1)?])
    }

    /// The pair `base`, with random values in up to two fields that no other depends on.
    pub(crate) fn varied(&self, sampler: &Sampler<'_>, base: &Pair, rng: &mut Rng) -> Option<Pair> {
        let free: Vec<_> =
            (0..self.fields.len()).filter(|&it| !is_source(&self.fields, it)).collect();
        let mut sides = base.each_ref().map(values_of);
        for _ in 0..2 {
            let place = *rng.choice(&free)?;
            let (pair, first) = (rng.choice(&self.pairs[place])?, rng.usize(..2));
            sides[0].insert(0, (place, &pair[first]));
            sides[1].insert(0, (place, &pair[1 - first]));
        }
        let [left, right] = sides;
        Some([self.record(sampler, left)?, self.record(sampler, right)?])
    }

    /// Records of the usual values that differ in what other fields depend on: the lightest few for
    /// each way of filling the fields.
    pub(crate) fn shapes(&self, sampler: &Sampler<'_>) -> Vec<Sample> {
        let (rng, mut tried) = (&mut Rng::with_seed(4), HashSet::new());
        let mut all: Vec<_> = (0..SHAPE_TRIES)
            .map(|_| self.random(rng, true))
            .filter(|given| tried.insert(given.clone()))
            .filter_map(|given| self.record(sampler, given))
            .collect();
        all.sort_by_cached_key(Sample::weight);
        let (mut kept, mut counts) = (HashSet::new(), HashMap::<_, usize>::new());
        all.retain(|record| kept.insert(record.clone()));
        // The sort is stable, so the lightest of each way come first, and then the next of each.
        all.sort_by_cached_key(|record| {
            *counts.entry(record.fullness()).and_modify(|it| *it += 1).or_default()
        });
        all.truncate(MAX_SHAPES);
        all
    }

    /// Two records that may differ in these fields, and in those that they depend on.
    pub(crate) fn random_pair(
        &self,
        sampler: &Sampler<'_>,
        rng: &mut Rng,
        places: [usize; 2],
    ) -> Option<Pair> {
        let [mut left, mut right] = [(); 2].map(|()| self.random(rng, false));
        let mut sources = places.map(|place| self.fields[place].sources()).concat();
        sources.push(VERSION);
        right.retain(|(index, _)| places.contains(index) || sources.contains(index) && rng.bool());
        for place in places.into_iter().filter(|_| rng.bool()) {
            left.splice(..0, self.settings[place].iter().map(|(source, value)| (*source, value)));
        }
        right.extend(&left);
        let pair = [self.record(sampler, left)?, self.record(sampler, right)?];
        (pair[0] != pair[1]).then_some(pair)
    }
}
