//! Finding out whether, and how, an existing file can be added to.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, SeekFrom};
use std::path::Path;

use crate::error::{Error, ErrorKind, Result};
use crate::format::SyncMark;
use crate::header::Header;
use crate::read::{ReaderBuilder, Scanner};

/// How much of the end of a file is searched first for a sync mark.
const FIRST_WINDOW: u64 = 256 << 10;

/// A file that is locked, is whole at its end, and stands there.
pub(super) struct Existing {
    pub(super) file: File,
    pub(super) header: Header,
    pub(super) sync: SyncMark,
    pub(super) len: u64,
    pub(super) last_sync_end: u64,
}

impl Existing {
    pub(super) fn open(path: &Path, reader: ReaderBuilder) -> Result<Self> {
        if !path.is_file() {
            return Err(Error::invalid("it is not a regular file, so it cannot be appended to"));
        }
        let mut file = File::options().read(true).write(true).open(path)?;
        // Some network file systems have no locks, and appending must work on them too.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            let message = "another writer is appending to it";
            return Err(io::Error::new(io::ErrorKind::ResourceBusy, message).into());
        }
        let mut scanner = reader.scan(&file, Some(path))?;
        let len = scanner.file_len()?;
        read_tail(&mut scanner, len)?;
        let (header, sync) = (scanner.header().clone(), scanner.sync_mark());
        let last_sync_end = scanner.last_sync_end().unwrap_or(0);
        file.seek(SeekFrom::Start(len))?;
        Ok(Self { file, header, sync, len, last_sync_end })
    }
}

/// Reads from the last sync mark, or a little before it, so the cost does not grow with the file.
fn read_tail(scanner: &mut Scanner<&File>, len: u64) -> Result<()> {
    let mut window = FIRST_WINDOW;
    loop {
        let start = len.saturating_sub(window);
        match read_from(scanner, start) {
            Ok(()) if start == 0 || scanner.last_sync_end().is_some() => return Ok(()),
            Ok(()) => window = window.saturating_mul(4),
            Err(error) if error.kind() == ErrorKind::Io => return Err(error),
            // Only a reading from the start can count the good records.
            Err(error) => {
                let error = read_from(scanner, 0).err().unwrap_or(error);
                return Err(error.context("cannot append to a damaged file"));
            }
        }
    }
}

fn read_from(scanner: &mut Scanner<&File>, start: u64) -> Result<()> {
    scanner.split(start..u64::MAX)?;
    while scanner.advance()? {}
    Ok(())
}
