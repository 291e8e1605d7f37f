//! Prints a schema.

use std::fmt::{self, Display, Formatter};

use super::words::{
    COUNTS, FORMAT_VERSION, Name, PRIMITIVES, Quoted, SIMPLE_TYPES, TAGS, type_words, word_for,
};
use crate::schema::Schema;
use crate::schema::model::{
    Body, Count, Definition, DefinitionId, Field, HashRule, NullMark, Order, SortField,
    StringCodec, StringFormat, Tag, Type, Variant, Version,
};

/// The text form: one line, or several with `{:#}`.
impl Display for Schema {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let printer = Printer { schema: self, pretty: f.alternate() };
        write!(f, "{FORMAT_VERSION}{}", printer.gap("\n"))?;
        let own = match self.root() {
            Type::Named(id) => printer.definition(f, &self[*id]).map(|()| Some(id.0))?,
            other => printer.ty(f, other).map(|()| None)?,
        };
        for (index, definition) in self.definitions().iter().enumerate() {
            if own != Some(index) {
                f.write_str(if printer.pretty { "\n\n" } else { "; " })?;
                printer.definition(f, definition)?;
            }
        }
        Ok(())
    }
}

/// A type on one line, with only the names of its structs and enums.
pub(in crate::schema) fn type_text<'a>(schema: &'a Schema, ty: &'a Type) -> impl Display + 'a {
    fmt::from_fn(move |f| Printer { schema, pretty: false }.ty(f, ty))
}

/// `order(a, desc(b))`.
pub(in crate::schema) fn order_text<'a>(
    keys: &'a [SortField],
    fields: &'a [Field],
) -> impl Display + 'a {
    fmt::from_fn(move |f| {
        enclosed(f, ["order(", ")"], keys, |f, key| match Name(&fields[key.index].name) {
            name if key.descending => write!(f, "desc({name})"),
            name => name.fmt(f),
        })
    })
}

fn enclosed<T>(
    f: &mut Formatter<'_>,
    [open, close]: [&str; 2],
    items: impl IntoIterator<Item = T>,
    mut print: impl FnMut(&mut Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    f.write_str(open)?;
    for (position, item) in items.into_iter().enumerate() {
        f.write_str(if position == 0 { "" } else { ", " })?;
        print(f, item)?;
    }
    f.write_str(close)
}

/// The name of a definition, which must not look like a built-in type.
fn type_name(f: &mut Formatter<'_>, name: &str) -> fmt::Result {
    if type_words().any(|word| word == name) { Quoted(name).fmt(f) } else { Name(name).fmt(f) }
}

#[derive(Clone, Copy)]
struct Printer<'s> {
    schema: &'s Schema,
    pretty: bool,
}

impl Printer<'_> {
    fn gap(self, pretty: &'static str) -> &'static str {
        if self.pretty { pretty } else { " " }
    }

    fn ty(self, f: &mut Formatter<'_>, ty: &Type) -> fmt::Result {
        let simple = |ty| word_for(SIMPLE_TYPES, &ty);
        match ty {
            &Type::Scalar { scalar, jdk: true } => {
                write!(f, "java_lang<{}>", simple(Type::Scalar { scalar, jdk: false }))
            }
            &Type::String(StringCodec {
                format: format @ (StringFormat::Text | StringFormat::LegacyUtf8),
                jdk: true,
            }) => {
                write!(f, "java_lang<{}>", simple(Type::String(StringCodec { format, jdk: false })))
            }
            Type::Scalar { .. }
            | Type::String(_)
            | Type::Millis
            | Type::Md5Hash
            | Type::GzipBytes
            | Type::GzipString => f.write_str(word_for(SIMPLE_TYPES, ty)),
            Type::Bytes(Count::I32) => f.write_str("bytes"),
            Type::Bytes(count) => write!(f, "bytes<{}>", word_for(COUNTS, count)),
            Type::List { item, count } => self.counted(f, "list<", &[item], *count),
            Type::Set { item, count } => self.counted(f, "set<", &[item], *count),
            Type::Map { key, value, count } => self.counted(f, "map<", &[key, value], *count),
            Type::Nullable { item, mark } => match mark {
                NullMark::Present => self.types(f, ["nullable<", ">"], [&**item]),
                NullMark::Absent => self.types(f, ["inverted_nullable<", ">"], [&**item]),
                NullMark::MinusOne => self.types(f, ["nullable<", ", -1>"], [&**item]),
            },
            Type::Tuple(types) => self.types(f, ["(", ")"], types),
            Type::Array { item, length } => {
                self.types(f, ["[", &format!("; {length}]")], [&**item])
            }
            Type::TwoDArray(item) => self.types(f, ["two_d_array<", ">"], [&**item]),
            Type::Compressed(item) => self.types(f, ["compressed<", ">"], [&**item]),
            Type::PrimitiveArray(None) => f.write_str("primitive_array"),
            Type::PrimitiveArray(Some(of)) => {
                write!(f, "primitive_array<{}>", word_for(PRIMITIVES, of))
            }
            Type::MapWritable { sorted: false, classes } => {
                self.container(f, "map_writable", classes)
            }
            Type::MapWritable { sorted: true, classes } => {
                self.container(f, "sorted_map_writable", classes)
            }
            Type::ObjectWritable { classes } => self.container(f, "object_writable", classes),
            Type::EnumSet(None) => f.write_str("enum_set"),
            Type::EnumSet(Some(id)) => self.types(f, ["enum_set<", ">"], [&Type::Named(*id)]),
            Type::Named(id) => self.reference(f, *id),
            Type::Opaque(None) => f.write_str("opaque"),
            Type::Opaque(Some(class)) => write!(f, "opaque<{}>", Name(class)),
        }
    }

    fn reference(self, f: &mut Formatter<'_>, id: DefinitionId) -> fmt::Result {
        type_name(f, &self.schema[id].name)
    }

    fn types<'a>(
        self,
        f: &mut Formatter<'_>,
        brackets: [&str; 2],
        types: impl IntoIterator<Item = &'a Type>,
    ) -> fmt::Result {
        enclosed(f, brackets, types, |f, ty| self.ty(f, ty))
    }

    fn counted(
        self,
        f: &mut Formatter<'_>,
        open: &str,
        types: &[&Type],
        count: Count,
    ) -> fmt::Result {
        self.types(f, [open, ""], types.iter().copied())?;
        if count == Count::I32 {
            f.write_str(">")
        } else {
            write!(f, ", {}>", word_for(COUNTS, &count))
        }
    }

    fn container(self, f: &mut Formatter<'_>, word: &str, classes: &[Type]) -> fmt::Result {
        f.write_str(word)?;
        if classes.is_empty() { Ok(()) } else { self.types(f, ["<", ">"], classes) }
    }

    fn definition(self, f: &mut Formatter<'_>, definition: &Definition) -> fmt::Result {
        let Definition { name, java_class, body, order } = definition;
        let keys = |variant: usize| order.as_ref().map(|order| order.keys[variant].as_slice());
        f.write_str(if matches!(body, Body::Enum { .. }) { "enum " } else { "struct " })?;
        type_name(f, name)?;
        match body {
            Body::Struct { fields, .. } => self.fields(f, fields, keys(0))?,
            Body::Enum { variants, .. } => self.braces(f, variants.len(), |f, index| {
                let implied =
                    index.checked_sub(1).map_or(0, |last| i64::from(variants[last].number) + 1);
                self.variant(f, &variants[index], implied, keys(index))
            })?,
        }
        let gap = self.gap("\n");
        if java_class != name {
            write!(f, "{gap}java_class = {}", Name(java_class))?;
        }
        match body {
            Body::Struct { version: None, .. } => {}
            Body::Struct { version: Some(version), .. } => self.version(f, *version)?,
            Body::Enum { tag, .. } => write!(f, "{gap}tag = {}", word_for(TAGS, tag))?,
        }
        order.as_ref().map_or(Ok(()), |order| self.order(f, order, body))
    }

    fn braces(
        self,
        f: &mut Formatter<'_>,
        count: usize,
        print: impl Fn(&mut Formatter<'_>, usize) -> fmt::Result,
    ) -> fmt::Result {
        f.write_str(" {")?;
        for index in 0..count {
            f.write_str(self.gap("\n    "))?;
            print(f, index)?;
            f.write_str(if self.pretty || index + 1 < count { "," } else { "" })?;
        }
        write!(f, "{}}}", if count == 0 { "" } else { self.gap("\n") })
    }

    fn variant(
        self,
        f: &mut Formatter<'_>,
        variant: &Variant,
        implied_number: i64,
        keys: Option<&[SortField]>,
    ) -> fmt::Result {
        Name(&variant.name).fmt(f)?;
        if !variant.fields.is_empty() {
            Self { pretty: false, ..self }.fields(f, &variant.fields, keys)?;
        }
        if i64::from(variant.number) != implied_number {
            write!(f, " = {}", variant.number)?;
        }
        Ok(())
    }

    fn fields(
        self,
        f: &mut Formatter<'_>,
        fields: &[Field],
        keys: Option<&[SortField]>,
    ) -> fmt::Result {
        let mut ignored = vec![keys.is_some(); fields.len()];
        keys.into_iter().flatten().for_each(|key| ignored[key.index] = false);
        let after_name = |f: &mut Formatter<'_>, index: usize| {
            let Field { ty, since, until, .. } = &fields[index];
            self.ty(f, ty)?;
            since.map_or(Ok(()), |since| write!(f, " since = {since}"))?;
            until.map_or(Ok(()), |until| write!(f, " until = {until}"))?;
            f.write_str(if ignored[index] { " ignore" } else { "" })
        };
        let is_tuple =
            fields.iter().enumerate().all(|(index, field)| field.name == index.to_string());
        if is_tuple && !fields.is_empty() {
            return enclosed(f, ["(", ")"], 0..fields.len(), after_name);
        }
        self.braces(f, fields.len(), |f, index| {
            write!(f, "{}: ", Name(&fields[index].name))?;
            after_name(f, index)
        })
    }

    fn version(
        self,
        f: &mut Formatter<'_>,
        Version { tag, oldest, current }: Version,
    ) -> fmt::Result {
        write!(f, "{}version = {current}", self.gap("\n"))?;
        if oldest != 0 {
            write!(f, " oldest = {oldest}")?;
        }
        if tag != Tag::Byte {
            write!(f, " version_as = {}", word_for(TAGS, &tag))?;
        }
        Ok(())
    }

    fn order(self, f: &mut Formatter<'_>, order: &Order, body: &Body) -> fmt::Result {
        let Order { keys, groups, hash } = order;
        let gap = self.gap("\n");
        match body {
            Body::Enum { .. } => write!(f, "{gap}order")?,
            Body::Struct { fields, .. } => {
                write!(f, "{gap}{}", order_text(&keys[0], fields))?;
                for group in groups {
                    write!(f, "{gap}group({}", Name(&group.name))?;
                    let names =
                        keys[0][..group.length].iter().map(|key| Name(&fields[key.index].name));
                    enclosed(f, ["(", "))"], names, |f, name| name.fmt(f))?;
                }
            }
        }
        if *hash == HashRule::default_for(matches!(body, Body::Enum { .. })) {
            return Ok(());
        }
        write!(f, "{gap}hash(seed = {}, multiplier = {}", hash.seed, hash.multiplier)?;
        if let (Some(places), Body::Struct { fields, .. }) = (&hash.fields, body) {
            enclosed(f, [", fields(", ")"], places, |f, &place| Name(&fields[place].name).fmt(f))?;
        }
        f.write_str(if hash.by_name { ", name)" } else { ")" })
    }
}
