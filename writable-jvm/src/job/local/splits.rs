//! Cuts a job's input into the splits that Hadoop would make of it.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::{self, Path, PathBuf};

use tempfile::NamedTempFile;
use writable_core::Printable;

use crate::job::error::{Error, Result};
use crate::job::plan::Shape;
use crate::job::settings::Settings;

const FORMAT: &str = "mapreduce.job.inputformat.class";
const TEXT: &str = "org.apache.hadoop.mapreduce.lib.input.TextInputFormat";
/// Hadoop picks a codec for text by these.
const COMPRESSED: [&str; 7] = [".gz", ".bz2", ".deflate", ".snappy", ".lz4", ".zst", ".lzo"];
const FILE_INPUT: &str = "mapreduce.input.fileinputformat";
/// Hadoop makes no smaller split of a SequenceFile.
const SYNC_INTERVAL: u64 = 100 << 10;
/// A file's last split may be this much larger than the others.
const SLOP: f64 = 1.1;
/// The sample of a total order is so many pieces of the input, each of this size.
const PIECES: u64 = 128;
const PIECE_SIZE: u64 = 256 << 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    SequenceFiles,
    Lines,
}

#[derive(Clone)]
pub(super) struct Split {
    /// The name of one of the job's inputs.
    pub(super) input: String,
    pub(super) format: Format,
    pub(super) path: String,
    pub(super) range: Range<u64>,
    pub(super) file_length: u64,
}

impl Split {
    fn len(&self) -> u64 {
        self.range.end - self.range.start
    }

    pub(super) fn can_be_cut(&self) -> bool {
        self.format == Format::SequenceFiles
            || !COMPRESSED.iter().any(|extension| self.path.ends_with(extension))
    }
}

/// The splits of the driver's arguments, the largest first. A pipe is read into one of `copies`.
pub(super) fn find(
    arguments: &[PathBuf],
    shape: &Shape<'_>,
    settings: &Settings,
    copies: &mut Vec<NamedTempFile>,
) -> Result<Vec<Split>> {
    let recursive = settings.flag(&format!("{FILE_INPUT}.input.dir.recursive"))? == Some(true);
    let lister = settings.reader()?.recursive(recursive);
    let (mut splits, mut given) = (Vec::new(), Vec::new());
    for argument in arguments {
        let (input, path) = name_and_path(argument, shape)?;
        let format = format_of(input, settings)?;
        given.push(input);
        let path = unpiped(path, copies)?;
        let files =
            lister.input_files(path).map_err(|error| match error.is_nested_directory() {
                true => Error::during("cannot list the input", error)
                    .advice(format_args!("Add -D {FILE_INPUT}.input.dir.recursive=true")),
                false => Error::during("cannot list the input", error),
            })?;
        for file in files {
            if file.is_empty() && format == Format::SequenceFiles {
                eprintln!("skipped the empty file {}", Printable::whole(file.path().display()));
                continue;
            }
            let path = path::absolute(file.path())?.into_os_string().into_string();
            let path = path.map_err(|path| format!("the path {path:?} is not UTF-8"))?;
            let file_length = file.size().ok_or_else(|| format!("{path:?} is not a plain file"))?;
            let whole =
                Split { input: input.to_owned(), format, path, range: 0..file_length, file_length };
            cut(whole, split_size(format, settings)?, &mut splits);
        }
    }
    if let Some(input) = shape.inputs.iter().find(|input| !given.contains(&input.name.as_str())) {
        return Err(format!("the input {0} has no path: add {0}=PATH", input.name).into());
    }
    splits.sort_by_key(|split| std::cmp::Reverse(split.len()));
    Ok(splits)
}

/// Only a job with several inputs looks for a name, as many paths have `=` in them.
fn name_and_path<'a>(argument: &'a Path, shape: &Shape<'_>) -> Result<(&'a str, &'a Path)> {
    if shape.find_input("").is_ok() {
        return Ok(("", argument));
    }
    let named = argument.to_str().and_then(|argument| argument.split_once('='));
    let (name, path) = named
        .ok_or_else(|| format!("the job has several inputs, so give {argument:?} as NAME=PATH"))?;
    shape.find_input(name)?;
    Ok((name, Path::new(path)))
}

/// A worker cannot read its parent's pipe, and nothing can split one.
fn unpiped(path: &Path, copies: &mut Vec<NamedTempFile>) -> Result<PathBuf> {
    let mut pipe: Box<dyn io::Read> = match path.metadata() {
        _ if path == "-" => Box::new(io::stdin()),
        Ok(found) if !found.is_file() && !found.is_dir() => Box::new(File::open(path)?),
        _ => return Ok(path.to_owned()),
    };
    let mut copy = NamedTempFile::with_prefix("writable-")?;
    io::copy(&mut pipe, &mut copy)?;
    let path = copy.path().to_owned();
    copies.push(copy);
    Ok(path)
}

fn format_of(input: &str, settings: &Settings) -> Result<Format> {
    let class = settings.get(&format!("writable.input.{input}.format")).or(settings.get(FORMAT));
    match class.map(str::trim) {
        None
        | Some(
            "writable.bridge.RawInputFormat"
            | "org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat",
        ) => Ok(Format::SequenceFiles),
        Some(TEXT) => Ok(Format::Lines),
        Some(other) => Err(super::unknown_format("the input format", other, TEXT)),
    }
}

fn split_size(format: Format, settings: &Settings) -> Result<u64> {
    let least = if format == Format::Lines { 1 } else { SYNC_INTERVAL };
    let least = settings.size(&format!("{FILE_INPUT}.split.minsize"))?.unwrap_or(0).max(least);
    let most = settings.size(&format!("{FILE_INPUT}.split.maxsize"))?.unwrap_or(u64::MAX);
    let block: u64 = settings.size("fs.local.block.size")?.unwrap_or(32 << 20);
    Ok(block.min(most).max(least))
}

fn cut(mut rest: Split, size: u64, splits: &mut Vec<Split>) {
    while rest.can_be_cut() && rest.len() as f64 / size as f64 > SLOP {
        let start = rest.range.start;
        splits.push(Split { range: start..start + size, ..rest.clone() });
        rest.range.start += size;
    }
    splits.push(rest);
}

/// Evenly spaced pieces of the input. `Sampler.java` picks the same.
pub(super) fn pieces(splits: &[Split]) -> Vec<Split> {
    let mut splits: Vec<_> = splits.iter().collect();
    splits.sort_by_key(|&split| (&split.input, &split.path, split.range.start));
    let count =
        |split: &Split| if split.can_be_cut() { split.len().div_ceil(PIECE_SIZE) } else { 1 };
    let step = splits.iter().map(|split| count(split)).sum::<u64>().div_ceil(PIECES);
    let (mut pieces, mut next) = (Vec::new(), 0);
    for split in splits {
        while next < count(split) {
            let start = split.range.start + next * PIECE_SIZE;
            let end = if split.can_be_cut() { start + PIECE_SIZE } else { u64::MAX };
            pieces.push(Split { range: start..end.min(split.range.end), ..split.clone() });
            next += step;
        }
        next -= count(split);
    }
    pieces
}
