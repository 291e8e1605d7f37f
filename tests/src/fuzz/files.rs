//! SequenceFiles, and MapFiles as their three parts.

use std::fs;
use std::io::{Cursor, Read};

use crate::data::path;
use writable_core::{WritableComparator, to_vec};
use writable_io::{Codec, Layout, MapFileBuilder, RawReader, ReaderBuilder, Result, WriterBuilder};

use super::keys::{Key, samples};
use super::{SEPARATOR, Seeds, parts};

const MAP_PARTS: [&str; 3] = ["data", "index", "bloom"];
const WORDS: [&str; 6] = ["a", "b", "b", "c", "d", "e"];

type Records = Vec<(Vec<u8>, Vec<u8>)>;

fn builder() -> ReaderBuilder {
    // The default would make each decompression bomb a slow run.
    ReaderBuilder::new().max_size(1 << 20)
}

/// The records up to the end or the first error, and whether it was the end.
fn scan(reader: Result<RawReader<impl Read>>) -> (Records, bool) {
    let mut records = Vec::new();
    let outcome = reader.and_then(|mut reader| {
        while let Some((key, value)) = reader.next_raw()? {
            records.push((key.to_vec(), value.to_vec()));
        }
        Ok(())
    });
    (records, outcome.is_ok())
}

pub fn check_sequence(file: &[u8]) -> bool {
    let (records, whole) = scan(builder().from_reader(file));
    let (front, back) = file.split_at(file.len() / 2);
    assert_eq!(scan(builder().from_reader(front.chain(back))), (records.clone(), whole));

    if let Ok(mut salvage) = builder().salvage(true).from_reader(file) {
        let salvaged = std::iter::from_fn(|| salvage.next_raw().unwrap().map(drop)).count();
        assert!(!salvage.skipped().is_empty() || (whole && salvaged == records.len()));
    }

    let split = |range| {
        scan(builder().from_reader(Cursor::new(file)).and_then(|reader| reader.split(range)))
    };
    let middle = front.len() as u64;
    assert!(records.starts_with(&split(0..middle).0));
    split(middle..u64::MAX);

    if let Ok(typed) = builder().from_reader(file).and_then(RawReader::typed::<Key, String>) {
        assert!(typed.take_while(Result::is_ok).count() <= records.len());
    }
    whole
}

pub fn sequence_seeds() -> Seeds {
    let codecs = [Codec::ZLIB, Codec::GZIP, Codec::BZIP2, Codec::SNAPPY, Codec::LZ4, Codec::ZSTD];
    let compressed = codecs.iter().flat_map(|codec| {
        [Layout::Record, Layout::Block].map(|layout| {
            WriterBuilder::new().layout(layout).codec(codec.clone()).store_schema(false)
        })
    });
    let ours = compressed.chain([WriterBuilder::new().metadata("a", "b")]).map(|builder| {
        let builder = builder.block_size(60).sync_interval(60);
        let mut writer = builder.from_writer::<Key, str, _>(Vec::new()).unwrap();
        samples().iter().for_each(|key| writer.append(key, "value").unwrap());
        writer.into_inner().unwrap()
    });
    let by_hadoop = ["alias-names", "v4-block-default", "v5-none", "block-airlzo", "null-null"];
    ours.chain(by_hadoop.map(|name| fs::read(path(&format!("files/{name}.seq"))).unwrap()))
        .collect()
}

pub fn check_map(input: &[u8]) -> bool {
    let directory = tempfile::tempdir().unwrap();
    for (name, bytes) in MAP_PARTS.iter().zip(parts(input)) {
        fs::write(directory.path().join(name), bytes).unwrap();
    }
    let open = || builder().open_map(directory.path(), WritableComparator::<str>::new());
    let Ok(mut map) = open() else { return false };
    let sound = map.verify().is_ok();
    let (records, _) = scan(builder().open(directory.path().join("data")));
    let mut filtered = open().and_then(|map| map.with_bloom_filter());

    for key in WORDS.map(|word| to_vec(word).unwrap()) {
        let found = map.get(&key).map(|value| value.map(<[u8]>::to_vec));
        if sound {
            let is_key =
                |other: &[u8]| WritableComparator::<str>::new().compare_bytes(other, &key).is_eq();
            let first = records.iter().find(|(other, _)| is_key(other));
            assert_eq!(found.unwrap().as_ref(), first.map(|(_, value)| value));
        }
        assert!(map.at_or_before(&key).is_ok() || !sound);
        assert!(map.at_or_after(&key).is_ok() || !sound);
        if let Ok(filtered) = &mut filtered {
            assert!(filtered.get(&key).is_ok() || !sound);
        }
    }
    sound && filtered.is_ok()
}

pub fn map_seeds() -> Seeds {
    let seed = |data: WriterBuilder| {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("map");
        let builder = MapFileBuilder::new().data(data).index_interval(2).bloom_filter(6, 0.1);
        let mut writer = builder.create::<str, i32>(&path).unwrap();
        WORDS.iter().zip(0..).for_each(|(word, index)| writer.append(word, &index).unwrap());
        writer.finish().unwrap();
        MAP_PARTS.map(|name| fs::read(path.join(name)).unwrap()).join(SEPARATOR)
    };
    let blocks = WriterBuilder::new().codec(Codec::LZ4).block_size(10);
    vec![seed(WriterBuilder::new().sync_interval(30)), seed(blocks)]
}
