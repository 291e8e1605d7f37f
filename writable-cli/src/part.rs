//! The keys or the values of one file, between bytes and what is printed.

use std::collections::BTreeMap;
use std::mem;
use std::path::Path;
use std::sync::Arc;

use writable_core::dynamic::{DynamicType, Value};
use writable_core::{Error, ErrorKind, RawComparator, Schema};
use writable_io::Header;

use crate::failure::{Failure, Result};
use crate::jdk::JdkClass;
use crate::schemas::{SchemaOptions, Side, has_gaps, is_open};

/// The one member of the JSON object that stands for something not decoded.
const BYTES: &str = "@bytes";

pub(crate) struct Part {
    side: Side,
    /// Absent if nothing says what the bytes mean.
    decoder: Option<DynamicType>,
    /// Present if the decoder is that of a Writable which stands for this class.
    jdk: Option<JdkClass>,
    /// The last value decoded, whose memory serves the next.
    value: Value,
    transcoded: Vec<u8>,
}

impl Part {
    pub(crate) fn undecoded(side: Side) -> Self {
        Self { side, decoder: None, jdk: None, value: Value::Null, transcoded: Vec::new() }
    }

    pub(crate) fn new(side: Side, schema: Option<&Schema>, header: &Header) -> Self {
        let jdk = JdkClass::named(side.class(header)).filter(|_| schema.is_none());
        let stand_in = jdk.as_ref().map(|jdk| jdk.schema.parse().expect("a built-in type"));
        let schema = schema.or(stand_in.as_ref()).filter(|schema| !has_gaps(schema));
        Self { decoder: schema.map(DynamicType::new), jdk, ..Self::undecoded(side) }
    }

    /// The key and the value of a file with this header.
    pub(crate) fn both(schemas: &SchemaOptions, header: &Header, file: &Path) -> Result<[Self; 2]> {
        let part = |side| -> Result<Self> {
            Ok(Self::new(side, schemas.resolve(side, header, file)?.as_ref(), header))
        };
        Ok([part(Side::Key)?, part(Side::Value)?])
    }

    /// Whether sound data may fail to decode, by naming a class that the schema has not heard of,
    /// or by holding a Java string with half a surrogate pair.
    fn may_refuse_sound_data(&self) -> bool {
        self.jdk.as_ref().is_some_and(|jdk| jdk.schema == "text")
            || self.decoder.as_ref().is_some_and(|decoder| is_open(decoder.schema()))
    }

    /// Gives up decoding if a failure would not prove damage.
    pub(crate) fn only_if_conclusive(self) -> Self {
        if self.may_refuse_sound_data() { Self::undecoded(self.side) } else { self }
    }

    pub(crate) fn decodes(&self) -> bool {
        self.decoder.is_some()
    }

    /// Checks that the bytes decode, if anything says how they should.
    #[inline]
    pub(crate) fn check(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.decode(bytes).map_err(|error| self.undecodable(&error))
    }

    /// Like [`check`](Self::check), but gives false on meeting a class that the schema lacks.
    #[inline]
    pub(crate) fn check_known(&mut self, bytes: &[u8]) -> Result<bool, Error> {
        match self.decode(bytes) {
            Ok(()) => Ok(true),
            Err(error) if error.is_unknown_class() => Ok(false),
            Err(error) => Err(self.undecodable(&error)),
        }
    }

    #[inline]
    fn decode(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let Some(decoder) = &self.decoder else { return Ok(()) };
        match &self.jdk {
            None => decoder.decode_into(bytes, &mut self.value),
            Some(jdk) => {
                self.transcoded.clear();
                (jdk.to_writable)(bytes, &mut self.transcoded)
                    .and_then(|()| decoder.decode_into(&self.transcoded, &mut self.value))
            }
        }
    }

    #[cold]
    fn undecodable(&self, cause: &Error) -> Error {
        let side = self.side;
        let message = cause.message_within(side.name());
        Error::new(cause.kind(), format_args!("cannot decode the {side}: {message}"))
    }

    #[cold]
    fn unprintable(&self, cause: &Error) -> Error {
        let side = self.side;
        Error::new(cause.kind(), format_args!("{cause}; `--{side}-schema opaque` shows the bytes"))
    }

    #[inline]
    pub(crate) fn push_text(&mut self, bytes: &[u8], out: &mut String) -> Result<(), Error> {
        self.check(bytes).map_err(|error| self.unprintable(&error))?;
        match &self.decoder {
            Some(decoder) => decoder.to_text_into(&self.value, out)?,
            None => push_hex(bytes, out),
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn push_json(&mut self, bytes: &[u8], out: &mut String) -> Result<(), Error> {
        self.check(bytes).map_err(|error| self.unprintable(&error))?;
        if let Some(decoder) = &self.decoder {
            return decoder.to_json_into(&self.value, out);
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
        let parsed = parsed.and_then(|()| match &self.jdk {
            Some(jdk) => (jdk.from_writable)(&mem::take(bytes), bytes),
            None => Ok(()),
        });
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
    schemas: &SchemaOptions,
    schema: Option<&Schema>,
    header: &Header,
    file: &Path,
) -> Result<Arc<dyn RawComparator>> {
    let cause = match schema.map(|schema| DynamicType::new(schema).comparator()) {
        Some(Ok(order)) => return Ok(Arc::new(order)),
        Some(Err(error)) => error.to_string(),
        None => match JdkClass::named(header.key_class()) {
            Some(jdk) => return Ok(jdk.order),
            None => format!("the order of {} is not known", header.key_class()),
        },
    };
    let advice = match schemas.given(Side::Key) {
        Some(_) => "",
        None => {
            "; give a schema with --key-schema, as in 'struct { a: i64, b: text } order(a, desc(b))'"
        }
    };
    Err(Failure::usage(file, format_args!("{cause}{advice}")))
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
