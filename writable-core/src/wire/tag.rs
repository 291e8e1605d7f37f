//! What leads a struct with a version, or an enum.

use super::framing::names::unknown_variant;
use crate::error::{Error, ErrorKind, Result};
use crate::io::{DataInput, DataOutput};
use crate::schema::model::{Count, Tag, Version};

impl Tag {
    /// Writes the variant's number or its name.
    #[inline(always)]
    pub fn write<O: DataOutput>(self, (number, name): (i32, &str), out: &mut O) -> Result<()> {
        match self {
            Self::Byte => out.put_u8(number as u8),
            Self::Int => out.put_i32(number),
            Self::VInt => out.put_vint(number),
            Self::Name => Count::VInt.write_bytes(name.as_bytes(), out),
        }
    }

    /// Reads a tag, and gives its index among `variants`, which are numbers and names.
    #[inline(always)]
    pub fn read<'de, 'n, I: DataInput<'de>>(
        self,
        mut variants: impl Iterator<Item = (i32, &'n str)> + Clone,
        input: &mut I,
    ) -> Result<usize> {
        let start = input.position();
        if self == Self::Name {
            let found = Count::VInt.read_bytes(input)?;
            let index = variants.clone().position(|(_, name)| name.as_bytes() == found);
            return index.ok_or_else(|| unknown_name(found, variants).at(start));
        }
        let found = self.read_number(input)?;
        let mask = if self == Self::Byte { 0xff } else { -1 };
        variants
            .position(|(number, _)| number & mask == found)
            .ok_or_else(|| unknown(found).at(start))
    }

    #[inline(always)]
    fn read_number<'de, I: DataInput<'de>>(self, input: &mut I) -> Result<i32> {
        match self {
            Self::Byte => input.read_u8().map(i32::from),
            Self::Int => input.read_i32(),
            Self::VInt | Self::Name => input.read_vint(),
        }
    }
}

impl Version {
    /// Writes the current version.
    #[inline(always)]
    pub fn write<O: DataOutput>(self, out: &mut O) -> Result<()> {
        self.tag.write((self.current, ""), out)
    }

    /// Reads a version, which must be in the range.
    #[inline(always)]
    pub fn read<'de, I: DataInput<'de>>(self, input: &mut I) -> Result<i32> {
        let start = input.position();
        self.check(self.tag.read_number(input)?).map_err(|error| error.at(start))
    }

    #[inline(always)]
    pub(crate) fn check(self, found: i32) -> Result<i32> {
        let in_range = (self.oldest..=self.current).contains(&found);
        if in_range { Ok(found) } else { Err(self.unsupported(found)) }
    }

    #[cold]
    #[inline(never)]
    fn unsupported(self, found: i32) -> Error {
        let Self { oldest, current, .. } = self;
        let range = if oldest == current {
            format!("only version {current}")
        } else {
            format!("versions {oldest} to {current}")
        };
        let message = format_args!("the data has version {found}, but the type reads {range}");
        Error::new(ErrorKind::UnsupportedVersion, message)
    }
}

#[cold]
#[inline(never)]
fn unknown(tag: i32) -> Error {
    Error::invalid_data(format_args!("unknown tag {tag}"))
}

#[cold]
#[inline(never)]
fn unknown_name<'n>(name: &[u8], variants: impl Iterator<Item = (i32, &'n str)>) -> Error {
    let shown = String::from_utf8_lossy(&name[..name.len().min(100)]);
    Error::invalid_data(unknown_variant(&shown, variants.map(|(_, name)| name)))
}
