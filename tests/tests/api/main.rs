//! What the public types promise about threads. A private field could change it unnoticed.
//!
//! These are checked when this file compiles.

use writable_core::dynamic::{DynamicComparator, DynamicType, Value};
use writable_core::hadoop::AnyWritable;
use writable_core::serialization::SerializationFactory;
use writable_core::{Grouping, Schema, WritableComparator};
use writable_io::{
    Codec, Header, MapFileBuilder, MapFileReader, MapFileWriter, PartitionedSorter, Partitioner,
    ReaderBuilder, RecordBuffer, SequenceFileReader, SequenceFileWriter, SortBuilder,
    SortedRecords, Sorter, WriterBuilder,
};
use writable_jvm::serialization::{Graph, JavaSerialization};

type ByText = WritableComparator<str>;

const fn is_shareable<T: Send + Sync>() {}
const fn is_movable<T: Send>() {}

const _: () = {
    is_shareable::<(writable_core::Error, writable_io::Error)>();
    is_shareable::<(Schema, DynamicType, Value, AnyWritable, Graph)>();
    is_shareable::<(ByText, Grouping<String>, DynamicComparator, Partitioner)>();
    is_shareable::<(SerializationFactory, JavaSerialization, Codec, Header, RecordBuffer)>();
    is_shareable::<(ReaderBuilder, WriterBuilder, MapFileBuilder, SortBuilder)>();

    is_movable::<(SequenceFileReader<String, i32>, SequenceFileWriter<str, i32>)>();
    is_movable::<(MapFileReader<String, i32>, MapFileWriter<str, i32>)>();
    is_movable::<(Sorter<ByText>, PartitionedSorter<ByText>, SortedRecords<ByText>)>();
};
