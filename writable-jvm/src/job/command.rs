//! A worker's command line.

use std::env;
use std::path::Path;
use std::process::ExitCode;

use lexopt::prelude::*;

use super::error;
use super::jar::{Engine, Jar};
use super::plan::Plan;
use super::task;

const USAGE: &str = "\
This program is a MapReduce job. Build a jar from it, then submit the jar.

  PROGRAM hadoop-jar JAR --classpath PATH [--worker FILE]
  hadoop jar JAR [-D NAME=VALUE]... INPUT... OUTPUT

  PROGRAM spark-jar JAR --classpath PATH [--worker FILE]
  spark-submit JAR [-D NAME=VALUE]... INPUT... OUTPUT

  --classpath PATH  The engine's jars: \"$(hadoop classpath)\" or \"$SPARK_HOME/jars/*\", in quotes
  --worker FILE     A build of this program for the cluster's machines [default: this one]";

enum Action {
    Help,
    Task,
    Build(Jar),
}

pub(super) fn main(mut plan: Plan) -> ExitCode {
    let mut args = lexopt::Parser::from_env();
    let program = Path::new(args.bin_name().unwrap_or("worker")).to_owned();
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    let usage = USAGE.replace("PROGRAM", &name);
    let outcome = match parse(&mut args) {
        Ok(Action::Help) => {
            println!("{usage}");
            Ok(())
        }
        Ok(Action::Task) => task::run(&mut plan),
        Ok(Action::Build(jar)) => jar.build(&name, &plan),
        Err(error) => {
            eprintln!("{name}: {error}\n\n{usage}");
            return ExitCode::from(2);
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{name}: {}", error::describe(&*error));
            ExitCode::FAILURE
        }
    }
}

fn parse(args: &mut lexopt::Parser) -> error::Result<Action> {
    let engine = match args.next()?.ok_or("no command was given")? {
        Short('h') | Long("help") => return Ok(Action::Help),
        Value(command) if command == "task" => return Ok(Action::Task),
        Value(command) if command == "hadoop-jar" => Engine::Hadoop,
        Value(command) if command == "spark-jar" => Engine::Spark,
        other => return Err(other.unexpected().into()),
    };
    let (mut path, mut class_path, mut worker) = (None, None, None);
    while let Some(arg) = args.next()? {
        match arg {
            Short('h') | Long("help") => return Ok(Action::Help),
            Long("classpath") => class_path = Some(args.value()?),
            Long("worker") => worker = Some(args.value()?.into()),
            Value(jar) if path.is_none() => path = Some(jar.into()),
            other => return Err(other.unexpected().into()),
        }
    }
    Ok(Action::Build(Jar {
        engine,
        path: path.ok_or("the jar's name is missing")?,
        class_path: class_path.ok_or("--classpath is missing")?,
        worker: worker.map_or_else(env::current_exe, Ok)?,
    }))
}
