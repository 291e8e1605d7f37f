//! Copying a reader's records, without compressing again what needs no change.

use std::io::{Read, Write};
use std::ops::Range;

use super::raw::{Body, RawWriter};
use crate::codec::Codec;
use crate::error::{InFile, Result};
use crate::flight::Spares;
use crate::format::Layout;
use crate::read::{Batch, Done, ParallelReader, RawReader};

/// What the writer takes as it is stored.
struct Wanted {
    layout: Layout,
    /// Nothing, if a level is set: then the user wants to compress afresh.
    codec: Option<Codec>,
    block_size: usize,
    max_size: usize,
}

/// The records of a batch, back to back.
struct Copied {
    bytes: Vec<u8>,
    items: Vec<Item>,
}

/// Each has its lengths in [`Copied::bytes`].
enum Item {
    Record { key: u32, value: u32 },
    CompressedRecord { key: u32, value: u32 },
    Block(u32),
}

impl<W: Write> RawWriter<W> {
    /// Appends every record that `reader` has left, and gives their number. Their classes are not
    /// checked.
    ///
    /// All are decompressed, on this many `threads`, so that damage is noticed. But a value or a
    /// block that has this writer's layout and codec is written as it was stored, unless the codec
    /// has a level or the block is far from the writer's block size. `progress` hears of each batch.
    ///
    /// # Errors
    ///
    /// The reader's first, or as [`append_raw`](Self::append_raw).
    pub fn append_all<R: Read>(
        &mut self,
        reader: RawReader<R>,
        threads: usize,
        mut progress: impl FnMut(&Done<()>),
    ) -> Result<u64> {
        let wanted = self.wanted();
        let (spares, mut records) = (Spares::default(), 0);
        let take = |done: Done<Copied>| -> Result<()> {
            let Done { output, input, records: added, position, is_last, skipped, notes } = done;
            self.append_copied(&output).in_file(self.path())?;
            spares.give(output.bytes);
            records += added;
            progress(&Done {
                output: (),
                input,
                records: added,
                position,
                is_last,
                skipped,
                notes,
            });
            Ok(())
        };
        let parallel = ParallelReader::new().threads(threads);
        parallel.run([Ok(reader)], || (), |(), batch| wanted.copy(batch, spares.take()), take)?;
        Ok(records)
    }

    fn wanted(&self) -> Wanted {
        let (block_size, max_size) = match &self.body {
            Body::Records(records) => (0, records.max_size),
            Body::Blocks(blocks) => (blocks.block_size, blocks.max_size),
        };
        let codec = self.header().codec().filter(|codec| !codec.has_level()).cloned();
        Wanted { layout: self.header().layout(), codec, block_size, max_size }
    }

    fn append_copied(&mut self, copied: &Copied) -> Result<()> {
        self.sink.check()?;
        let mut rest = &copied.bytes[..];
        let mut next = |len: u32| rest.split_off(..len as usize).expect("each item has its bytes");
        for item in &copied.items {
            match (item, &mut self.body) {
                (&Item::Record { key, value }, _) => self.append_raw(next(key), next(value))?,
                (&Item::CompressedRecord { key, value }, Body::Records(records)) => {
                    records.append_compressed(&mut self.sink, next(key), next(value))?;
                }
                (&Item::Block(len), Body::Blocks(blocks)) => {
                    blocks.append_compressed(&mut self.sink, next(len))?;
                }
                _ => unreachable!("only the writer's own layout is copied"),
            }
        }
        Ok(())
    }
}

impl Wanted {
    fn copy(&self, batch: &mut Batch, bytes: Vec<u8>) -> Copied {
        let header = batch.header();
        let is_same = header.layout() == self.layout && header.codec() == self.codec.as_ref();
        let stored = if is_same { self.layout } else { Layout::Uncompressed };
        let mut copied = Copied { bytes, items: Vec::new() };
        while batch.next_raw().is_some() {
            let (key, value) = (batch.scanner.key(), batch.scanner.value());
            let item = if stored == Layout::Block
                && let Some(block) = batch.scanner.stored_block()
                && self.block_sizes(block.last_record_len).contains(&block.payload)
                && block.bytes.len().max(block.plain_len) <= self.max_size
            {
                let len = copied.push(block.bytes);
                batch.skip_block();
                Item::Block(len)
            } else if stored == Layout::Record
                && let compressed = batch.scanner.stored_value()
                && key.len() + compressed.len().max(value.len()) <= self.max_size
            {
                Item::CompressedRecord { key: copied.push(key), value: copied.push(compressed) }
            } else {
                Item::Record { key: copied.push(key), value: copied.push(value) }
            };
            copied.items.push(item);
        }
        copied
    }

    /// A small block compresses worse than it would with its neighbours, and the writer would have
    /// ended a large one sooner.
    fn block_sizes(&self, last_record_len: usize) -> Range<usize> {
        self.block_size / 2..self.block_size.saturating_add(last_record_len)
    }
}

impl Copied {
    fn push(&mut self, bytes: &[u8]) -> u32 {
        self.bytes.extend_from_slice(bytes);
        bytes.len() as u32
    }
}
