//! The files that a call reads.

use std::path::{Path, PathBuf};

use writable_io::{Header, InputFile, RawReader};

use crate::batches::Batches;
use crate::error::{Error, Result};
use crate::observer::{Note, Progress, Stage};
use crate::options::Options;

/// The SequenceFiles that some paths stand for, with the options to read them by.
///
/// ```no_run
/// use writable_records::{Inputs, Options};
///
/// let inputs = Inputs::find(["monday", "tuesday/part-r-00000"], &Options::new())?;
/// for file in inputs.files() {
///     println!("{}: {}", file.path().display(), inputs.header(file)?.key_class());
/// }
/// # Ok::<(), writable_records::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Inputs {
    /// The paths as they were given.
    paths: Vec<PathBuf>,
    files: Vec<InputFile>,
    pub(crate) empty: Vec<InputFile>,
    options: Options,
}

impl Inputs {
    /// Lists each path: a file, a MapFile, a job's output directory or a pattern. An empty file
    /// among others is left out, with a note.
    ///
    /// # Errors
    ///
    /// If a path cannot be listed or holds nothing to read, or if there is none.
    pub fn find(paths: impl IntoIterator<Item: AsRef<Path>>, options: &Options) -> Result<Self> {
        let paths: Vec<_> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        let (reader, mut files) = (options.reader_builder(), Vec::new());
        for path in &paths {
            files.extend(reader.input_files(path)?);
        }
        if files.is_empty() {
            return Err(Error::invalid("no input given"));
        }
        let mut empty = Vec::new();
        if !files.iter().all(InputFile::is_empty) {
            (empty, files) = files.into_iter().partition(InputFile::is_empty);
        }
        for file in &empty {
            options.note(Note::EmptyFile { path: file.path() });
        }
        Ok(Self { paths, files, empty, options: options.clone() })
    }

    /// The files, in the order in which they are read. There is at least one.
    pub fn files(&self) -> &[InputFile] {
        &self.files
    }

    /// The options that they were found with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The header of one file, even if its codec is missing. A stream cannot be opened again.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is no SequenceFile.
    pub fn header(&self, file: &InputFile) -> Result<Header> {
        Ok(self.options.reader_builder().header(file)?)
    }

    /// The records of one file.
    ///
    /// # Errors
    ///
    /// As [`header`](Self::header), or if its codec is missing.
    pub fn open(&self, file: &InputFile) -> Result<RawReader> {
        Ok(self.options.reader_builder().open_files(std::slice::from_ref(file))?)
    }

    /// The records of all the files as one input.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open), or if the files differ in their classes or stored schemas.
    pub fn open_all(&self) -> Result<RawReader> {
        Ok(self.options.reader_builder().open_files(&self.files)?)
    }

    pub(crate) fn batches(&self) -> Batches<'_> {
        Batches {
            files: &self.files,
            reader: self.options.reader_builder(),
            options: &self.options,
        }
    }

    pub(crate) fn progress(&self) -> Progress<'_> {
        let total = self.files.iter().map(InputFile::size).sum();
        Progress::begin(self.options.observer.as_ref(), Stage::Reading, total)
    }

    /// Leaves out what an earlier run wrote into an input directory, so that running again gives
    /// the same records. Output that was itself named as an input, or is the only one, stays.
    pub(crate) fn without(&self, output: &Path) -> Result<Self> {
        if self.options.store.entry(output).is_err() {
            return Ok(self.clone());
        }
        let target = canonical(output);
        let is_inside = |path: &Path| canonical(path).starts_with(&target);
        let (earlier, files): (Vec<_>, Vec<_>) =
            self.files.iter().cloned().partition(|file| is_inside(file.path()));
        let is_named = self.paths.iter().any(|path| is_inside(path));
        // A job's or a MapFile's own part is no earlier output, and would be lost if left out.
        let is_own_part = |file: &InputFile| {
            let is_jobs = is_part(file.path()) && !is_named && !files.is_empty();
            (is_jobs || file.map_file().is_some()) && canonical(file.path()) == target
        };
        if earlier.iter().any(is_own_part) {
            let message = "the output would replace one part of an input directory: \
                           write it under another name";
            return Err(Error::invalid(message).in_file(output));
        }
        if is_named || earlier.is_empty() || files.is_empty() {
            return Ok(self.clone());
        }
        self.options.note(Note::EarlierOutput { path: output });
        Ok(Self { files, ..self.clone() })
    }
}

/// One spelling for each file, whether it is local or on S3.
pub(crate) fn canonical(path: &Path) -> PathBuf {
    if let Ok(object) = path.strip_prefix("s3a:") {
        return Path::new("s3:").join(object);
    }
    path.canonicalize().unwrap_or_else(|_| path.components().collect())
}

/// Whether Hadoop, Spark or Hive would give a task's output this name.
fn is_part(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b"part-") || name.starts_with(b"0000")
}
