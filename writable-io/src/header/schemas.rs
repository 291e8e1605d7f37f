//! The schemas in a header's metadata, and the checks that keep them true.

use writable_core::serialization::Serializer;

use super::{Header, Part};
use crate::error::{Error, ErrorKind, Result};

impl Part {
    fn schema_entry(self) -> &'static [u8] {
        ["writable.key.schema", "writable.value.schema"][self as usize].as_bytes()
    }

    fn mismatch(self, problem: impl std::fmt::Display) -> Error {
        let message = format_args!("the stored {} schema {problem}", self.name());
        Error::new(ErrorKind::SchemaMismatch, message)
    }
}

impl Header {
    /// Checks that another file's records may be mixed with this one's: they have the same classes
    /// and, where both store a schema, the same wire layout and version.
    pub fn check_same_records(&self, other: &Self) -> Result<()> {
        Part::BOTH.into_iter().try_for_each(|part| {
            self.check_class(part, other.class(part))?;
            self.check_same_wire(part, other)
        })
    }

    fn schema_text(&self, part: Part) -> Option<&[u8]> {
        self.metadata_value(part.schema_entry())
    }

    pub(crate) fn has_schema(&self, part: Part) -> bool {
        self.schema_text(part).is_some()
    }

    pub(crate) fn remove_schema(&mut self, part: Part) {
        self.metadata.remove(part.schema_entry());
    }

    /// Takes the other header's schema, unless this one has its own.
    pub(crate) fn adopt_schema(&mut self, part: Part, other: &Self) {
        if let (None, Some(text)) = (self.schema_text(part), other.schema_text(part)) {
            self.set_metadata(part.schema_entry(), text);
        }
    }

    pub(crate) fn check_same_wire(&self, part: Part, other: &Self) -> Result<()> {
        if self.schema_text(part).zip(other.schema_text(part)).is_none_or(|(a, b)| a == b) {
            return Ok(());
        }
        Err(part.mismatch("differs"))
    }

    /// Checks that the records which another header describes can be added to this one's file.
    pub(crate) fn check_appendable(&self, records: &Self) -> Result<()> {
        Part::BOTH.into_iter().try_for_each(|part| {
            records.check_class(part, self.class(part))?;
            self.check_same_wire(part, records)
        })
    }

    /// Checks that what a serializer writes belongs in a file with this header.
    pub(crate) fn check_serializer<T: ?Sized>(
        &self,
        part: Part,
        serializer: &impl Serializer<T>,
    ) -> Result<()> {
        serializer.class_name().map_or(Ok(()), |class| self.check_class(part, class))
    }
}
