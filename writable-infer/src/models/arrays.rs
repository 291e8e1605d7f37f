//! `Arrays`, `System.arraycopy` and an array's own methods.

use super::{Answer, Call, DONE, numbers, objects};
use crate::classfile::Kind;
use crate::key::scalars;
use crate::machine::{Machine, Run, Slot};
use crate::terms::Term;

pub(super) fn call(machine: &mut Machine<'_>, call: &Call<'_>) -> Answer {
    let item = call.method.parameters().first().and_then(|array| array.strip_prefix('['));
    let scalar = item.and_then(numbers::box_of).map(|(_, scalar)| scalar);
    let items = |machine: &Machine<'_>, array| machine.items(array).map(<[Term]>::to_vec);
    Ok(Some(match (call.name, call.arguments) {
        ("arraycopy", &[from, start, to, at, count]) => {
            return copy(machine, [from, start, count], to, at).and(DONE);
        }
        ("copyOf", &[from, length]) => {
            let copied =
                machine.new_array(item.and_then(Kind::of).unwrap_or(Kind::Reference), &[length])?;
            let own = machine.for_each_object(from, |all, one| Ok(all.get(one, Slot::Length)))?;
            let is_shorter = machine.terms.less(crate::terms::Sense::Signed, length, own);
            let count = machine.terms.choice(is_shorter, length, own);
            copy(machine, [from, Term::ZERO, count], copied, Term::ZERO)?;
            copied
        }
        ("fill", &[array, value]) if let Some(all) = items(machine, array) => {
            machine.store_in(array, &[value]);
            machine.set_items(array, vec![value; all.len()]);
            Term::VOID
        }
        ("asList", &[array]) if let Some(all) = items(machine, array) => {
            let list = machine.allocate("java.util.ArrayList", &[(Slot::Extra, array)]);
            machine.set_items(list, all);
            list
        }
        ("stream", &[array]) => return Ok(super::streams::of(machine, array)),
        ("hashCode", &[Term::NULL]) if item.is_some() => Term::ZERO,
        ("hashCode", &[array])
            if item.is_some()
                && let Some(all) = items(machine, array) =>
        {
            let hashes = all.into_iter().map(|item| match scalar {
                Some(scalar) => Ok(scalars::hash(&mut machine.terms, scalar, true, item)),
                None => objects::hash_or_zero(machine, item),
            });
            let hashes = hashes.collect::<Run<Vec<_>>>()?;
            machine.terms.hash_all(1, 31, &hashes)
        }
        ("compare" | "compareUnsigned" | "equals", &[left, right])
            if let (Some(scalar), Some(left), Some(right)) =
                (scalar, items(machine, left), items(machine, right)) =>
        {
            let scalar =
                if call.name == "compareUnsigned" { scalars::unsigned(scalar) } else { scalar };
            let terms = &mut machine.terms;
            let mut results: Vec<_> = left
                .iter()
                .zip(&right)
                .map(|(&a, &b)| scalars::compare(terms, scalar, a, b))
                .collect();
            results.push(terms.sign(left.len().cmp(&right.len())));
            let order = terms.first_difference(&results);
            let is_equal = terms.equal(order, Term::ZERO);
            if call.name == "equals" { terms.boolean(is_equal) } else { order }
        }
        _ => return Ok(None),
    }))
}

/// `Array.newInstance`. The class may be a primitive, so what the items start as is not known.
pub(super) fn reflect(machine: &mut Machine<'_>, call: &Call<'_>) -> Answer {
    let ("newInstance", &[_, length]) = (call.name, call.arguments) else { return Ok(None) };
    if !call.takes("Ljava/lang/Class;I") {
        return Ok(None);
    }
    let array = machine.new_array(Kind::Reference, &[length])?;
    if let Some(count) = machine.items(array).map(<[Term]>::len) {
        let item = machine.terms.unknown("an item of a new array");
        machine.set_items(array, vec![item; count]);
    }
    Ok(Some(array))
}

fn copy(
    machine: &mut Machine<'_>,
    [from, start, count]: [Term; 3],
    to: Term,
    at: Term,
) -> Run<Term> {
    let part = machine.slice(from, start, count)?;
    machine.for_each_object(to, |machine, to| {
        machine.store_in(to, &[from]);
        machine.alter(to);
        machine.notes.copies.insert((to, from));
        match (&part, machine.slice(to, at, count)?, machine.terms.value(at)) {
            (Some(part), Some(_), Some(at)) => {
                let items = machine.object_mut(to).and_then(|to| to.items.as_mut());
                items
                    .into_iter()
                    .flatten()
                    .skip(at as usize)
                    .zip(part)
                    .for_each(|(old, new)| *old = *new);
            }
            _ => machine.forget_items(to),
        }
        Ok(Term::VOID)
    })
}
