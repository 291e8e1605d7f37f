//! What leads an `ObjectWritable`.

use std::borrow::Cow;

use super::names::{self, NAME, quoted, unknown_class};
use crate::error::{Error, Result};
use crate::io::{DataInput, DataOutput};
use crate::schema::model::{Scalar, hadoop_io};

pub(crate) const STRING: &str = "java.lang.String";
pub(crate) const COMPACT_ARRAY: &str = hadoop_io!("ArrayPrimitiveWritable$Internal");
const WRITABLE: &str = hadoop_io!("Writable");
const NULL_INSTANCE: &str = hadoop_io!("ObjectWritable$NullInstance");

/// The names in front of the payload.
pub(crate) enum Head<'a> {
    Null {
        class: Cow<'a, str>,
    },
    Primitive(Scalar),
    String,
    /// An `ArrayPrimitiveWritable` follows.
    CompactArray,
    /// An int count follows, then each item with a head of its own.
    Array {
        class: Cow<'a, str>,
    },
    Enum {
        class: Cow<'a, str>,
        name: Cow<'a, str>,
    },
    Writable {
        declared: Cow<'a, str>,
        actual: Cow<'a, str>,
    },
}

pub(crate) fn is_interface(class: &str) -> bool {
    class == WRITABLE || class == hadoop_io!("WritableComparable")
}

impl Head<'_> {
    /// The head of an object of this class, if the class alone settles it.
    pub(crate) fn of_class(class: &str) -> Option<Head<'static>> {
        match class {
            STRING => Some(Head::String),
            COMPACT_ARRAY => Some(Head::CompactArray),
            _ if class.starts_with('[') => Some(Head::Array { class: class.to_owned().into() }),
            _ => names::primitive(class).map(Head::Primitive),
        }
    }

    /// Reads a head. `known` says which Writable classes there are.
    pub(crate) fn read<'de>(
        input: &mut impl DataInput<'de>,
        known: impl Fn(&str) -> bool,
    ) -> Result<Head<'static>> {
        let mut name = || Ok::<_, Error>((input.position(), NAME.read(input)?.into_owned()));
        let (_, declared) = name()?;
        if let Some(head) = Self::of_class(&declared) {
            return Ok(head);
        }
        let (start, second) = name()?;
        if second == NULL_INSTANCE {
            Ok(Head::Null { class: name()?.1.into() })
        } else if known(&second) {
            Ok(Head::Writable { declared: declared.into(), actual: second.into() })
        } else if is_constant(&declared, &second) && !known(&declared) {
            Ok(Head::Enum { class: declared.into(), name: second.into() })
        } else {
            Err(unknown_class(&second).at(start))
        }
    }

    pub(crate) fn write(&self, out: &mut impl DataOutput) -> Result<()> {
        let settled = |class| Self::of_class(class).is_some();
        let names: &[&str] = match self {
            Self::Null { class } => &[WRITABLE, NULL_INSTANCE, class],
            Self::Primitive(scalar) => &[names::of_primitive(*scalar)],
            Self::String => &[STRING],
            Self::CompactArray => &[COMPACT_ARRAY],
            Self::Array { class } if class.starts_with('[') => &[class],
            Self::Array { class } => return Err(misnamed(class, "an array")),
            Self::Enum { class, name } if !settled(class) && is_constant(class, name) => {
                &[class, name]
            }
            Self::Enum { class, name } => {
                return Err(misnamed(
                    class,
                    &format!("an enum with the constant {}", quoted(name)),
                ));
            }
            Self::Writable { declared, actual } if !settled(declared) => &[declared, actual],
            Self::Writable { declared, .. } => return Err(misnamed(declared, "a Writable")),
        };
        names.iter().try_for_each(|name| NAME.write(name, out))
    }
}

/// Only Java knows which classes are enums. But the name that follows a Writable is a class: the
/// same again, or one with a package.
fn is_constant(declared: &str, second: &str) -> bool {
    !is_interface(declared) && second != declared && !second.contains('.')
}

#[cold]
fn misnamed(class: &str, what: &str) -> Error {
    Error::invalid_value(format_args!("{} cannot be the class of {what}", quoted(class)))
}
