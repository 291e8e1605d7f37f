//! Hadoop's variable-length integers, which are neither LEB128 nor zigzag.
//!
//! A value from -112 to 127 is its own byte. Any other has a first byte that gives its sign and
//! size, then its magnitude (the bitwise not, if negative) in big-endian order.

use byteorder::{BigEndian, ByteOrder};

pub(super) const MAX_SIZE: usize = 9;
const SMALLEST_SINGLE_BYTE: i8 = -112;
const SMALLEST_POSITIVE_MARK: i8 = -120;

/// The encoded bytes, padded, and how many of them count.
#[inline]
pub(super) fn encode(value: i64) -> ([u8; MAX_SIZE], usize) {
    let sign = value >> 63;
    let magnitude = (value ^ sign) as u64;
    let spare_bytes = (magnitude | 1).leading_zeros() / 8;
    let payload = 8 - spare_bytes as usize;
    let mark = i64::from(SMALLEST_SINGLE_BYTE) - (sign & 8) - payload as i64;

    // Selects, not branches: sizes in real data are too irregular to predict.
    let single = is_single_byte(value);
    let mut bytes = [0; MAX_SIZE];
    bytes[0] = std::hint::select_unpredictable(single, value, mark) as u8;
    BigEndian::write_u64(&mut bytes[1..], magnitude << (spare_bytes * 8));
    (bytes, std::hint::select_unpredictable(single, 1, 1 + payload))
}

#[inline]
pub(super) fn is_single_byte(value: i64) -> bool {
    (i64::from(SMALLEST_SINGLE_BYTE)..=127).contains(&value)
}

/// How many bytes follow `first`.
#[inline]
pub(super) fn payload_size(first: i8) -> usize {
    std::hint::select_unpredictable(first >= SMALLEST_SINGLE_BYTE, 0, 8 - (first & 7) as usize)
}

/// The value whose payload, of one byte or more, is at the front of `bytes`.
#[inline]
pub(super) fn decode(first: i8, bytes: &[u8]) -> i64 {
    let size = payload_size(first);
    let magnitude = match bytes.first_chunk() {
        Some(word) => u64::from_be_bytes(*word) >> (64 - 8 * size),
        None => bytes[..size].iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte)),
    } as i64;
    if first < SMALLEST_POSITIVE_MARK { !magnitude } else { magnitude }
}

/// The value of exactly these bytes. It takes no branch on their number, up to that of an int.
#[inline]
pub(super) fn decode_whole(bytes: &[u8]) -> i64 {
    let (first, size) = (bytes[0] as i8, bytes.len() - 1);
    if size > 4 {
        return decode(first, &bytes[1..]);
    }
    let padded = (1..5).fold(0, |sum, index| sum << 8 | i64::from(bytes[size.min(index)]));
    let magnitude = padded >> (32 - 8 * size);
    let sign = -i64::from(first < SMALLEST_POSITIVE_MARK);
    std::hint::select_unpredictable(size == 0, first.into(), magnitude ^ sign)
}
