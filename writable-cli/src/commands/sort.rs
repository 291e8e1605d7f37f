use std::path::PathBuf;

use clap::Args;
use writable_core::Schema;
use writable_io::{Header, ReaderBuilder, SortBuilder};

use crate::failure::Result;
use crate::input;
use crate::jdk::JdkClass;
use crate::output::OutputOptions;
use crate::part::{Part, key_order};
use crate::progress::Progress;
use crate::schemas::{SchemaOptions, Side, has_gaps};

/// Sort records in their keys' own order. Equal keys keep the order in which they came
#[derive(Args)]
#[command(after_help = "Examples:
  writable sort job-output -o sorted.seq --memory 1G
  writable sort monday tuesday -o lookup --map-file
  writable sort periods.seq -o latest.seq \\
      --key-schema 'struct { start: millis, end: millis } order(desc(start), end)'")]
pub(super) struct Sort {
    /// Files, MapFiles, jobs' output directories, or -, all of the same classes
    #[arg(required = true, value_name = "IN")]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputOptions,

    /// Make OUT a MapFile, in which `get` can look keys up
    #[arg(long)]
    map_file: bool,

    /// How much to hold in memory before spilling to disk
    #[arg(long, value_name = "SIZE", default_value = "128M", value_parser = input::size)]
    memory: usize,

    /// Where to spill [default: the system's temporary directory]
    #[arg(long, value_name = "DIR")]
    temp_dir: Option<PathBuf>,

    #[command(flatten)]
    schemas: SchemaOptions,
}

impl Sort {
    pub(super) fn run(self, reader: &ReaderBuilder, max_size: usize) -> Result {
        let mut records = input::joined(reader, &self.inputs)?;
        let (header, file) = (records.header(), input::current(&records));
        let schema = self.schemas.resolve(Side::Key, header, file)?;
        let order = key_order(&self.schemas, schema.as_ref(), header, file)?;
        let mut header = schema.iter().fold(header.clone(), sorted_by);
        let mut values = match self.schemas.given(Side::Value) {
            Some(_) => {
                let schema = self.schemas.resolve(Side::Value, &header, file)?;
                Part::new(Side::Value, schema.as_ref(), &header)
            }
            None => Part::undecoded(Side::Value),
        };
        for side in Side::BOTH {
            header =
                self.schemas.given(side).into_iter().fold(header, |h, s| described(h, side, s));
        }
        let mut output = match self.map_file {
            true => self.output.create_map(&header, max_size, order.clone())?,
            false => self.output.create(&header, max_size)?,
        };

        let builder = SortBuilder::new().memory(self.memory).threads(self.output.threads());
        let builder = self.temp_dir.into_iter().fold(builder, SortBuilder::temp_dir);
        let mut sorter = builder.sorter(order);
        let mut keys = Part::new(Side::Key, schema.as_ref(), &header);
        let mut progress = Progress::new(records.total_len());
        let mut total = 0;
        while let Some((key, value)) = records.next_raw()? {
            // A comparator orders any bytes at all, so it would not notice a wrong schema.
            if let Err(error) = keys.check(key).and_then(|()| values.check_known(value)) {
                return Err(records.locate(error).into());
            }
            sorter.push_raw(key, value)?;
            total += (key.len() + value.len()) as u64;
            progress.reach(records.position());
        }

        progress.begin("sorting", Some(total));
        let (mut sorted, mut written) = (sorter.finish()?, 0);
        while let Some((key, value)) = sorted.next_raw()? {
            output.append(key, value)?;
            written += (key.len() + value.len()) as u64;
            progress.reach(written);
        }
        output.finish()
    }
}

/// Readers of a MapFile trust the stored schema's order, so it must be the one that was used.
fn sorted_by(header: Header, keys: &Schema) -> Header {
    match header.key_schema() {
        Ok(None) => header,
        Ok(Some(stored)) if stored == *keys || keys.check_same_order(&stored).is_ok() => header,
        _ => Side::Key.store(header, keys),
    }
}

/// Stores a given schema where nothing else says what the bytes mean.
fn described(header: Header, side: Side, given: &Schema) -> Header {
    let class = side.class(&header);
    let is_known = Schema::for_class(class).is_some() || JdkClass::named(class).is_some();
    if is_known || has_gaps(given) || !matches!(side.stored(&header), Ok(None)) {
        return header;
    }
    // A class name may be one that a schema cannot hold.
    let described = side.store(header.clone(), given);
    if side.stored(&described).is_ok() { described } else { header }
}
