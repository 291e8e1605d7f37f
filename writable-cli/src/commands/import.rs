use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use writable_core::dynamic::split_json_record;
use writable_core::{ErrorKind, Schema};
use writable_io::Header;

use crate::failure::{Failure, Result};
use crate::input;
use crate::output::OutputOptions;
use crate::part::Part;
use crate::progress::Progress;
use crate::schemas::{SchemaOptions, Side};

/// Make a file from JSON Lines, as `cat --format json` prints them
#[derive(Args)]
#[command(after_help = "Examples:
  writable import counts.jsonl -o counts.seq --key-class Text --value-class IntWritable
  writable import visits.jsonl -o visits.seq --key-schema visit.schema --value-schema null
  writable cat in.seq --format json | jq -c 'select(.value > 9)' |
      writable import - -o out.seq --like in.seq")]
pub(super) struct Import {
    /// A file with one {"key":…,"value":…} on each line, or -
    #[arg(value_name = "IN")]
    input: PathBuf,

    #[command(flatten)]
    output: OutputOptions,

    /// The keys' Java class. Hadoop's own need no package [default: the schema's]
    #[arg(long, value_name = "CLASS", value_parser = class_name)]
    key_class: Option<String>,

    /// The values' Java class [default: the schema's]
    #[arg(long, value_name = "CLASS", value_parser = class_name)]
    value_class: Option<String>,

    #[command(flatten)]
    schemas: SchemaOptions,

    /// Take the classes, schemas, layout, codec and metadata of this SequenceFile
    #[arg(long, value_name = "PATH", conflicts_with_all = ["key_class", "value_class"])]
    like: Option<PathBuf>,
}

impl Import {
    pub(super) fn run(self, max_size: usize) -> Result {
        let (header, parts) = self.header()?;
        let name = input::name(&self.input);
        let text = input::as_utf8(input::open(&self.input)?);
        let mut text = BufReader::with_capacity(64 << 10, text);
        let mut output = self.output.create(&header, max_size)?;
        let mut progress = Progress::new(input::length(&self.input));
        // Hex takes two digits for each byte.
        let line_limit = (max_size as u64).saturating_mul(2);
        let (mut line, mut record, mut position) = (Vec::new(), [Vec::new(), Vec::new()], 0);
        for number in 1u64.. {
            let at_line = |cause: String| Failure::data(name, format!("line {number}: {cause}"));
            line.clear();
            let read = text.by_ref().take(line_limit).read_until(b'\n', &mut line);
            match read.map_err(|error| Failure::data(name, error))? as u64 {
                0 => break,
                length if length < line_limit => position += length,
                _ => return Err(at_line(format!("it reaches the limit of {line_limit} bytes"))),
            }
            if parse(&line, &parts, &mut record).map_err(at_line)? {
                output.append(&record[0], &record[1]).map_err(|failure| match failure {
                    Failure::Data(cause) => at_line(cause),
                    other => other,
                })?;
            }
            progress.reach(position);
        }
        output.finish()
    }

    fn header(&self) -> Result<(Header, [Part; 2])> {
        let (mut header, source) = match &self.like {
            Some(like) => {
                input::check_one_stdin(&[like.clone(), self.input.clone()])?;
                input::first_header(like)?
            }
            None => {
                let header = Header::new(self.class(Side::Key)?, self.class(Side::Value)?);
                (header, self.input.clone())
            }
        };
        let parts = Part::both(&self.schemas, &header, &source)?;
        for side in Side::BOTH {
            let Some(schema) = self.schemas.given(side) else { continue };
            check_fits_class(side, schema, side.class(&header))?;
            header = side.store(header, schema);
            // A class name may be one that a schema cannot hold.
            side.stored(&header).map_err(|error| Failure::usage(&source, error))?;
        }
        Ok((header, parts))
    }

    fn class(&self, side: Side) -> Result<&str> {
        let implied = self.schemas.given(side).and_then(Schema::java_class);
        let given = [&self.key_class, &self.value_class][side as usize].as_deref();
        given.or(implied.filter(|class| *class != "Unnamed")).ok_or_else(|| {
            Failure::Usage(format!(
                "the {side}s' Java class is not known: give --{side}-class, a --{side}-schema that \
                 names one, or --like"
            ))
        })
    }
}

/// Hadoop reads its own classes in its own way, whatever a schema says.
fn check_fits_class(side: Side, schema: &Schema, class: &str) -> Result {
    if Schema::for_class(class).is_none() || schema.java_class() == Some(class) {
        return Ok(());
    }
    let option = format!("--{side}-schema");
    Err(Failure::usage(Path::new(&option), format_args!("it does not describe a {class}")))
}

fn class_name(name: &str) -> Result<String, &'static str> {
    if name.is_empty() || name.contains(|c: char| c.is_whitespace() || c.is_control()) {
        return Err("expected the name of a Java class");
    }
    let hadoops = format!("org.apache.hadoop.io.{name}");
    Ok(if Schema::for_class(&hadoops).is_some() { hadoops } else { name.to_owned() })
}

/// Serializes the key and value of a line. Gives false if it is blank.
fn parse(line: &[u8], parts: &[Part; 2], record: &mut [Vec<u8>; 2]) -> Result<bool, String> {
    let line = str::from_utf8(line)
        .map_err(|error| format!("column {} is not UTF-8", error.valid_up_to() + 1))?;
    // Files that were joined have a byte order mark at the start of each.
    let line = line.trim_start_matches('\u{feff}').trim_end();
    if line.is_empty() {
        return Ok(false);
    }
    let halves = split_json_record(line).map_err(|error| match error.kind() {
        ErrorKind::InvalidData => format!("{error}{}", likely_cause(line.trim_start())),
        _ => error.to_string(),
    })?;
    for ((part, json), bytes) in parts.iter().zip(halves).zip(record) {
        part.parse_json(json, bytes).map_err(|error| error.to_string())?;
    }
    Ok(true)
}

/// What the parser's column does not tell about a line that is not JSON.
fn likely_cause(line: &str) -> &'static str {
    if line.contains("}\r") {
        "; lines must end in LF or CRLF, and not in CR alone"
    } else if line == "{" || line.starts_with('[') {
        "; each line must hold one whole record, as `jq -c` prints it"
    } else if line.contains("NaN") || line.contains("Infinity") {
        "; NaN and Infinity need quotes"
    } else {
        ""
    }
}
