//! A job in the words of Hadoop's configuration, which both drivers read.

use writable_core::__private::Type;
use writable_core::Schema;

use super::error::Result;
use super::plan::Plan;
use crate::codegen;

/// The text of `job.properties`.
pub(super) fn properties(job_name: &str, plan: &Plan) -> Result<String> {
    let mut text = String::new();
    let mut set = |name: &str, value: &str| text += &format!("{name}={}\n", escape(value));
    set("mapreduce.job.name", job_name);
    set("mapreduce.job.map.class", "writable.bridge.RustMapper");
    class(&plan.map.input.key, "input key")?;
    class(&plan.map.input.value, "input value")?;
    set("mapreduce.job.output.key.class", class(&plan.output().key, "output key")?);
    set("mapreduce.job.output.value.class", class(&plan.output().value, "output value")?);

    if plan.reduce.is_none() {
        if plan.combine.is_some() || plan.grouping.is_some() {
            return Err("a job that has `combine` or `group_by` needs `reduce` too".into());
        }
        return Ok(text);
    }
    let shuffled = &plan.map.output;
    set("mapreduce.job.reduce.class", "writable.bridge.RustReducer");
    set("mapreduce.map.output.key.class", sorted_class(&shuffled.key)?);
    set("mapreduce.map.output.value.class", class(&shuffled.value, "map output value")?);
    if plan.combine.is_some() {
        set("mapreduce.job.combine.class", "writable.bridge.RustCombiner");
    }
    if let Some(name) = plan.grouping {
        let comparator = codegen::group_comparator_class(&shuffled.key, name)?;
        let partitioner = codegen::group_partitioner_class(&shuffled.key, name)?;
        set("mapreduce.job.output.group.comparator.class", &comparator);
        set("mapreduce.job.partitioner.class", &partitioner);
    }
    Ok(text)
}

fn class<'a>(schema: &'a Schema, place: &str) -> Result<&'a str> {
    let missing = || format!("the {place} has no Java class: {WRAP}");
    Ok(schema.java_class().ok_or_else(missing)?)
}

/// Java sorts the shuffle, so a `u32` must not pass for the signed `IntWritable` there.
fn sorted_class(key: &Schema) -> Result<&str> {
    let class = class(key, "map output key")?;
    match key.root() {
        Type::Named(_) | Type::Opaque(_) => Ok(class),
        other if other.hadoop_class().is_some() => Ok(class),
        _ => Err(format!("the map output key does not sort as {class} does: {WRAP}").into()),
    }
}

const WRAP: &str = "wrap it in a struct that derives its traits";

/// A value as `java.util.Properties` reads it.
fn escape(value: &str) -> String {
    value.replace('\\', r"\\").replace('\n', r"\n").replace('\r', r"\r")
}
