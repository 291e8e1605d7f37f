//! The vocabulary that printing and parsing share. Files hold these words for ever.

use std::fmt::{self, Display, Write};

use crate::schema::model::{Count, Scalar, StringCodec, StringFormat, Tag, Type};

pub(super) const FORMAT_VERSION: &str = "v1";

const fn scalar(scalar: Scalar) -> Type {
    Type::Scalar { scalar, jdk: false }
}

const fn string(format: StringFormat, jdk: bool) -> Type {
    Type::String(StringCodec { format, jdk })
}

/// The types that are one word and never take an argument.
pub(super) static SIMPLE_TYPES: &[(&str, Type)] = &[
    ("null", scalar(Scalar::Null)),
    ("bool", scalar(Scalar::Bool)),
    ("i8", scalar(Scalar::I8)),
    ("i16", scalar(Scalar::I16)),
    ("i32", scalar(Scalar::I32)),
    ("i64", scalar(Scalar::I64)),
    ("u8", scalar(Scalar::U8)),
    ("u16", scalar(Scalar::U16)),
    ("u32", scalar(Scalar::U32)),
    ("u64", scalar(Scalar::U64)),
    ("f32", scalar(Scalar::F32)),
    ("f64", scalar(Scalar::F64)),
    ("vint", scalar(Scalar::VInt)),
    ("vlong", scalar(Scalar::VLong)),
    ("millis", Type::Millis),
    ("text", string(StringFormat::Text, false)),
    ("utf", string(StringFormat::Utf, true)),
    ("int_string", string(StringFormat::IntString, true)),
    ("legacy_utf8", string(StringFormat::LegacyUtf8, false)),
    ("md5_hash", Type::Md5Hash),
    ("gzip_bytes", Type::GzipBytes),
    ("gzip_string", Type::GzipString),
];

/// The other words that start a type.
pub(super) const TYPE_WORDS: &[&str] = &[
    "bytes",
    "list",
    "vlist",
    "set",
    "map",
    "nullable",
    "inverted_nullable",
    "java_lang",
    "two_d_array",
    "primitive_array",
    "map_writable",
    "sorted_map_writable",
    "object_writable",
    "enum_set",
    "compressed",
    "opaque",
    "struct",
    "enum",
];

pub(super) const COUNTS: &[(&str, Count)] = &[
    ("i8", Count::I8),
    ("u8", Count::U8),
    ("i16", Count::I16),
    ("u16", Count::U16),
    ("i32", Count::I32),
    ("vint", Count::VInt),
];

pub(in crate::schema) const TAGS: &[(&str, Tag)] =
    &[("byte", Tag::Byte), ("int", Tag::Int), ("vint", Tag::VInt), ("name", Tag::Name)];

/// The elements of a Java primitive array.
pub(super) const PRIMITIVES: &[(&str, Scalar)] = &[
    ("bool", Scalar::Bool),
    ("i8", Scalar::I8),
    ("u8", Scalar::U8),
    ("i16", Scalar::I16),
    ("u16", Scalar::U16),
    ("i32", Scalar::I32),
    ("i64", Scalar::I64),
    ("f32", Scalar::F32),
    ("f64", Scalar::F64),
];

pub(in crate::schema) fn word_for<T: PartialEq>(
    table: &[(&'static str, T)],
    of: &T,
) -> &'static str {
    table.iter().find(|(_, value)| value == of).map_or("?", |(word, _)| word)
}

pub(super) fn type_words() -> impl Iterator<Item = &'static str> {
    SIMPLE_TYPES.iter().map(|(word, _)| *word).chain(TYPE_WORDS.iter().copied())
}

/// What to write in place of a type's name in Rust or Java.
pub(super) fn meant_by(name: &str) -> Option<&'static str> {
    Some(match name {
        "String" | "string" | "str" => "`text` for a Text, or `utf` for writeUTF",
        "long" | "Long" => "`i64`, or `vlong` for writeVLong",
        "int" | "Integer" => "`i32`, or `vint` for writeVInt",
        "short" | "Short" => "`i16`",
        "byte" | "Byte" => "`i8`",
        "boolean" | "Boolean" => "`bool`",
        "float" | "Float" => "`f32`",
        "double" | "Double" => "`f64`",
        "Option" | "Optional" => "`nullable<T>`",
        "Vec" | "List" | "ArrayList" => "`list<T>`, or `bytes` for a list of bytes",
        "Map" | "HashMap" | "BTreeMap" => "`map<K, V>`",
        "Set" | "HashSet" | "BTreeSet" => "`set<T>`",
        _ => return None,
    })
}

pub(super) fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$' | '.')
}

/// A name, in quotes unless it is a plain ASCII word.
pub(in crate::schema) struct Name<'a>(pub(in crate::schema) &'a str);

impl Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = !self.0.is_empty() && self.0.is_ascii() && self.0.chars().all(is_word_char);
        if is_plain { f.write_str(self.0) } else { Quoted(self.0).fmt(f) }
    }
}

/// A name in quotes, with an escape for all that could break a line or steer a terminal.
pub(super) struct Quoted<'a>(pub(super) &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for c in self.0.chars() {
            match c {
                '"' | '\\' => write!(f, "\\{c}")?,
                _ if c == ' ' || c.is_ascii_graphic() || c.is_alphanumeric() => f.write_char(c)?,
                _ => c.escape_unicode().fmt(f)?,
            }
        }
        f.write_char('"')
    }
}

/// Text for a message, cut short if it is long.
pub(in crate::schema) fn brief(text: impl Display) -> String {
    let mut text = text.to_string();
    if let Some((end, _)) = text.char_indices().nth(160) {
        text.replace_range(end.., "...");
    }
    text
}

/// A name for a message.
pub(in crate::schema) fn shown(name: &str) -> String {
    format!("`{}`", brief(Name(name)))
}
