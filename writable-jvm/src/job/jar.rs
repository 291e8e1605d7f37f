//! Packs the bridge, the generated classes, the job's settings and the worker into one jar.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use writable_core::Schema;

use super::error::Result;
use super::plan::Plan;
use super::settings;
use crate::codegen::{self, Source};

/// The name and text of each of the bridge's classes.
macro_rules! bridge_sources {
    ($($class:literal)*) => {
        &[$(($class, include_str!(concat!("../../java/writable/bridge/", $class, ".java")))),*]
    };
}

const BRIDGE: &[(&str, &str)] = bridge_sources! {
    "Batch" "ByteSink" "ByteSource" "HadoopDriver" "HadoopTask" "RawInputFormat" "RawRecord"
    "RecordType" "RustCombiner" "RustJob" "RustMapper" "RustReducer" "SchemaOutputFormat" "Stage"
    "Worker" "WorkerProcess"
};

const SPARK_ADAPTER: &[(&str, &str)] = bridge_sources! {
    "SerializableJob" "SparkDriver" "SparkIterator" "SparkJob" "SparkShuffle" "SparkStages"
};

#[derive(Clone, Copy)]
pub(super) enum Engine {
    Hadoop,
    Spark,
}

/// A jar to build.
pub(super) struct Jar {
    pub(super) engine: Engine,
    pub(super) path: PathBuf,
    pub(super) class_path: OsString,
    pub(super) worker: PathBuf,
}

impl Jar {
    pub(super) fn build(&self, job_name: &str, plan: &Plan) -> Result {
        let settings = settings::properties(job_name, plan)?;
        let (adapter, driver, engine) = match self.engine {
            Engine::Hadoop => (&[][..], "writable.bridge.HadoopDriver", "Hadoop"),
            Engine::Spark => (SPARK_ADAPTER, "writable.bridge.SparkDriver", "Spark"),
        };
        let generated = generated_sources(plan)?;

        // Beside the jar, so that a rename gives it its name only when it is whole.
        let scratch = tempfile::tempdir_in(std::path::absolute(&self.path)?.with_file_name(""))
            .map_err(|error| format!("cannot write {}: {error}", self.path.display()))?;
        let classes = scratch.path().join("classes");
        write(&classes.join("writable/bridge/job.properties"), &settings)?;
        fs::copy(&self.worker, classes.join("writable/bridge/worker"))
            .map_err(|error| format!("cannot read {}: {error}", self.worker.display()))?;

        let folder = scratch.path().join("sources");
        let mut sources = codegen::write_sources(&generated, &folder)?;
        for (class, text) in BRIDGE.iter().chain(adapter) {
            let path = folder.join(format!("writable/bridge/{class}.java"));
            write(&path, text)?;
            sources.push(path);
        }

        let mut javac = Command::new("javac");
        javac.args(["--release", "8", "-encoding", "UTF-8", "-proc:none", "-Xlint:-options"]);
        javac.args(["-Xmaxerrs", "3", "-cp"]).arg(&self.class_path);
        javac.arg("-d").arg(&classes).args(sources);
        run(&mut javac, &format!("does --classpath name {engine}'s jars?"))?;

        let packed = scratch.path().join("job.jar");
        let mut jar = Command::new("jar");
        jar.args(["--create", "--main-class", driver, "--file"]).arg(&packed);
        run(jar.arg("-C").arg(&classes).arg("."), "see its message above")?;
        fs::rename(packed, &self.path)
            .map_err(|error| format!("cannot write {}: {error}", self.path.display()).into())
    }
}

/// The classes of every derived type in the job.
fn generated_sources(plan: &Plan) -> Result<Vec<Source>> {
    let types = [&plan.map.input, &plan.map.output, plan.output()];
    let schemas = types.into_iter().flat_map(|types| [&types.key, &types.value]);
    let mut sources = Vec::new();
    for schema in schemas.filter(|schema| needs_classes(schema)) {
        sources.extend(codegen::generate(schema)?);
    }
    Ok(sources)
}

/// Hadoop's own types and hand-written ones have their classes already.
fn needs_classes(schema: &Schema) -> bool {
    !schema.definitions().is_empty()
}

fn write(path: &Path, text: &str) -> Result {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(fs::write(path, text)?)
}

fn run(tool: &mut Command, hint: &str) -> Result {
    let name = tool.get_program().display().to_string();
    let status = tool
        .status()
        .map_err(|error| format!("cannot run {name}, which a JDK (11 or later) has: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("{name} failed: {hint}").into()) }
}
