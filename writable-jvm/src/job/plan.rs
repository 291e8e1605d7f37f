//! A job with its Rust types erased.

use writable_core::{Schema, Writable};

use super::error::Result;
use super::frames::Sender;
use super::input::Input;

pub(super) struct Plan {
    pub(super) map: Stage,
    pub(super) combine: Option<Stage>,
    pub(super) reduce: Option<Stage>,
    /// The name of one of the groups of the map output's key.
    pub(super) grouping: Option<&'static str>,
}

/// One function, and the types that it reads and writes.
pub(super) struct Stage {
    pub(super) input: Types,
    pub(super) output: Types,
    pub(super) run: Run,
}

/// Applies the function to a task's whole input.
pub(super) type Run = Box<dyn for<'a> FnMut(Input<'a>, &'a dyn Sender) -> Result>;

pub(super) struct Types {
    pub(super) key: Schema,
    pub(super) value: Schema,
}

impl Types {
    pub(super) fn of<K: Writable, V: Writable>() -> Self {
        Self { key: Schema::of::<K>(), value: Schema::of::<V>() }
    }
}

impl Plan {
    pub(super) fn stage(&mut self, name: &str) -> Option<&mut Stage> {
        match name {
            "map" => Some(&mut self.map),
            "combine" => self.combine.as_mut(),
            "reduce" => self.reduce.as_mut(),
            _ => None,
        }
    }

    /// The types of the job's result.
    pub(super) fn output(&self) -> &Types {
        &self.reduce.as_ref().unwrap_or(&self.map).output
    }
}
