//! The keys or the values of one file, between bytes and text.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use writable_core::dynamic::{DynamicType, PlainLeaf, PrintText, Value};
use writable_core::schema::{Facts, Type};
use writable_core::{RawComparator, Schema};
use writable_io::Header;

use crate::error::{Error, ErrorKind, InFile, Result};
use crate::options::Options;
use crate::resolve::{Origin, is_open};
use crate::side::Side;
use crate::stand_in::StandIn;

/// The one member of the JSON object that stands for something not decoded.
const BYTES: &str = "@bytes";

/// What the keys or the values of one file mean. [`Options::resolve`](crate::Options::resolve)
/// makes one.
///
/// Where nothing says what they mean, they print as hex, and in JSON as `{"@bytes":"HEX"}`.
#[derive(Clone)]
pub struct Resolved {
    pub(crate) side: Side,
    pub(crate) class: String,
    pub(crate) path: PathBuf,
    pub(crate) schema: Option<(Schema, Origin)>,
    /// Absent if there is no schema, or it has an opaque part.
    pub(crate) dynamic: Option<DynamicType>,
    /// Present if the schema is that of a Writable which stands for this class.
    pub(crate) stand_in: Option<StandIn>,
    /// Present if the class prints otherwise than its schema does.
    pub(crate) text: Option<PrintText>,
    /// Whether it has no schema only because known classes were not asked for.
    pub(crate) is_known: bool,
}

impl Resolved {
    pub(crate) fn undecoded(side: Side, class: &str, path: &Path) -> Self {
        let (class, path) = (class.to_owned(), path.to_owned());
        Self {
            side,
            class,
            path,
            schema: None,
            dynamic: None,
            stand_in: None,
            text: None,
            is_known: false,
        }
    }

    /// Lets a value of an unknown class inside a map pass as bytes, where its length is certain.
    pub(crate) fn with_unknown_as_bytes(self) -> Self {
        Self { dynamic: self.dynamic.map(DynamicType::with_unknown_as_bytes), ..self }
    }

    /// The schema of the bytes that [`prepare`](Self::prepare) gives.
    pub fn schema(&self) -> Option<&Schema> {
        Some(&self.schema.as_ref()?.0)
    }

    /// Whether the schema is not that of the record's bytes, but of a Writable that holds the same
    /// value. So it is for the JDK's classes and for Avro's floats.
    pub fn is_stand_in(&self) -> bool {
        self.stand_in.is_some()
    }

    /// Where the schema came from.
    pub fn origin(&self) -> Option<Origin> {
        Some(self.schema.as_ref()?.1)
    }

    /// The schema made ready for data, unless there is none or it has an opaque part.
    pub fn dynamic(&self) -> Option<&DynamicType> {
        self.dynamic.as_ref()
    }

    /// The bytes for [`dynamic`](Self::dynamic) to read. They are the record's own, unless a
    /// Writable [stands in](Self::is_stand_in).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Undecodable`] if the bytes are not of the class that it stands in for.
    #[inline]
    pub fn prepare<'a>(&self, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>> {
        match &self.stand_in {
            None => Ok(Cow::Borrowed(bytes)),
            Some(stand_in) => {
                stand_in.as_writable(bytes).map(Cow::Owned).map_err(|e| self.undecodable(e))
            }
        }
    }

    /// Checks that the bytes decode, if anything says how they should.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Undecodable`]. [`Error::in_record`] adds the place in the file.
    #[inline(always)]
    pub fn check(&self, bytes: &[u8]) -> Result<()> {
        let Some(dynamic) = &self.dynamic else { return Ok(()) };
        if self.stand_in.is_some() {
            return self.check_stand_in(dynamic, bytes);
        }
        dynamic.check(bytes).map_err(|error| self.diagnose(dynamic, bytes, error))
    }

    pub(crate) fn plain_leaf(&self) -> PlainLeaf {
        match (&self.dynamic, &self.stand_in) {
            (Some(dynamic), None) => dynamic.plain_leaf(),
            _ => PlainLeaf::NEVER,
        }
    }

    fn check_stand_in(&self, dynamic: &DynamicType, bytes: &[u8]) -> Result<()> {
        let bytes = self.prepare(bytes)?;
        dynamic.check(&bytes).map_err(|error| self.diagnose(dynamic, &bytes, error))
    }

    /// Writes what Hadoop's `toString` gives, in small pieces.
    ///
    /// # Errors
    ///
    /// As [`check`](Self::check), or if `out` fails. A part may have been written by then.
    #[inline]
    pub fn write_text(&self, bytes: &[u8], out: &mut impl Write) -> Result<()> {
        let Some(dynamic) = &self.dynamic else { return Ok(write_hex(bytes, out)?) };
        let bytes = self.prepare(bytes)?;
        let written = match self.text {
            Some(text) => dynamic.check(&bytes).and_then(|()| text(&bytes, out)),
            None => dynamic.write_text(&bytes, out),
        };
        written.map_err(|error| self.diagnose(dynamic, &bytes, error))
    }

    /// Writes JSON that [`parse_json`](Self::parse_json) turns back into the same bytes.
    ///
    /// # Errors
    ///
    /// As [`write_text`](Self::write_text).
    #[inline]
    pub fn write_json(&self, bytes: &[u8], out: &mut impl Write) -> Result<()> {
        let Some(dynamic) = &self.dynamic else { return Ok(write_undecoded_json(bytes, out)?) };
        let bytes = self.prepare(bytes)?;
        dynamic.write_json(&bytes, out).map_err(|error| self.diagnose(dynamic, &bytes, error))
    }

    /// The bytes for which [`write_json`](Self::write_json) gives this JSON.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidRecord`], which names the field, or [`ErrorKind::NoSchema`] if only
    /// `{"@bytes":"HEX"}` can be taken.
    pub fn parse_json(&self, json: &str) -> Result<Vec<u8>> {
        let Some(dynamic) = &self.dynamic else {
            if let Some(digits) = undecoded_digits(json) {
                return self.parse_hex(digits);
            }
            let message =
                format_args!("{}: without a schema, expected {{\"{BYTES}\":\"HEX\"}}", self.side);
            return Err(self.lacking(ErrorKind::NoSchema, message));
        };
        let mut bytes = Vec::new();
        if let Err(error) = dynamic.encode_json(json, &mut bytes) {
            // What holds an unknown class may have been printed as bytes.
            return match undecoded_digits(json) {
                Some(digits) if is_open(dynamic.schema()) => self.parse_hex(digits),
                _ => Err(self.invalid(error)),
            };
        }
        self.restore(&mut bytes)?;
        Ok(bytes)
    }

    /// The reverse of [`prepare`](Self::prepare), in place.
    #[inline]
    pub(crate) fn restore(&self, bytes: &mut Vec<u8>) -> Result<()> {
        if let Some(stand_in) = &self.stand_in {
            *bytes = stand_in.as_own(bytes).map_err(|error| self.invalid(error))?;
        }
        Ok(())
    }

    /// Bytes as they are, which must decode as far as their classes are known.
    pub(crate) fn parse_hex(&self, digits: &str) -> Result<Vec<u8>> {
        let Ok(bytes) = hex::decode(digits) else {
            let message = format_args!("{}: expected two hex digits for each byte", self.side);
            return Err(Error::new(ErrorKind::InvalidRecord, message).on(self.side, None));
        };
        match self.check(&bytes) {
            Err(error) if error.unknown_class().is_none() => {
                Err(error.with_kind(ErrorKind::InvalidRecord))
            }
            _ => Ok(bytes),
        }
    }

    /// The order of these keys. None is ever guessed.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoOrder`], which says why.
    pub fn order(&self) -> Result<Arc<dyn RawComparator>> {
        if let Some(stand_in) = &self.stand_in {
            return Ok(stand_in.order.clone());
        }
        let comparator = match (&self.dynamic, self.schema()) {
            (Some(dynamic), _) => dynamic.comparator(),
            // The order may not reach the opaque part.
            (None, Some(schema)) => DynamicType::new(schema).comparator(),
            (None, None) => {
                let message = format_args!("the order of {} is not known", self.class);
                return Err(self.lacking(ErrorKind::NoOrder, message).in_file(&self.path));
            }
        };
        match comparator {
            Ok(comparator) => Ok(Arc::new(comparator)),
            Err(error) => Err(self.placed(Error::of_value(ErrorKind::NoOrder, error))),
        }
    }

    /// The order in which to search a MapFile that has these keys and this header.
    pub(crate) fn map_order(
        &self,
        header: &Header,
        options: &Options,
    ) -> Result<Arc<dyn RawComparator>> {
        match header.key_order().in_file(&self.path)? {
            Some(schema) if self.origin().is_some_and(|origin| origin != Origin::Given) => {
                let comparator = DynamicType::with_limits(&schema, options.limits).comparator();
                let no_order = |error| self.placed(Error::of_value(ErrorKind::NoOrder, error));
                Ok(Arc::new(comparator.map_err(no_order)?))
            }
            _ => self.order(),
        }
    }

    /// Java's `hashCode` of a serialized key. None is ever guessed.
    pub(crate) fn hasher(
        &self,
    ) -> Result<impl Fn(&[u8]) -> writable_core::Result<i32> + Send + Sync + use<>> {
        let Some(mut dynamic) = self.dynamic.clone() else {
            let message = format_args!("the hash of {} is not known", self.class);
            return Err(self.lacking(ErrorKind::NoHash, message));
        };
        let stand_in = self.stand_in.clone();
        if let Some(stand_in) = &stand_in {
            dynamic = DynamicType::new(&stand_in.hashed_schema());
        }
        let schema = dynamic.schema();
        let has_hash = Facts::new(schema).check_hash(schema.root());
        has_hash.map_err(|error| {
            Error::of_value(ErrorKind::NoHash, error).on(self.side, self.origin())
        })?;
        Ok(move |key: &[u8]| match &stand_in {
            Some(stand_in) => dynamic.hash_code(&dynamic.decode(&stand_in.as_writable(key)?)?),
            None => dynamic.hash_code(&dynamic.decode(key)?),
        })
    }

    pub(crate) fn is_string(&self) -> bool {
        self.schema().is_some_and(|schema| matches!(schema.root(), Type::String(_)))
    }

    /// What a string or bytes hold. Anything else stays as it is serialized.
    pub(crate) fn content<'a>(&self, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>> {
        let Some(dynamic) = &self.dynamic else { return Ok(Cow::Borrowed(bytes)) };
        self.check(bytes)?;
        match dynamic.schema().root().wire() {
            Type::String(_) | Type::Bytes(_) | Type::GzipBytes | Type::GzipString => {}
            _ => return Ok(Cow::Borrowed(bytes)),
        }
        match dynamic.decode(&self.prepare(bytes)?).map_err(|error| self.undecodable(error))? {
            Value::String(text) => Ok(Cow::Owned(text.into_bytes())),
            Value::Bytes(content) => Ok(Cow::Owned(content)),
            _ => Ok(Cow::Borrowed(bytes)),
        }
    }

    pub(crate) fn placed(&self, error: Error) -> Error {
        error.on(self.side, self.origin()).in_file(&self.path)
    }

    /// The error for work that needs the schema which this lacks.
    pub(crate) fn lacking(&self, kind: ErrorKind, message: impl fmt::Display) -> Error {
        Error::new(kind, message).on(self.side, None).of_known_class(self.is_known)
    }

    #[cold]
    pub(crate) fn diagnose(
        &self,
        dynamic: &DynamicType,
        bytes: &[u8],
        error: writable_core::Error,
    ) -> Error {
        if error.kind() == writable_core::ErrorKind::Io {
            return io::Error::from(error).into();
        }
        self.undecodable(dynamic.diagnose(bytes).err().unwrap_or(error))
    }

    #[cold]
    fn undecodable(&self, error: writable_core::Error) -> Error {
        let side = self.side;
        let error = error.within(side.name()).context(format_args!("cannot decode the {side}"));
        Error::of_value(ErrorKind::Undecodable, error).on(side, self.origin())
    }

    #[cold]
    pub(crate) fn invalid(&self, error: writable_core::Error) -> Error {
        let error = error.in_type(self.side.name());
        Error::of_value(ErrorKind::InvalidRecord, error).on(self.side, self.origin())
    }
}

impl fmt::Debug for Resolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resolved")
            .field("class", &self.class)
            .field("schema", &self.schema)
            .finish_non_exhaustive()
    }
}

/// The hex in `{"@bytes":"HEX"}`, if that is what the JSON is.
fn undecoded_digits(json: &str) -> Option<&str> {
    let members: BTreeMap<&str, &str> = serde_json::from_str(json).ok()?;
    members.get(BYTES).copied().filter(|_| members.len() == 1)
}

pub(crate) fn write_undecoded_json(bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
    write!(out, "{{\"{BYTES}\":\"")?;
    write_hex(bytes, out)?;
    out.write_all(b"\"}")
}

pub(crate) fn write_hex(bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
    let mut buffer = [0; 256];
    for chunk in bytes.chunks(buffer.len() / 2) {
        let digits = &mut buffer[..chunk.len() * 2];
        hex::encode_to_slice(chunk, digits).expect("there are two digits for each byte");
        out.write_all(digits)?;
    }
    Ok(())
}
