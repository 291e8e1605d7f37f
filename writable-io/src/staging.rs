//! Output that is made under a hidden name and takes its real one only when it is whole.
//!
//! Dropping anything here before `commit` undoes it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};

use tempfile::{TempDir, TempPath};

use crate::error::{Error, ErrorKind, InFile, Result};

/// The dot makes Hadoop, and us, pass over it when reading a directory.
const HIDDEN_PREFIX: &str = ".writable-";

/// Where output is to appear.
struct Target {
    /// Absolute, and beyond any symbolic link, so that the link survives.
    path: PathBuf,
    replace: bool,
}

impl Target {
    fn new(path: &Path, replace: bool) -> Result<Self> {
        let path = fs::canonicalize(path).or_else(|_| path::absolute(path))?;
        let target = Self { path: path.components().collect(), replace };
        target.existing()?;
        Ok(target)
    }

    /// What is there now, which is an error unless it may be replaced.
    fn existing(&self) -> Result<Option<fs::Metadata>> {
        match fs::symlink_metadata(&self.path) {
            Ok(metadata) if self.replace => Ok(Some(metadata)),
            Ok(_) => Err(Error::new(ErrorKind::AlreadyExists, "it already exists")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    fn parent(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn hidden_directory(&self) -> io::Result<TempDir> {
        tempfile::Builder::new().prefix(HIDDEN_PREFIX).tempdir_in(self.parent())
    }
}

/// A new file on its way to its name.
pub(crate) struct StagedFile {
    file: File,
    hidden: TempPath,
    target: Target,
}

impl StagedFile {
    /// Also gives the handle to write to.
    pub(crate) fn create(path: &Path, replace: bool) -> Result<(Self, File)> {
        if path.to_string_lossy().ends_with(path::is_separator) {
            return Err(Error::invalid("it names a directory, and not a file"));
        }
        let target = Target::new(path, replace)?;
        let existing = target.existing()?;
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Err(Error::invalid("it is not a regular file, so it cannot be replaced"));
        }
        // Opened by us, so that it has a normal file's permissions rather than a temporary one's.
        let (file, hidden) = tempfile::Builder::new()
            .prefix(HIDDEN_PREFIX)
            .make_in(target.parent(), |path| File::create_new(path))?
            .into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok((Self { file: file.try_clone()?, hidden, target }, file))
    }

    /// Where it is meanwhile.
    pub(crate) fn path(&self) -> &Path {
        &self.hidden
    }

    pub(crate) fn commit(self) -> Result<()> {
        let Self { file, hidden, target } = self;
        file.sync_all()?;
        target.existing()?;
        remove_checksums(&target.path)?;
        let renamed = match target.replace {
            true => hidden.persist(&target.path),
            false => hidden.persist_noclobber(&target.path),
        };
        renamed.map_err(|failure| failure.error)?;
        sync_directory(target.parent());
        Ok(())
    }
}

/// Bytes added to an existing file, which is cut back to its old length unless they are committed.
pub(crate) struct StagedTail {
    file: File,
    path: PathBuf,
    keep: Option<u64>,
}

impl StagedTail {
    pub(crate) fn new(file: &File, path: &Path, len: u64) -> Result<Self> {
        Ok(Self { file: file.try_clone()?, path: fs::canonicalize(path)?, keep: Some(len) })
    }

    pub(crate) fn commit(mut self) -> Result<()> {
        self.file.sync_all()?;
        remove_checksums(&self.path)?;
        self.keep = None;
        Ok(())
    }
}

impl Drop for StagedTail {
    fn drop(&mut self) {
        if let Some(len) = self.keep {
            // There is nobody to tell. If this fails, the next reader reports the torn tail.
            let _ = self.file.set_len(len);
        }
    }
}

/// Whether a directory is of the kind being written, so that replacing it loses nothing else.
pub(crate) type IsSameKind = fn(&Path) -> Result<bool>;

/// A new directory on its way to its name.
pub(crate) struct StagedDirectory {
    hidden: TempDir,
    target: Target,
    is_same_kind: IsSameKind,
}

impl StagedDirectory {
    /// With `replace`, it takes the place of a file, an empty directory or one of the same kind.
    pub(crate) fn create(path: &Path, replace: bool, is_same_kind: IsSameKind) -> Result<Self> {
        let target = Target::new(path, replace)?;
        let staged = Self { hidden: target.hidden_directory()?, target, is_same_kind };
        if let Some(existing) = staged.replaced()?.filter(fs::Metadata::is_dir) {
            fs::set_permissions(staged.path(), existing.permissions())?;
        }
        Ok(staged)
    }

    /// Where to put the files meanwhile.
    pub(crate) fn path(&self) -> &Path {
        self.hidden.path()
    }

    fn replaced(&self) -> Result<Option<fs::Metadata>> {
        let Some(existing) = self.target.existing()? else { return Ok(None) };
        let path = &self.target.path;
        let replaceable = match existing.is_dir() {
            true => fs::read_dir(path)?.next().is_none() || (self.is_same_kind)(path)?,
            false => existing.is_file(),
        };
        if !replaceable {
            let message = "it already exists and holds something else, so it is not replaced";
            return Err(Error::new(ErrorKind::AlreadyExists, message));
        }
        Ok(Some(existing))
    }

    pub(crate) fn commit(mut self) -> Result<()> {
        let path = &self.target.path;
        sync_directory(self.path());
        if self.replaced()?.is_none() {
            fs::rename(self.path(), path)?;
        } else {
            // No call replaces a full directory, so the old one steps aside first.
            let mut bin = self.target.hidden_directory()?;
            let old = bin.path().join("old");
            fs::rename(path, &old)?;
            if let Err(error) = fs::rename(self.path(), path) {
                bin.disable_cleanup(fs::rename(&old, path).is_err());
                return Err(error.into());
            }
        }
        self.hidden.disable_cleanup(true);
        sync_directory(self.target.parent());
        Ok(())
    }
}

/// Removes the `.NAME.crc` that Hadoop keeps beside a file: a stale one makes it refuse the file.
fn remove_checksums(path: &Path) -> Result<()> {
    let name = [".".as_ref(), path.file_name().unwrap_or_default(), ".crc".as_ref()];
    let checksums = path.with_file_name(OsString::from_iter(name));
    match checksums.exists() {
        true => fs::remove_file(&checksums).in_file(&*checksums),
        false => Ok(()),
    }
}

/// Makes a rename outlast a power cut, on the systems that can sync a directory.
fn sync_directory(path: &Path) {
    let _ = File::open(path).and_then(|directory| directory.sync_all());
}
