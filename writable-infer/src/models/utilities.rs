//! `WritableUtils` and `IOUtils`.

use writable_core::schema::{NullMark, Scalar, StringFormat, Type};

use super::{Answer, Call, DONE, objects, strings};
use crate::classfile::Kind;
use crate::machine::{Machine, Run, Slot, wire};
use crate::terms::{Node, Term};

pub(super) fn call(machine: &mut Machine<'_>, call: &Call<'_>) -> Answer {
    if call.name.starts_with("write") {
        return write(machine, call);
    }
    let known = |machine: &Machine<'_>| machine.terms.value(*call.arguments.first()?);
    Ok(Some(match (call.name, call.arguments) {
        ("readVInt" | "readVIntInRange", &[stream, ..]) => {
            machine.read_number(stream, Scalar::VInt)?
        }
        ("readVLong", &[stream]) => machine.read_number(stream, Scalar::VLong)?,
        ("readString", &[stream]) => read_string(machine, stream)?,
        ("readStringSafely", &[stream, _]) => machine.read_string(stream, StringFormat::Text)?,
        ("readCompressedString", &[stream]) => read_gzip(machine, stream, Type::GzipString)?,
        ("readCompressedByteArray" | "skipCompressedByteArray", &[stream]) => {
            read_gzip(machine, stream, Type::GzipBytes)?
        }
        ("readStringArray", &[stream]) => unless_minus_one(machine, stream, |machine, count| {
            machine.read_array(stream, count, |machine| read_string(machine, stream))
        })?,
        ("readCompressedStringArray", &[stream]) => read_gzip_strings(machine, stream)?,
        ("readEnum", &[stream, class]) => {
            let name = machine.read_string(stream, StringFormat::Text)?;
            objects::constant_named(machine, class, name)?
        }
        ("skipFully", &[stream, count]) => {
            machine.read_bytes(stream, Term::NULL, Term::ZERO, count)?;
            Term::VOID
        }
        ("decodeVIntSize", _) if let Some(first) = known(machine) => {
            machine.terms.int(wire::hadoop_varint_size(first as i8) as i64)
        }
        ("isNegativeVInt", _) if let Some(first) = known(machine) => {
            machine.terms.int((first < -120 || (-112..0).contains(&first)).into())
        }
        ("getVIntSize", _) if let Some(value) = known(machine) => {
            machine.terms.int(wire::varint(Scalar::VLong, value).len() as i64)
        }
        _ => return Ok(None),
    }))
}

/// `IOUtils.readFully`, for which the `DataInput` is cast to a stream.
pub(super) fn read_fully(machine: &mut Machine<'_>, call: &Call<'_>) -> Answer {
    let ("readFully", &[stream, array, start, count]) = (call.name, call.arguments) else {
        return Ok(None);
    };
    machine.read_bytes(stream, array, start, count).and(DONE)
}

/// Reads an int, and gives null if it is -1.
fn unless_minus_one(
    machine: &mut Machine<'_>,
    stream: Term,
    mut rest: impl FnMut(&mut Machine<'_>, Term) -> Run<Term>,
) -> Run<Term> {
    let (count, minus_one) = (machine.read_number(stream, Scalar::I32)?, machine.terms.int(-1));
    let is_null = machine.terms.equal(count, minus_one);
    let cases = machine.terms.choice(is_null, Term::NULL, count);
    machine.for_each_case(cases, |machine, case| match case {
        Term::NULL => Ok(case),
        _ => rest(machine, count),
    })
}

fn read_string(machine: &mut Machine<'_>, stream: Term) -> Run<Term> {
    unless_minus_one(machine, stream, |machine, count| {
        let array = machine.new_array(Kind::Int, &[count])?;
        machine.read_bytes(stream, array, Term::ZERO, count)?;
        strings::decode(machine, array, Term::ZERO, count)
    })
}

fn nullable(item: Type) -> Type {
    Type::Nullable { item: Box::new(item), mark: NullMark::MinusOne }
}

fn read_gzip(machine: &mut Machine<'_>, stream: Term, item: Type) -> Run<Term> {
    if stream == Term::STREAM {
        return Ok(machine.read_whole_or_null(nullable(item)));
    }
    let first = machine.unread(stream).and_then(|bytes| machine.terms.value(*bytes.first()?));
    let content = machine.read_whole(stream, nullable(item))?;
    Ok(match first {
        Some(-1) => Term::NULL,
        // Unlike an unknown value, an input is not null.
        Some(_) => machine.terms.fresh(|id| Node::Input(id, Kind::Reference, [i64::MIN, i64::MAX])),
        None => content,
    })
}

pub(super) fn read_gzip_strings(machine: &mut Machine<'_>, stream: Term) -> Run<Term> {
    unless_minus_one(machine, stream, |machine, count| {
        machine.read_array(stream, count, |machine| read_gzip(machine, stream, Type::GzipString))
    })
}

fn write(machine: &mut Machine<'_>, call: &Call<'_>) -> Answer {
    let &[stream, value] = call.arguments else { return Ok(None) };
    match call.name {
        "writeVInt" => machine.write_number(stream, Scalar::VInt, value)?,
        "writeVLong" => machine.write_number(stream, Scalar::VLong, value)?,
        "writeString"
        | "writeCompressedString"
        | "writeCompressedByteArray"
        | "writeCompressedStringArray"
            if value == Term::NULL =>
        {
            let minus_one = machine.terms.int(-1);
            machine.write_number(stream, Scalar::I32, minus_one)?;
        }
        "writeCompressedString" | "writeCompressedByteArray" => {
            machine.write_whole(stream, &nullable(Type::GzipBytes), 0)?;
        }
        "writeString" => machine.write_string(stream, StringFormat::IntString, value)?,
        "writeEnum" => {
            let name = machine.call("name", "()Ljava/lang/String;", &[value])?;
            machine.write_string(stream, StringFormat::Text, name)?;
        }
        "writeStringArray" | "writeCompressedStringArray" => {
            let Some(items) = machine.items(value).map(<[Term]>::to_vec) else { return Ok(None) };
            let count = machine.get(value, Slot::Length);
            machine.write_number(stream, Scalar::I32, count)?;
            for item in items {
                let name = call.name.trim_end_matches("Array");
                if write(machine, &Call { name, arguments: &[stream, item], ..*call })?.is_none() {
                    return Ok(None);
                }
            }
        }
        _ => return Ok(None),
    }
    DONE
}
