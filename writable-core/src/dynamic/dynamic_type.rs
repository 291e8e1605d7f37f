use std::fmt;
use std::sync::Arc;

use super::comparator::DynamicComparator;
use super::compile::compile;
use super::plan::Plan;
use super::value::Value;
use super::walk::Walk;
use crate::error::Result;
use crate::io::SliceInput;
use crate::limits::Limits;
use crate::schema::Schema;

/// A schema, made ready to work on data. Make it once; cloning it is cheap.
#[derive(Clone)]
pub struct DynamicType {
    schema: Schema,
    pub(super) plan: Arc<Plan>,
    limits: Limits,
}

impl DynamicType {
    /// Reads under the default limits.
    pub fn new(schema: &Schema) -> Self {
        Self::with_limits(schema, Limits::new())
    }

    /// Reads under the given limits.
    pub fn with_limits(schema: &Schema, limits: Limits) -> Self {
        Self { schema: schema.clone(), plan: Arc::new(compile(schema)), limits }
    }

    /// The schema that it was made from.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Reads the one value that `bytes` hold. Bytes left over are an error.
    pub fn decode(&self, bytes: &[u8]) -> Result<Value> {
        let input = SliceInput::with_limits(bytes, self.limits);
        input.read_whole(|input| self.walk().read(&self.plan.root, input))
    }

    /// Like [`decode`](Self::decode), but keeps the memory of the strings, lists and structs in
    /// `value`. After an error, `value` holds parts of both.
    pub fn decode_into(&self, bytes: &[u8], value: &mut Value) -> Result<()> {
        let input = || SliceInput::with_limits(bytes, self.limits);
        let refilled =
            input().read_whole(|input| self.walk().refill(&self.plan.root, input, value));
        // Only a fresh reading says which field is at fault.
        refilled.or_else(|_| self.decode(bytes).map(|fresh| *value = fresh))
    }

    /// The bytes of a value. One that does not fit the schema is an error that names the field.
    pub fn encode(&self, value: &Value) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.encode_into(value, &mut bytes).map(|()| bytes)
    }

    /// Like [`encode`](Self::encode), but appends to `out`, which an error leaves as it was.
    pub fn encode_into(&self, value: &Value, out: &mut Vec<u8>) -> Result<()> {
        let start = out.len();
        self.walk().write(&self.plan.root, value, out).inspect_err(|_| out.truncate(start))
    }

    /// Java's `hashCode`. Sets, maps and `MapWritable`s have one too, though they have no order.
    pub fn hash_code(&self, value: &Value) -> Result<i32> {
        self.walk().hash(&self.plan.root, value)
    }

    /// The type's own order, or an error that says why it has none.
    pub fn comparator(&self) -> Result<DynamicComparator> {
        DynamicComparator::whole(&self.plan, self.limits)
    }

    /// The order and the hash of one of the key's groups.
    pub fn grouping(&self, name: &str) -> Result<DynamicComparator> {
        DynamicComparator::group(&self.plan, self.limits, name)
    }

    /// What Hadoop's `toString` gives. Where that is only an address, and for structs, the content.
    ///
    /// Control characters in strings are left as they are.
    pub fn to_text(&self, value: &Value) -> Result<String> {
        let mut text = String::new();
        self.to_text_into(value, &mut text).map(|()| text)
    }

    /// Like [`to_text`](Self::to_text), but appends to `out`, which an error leaves as it was.
    pub fn to_text_into(&self, value: &Value, out: &mut String) -> Result<()> {
        let start = out.len();
        self.walk().writable_text(&self.plan.root, value, out).inspect_err(|_| out.truncate(start))
    }

    pub(super) fn walk(&self) -> Walk<'_> {
        Walk::new(&self.plan, self.limits)
    }
}

impl fmt::Debug for DynamicType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DynamicType").field(&self.schema).finish()
    }
}
