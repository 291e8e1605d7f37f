use std::path::PathBuf;

use clap::Args;
use writable_core::Error;
use writable_io::ReaderBuilder;

use crate::failure::{Failure, Result};
use crate::input;
use crate::part::{Part, key_order, parse_hex};
use crate::printer::{Format, Printer};
use crate::schemas::{SchemaOptions, Side};

/// Look a key up in a MapFile, and print its value
#[derive(Args)]
#[command(after_help = r#"Examples:
  writable get counts apple
  writable get periods '{"start":0,"end":86400000}' --format json
  writable get counts 056170706c65 --key-format hex"#)]
pub(super) struct Get {
    /// A MapFile, or a job's output directory of MapFiles
    #[arg(value_name = "MAPFILE")]
    path: PathBuf,

    /// A string or a number as it is; any other key as the JSON that `cat` prints
    #[arg(allow_negative_numbers = true)]
    key: String,

    /// How to print the value
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// How KEY is written: text as above, json even for a string, or the serialized key in hex
    #[arg(long, value_enum, value_name = "FORMAT", default_value = "text")]
    #[arg(hide_possible_values = true)]
    key_format: Format,

    #[command(flatten)]
    schemas: SchemaOptions,
}

impl Get {
    pub(super) fn run(self, reader: &ReaderBuilder) -> Result {
        let files = input::files_of(&self.path)?;
        // The job's partitioner is not known, so any part may have the key.
        for file in &files {
            let Some(directory) = input::map_file(&self.path, file) else {
                let cause = "not a MapFile, which is a directory that `sort --map-file` can make";
                return Err(Failure::usage(input::name(file), cause));
            };
            let header = input::header(file)?;
            let schema = self.schemas.resolve(Side::Key, &header, file)?;
            let order = key_order(&self.schemas, schema.as_ref(), &header, file)?;
            let key = self.serialized_key(Part::new(Side::Key, schema.as_ref(), &header));
            let key = key.map_err(|error| {
                Failure::Usage(format!("KEY is not a {}: {error}", header.key_class()))
            })?;
            let mut map = reader.open_map(directory, order)?;
            if let Some(value) = map.get(&key)? {
                let mut printer = Printer::new(self.format);
                let [mut values] = printer.parts([Side::Value], &self.schemas, &header, file)?;
                printer.push(&mut values, value, "\n").map_err(|error| map.locate(error))?;
                return printer.flush();
            }
        }
        Err(Failure::data(&self.path, format_args!("the key {} is not found", self.key)))
    }

    fn serialized_key(&self, mut keys: Part) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        let as_string = serde_json::Value::from(&*self.key).to_string();
        match self.key_format {
            Format::Hex => bytes = parse_hex(&self.key)?,
            Format::Text if keys.parse_json(&as_string, &mut bytes).is_ok() => {}
            Format::Text
                if serde_json::from_str::<serde_json::Value>(&self.key).is_err()
                    && !self.key.starts_with(['{', '[']) =>
            {
                // To say what was expected helps more than to say that a word is not JSON.
                keys.parse_json(&as_string, &mut bytes)?;
            }
            Format::Text | Format::Json => keys.parse_json(&self.key, &mut bytes)?,
        }
        keys.check(&bytes).map(|()| bytes)
    }
}
