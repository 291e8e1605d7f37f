//! `EnumSetWritable`, as the names of a class and of its constants.

use super::names::{NAME, quoted, unknown_variant};
use crate::error::{Error, Result};
use crate::io::{DataInput, DataOutput};
use crate::schema::model::{Count, NullMark, StringCodec, StringFormat};
use crate::wire::items;

const CLASS_ALONE: StringCodec = StringCodec { format: StringFormat::IntString, jdk: true };

/// Writes a set, or a null one.
pub(crate) fn write<S: AsRef<str>>(
    class: &str,
    members: Option<&[S]>,
    out: &mut impl DataOutput,
) -> Result<()> {
    NullMark::MinusOne.write(members.is_some(), out)?;
    members.map_or(Ok(()), |members| Count::I32.write(members.len(), out))?;
    match members {
        None | Some([]) => CLASS_ALONE.write(class, out),
        Some(members) => items::write_each(members, |name| {
            NAME.write(class, out).and_then(|()| NAME.write(name.as_ref(), out))
        }),
    }
}

/// Reads the class, which must be `expected` if that is given, and the members.
pub(crate) fn read<'de, I: DataInput<'de>, T>(
    expected: Option<&str>,
    input: &mut I,
    member: impl Fn(&str) -> Result<T>,
) -> Result<(String, Option<Vec<T>>)> {
    let mut class = expected.map(str::to_owned);
    let mut read_class = |codec: StringCodec, input: &mut I| {
        let (start, found) = (input.position(), codec.read(input)?);
        let class = class.get_or_insert_with(|| found.to_string());
        if *class == found {
            return Ok(());
        }
        let (found, class) = (quoted(&found), quoted(class));
        Err(Error::invalid_data(format_args!("the set holds {found}, not {class}")).at(start))
    };
    let count = NullMark::MinusOne.read(input)?.then(|| Count::I32.read(input)).transpose()?;
    let mut members = Vec::new();
    match count {
        None | Some(0) => read_class(CLASS_ALONE, input)?,
        Some(count) => items::read_each(count, input, |_, input| {
            read_class(NAME, input)?;
            let start = input.position();
            members.push(member(&NAME.read(input)?).map_err(|error| error.at(start))?);
            Ok(())
        })?,
    }
    Ok((class.unwrap_or_default(), count.map(|_| members)))
}

#[cold]
pub(crate) fn unknown_constant<'n>(name: &str, known: impl Iterator<Item = &'n str>) -> Error {
    Error::invalid_data(unknown_variant(name, known))
}
