//! Reads one split of a SequenceFile or of text: from this machine's disk, or through the engine.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use flate2::read::MultiGzDecoder;
use writable_core::{DataOutput, Printable};
use writable_io::{ErrorKind, Header, RawReader};

use super::feed::{Each, Reading, note};
use super::frames::{Engine, tag};
use super::handshake::{self, JavaType};
use super::lines::Lines;
use super::remote::Remote;
use super::sample::RECORDS_IN_A_PIECE;
use crate::job::error::{AnyError, Error, Result};
use crate::job::settings::{CHECK_CRC, CHECK_ZEROS, MAX_SIZE};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const RECORDS_BETWEEN_REPORTS: u64 = 1 << 12;

pub(super) struct Split<'a> {
    /// The file's path, if the worker can open it.
    local: Option<&'a str>,
    range: Range<u64>,
    file_length: u64,
}

impl<'a> Split<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self> {
        let [path, start, end, length] = note(bytes)?;
        let local = Some(path).filter(|path| !path.is_empty());
        Ok(Self { local, range: start.parse()?..end.parse()?, file_length: length.parse()? })
    }

    /// Passes its records to `each`, and gives their number.
    pub(super) fn read(&self, reading: &mut Reading<'_>, each: &mut Each<'_>) -> Result<u64> {
        if reading.lines {
            self.read_lines(reading, each)
        } else {
            self.read_records(reading, each)
        }
    }

    fn read_lines(&self, reading: &mut Reading<'_>, each: &mut Each<'_>) -> Result<u64> {
        let [key, value] = ["org.apache.hadoop.io.LongWritable", "org.apache.hadoop.io.Text"]
            .map(|class| JavaType::new("the engine", class, ""));
        handshake::check_input(&key?, &value?, &reading.shape.inputs[reading.input].types)?;
        let name = reading.context.input_file().unwrap_or_default();
        let in_file = |cause| Error::during(Printable::whole(&name), cause);
        let mut lines = self.open_lines(reading.engine).map_err(in_file)?;
        let (mut progress, mut text) = (Progress::new(reading), Vec::new());
        while progress.wants_more()
            && let Some((offset, line)) = lines.next_line().map_err(in_file)?
        {
            text.clear();
            text.put_vint(line.len() as i32)?;
            text.extend_from_slice(line);
            if let Some(fault) = each(&offset.to_be_bytes(), &text)? {
                let name = Printable::whole(&name);
                reading.skip_or_fail(fault, format_args!("the line at byte {offset} of {name}"))?;
            }
            progress.add_record(|| offset)?;
        }
        Ok(progress.records)
    }

    /// An engine leaves only plain text to the worker.
    fn open_lines<'e>(&self, engine: &'e dyn Engine) -> io::Result<Lines<'e>> {
        let (start, range) = (SeekFrom::Start(self.range.start), self.range.clone());
        let Some(path) = self.local else {
            let mut remote = Remote::new(engine, self.file_length);
            remote.seek(start)?;
            return Lines::new(Box::new(remote), range);
        };
        let mut file = File::open(path)?;
        if path.ends_with(".gz") {
            return Lines::new(Box::new(MultiGzDecoder::new(file)), 0..u64::MAX);
        }
        file.seek(start)?;
        Lines::new(Box::new(file), range)
    }

    fn read_records(&self, reading: &mut Reading<'_>, each: &mut Each<'_>) -> Result<u64> {
        let builder = reading.context.settings.reader()?;
        let name = reading.context.input_file().unwrap_or_default();
        let remote = || Remote::new(reading.engine, self.file_length);
        let mut start = Vec::new();
        let opened = match self.local {
            Some(path) => File::open(path).and_then(|file| file.take(2).read_to_end(&mut start)),
            None => remote().take(2).read_to_end(&mut start),
        };
        opened.map_err(|cause| Error::during(Printable::whole(&name), cause))?;
        // A file that is gzipped whole cannot be split, so its first split reads all of it.
        let gzipped = start == GZIP_MAGIC;
        if gzipped && self.range.start > 0 {
            return Ok(0);
        }
        let whole = gzipped || (self.range.start == 0 && self.range.end >= self.file_length);
        let range = Some(self.range.clone()).filter(|_| !whole);
        match self.local {
            Some(path) => read_file(builder.open(path), range, reading, each),
            None => read_file(builder.from_named_reader(remote(), &*name), range, reading, each),
        }
    }
}

fn read_file<R: Read + Seek>(
    opened: writable_io::Result<RawReader<R>>,
    range: Option<Range<u64>>,
    reading: &mut Reading<'_>,
    each: &mut Each<'_>,
) -> Result<u64> {
    let opened = match range {
        Some(range) => opened.and_then(|reader| reader.split(range)),
        None => opened,
    };
    let mut reader = match opened {
        Ok(reader) => reader,
        Err(error) if error.kind() == ErrorKind::MissingCodec => {
            eprintln!("Rust leaves the reading to the engine: {error}");
            reading.engine.send(&[tag::DECLINE])?;
            return Ok(0);
        }
        Err(_) if reading.sampling => return Ok(0),
        Err(error) => return Err(explain(error)),
    };
    check_header(reader.header(), reading)?;

    let mut progress = Progress::new(reading);
    while progress.wants_more() {
        let fault = match reader.next_raw() {
            Ok(Some((key, value))) => each(key, value)?,
            Ok(None) => break,
            Err(_) if reading.sampling => break,
            Err(error) => return Err(explain(error)),
        };
        if let Some(fault) = fault {
            let file = reading.context.input_file().unwrap_or_default();
            let offset = reader.locate(io::Error::other("")).offset().unwrap_or_default();
            let place = format_args!("the record at byte {offset} of {}", Printable::whole(&file));
            reading.skip_or_fail(fault, place)?;
        }
        progress.add_record(|| reader.position())?;
    }
    for note in reader.notes() {
        eprintln!("{note}");
    }
    Ok(progress.records)
}

/// Counts a split's records, and tells the engine how far they reach.
struct Progress<'a> {
    engine: &'a dyn Engine,
    records: u64,
    most_records: u64,
    reported: u64,
}

impl<'a> Progress<'a> {
    fn new(reading: &Reading<'a>) -> Self {
        let most_records = if reading.sampling { RECORDS_IN_A_PIECE } else { u64::MAX };
        Self { engine: reading.engine, records: 0, most_records, reported: 0 }
    }

    #[inline]
    fn wants_more(&self) -> bool {
        self.records < self.most_records
    }

    #[inline]
    fn add_record(&mut self, position: impl Fn() -> u64) -> io::Result<()> {
        self.records += 1;
        if self.records.is_multiple_of(RECORDS_BETWEEN_REPORTS)
            && position() >= self.reported + (1 << 20)
        {
            self.reported = position();
            self.engine.send(&[&[tag::POSITION][..], &self.reported.to_be_bytes()].concat())?;
        }
        Ok(())
    }
}

fn check_header(header: &Header, reading: &Reading<'_>) -> Result {
    let file = reading.context.input_file().unwrap_or_default();
    let holder = &Printable::whole(&file).to_string();
    let key = JavaType { holder, class: header.key_class(), schema: header.key_schema()? };
    let value = JavaType { holder, class: header.value_class(), schema: header.value_schema()? };
    handshake::check_input(&key, &value, &reading.shape.inputs[reading.input].types)
}

/// Adds the setting that helps, if one does.
#[cold]
fn explain(error: writable_io::Error) -> AnyError {
    let advice = match error.kind() {
        ErrorKind::NotSequenceFile => {
            "To read lines of text, add -D mapreduce.job.inputformat.class=\
            org.apache.hadoop.mapreduce.lib.input.TextInputFormat"
                .to_owned()
        }
        ErrorKind::LimitExceeded => format!("If the file is sound, raise {MAX_SIZE}"),
        ErrorKind::Checksum => format!("If the checksums are stale, add -D {CHECK_CRC}=false"),
        _ if error.is_zero_fill() => format!("If they are records, add -D {CHECK_ZEROS}=false"),
        _ => return error.into(),
    };
    Error::during("cannot read the input", error).advice(advice).into()
}
