//! The containers that can hold one another, as data.

use std::borrow::Borrow;
use std::fmt;

use super::enum_set::EnumSetWritable;
use super::md5::Md5Hash;
use super::primitive_array::ArrayPrimitiveWritable;
use crate::Text;
use crate::wire::framing::class_table::ClassTable;
use crate::wire::{LegacyUtf8, VInt, VLong};

// The order of the classes with no fixed id is that of `Type::self_describing`: it sets their ids.
crate::classes! {
    /// A value of any of Hadoop's self-describing classes, inside a [`MapWritable`] or an
    /// [`ObjectWritable`]. To add classes of your own, see [`classes!`](crate::classes).
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub enum AnyWritable {
        /// `Text`.
        Text(Text),
        /// `IntWritable`.
        Int(i32),
        /// `LongWritable`.
        Long(i64),
        /// `FloatWritable`.
        Float(f32),
        /// `DoubleWritable`.
        Double(f64),
        /// `BooleanWritable`.
        Boolean(bool),
        /// `NullWritable`.
        Null(()),
        /// `ByteWritable`.
        Byte(i8),
        /// `ShortWritable`.
        Short(i16),
        /// `VIntWritable`.
        VarInt(i32 as VInt),
        /// `VLongWritable`.
        VarLong(i64 as VLong),
        /// `BytesWritable`.
        Bytes(Vec<u8>),
        /// `MapWritable`.
        Map(MapWritable),
        /// `SortedMapWritable`.
        SortedMap(MapWritable as SortedMapWritable),
        /// `MD5Hash`.
        Md5(Md5Hash),
        /// `UTF8`.
        Utf8(String as LegacyUtf8),
        /// `ArrayPrimitiveWritable`.
        PrimitiveArray(ArrayPrimitiveWritable),
        /// `ObjectWritable`.
        Object(Box<ObjectWritable>),
        /// `EnumSetWritable`.
        EnumSet(EnumSetWritable),
    }
}

macro_rules! any_from {
    ($($variant:ident: $($source:ty),*;)*) => {$($(
        impl From<$source> for AnyWritable {
            fn from(source: $source) -> Self {
                Self::$variant(source.into())
            }
        }
    )*)*};
}

any_from! {
    Text: &str, String, Text;
    Boolean: bool;
    Byte: i8;
    Short: i16;
    Int: i32;
    Long: i64;
    Float: f32;
    Double: f64;
    Bytes: Vec<u8>;
    Map: MapWritable;
}

/// Hadoop's `MapWritable`, whose keys and values each name their class.
///
/// As an encoding, `#[writable(with = MapWritable)]` fits a `HashMap` or a `BTreeMap`, which is
/// written in the order of its keys.
///
/// As a type, it keeps its entries in order and remembers the class ids that it was read with, so it
/// is written back byte for byte. Look-ups go through all the entries, and `==` heeds their order.
/// A key may be there twice, in which case the last counts, as in Java.
///
/// Either way, keys and values are [`Classes`](super::Classes).
///
/// ```
/// use writable_core::hadoop::{AnyWritable, MapWritable};
///
/// let map: MapWritable = writable_core::from_slice(b"\0\0\0\0\x01\x8c\x01k\x85\0\0\0\x07")?;
/// assert_eq!(map.get(&"k".into()), Some(&AnyWritable::Int(7)));
/// # Ok::<(), writable_core::Error>(())
/// ```
#[derive(Clone)]
pub struct MapWritable<K = AnyWritable, V = AnyWritable> {
    pub(super) entries: Vec<(K, V)>,
    pub(super) table: ClassTable,
}

/// Hadoop's `SortedMapWritable`, as an encoding: the bytes of [`MapWritable`] under another class.
///
/// It fits a `HashMap` or a `BTreeMap`, which is written in the order of its keys, and a
/// `MapWritable`, which is written in its own order.
#[derive(Debug)]
pub enum SortedMapWritable {}

impl<K, V> MapWritable<K, V> {
    /// An empty map.
    pub fn new() -> Self {
        Self::from_iter([])
    }

    /// The value of a key.
    pub fn get<Q: PartialEq + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.entries.iter().rfind(|entry| entry.0.borrow() == key).map(|entry| &entry.1)
    }

    /// Sets the value of a key, and gives the one that it had. A new key goes last.
    pub fn insert(&mut self, key: K, value: V) -> Option<V>
    where
        K: PartialEq,
    {
        if let Some(entry) = self.entries.iter_mut().rfind(|entry| entry.0 == key) {
            return Some(std::mem::replace(&mut entry.1, value));
        }
        self.entries.push((key, value));
        None
    }

    /// The keys and values.
    pub fn entries(&self) -> &[(K, V)] {
        &self.entries
    }

    /// The keys and values, to change them.
    pub fn entries_mut(&mut self) -> &mut Vec<(K, V)> {
        &mut self.entries
    }
}

impl<K, V> Default for MapWritable<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K, V> FromIterator<(K, V)> for MapWritable<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self { entries: entries.into_iter().collect(), table: ClassTable::default() }
    }
}

impl<K, V> IntoIterator for MapWritable<K, V> {
    type Item = (K, V);
    type IntoIter = std::vec::IntoIter<(K, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

impl<K: PartialEq, V: PartialEq> PartialEq for MapWritable<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl<K: Eq, V: Eq> Eq for MapWritable<K, V> {}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for MapWritable<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.entries.iter().map(|(key, value)| (key, value))).finish()
    }
}

/// Hadoop's `ObjectWritable`: a Java value and the name of its declared class.
///
/// `C` is the [`Classes`](super::Classes) that a Writable inside may have.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ObjectWritable<C = AnyWritable> {
    /// A null.
    Null {
        /// The declared class, such as `java.lang.String`.
        class: String,
    },
    /// A `boolean`.
    Boolean(bool),
    /// A `byte`.
    Byte(i8),
    /// A `char`.
    Char(u16),
    /// A `short`.
    Short(i16),
    /// An `int`.
    Int(i32),
    /// A `long`.
    Long(i64),
    /// A `float`.
    Float(f32),
    /// A `double`.
    Double(f64),
    /// A `String`. One over 65,535 bytes is an error, where Hadoop cuts it.
    String(String),
    /// A constant of an enum.
    Enum {
        /// The enum's class.
        class: String,
        /// The constant's name.
        name: String,
    },
    /// An array, each item of which names its class again.
    Array {
        /// The array's class, such as `[I` or `[Ljava.lang.String;`.
        class: String,
        /// The items.
        items: Vec<Self>,
    },
    /// An array of primitives, as `writeObject` writes it when it may use compact arrays.
    CompactArray(ArrayPrimitiveWritable),
    /// A Writable.
    Instance {
        /// The declared class: the value's own, or one that it extends or implements.
        class: String,
        /// The value.
        value: C,
    },
}
