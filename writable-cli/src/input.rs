//! The paths that a command reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use writable_io::{Header, RawReader, ReaderBuilder, input_files};

use crate::failure::{Failure, Result};

/// Whether a path is `-`, which stands for standard input or output.
pub(crate) fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether a path is one such as `hdfs://…`, which only Hadoop can reach.
pub(crate) fn is_url(path: &Path) -> bool {
    let scheme = path.to_str().and_then(|path| path.split_once("://"));
    scheme.is_some_and(|(scheme, _)| scheme.chars().all(char::is_alphanumeric)) && !path.exists()
}

fn check_local(path: &Path) -> Result {
    let cure = "only local paths are read: use a pipe, as in `hdfs dfs -cat PATH | writable cat -`";
    if is_url(path) { Err(Failure::usage(path, cure)) } else { Ok(()) }
}

/// What messages call an input.
pub(crate) fn name(path: &Path) -> &Path {
    if is_standard(path) { Path::new("standard input") } else { path }
}

/// A standard stream as a `File`, which has no buffer or lock in the way.
#[cfg(unix)]
pub(crate) fn as_file(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
pub(crate) fn as_file(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

pub(crate) fn open(path: &Path) -> Result<File> {
    check_local(path)?;
    let file = if is_standard(path) { as_file(io::stdin()) } else { File::open(path) };
    file.map_err(|error| Failure::data(name(path), error))
}

/// Text as UTF-8, though it be UTF-16 with a byte order mark, as PowerShell saves it.
pub(crate) fn as_utf8(text: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(text)
}

/// The length of a regular file.
pub(crate) fn length(path: &Path) -> Option<u64> {
    let metadata = if is_standard(path) { open(path).ok()?.metadata() } else { path.metadata() };
    metadata.ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
}

pub(crate) fn total_length(files: &[PathBuf]) -> Option<u64> {
    files.iter().map(|file| length(file)).sum()
}

/// The SequenceFiles that a path stands for.
pub(crate) fn files_of(path: &Path) -> Result<Vec<PathBuf>> {
    check_local(path)?;
    if is_standard(path) { Ok(vec![path.to_owned()]) } else { Ok(input_files(path)?) }
}

pub(crate) fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    check_one_stdin(paths)?;
    Ok(paths.iter().map(|path| files_of(path)).collect::<Result<Vec<_>>>()?.concat())
}

pub(crate) fn check_one_stdin(paths: &[PathBuf]) -> Result {
    match paths.iter().filter(|path| is_standard(path)).count() {
        0 | 1 => Ok(()),
        _ => Err(Failure::Usage("`-` is given twice: standard input can be read once".into())),
    }
}

/// The MapFile whose `data` is `file`, one of the [files of](files_of) `path`.
pub(crate) fn map_file<'f>(path: &Path, file: &'f Path) -> Option<&'f Path> {
    let is_data = file != path && file.ends_with("data");
    file.parent().filter(|parent| is_data && input_files(parent).is_ok_and(|all| all == [file]))
}

/// It can be read even if the file's codec is missing.
pub(crate) fn header(file: &Path) -> Result<Header> {
    Header::from_reader(open(file)?).map_err(|error| Failure::data(name(file), error))
}

/// The header of the first file that a path stands for, and what to call that file.
pub(crate) fn first_header(path: &Path) -> Result<(Header, PathBuf)> {
    let file = &files_of(path)?[0];
    Ok((header(file)?, name(file).to_owned()))
}

pub(crate) fn records(reader: &ReaderBuilder, file: &Path) -> Result<RawReader> {
    Ok(reader.from_named_reader(open(file)?, name(file))?)
}

/// The records of all the paths as one input. Their classes must agree.
pub(crate) fn joined(reader: &ReaderBuilder, paths: &[PathBuf]) -> Result<RawReader> {
    check_one_stdin(paths)?;
    paths.iter().try_for_each(|path| check_local(path))?;
    let mut runs = paths.chunk_by(|a, b| !is_standard(a) && !is_standard(b)).map(|run| match run {
        [path] if is_standard(path) => records(reader, path),
        paths => Ok(reader.open_all(paths)?),
    });
    let first = runs.next().expect("the arguments include an input")?;
    runs.try_fold(first, |joined, next| Ok(joined.chain(next?)?))
}

/// What to call the file that is being read.
pub(crate) fn current(reader: &RawReader) -> &Path {
    reader.path().expect("every input is named")
}

/// Parses `512K`, `128M`, `1.5GiB` and the like, all in powers of 1,024.
pub(crate) fn size(text: &str) -> Result<usize, &'static str> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(bytes @ 1024..) => Ok(usize::try_from(bytes).unwrap_or(usize::MAX)),
        _ => Err("expected a size of at least 1K, such as 128M or 2G"),
    }
}
