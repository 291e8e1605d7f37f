//! The bytes of numbers and strings, as terms. A byte is a signed int, as in a Java array.

use writable_core::schema::{NullMark, Scalar, StringFormat, Type};

use crate::classfile::{Cast, Kind};
use crate::terms::{Node, Term, Terms};

/// What Java holds a scalar in, and its size on the wire unless that varies.
pub(crate) fn kind_and_size(scalar: Scalar) -> (Kind, Option<u8>) {
    match scalar {
        Scalar::Bool | Scalar::I8 | Scalar::U8 => (Kind::Int, Some(1)),
        Scalar::I16 | Scalar::U16 => (Kind::Int, Some(2)),
        Scalar::I32 | Scalar::U32 => (Kind::Int, Some(4)),
        Scalar::I64 | Scalar::U64 => (Kind::Long, Some(8)),
        Scalar::F32 => (Kind::Float, Some(4)),
        Scalar::F64 => (Kind::Double, Some(8)),
        _ if scalar.integer_bits() == Some(32) => (Kind::Int, None),
        _ => (Kind::Long, None),
    }
}

/// The values that Java's reading of an integer can give.
pub(crate) fn range(scalar: Scalar) -> [i64; 2] {
    match (scalar, scalar.integer_bits()) {
        (Scalar::Bool, _) => [0, 1],
        (Scalar::U8, _) => [0, 0xff],
        (Scalar::U16, _) => [0, 0xffff],
        (_, Some(bits @ ..64)) => [-1 << (bits - 1), (1 << (bits - 1)) - 1],
        _ => [i64::MIN, i64::MAX],
    }
}

/// Some values of each of the types whose content is not followed. Only models read them.
pub(crate) fn specimens(ty: &Type) -> &'static [&'static [u8]] {
    match ty {
        Type::MapWritable { .. } => &[&[0; 5], b"\0\0\0\0\x01\x8c\x01k\x85\0\0\0\x07"],
        Type::ObjectWritable { .. } => &[b"\0\x03int\0\0\0\0", b"\0\x03int\0\0\0\x01"],
        Type::PrimitiveArray(_) => &[b"\0\x03int\0\0\0\0", b"\0\x03int\0\0\0\x01\0\0\0\0"],
        Type::EnumSet(_) => &[&[0xff; 4], b"\0\0\0\0\0\0\0\x01E"],
        Type::Nullable { item, mark: NullMark::MinusOne }
            if matches!(**item, Type::GzipBytes | Type::GzipString) =>
        {
            &[b"\0\0\0\x01\0", b"\0\0\0\x01\x01", &[0xff; 4]]
        }
        Type::GzipBytes | Type::GzipString => &[b"\0\0\0\x01\0", b"\0\0\0\x01\x01"],
        _ => &[],
    }
}

pub(crate) fn constants(terms: &mut Terms, bytes: &[u8]) -> Vec<Term> {
    bytes.iter().map(|&byte| terms.int((byte as i8).into())).collect()
}

pub(crate) fn known(terms: &Terms, bytes: &[Term]) -> Option<Vec<u8>> {
    bytes.iter().map(|&byte| terms.value(byte).map(|byte| byte as u8)).collect()
}

pub(crate) fn of_number(terms: &mut Terms, scalar: Scalar, of: Term) -> Vec<Term> {
    match (kind_and_size(scalar).1, terms.value(of)) {
        (Some(size), Some(value)) => {
            constants(terms, &value.to_be_bytes()[8 - usize::from(size)..])
        }
        (None, Some(value)) => constants(terms, &varint(scalar, value)),
        (Some(1), None) => vec![terms.cast(Kind::Int, Cast::Byte, of)],
        (Some(size), None) => {
            (0..size).map(|place| terms.add(Node::Byte { of, place, size })).collect()
        }
        (None, None) => vec![terms.add(Node::Varint(of))],
    }
}

/// The number in these bytes, if they are constants or all those of one term.
pub(crate) fn to_number(terms: &mut Terms, scalar: Scalar, bytes: &[Term]) -> Option<Term> {
    let kind = kind_and_size(scalar).0;
    let signed = match (known(terms, bytes), bytes) {
        (Some(known), _) => {
            let sign = i64::from(*known.first()? as i8) >> 8;
            terms.number(kind, known.iter().fold(sign, |all, &byte| all << 8 | i64::from(byte)))
        }
        (None, &[only]) => only,
        _ => {
            let of = whole(terms, bytes).filter(|&(_, size)| size == bytes.len())?.0;
            match *terms.node(of) {
                Node::Input(_, own, _) if own.is_float() && own != kind => {
                    terms.cast(own, Cast::Bits, of)
                }
                Node::Input(_, own, _) if own != kind => terms.cast(own, Cast::FromBits, of),
                _ => of,
            }
        }
    };
    Some(match scalar {
        Scalar::Bool => {
            let is_true = terms.is_true(signed);
            terms.boolean(is_true)
        }
        Scalar::U8 | Scalar::U16 => terms.mask(signed, range(scalar)[1]),
        _ => signed,
    })
}

/// The term whose bytes these start with, and how many it has.
pub(crate) fn whole(terms: &Terms, bytes: &[Term]) -> Option<(Term, usize)> {
    let Node::Byte { of, size, .. } = *terms.node(*bytes.first()?) else { return None };
    let mut own = bytes.get(..size.into())?.iter().zip(0..);
    let is_whole = own.all(|(&byte, place)| *terms.node(byte) == Node::Byte { of, place, size });
    is_whole.then_some((of, size.into()))
}

pub(crate) fn varint(scalar: Scalar, value: i64) -> Vec<u8> {
    let mut bits = match scalar {
        Scalar::VInt | Scalar::VLong => return hadoop_varint(value),
        Scalar::Zigzag32 | Scalar::Zigzag64 => (value << 1 ^ value >> 63) as u64,
        Scalar::Leb32 | Scalar::ULeb32 => (value as u32).into(),
        _ => value as u64,
    };
    let mut bytes = Vec::new();
    while bits > 0x7f {
        bytes.push(bits as u8 | 0x80);
        bits >>= 7;
    }
    bytes.push(bits as u8);
    bytes
}

fn hadoop_varint(value: i64) -> Vec<u8> {
    use writable_core::wire::{Encoded, VLong};
    writable_core::to_vec(&Encoded::<i64, VLong>::new(value)).unwrap_or_default()
}

/// The size of one of Hadoop's varints, by its first byte.
pub(crate) fn hadoop_varint_size(first: i8) -> usize {
    match first {
        -112.. => 1,
        -120.. => (-111 - first) as usize,
        _ => (-119 - first) as usize,
    }
}

/// The varint that these bytes start with, and how many it takes.
pub(crate) fn to_varint(
    terms: &mut Terms,
    scalar: Scalar,
    bytes: &[Term],
) -> Option<(Term, usize)> {
    if let Node::Varint(of) = *terms.node(*bytes.first()?) {
        return Some((of, 1));
    }
    let head: Vec<u8> =
        bytes.iter().take(10).map_while(|&byte| Some(terms.value(byte)? as u8)).collect();
    let (value, size) = if matches!(scalar, Scalar::VInt | Scalar::VLong) {
        let first = *head.first()? as i8;
        let size = hadoop_varint_size(first);
        let rest = head.get(1..size)?.iter().fold(0, |all, &byte| all << 8 | i64::from(byte));
        (
            if size == 1 {
                first.into()
            } else if first < -120 {
                !rest
            } else {
                rest
            },
            size,
        )
    } else {
        let size = head.iter().position(|&byte| byte < 0x80)? + 1;
        let bits = head[..size].iter().rfold(0, |all, &byte| all << 7 | u64::from(byte & 0x7f));
        let is_zigzag = matches!(scalar, Scalar::Zigzag32 | Scalar::Zigzag64);
        (if is_zigzag { (bits >> 1) as i64 ^ -(bits as i64 & 1) } else { bits as i64 }, size)
    };
    Some((terms.number(kind_and_size(scalar).0, value), size))
}

/// How a string's length is written.
pub(crate) fn length_of(format: StringFormat) -> Scalar {
    match format {
        StringFormat::Text => Scalar::VInt,
        StringFormat::IntString => Scalar::I32,
        _ => Scalar::U16,
    }
}

/// A string's bytes, without their length.
pub(crate) fn content(format: StringFormat, text: &str) -> Vec<u8> {
    match format {
        StringFormat::Utf => simd_cesu8::mutf8::encode(text).into_owned(),
        StringFormat::LegacyUtf8 => simd_cesu8::encode(text).into_owned(),
        _ => text.into(),
    }
}

pub(crate) fn to_text(format: StringFormat, content: &[u8]) -> String {
    match format {
        StringFormat::Utf => simd_cesu8::mutf8::decode_lossy(content),
        StringFormat::LegacyUtf8 => simd_cesu8::decode_lossy(content),
        _ => String::from_utf8_lossy(content),
    }
    .into_owned()
}

pub(crate) fn of_string(terms: &mut Terms, format: StringFormat, text: &str) -> Vec<Term> {
    let content = content(format, text);
    let length = terms.int(content.len() as i64);
    [of_number(terms, length_of(format), length), constants(terms, &content)].concat()
}
