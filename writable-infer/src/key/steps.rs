//! Finds a hash that takes in one part after another, by watching what each step takes in.

use hashbrown::{HashMap, HashSet};
use writable_core::schema::{Body, DefinitionId, Field, HashKind, HashRule, SortField, Type};

use super::{Candidates, Search, is_lasting, padding};
use crate::classfile::{Kind, Operator};
use crate::layout::fields_mut;
use crate::machine::{Operation, Run};
use crate::samples::{Case, Pair, Sample, Sampler};
use crate::terms::{GAMMA, Term, Terms};

/// What `hashCode` did with one record.
struct Steps {
    record: Sample,
    rule: HashRule,
    parts: Vec<Term>,
}

/// What to make of the parts of a hash that are 0 for every record.
#[derive(Clone, Copy, PartialEq)]
enum Zeros {
    MayBeFields,
    ArePadding,
}

/// The multiplier, the seed and the parts of `hash = multiplier * hash + part`, if that is all the
/// arithmetic of the method itself.
fn polynomial(operations: &[Operation], hash: Term) -> Option<(Option<Term>, Term, Vec<Term>)> {
    let is_step = |it: &&Operation| {
        it.depth == 1
            && it.kind == Kind::Int
            && matches!(it.operator, Operator::Multiply | Operator::Add)
    };
    let operations: Vec<_> = operations.iter().filter(is_step).collect();
    let (mut multiplier, mut before, mut parts) = (None, hash, Vec::new());
    for step in operations.rchunks(2) {
        let [product, sum] = step else { return None };
        let is_next = [product.operator, sum.operator] == [Operator::Multiply, Operator::Add]
            && [sum.operands[0], sum.result] == [product.result, before];
        if !is_next || *multiplier.get_or_insert(product.operands[0]) != product.operands[0] {
            return None;
        }
        before = product.operands[1];
        parts.insert(0, sum.operands[1]);
    }
    Some((multiplier, before, parts))
}

/// The parts of a hash that spreads. Each step starts with `hash ^ part`, and adds a constant.
///
/// `None` if two steps that differ give the same hash, as one inside a part may by chance.
fn spread(terms: &mut Terms, operations: &[Operation]) -> Option<Vec<Term>> {
    let (mut steps, mut givers) = (Vec::new(), HashMap::<_, Vec<usize>>::new());
    for pair in operations.windows(2) {
        if pair[0].operator == Operator::Xor && terms.value(pair[1].operands[1]) == Some(GAMMA) {
            let [hash, part] = pair[0].operands;
            givers.entry((terms.mix(hash, part), pair[0].depth)).or_default().push(steps.len());
            steps.push(&pair[0]);
        }
    }
    let (mut parts, mut next) = (Vec::new(), steps.len().checked_sub(1));
    while let Some(place) = next {
        let [hash, part] = steps[place].operands;
        parts.insert(0, part);
        if terms.value(hash) == Some(0) {
            break;
        }
        let all = givers.get(&(hash, steps[place].depth)).map_or(&[][..], Vec::as_slice);
        let earlier = &all[..all.partition_point(|&it| it < place)];
        if earlier.iter().any(|&it| steps[it].operands != steps[earlier[0]].operands) {
            return None;
        }
        next = earlier.last().copied();
    }
    Some(parts)
}

impl Search<'_, '_> {
    /// Gives the draft such a hash, if one is proved. It is left in any state otherwise.
    pub(super) fn find_steps(
        &mut self,
        id: DefinitionId,
        cases: &[Case],
        compared: Option<&[Candidates]>,
    ) -> Run<bool> {
        let mut watched = Vec::new();
        for (variant, case) in cases.iter().enumerate() {
            let mut taken = Vec::new();
            let Some(all) = self.watch_all(id, case, &mut taken)? else { return Ok(false) };
            let taken: HashSet<_> = taken.iter().collect();
            let takes = |pair: &Pair| pair.iter().all(|record| taken.contains(record));
            self.check_all_tried(id, case, variant, &taken, takes)?;
            watched.push(all);
        }
        let (plain, mut rule) = (self.draft[id].clone(), watched[0][0].rule.clone());
        if let Body::Enum { variants, .. } = &plain.body {
            let first_parts = watched
                .iter()
                .map(|all| all[0].parts.first().and_then(|&it| self.machine.terms.value(it)));
            rule.by_name = !first_parts.eq(variants.iter().map(|it| Some(it.number.into())));
        }
        let mut definition = plain.clone();
        let Some(mut order) = definition.order.take() else { return Ok(false) };
        let is_enum = matches!(plain.body, Body::Enum { .. });
        for (variant, fields) in fields_mut(&mut definition).into_iter().enumerate() {
            let compared = compared.map(|all| &all[variant]);
            // A step that always takes in 0 may seem to take a field that a later step needs.
            let found = [Zeros::MayBeFields, Zeros::ArePadding].into_iter().find_map(|zeros| {
                let mut tried = fields.clone();
                let hashed =
                    self.hashed_fields(&mut tried, &watched[variant], compared, is_enum, zeros)?;
                Some((tried, hashed))
            });
            let Some((retyped, hashed)) = found else { return Ok(false) };
            *fields = retyped;
            let keys = &mut order.keys[variant];
            if is_enum || order.is_custom {
                keys.clear();
            }
            // A constant, or what other keys imply, was not seen to be compared.
            for &index in &hashed {
                if keys.iter().all(|key| key.index != index) {
                    keys.push(SortField::new(index, false));
                }
            }
            let is_as_sorted = keys.iter().map(|key| key.index).eq(hashed.iter().copied());
            if hashed.is_empty() && !is_as_sorted {
                return Ok(false);
            }
            rule.fields = (!is_as_sorted).then_some(hashed);
        }
        let pairs = self.all_pairs(id)?;
        let orders = self.orders(id, &pairs);
        order.hash = rule;
        definition.order = Some(order);
        self.draft.set(id, definition);
        self.retype_own_bytes(id);
        for (([left, right], old), new) in pairs.iter().zip(orders).zip(self.orders(id, &pairs)) {
            // The keys that were added may only part records of which Java does not take both.
            if old != new && self.hash_of(id, left)?.and(self.hash_of(id, right)?).is_some() {
                return Ok(false);
            }
        }
        Ok(self.prove_hash(id, &pairs).is_ok())
    }

    fn orders(&mut self, id: DefinitionId, pairs: &[Pair]) -> Vec<Option<std::cmp::Ordering>> {
        let order = |[left, right]: &Pair| {
            let order = self.oracle(Some(id)).order(&Type::Named(id), left, right)?;
            self.sign(order)
        };
        pairs.iter().map(order).collect()
    }

    /// `None` unless there are some, and all have as many parts. The records that Java takes are
    /// more, as the steps of some cannot be told apart. The proof covers those too.
    fn watch_all(
        &mut self,
        id: DefinitionId,
        case: &Case,
        taken: &mut Vec<Sample>,
    ) -> Run<Option<Vec<Steps>>> {
        let pairs = case.all_pairs(&Sampler::new(self.draft, &mut self.machine.terms));
        let (mut all, mut seen) = (Vec::<Steps>::new(), HashSet::new());
        for record in pairs.into_iter().flatten().filter(|record| seen.insert(record.clone())) {
            self.machine.trace.operations = Some(Vec::new());
            let hash = self.hash_of(id, &record);
            let operations = self.machine.trace.operations.take().unwrap_or_default();
            let Some(hash) = hash? else { continue };
            taken.push(record.clone());
            let is_enum = matches!(self.draft[id].body, Body::Enum { .. });
            let Some(spread) = spread(&mut self.machine.terms, &operations) else { continue };
            let Some((rule, parts)) =
                self.steps_in(&operations, spread, hash, HashRule::default_for(is_enum))
            else {
                return Ok(None);
            };
            if all
                .first()
                .is_some_and(|first| first.rule != rule || first.parts.len() != parts.len())
            {
                return Ok(None);
            }
            all.push(Steps { record, rule, parts });
        }
        Ok((!all.is_empty()).then_some(all))
    }

    fn steps_in(
        &mut self,
        operations: &[Operation],
        spread: Vec<Term>,
        hash: i32,
        mut rule: HashRule,
    ) -> Option<(HashRule, Vec<Term>)> {
        let terms = &mut self.machine.terms;
        let hash = terms.int(hash.into());
        let (multiplier, seed, parts) = polynomial(operations, hash)?;
        if parts.is_empty() && !spread.is_empty() {
            rule.kind = HashKind::Spread;
            return Some((rule, spread));
        }
        rule.seed = terms.value(seed)? as i32;
        if let Some(multiplier) = multiplier {
            rule.multiplier = terms.value(multiplier)? as i32;
        }
        Some((rule, parts))
    }

    /// The field that gives each part but an enum's first. Each gets the type with which it does.
    fn hashed_fields(
        &mut self,
        fields: &mut Vec<Field>,
        watched: &[Steps],
        compared: Option<&Candidates>,
        is_enum: bool,
        zeros: Zeros,
    ) -> Option<Vec<usize>> {
        let (mut hashed, own) = (Vec::<usize>::new(), fields.len());
        for place in usize::from(is_enum)..watched[0].parts.len() {
            let is_zero =
                watched.iter().all(|it| self.machine.terms.value(it.parts[place]) == Some(0));
            if is_zero && zeros == Zeros::ArePadding {
                hashed.push(padding::add(fields));
                continue;
            }
            let last = hashed.iter().rfind(|&&index| index < own);
            let start = last.filter(|_| is_enum).map_or(0, |last| last + 1);
            let mut unused: Vec<_> = (start..own)
                .filter(|&index| !hashed.contains(&index) && is_lasting(&fields[index]))
                .collect();
            let types_of = |index: usize| compared.and_then(|all| all[index].clone());
            unused.sort_by_key(|&index| !is_enum && types_of(index).is_none());
            let found = unused.into_iter().find_map(|index| {
                let alone = |pair: &[Steps]| {
                    pair[0].record.field(index) != pair[1].record.field(index)
                        || pair[0].parts[place] == pair[1].parts[place]
                };
                if !watched.windows(2).all(alone) {
                    return None;
                }
                let types = types_of(index).unwrap_or_else(|| {
                    let mut all = self.flavours_of(fields, index);
                    // A hashed field joins the keys.
                    all.retain(|ty| compared.is_none() || self.has_order(ty, index, watched));
                    all
                });
                let gives = |ty: &Type| {
                    let fits = |search: &mut Self| search.gives(ty, index, place, watched);
                    fits(self)
                        || watched[0].rule.kind == HashKind::Spread && self.retype_bytes(ty, fits)
                };
                Some((index, types.into_iter().find(gives)?))
            });
            if let Some((index, ty)) = found {
                fields[index].ty = ty;
                hashed.push(index);
                continue;
            }
            // A field of no bytes stands for a constant.
            if !is_zero {
                return None;
            }
            hashed.push(padding::add(fields));
        }
        Some(hashed)
    }

    /// False also if no record has the field at `index`. Padding can then stand for it.
    fn has_order(&mut self, ty: &Type, index: usize, watched: &[Steps]) -> bool {
        let values = watched.iter().map(|it| it.record.field(index));
        // An empty list has an order whatever its items are.
        let value = values.filter(|&it| *it != Sample::Absent).max_by_key(|it| it.weight());
        value.is_some_and(|it| self.oracle(None).optional_order(ty, it, it).is_some())
    }

    /// Whether the field at `index`, as this type, gives the part at `place`. Where it holds a
    /// class that is still being looked into, only the proof can tell.
    fn gives(&mut self, ty: &Type, index: usize, place: usize, watched: &[Steps]) -> bool {
        let varies = watched.iter().any(|it| it.parts[place] != watched[0].parts[place]);
        let mut is_seen = false;
        let never_differs = watched.iter().all(|Steps { record, rule, parts }| {
            let mut oracle = self.oracle(None);
            let own = match rule.kind {
                HashKind::Spread => oracle.optional_wide(ty, record.field(index)),
                _ => oracle.optional_hash(ty, record.field(index)),
            };
            is_seen |= own.is_some() || oracle.spreads_open;
            own.map_or(varies, |own| own == parts[place])
        });
        is_seen && never_differs
    }
}
