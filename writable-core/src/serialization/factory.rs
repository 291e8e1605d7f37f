use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::Serialization;
use crate::compare::{RawComparator, WritableComparator};
use crate::traits::{Native, RawComparable};
use crate::wire::{LegacyUtf8, VInt, VLong};

/// Finds a serialization or a comparator by a Java class name that is known only at run time.
///
/// It is a plain value: nothing is registered for the whole process.
///
/// ```
/// use writable_core::serialization::{SerializationFactory, WritableSerialization};
///
/// let mut factory = SerializationFactory::new();
/// factory.register::<String>(WritableSerialization::new());
///
/// let text = factory.get::<String>("org.apache.hadoop.io.Text").unwrap();
/// assert_eq!(text.deserialize(b"\x02hi")?, "hi");
/// assert!(factory.get::<String>("java.lang.String").is_none());
///
/// let order = factory.comparator("org.apache.hadoop.io.Text").unwrap();
/// assert!(order.compare_bytes(b"\x02aa", b"\x01b").is_lt());
/// # Ok::<(), writable_core::Error>(())
/// ```
#[derive(Clone)]
pub struct SerializationFactory {
    /// Each is a `Shared<T>`, for its own `T`.
    serializations: Vec<Arc<dyn Any + Send + Sync>>,
    comparators: BTreeMap<String, Arc<dyn RawComparator>>,
}

type Shared<T> = Arc<dyn Serialization<T> + Send + Sync>;

impl SerializationFactory {
    /// A factory with no serializations, and with the comparators of Hadoop's own key classes.
    pub fn new() -> Self {
        let mut factory = Self { serializations: Vec::new(), comparators: BTreeMap::new() };
        factory.define_hadoops::<(), Native>("NullWritable");
        factory.define_hadoops::<bool, Native>("BooleanWritable");
        factory.define_hadoops::<i8, Native>("ByteWritable");
        factory.define_hadoops::<i16, Native>("ShortWritable");
        factory.define_hadoops::<i32, Native>("IntWritable");
        factory.define_hadoops::<i64, Native>("LongWritable");
        factory.define_hadoops::<i32, VInt>("VIntWritable");
        factory.define_hadoops::<i64, VLong>("VLongWritable");
        factory.define_hadoops::<f32, Native>("FloatWritable");
        factory.define_hadoops::<f64, Native>("DoubleWritable");
        factory.define_hadoops::<String, Native>("Text");
        factory.define_hadoops::<String, LegacyUtf8>("UTF8");
        factory.define_hadoops::<Vec<u8>, Native>("BytesWritable");
        factory.define_hadoops::<[u8; 16], Native>("MD5Hash");
        factory
    }

    fn define_hadoops<T: RawComparable<E> + 'static, E: 'static>(&mut self, name: &str) {
        self.define(format!("org.apache.hadoop.io.{name}"), WritableComparator::<T, E>::new());
    }

    /// Adds a serialization for `T` after those already there, like an entry of
    /// `io.serializations`.
    pub fn register<T: 'static>(
        &mut self,
        serialization: impl Serialization<T> + Send + Sync + 'static,
    ) -> &mut Self {
        let shared: Shared<T> = Arc::new(serialization);
        self.serializations.push(Arc::new(shared));
        self
    }

    /// The first serialization registered for `T` that accepts `class`.
    pub fn get<T: 'static>(&self, class: &str) -> Option<Arc<dyn Serialization<T> + Send + Sync>> {
        let mut candidates =
            self.serializations.iter().filter_map(|entry| entry.downcast_ref::<Shared<T>>());
        candidates.find(|serialization| serialization.accept(class)).cloned()
    }

    /// Sets or replaces the comparator of a class, like `WritableComparator.define`.
    pub fn define(
        &mut self,
        class: impl Into<String>,
        comparator: impl RawComparator + 'static,
    ) -> &mut Self {
        self.comparators.insert(class.into(), Arc::new(comparator));
        self
    }

    /// The comparator of the class that has this full name.
    pub fn comparator(&self, class: &str) -> Option<Arc<dyn RawComparator>> {
        self.comparators.get(class).cloned()
    }
}

impl Default for SerializationFactory {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for SerializationFactory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SerializationFactory")
            .field("serializations", &self.serializations.len())
            .field("comparators", &self.comparators.keys())
            .finish()
    }
}
