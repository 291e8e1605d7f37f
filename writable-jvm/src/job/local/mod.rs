//! Runs a job on this machine, with no JVM: it takes the engine's place for the same workers.

pub(super) mod host;
mod hosts;
mod parts;
mod splits;
mod spool;
mod workers;

use std::path::{self, Path, PathBuf};
use std::slice;

use writable_core::Printable;

use super::error::{AnyError, Error, Result};
use super::plan::Shape;
use super::settings::{CUT_POINTS, Settings, task};
use super::task::{sample, tally};
use host::{Greeter, Totals};
use hosts::{MapHost, ReduceHost, Target};
use parts::{Directory, TextFormat};
use splits::Split;
use spool::Spool;
use workers::Workers;

/// Settings that would change the result on an engine, and name classes.
const JAVA_ONLY: [&str; 8] = [
    "mapreduce.job.map.class",
    "mapreduce.job.combine.class",
    "mapreduce.job.reduce.class",
    "mapreduce.job.partitioner.class",
    "mapreduce.job.output.key.comparator.class",
    "mapreduce.job.output.group.comparator.class",
    "mapreduce.input.pathFilter.class",
    "textinputformat.record.delimiter",
];

/// With so many groups for each reducer, chance does not leave one idle.
const GROUPS_FOR_EACH_REDUCER: i64 = 20;

/// A job to run, as the command line gives it.
#[derive(Default)]
pub(super) struct Local {
    pub(super) settings: Settings,
    /// Each is `PATH` or `PATH#NAME`.
    pub(super) side_files: Vec<String>,
    pub(super) inputs: Vec<PathBuf>,
    pub(super) output: PathBuf,
}

impl Local {
    pub(super) fn run(mut self, shape: &Shape<'_>) -> Result {
        self.check(shape)?;
        for file in &self.side_files {
            add_side_file(file, &mut self.settings)?;
        }
        let text = TextFormat::of(shape, &self.settings)?;
        self.settings.set(task::WRITES, text.is_none());
        // Before the output is made, since that may lie inside an input.
        let mut copies = Vec::new();
        let splits = splits::find(&self.inputs, shape, &self.settings, &mut copies)?;
        let output = Directory::create(&self.output, text)?;
        let scratch =
            self.settings.get("writable.local.dir").map_or(output.scratch(), PathBuf::from);
        self.settings.set(task::SCRATCH, scratch.display());

        let mut workers = Workers::new(Greeter::new(shape, self.settings))?;
        let totals = match shape.reduced {
            None => map_only(&mut workers, &splits, &output)?,
            Some(_) => map_and_reduce(&mut workers, shape, &splits, &scratch, &output)?,
        };
        output.commit()?;
        report(&totals, shape, &workers.greeter.settings)
    }

    /// Finds what is wrong with the settings before anything is made.
    fn check(&self, shape: &Shape<'_>) -> Result {
        let settings = &self.settings;
        if let Some(name) = JAVA_ONLY.iter().find(|name| settings.get(name).is_some()) {
            return Err(needs_java("the setting", name));
        }
        // As an output, a URL would become a folder named `s3:`. It may hold a password.
        let mut paths = self.inputs.iter().chain([&self.output]);
        if paths.any(|path| path.to_string_lossy().contains("://")) {
            let problem = Error::new("`local` takes this machine's paths, and no URLs");
            return Err(problem.advice("Copy the files, or run the job on Hadoop or Spark").into());
        }
        if shape.reduced.is_some() {
            settings.reducers()?;
        }
        settings.memory()?;
        settings.limits()?;
        let writer = settings.writer()?;
        writer.from_writer_raw(std::io::sink(), &(shape.result().header)(&writer)?)?.finish()?;
        Ok(())
    }
}

fn needs_java(what: &str, name: &str) -> AnyError {
    let problem = Error::new(format_args!("{what} {} needs Java", Printable::short(name)));
    problem.advice("Build a jar, and run that on Hadoop or Spark").into()
}

/// `other` may be the format of `text` without its package.
fn unknown_format(what: &str, other: &str, text: &str) -> AnyError {
    if text.rsplit('.').next() != Some(other) {
        return needs_java(what, other);
    }
    let problem = Error::new(format_args!("{what} {other} lacks its package"));
    problem.advice(format!("Write {text}")).into()
}

fn add_side_file(argument: &str, settings: &mut Settings) -> Result {
    let (path, name) = argument.rsplit_once('#').unwrap_or((argument, ""));
    let path = Path::new(path);
    path.metadata().map_err(|cause| Error::during(format_args!("cannot read {path:?}"), cause))?;
    let own_name = path.file_name().unwrap_or_default().to_string_lossy();
    let setting = format!("{}{}", task::SIDE_FILE, if name.is_empty() { &own_name } else { name });
    if settings.get(&setting).is_some() {
        return Err(
            format!("two side files have the name of {argument:?}: add #NAME to one").into()
        );
    }
    settings.set(setting, path::absolute(path)?.display());
    Ok(())
}

fn map_only(workers: &mut Workers, splits: &[Split], output: &Directory) -> Result<Totals> {
    workers.run_all("map", splits.len(), |workers, task| {
        let target = Target::Part(output.part('m', task)?);
        let mut host = MapHost::new(slice::from_ref(&splits[task]), target);
        let totals = workers.run("map", task, &mut host)?;
        if let Target::Part(part) = host.target {
            part.finish()?;
        }
        Ok(totals)
    })
}

fn map_and_reduce(
    workers: &mut Workers,
    shape: &Shape<'_>,
    splits: &[Split],
    scratch: &Path,
    output: &Directory,
) -> Result<Totals> {
    let settings = &workers.greeter.settings;
    let reducers = settings.reducers()?;
    if shape.total_order && reducers > 1 {
        let (pieces, mut keys) = (splits::pieces(splits), Vec::new());
        let mut host = MapHost::new(&pieces, Target::Sample(&mut keys));
        workers
            .run("sample", 0, &mut host)
            .map_err(|cause| Error::during("sampling failed", cause))?;
        workers.greeter.settings.set(CUT_POINTS, sample::choose_cut_points(&keys, reducers));
    }
    let spool = &Spool::new(scratch, reducers)?;
    let mut totals = workers.run_all("map", splits.len(), |workers, task| {
        let target = Target::Shuffle { spool, task };
        workers.run("map", task, &mut MapHost::new(slice::from_ref(&splits[task]), target))
    })?;
    totals.add(&workers.run_all("reduce", reducers, |workers, task| {
        let (blocks, part) = (spool.take(task).into_iter(), output.part('r', task)?);
        let mut host = ReduceHost { spool, blocks, part };
        let totals = workers.run("reduce", task, &mut host)?;
        host.part.finish()?;
        Ok(totals)
    })?);
    Ok(totals)
}

/// Prints what the drivers on the engines do. `Report.java` is their side.
fn report(totals: &Totals, shape: &Shape<'_>, settings: &Settings) -> Result {
    use std::io::Write;

    for (name, total) in totals.tallies.iter().filter(|(name, _)| *name != tally::IDLE_REDUCERS) {
        let words = name.to_ascii_lowercase().replace('_', " ");
        eprintln!("\t{}{}={total}", &name[..1], &words[1..]);
    }
    let idle = totals.tallies.get(tally::IDLE_REDUCERS);
    let groups = totals.tallies.get(tally::REDUCE_INPUT_GROUPS);
    if idle > 0 && !shape.total_order {
        let reducers = settings.reducers()? as i64;
        if groups >= GROUPS_FOR_EACH_REDUCER * reducers {
            eprintln!(
                "warning: the key's hash left {idle} of {reducers} reducers idle, though there are \
                 {groups} groups. Give a derived key #[comparable(hash(spread))], which moves its \
                 records to other parts, or use a prime number of reducers."
            );
        }
    }
    let mut stdout = std::io::stdout().lock();
    for (name, total) in totals.counters.iter() {
        writeln!(stdout, "{}\t{total}", Printable::whole(name))?;
    }
    Ok(())
}
