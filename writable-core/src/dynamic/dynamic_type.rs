use std::fmt;
use std::io::Write;
use std::sync::Arc;

use super::classes::Supplier;
use super::notice::{Notice, Notices};
use super::order::ALL_KEYS;
use super::order::DynamicComparator;
use super::plain_leaf::PlainLeaf;
use super::plan::{Plan, compile};
use super::print::Out;
use super::read::{Fill, Gaps, Part, Reader, Visited, Visitor};
use super::text::{PrintText, TextPrinter};
use super::value::Value;
use super::walk::{Settings, Walk};
use crate::error::{Error, Result};
use crate::io::SliceInput;
use crate::limits::Limits;
use crate::schema::Schema;

/// A schema, made ready to work on data. Make it once; cloning it is cheap.
#[derive(Clone)]
pub struct DynamicType {
    schema: Schema,
    pub(crate) plan: Arc<Plan>,
    pub(crate) settings: Settings,
    plain_leaf: PlainLeaf,
}

impl DynamicType {
    /// Works under the default limits.
    pub fn new(schema: &Schema) -> Self {
        Self::with_limits(schema, Limits::new())
    }

    /// Works under the given limits: it neither reads nor writes a value that is past them.
    pub fn with_limits(schema: &Schema, limits: Limits) -> Self {
        let settings = Settings { limits, ..Settings::default() };
        let plan = Arc::new(compile(schema));
        let plain_leaf = PlainLeaf::of(&plan.root, limits);
        Self { schema: schema.clone(), plan, settings, plain_leaf }
    }

    /// Asks `find` for the schema of a class that the data names and the schema does not know, as
    /// in a `MapWritable`. Its answers are kept, for up to 1,024 classes.
    ///
    /// ```
    /// use writable_core::dynamic::DynamicType;
    ///
    /// let map = DynamicType::new(&"map_writable".parse()?)
    ///     .with_classes(|class| (class == "a.Day").then(|| "vint".parse().unwrap()));
    /// let bytes = b"\x01\x01\0\x05a.Day\0\0\0\x01\x8c\x03day\x01\x05";
    /// assert_eq!(map.to_text(&map.decode(bytes)?)?, "{day=5}");
    /// # Ok::<(), writable_core::Error>(())
    /// ```
    #[must_use]
    pub fn with_classes(
        mut self,
        find: impl Fn(&str) -> Option<Schema> + Send + Sync + 'static,
    ) -> Self {
        self.settings.supplier = Some(Arc::new(Supplier::new(Box::new(find))));
        self
    }

    /// Passes a map's value of an unknown class as bytes, and writes such bytes back.
    ///
    /// The value has no length of its own, so this works only if exactly one length lets the rest
    /// of the record be read. Otherwise, and for a key, the class is still
    /// [an error](Error::unknown_class).
    #[must_use]
    pub fn with_unknown_as_bytes(mut self) -> Self {
        self.settings.unknown_as_bytes = true;
        self
    }

    /// Lets the caller print the text of classes that a container holds. `find` gives the function
    /// for a class, if there is one, which gets the checked bytes of each instance.
    #[must_use]
    pub fn with_class_text(mut self, find: fn(&str) -> Option<PrintText>) -> Self {
        self.settings.class_text = Some(find);
        self
    }

    /// Calls `listener` once with each distinct [`Notice`], for up to 100 of them.
    #[must_use]
    pub fn with_notices(mut self, listener: impl Fn(&Notice) + Send + Sync + 'static) -> Self {
        self.settings.notices = Some(Arc::new(Notices::new(Box::new(listener))));
        self
    }

    /// The schema that it was made from.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Checks that `bytes` hold exactly one value, without building it.
    ///
    /// # Errors
    ///
    /// The bytes end early, go on after the value, are invalid or are past a limit; or the value has
    /// a part that is opaque or of an unknown class. The error names the field and the offset.
    #[inline(always)]
    pub fn check(&self, bytes: &[u8]) -> Result<()> {
        if self.plain_leaf.content(bytes).is_some() { Ok(()) } else { self.check_by_walk(bytes) }
    }

    #[doc(hidden)]
    #[inline]
    pub fn plain_leaf(&self) -> PlainLeaf {
        self.plain_leaf
    }

    fn check_by_walk(&self, bytes: &[u8]) -> Result<()> {
        self.visit_part(bytes, |value| value.skip())
    }

    /// Decodes the one value that `bytes` hold, for `visitor`.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check), or the visitor fails. It has seen all that came before.
    #[inline]
    pub fn visit<V: Visitor + ?Sized>(&self, bytes: &[u8], visitor: &mut V) -> Result<()> {
        self.visit_part(bytes, |value| value.visit(visitor))
    }

    /// Like [`visit`](Self::visit), but gives `read` the value as a [`Part`].
    ///
    /// # Errors
    ///
    /// `read` fails, or bytes are left after the value.
    #[inline]
    pub fn visit_part(
        &self,
        bytes: &[u8],
        read: impl FnOnce(Part<'_, '_>) -> Result<Visited>,
    ) -> Result<()> {
        self.read_with(bytes, self.settings.limits, self.settings.notices.as_deref(), read)
    }

    /// Reads the one value that `bytes` hold.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check).
    pub fn decode(&self, bytes: &[u8]) -> Result<Value> {
        let mut value = Value::Null;
        self.decode_into(bytes, &mut value)?;
        Ok(value)
    }

    /// Like [`decode`](Self::decode), but keeps the memory of what is in `value`.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check). `value` then holds parts of both.
    pub fn decode_into(&self, bytes: &[u8], value: &mut Value) -> Result<()> {
        self.visit(bytes, &mut Fill(value))
    }

    /// The bytes of a value.
    ///
    /// # Errors
    ///
    /// The value does not fit the schema, or is past a limit. The error names the field.
    pub fn encode(&self, value: &Value) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.encode_into(value, &mut bytes)?;
        Ok(bytes)
    }

    /// Like [`encode`](Self::encode), but appends to `out`.
    ///
    /// # Errors
    ///
    /// As for `encode`. `out` is then as it was.
    pub fn encode_into(&self, value: &Value, out: &mut Vec<u8>) -> Result<()> {
        self.append_checked(out, |out| self.walk().write(&self.plan.root, value, out))
    }

    /// Java's `hashCode`. Sets, maps and `MapWritable`s have one too, though they have no order.
    ///
    /// # Errors
    ///
    /// The schema gives no hash, or the value does not fit it.
    pub fn hash_code(&self, value: &Value) -> Result<i32> {
        self.walk().hash_code(ALL_KEYS, value)
    }

    /// The type's own order.
    ///
    /// # Errors
    ///
    /// It has none. The error says why.
    pub fn comparator(&self) -> Result<DynamicComparator> {
        DynamicComparator::whole(self)
    }

    /// The order and the hash of one of the key's groups.
    ///
    /// # Errors
    ///
    /// There is no such group, or one of its fields has no order.
    pub fn grouping(&self, name: &str) -> Result<DynamicComparator> {
        DynamicComparator::group(self, name)
    }

    /// Prints the value in `bytes` as Hadoop's `toString` does. Where that gives only an address,
    /// and for structs, it prints the content. Control characters in strings are left as they are.
    ///
    /// It writes many small pieces, each whole UTF-8, so `out` should have a buffer.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check), or `out` fails. What came before has then been written.
    #[inline]
    pub fn write_text<W: Write + ?Sized>(&self, bytes: &[u8], out: &mut W) -> Result<()> {
        self.visit_part(bytes, |value| TextPrinter(Out(out)).writable(value))
    }

    /// What [`write_text`](Self::write_text) prints for the value.
    ///
    /// # Errors
    ///
    /// The value does not fit the schema.
    pub fn to_text(&self, value: &Value) -> Result<String> {
        self.print(value, |value, out| TextPrinter(Out(out)).writable(value))
    }

    /// Like [`to_text`](Self::to_text), but appends to `out`.
    ///
    /// # Errors
    ///
    /// As for `to_text`. `out` is then as it was.
    pub fn to_text_into(&self, value: &Value, out: &mut String) -> Result<()> {
        out.push_str(&self.to_text(value)?);
        Ok(())
    }

    #[inline]
    pub(crate) fn walk(&self) -> Walk<'_> {
        Walk::new(&self.plan, &self.settings)
    }

    #[inline]
    fn read_with(
        &self,
        bytes: &[u8],
        limits: Limits,
        notices: Option<&Notices>,
        read: impl FnOnce(Part<'_, '_>) -> Result<Visited>,
    ) -> Result<()> {
        let (walk, input) = (self.walk(), SliceInput::with_limits(bytes, limits));
        let may_have_gaps = self.settings.unknown_as_bytes && !self.plan.scopes.is_empty();
        let gaps = may_have_gaps.then(|| Gaps::new(walk, bytes));
        Reader { walk, input, gaps: gaps.as_ref(), notices }.whole(read)
    }

    /// Checks under other limits, and gives no notices.
    pub(crate) fn check_quietly(&self, bytes: &[u8], limits: Limits) -> Result<()> {
        self.read_with(bytes, limits, None, |value| value.skip())
    }

    /// Appends what `write` gives, if it can be read back.
    #[inline]
    pub(crate) fn append_checked(
        &self,
        out: &mut Vec<u8>,
        write: impl FnOnce(&mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        let (start, limits) = (out.len(), self.settings.limits);
        let mut outcome = write(out);
        let is_surely_readable = self.plan.is_flat && out.len() - start <= limits.length as usize;
        if outcome.is_ok() && !is_surely_readable {
            outcome = self.check_quietly(&out[start..], limits).map_err(Error::in_writing);
        }
        outcome.inspect_err(|_| out.truncate(start))
    }

    /// Prints a value by way of its bytes. It is in memory already, so only the stack limits it.
    pub(crate) fn print(
        &self,
        value: &Value,
        print: impl FnOnce(Part<'_, '_>, &mut Vec<u8>) -> Result<Visited>,
    ) -> Result<String> {
        let (mut bytes, mut text) = (Vec::new(), Vec::new());
        self.walk().write(&self.plan.root, value, &mut bytes)?;
        let limits = Limits {
            length: u32::MAX,
            empty_items: u32::MAX,
            decompressed: u32::MAX,
            depth: self.walk().room,
        };
        self.read_with(&bytes, limits, None, |value| print(value, &mut text))?;
        String::from_utf8(text).map_err(Error::invalid_value)
    }
}

impl fmt::Debug for DynamicType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DynamicType").field(&self.schema).finish()
    }
}
