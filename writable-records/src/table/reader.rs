//! The records of an export's inputs.

use std::path::Path;

use writable_io::{Codec, Note, RawReader};

use super::ahead::ReadAhead;
use crate::error::{Error, Result};
use crate::inputs::Inputs;

pub(super) enum Reader {
    Here(Box<RawReader>),
    Ahead(Box<ReadAhead>),
}

impl Reader {
    pub(super) fn new(reader: RawReader, inputs: &Inputs) -> Result<Self> {
        let threads = inputs.options().threads;
        let has_threads_to_spare = match reader.header().codec() {
            None => false,
            Some(codec) if *codec == Codec::BZIP2 => threads > 1,
            // These take no longer than encoding, which keeps a second thread busy.
            Some(_) => threads > 2,
        };
        // A stream cannot be read again to find where a record fails.
        if has_threads_to_spare && !has_stream(inputs) {
            return Ok(Self::Ahead(Box::new(ReadAhead::new(reader, threads)?)));
        }
        Ok(Self::Here(Box::new(reader)))
    }

    #[inline]
    pub(super) fn next_raw(&mut self) -> Result<Option<(&[u8], &[u8])>> {
        match self {
            Self::Here(reader) => Ok(reader.next_raw()?),
            Self::Ahead(reader) => reader.next_raw(),
        }
    }

    /// The file of the last record.
    pub(super) fn path(&self) -> Option<&Path> {
        match self {
            Self::Here(reader) => reader.path(),
            Self::Ahead(reader) => reader.path(),
        }
    }

    pub(super) fn position(&self) -> u64 {
        match self {
            Self::Here(reader) => reader.position(),
            Self::Ahead(reader) => reader.position,
        }
    }

    pub(super) fn notes(&self) -> &[Note] {
        match self {
            Self::Here(reader) => reader.notes(),
            Self::Ahead(reader) => &reader.notes,
        }
    }

    /// Adds the place of the last record.
    pub(super) fn locate(&self, error: Error, inputs: &Inputs) -> Error {
        match self {
            Self::Here(reader) => error.in_record(reader),
            Self::Ahead(reader) => reader.locate(error, inputs),
        }
    }
}

/// Whether one of the inputs cannot be read twice.
pub(super) fn has_stream(inputs: &Inputs) -> bool {
    inputs.files().iter().any(|file| file.size().is_none())
}
