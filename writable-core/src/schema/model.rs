//! What a schema is made of. Only the derives and this project's own crates see these types.

#![allow(missing_docs)]

/// Spells out the name of a class in `org.apache.hadoop.io`.
macro_rules! hadoop_io {
    ($class:literal) => {
        concat!("org.apache.hadoop.io.", $class)
    };
}
pub(crate) use hadoop_io;

/// An encoding of some data, which fixes its bytes, order and hash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// `jdk` asks for the hash of the boxed Java type, and not of the Writable.
    Scalar {
        scalar: Scalar,
        jdk: bool,
    },
    /// A `java.util.Date`.
    Millis,
    String(StringCodec),
    Bytes(Count),
    List {
        item: Box<Type>,
        count: Count,
    },
    Set {
        item: Box<Type>,
        count: Count,
    },
    Map {
        key: Box<Type>,
        value: Box<Type>,
        count: Count,
    },
    Nullable {
        item: Box<Type>,
        mark: NullMark,
    },
    /// Sorts and hashes like a struct with no attributes.
    Tuple(Vec<Type>),
    /// Sorts and hashes like a list, but has no count on the wire.
    Array {
        item: Box<Type>,
        length: usize,
    },
    Md5Hash,
    TwoDArray(Box<Type>),
    /// `ArrayPrimitiveWritable`, of the given element or of any. `U16` is Java's `char`.
    PrimitiveArray(Option<Scalar>),
    /// `MapWritable` or `SortedMapWritable`. `classes` are those that may be inside besides
    /// Hadoop's self-describing ones.
    MapWritable {
        sorted: bool,
        classes: Vec<Type>,
    },
    /// `classes` as for `MapWritable`.
    ObjectWritable {
        classes: Vec<Type>,
    },
    /// `EnumSetWritable`, of the given fieldless enum or of any.
    EnumSet(Option<DefinitionId>),
    /// `CompressedWritable`: an int size and a zlib stream of the content.
    Compressed(Box<Type>),
    /// `WritableUtils.writeCompressedByteArray`.
    GzipBytes,
    /// `WritableUtils.writeCompressedString`.
    GzipString,
    Named(DefinitionId),
    /// Hand-written, so nothing is known but perhaps its class.
    Opaque(Option<String>),
}

impl Type {
    /// Hadoop's classes whose name says all about their bytes, the most used first. The ids that a
    /// new `MapWritable` gives them follow this order, so it must not change.
    pub(crate) fn self_describing() -> impl Iterator<Item = Self> {
        use Scalar::{Bool, F32, F64, I8, I16, I32, I64, Null, VInt, VLong};
        let string = |format| Self::String(StringCodec { format, jdk: false });
        let scalars = [I32, I64, F32, F64, Bool, Null, I8, I16, VInt, VLong];
        let others = [
            Self::Bytes(Count::I32),
            Self::MapWritable { sorted: false, classes: Vec::new() },
            Self::MapWritable { sorted: true, classes: Vec::new() },
            Self::Md5Hash,
            string(StringFormat::LegacyUtf8),
            Self::PrimitiveArray(None),
            Self::ObjectWritable { classes: Vec::new() },
            Self::EnumSet(None),
        ];
        let scalars = scalars.map(|scalar| Self::Scalar { scalar, jdk: false });
        [string(StringFormat::Text)].into_iter().chain(scalars).chain(others)
    }

    /// The self-describing class with this full name.
    pub(crate) fn of_hadoop_class(class: &str) -> Option<Self> {
        Self::self_describing().find(|known| known.hadoop_class() == Some(class))
    }

    /// The class of Hadoop's own that says all that this type does, if there is one.
    pub fn hadoop_class(&self) -> Option<&'static str> {
        match self {
            Self::Scalar { scalar, jdk: false } if !scalar.is_unsigned() => scalar.java_class(),
            Self::String(StringCodec { format, jdk: false }) => format.java_class(),
            Self::Bytes(count) => count.bytes_class(),
            Self::Md5Hash => Some(hadoop_io!("MD5Hash")),
            Self::PrimitiveArray(_) => Some(hadoop_io!("ArrayPrimitiveWritable")),
            Self::MapWritable { sorted: false, .. } => Some(hadoop_io!("MapWritable")),
            Self::MapWritable { sorted: true, .. } => Some(hadoop_io!("SortedMapWritable")),
            Self::ObjectWritable { .. } => Some(hadoop_io!("ObjectWritable")),
            Self::EnumSet(_) => Some(hadoop_io!("EnumSetWritable")),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Null,
    Bool,
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
    U32,
    U64,
    F32,
    F64,
    VInt,
    VLong,
}

impl Scalar {
    pub const fn is_unsigned(self) -> bool {
        matches!(self, Self::U8 | Self::U16 | Self::U32 | Self::U64)
    }

    /// The Writable with the same bytes.
    pub const fn java_class(self) -> Option<&'static str> {
        Some(match self {
            Self::Null => hadoop_io!("NullWritable"),
            Self::Bool => hadoop_io!("BooleanWritable"),
            Self::I8 | Self::U8 => hadoop_io!("ByteWritable"),
            Self::I16 | Self::U16 => hadoop_io!("ShortWritable"),
            Self::I32 | Self::U32 => hadoop_io!("IntWritable"),
            Self::I64 | Self::U64 => hadoop_io!("LongWritable"),
            Self::F32 => hadoop_io!("FloatWritable"),
            Self::F64 => hadoop_io!("DoubleWritable"),
            Self::VInt => hadoop_io!("VIntWritable"),
            Self::VLong => hadoop_io!("VLongWritable"),
        })
    }
}

/// A string's bytes, and whether it sorts and hashes as a Java `String` (`jdk`) or by those bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StringCodec {
    pub format: StringFormat,
    /// Always true for `Utf` and `IntString`.
    pub jdk: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StringFormat {
    /// A vint length, then UTF-8.
    Text,
    /// An int length, then UTF-8.
    IntString,
    /// A u16 length, then modified UTF-8.
    Utf,
    /// Like `Utf`, but NUL is one byte.
    LegacyUtf8,
}

impl StringFormat {
    pub const fn java_class(self) -> Option<&'static str> {
        match self {
            Self::Text => Some(hadoop_io!("Text")),
            Self::LegacyUtf8 => Some(hadoop_io!("UTF8")),
            Self::IntString | Self::Utf => None,
        }
    }
}

/// How a length or a number of items is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    I8,
    U8,
    I16,
    U16,
    I32,
    VInt,
}

impl Count {
    pub(crate) const fn bytes_class(self) -> Option<&'static str> {
        if matches!(self, Self::I32) { Some(hadoop_io!("BytesWritable")) } else { None }
    }
}

/// How a null is told from a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NullMark {
    /// A boolean that is true before a value.
    Present,
    /// A boolean that is true for null.
    Absent,
    /// -1 in place of the int length that the value starts with.
    MinusOne,
}

/// How an enum's variant or a struct's version is written. A version is never a `Name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Byte,
    Int,
    VInt,
    /// The variant's name as a `Text`.
    Name,
}

/// An index into a schema's definitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DefinitionId(pub usize);

/// A struct or an enum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    /// Unique within the schema, which `java_class` need not be.
    pub name: String,
    pub java_class: String,
    pub body: Body,
    /// `None` if the type does not derive `RawComparable`.
    pub order: Option<Order>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Body {
    Struct { version: Option<Version>, fields: Vec<Field> },
    Enum { tag: Tag, variants: Vec<Variant> },
}

/// Writes `current`, and reads from `oldest` to `current`. A byte is read as unsigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    pub tag: Tag,
    pub oldest: i32,
    pub current: i32,
}

/// A field that is on the wire in some version. Fields are listed in wire order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// A number, in a tuple struct or variant.
    pub name: String,
    pub ty: Type,
    /// The first version that has it.
    pub since: Option<i32>,
    /// The last version that has it.
    pub until: Option<i32>,
}

impl Field {
    pub fn new(name: &str, ty: Type, since: Option<i32>, until: Option<i32>) -> Self {
        Self { name: name.to_owned(), ty, since, until }
    }

    pub fn is_in(&self, version: i32) -> bool {
        self.since.is_none_or(|since| since <= version)
            && self.until.is_none_or(|until| version <= until)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    /// What `Tag::Name` writes.
    pub name: String,
    /// What the other tags write (a byte: its low 8 bits), and what variants sort by.
    pub number: i32,
    pub fields: Vec<Field>,
}

impl Variant {
    pub fn new(name: &str, number: i32, fields: Vec<Field>) -> Self {
        Self { name: name.to_owned(), number, fields }
    }
}

/// How a struct or an enum sorts and hashes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    /// The compared fields: one list for a struct, or one for each variant of an enum. A
    /// variant's are in wire order and ascending.
    pub keys: Vec<Vec<SortField>>,
    pub groups: Vec<Group>,
    pub hash: HashRule,
}

impl Order {
    pub fn new(keys: &[&[SortField]], groups: &[(&str, usize)], hash: HashRule) -> Self {
        let keys = keys.iter().map(|fields| fields.to_vec()).collect();
        let groups = groups.iter().map(|&(name, length)| Group { name: name.to_owned(), length });
        Self { keys, groups: groups.collect(), hash }
    }
}

/// The hash starts at `seed` and takes `hash * multiplier + next` over the variant, if any, and
/// then the hashes of the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HashRule {
    pub seed: i32,
    pub multiplier: i32,
    /// The places on the wire of a struct's hashed fields, if it lists them.
    pub fields: Option<Vec<usize>>,
    /// Whether a variant gives the `String.hashCode` of its name, and not its number.
    pub by_name: bool,
}

impl HashRule {
    pub fn new(seed: i32, multiplier: i32, fields: Option<&[usize]>, by_name: bool) -> Self {
        Self { seed, multiplier, fields: fields.map(<[usize]>::to_vec), by_name }
    }

    /// An enum starts at 0, so that a variant with no fields hashes as Java's `ordinal()`.
    pub fn default_for(is_enum: bool) -> Self {
        Self::new(if is_enum { 0 } else { 17 }, 31, None, false)
    }

    /// The places of the fields to hash, in turn. `group` is the length of a group, whose hash is
    /// always over its own fields.
    pub fn places<'a>(
        &'a self,
        keys: &'a [SortField],
        group: Option<usize>,
    ) -> impl Iterator<Item = usize> + 'a {
        let (listed, sorted) = match (&self.fields, group) {
            (Some(listed), None) => (&listed[..], &[][..]),
            _ => (&[][..], &keys[..group.unwrap_or(keys.len())]),
        };
        listed.iter().copied().chain(sorted.iter().map(|key| key.index))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SortField {
    /// The field's place in wire order.
    pub index: usize,
    pub descending: bool,
}

/// The first `length` fields of a struct's sort order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub name: String,
    pub length: usize,
}
