//! The keys or the values of one file, between bytes and what is printed.

use std::collections::BTreeMap;
use std::path::Path;

use writable_core::dynamic::{DynamicComparator, DynamicType, Value};
use writable_core::{Error, ErrorKind, Schema};
use writable_io::Header;

use crate::failure::{Failure, Result};
use crate::schemas::{SchemaOptions, Side, has_gaps, is_open};

/// The one member of the JSON object that stands for something not decoded.
const BYTES: &str = "@bytes";

pub(crate) struct Part {
    pub(crate) side: Side,
    /// Absent if nothing says what the bytes mean.
    decoder: Option<DynamicType>,
    /// The last value decoded, whose memory serves the next.
    scratch: Value,
}

impl Part {
    pub(crate) fn new(side: Side, schema: Option<&Schema>) -> Self {
        let decoder = schema.filter(|schema| !has_gaps(schema)).map(DynamicType::new);
        Self { side, decoder, scratch: Value::Null }
    }

    /// The key and the value of a file with this header.
    pub(crate) fn both(schemas: &SchemaOptions, header: &Header, file: &Path) -> Result<[Self; 2]> {
        let part = |side| schemas.resolve(side, header, file).map(|s| Self::new(side, s.as_ref()));
        Ok([part(Side::Key)?, part(Side::Value)?])
    }

    /// Forgets a schema under which a failure to decode would not prove damage.
    pub(crate) fn only_if_conclusive(mut self) -> Self {
        self.decoder.take_if(|decoder| is_open(decoder.schema()));
        self
    }

    pub(crate) fn decodes(&self) -> bool {
        self.decoder.is_some()
    }

    /// Checks that the bytes decode, if there is a schema to tell.
    #[inline]
    pub(crate) fn check(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let Some(decoder) = &self.decoder else { return Ok(()) };
        decoder.decode_into(bytes, &mut self.scratch).map_err(|error| self.undecodable(&error))
    }

    #[cold]
    fn undecodable(&self, cause: &Error) -> Error {
        let side = self.side;
        let advice = match self.decoder.as_ref().is_some_and(|decoder| is_open(decoder.schema())) {
            true => format!("; --{side}-schema can add classes, or show bytes if it is `opaque`"),
            false => String::new(),
        };
        Error::new(cause.kind(), format_args!("cannot decode the {side}: {cause}{advice}"))
    }

    #[inline]
    pub(crate) fn push_text(&mut self, bytes: &[u8], out: &mut String) -> Result<(), Error> {
        self.check(bytes)?;
        match &self.decoder {
            Some(decoder) => decoder.to_text_into(&self.scratch, out)?,
            None => push_hex(bytes, out),
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn push_json(&mut self, bytes: &[u8], out: &mut String) -> Result<(), Error> {
        self.check(bytes)?;
        if let Some(decoder) = &self.decoder {
            return decoder.to_json_into(&self.scratch, out);
        }
        out.extend(["{\"", BYTES, "\":\""]);
        push_hex(bytes, out);
        out.push_str("\"}");
        Ok(())
    }

    /// Replaces `bytes` with those for which [`push_json`](Self::push_json) gives this JSON.
    pub(crate) fn parse_json(&self, json: &str, bytes: &mut Vec<u8>) -> Result<(), Error> {
        bytes.clear();
        let parsed = match &self.decoder {
            Some(decoder) => decoder.from_json(json).and_then(|v| decoder.encode_into(&v, bytes)),
            None => self.parse_undecoded(json).map(|parsed| *bytes = parsed),
        };
        parsed.map_err(|error| error.in_type(self.side.name()))
    }

    fn parse_undecoded(&self, json: &str) -> Result<Vec<u8>, Error> {
        let members: BTreeMap<&str, &str> = serde_json::from_str(json).unwrap_or_default();
        let Some(digits) = members.get(BYTES).filter(|_| members.len() == 1) else {
            let side = self.side;
            let message = format!("without --{side}-schema, expected {{\"{BYTES}\":\"HEX\"}}");
            return Err(Error::new(ErrorKind::InvalidValue, message));
        };
        parse_hex(digits)
    }
}

/// The order of a file's keys. None is ever guessed.
pub(crate) fn key_order(
    schema: Option<&Schema>,
    header: &Header,
    file: &Path,
) -> Result<DynamicComparator> {
    let cause = match schema.map(|schema| DynamicType::new(schema).comparator()) {
        Some(Ok(order)) => return Ok(order),
        Some(Err(error)) => error.to_string(),
        None => format!("the order of {} is not known", header.key_class()),
    };
    let example = "'struct { a: i64, b: text } order(a, desc(b))'";
    Err(Failure::usage(file, format_args!("{cause}; give one with --key-schema, as in {example}")))
}

pub(crate) fn parse_hex(digits: &str) -> Result<Vec<u8>, Error> {
    let not_hex = |_| Error::new(ErrorKind::InvalidValue, "expected two hex digits for each byte");
    hex::decode(digits).map_err(not_hex)
}

pub(crate) fn push_hex(bytes: &[u8], out: &mut String) {
    let mut buffer = [0; 256];
    for chunk in bytes.chunks(buffer.len() / 2) {
        let digits = &mut buffer[..chunk.len() * 2];
        hex::encode_to_slice(chunk, digits).expect("there are two digits for each byte");
        out.push_str(str::from_utf8(digits).expect("digits are ASCII"));
    }
}
