//! Sets and maps.
//!
//! They are written in the order of their keys' encoding, whatever order they iterate in. Java
//! writes them in any order, so their bytes cannot be compared.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, Hash};

use super::items;
use super::list::{ListEncoding, compare_items};
use crate::error::Result;
use crate::io::{DataInput, DataOutput};
use crate::schema::builder::SchemaBuilder;
use crate::schema::model::Type;
use crate::traits::{Native, Readable, Writable, WritableComparable};

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an encoding of a map's entries",
    note = "name one for the keys and one for the values: `List<(Utf, VLong)>`"
)]
pub trait EntryEncoding {
    type Key;
    type Value;
}

impl EntryEncoding for Native {
    type Key = Native;
    type Value = Native;
}

impl<K, V> EntryEncoding for (K, V) {
    type Key = K;
    type Value = V;
}

type KeyOf<L> = <<L as ListEncoding>::Item as EntryEncoding>::Key;
type ValueOf<L> = <<L as ListEncoding>::Item as EntryEncoding>::Value;

/// The entries in the order of their keys. A set's values are `()`.
pub(crate) fn sorted<'a, E, K: WritableComparable<E>, V>(
    entries: impl IntoIterator<Item = (&'a K, V)>,
) -> Vec<(&'a K, V)> {
    let mut entries: Vec<_> = entries.into_iter().collect();
    entries.sort_by(|a, b| K::compare(a.0, b.0));
    entries
}

/// The entries as they are written. Keys that tie, such as two that differ in an ignored field, go
/// by the bytes that `write` gives, or they would stay in the order of iteration.
pub(crate) fn in_write_order<'a, E, K: WritableComparable<E>, V>(
    entries: impl IntoIterator<Item = (&'a K, &'a V)>,
    write: impl Fn(&(&'a K, &'a V), &mut Vec<u8>) -> Result<()>,
) -> Vec<(&'a K, &'a V)> {
    let mut entries = sorted(entries);
    for tied in entries.chunk_by_mut(|a, b| K::compare(a.0, b.0).is_eq()) {
        tied.sort_by_cached_key(|entry| {
            let mut bytes = Vec::new();
            write(entry, &mut bytes).ok().map(|()| bytes)
        });
    }
    entries
}

fn write_entries<'a, KE, VE, K: WritableComparable<KE> + 'a, V: Writable<VE> + 'a>(
    entries: impl IntoIterator<Item = (&'a K, &'a V)>,
    out: &mut impl DataOutput,
) -> Result<()> {
    fn write<KE, VE, K: Writable<KE>, V: Writable<VE>>(
        &(key, value): &(&K, &V),
        out: &mut impl DataOutput,
    ) -> Result<()> {
        K::write_to(key, out).and_then(|()| V::write_to(value, out))
    }

    let entries = in_write_order::<KE, _, _>(entries, |entry, bytes| write(entry, bytes));
    items::write_each(&entries, |entry| write(entry, out))
}

macro_rules! set {
    ($set:ident<T $(, $hasher:ident)?>, read if [$($bounds:tt)*]) => {
        impl<T: WritableComparable<L::Item>, $($hasher,)? L: ListEncoding> Writable<L>
            for $set<T $(, $hasher)?>
        {
            fn write_to<O: DataOutput>(&self, out: &mut O) -> Result<()> {
                L::COUNT.write(self.len(), out)?;
                write_entries::<L::Item, Native, _, _>(self.iter().map(|item| (item, &())), out)
            }

            fn skip_value<'de, I: DataInput<'de>>(input: &mut I) -> Result<()> {
                <[T] as Writable<L>>::skip_value(input)
            }

            fn describe(builder: &mut SchemaBuilder) -> Type {
                Type::Set { item: Box::new(T::describe(builder)), count: L::COUNT }
            }
        }

        impl<'de, T, $($hasher,)? L: ListEncoding> Readable<'de, L> for $set<T $(, $hasher)?>
        where
            T: Readable<'de, L::Item> + WritableComparable<L::Item>,
            $($bounds)*
        {
            fn read_from<I: DataInput<'de>>(input: &mut I) -> Result<Self> {
                let mut set = Self::default();
                Readable::<L>::read_fields(&mut set, input)?;
                Ok(set)
            }

            fn read_fields<I: DataInput<'de>>(&mut self, input: &mut I) -> Result<()> {
                self.clear();
                items::read_each(L::COUNT.read(input)?, input, |_, input| {
                    self.insert(T::read_from(input)?);
                    Ok(())
                })
            }
        }

        impl<T: WritableComparable<L::Item>, $($hasher,)? L: ListEncoding> WritableComparable<L>
            for $set<T $(, $hasher)?>
        {
            fn compare(&self, other: &Self) -> Ordering {
                let [a, b] = [self, other].map(|set| sorted(set.iter().map(|item| (item, ()))));
                compare_items(a.iter(), b.iter(), |a, b| T::compare(a.0, b.0))
            }

            fn hash_code(&self) -> i32 {
                self.iter().map(T::hash_code).fold(0, i32::wrapping_add)
            }
        }
    };
}

set!(BTreeSet<T>, read if [T: Ord]);
set!(HashSet<T, S>, read if [T: Eq + Hash, S: BuildHasher + Default]);

macro_rules! map {
    ($map:ident<K, V $(, $hasher:ident)?>, read if [$($bounds:tt)*]) => {
        impl<K, V, $($hasher,)? L> Writable<L> for $map<K, V $(, $hasher)?>
        where
            L: ListEncoding<Item: EntryEncoding>,
            K: WritableComparable<KeyOf<L>>,
            V: Writable<ValueOf<L>>,
        {
            fn write_to<O: DataOutput>(&self, out: &mut O) -> Result<()> {
                L::COUNT.write(self.len(), out)?;
                write_entries::<KeyOf<L>, ValueOf<L>, K, V>(self, out)
            }

            fn skip_value<'de, I: DataInput<'de>>(input: &mut I) -> Result<()> {
                items::read_each(L::COUNT.read(input)?, input, |_, input| {
                    K::skip_value(input).and_then(|()| V::skip_value(input))
                })
            }

            fn describe(builder: &mut SchemaBuilder) -> Type {
                let (key, value) = (K::describe(builder).into(), V::describe(builder).into());
                Type::Map { key, value, count: L::COUNT }
            }
        }

        impl<'de, K, V, $($hasher,)? L> Readable<'de, L> for $map<K, V $(, $hasher)?>
        where
            L: ListEncoding<Item: EntryEncoding>,
            K: Readable<'de, KeyOf<L>> + WritableComparable<KeyOf<L>>,
            V: Readable<'de, ValueOf<L>>,
            $($bounds)*
        {
            fn read_from<I: DataInput<'de>>(input: &mut I) -> Result<Self> {
                let mut map = Self::default();
                Readable::<L>::read_fields(&mut map, input)?;
                Ok(map)
            }

            fn read_fields<I: DataInput<'de>>(&mut self, input: &mut I) -> Result<()> {
                self.clear();
                items::read_each(L::COUNT.read(input)?, input, |_, input| {
                    self.insert(K::read_from(input)?, V::read_from(input)?);
                    Ok(())
                })
            }
        }

        impl<K, V, $($hasher,)? L> WritableComparable<L> for $map<K, V $(, $hasher)?>
        where
            L: ListEncoding<Item: EntryEncoding>,
            K: WritableComparable<KeyOf<L>>,
            V: WritableComparable<ValueOf<L>>,
        {
            fn compare(&self, other: &Self) -> Ordering {
                let [a, b] = [self, other].map(sorted);
                compare_items(a.iter(), b.iter(), |a, b| {
                    K::compare(a.0, b.0).then_with(|| V::compare(a.1, b.1))
                })
            }

            fn hash_code(&self) -> i32 {
                let entries = self.iter().map(|(key, value)| K::hash_code(key) ^ V::hash_code(value));
                entries.fold(0, i32::wrapping_add)
            }
        }
    };
}

map!(BTreeMap<K, V>, read if [K: Ord]);
map!(HashMap<K, V, S>, read if [K: Eq + Hash, S: BuildHasher + Default]);
