//! Keys whose compared fields are all integers at fixed places, which need no walk.

use std::cmp::Ordering;

use super::ALL_KEYS;
use crate::dynamic::plan::{Layout, Node};
use crate::dynamic::walk::Walk;
use crate::schema::model::Scalar;

/// A key with more integers takes the walk, which is then no great part of the work.
const MAX_PIECES: usize = 32;

pub(super) struct FixedKey {
    /// How many bytes a comparison needs.
    size: usize,
    /// In sort order.
    pieces: Vec<Piece>,
    /// The bits to invert in each word, if the pieces are in wire order and fill whole words.
    word_flips: Option<Vec<u64>>,
}

#[derive(Clone, Copy)]
struct Piece {
    offset: usize,
    width: u8,
    /// The bits to invert, from the top, so that the number sorts as an unsigned one.
    flip: u64,
}

impl Piece {
    /// The number in the top bytes of a word.
    #[inline(always)]
    fn word(self, bytes: &[u8]) -> u64 {
        let bytes = &bytes[self.offset..];
        let word = match bytes.first_chunk() {
            Some(word) => u64::from_be_bytes(*word),
            None => match *bytes {
                [a, b, c, d, ..] => u64::from(u32::from_be_bytes([a, b, c, d])) << 32,
                [a, b, ..] => u64::from(u16::from_be_bytes([a, b])) << 48,
                _ => u64::from(bytes[0]) << 56,
            },
        };
        word ^ self.flip
    }
}

impl FixedKey {
    /// For the first `keys` fields of the root's sort order, if they are such.
    pub(super) fn of(walk: &Walk<'_>, keys: usize) -> Option<Self> {
        let mut key = Self { size: 0, pieces: Vec::new(), word_flips: None };
        key.size = match walk.plan.root {
            Node::Record { layout, .. } if keys != ALL_KEYS => {
                key.add_fields(walk, &walk.plan.layouts[layout], keys, (0, false))?
            }
            ref root => key.add(walk, root, (0, false))?,
        };
        key.word_flips = key.flips_by_word();
        Some(key)
    }

    fn flips_by_word(&self) -> Option<Vec<u64>> {
        let mut flips = Vec::new();
        for piece in &self.pieces {
            if piece.offset != flips.len() {
                return None;
            }
            flips.extend_from_slice(&piece.flip.to_be_bytes()[..piece.width.into()]);
        }
        let (words, []) = flips.as_chunks() else { return None };
        Some(words.iter().map(|&word| u64::from_ne_bytes(word)).collect())
    }

    /// Adds a value that has this offset and direction, and gives its size.
    fn add(&mut self, walk: &Walk<'_>, node: &Node, at: (usize, bool)) -> Option<usize> {
        let (offset, descending) = at;
        let scalar = match node {
            Node::Scalar { scalar, .. } => *scalar,
            Node::Millis => Scalar::I64,
            Node::Meant(meant) if !meant.has_own_order() => return self.add(walk, &meant.wire, at),
            Node::Tuple { items, size: Some(1..) } => {
                let mut end = offset;
                for item in items {
                    end += self.add(&walk.below()?, item, (end, descending))?;
                }
                return Some(end - offset);
            }
            Node::Record { layout, .. } => {
                let layout = &walk.plan.layouts[*layout];
                let size = layout.size.filter(|&size| size > 0)?;
                self.add_fields(&walk.below()?, layout, ALL_KEYS, at)?;
                return Some(size);
            }
            _ => return None,
        };
        let width = scalar.integer_bits().and(scalar.size())?;
        let sign = if scalar.is_unsigned() { 0 } else { 1 << 63 };
        let flip = if descending { !sign } else { sign };
        self.pieces.push(Piece { offset, width: width as u8, flip });
        (self.pieces.len() <= MAX_PIECES).then_some(width)
    }

    /// Gives how far into the struct its first `keys` fields reach.
    fn add_fields(
        &mut self,
        walk: &Walk<'_>,
        layout: &Layout,
        keys: usize,
        (offset, descending): (usize, bool),
    ) -> Option<usize> {
        let (case, mut reach) = (&layout.cases[0], 0);
        if layout.tag.is_some() || layout.version.is_some() || layout.has_links {
            return None;
        }
        for key in case.keys.iter().take(keys) {
            let member = &case.members[key.index];
            let start = member.offset?;
            let at = (offset + start, descending != key.descending);
            reach = reach.max(start + self.add(walk, &member.node, at)?);
        }
        Some(reach)
    }

    /// `None` if a key is cut short.
    #[inline]
    pub(super) fn compare(&self, a: &[u8], b: &[u8]) -> Option<Ordering> {
        if a.len().min(b.len()) < self.size {
            return None;
        }
        for piece in &self.pieces {
            let spare_bits = 64 - 8 * piece.width;
            let (a, b) = (piece.word(a) >> spare_bits, piece.word(b) >> spare_bits);
            if a != b {
                return Some(a.cmp(&b));
            }
        }
        Some(Ordering::Equal)
    }

    #[inline(always)]
    pub(super) fn sort_key(&self, bytes: &[u8], key: &mut Vec<u8>) -> Option<()> {
        if bytes.len() < self.size {
            return None;
        }
        if let Some(flips) = &self.word_flips {
            for (&word, flip) in bytes.as_chunks().0.iter().zip(flips) {
                key.extend_from_slice(&(u64::from_ne_bytes(word) ^ flip).to_ne_bytes());
            }
            return Some(());
        }
        for piece in &self.pieces {
            // A whole word is one store, where a part of one would be a call.
            let end = key.len() + usize::from(piece.width);
            key.extend_from_slice(&piece.word(bytes).to_be_bytes());
            key.truncate(end);
        }
        Some(())
    }
}
