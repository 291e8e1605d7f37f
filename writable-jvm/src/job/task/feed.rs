//! A map task's input: records that the engine has read, and splits that the worker reads itself.

use std::fmt::Display;

use writable_core::Printable;

use super::batches::{Batches, unknown_flag};
use super::frames::{self, Engine, flag};
use super::handshake::{self, JavaType};
use super::split::Split;
use super::unreadable;
use crate::job::context::Context;
use crate::job::error::Result;
use crate::job::form::Unreadable;
use crate::job::plan::Shape;
use crate::job::settings::SKIP;

/// Of the records that a task skips, so many are in its log.
const SKIPS_TO_LOG: u64 = 10;

/// Maps one serialized record, unless it does not decode.
pub(in crate::job) type Each<'a> = dyn FnMut(&[u8], &[u8]) -> Result<Option<Unreadable>> + 'a;

pub(in crate::job) struct Feed<'a> {
    batches: Batches<'a>,
    pub(super) reading: Reading<'a>,
    started: bool,
}

/// What is being read, and what has been skipped.
pub(super) struct Reading<'a> {
    pub(super) engine: &'a dyn Engine,
    pub(super) shape: &'a Shape<'a>,
    pub(super) context: &'a Context,
    /// Which of the job's inputs.
    pub(super) input: usize,
    /// The keys are the offsets of lines.
    pub(super) lines: bool,
    /// A sample passes over faults, which the job itself will meet and report.
    pub(super) sampling: bool,
    may_skip: u64,
    pub(super) skipped: u64,
}

impl<'a> Feed<'a> {
    pub(super) fn new(
        engine: &'a dyn Engine,
        shape: &'a Shape<'a>,
        context: &'a Context,
        sampling: bool,
    ) -> Result<Self> {
        let may_skip = context.settings.parse(SKIP)?.unwrap_or(0);
        let reading = Reading {
            engine,
            shape,
            context,
            input: 0,
            lines: false,
            sampling,
            may_skip,
            skipped: 0,
        };
        Ok(Self { batches: Batches::new(engine), reading, started: false })
    }

    /// Which of the job's inputs the next records belong to. A job's only input has its turn even
    /// if there are none, so that its hooks run.
    pub(super) fn next_input(&mut self) -> Result<Option<usize>> {
        let first = !std::mem::replace(&mut self.started, true);
        match self.batches.next_entry()? {
            Some((flag::SOURCE, note, _)) => {
                self.reading.input = self.reading.input_of(note)?;
                self.reading.begin(note)?;
            }
            Some(_) => {
                self.batches.put_back();
                self.reading.input = self.reading.shape.find_input("")?;
            }
            None if first && self.reading.shape.inputs.len() == 1 => {}
            None => return Ok(None),
        }
        Ok(Some(self.reading.input))
    }

    /// Passes the records of the present input to `each`, and gives their number.
    pub(in crate::job) fn for_each(&mut self, each: &mut Each<'_>) -> Result<u64> {
        let (reading, mut records) = (&mut self.reading, 0);
        while let Some((flag, key, value)) = self.batches.next_entry()? {
            match flag {
                flag::RECORD | flag::OPENS_GROUP => {
                    records += 1;
                    if let Some(fault) = each(key, value)? {
                        reading.skip_or_fail(fault, reading.place(key, records))?;
                    }
                }
                flag::SOURCE if reading.input_of(key)? != reading.input => {
                    self.batches.put_back();
                    break;
                }
                flag::SOURCE => reading.begin(key)?,
                flag::TYPES => reading.check_types(key)?,
                flag::SPLIT => records += Split::parse(key)?.read(reading, each)?,
                other => return Err(unknown_flag(other)),
            }
        }
        Ok(records)
    }
}

impl Reading<'_> {
    fn input_of(&self, source: &[u8]) -> Result<usize> {
        self.shape.find_input(note::<3>(source)?[0])
    }

    fn begin(&mut self, source: &[u8]) -> Result {
        let [_, file, format] = note(source)?;
        self.context.set_input_file(file);
        self.lines = format == "lines";
        Ok(())
    }

    fn check_types(&self, types: &[u8]) -> Result {
        let [key_class, key_schema, value_class, value_schema] = note(types)?;
        let key = JavaType::new("the engine", key_class, key_schema)?;
        let value = JavaType::new("the engine", value_class, value_schema)?;
        handshake::check_input(&key, &value, &self.shape.inputs[self.input].types)
    }

    /// Where a record that the engine read came from.
    #[cold]
    fn place(&self, key: &[u8], record: u64) -> String {
        let file = self.context.input_file();
        match (file.as_deref().map(Printable::whole), key.try_into()) {
            (Some(file), Ok(offset)) if self.lines => {
                format!("the line at byte {} of {file}", i64::from_be_bytes(offset))
            }
            (Some(file), _) => format!("the task's record {record}, in {file}"),
            (None, _) => format!("the task's record {record}"),
        }
    }

    /// A record past a limit is sound, so it is never skipped.
    #[cold]
    pub(super) fn skip_or_fail(&mut self, fault: Unreadable, place: impl Display) -> Result {
        let past_limit = fault.cause.limit().is_some();
        let error = unreadable(fault, place);
        if self.sampling {
            return Ok(());
        }
        if past_limit {
            return Err(error.into());
        }
        if self.skipped == self.may_skip {
            let advice = match self.skipped {
                0 => format!("To skip up to N such records in each task, add -D {SKIP}=N"),
                most => {
                    format!("The task has skipped {most} already, which is all that {SKIP} allows")
                }
            };
            return Err(error.advice(advice).into());
        }
        self.skipped += 1;
        if self.skipped <= SKIPS_TO_LOG {
            eprintln!("skipped: {error}");
        }
        Ok(())
    }
}

/// The texts of an entry that is not a record.
pub(super) fn note<const N: usize>(bytes: &[u8]) -> Result<[&str; N]> {
    let texts = frames::texts(bytes)?.try_into();
    Ok(texts.map_err(|_| "the JVM sent a note with the wrong number of texts")?)
}
