//! A byte that picks a codec, then its stream. No output passes the limit.

use crate::data::{unhex, vectors};
use writable_io::Codec;
use writable_io::codec::Decompressed;

use super::Seeds;

const NAMES: [&str; 7] = ["zlib", "gzip", "bzip2", "snappy", "lz4", "zstd", "lzo"];
const LIMIT: usize = 1 << 20;

pub fn check(input: &[u8]) -> bool {
    let Some((&choice, stream)) = input.split_first() else { return false };
    let codec: Codec = NAMES[usize::from(choice) % NAMES.len()].parse().unwrap();
    let (mut coder, mut out) = (codec.coder().unwrap(), Decompressed::new(LIMIT));
    let first = coder.decompress(stream, &mut out).ok().map(|()| out.as_bytes().to_vec());
    assert!(out.as_bytes().len() <= LIMIT);

    // Readers reuse both, after an error too.
    out.clear();
    let second = coder.decompress(stream, &mut out).ok().map(|()| out.as_bytes());
    assert_eq!(first.as_deref(), second);
    first.is_some()
}

pub fn seeds() -> Seeds {
    // One frame of one chunk, which is the literals `abcd` and the end mark.
    let mut seeds = vec![b"\x06\0\0\0\x04\0\0\0\x08\x15abcd\x11\0\0".to_vec()];
    for (choice, name) in (0..).zip(&NAMES[..6]) {
        let mut seed = vec![choice];
        let mut coder = name.parse::<Codec>().unwrap().coder().unwrap();
        coder.compress(&b"to be or not ".repeat(9), &mut seed).unwrap();
        seeds.push(seed);
    }
    seeds.extend(vectors("codecs").iter().filter_map(|line| {
        let name = Codec::for_class(line["codec"].as_str()?).name()?;
        let choice = NAMES.iter().position(|&known| known == name)? as u8;
        Some([vec![choice], unhex(line.get("hex")?)].concat())
    }));
    seeds
}
