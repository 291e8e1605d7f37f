//! Why a command ended early, and the exit status that says so.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use writable_io::ErrorKind;

use crate::terminal;

pub(crate) type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// A file is damaged or cannot be read or written, or a key is not there.
    Data(String),
    /// The arguments cannot work.
    Usage(String),
    /// Whoever reads the output has seen enough.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn data(path: &Path, cause: impl Display) -> Self {
        Self::Data(format!("{}: {cause}", path.display()))
    }

    pub(crate) fn usage(path: &Path, cause: impl Display) -> Self {
        Self::Usage(format!("{}: {cause}", path.display()))
    }

    pub(crate) fn exists(path: &Path) -> Self {
        Self::usage(path, "it already exists: --force replaces it")
    }

    pub(crate) fn of_stdout(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Data(format!("standard output: {error}")),
        }
    }

    /// Says what happened, and gives the exit status.
    pub(crate) fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Data(message) => (message, 1),
            Self::Usage(message) => (message, 2),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        terminal::note(message);
        ExitCode::from(status)
    }
}

impl From<writable_io::Error> for Failure {
    #[cold]
    fn from(error: writable_io::Error) -> Self {
        match error.kind() {
            ErrorKind::InvalidInput | ErrorKind::AlreadyExists => Self::Usage(error.to_string()),
            _ => Self::Data(error.to_string()),
        }
    }
}
