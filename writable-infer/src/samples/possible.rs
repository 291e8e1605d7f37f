//! Decides, bit by bit, whether a field that depends on others can hold anything.

use writable_core::schema::{Condition, Field, Relation, Scalar, Type};

use crate::terms::{Cond, Conds, Variable};

/// When each bit of a number is set, the lowest first.
type Number = [Cond; 64];

/// False if, in every valid record, the field at `index` is absent or has a count of 0.
pub(crate) fn can_hold_anything(fields: &[Field], index: usize) -> bool {
    let conds = &mut Conds::new();
    holds_anything(conds, fields, index).0 != Cond::FALSE || conds.is_exhausted()
}

/// False if the field at `index`, whose tag another holds, never has any of these tags.
pub(crate) fn can_have_tag(fields: &[Field], index: usize, tags: &[i64]) -> bool {
    let Some(bits) = fields[index].tag_from else { return true };
    let conds = &mut Conds::new();
    let (is_there, numbers) = holds_anything(conds, fields, index);
    for &tag in tags {
        let has_tag = compare(conds, &numbers[bits.field], bits.mask, tag)[1];
        if conds.and(is_there, has_tag) != Cond::FALSE {
            return true;
        }
    }
    conds.is_exhausted()
}

/// The bits of each field, as few and as low as may be, with which the one at `index` holds anything.
pub(super) fn numbers_for(fields: &[Field], index: usize) -> Option<Vec<i64>> {
    let conds = &mut Conds::new();
    let (wanted, mut numbers) = (holds_anything(conds, fields, index).0, vec![0; fields.len()]);
    for variable in conds.least_case(wanted)? {
        let place = variable as usize - 1;
        numbers[place / 64] |= 1 << (place % 64);
    }
    Some(numbers)
}

/// When it does, and the number in each field.
fn holds_anything(conds: &mut Conds, fields: &[Field], index: usize) -> (Cond, Vec<Number>) {
    let (mut wanted, mut numbers) = (Cond::TRUE, Vec::<Number>::new());
    for (place, field) in fields.iter().enumerate() {
        let is_present = match &field.when {
            _ if !share_a_version(field, &fields[index]) => Cond::FALSE,
            Some(when) => holds(conds, when, &numbers),
            None => Cond::TRUE,
        };
        for &source in &field.count_from {
            // A count is an int, and not negative.
            let high_bits = numbers[source][31..].iter();
            let is_outside = high_bits.fold(Cond::FALSE, |any, &bit| conds.or(any, bit));
            let is_invalid = conds.and(is_present, is_outside);
            wanted = conds.and_not(wanted, is_invalid);
            if place == index {
                let is_zero = compare(conds, &numbers[source], -1, 0)[1];
                wanted = conds.and_not(wanted, is_zero);
            }
        }
        if place == index {
            wanted = conds.and(wanted, is_present);
        }
        numbers.push(any_number(conds, &field.ty, place).map(|bit| conds.and(bit, is_present)));
    }
    (wanted, numbers)
}

/// If two ranges of versions overlap, an end of one is in both.
fn share_a_version(first: &Field, second: &Field) -> bool {
    let ends = [first.since, first.until, second.since, second.until];
    ends.iter().all(Option::is_none)
        || ends.into_iter().flatten().any(|end| first.is_in(end) && second.is_in(end))
}

fn any_number(conds: &mut Conds, ty: &Type, place: usize) -> Number {
    let (width, is_signed) = match *ty {
        Type::Scalar { scalar: Scalar::Bool, .. } => (1, false),
        Type::Scalar { scalar, .. } => {
            (scalar.integer_bits().unwrap_or(64) as usize, !scalar.is_unsigned())
        }
        _ => (64, true),
    };
    std::array::from_fn(|bit| match bit < width || is_signed {
        true => conds.variable((1 + 64 * place + bit.min(width - 1)) as Variable),
        false => Cond::FALSE,
    })
}

fn holds(conds: &mut Conds, condition: &Condition, numbers: &[Number]) -> Cond {
    let mut joined = |parts: &[Condition], start, join: fn(&mut Conds, Cond, Cond) -> Cond| {
        parts.iter().fold(start, |all, part| {
            let part = holds(conds, part, numbers);
            join(conds, all, part)
        })
    };
    match condition {
        Condition::All(parts) => joined(parts, Cond::TRUE, Conds::and),
        Condition::Any(parts) => joined(parts, Cond::FALSE, Conds::or),
        &Condition::Test { bits, is, value } => {
            let [less, equal] = compare(conds, &numbers[bits.field], bits.mask, value);
            let holds = match is {
                Relation::Eq | Relation::Ne => equal,
                Relation::Lt | Relation::Ge => less,
                Relation::Le | Relation::Gt => conds.or(less, equal),
            };
            if matches!(is, Relation::Ne | Relation::Ge | Relation::Gt) {
                conds.not(holds)
            } else {
                holds
            }
        }
        _ => Cond::TRUE,
    }
}

/// When `number & mask` is less than `value`, and when it is equal.
fn compare(conds: &mut Conds, number: &Number, mask: i64, value: i64) -> [Cond; 2] {
    let (mut less, mut equal) = (Cond::FALSE, Cond::TRUE);
    for (place, &bit) in number.iter().enumerate() {
        let (bit, theirs) =
            (if mask >> place & 1 == 1 { bit } else { Cond::FALSE }, value >> place & 1 == 1);
        let is_same = if theirs { bit } else { conds.not(bit) };
        // The highest bit is the sign, which counts the other way.
        less = conds.select(is_same, less, Cond::of(theirs != (place == 63)));
        equal = conds.and(equal, is_same);
    }
    [less, equal]
}
