//! Checks that the JVM and this program mean the same job, before any record moves.

use std::io::Read;

use writable_core::Schema;

use super::error::Result;
use super::frames::{self, MAGIC, VERSION};
use super::plan::{Plan, Stage};
use crate::codegen;

/// A key or value type as the JVM has it. An empty text stands for "not known".
struct JavaType<'a> {
    class: &'a str,
    schema: &'a str,
}

/// Reads the JVM's greeting, and gives the stage that it asks for.
pub(super) fn accept<'a>(plan: &'a mut Plan, pipe: &mut dyn Read) -> Result<&'a mut Stage> {
    if frames::read_word(pipe)? != MAGIC {
        return Err("the input is not from the Java bridge".into());
    }
    let version = u32::from_be_bytes(frames::read_word(pipe)?);
    if version != VERSION {
        return Err(format!("the jar speaks protocol {version}, and the worker {VERSION}").into());
    }
    let mut greeting = Vec::new();
    frames::read_blob(pipe, &mut greeting)?;
    let mut position = 0;
    let mut next = || -> Result<&str> {
        let text = frames::blob_at(&greeting, position)?;
        position = text.end;
        Ok(str::from_utf8(&greeting[text]).map_err(|_| "the JVM's greeting is not UTF-8")?)
    };
    let (name, grouping) = (next()?, next()?);
    let mut next_type = || -> Result<_> { Ok(JavaType { class: next()?, schema: next()? }) };
    let [key_in, value_in] = [next_type()?, next_type()?];
    let [key_out, value_out] = [next_type()?, next_type()?];

    let shuffles = plan.reduce.is_some();
    check_grouping(plan, grouping)?;
    let stage = plan.stage(name).ok_or_else(|| format!("the job has no {name:?} function"))?;
    // A file may hold an older version of a type, but Java must read exactly what Rust writes.
    check_bytes("input key", &key_in, &stage.input.key, Schema::check_reads)?;
    check_bytes("input value", &value_in, &stage.input.value, Schema::check_reads)?;
    check_bytes("output key", &key_out, &stage.output.key, Schema::check_same_wire)?;
    check_bytes("output value", &value_out, &stage.output.value, Schema::check_same_wire)?;
    if name != "map" {
        check_order(&key_in, &stage.input.key)?;
    } else if shuffles {
        check_order(&key_out, &stage.output.key)?;
    }
    Ok(stage)
}

fn check_bytes(
    place: &str,
    java: &JavaType,
    rust: &Schema,
    check: fn(&Schema, &Schema) -> writable_core::Result<()>,
) -> Result {
    let mismatch = |why: String| format!("the {place} does not match: {why}");
    let class = rust.java_class().unwrap_or("a type with no Java class");
    if !java.class.is_empty() && java.class != class {
        return Err(mismatch(format!("the engine has {}, but Rust has {class}", java.class)).into());
    }
    if !java.schema.is_empty() {
        let checked = java.schema.parse().and_then(|schema| check(rust, &schema));
        checked.map_err(|error| mismatch(error.to_string()))?;
    }
    Ok(())
}

/// The generated class sorts and partitions the keys, so the same bytes are not enough.
fn check_order(java: &JavaType, rust: &Schema) -> Result {
    if !java.schema.is_empty() && java.schema.parse::<Schema>()? != *rust {
        let (class, schema) = (java.class, java.schema);
        return Err(format!(
            "the jar's {class} was generated from another schema: build the jar again\n\
             jar:  {schema}\nRust: {rust}"
        )
        .into());
    }
    Ok(())
}

/// A job that names no grouping leaves a Java driver free to set one.
fn check_grouping(plan: &Plan, java: &str) -> Result {
    if let Some(name) = plan.grouping {
        let class = codegen::group_comparator_class(&plan.map.output.key, name)?;
        if class != java {
            return Err(format!("Rust groups by {name}, but the engine not with {class}").into());
        }
    }
    Ok(())
}
