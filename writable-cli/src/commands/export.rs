use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use writable_records::{HiveColumns, Output, TableFormat};

use crate::args::{self, Context, ReadArgs, SchemaArgs};
use crate::failure::{Failure, Result};
use crate::store;

/// Write records as a table: Parquet, Arrow, CSV, TSV or plain JSON Lines
#[derive(Args)]
#[command(after_help = "Examples:
  writable export job-output -o counts.parquet
  writable export -r s3://lake/visits -o visits.parquet --classpath visits.jar --flatten
  writable export -r warehouse/orders -o orders.csv --hive-columns 'id BIGINT, item STRING'")]
pub(super) struct Export {
    /// Files, MapFiles, jobs' output directories, or -, all of the same classes
    #[arg(required = true, value_name = "PATH", value_parser = args::input_path())]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    reading: ReadArgs,

    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "OUT", value_parser = args::output_path())]
    output: PathBuf,

    /// Replace OUT if it exists
    #[arg(short, long)]
    force: bool,

    /// What to write [default: by OUT's extension]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<FormatName>,

    /// Make a column of each field, such as value_score
    #[arg(long)]
    flatten: bool,

    /// Add the column `file`, with the path that each record came from
    #[arg(long)]
    file_column: bool,

    /// In CSV and TSV, put a ' before text that a spreadsheet would run as a formula
    #[arg(long)]
    escape_formulas: bool,

    /// Split Hive's rows into these columns, as CREATE TABLE lists them
    #[arg(long, value_name = "COLUMNS")]
    hive_columns: Option<HiveColumns>,

    /// What separates a row's fields, a collection's items, and a map's key from its value, such
    /// as '\t' or ',|:' [default: '\001\002\003']
    #[arg(long, value_name = "BYTES", requires = "hive_columns", value_parser = delimiters)]
    hive_delimiters: Option<Delimiters>,

    #[command(flatten)]
    schemas: SchemaArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    Parquet,
    Arrow,
    Csv,
    Tsv,
    #[value(alias = "jsonl")]
    Json,
}

#[derive(Clone)]
struct Delimiters(Vec<u8>);

impl Export {
    pub(super) fn run(self, context: Context) -> Result {
        let (format, export) = (self.format()?, self.export());
        keep_freed_memory();
        let inputs = self.reading.find(&self.inputs, self.schemas.apply(context.options)?)?;
        if self.output != Path::new(store::STDOUT) {
            context.progress.show();
            export.run(&inputs, format, &Output::new(&self.output).replace(self.force))?;
            return Ok(());
        }
        if io::stdout().is_terminal() && matches!(format, TableFormat::Parquet | TableFormat::Arrow)
        {
            return Err(Failure::Usage("Parquet and Arrow are not written to a terminal".into()));
        }
        let stdout = store::as_file(io::stdout()).map_err(Failure::of_stdout)?;
        export.write(&inputs, format, stdout).map_err(Failure::of_printing)?;
        Ok(())
    }

    fn format(&self) -> Result<TableFormat> {
        Ok(match self.format {
            Some(FormatName::Parquet) => TableFormat::Parquet,
            Some(FormatName::Arrow) => TableFormat::Arrow,
            Some(FormatName::Csv) => TableFormat::Csv,
            Some(FormatName::Tsv) => TableFormat::Tsv,
            Some(FormatName::Json) => TableFormat::JsonLines,
            None => TableFormat::of_path(&self.output).ok_or_else(|| {
                let cause = "its name does not end in .parquet, .arrow, .csv, .tsv or .jsonl: give --format";
                Failure::usage(&self.output, cause)
            })?,
        })
    }

    fn export(&self) -> writable_records::Export {
        let export = writable_records::Export::new()
            .flatten(self.flatten)
            .file_column(self.file_column)
            .escape_formulas(self.escape_formulas);
        let Some(mut columns) = self.hive_columns.clone() else { return export };
        if let Some(Delimiters(delimiters)) = &self.hive_delimiters {
            let setters = [
                HiveColumns::delimiter,
                HiveColumns::item_delimiter,
                HiveColumns::map_key_delimiter,
            ];
            for (set, &delimiter) in setters.into_iter().zip(delimiters) {
                columns = set(columns, delimiter);
            }
        }
        export.hive_columns(columns)
    }
}

/// Batches and pages are made and freed all the time, and glibc would give their memory back to the
/// system only to fault it in again. It keeps twice the size of the largest block that was freed,
/// if that is under 32 MiB: see `M_MMAP_THRESHOLD` in mallopt(3).
fn keep_freed_memory() {
    let mut block = Vec::<u8>::new();
    _ = block.try_reserve_exact(31 << 20);
    std::hint::black_box(block);
}

/// Takes the escapes of Hive's `TERMINATED BY`: `\t`, and three octal digits.
fn delimiters(mut text: &str) -> Result<Delimiters, &'static str> {
    const EXPECTED: &str = r"expected one to three ASCII characters, each as itself, \t or \001";
    let mut bytes = Vec::new();
    while !text.is_empty() {
        let (byte, length) = match text.as_bytes() {
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', b'0'..=b'3', b'0'..=b'7', b'0'..=b'7', ..] => {
                (u8::from_str_radix(&text[1..4], 8).expect("they are octal digits"), 4)
            }
            [byte @ ..0x80, ..] if *byte != b'\\' => (*byte, 1),
            _ => return Err(EXPECTED),
        };
        bytes.push(byte);
        text = &text[length..];
    }
    if (1..=3).contains(&bytes.len()) { Ok(Delimiters(bytes)) } else { Err(EXPECTED) }
}
