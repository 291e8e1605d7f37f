//! What each kind of task joins together.

use super::batches::Batches;
use super::blocks::Blocks;
use super::combiner::Combiner;
use super::frames::{self, Engine, tag};
use super::handshake::Stage;
use super::results::{Results, ToEngine};
use super::sample::Reservoir;
use super::sorting::reduce_blocks;
use super::{Counters, Counts, Feed, Sink, tally};
use crate::job::context::Context;
use crate::job::error::Result;
use crate::job::plan::{Map, Plan, Reduce, Shape};
use crate::job::settings::task;

/// The counter of the records that did not decode.
const SKIPPED: &str = "skipped records";

pub(super) struct Task<'a> {
    engine: &'a dyn Engine,
    shape: &'a Shape<'a>,
    context: &'a Context,
    /// The engine shuffles blocks, so that partitioning, combining and sorting are the worker's.
    moves_blocks: bool,
    counters: Counters,
    tallies: Counters,
}

impl Task<'_> {
    /// Runs a stage that the handshake has found the job to have. Only the protocol's second version
    /// has `tallies`.
    pub(super) fn run(
        plan: &mut Plan<'_>,
        stage: Stage,
        engine: &dyn Engine,
        context: &Context,
        tallies: bool,
    ) -> Result {
        let Plan { shape, maps, combine, reduce } = plan;
        let mut task = Task {
            engine,
            shape,
            context,
            moves_blocks: context.settings.flag(task::BLOCKS)? == Some(true),
            counters: Counters::default(),
            tallies: Counters::default(),
        };
        match (stage, combine.as_mut(), reduce) {
            (Stage::Map, combine, _) => task.map(maps, combine)?,
            (Stage::Sample, ..) => return task.sample(maps),
            (Stage::Combine, Some(combine), _) => {
                let counts = combine(&mut Batches::new(engine), &mut ToEngine(engine), context)?;
                task.counters = counts.counters;
            }
            (Stage::Reduce, _, Some(reduce)) => task.reduce(reduce)?,
            _ => return Err("the job lacks the function".into()),
        }
        task.report(tag::COUNTER, &task.counters)?;
        if tallies { task.report(tag::TALLY, &task.tallies) } else { Ok(()) }
    }

    fn map(&mut self, maps: &mut [Map], combine: Option<&mut Reduce>) -> Result {
        let (engine, shape, context) = (self.engine, self.shape, self.context);
        if shape.reduced.is_none() {
            let mut results = Results::new(engine, shape, context)?;
            self.map_into(maps, &mut results, false)?;
            return results.finish();
        }
        if !self.moves_blocks {
            return self.map_into(maps, &mut ToEngine(engine), false);
        }
        let mut blocks = Blocks::new(engine, shape, context)?;
        if let Some(combine) = combine {
            let mut combiner = Combiner::new(combine, &mut blocks, context)?;
            self.map_into(maps, &mut combiner, false)?;
            let combined = combiner.finish()?;
            self.tally(tally::COMBINE_INPUT_RECORDS, combined.read);
            self.tally(tally::COMBINE_OUTPUT_RECORDS, combined.emitted);
            self.counters.add_all(&combined.counters);
        } else {
            self.map_into(maps, &mut blocks, false)?;
        }
        blocks.finish()
    }

    fn sample(&mut self, maps: &mut [Map]) -> Result {
        let mut reservoir = Reservoir::new();
        self.map_into(maps, &mut reservoir, true)?;
        reservoir.finish(self.engine, &*self.shape.order(self.context.limits)?)
    }

    fn map_into(&mut self, maps: &mut [Map], sink: &mut dyn Sink, sampling: bool) -> Result {
        let mut feed = Feed::new(self.engine, self.shape, self.context, sampling)?;
        let mut counts = Counts::default();
        while let Some(input) = feed.next_input()? {
            counts.add(maps[input](&mut feed, sink, self.context)?);
        }
        self.tally(tally::MAP_INPUT_RECORDS, counts.read);
        self.tally(tally::MAP_OUTPUT_RECORDS, counts.emitted);
        if self.shape.reduced.is_some() {
            self.tally(tally::MAP_OUTPUT_BYTES, counts.emitted_bytes);
        }
        self.counters.add_all(&counts.counters);
        if feed.reading.skipped > 0 {
            self.counters.add(SKIPPED, feed.reading.skipped as i64);
        }
        Ok(())
    }

    fn reduce(&mut self, reduce: &mut Reduce) -> Result {
        let (engine, shape, context) = (self.engine, self.shape, self.context);
        let mut results = Results::new(engine, shape, context)?;
        let counts = if self.moves_blocks {
            reduce_blocks(engine, shape, context, &mut results, reduce)?
        } else {
            reduce(&mut Batches::new(engine), &mut results, context)?
        };
        self.tally(tally::REDUCE_INPUT_GROUPS, counts.groups);
        self.tally(tally::REDUCE_INPUT_RECORDS, counts.read);
        self.tally(tally::REDUCE_OUTPUT_RECORDS, counts.emitted);
        self.tally(tally::IDLE_REDUCERS, (counts.read == 0).into());
        self.counters = counts.counters;
        results.finish()
    }

    fn tally(&mut self, name: &str, amount: u64) {
        self.tallies.add(name, amount as i64);
    }

    fn report(&self, tag: u8, counters: &Counters) -> Result {
        for (name, total) in counters.iter() {
            let mut frame = frames::text_frame(tag, name);
            frame.extend(total.to_be_bytes());
            self.engine.send(&frame)?;
        }
        Ok(())
    }
}
