//! `BigInteger` and `BigDecimal`, where they are small constants.
//!
//! The `Value` of either is the digits of its unscaled value, and the `Extra` its scale.

use num_bigint::{BigInt, Sign};

use super::{Answer, Call, DONE};
use crate::classfile::Kind;
use crate::machine::{Hint, Machine, Slot, wire};
use crate::terms::Term;

const INTEGER: &str = "java.math.BigInteger";

/// Past this scale, `toString` may use an exponent.
const MAX_SCALE: u8 = 6;

/// A longer number is unknown.
const MAX_DIGITS: usize = 64;

/// An unscaled value and a scale.
type Parts = (BigInt, u8);

/// What `toString` gives.
pub(crate) fn decimal_text(unscaled: &BigInt, scale: u8) -> String {
    let scale = usize::from(scale);
    let digits = format!("{:01$}", unscaled.magnitude(), scale + 1);
    let (whole, fraction) = digits.split_at(digits.len() - scale);
    let sign = if unscaled.sign() == Sign::Minus { "-" } else { "" };
    format!("{sign}{whole}{}{fraction}", if scale > 0 { "." } else { "" })
}

fn parts(machine: &mut Machine<'_>, number: Term) -> Option<Parts> {
    let [digits, scale] = [Slot::Value, Slot::Extra].map(|slot| machine.get(number, slot));
    let digits = machine.terms.text(digits).filter(|digits| digits.len() <= MAX_DIGITS)?;
    Some((digits.parse().ok()?, small_scale(machine, scale)?))
}

fn small_scale(machine: &Machine<'_>, scale: Term) -> Option<u8> {
    u8::try_from(machine.terms.value(scale)?).ok().filter(|&scale| scale <= MAX_SCALE)
}

fn set_parts(machine: &mut Machine<'_>, number: Term, (unscaled, scale): Parts) {
    let (digits, scale) =
        (machine.terms.string(&unscaled.to_string()), machine.terms.int(scale.into()));
    machine.set(number, Slot::Value, digits);
    machine.set(number, Slot::Extra, scale);
}

fn make(machine: &mut Machine<'_>, class: &str, parts: Parts) -> Term {
    let number = machine.allocate(class, &[]);
    set_parts(machine, number, parts);
    number
}

/// `ZERO`, `ONE` or `TEN`.
pub(super) fn constant(machine: &mut Machine<'_>, class: &str, name: &str) -> Option<Term> {
    let (_, value) = [("ZERO", 0), ("ONE", 1), ("TEN", 10)].into_iter().find(|it| it.0 == name)?;
    Some(make(machine, class, (value.into(), 0)))
}

pub(super) fn call(machine: &mut Machine<'_>, call: &Call<'_>) -> Answer {
    note_parts(machine, call);
    machine.spend(if call.name == "modPow" { 1_000 } else { 10 })?;
    Ok(match (call.name, call.arguments) {
        ("<init>", &[this, ref rest @ ..]) => {
            let Some(parts) = constructed(machine, call, rest) else { return Ok(None) };
            set_parts(machine, this, parts);
            return DONE;
        }
        ("valueOf", &[unscaled, ref scale @ ..]) if call.takes("J") => {
            let scale = small_scale(machine, scale.first().copied().unwrap_or(Term::ZERO));
            let parts = machine.terms.value(unscaled).map(BigInt::from).zip(scale);
            parts.map(|parts| make(machine, call.owner, parts))
        }
        ("multiply" | "mod" | "modPow" | "shiftRight", _) if call.owner == INTEGER => {
            arithmetic(machine, call).map(|result| make(machine, INTEGER, (result, 0)))
        }
        (_, &[this, ref rest @ ..]) => method(machine, call, this, rest),
        _ => None,
    })
}

fn constructed(machine: &mut Machine<'_>, call: &Call<'_>, arguments: &[Term]) -> Option<Parts> {
    let bytes = |array| {
        wire::known(&machine.terms, machine.items(array).filter(|it| (1..=16).contains(&it.len()))?)
    };
    match *arguments {
        [text] if call.takes("Ljava/lang/String;") => {
            let text = machine.terms.text(text).filter(|text| text.len() <= MAX_DIGITS)?;
            let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
            let (unscaled, scale) =
                (format!("{whole}{fraction}").parse().ok()?, fraction.len() as u8);
            let is_valid = scale <= MAX_SCALE && (scale == 0 || call.owner != INTEGER);
            (is_valid && decimal_text(&unscaled, scale) == *text).then_some((unscaled, scale))
        }
        [array] if call.takes("[B") => Some((BigInt::from_signed_bytes_be(&bytes(array)?), 0)),
        [sign, array] if call.takes("I[B") && machine.terms.value(sign) == Some(1) => {
            Some((BigInt::from_bytes_be(Sign::Plus, &bytes(array)?), 0))
        }
        [unscaled, scale] if call.takes("Ljava/math/BigInteger;I") => {
            Some((parts(machine, unscaled)?.0, small_scale(machine, scale)?))
        }
        _ => None,
    }
}

fn arithmetic(machine: &mut Machine<'_>, call: &Call<'_>) -> Option<BigInt> {
    if let ("shiftRight", &[this, distance]) = (call.name, call.arguments) {
        return Some(parts(machine, this)?.0 >> u8::try_from(machine.terms.value(distance)?).ok()?);
    }
    let operands = call.arguments.iter().map(|&it| Some(parts(machine, it)?.0));
    Some(match (call.name, &operands.collect::<Option<Vec<_>>>()?[..]) {
        ("multiply", [left, right]) => left * right,
        (_, [.., modulus]) if modulus.sign() != Sign::Plus => return None,
        ("mod", [own, modulus]) => (own % modulus + modulus) % modulus,
        ("modPow", [base, power, modulus]) if power.sign() == Sign::Minus => {
            base.modinv(modulus)?.modpow(&-power, modulus)
        }
        ("modPow", [base, power, modulus]) => base.modpow(power, modulus),
        _ => return None,
    })
}

fn method(machine: &mut Machine<'_>, call: &Call<'_>, this: Term, rest: &[Term]) -> Option<Term> {
    let (unscaled, scale) = parts(machine, this)?;
    let signum = unscaled.cmp(&BigInt::ZERO) as i64;
    Some(match (call.name, rest) {
        ("compareTo", &[other]) => {
            let widened =
                |(unscaled, scale): Parts| unscaled * 10u32.pow((MAX_SCALE - scale).into());
            let order = widened((unscaled, scale)).cmp(&widened(parts(machine, other)?));
            machine.terms.int(order as i64)
        }
        ("hashCode", []) => {
            let step = |hash: i32, word: u32| hash.wrapping_mul(31).wrapping_add(word as i32);
            let hash = i64::from(unscaled.iter_u32_digits().rev().fold(0, step)) * signum;
            machine.terms.int(if call.owner == INTEGER {
                hash
            } else {
                hash * 31 + i64::from(scale)
            })
        }
        ("toString" | "toPlainString", []) => machine.terms.string(&decimal_text(&unscaled, scale)),
        ("toByteArray", []) => {
            let bytes = wire::constants(&mut machine.terms, &unscaled.to_signed_bytes_be());
            machine.array_of(bytes)
        }
        ("unscaledValue", []) => make(machine, INTEGER, (unscaled, 0)),
        ("scale", []) => machine.terms.int(scale.into()),
        ("signum", []) => machine.terms.int(signum),
        ("bitLength", []) => {
            machine.terms.int(if signum < 0 { !unscaled } else { unscaled }.bits() as i64)
        }
        ("longValueExact", []) if scale == 0 => {
            machine.terms.number(Kind::Long, unscaled.try_into().ok()?)
        }
        ("longValue", []) if scale == 0 => {
            let low = unscaled.iter_u64_digits().next().unwrap_or(0) as i64;
            machine.terms.number(Kind::Long, low.wrapping_mul(signum))
        }
        _ => return None,
    })
}

/// A number that is not followed still gives its parts a meaning.
fn note_parts(machine: &mut Machine<'_>, call: &Call<'_>) {
    let is_integer = call.owner == INTEGER;
    let (part, hint) = match (call.name, call.arguments) {
        ("<init>", &[_, text]) if call.takes("Ljava/lang/String;") => {
            (text, if is_integer { Hint::BigInteger } else { Hint::Decimal })
        }
        ("<init>", &[_, array]) if is_integer && call.takes("[B") => {
            (machine.input_in(array), Hint::BigInteger)
        }
        ("<init>", &[_, sign, array])
            if call.takes("I[B") && machine.terms.value(sign) == Some(1) =>
        {
            (machine.input_in(array), Hint::Magnitude)
        }
        ("valueOf", &[unscaled]) if is_integer => (unscaled, Hint::BigInteger),
        ("<init>", &[_, unscaled, scale]) if call.takes("Ljava/math/BigInteger;I") => {
            join_scale(machine, unscaled, scale);
            (scale, Hint::Scale)
        }
        ("valueOf", &[unscaled, scale]) => {
            machine.hint(unscaled, Hint::BigInteger);
            machine.notes.join(unscaled, scale);
            (scale, Hint::Scale)
        }
        _ => return,
    };
    machine.hint(part, hint);
    if is_integer && call.name == "<init>" && !machine.has_layout {
        machine.notes.digits.insert(call.arguments[0], part);
    }
}

/// Joins a scale to what the `BigInteger` was made of: its digits, or the argument of `valueOf`.
fn join_scale(machine: &mut Machine<'_>, unscaled: Term, scale: Term) {
    for (_, number) in machine.terms.cases(unscaled, machine.world.guard) {
        let notes = &mut machine.notes;
        let argument = notes.contents.get(&number).and_then(|all| all.first());
        if let Some(&part) = notes.digits.get(&number).or(argument) {
            notes.join(part, scale);
        }
    }
}
