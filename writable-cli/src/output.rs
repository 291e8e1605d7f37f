//! The file that a command writes.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use clap::Args;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use writable_core::RawComparator;
use writable_io::{
    Codec, Header, Layout, MapFileBuilder, RawMapFileWriter, RawWriter, WriterBuilder,
};

use crate::failure::{Failure, Result};
use crate::input::{as_file, is_standard, is_url};
use crate::interrupt;

#[derive(Args)]
pub(crate) struct OutputOptions {
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// Replace OUT if it exists
    #[arg(short, long)]
    force: bool,

    /// What to compress [default: as the first input; block if only --codec is given]
    #[arg(long, ignore_case = true, value_parser =
        PossibleValuesParser::new(["none", "record", "block"]).try_map(|name| name.parse::<Layout>()))]
    layout: Option<Layout>,

    /// How to compress [default: as the first input, or else zlib]
    #[arg(long, ignore_case = true, value_parser =
        PossibleValuesParser::new(["zlib", "gzip", "bzip2", "snappy", "lz4", "zstd"])
            .try_map(|name| name.parse::<Codec>()))]
    codec: Option<Codec>,

    /// The codec's level: 0 to 9 for zlib and gzip, 1 to 9 for bzip2, -7 to 22 for zstd
    #[arg(long, value_name = "N", requires = "codec", allow_negative_numbers = true)]
    level: Option<i32>,

    /// How many threads compress blocks and sort [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=256))]
    threads: Option<usize>,
}

impl OutputOptions {
    pub(crate) fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from))
    }

    fn builder(&self, max_size: usize) -> Result<WriterBuilder> {
        let path = &self.output;
        if is_url(path) {
            let cure = "only local paths are written: use `-o - | hdfs dfs -put - PATH`";
            return Err(Failure::usage(path, cure));
        }
        if !self.force && !is_standard(path) && path.symlink_metadata().is_ok() {
            return Err(Failure::exists(path));
        }
        let mut builder =
            WriterBuilder::new().replace(self.force).threads(self.threads()).max_size(max_size);
        if let Some(layout) = self.layout {
            builder = builder.layout(layout);
        }
        if let Some(codec) = self.codec.clone() {
            builder = builder.codec(self.level.into_iter().fold(codec, Codec::with_level));
        }
        Ok(builder)
    }

    /// Begins a SequenceFile with this header, but for what the options change.
    pub(crate) fn create(&self, header: &Header, max_size: usize) -> Result<Output> {
        let builder = self.builder(max_size)?;
        if is_standard(&self.output) {
            if io::stdout().is_terminal() {
                return Err(Failure::Usage("a SequenceFile is not written to a terminal".into()));
            }
            let stdout = as_file(io::stdout()).map_err(Failure::of_stdout)?;
            return Ok(Output::File(builder.from_writer_raw(stdout, header).map_err(failed)?));
        }
        let mut held = interrupt::hold_off();
        let writer = builder.create_raw(&self.output, header)?;
        writer.staging_path().into_iter().for_each(|path| held.remove_on_signal(path));
        Ok(Output::File(writer))
    }

    pub(crate) fn create_map(
        &self,
        header: &Header,
        max_size: usize,
        order: Arc<dyn RawComparator>,
    ) -> Result<Output> {
        if is_standard(&self.output) {
            return Err(Failure::usage(Path::new("-o -"), "a MapFile is a directory"));
        }
        let builder = MapFileBuilder::new().data(self.builder(max_size)?);
        let mut held = interrupt::hold_off();
        let writer = builder.create_raw(&self.output, header, order)?;
        held.remove_on_signal(writer.staging_path());
        Ok(Output::Map(Box::new(writer)))
    }
}

/// Nothing appears under its name until it is finished.
#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub(crate) enum Output {
    File(RawWriter),
    Map(Box<RawMapFileWriter<Arc<dyn RawComparator>>>),
}

impl Output {
    #[inline]
    pub(crate) fn append(&mut self, key: &[u8], value: &[u8]) -> Result {
        match self {
            Self::File(writer) => writer.append_raw(key, value),
            Self::Map(writer) => writer.append_raw(key, value),
        }
        .map_err(failed)
    }

    pub(crate) fn finish(self) -> Result {
        match self {
            // A pipe may never take the rest, so a signal must not wait for it.
            Self::File(writer) if writer.staging_path().is_none() => writer.finish(),
            Self::File(writer) => {
                let _held = interrupt::hold_off();
                writer.finish()
            }
            Self::Map(writer) => {
                let _held = interrupt::hold_off();
                writer.finish()
            }
        }
        .map_err(failed)
    }
}

#[cold]
fn failed(error: writable_io::Error) -> Failure {
    match (error.path(), error.io_error()) {
        (None, Some(_)) => Failure::of_stdout(error.into()),
        _ => error.into(),
    }
}
