//! Finds an order by experiment, and then proves it.

use std::cmp::Ordering;

use writable_core::schema::{Body, DefinitionId, SortField, Type};

use super::expected::Oracle;
use super::experiments::Experiment;
use super::java::Comparison;
use super::{Candidates, Search};
use crate::machine::{Run, Stop};
use crate::samples::{Case, Pair, Sampler, has_shortened_list};
use crate::terms::{Atom, Cond, Sense, Term};

pub(super) const NOT_FIELD_BY_FIELD: &str =
    "it does not compare field by field, in a way that a schema can say";

impl Search<'_, '_> {
    pub(super) fn sign(&mut self, result: Term) -> Option<Ordering> {
        let terms = &mut self.machine.terms;
        let (less, greater) = (
            terms.less(Sense::Signed, result, Term::ZERO),
            terms.less(Sense::Signed, Term::ZERO, result),
        );
        Some(greater.known()?.cmp(&less.known()?))
    }

    /// How Java orders two samples with no symbols, unless it throws.
    pub(super) fn observe(
        &mut self,
        id: DefinitionId,
        how: Comparison,
        pair: &Pair,
    ) -> Run<Option<Ordering>> {
        let Some(result) = self.oracle(None).compare(id, how, pair)? else { return Ok(None) };
        self.sign(result).map(Some).ok_or_else(|| self.unknown_result(result))
    }

    /// The compared fields of one case, and the types that each field can have.
    pub(super) fn find_keys(
        &mut self,
        id: DefinitionId,
        how: Comparison,
        case: &Case,
        variant: usize,
    ) -> Run<(Vec<SortField>, Candidates)> {
        let (mut keys, mut candidates) = (Vec::<(SortField, Pair)>::new(), Vec::new());
        let fields = self.draft[id].variants()[variant].to_vec();
        for (index, field) in fields.iter().enumerate() {
            let mut seen = Vec::new();
            for Experiment { values, records } in self.experiments(case, index, &[]) {
                seen.extend(self.observe(id, how, &records)?.map(|order| (values, order)));
            }
            let Some(([first, second], order)) = seen.iter().find(|(_, order)| order.is_ne())
            else {
                self.check_tried(
                    id,
                    &fields,
                    index,
                    seen.iter().any(|([left, right], _)| left != right),
                )?;
                candidates.push(None);
                continue;
            };
            let ascending =
                if order.is_lt() { [first, second] } else { [second, first] }.map(Clone::clone);
            let flavours = self.flavours_of(&fields, index);
            let found = [false, true].into_iter().find_map(|descending| {
                let fitting: Vec<_> = flavours
                    .iter()
                    .filter(|ty| self.fits(ty, descending, &seen))
                    .cloned()
                    .collect();
                (!fitting.is_empty()).then_some((descending, fitting))
            });
            self.machine.spend(0)?;
            let Some((descending, fitting)) = found else {
                return Err(self.refuse(self.with_cause(
                    &field.ty,
                    0,
                    format!("it orders `{}` in a way that a schema cannot say", field.name),
                )));
            };
            candidates.push(Some(fitting));
            // It goes before the first key that it prevails over.
            let mut place = keys.len();
            while let Some((other, [low, high])) = place.checked_sub(1).map(|before| &keys[before])
            {
                let parts = [(index, &ascending), (other.index, &[high.clone(), low.clone()])];
                let whole = case.embed(&Sampler::new(self.draft, &mut self.machine.terms), &parts);
                let Some(whole) = whole else { break };
                if self.observe(id, how, &whole)? != Some(Ordering::Less) {
                    break;
                }
                place -= 1;
            }
            keys.insert(place, (SortField::new(index, descending), ascending));
        }
        let keys: Vec<_> = keys.into_iter().map(|(key, _)| key).collect();
        let is_in_wire_order =
            keys.is_sorted_by_key(|key| key.index) && keys.iter().all(|key| !key.descending);
        if matches!(self.draft[id].body, Body::Enum { .. }) && !is_in_wire_order {
            return Err(self.refuse(NOT_FIELD_BY_FIELD));
        }
        Ok((keys, candidates))
    }

    /// A class that is still being looked into may throw on some pairs. Only the proof covers those.
    fn fits(&mut self, ty: &Type, descending: bool, seen: &[(Pair, Ordering)]) -> bool {
        let mut decides_any = false;
        let never_differs = seen.iter().all(|&([ref left, ref right], order)| {
            let expected =
                self.oracle(None).order(ty, left, right).and_then(|result| self.sign(result));
            decides_any |= expected.is_some_and(Ordering::is_ne);
            expected.is_none_or(|it| it == if descending { order.reverse() } else { order })
        });
        decides_any && never_differs
    }

    /// Refuses unless Java orders all these pairs as the draft does, for all values of their
    /// numbers.
    pub(super) fn prove_order(
        &mut self,
        id: DefinitionId,
        how: Comparison,
        pairs: &[Pair],
    ) -> Run<()> {
        if self.prove_on_pairs(id, how, pairs)? == 0 {
            return Err(self.refuse("it throws for every pair of keys"));
        }
        self.check_shortened(id, how, pairs)?;
        self.cover_loops(id, |search, pairs| search.prove_on_pairs(id, how, pairs).and(Ok(())))
    }

    /// Java may reject the item that long lists are filled with, and then none has been tried.
    fn check_shortened(&mut self, id: DefinitionId, how: Comparison, pairs: &[Pair]) -> Run<()> {
        let mut is_thrown = false;
        for pair in pairs.iter().filter(|[left, right]| left == right) {
            if has_shortened_list(self.draft, &mut self.machine.terms, &Type::Named(id), &pair[0]) {
                if self.observe(id, how, pair)?.is_some() {
                    return Ok(());
                }
                is_thrown = true;
            }
        }
        if is_thrown {
            Err(self.refuse("it takes none of the long lists that were tried"))
        } else {
            Ok(())
        }
    }

    /// Gives the number of pairs on which Java does not throw.
    fn prove_on_pairs(&mut self, id: DefinitionId, how: Comparison, pairs: &[Pair]) -> Run<usize> {
        let mut compared = 0;
        for pair in self.with_symbols(pairs, how == Comparison::CompareTo) {
            let Some(theirs) = self.oracle(None).compare(id, how, &pair)? else { continue };
            let throws = self.machine.throws;
            compared += 1;
            let agrees = [false, true].into_iter().any(|is_bytewise| {
                let mut oracle = Oracle { is_bytewise, ..self.oracle(Some(id)) };
                let ours = oracle.order(&Type::Named(id), &pair[0], &pair[1]);
                ours.is_some_and(|ours| self.have_same_sign(ours, theirs, throws))
            });
            if !agrees {
                return Err(self.disproved(id, theirs));
            }
        }
        Ok(compared)
    }

    /// Wherever Java does not throw.
    fn have_same_sign(&mut self, ours: Term, theirs: Term, throws: Cond) -> bool {
        let terms = &mut self.machine.terms;
        let sides = [
            [(ours, Term::ZERO), (theirs, Term::ZERO)],
            [(Term::ZERO, ours), (Term::ZERO, theirs)],
        ];
        sides.into_iter().all(|side| {
            let [ours, theirs] = side.map(|(low, high)| terms.less(Sense::Signed, low, high));
            let opposite = terms.conds.not(ours);
            let differs = terms.conds.select(theirs, opposite, ours);
            terms.conds.and_not(differs, throws) == Cond::FALSE
        })
    }

    fn disproved(&mut self, id: DefinitionId, result: Term) -> Stop {
        let theirs = self.machine.terms.less(Sense::Signed, result, Term::ZERO);
        let terms = &self.machine.terms;
        if let Some(origin) = terms.sources_of(theirs).unknown {
            return self.refuse(format_args!("its result depends on {origin}"));
        }
        let wraps = |&variable: &_| matches!(terms.atom(variable), Atom::Less(Sense::Wrapping, ..));
        if terms.conds.variables(theirs).iter().any(wraps) {
            let definition = &self.draft[id];
            let name = |key: &SortField| match definition.variants()[0]
                .get(key.index)
                .map_or("", |field| &field.name)
            {
                name if key.descending => format!("desc({name})"),
                name => name.to_owned(),
            };
            let keys: Vec<_> =
                definition.order.iter().flat_map(|order| &order.keys[0]).map(name).collect();
            return self.fault(format_args!(
                "it subtracts, which overflows or is cut short, so it is no order for all values. \
                 Where that does not happen, it is order({})",
                keys.join(", ")
            ));
        }
        self.refuse(NOT_FIELD_BY_FIELD)
    }
}
