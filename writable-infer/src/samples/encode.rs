//! The bytes of a sample, as terms.

use writable_core::schema::{Body, Count, Field, NullMark, Scalar, StringFormat, Tag, Type};

use super::Sample;
use crate::layout::Draft;
use crate::machine::{LEAST_SHORTENED, wire};
use crate::terms::{Term, Terms};

struct Encoder<'a> {
    draft: &'a Draft,
    terms: &'a mut Terms,
    bytes: Vec<Term>,
    /// The lengths of the long lists so far that other fields count.
    long_counts: Vec<usize>,
}

/// `None` if a list or a string is too long for its count.
pub(crate) fn encode(
    draft: &Draft,
    terms: &mut Terms,
    ty: &Type,
    sample: &Sample,
) -> Option<Vec<Term>> {
    let mut encoder = Encoder { draft, terms, bytes: Vec::new(), long_counts: Vec::new() };
    encoder.value(ty, sample, None)?;
    Some(encoder.bytes)
}

/// The lengths of the sample's lists that are long enough for [`Draft::shortens_lists`].
pub(crate) fn shortened_lengths(
    draft: &Draft,
    terms: &mut Terms,
    ty: &Type,
    sample: &Sample,
) -> Vec<usize> {
    let mut encoder = Encoder { draft, terms, bytes: Vec::new(), long_counts: Vec::new() };
    if draft.shortens_lists {
        encoder.value(ty, sample, None);
    }
    encoder.long_counts
}

impl Encoder<'_> {
    fn number(&mut self, scalar: Scalar, value: i64) {
        let value = self.terms.int(value);
        self.bytes.extend(wire::of_number(self.terms, scalar, value));
    }

    fn raw(&mut self, bytes: &[u8]) {
        self.bytes.extend(wire::constants(self.terms, bytes));
    }

    fn string(&mut self, format: StringFormat, text: &str) {
        self.bytes.extend(wire::of_string(self.terms, format, text));
    }

    fn count(&mut self, count: Count, length: usize, field: Option<&Field>) -> Option<()> {
        let scalar = match count {
            _ if field.is_some_and(|field| !field.count_from.is_empty()) => {
                self.long_counts.extend((length >= LEAST_SHORTENED).then_some(length));
                return Some(());
            }
            Count::I8 => Scalar::I8,
            Count::U8 => Scalar::U8,
            Count::I16 => Scalar::I16,
            Count::U16 => Scalar::U16,
            Count::VInt => Scalar::VInt,
            Count::Leb128 => Scalar::Leb32,
            Count::Zigzag => Scalar::Zigzag32,
            _ => Scalar::I32,
        };
        (length as i64 <= wire::range(scalar)[1]).then(|| self.number(scalar, length as i64))
    }

    fn tag(&mut self, tag: Tag, number: i32, name: &str) {
        match tag {
            Tag::Name => self.string(StringFormat::Text, name),
            Tag::Utf => self.string(StringFormat::Utf, name),
            Tag::Byte => self.number(Scalar::I8, number.into()),
            Tag::Short => self.number(Scalar::I16, number.into()),
            Tag::VInt => self.number(Scalar::VInt, number.into()),
            _ => self.number(Scalar::I32, number.into()),
        }
    }

    /// `field` is the one that the value is the whole of.
    fn value(&mut self, ty: &Type, sample: &Sample, field: Option<&Field>) -> Option<()> {
        match (ty, sample) {
            (_, Sample::Specimen(bytes)) => self.raw(bytes),
            (_, Sample::Whole { wire, .. }) => self.value(ty, wire, field)?,
            (_, Sample::Number { scalar, value, .. }) => {
                self.bytes.extend(wire::of_number(self.terms, *scalar, *value))
            }
            (Type::Meaning { wire, .. }, _) => self.value(wire, sample, field)?,
            (Type::String(codec), Sample::Text(text)) => self.string(codec.format, text),
            (_, Sample::Text(text)) => {
                self.value(ty, &Sample::Bytes(text.as_bytes().into()), field)?
            }
            (_, Sample::Bytes(bytes)) => {
                if let Type::Bytes(count) | Type::List { count, .. } | Type::Sized { count, .. } =
                    ty
                {
                    self.count(*count, bytes.len(), field)?;
                }
                self.raw(bytes);
            }
            (Type::Nullable { item, mark }, _) => {
                let present = if let Sample::Present(inner) = sample { Some(inner) } else { None };
                match mark {
                    NullMark::MinusOne if present.is_some() => {}
                    NullMark::MinusOne => self.number(Scalar::I32, -1),
                    _ => self.number(
                        Scalar::Bool,
                        (present.is_some() == (*mark == NullMark::Present)).into(),
                    ),
                }
                if let Some(inner) = present {
                    self.value(item, inner, None)?;
                }
            }
            (_, Sample::Items(items)) => {
                let types: Vec<_> = ty.children().into_iter().collect();
                if let Type::List { count, .. }
                | Type::Set { count, .. }
                | Type::Map { count, .. } = ty
                {
                    self.count(*count, items.len() / types.len(), field)?;
                }
                for (item, ty) in items.iter().zip(types.iter().cycle()) {
                    self.value(ty, item, None)?;
                }
                if let Type::Terminated { end, .. } = ty {
                    self.raw(&[*end]);
                }
            }
            (Type::Named(id), Sample::Record(variant, values, own)) => {
                let definition = &self.draft[*id];
                match &definition.body {
                    Body::Struct { version: Some(version), .. } => {
                        self.tag(version.tag, own.unwrap_or(version.current), "")
                    }
                    Body::Struct { .. } => {}
                    Body::Enum { .. } if field.is_some_and(|field| field.tag_from.is_some()) => {}
                    Body::Enum { tag, variants } => {
                        self.tag(*tag, variants[*variant].number, &variants[*variant].name)
                    }
                }
                for (field, value) in definition.variants()[*variant].iter().zip(values) {
                    if let Sample::Present(value) = value {
                        self.value(&super::classes::with_classes(field), value, Some(field))?;
                    }
                }
            }
            _ => return None,
        }
        Some(())
    }
}
