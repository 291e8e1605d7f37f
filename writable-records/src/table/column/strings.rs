//! Columns of text and of bytes.

use std::mem;

use arrow_array::{BinaryArray, StringArray};
use writable_core::Result;
use writable_core::dynamic::{Leaf, Part, Visited, Visitor};

use super::lists::Offsets;
use super::{Builder, Built, Unfinished, is_null, unexpected};
use crate::table::metadata::{self, FORM};

/// Values of any length, one after another.
#[derive(Default)]
pub(super) struct Cells {
    bytes: Vec<u8>,
    offsets: Offsets,
}

impl Cells {
    #[inline]
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        self.offsets.push(self.bytes.len());
    }

    pub(super) fn push_null(&mut self) {
        self.offsets.push_null();
    }

    pub(super) fn size(&self) -> usize {
        self.bytes.len() + self.offsets.size()
    }

    fn finish_binary(&mut self) -> Result<BinaryArray, Unfinished> {
        // The next batch will be about as large, and growing would copy it.
        let next = Vec::with_capacity((self.bytes.len() / 8 * 9).min(4 << 20));
        let bytes = mem::replace(&mut self.bytes, next);
        let (offsets, nulls) = self.offsets.finish()?;
        Ok(BinaryArray::try_new(offsets, bytes.into(), nulls)?)
    }

    pub(super) fn finish_text(&mut self) -> Result<StringArray, Unfinished> {
        Ok(StringArray::try_from_binary(self.finish_binary()?)?)
    }
}

pub(super) struct Strings {
    cells: Cells,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Text,
    /// This batch holds some text that is not Unicode, after some that has been decoded.
    Widening,
    /// Text, as it is on the wire.
    Undecoded,
    Binary,
}

impl Strings {
    pub(super) fn text() -> Self {
        Self { cells: Cells::default(), kind: Kind::Text }
    }

    pub(super) fn binary() -> Self {
        Self { cells: Cells::default(), kind: Kind::Binary }
    }

    fn widen(&mut self) -> Unfinished {
        (self.cells, self.kind) = (Cells::default(), Kind::Undecoded);
        Unfinished::Widened
    }
}

impl Visitor for Strings {
    #[inline]
    fn leaf(&mut self, leaf: Leaf<'_>) -> Result<()> {
        match leaf {
            Leaf::String(chars) if self.kind == Kind::Text => match chars.to_str() {
                Some(text) => self.cells.push(text.as_bytes()),
                None => self.kind = Kind::Widening,
            },
            Leaf::String(chars) => self.cells.push(chars.bytes()),
            Leaf::Bytes(bytes) | Leaf::Md5(bytes) => self.cells.push(bytes),
            _ if is_null(leaf) => self.cells.push_null(),
            _ => return Err(unexpected(leaf)),
        }
        Ok(())
    }
}

impl Builder for Strings {
    fn append(&mut self, part: Part<'_, '_>) -> Result<Visited> {
        part.visit(self)
    }

    /// Text is checked a batch at a time.
    fn append_content(&mut self, content: &[u8]) -> bool {
        self.cells.push(content);
        true
    }

    fn append_null(&mut self) {
        self.cells.push_null();
    }

    fn size(&self) -> usize {
        self.cells.size()
    }

    fn finish(&mut self) -> Result<Built, Unfinished> {
        match self.kind {
            Kind::Text => match StringArray::try_from_binary(self.cells.finish_binary()?) {
                Ok(texts) => Ok(Built::new(texts)),
                Err(_) => Err(self.widen()),
            },
            Kind::Binary => Ok(Built::new(self.cells.finish_binary()?)),
            Kind::Undecoded => Ok(Built::new(self.cells.finish_binary()?)
                .because("bytes, since some of its text is not valid Unicode")),
            Kind::Widening => Err(self.widen()),
        }
    }
}

/// Values that are strings in JSON.
#[derive(Default)]
pub(super) struct Words {
    cells: Cells,
    json: Vec<u8>,
    has_other: bool,
}

impl Builder for Words {
    fn append(&mut self, part: Part<'_, '_>) -> Result<Visited> {
        self.json.clear();
        let visited = part.write_json(&mut self.json)?;
        match serde_json::from_slice::<Option<String>>(&self.json) {
            Ok(Some(word)) => self.cells.push(word.as_bytes()),
            Ok(None) => self.cells.push_null(),
            Err(_) => self.has_other = true,
        }
        Ok(visited)
    }

    fn append_null(&mut self) {
        self.cells.push_null();
    }

    fn size(&self) -> usize {
        self.cells.size()
    }

    fn finish(&mut self) -> Result<Built, Unfinished> {
        if self.has_other {
            return Err(Unfinished::NoArrowType("some of it is not valid Unicode"));
        }
        Ok(Built::new(self.cells.finish_text()?))
    }
}

/// Any values, as JSON. A `null` is a null cell.
pub(super) struct Json {
    cells: Cells,
    /// Why there is no other type for it. Plain JSON, which a text format asks for, has none.
    reason: Option<&'static str>,
}

impl Json {
    pub(super) fn lossless(reason: &'static str) -> Self {
        Self { cells: Cells::default(), reason: Some(reason) }
    }

    pub(super) fn plain() -> Self {
        Self { cells: Cells::default(), reason: None }
    }
}

impl Builder for Json {
    fn append(&mut self, part: Part<'_, '_>) -> Result<Visited> {
        let (bytes, offsets) = (&mut self.cells.bytes, &mut self.cells.offsets);
        let start = bytes.len();
        let visited = match self.reason {
            Some(_) => part.write_json(bytes)?,
            None => part.write_plain_json(bytes)?,
        };
        if bytes[start..] == *b"null" {
            bytes.truncate(start);
            offsets.push_null();
        } else {
            offsets.push(bytes.len());
        }
        Ok(visited)
    }

    fn append_null(&mut self) {
        self.cells.push_null();
    }

    fn size(&self) -> usize {
        self.cells.size()
    }

    fn finish(&mut self) -> Result<Built, Unfinished> {
        let built = Built::new(self.cells.finish_text()?).with(FORM, metadata::JSON);
        Ok(match self.reason {
            Some(reason) => built.extension("arrow.json").because(format!("JSON, since {reason}")),
            None => built,
        })
    }
}

/// Keys or values that no schema describes.
#[derive(Default)]
pub(in crate::table) struct Serialized(Cells);

impl Serialized {
    pub(in crate::table) fn push(&mut self, bytes: &[u8]) {
        self.0.push(bytes);
    }

    pub(in crate::table) fn finish(&mut self) -> Result<Built, Unfinished> {
        Ok(Built::new(self.0.finish_binary()?).with(FORM, metadata::SERIALIZED))
    }
}
