//! Samples of decimals, big integers, times and addresses. They are constants, as Java takes each
//! as a whole.

use std::time::{Duration, SystemTime};

use num_bigint::BigInt;
use writable_core::schema::{Meaning, Type};
use writable_core::wire::{Encoded, HiveTimestamp};

use super::pairs::chain;
use super::{Pair, Sample, Sampler};
use crate::classfile::Kind;
use crate::models;

/// Unscaled values and scales. They sort otherwise as text, and two are equal but for their scale.
const DECIMALS: [(i64, u8); 9] =
    [(15, 1), (25, 1), (150, 2), (100, 0), (9, 0), (-3, 0), (-200, 1), (0, 0), (0x2_0000_0001, 0)];

/// One that no long holds, and whose low bits are those of a small number.
const HUGE: i128 = (1 << 64) + 1;

/// The halves of 128-bit integers.
const HALVES: [[i64; 2]; 8] =
    [[0, 15], [0, 25], [0, -1], [1, 0], [0, 0], [-1, -3], [i64::MIN, 1], [i64::MAX, 1 << 32]];

/// Seconds and nanoseconds.
const TIMES: [[i64; 2]; 8] = [
    [7, 5],
    [8, 4],
    [8, 6],
    [8, 120_000_000],
    [0, 0],
    [-1, 999_999_999],
    [1 << 32, 0],
    [-1 << 33, 1],
];

/// The first and the last byte of addresses, with the length of those that may have either.
const ADDRESSES: [(u8, u8, usize); 6] =
    [(1, 1, 4), (1, 2, 4), (0x80, 0, 4), (0x80, 0, 16), (1, 0xff, 16), (1, 1, 16)];

/// The prime whose residues stand for big numbers in a hash that spreads.
const PRIME: i64 = (1 << 61) - 1;

pub(crate) fn is_whole(ty: &Type) -> bool {
    match ty {
        Type::Scalar { scalar, .. } => scalar.integer_bits() == Some(128),
        Type::Meaning { meaning, .. } => matches!(
            meaning,
            Meaning::Decimal
                | Meaning::BigInteger
                | Meaning::Instant
                | Meaning::Duration
                | Meaning::SqlTimestamp
                | Meaning::IpAddress
        ),
        _ => matches!(ty, Type::SqoopDecimal | Type::HiveTimestamp),
    }
}

impl Sampler<'_> {
    pub(super) fn wholes(&mut self, ty: &Type) -> Option<Vec<Pair>> {
        let all: Option<Vec<_>> = match ty {
            Type::Scalar { .. } => HALVES
                .map(|it| self.of_two(Sample::Specimen(it.map(i64::to_be_bytes).concat()), it))
                .map(Some)
                .into_iter()
                .collect(),
            Type::Meaning { meaning: Meaning::IpAddress, wire } => {
                Some(ADDRESSES.map(|it| address(wire, it)).into())
            }
            Type::SqoopDecimal
            | Type::Meaning { meaning: Meaning::Decimal | Meaning::BigInteger, .. } => {
                let mut all = Vec::from(
                    DECIMALS.map(|(unscaled, scale)| self.decimal(ty, unscaled.into(), scale)),
                );
                all.extend(self.decimal(ty, HUGE, 0).map(Some));
                all.into_iter().collect()
            }
            _ => TIMES.into_iter().map(|time| self.time(ty, time)).collect(),
        };
        Some(chain(&all?))
    }

    /// A value that spreads as these two numbers do.
    fn of_two(&mut self, wire: Sample, numbers: [i64; 2]) -> Sample {
        let parts = numbers.map(|number| self.terms.number(Kind::Long, number));
        Sample::Whole { wire: Box::new(wire), wide: self.terms.spread(&parts) }
    }

    fn time(&mut self, ty: &Type, [mut whole, nanos]: [i64; 2]) -> Option<Sample> {
        let Type::Meaning { meaning, wire } = ty else {
            let (epoch, seconds) =
                (SystemTime::UNIX_EPOCH, Duration::from_secs(whole.unsigned_abs()));
            let time = if whole < 0 { epoch - seconds } else { epoch + seconds };
            let time = Encoded::<_, HiveTimestamp>::new(time + Duration::from_nanos(nanos as u64));
            return Some(
                self.of_two(Sample::Specimen(writable_core::to_vec(&time).ok()?), [whole, nanos]),
            );
        };
        if *meaning == Meaning::SqlTimestamp {
            whole = whole * 1000 + nanos / 1_000_000;
        }
        let parts =
            wire.children().into_iter().zip([whole, nanos]).map(|(part, value)| match *part {
                Type::Scalar { scalar, .. } => Some(self.number(scalar, value, true)),
                _ => None,
            });
        let parts = Sample::Items(parts.collect::<Option<_>>()?);
        Some(self.of_two(parts, [whole, nanos]))
    }

    fn decimal(&mut self, ty: &Type, unscaled: i128, scale: u8) -> Option<Sample> {
        let scale = if matches!(ty, Type::Meaning { meaning: Meaning::BigInteger, .. }) {
            0
        } else {
            scale
        };
        let factor = BigInt::from(10).pow(scale.into()).modinv(&PRIME.into())?;
        let residue = i64::try_from(factor * unscaled % PRIME).ok()?.rem_euclid(PRIME);
        let wire = Box::new(self.digits(ty, unscaled, scale)?);
        Some(Sample::Whole { wire, wide: self.terms.number(Kind::Long, residue) })
    }

    fn digits(&mut self, ty: &Type, unscaled: i128, scale: u8) -> Option<Sample> {
        Some(match ty {
            Type::SqoopDecimal => Sample::Specimen(
                [&[0, 0, 0, scale, 1][..], &i64::try_from(unscaled).ok()?.to_be_bytes()].concat(),
            ),
            Type::Meaning { meaning: Meaning::BigInteger, wire } => {
                self.digits(wire, unscaled, 0)?
            }
            Type::Meaning { wire, .. } => self.digits(wire, unscaled, scale)?,
            Type::String(_) => Sample::Text(models::decimal_text(&unscaled.into(), scale).into()),
            Type::Bytes(_) | Type::Rest => {
                Sample::Bytes(BigInt::from(unscaled).to_signed_bytes_be())
            }
            Type::Scalar { scalar, .. } => {
                let is_scale = scalar.integer_bits()? < 64;
                self.number(
                    *scalar,
                    if is_scale { scale.into() } else { unscaled.try_into().ok()? },
                    true,
                )
            }
            Type::Tuple(parts) => {
                let parts = parts.iter().map(|part| self.digits(part, unscaled, scale));
                Sample::Items(parts.collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }
}

fn address(wire: &Type, (first, last, length): (u8, u8, usize)) -> Sample {
    let length = if let Type::FixedBytes(own) = *wire { own } else { length };
    Sample::Bytes([vec![first], vec![0; length - 2], vec![last]].concat())
}
