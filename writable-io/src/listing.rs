//! Finding the SequenceFiles that a path stands for.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, InFile, Result};
use crate::format::{MAP_BLOOM, MAP_DATA, MAP_INDEX};

/// The SequenceFiles that a path stands for, in the order in which they are read.
///
/// A file stands for itself and a MapFile for its `data`. A job's output directory stands for its
/// files and MapFiles in order of name, but for those whose names begin with `_` or `.`. Any other
/// directory inside it is an error, and so is a directory with nothing to read.
pub fn input_files(path: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let path = path.as_ref();
    if !fs::metadata(path).in_file(path)?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    if is_map_file(path)? {
        return Ok(vec![path.join(MAP_DATA)]);
    }
    let entries = visible_entries(path)?;
    if entries.is_empty() {
        return Err(Error::invalid("this directory holds no files to read").in_file(path));
    }
    let file_of = |entry: PathBuf| match entry.is_dir() {
        false => Ok(entry),
        true if is_map_file(&entry)? => Ok(entry.join(MAP_DATA)),
        true => {
            let message = "this directory is not a MapFile, so it is not read with its parent";
            Err(Error::invalid(message).in_file(&*entry))
        }
    };
    entries.into_iter().map(file_of).collect()
}

/// Whether a directory holds `data`, and nothing visible that a MapFile would not.
fn is_map_file(directory: &Path) -> Result<bool> {
    let belongs = |entry: &PathBuf| {
        [MAP_DATA, MAP_INDEX, MAP_BLOOM].iter().any(|name| entry.ends_with(name)) && entry.is_file()
    };
    Ok(directory.join(MAP_DATA).is_file() && visible_entries(directory)?.iter().all(belongs))
}

/// Whether a directory is a MapFile with nothing else in it, not even what Hadoop would not see.
pub(crate) fn is_only_map_file(directory: &Path) -> Result<bool> {
    let belongs = |name: &str| [MAP_DATA, MAP_INDEX, MAP_BLOOM].contains(&name);
    Ok(is_map_file(directory)? && holds_only(directory, belongs)?)
}

/// Whether each entry, hidden or not, has a name that `belongs` or is the checksum file of one.
pub(crate) fn holds_only(directory: &Path, belongs: impl Fn(&str) -> bool) -> Result<bool> {
    for entry in fs::read_dir(directory)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let checked_name = name.strip_prefix('.').and_then(|name| name.strip_suffix(".crc"));
        if !belongs(checked_name.unwrap_or(&name)) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// What Hadoop sees in a directory, in order of name.
pub(crate) fn visible_entries(directory: &Path) -> Result<Vec<PathBuf>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(directory).in_file(directory)? {
        let entry = entry.in_file(directory)?;
        if !matches!(entry.file_name().as_encoded_bytes(), [b'_' | b'.', ..]) {
            entries.push(entry.path());
        }
    }
    entries.sort();
    Ok(entries)
}
