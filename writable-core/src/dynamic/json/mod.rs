//! Values as JSON, with nothing lost.

mod form;
mod read;
mod syntax;
mod write;

use super::dynamic_type::DynamicType;
use super::value::Value;
use crate::error::{Error, Result};
use crate::wire::framing::names::quoted;
use syntax::Json;

/// Reached by an entry of a map: `{"@entries":[[{"Text":`.
const MAX_BRACKETS_PER_CALL: usize = 4;

impl DynamicType {
    /// The value as one line of JSON, which [`from_json`](Self::from_json) turns back into it.
    ///
    /// ```
    /// use writable_core::{Schema, dynamic::DynamicType};
    ///
    /// let pair = DynamicType::new(&Schema::of::<(String, f64)>());
    /// let value = pair.from_json(r#"["a", "NaN"]"#)?;
    /// assert_eq!(pair.encode(&value)?, b"\x01a\x7f\xf8\0\0\0\0\0\0");
    /// assert_eq!(pair.to_json(&value)?, r#"["a","NaN"]"#);
    /// # Ok::<(), writable_core::Error>(())
    /// ```
    pub fn to_json(&self, value: &Value) -> Result<String> {
        let mut json = String::new();
        self.to_json_into(value, &mut json).map(|()| json)
    }

    /// Like [`to_json`](Self::to_json), but appends to `out`, which an error leaves as it was.
    pub fn to_json_into(&self, value: &Value, out: &mut String) -> Result<()> {
        let start = out.len();
        self.walk().json(&self.plan.root, value, out).inspect_err(|_| out.truncate(start))
    }

    /// Parses what [`to_json`](Self::to_json) prints. An error names the field.
    pub fn from_json(&self, json: &str) -> Result<Value> {
        let walk = self.walk();
        // Each level reads its text again, so text that is far too deep must not get that far.
        if !walk.has_room(json.len() / MAX_BRACKETS_PER_CALL)
            && !walk.has_room(syntax::depth(json) / MAX_BRACKETS_PER_CALL)
        {
            return Err(walk.too_deep());
        }
        walk.parse(&self.plan.root, Json::new(json)?)
    }
}

/// The JSON text of the key and of the value in `{"key":…,"value":…}`.
///
/// To put `key` or `value` at the start of a later error's path, use `Error::in_type`.
#[doc(hidden)]
pub fn split_json_record(line: &str) -> Result<[&str; 2]> {
    const NAMES: [&str; 2] = ["key", "value"];
    let mut parts = [None; 2];
    for (name, json) in Json::new(line)?.members()? {
        let Some(index) = NAMES.iter().position(|known| *known == name) else {
            let name = quoted(&name);
            let message = format_args!("unknown field {name}: a record has \"key\" and \"value\"");
            return Err(Error::invalid_value(message));
        };
        if parts[index].replace(json.text()).is_some() {
            return Err(form::repeated_field().in_type(NAMES[index]));
        }
    }
    let part = |i: usize| parts[i].ok_or_else(|| super::plan::missing_field().in_type(NAMES[i]));
    Ok([part(0)?, part(1)?])
}
