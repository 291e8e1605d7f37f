//! A Java object stream that is read can be written, and then stays as it is.

use crate::data::{json_lines, path, unhex};
use writable_jvm::serialization::{JavaSerialization, JavaSerializationComparator};

use super::Seeds;
use super::order::assert_total;

const STREAM_HEADER_LEN: usize = 4;

pub fn check(bytes: &[u8]) -> bool {
    let record = bytes.get(STREAM_HEADER_LEN..).unwrap_or_default();
    assert_total(
        &[record, bytes, b"\x79\x74\0\x01a"],
        &JavaSerializationComparator::<String>::new(),
    );

    let java = JavaSerialization::new();
    let Ok(graph) = java.read_stream(bytes) else { return false };
    let written = java.write_stream(&graph).unwrap();
    assert_eq!(java.write_stream(&java.read_stream(&written).unwrap()).unwrap(), written);
    true
}

pub fn seeds() -> Seeds {
    let streams = json_lines(&path("object_streams.jsonl"));
    let readable = |bytes: &Vec<u8>| JavaSerialization::new().read_stream(bytes).is_ok();
    streams.iter().map(|line| unhex(&line["hex"])).filter(readable).collect()
}
