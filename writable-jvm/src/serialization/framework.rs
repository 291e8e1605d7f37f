//! Java serialization as a `Serialization`.

use std::io::Read;
use std::time::SystemTime;

use writable_core::serialization::{Deserializer, Serialization, Serializer};
use writable_core::{DataInput, Limits, Reader, Result, SliceInput};

use super::decode::Decoder;
use super::encode::write_graph;
use super::graph::{Content, Graph};
use super::jdk::{ReadJdk, WriteJdk};
use super::protocol::{HEADER, first_tag, invalid_data, invalid_value, tag};

/// Hadoop's `JavaSerialization`: each value is a reset and one object, with no stream header.
///
/// | Rust | Java |
/// |---|---|
/// | `String`, and `str` for writing | `String` |
/// | `bool`, `i8`, `u16`, `i16`, `i32`, `i64`, `f32`, `f64` | `Boolean`, `Byte`, `Character`, `Short`, `Integer`, `Long`, `Float`, `Double` |
/// | `SystemTime` | `java.util.Date` |
/// | `Vec<u8>` | `byte[]` |
/// | [`Graph`] | any object, or null |
///
/// ```
/// use writable_core::serialization::Serializer;
/// use writable_jvm::serialization::JavaSerialization;
///
/// let mut bytes = Vec::new();
/// JavaSerialization::new().serialize("hi", &mut bytes)?;
/// assert_eq!(bytes, b"\x79\x74\0\x02hi");
/// # Ok::<(), writable_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct JavaSerialization {
    limits: Limits,
    max_depth: u32,
}

impl JavaSerialization {
    /// Works under the default limits.
    pub const fn new() -> Self {
        Self { limits: Limits::new(), max_depth: 10_000 }
    }

    /// The most bytes in a string, or items in an array, that are read. The default is
    /// 2<sup>29</sup>.
    #[must_use]
    pub const fn max_length(self, length: u32) -> Self {
        Self { limits: self.limits.max_length(length), ..self }
    }

    /// How deeply the objects of a [`Graph`] may nest, when read or written. The default is 10,000.
    /// Depth takes no stack, so any value is safe.
    #[must_use]
    pub const fn max_depth(self, max_depth: u32) -> Self {
        Self { max_depth, ..self }
    }

    /// Reads all that one `ObjectOutputStream` wrote, from its header `ac ed 00 05` on.
    pub fn read_stream(&self, bytes: &[u8]) -> Result<Graph> {
        if bytes.iter().zip(HEADER).any(|(&found, wanted)| found != wanted) {
            let message = "not a Java object stream: it does not start with ac ed 00 05";
            return Err(invalid_data(message).at(0));
        }
        let mut input = SliceInput::with_limits(bytes, self.limits);
        input.skip_bytes(HEADER.len())?;
        Decoder::new(&mut input, self.max_depth).contents_until(bytes.len() as u64)
    }

    /// The bytes from which an `ObjectInputStream` reads the contents of `graph`.
    pub fn write_stream(&self, graph: &Graph) -> Result<Vec<u8>> {
        let mut bytes = HEADER.to_vec();
        write_graph(graph, self.max_depth, &mut bytes)?;
        Ok(bytes)
    }

    fn read_graph<'de>(&self, input: &mut impl DataInput<'de>) -> Result<Graph> {
        let tag = first_tag(input)?;
        Decoder::new(input, self.max_depth).one_object(tag)
    }

    fn read_all<'de, T>(
        &self,
        bytes: &'de [u8],
        read: impl FnOnce(&mut SliceInput<'de>) -> Result<T>,
    ) -> Result<T> {
        SliceInput::with_limits(bytes, self.limits).read_whole(read)
    }
}

impl Default for JavaSerialization {
    fn default() -> Self {
        Self::new()
    }
}

/// The graph must hold one object. It implies no class, so give a file's writer the name.
impl Serializer<Graph> for JavaSerialization {
    fn java_class(&self) -> Option<&str> {
        None
    }

    fn serialize(&self, graph: &Graph, out: &mut Vec<u8>) -> Result<()> {
        if !matches!(graph.contents[..], [Content::Object(_)]) {
            return Err(invalid_value("a key or a value must be a graph of exactly one object"));
        }
        out.push(tag::RESET);
        write_graph(graph, self.max_depth, out)
    }
}

impl Deserializer<'_, Graph> for JavaSerialization {
    fn accept(&self, _class: &str) -> bool {
        true
    }

    fn deserialize(&self, bytes: &[u8]) -> Result<Graph> {
        self.read_all(bytes, |input| self.read_graph(input))
    }
}

impl Serialization<Graph> for JavaSerialization {
    fn deserialize_from(&self, stream: &mut dyn Read) -> Result<Graph> {
        self.read_graph(&mut Reader::with_limits(stream, self.limits))
    }
}

macro_rules! serializer {
    ($type:ty) => {
        impl Serializer<$type> for JavaSerialization {
            fn java_class(&self) -> Option<&str> {
                Some(<$type>::CLASS)
            }

            fn serialize(&self, value: &$type, out: &mut Vec<u8>) -> Result<()> {
                out.push(tag::RESET);
                WriteJdk::write(value, out)
            }
        }
    };
}

macro_rules! serializations {
    ($($type:ty),*) => {$(
        serializer!($type);

        impl Deserializer<'_, $type> for JavaSerialization {
            fn accept(&self, class: &str) -> bool {
                class == <$type>::CLASS
            }

            fn deserialize(&self, bytes: &[u8]) -> Result<$type> {
                self.read_all(bytes, ReadJdk::read)
            }
        }

        impl Serialization<$type> for JavaSerialization {
            fn deserialize_from(&self, stream: &mut dyn Read) -> Result<$type> {
                ReadJdk::read(&mut Reader::with_limits(stream, self.limits))
            }
        }
    )*};
}

serializer!(str);
serializations!(String, bool, i8, u16, i16, i32, i64, f32, f64, SystemTime, Vec<u8>);
