//! The error of every file operation.

use std::fmt::{self, Write};
use std::io;
use std::path::{Path, PathBuf};

/// The result of a file operation.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in which file, where, and after how many good records.
///
/// Its message holds all of that, with any control character from a file escaped.
pub struct Error(Box<Details>);

struct Details {
    kind: ErrorKind,
    cause: Cause,
    path: Option<PathBuf>,
    offset: Option<u64>,
    good_records: Option<u64>,
}

enum Cause {
    Message(String),
    Io(io::Error),
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The operating system or the stream failed: see [`Error::io_error`].
    Io,
    /// The input is some other kind of file.
    NotSequenceFile,
    /// The file ends inside its header, a record, a block or a sync mark.
    Truncated,
    /// The file's lengths, sync marks or compressed data make no sense.
    Corrupt,
    /// A header, record or block is larger than its limit.
    LimitExceeded,
    /// The codec is unknown, or its feature is off.
    MissingCodec,
    /// The format allows this, but this crate does not do it.
    Unsupported,
    /// The file holds another Java class than the one expected.
    ClassMismatch,
    /// The file's stored schema describes other bytes than the ones expected.
    SchemaMismatch,
    /// A key or value could not be serialized or deserialized.
    Serialization,
    /// A key is smaller than the one before it.
    OutOfOrder,
    /// The output exists, and may not be replaced.
    AlreadyExists,
    /// The options or paths given cannot work.
    InvalidInput,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self::with_cause(kind, Cause::Message(message.to_string()))
    }

    #[cold]
    pub(crate) fn corrupt(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Corrupt, message)
    }

    #[cold]
    pub(crate) fn invalid(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::InvalidInput, message)
    }

    #[cold]
    pub(crate) fn too_large(what: &str, limit: usize) -> Self {
        let message = format_args!("{what} is larger than the limit of {limit} bytes");
        Self::new(ErrorKind::LimitExceeded, message)
    }

    fn with_cause(kind: ErrorKind, cause: Cause) -> Self {
        Self(Box::new(Details { kind, cause, path: None, offset: None, good_records: None }))
    }

    /// Names the file, unless one is named already.
    #[cold]
    pub(crate) fn in_file<'a>(mut self, path: impl Into<Option<&'a Path>>) -> Self {
        self.0.path = self.0.path.take().or_else(|| path.into().map(Path::to_owned));
        self
    }

    #[cold]
    pub(crate) fn at(mut self, offset: u64) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    #[cold]
    pub(crate) fn after(mut self, good_records: u64) -> Self {
        self.0.good_records.get_or_insert(good_records);
        self
    }

    /// Puts what was being done in front of the cause.
    #[cold]
    pub(crate) fn context(mut self, context: impl fmt::Display) -> Self {
        if let Cause::Message(message) = &mut self.0.cause {
            *message = format!("{context}: {message}");
        }
        self
    }

    /// The sort of error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file, if it has a name.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// Where in the file the faulty record, block or header field begins.
    pub fn offset(&self) -> Option<u64> {
        self.0.offset
    }

    /// How many records of this file, or of this split of it, came before the error.
    pub fn good_records(&self) -> Option<u64> {
        self.0.good_records
    }

    /// The cause of an [`ErrorKind::Io`].
    pub fn io_error(&self) -> Option<&io::Error> {
        match &self.0.cause {
            Cause::Io(error) => Some(error),
            Cause::Message(_) => None,
        }
    }
}

/// Names the file in the error of a result.
pub(crate) trait InFile<T> {
    fn in_file<'a>(self, path: impl Into<Option<&'a Path>>) -> Result<T>;
}

impl<T, E: Into<Error>> InFile<T> for Result<T, E> {
    #[inline]
    fn in_file<'a>(self, path: impl Into<Option<&'a Path>>) -> Result<T> {
        self.map_err(|error| error.into().in_file(path))
    }
}

/// Keeps names that came from a file from steering a terminal.
struct Escaping<'a, 'b>(&'a mut fmt::Formatter<'b>);

impl Write for Escaping<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|c| match c.is_control() && c != '\n' {
            true => write!(self.0, "{}", c.escape_default()),
            false => self.0.write_char(c),
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let out = &mut Escaping(f);
        if let Some(path) = self.path() {
            write!(out, "{}: ", path.display())?;
        }
        if let Some(offset) = self.offset() {
            let separator = if self.good_records().is_some() { "," } else { ":" };
            write!(out, "at byte {offset}{separator} ")?;
        }
        match self.good_records() {
            Some(1) => write!(out, "after 1 good record: ")?,
            Some(count) => write!(out, "after {count} good records: ")?,
            None => {}
        }
        match &self.0.cause {
            Cause::Message(message) => out.write_str(message),
            Cause::Io(error) => write!(out, "{error}"),
        }
    }
}

/// Readable, because `unwrap` and a `main` that returns an error print this form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    #[cold]
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::with_cause(ErrorKind::Io, Cause::Io(error)))
    }
}

impl From<writable_core::Error> for Error {
    #[cold]
    fn from(error: writable_core::Error) -> Self {
        Self::new(ErrorKind::Serialization, error)
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::Truncated => io::ErrorKind::UnexpectedEof,
            ErrorKind::MissingCodec | ErrorKind::Unsupported => io::ErrorKind::Unsupported,
            ErrorKind::AlreadyExists => io::ErrorKind::AlreadyExists,
            ErrorKind::InvalidInput => io::ErrorKind::InvalidInput,
            _ => error.io_error().map_or(io::ErrorKind::InvalidData, io::Error::kind),
        };
        Self::new(kind, error)
    }
}
