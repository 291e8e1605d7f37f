//! `TwoDArrayWritable`: the lengths of all rows, and only then their items.

use crate::error::Result;
use crate::io::{DataInput, DataOutput};
use crate::schema::model::Count;
use crate::wire::items;

pub(crate) fn write<O: DataOutput, T>(
    rows: &[impl AsRef<[T]>],
    out: &mut O,
    write: impl Fn(&T, &mut O) -> Result<()>,
) -> Result<()> {
    Count::I32.write(rows.len(), out)?;
    items::write_each(rows, |row| Count::I32.write(row.as_ref().len(), out))?;
    items::write_each(rows, |row| items::write_each(row.as_ref(), |item| write(item, out)))
}

pub(crate) fn read<'de, I: DataInput<'de>, T>(
    input: &mut I,
    read: impl Fn(&mut I) -> Result<T>,
) -> Result<Vec<Vec<T>>> {
    let lengths = items::collect(Count::I32.read(input)?, input, |input| Count::I32.read(input))?;
    // An empty row has taken the bytes of its length, so it does not count as an empty item.
    let rows = lengths.into_iter().enumerate().map(|(index, length)| {
        items::collect(length, input, &read).map_err(|error| error.in_item(index))
    });
    rows.collect()
}
