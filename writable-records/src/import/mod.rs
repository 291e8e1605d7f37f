//! Making a SequenceFile from JSON Lines.

mod append;
mod lines;
mod parse;

use std::path::Path;

use writable_core::Schema;
use writable_io::Header;
use writable_io::store::FileReader;

use self::append::Appender;
use crate::error::{Error, ErrorKind, InFile, Result};
use crate::observer::{Progress, Stage};
use crate::options::Options;
use crate::output::Output;
use crate::resolve::Origin;
use crate::resolved::Resolved;
use crate::side::Side;

/// Makes a file with this header from one `{"key":…,"value":…}` on each line, as
/// [`Format::Json`](crate::Format::Json) prints them, and gives the number of records.
///
/// The text is UTF-8 or, with a byte order mark, UTF-16. A schema in the options is stored.
///
/// ```
/// use writable_io::Header;
/// use writable_records::{Options, Output, import};
/// # let directory = tempfile::tempdir()?;
/// # let (text, file) = (directory.path().join("fruit.jsonl"), directory.path().join("fruit.seq"));
///
/// std::fs::write(&text, r#"{"key":"pear","value":5}"#)?;
/// let header = Header::new("org.apache.hadoop.io.Text", "org.apache.hadoop.io.IntWritable");
/// assert_eq!(import(&text, &header, &Output::new(file), &Options::new())?, 1);
/// # Ok::<(), writable_records::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::InvalidRecord`] with the line and the field, [`ErrorKind::TooLarge`], or
/// [`ErrorKind::SchemaMismatch`] if a schema in the options
/// does not describe the header's class. Nothing is written then.
pub fn import(
    input: impl AsRef<Path>,
    header: &Header,
    output: &Output,
    options: &Options,
) -> Result<u64> {
    let input = input.as_ref();
    let sides = options.resolve_both(header, input)?.map(Resolved::with_unknown_as_bytes);
    let header = options.store_given(header.clone())?;
    let entry = options.store.entry(input).in_file(input)?;
    let text = FileReader::open(options.store.as_ref(), &entry).in_file(input)?;
    let mut text = lines::decoded(text);
    let file = output.create(&header, options)?;
    let progress = Progress::begin(options.observer.as_ref(), Stage::Reading, entry.size());
    let mut appender = Appender::new(file, progress, input, &sides);
    // Hex takes two digits for each byte.
    let line_limit = options.max_size.saturating_mul(2);
    appender.append_all(options.decoding_threads(), |run| {
        lines::read_run(&mut text, run, line_limit)
    })?;
    appender.finish()
}

impl Options {
    /// The header with the given schemas stored in it, for a new file.
    pub(crate) fn store_given(&self, mut header: Header) -> Result<Header> {
        for side in Side::BOTH {
            let Some(schema) = self.given(side) else { continue };
            let class = side.class(&header);
            // Hadoop reads its own classes in its own way, whatever a schema says.
            if Schema::for_class(class).is_some() && schema.java_class() != Some(class) {
                let message = format_args!("the given {side} schema does not describe a {class}");
                let error = Error::new(ErrorKind::SchemaMismatch, message);
                return Err(error.on(side, Some(Origin::Given)));
            }
            if let Err(error) = schema.with_java_class(class) {
                let context = format_args!("the {side} schema cannot be stored");
                return Err(Error::caused_by(ErrorKind::InvalidInput, context, error));
            }
            header = side.store(header, schema);
        }
        Ok(header)
    }
}
