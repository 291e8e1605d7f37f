//! Checked JSON text, taken apart one level at a time.
//!
//! A tree of `serde_json` values would round numbers, reorder keys and drop repeated ones.

use std::borrow::Cow;
use std::fmt;

use serde_core::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::{Error, Result};

/// One well-formed JSON value, with no space around it.
#[derive(Clone, Copy)]
pub(super) struct Json<'j>(&'j str);

impl<'j> Json<'j> {
    pub(super) fn new(text: &'j str) -> Result<Self> {
        serde_json::from_str(text).map(Self::of).map_err(|cause| {
            // Whoever reads JSON Lines has the real line number.
            let cause = cause.to_string().replace(" at line 1 column ", " at column ");
            Error::invalid_data(format_args!("invalid JSON: {cause}"))
        })
    }

    fn of(raw: &'j RawValue) -> Self {
        Self(raw.get())
    }

    pub(super) fn text(self) -> &'j str {
        self.0
    }

    pub(super) fn is_null(self) -> bool {
        self.0 == "null"
    }

    pub(super) fn is_string(self) -> bool {
        self.0.starts_with('"')
    }

    pub(super) fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub(super) fn is_number(self) -> bool {
        self.0.starts_with(|first: char| first == '-' || first.is_ascii_digit())
    }

    pub(super) fn string(self) -> Result<Cow<'j, str>> {
        if !self.is_string() {
            return Err(self.mismatch("a string"));
        }
        if !self.0.contains('\\') {
            return Ok(Cow::Borrowed(&self.0[1..self.0.len() - 1]));
        }
        // The syntax has been checked, which leaves one way to fail.
        let unpaired = |_| Error::invalid_value("the string holds half a surrogate pair");
        serde_json::from_str(self.0).map(Cow::Owned).map_err(unpaired)
    }

    pub(super) fn items(self) -> Result<Vec<Self>> {
        let items: Vec<&RawValue> =
            serde_json::from_str(self.0).map_err(|_| self.mismatch("an array"))?;
        Ok(items.into_iter().map(Self::of).collect())
    }

    pub(super) fn members(self) -> Result<Vec<(Cow<'j, str>, Self)>> {
        let members = serde_json::Deserializer::from_str(self.0).deserialize_map(Members);
        let members = members.map_err(|_| self.mismatch("an object"))?.into_iter();
        members.map(|(name, value)| Ok((Self::of(name).string()?, Self::of(value)))).collect()
    }

    /// The only member of an object, whose name is `what`.
    pub(super) fn only_member(self, what: &str) -> Result<(Cow<'j, str>, Self)> {
        let members = if self.is_object() { self.members()? } else { Vec::new() };
        let only = <[_; 1]>::try_from(members).map(|[only]| only);
        only.map_err(|_| self.mismatch(&format!("an object whose one key is {what}")))
    }

    #[cold]
    pub(super) fn mismatch(self, wanted: &str) -> Error {
        let found = match self.0.as_bytes()[0] {
            b'"' => "a string",
            b'[' => "an array",
            b'{' => "an object",
            _ => self.0,
        };
        Error::invalid_value(format_args!("expected {wanted}, found {found:.60}"))
    }
}

/// How deeply the text's arrays and objects nest.
pub(super) fn depth(text: &str) -> usize {
    let (mut depth, mut deepest, mut in_string) = (0usize, 0, false);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => drop(bytes.next()),
            (b'[' | b'{', false) => {
                depth += 1;
                deepest = deepest.max(depth);
            }
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    deepest
}

struct Members;

impl<'j> Visitor<'j> for Members {
    type Value = Vec<(&'j RawValue, &'j RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'j>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
