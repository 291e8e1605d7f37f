//! Reads the inputs a batch of rows at a time.

use std::collections::HashMap;
use std::fmt;
use std::iter::repeat_n;
use std::sync::Arc;

use arrow_array::{RecordBatch, RecordBatchReader, StringArray};
use arrow_schema::{ArrowError, Schema, SchemaRef};
use writable_io::InputFile;

use super::column::{Built, Unfinished};
use super::export::Export;
use super::metadata;
use super::reader::{Reader, has_stream};
use super::sides::SideColumns;
use crate::error::{Error, ErrorKind, Result};
use crate::inputs::Inputs;
use crate::observer::{Note, Stage};
use crate::options::Options;
use crate::resolve::Origin;
use crate::side::Side;

const BATCH_ROWS: usize = 8192;
const BATCH_BYTES: usize = 2 << 20;
/// Columns can take far more than their records: some values are compressed or have no bytes, and
/// each variant of an enum has a cell in every row. Arrow's offsets end at 2 GiB.
const COLUMN_BYTES: usize = 32 << 20;
/// The columns are measured after so many records, or so many bytes of them.
const MEASURE_ROWS: usize = 16;
const MEASURE_BYTES: usize = 16 << 10;
const FILE_COLUMN: &str = "file";

/// The rows of an [`Export`], for DataFusion, Polars and the like. A batch has at most 8,192 rows,
/// about 2 MiB of serialized records and about 32 MiB of columns.
///
/// ```no_run
/// use writable_records::{Export, Inputs, Options};
///
/// for batch in Export::new().batches(&Inputs::find(["visits"], &Options::new())?)? {
///     println!("{} rows", batch?.num_rows());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// An [`ArrowError::ExternalError`] holds this crate's [`Error`], and ends the batches.
pub struct Batches {
    scan: Option<Scan>,
    first: Option<RecordBatch>,
    schema: SchemaRef,
}

impl Batches {
    pub(super) fn new(scan: Scan, first: RecordBatch) -> Self {
        let schema = first.schema();
        Self { scan: Some(scan), first: Some(first).filter(|first| first.num_rows() > 0), schema }
    }
}

impl Iterator for Batches {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(first) = self.first.take() {
            return Some(Ok(first));
        }
        let scan = self.scan.as_mut()?;
        let error = match scan.next_batch().transpose()? {
            Ok(batch) if *batch.schema_ref() == self.schema => return Some(Ok(batch)),
            Ok(_) => scan.changed_type(),
            Err(error) => error,
        };
        self.scan = None;
        Some(Err(ArrowError::ExternalError(Box::new(error))))
    }
}

impl RecordBatchReader for Batches {
    fn schema(&self) -> SchemaRef {
        self.schema.clone()
    }
}

impl fmt::Debug for Batches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batches").field("schema", &self.schema).finish_non_exhaustive()
    }
}

/// The serialized records of one batch, kept in case a column widens and needs them again.
#[derive(Default)]
struct Records {
    bytes: Vec<u8>,
    /// Where each key and each value ends.
    ends: Vec<[usize; 2]>,
    /// Each file that they came from, and how many did.
    files: Vec<(usize, usize)>,
}

/// One reading of the inputs after another, into columns that remember how they have widened.
pub(super) struct Scan {
    inputs: Inputs,
    reader: Reader,
    /// The index of the file being read.
    file: usize,
    sides: [SideColumns; 2],
    partitions: Vec<String>,
    has_file_column: bool,
    metadata: HashMap<String, String>,
    records: Records,
    /// How many of the reader's notes have been passed on.
    notes: usize,
    has_noted_bytes: bool,
}

impl Scan {
    pub(super) fn new(export: &Export, inputs: &Inputs, is_plain: bool) -> Result<Self> {
        let (reader, options) = (inputs.open_all()?, inputs.options());
        let (header, path) = (reader.header(), inputs.files()[0].path());
        let [key, value] = options.resolve_both(header, path)?;
        let metadata = match export.hive {
            Some(_) => HashMap::new(),
            None => metadata::describe(header, [&key, &value], options),
        };
        let key = SideColumns::new(key, export, options, is_plain)?;
        let sides = [key, SideColumns::new(value, export, options, is_plain)?];
        let mut partitions = Vec::new();
        for (name, _) in inputs.files().iter().flat_map(InputFile::partitions) {
            if !partitions.contains(&name) {
                partitions.push(name);
            }
        }
        options.observer.begin(Stage::Reading, reader.total_len());
        let reader = Reader::new(reader, inputs)?;
        let (inputs, has_file_column, records) =
            (inputs.clone(), export.file_column, Records::default());
        Ok(Self {
            inputs,
            reader,
            file: 0,
            sides,
            partitions,
            has_file_column,
            metadata,
            records,
            notes: 0,
            has_noted_bytes: false,
        })
    }

    pub(super) fn options(&self) -> &Options {
        self.inputs.options()
    }

    /// The first batch, which gives the table's schema even if it has no rows.
    pub(super) fn first_batch(&mut self) -> Result<RecordBatch> {
        self.read()?;
        if !std::mem::replace(&mut self.has_noted_bytes, true) {
            note_bytes(&self.sides, self.options());
        }
        self.build()
    }

    pub(super) fn next_batch(&mut self) -> Result<Option<RecordBatch>> {
        self.read()?;
        if self.records.ends.is_empty() { Ok(None) } else { self.build().map(Some) }
    }

    /// Reads to the end, so that no column will widen again, and starts over.
    pub(super) fn settle(&mut self) -> Result<()> {
        if has_stream(&self.inputs) {
            return Err(self.changed_type());
        }
        while self.next_batch()?.is_some() {}
        let reader = self.inputs.open_all()?;
        self.options().observer.begin(Stage::Reading, reader.total_len());
        (self.reader, self.file) = (Reader::new(reader, &self.inputs)?, 0);
        Ok(())
    }

    pub(super) fn settle_if_needed(&mut self) -> Result<()> {
        if self.sides.iter().any(SideColumns::may_widen) && !has_stream(&self.inputs) {
            self.settle()?;
        }
        Ok(())
    }

    pub(super) fn changed_type(&self) -> Error {
        let cure = if has_stream(&self.inputs) {
            "a stream cannot be read twice: save it as a file first"
        } else {
            "the input has changed meanwhile"
        };
        let message =
            format_args!("later records need other column types than the first, and {cure}");
        Error::new(ErrorKind::InvalidInput, message).in_file(self.inputs.files()[self.file].path())
    }

    /// Reads the next records into the columns, and keeps their bytes.
    fn read(&mut self) -> Result<()> {
        let Self { reader, records, sides, inputs, file, .. } = self;
        records.bytes.clear();
        records.ends.clear();
        records.files.clear();
        let mut measured_at = 0;
        while records.ends.len() < BATCH_ROWS && records.bytes.len() < BATCH_BYTES {
            let Some((key, value)) = reader.next_raw()? else { break };
            let key_end = records.bytes.len() + key.len();
            records.bytes.extend_from_slice(key);
            records.bytes.extend_from_slice(value);
            records.ends.push([key_end, records.bytes.len()]);
            let appended = sides[0].append(key).and_then(|()| sides[1].append(value));
            appended.map_err(|error| reader.locate(error, inputs))?;

            let (files, path) = (inputs.files(), reader.path().map(|path| path.as_os_str()));
            while *file + 1 < files.len() && path != Some(files[*file].path().as_os_str()) {
                *file += 1;
            }
            match records.files.last_mut() {
                Some((last, count)) if last == file => *count += 1,
                _ => records.files.push((*file, 1)),
            }
            if records.ends.len() % MEASURE_ROWS == 0
                || records.bytes.len() - measured_at >= MEASURE_BYTES
            {
                measured_at = records.bytes.len();
                if sides[0].size() + sides[1].size() >= COLUMN_BYTES {
                    break;
                }
            }
        }
        inputs.options().observer.advance(reader.position());
        // A second reading meets the same things again.
        inputs.options().pass_notes(reader.notes().get(self.notes..).unwrap_or_default());
        self.notes = self.notes.max(reader.notes().len());
        Ok(())
    }

    fn build(&mut self) -> Result<RecordBatch> {
        let mut columns = Vec::new();
        for side in Side::BOTH {
            columns.extend(self.finish_side(side)?);
        }
        for name in &self.partitions {
            let of_file = |file: &InputFile| {
                file.partitions().into_iter().rfind(|(found, _)| found == name)?.1
            };
            columns.push((name.clone(), self.for_each_file(of_file)));
        }
        if self.has_file_column {
            let paths = self.for_each_file(|file| Some(file.path().display().to_string()));
            columns.push((FILE_COLUMN.into(), paths));
        }
        check_names(&columns)?;
        let fields: Vec<_> = columns.iter().map(|(name, built)| built.field(name)).collect();
        let schema = Arc::new(Schema::new_with_metadata(fields, self.metadata.clone()));
        let arrays = columns.into_iter().map(|(_, built)| built.array).collect();
        RecordBatch::try_new(schema, arrays).map_err(too_large)
    }

    fn finish_side(&mut self, side: Side) -> Result<Vec<(String, Built)>> {
        let columns = &mut self.sides[side as usize];
        loop {
            match columns.finish() {
                Ok(built) => return Ok(built),
                Err(Unfinished::Failed(error)) => return Err(too_large(error)),
                Err(Unfinished::Widened | Unfinished::NoArrowType(_)) => {}
            }
            let mut start = 0;
            for &[key_end, end] in &self.records.ends {
                let range = if side == Side::Key { start..key_end } else { key_end..end };
                columns.append(&self.records.bytes[range])?;
                start = end;
            }
        }
    }

    /// A column that has one value for all the records of a file.
    fn for_each_file(&self, value: impl Fn(&InputFile) -> Option<String>) -> Built {
        let values = self.records.files.iter();
        let values =
            values.flat_map(|&(file, count)| repeat_n(value(&self.inputs.files()[file]), count));
        Built::new(values.collect::<StringArray>())
    }
}

/// Tells what is exported as bytes, though it could be decoded.
fn note_bytes(sides: &[SideColumns; 2], options: &Options) {
    let (path, mut classes, mut are_known) = (&*sides[0].resolved.path, [None, None], true);
    for columns in sides {
        let resolved = &columns.resolved;
        if columns.holds_objects() {
            if !options.auto {
                options.note(Note::JavaObjects { path, side: resolved.side });
            }
        } else if resolved.dynamic.is_none() && resolved.origin() != Some(Origin::Given) {
            classes[resolved.side as usize] = Some(&*resolved.class);
            are_known &= resolved.is_known;
        }
    }
    if classes != [None, None] {
        options.note(Note::ShownAsBytes { path, classes, are_known });
    }
}

/// SQL ignores the case of names.
fn check_names(columns: &[(String, Built)]) -> Result<()> {
    let mut names = std::collections::HashSet::new();
    match columns.iter().find(|(name, _)| !names.insert(name.to_lowercase())) {
        Some((name, _)) => Err(Error::invalid(format_args!(
            "two columns would have the name `{name}`: rename a field or a directory"
        ))),
        None => Ok(()),
    }
}

fn too_large(error: ArrowError) -> Error {
    let context = "a column of these records is past the 2 GiB that an Arrow array holds";
    Error::caused_by(ErrorKind::InvalidRecord, context, error)
}
