//! Writes Parquet, encoding several row groups at once.

use std::collections::VecDeque;
use std::io::Write;
use std::ops::Range;
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_writer::{
    ArrowColumnChunk, ArrowColumnWriter, ArrowRowGroupWriterFactory, compute_leaves,
};
use parquet::basic::Compression;
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;

use super::writer::{STACK_SIZE, join};

/// A group ends when it has this many rows, as in DuckDB, and [`USUAL_BYTES`] too.
const USUAL_ROWS: usize = 122_880;
const USUAL_BYTES: usize = 16 << 20;
const MOST_ROWS: usize = 1 << 20;
/// Sizes are those of the decoded columns. Repeated values encode to almost nothing, but a reader
/// needs memory for them all, and pyarrow cannot read a nested column of over 2 GiB.
const MOST_BYTES: usize = 64 << 20;
/// One thread makes the batches, and could not keep more than these busy.
const MOST_THREADS: usize = 4;
/// How many batches may wait for an encoder. Few stay in the cache, but only with many can the
/// next group begin while one is encoded, which is of use if there are more threads than lanes.
const FEW_WAITING: usize = 3;
const MANY_WAITING: usize = 256;

pub(super) struct ParquetWriter<W: Write + Send> {
    file: SerializedFileWriter<W>,
    factory: ArrowRowGroupWriterFactory,
    threads: usize,
    /// The fields that are encoded together.
    lanes: Vec<Range<usize>>,
    open: Option<Group>,
    /// The groups that have all their batches, oldest first.
    ended: VecDeque<Vec<Encoder>>,
}

struct Group {
    /// One for each lane.
    encoders: Vec<Encoder>,
    /// Where the batches go, for the encoders that have a thread.
    senders: Vec<SyncSender<RecordBatch>>,
    rows: usize,
    bytes: usize,
}

enum Encoder {
    Here(Vec<ArrowColumnWriter>),
    Beside(JoinHandle<Result<Vec<ArrowColumnChunk>>>),
}

impl Encoder {
    fn is_finished(&self) -> bool {
        match self {
            Self::Here(_) => true,
            Self::Beside(thread) => thread.is_finished(),
        }
    }
}

impl<W: Write + Send> ParquetWriter<W> {
    pub(super) fn new(out: W, schema: SchemaRef, threads: usize) -> Result<Self> {
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        let fields = schema.fields().len();
        let middle = if threads > 1 { fields / 2 } else { 0 };
        let lanes = [0..middle, middle..fields].into_iter().filter(|lane| !lane.is_empty());
        let lanes = lanes.collect();
        let (file, factory) =
            ArrowWriter::try_new(out, schema, Some(properties))?.into_serialized_writer()?;
        let threads = threads.clamp(1, MOST_THREADS);
        Ok(Self { file, factory, threads, lanes, open: None, ended: VecDeque::new() })
    }

    pub(super) fn write(&mut self, batch: RecordBatch) -> Result<()> {
        if batch.num_rows() == 0 {
            return Ok(());
        }
        let finished = self.ended.iter().take_while(|group| group.iter().all(Encoder::is_finished));
        self.append_all_but(self.ended.len() - finished.count())?;
        let mut group = match self.open.take() {
            Some(group) => group,
            None => self.begin_group()?,
        };
        group.rows += batch.num_rows();
        group.bytes += batch.get_array_memory_size();
        if let [Encoder::Here(columns)] = &mut group.encoders[..] {
            encode(&batch, columns)?;
        }
        for (sender, lane) in group.senders.iter().zip(&self.lanes) {
            // A thread that has failed takes no more, and says why when it is joined.
            _ = sender.send(batch.project(&Vec::from_iter(lane.clone()))?);
        }
        let is_usual = group.rows >= USUAL_ROWS && group.bytes >= USUAL_BYTES;
        if is_usual || group.rows >= MOST_ROWS || group.bytes >= MOST_BYTES {
            self.ended.push_back(group.encoders);
        } else {
            self.open = Some(group);
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<W> {
        self.ended.extend(self.open.take().map(|group| group.encoders));
        self.append_all_but(0)?;
        self.file.into_inner()
    }

    fn begin_group(&mut self) -> Result<Group> {
        self.append_all_but(self.threads - 1)?;
        let index = self.file.flushed_row_groups().len() + self.ended.len();
        let mut columns = self.factory.create_column_writers(index)?;
        let mut group = Group { encoders: Vec::new(), senders: Vec::new(), rows: 0, bytes: 0 };
        if self.threads == 1 {
            group.encoders.push(Encoder::Here(columns));
            return Ok(group);
        }
        let schema = self.file.schema_descr();
        let waiting = if self.threads > self.lanes.len() { MANY_WAITING } else { FEW_WAITING };
        for lane in &self.lanes {
            let fields = (0..schema.num_columns()).map(|leaf| schema.get_column_root_idx(leaf));
            let leaves = fields.filter(|field| lane.contains(field)).count();
            let mut columns: Vec<_> = columns.drain(..leaves).collect();
            let (sender, batches) = mpsc::sync_channel(waiting);
            let thread = thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
                for batch in batches {
                    encode(&batch, &mut columns)?;
                }
                close(columns)
            })?;
            group.encoders.push(Encoder::Beside(thread));
            group.senders.push(sender);
        }
        Ok(group)
    }

    /// Waits for the oldest groups in turn, and adds them to the file.
    fn append_all_but(&mut self, newest: usize) -> Result<()> {
        for encoders in self.ended.drain(..self.ended.len().saturating_sub(newest)) {
            let mut group = self.file.next_row_group()?;
            for encoder in encoders {
                let chunks = match encoder {
                    Encoder::Here(columns) => close(columns)?,
                    Encoder::Beside(thread) => join(thread.join())?,
                };
                for chunk in chunks {
                    chunk.append_to_row_group(&mut group)?;
                }
            }
            group.close()?;
        }
        Ok(())
    }
}

fn encode(batch: &RecordBatch, columns: &mut [ArrowColumnWriter]) -> Result<()> {
    let mut columns = columns.iter_mut();
    for (field, array) in batch.schema_ref().fields().iter().zip(batch.columns()) {
        for (leaf, column) in compute_leaves(field, array)?.iter().zip(&mut columns) {
            column.write(leaf)?;
        }
    }
    Ok(())
}

fn close(columns: Vec<ArrowColumnWriter>) -> Result<Vec<ArrowColumnChunk>> {
    columns.into_iter().map(ArrowColumnWriter::close).collect()
}
