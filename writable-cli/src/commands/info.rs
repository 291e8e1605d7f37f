use std::fmt::Write;
use std::path::PathBuf;

use clap::Args;
use serde_json::{Map, Value, json};
use writable_io::{Codec, Header};

use crate::failure::Result;
use crate::schemas::Side;
use crate::terminal::{self, Escaped};
use crate::{input, printer};

/// Show a file's version, classes, layout, codec, metadata and stored schemas
#[derive(Args)]
#[command(after_help = "Examples:
  writable info part-r-00000
  writable info job-output --json | jq -r .key_class")]
pub(super) struct Info {
    /// A file, a MapFile, a job's output directory (its first file is shown), or -
    path: PathBuf,

    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Info {
    pub(super) fn run(self) -> Result {
        let files = input::files_of(&self.path)?;
        let (mut header, file) = (input::header(&files[0])?, input::name(&files[0]).display());
        let mut schemas = [None, None];
        for side in Side::BOTH {
            match side.stored(&header) {
                Ok(schema) => schemas[side as usize] = schema.map(|schema| schema.to_string()),
                Err(error) => terminal::note(format_args!("{file}: {error}")),
            }
        }
        if self.json {
            return printer::print(as_json(&header, files.len(), &schemas));
        }
        // A schema that has a row of its own is not repeated among the metadata.
        if schemas[0].is_some() {
            header = header.with_key_schema(None);
        }
        if schemas[1].is_some() {
            header = header.with_value_schema(None);
        }
        let mut rows = rows(&header, schemas);
        if files.len() > 1 {
            rows.insert(0, ("files", format!("{}, of which this is {file}", files.len())));
        }
        let lines = rows.iter().map(|(name, value)| format!("{name:14}{}\n", Escaped(value)));
        printer::print(lines.collect::<String>())
    }
}

fn metadata(header: &Header) -> impl Iterator<Item = [String; 2]> {
    header.metadata().map(|(name, value)| [name, value].map(|s| String::from_utf8_lossy(s).into()))
}

fn rows(header: &Header, schemas: [Option<String>; 2]) -> Vec<(&'static str, String)> {
    let codec = header.codec().map_or("none".into(), |codec| match codec.name() {
        Some(name) => format!("{name} ({})", codec.java_class()),
        None => codec.java_class().into(),
    });
    let mut rows = vec![
        ("version", header.version().to_string()),
        ("key class", header.key_class().into()),
        ("value class", header.value_class().into()),
        ("layout", header.layout().to_string()),
        ("codec", codec),
    ];
    let schemas = ["key schema", "value schema"].into_iter().zip(schemas);
    rows.extend(schemas.filter_map(|(name, schema)| Some((name, schema?))));
    rows.extend(metadata(header).map(|[name, value]| ("metadata", format!("{name} = {value}"))));
    rows
}

fn as_json(header: &Header, files: usize, [key, value]: &[Option<String>; 2]) -> String {
    let metadata: Map<_, _> = metadata(header).map(|[name, v]| (name, Value::from(v))).collect();
    let info = json!({
        "files": files,
        "version": header.version(),
        "key_class": header.key_class(),
        "value_class": header.value_class(),
        "layout": header.layout().to_string(),
        "codec": header.codec().and_then(Codec::name),
        "codec_class": header.codec().map(Codec::java_class),
        "key_schema": key,
        "value_schema": value,
        "metadata": metadata,
    });
    // JSON lets DEL and the C1 controls through, and a terminal may act on them.
    let mut line = String::new();
    for c in info.to_string().chars() {
        match c.is_control() {
            true => write!(line, "\\u{:04x}", u32::from(c)).expect("a String takes any text"),
            false => line.push(c),
        }
    }
    line + "\n"
}
