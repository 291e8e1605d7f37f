//! Sorting and grouping in memory.

use std::fmt;

use writable_core::serialization::WritableSerialization;
use writable_core::{RawComparator, Writable};

use super::arena::Arena;
use super::radix;
use crate::error::Result;
use crate::header::Part;
use crate::write::{Put, copy, serialized};

/// How far ahead of an iterator records are fetched into the cache.
const READ_AHEAD: usize = 16;
/// What a record takes beside its place in the arena: its offset, and as much again to sort that.
pub(super) const MEMORY_PER_RECORD: usize = 2 * size_of::<u64>();

/// Serialized records in memory, to be sorted and grouped without decoding them.
///
/// ```
/// use writable_core::{RawComparable, Writable, WritableComparator, from_slice};
/// use writable_io::RecordBuffer;
///
/// #[derive(Writable, RawComparable)]
/// #[comparable(order(user, desc(time)), group(BY_USER(user)))]
/// struct Click<'a> {
///     user: &'a str,
///     time: i64,
/// }
///
/// let mut clicks = RecordBuffer::new();
/// for (user, time, page) in [("bo", 1, "/a"), ("al", 2, "/b"), ("bo", 3, "/c")] {
///     clicks.push(&Click { user, time }, page)?;
/// }
/// clicks.sort(&WritableComparator::<Click>::new());
///
/// let mut latest_pages = Vec::new();
/// for mut group in clicks.groups(&Click::BY_USER) {
///     let (_key, page) = group.next().expect("no group is empty");
///     latest_pages.push(from_slice::<&str>(page)?);
/// }
/// assert_eq!(latest_pages, ["/b", "/c"]);
/// # Ok::<(), writable_io::Error>(())
/// ```
///
/// For more than fits in memory, use a [`Sorter`](crate::Sorter).
#[derive(Clone, Default)]
pub struct RecordBuffer {
    arena: Arena,
    /// The offset of each record, in the present order.
    order: Vec<u64>,
    /// Whether `order` may differ from the order of pushing.
    permuted: bool,
}

impl RecordBuffer {
    /// An empty buffer.
    pub fn new() -> Self {
        Self::default()
    }

    /// Serializes a record and adds it.
    ///
    /// # Errors
    ///
    /// If it cannot be serialized. The buffer is then as it was.
    #[inline]
    pub fn push<K, V>(&mut self, key: &K, value: &V) -> Result<()>
    where
        K: Writable + ?Sized,
        V: Writable + ?Sized,
    {
        self.push_with(writable(Part::Key, key), writable(Part::Value, value))
    }

    /// Adds a key and value that are serialized already.
    ///
    /// # Errors
    ///
    /// Unless they are under 2 GiB together.
    #[inline]
    pub fn push_raw(&mut self, key: &[u8], value: &[u8]) -> Result<()> {
        self.push_with(copy(key), copy(value))
    }

    #[inline]
    pub(super) fn push_with(&mut self, key: impl Put, value: impl Put) -> Result<()> {
        self.order.push(self.arena.push(key, value)?);
        Ok(())
    }

    /// Whether to keep it for `size` more bytes of records. Fresh memory is slow, but the room that
    /// an outsize record needed must go back once smaller ones follow.
    pub(super) fn is_worth_reusing(&self, size: usize) -> bool {
        self.arena.bytes.capacity() / 4 <= size.max(self.framed_len())
    }

    /// Makes room to [load](Self::load_framed) `len` bytes.
    pub(super) fn reserve_framed(&mut self, len: usize) {
        self.arena.bytes.reserve(len.saturating_sub(self.arena.bytes.len()));
    }

    /// Replaces the records with the `len` bytes of [framed](Self::framed) ones that `read` gives.
    /// A failure leaves none.
    pub(super) fn load_framed(
        &mut self,
        len: usize,
        read: impl FnOnce(&mut [u8]) -> Result<()>,
    ) -> Result<()> {
        self.order.clear();
        self.permuted = false;
        self.arena.bytes.resize(len, 0);
        read(&mut self.arena.bytes)?;
        let mut offset = 0;
        while offset < len as u64 {
            self.order.push(offset);
            offset += self.arena.framed(offset).0.len() as u64;
        }
        Ok(())
    }

    /// Each record as it lies in the arena, with the length of its key, in the present order.
    pub(super) fn framed(&self) -> impl Iterator<Item = (&[u8], usize)> {
        self.order.iter().enumerate().map(|(index, &offset)| {
            self.read_ahead(index);
            self.arena.framed(offset)
        })
    }

    /// The length of all the [framed](Self::framed) records.
    pub(super) fn framed_len(&self) -> usize {
        self.arena.bytes.len()
    }

    /// The number of records.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether there are no records.
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// Removes every record, and keeps the memory.
    pub fn clear(&mut self) {
        self.arena.bytes.clear();
        self.order.clear();
        self.permuted = false;
    }

    /// The bytes that holding and sorting the records takes.
    #[inline]
    pub(super) fn memory(&self) -> usize {
        self.arena.bytes.len() + MEMORY_PER_RECORD * self.order.len()
    }

    /// Sorts by key. Records with equal keys come in the order in which they were pushed.
    ///
    /// The comparators of derived types and of schemas feed a radix sort. Any other, and any key
    /// that is malformed, gets a comparison sort with the same result.
    pub fn sort(&mut self, comparator: &(impl RawComparator + ?Sized)) {
        self.sort_on_threads(comparator, 1);
    }

    /// Like [`sort`](Self::sort), with the radix sort shared among `threads`.
    pub fn sort_on_threads(&mut self, comparator: &(impl RawComparator + ?Sized), threads: usize) {
        if std::mem::replace(&mut self.permuted, true) {
            self.order.sort_unstable();
        }
        radix::sort(&self.arena, &mut self.order, comparator, threads);
    }

    /// Sorts records that have just been [loaded](Self::load_framed), and whose keys lie close.
    pub(super) fn sort_batch(&mut self, comparator: &impl RawComparator) {
        self.permuted = true;
        radix::sort_close_keys(&self.arena, &mut self.order, comparator);
    }

    /// The keys and values, in the present order.
    pub fn iter(&self) -> Records<'_> {
        Records { arena: &self.arena, order: &self.order }
    }

    /// Cuts the records wherever `grouping` tells a key from the one before it, as Hadoop does for
    /// a reducer. Each value comes with its own full key.
    pub fn groups<'a>(
        &'a self,
        grouping: &'a (impl RawComparator + ?Sized),
    ) -> impl Iterator<Item = Records<'a>> {
        let mut passed = 0;
        let same_group = move |&a: &u64, &b: &u64| {
            self.read_ahead(passed);
            passed += 1;
            grouping.compare_bytes(self.arena.key(a), self.arena.key(b)).is_eq()
        };
        self.order.chunk_by(same_group).map(|order| Records { arena: &self.arena, order })
    }

    /// The record at `index` of the present order.
    #[inline]
    pub(super) fn get(&self, index: usize) -> (&[u8], &[u8]) {
        self.arena.record(self.order[index])
    }

    /// To be called with each index in turn.
    #[inline]
    pub(super) fn read_ahead(&self, index: usize) {
        Records { arena: &self.arena, order: &self.order[index..] }.read_ahead();
    }
}

#[inline]
pub(super) fn writable<T: Writable + ?Sized>(part: Part, item: &T) -> impl Put {
    serialized(part, const { &WritableSerialization::new() }, item)
}

impl fmt::Debug for RecordBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RecordBuffer").field("len", &self.len()).finish_non_exhaustive()
    }
}

impl<'a> IntoIterator for &'a RecordBuffer {
    type Item = (&'a [u8], &'a [u8]);
    type IntoIter = Records<'a>;

    fn into_iter(self) -> Records<'a> {
        self.iter()
    }
}

/// The serialized keys and values of a [`RecordBuffer`], or of one group in it.
#[derive(Clone)]
pub struct Records<'a> {
    arena: &'a Arena,
    order: &'a [u64],
}

impl Records<'_> {
    #[inline]
    fn read_ahead(&self) {
        if let Some(&offset) = self.order.get(READ_AHEAD) {
            self.arena.prefetch::<3>(&[offset]);
        }
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = (&'a [u8], &'a [u8]);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.read_ahead();
        self.order.split_off_first().map(|&offset| self.arena.record(offset))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.order.len(), Some(self.order.len()))
    }
}

impl ExactSizeIterator for Records<'_> {}

impl fmt::Debug for Records<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").field("len", &self.len()).finish_non_exhaustive()
    }
}
