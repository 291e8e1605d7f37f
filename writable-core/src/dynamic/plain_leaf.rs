//! Keys and values that are one string or number. Most are, and a walk takes longer to set up than
//! to read them.

use super::plan::Node;
use crate::io::SliceInput;
use crate::limits::Limits;
use crate::schema::model::Count;
use crate::wire::length::Length;

/// The way to the content of such a value.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct PlainLeaf {
    prefix: Prefix,
    /// The sizes that the value may have, with its prefix.
    least: usize,
    most: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Prefix {
    None,
    VInt,
    Int,
}

impl PlainLeaf {
    /// For a type that needs a walk.
    pub const NEVER: Self = Self { prefix: Prefix::None, least: 1, most: 0 };

    pub(super) fn of(root: &Node, limits: Limits) -> Self {
        let length = match *root {
            Node::Scalar { scalar, .. } => {
                let Some(size) = scalar.size() else { return Self::NEVER };
                return Self { prefix: Prefix::None, least: size, most: size };
            }
            Node::String(text) if text.codec.is_plain_utf8() => text.length,
            Node::Bytes(length) => length,
            _ => return Self::NEVER,
        };
        let prefix = match length {
            Length::Prefix(Count::VInt) => Prefix::VInt,
            Length::Prefix(Count::I32) => Prefix::Int,
            _ => return Self::NEVER,
        };
        Self { prefix, least: 0, most: limits.length as usize }
    }

    /// The bytes after any length. With `None`, only a walk can tell whether the value is sound.
    #[inline(always)]
    pub fn content(self, bytes: &[u8]) -> Option<&[u8]> {
        if bytes.len() < self.least || bytes.len() > self.most {
            return None;
        }
        let input = &mut SliceInput::new(bytes);
        let length = match self.prefix {
            Prefix::None => bytes.len(),
            Prefix::VInt => Count::VInt.take(input)?,
            Prefix::Int => Count::I32.take(input)?,
        };
        Some(input.remaining()).filter(|content| content.len() == length)
    }
}
