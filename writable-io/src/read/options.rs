//! What a reader's builder has been told.

use std::any::type_name;

use writable_core::RawComparator;
use writable_core::serialization::Deserializer;

use crate::codec::{Codec, Coder};
use crate::error::{Error, ErrorKind, Result};
use crate::format::DEFAULT_SIZE_LIMIT;
use crate::header::{Header, Part};

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub(super) max_size: usize,
    pub(super) salvage: bool,
    pub(super) check_class: bool,
    pub(super) check_schema: bool,
    pub(super) codecs: Vec<Codec>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            max_size: DEFAULT_SIZE_LIMIT,
            salvage: false,
            check_class: true,
            check_schema: true,
            codecs: Vec::new(),
        }
    }
}

impl Options {
    /// The user's own codec for a class goes before ours.
    pub(super) fn coder(&self, named: &Codec) -> Result<Box<dyn Coder>> {
        self.codecs.iter().rfind(|codec| *codec == named).unwrap_or(named).coder()
    }

    /// Checks that a file's records can be read as `K` and `V`.
    pub(crate) fn check_types<'de, K, V>(
        &self,
        header: &Header,
        keys: &impl Deserializer<'de, K>,
        values: &impl Deserializer<'de, V>,
    ) -> Result<()> {
        self.check_type(header, Part::Key, keys)?;
        self.check_type(header, Part::Value, values)
    }

    /// Checks that a sorted file can be searched with `comparator`, as far as both tell.
    pub(crate) fn check_order(
        &self,
        header: &Header,
        comparator: &impl RawComparator,
    ) -> Result<()> {
        match comparator.key_schema().filter(|_| self.check_schema) {
            Some(keys) => header.check_sorted_as(&keys),
            None => Ok(()),
        }
    }

    fn check_type<'de, T>(
        &self,
        header: &Header,
        part: Part,
        deserializer: &impl Deserializer<'de, T>,
    ) -> Result<()> {
        let (name, class, rust) = (part.name(), header.class(part), type_name::<T>());
        if self.check_class && !deserializer.accept(class) {
            let message =
                format_args!("the {name} class is {class:?}, which `{rust}` does not read");
            return Err(Error::new(ErrorKind::ClassMismatch, message));
        }
        match deserializer.schema().filter(|_| self.check_schema) {
            Some(reader) => header.check_read_by(part, &reader, rust),
            None => Ok(()),
        }
    }
}
