//! Compressed streams.

use std::io::{self, Write};

use writable_io::codec::{Coder, Decompressed};
use writable_io::{
    Codec, Error, ErrorKind, Header, Layout, RawReader, ReaderBuilder, WriterBuilder,
};
use writable_tests::data;

use crate::support::*;

fn compress(codec: &Codec, plain: &[u8]) -> Vec<u8> {
    let mut stream = Vec::new();
    codec.coder().unwrap().compress(plain, &mut stream).unwrap();
    stream
}

fn decompress(codec: &Codec, stream: &[u8], limit: usize) -> Result<Vec<u8>, Error> {
    // A buffer that was used before has room ready, which lets a codec take a faster way.
    let [new, used] = [0, limit.min(1 << 20)].map(|room| {
        let mut plain = Decompressed::new(limit);
        plain.room(room)?;
        codec.coder()?.decompress(stream, &mut plain)?;
        Ok(plain.as_bytes().to_vec())
    });
    assert!(new.as_ref().map_err(Error::kind) == used.as_ref().map_err(Error::kind), "{codec}");
    new
}

#[test]
fn hadoops_streams_decompress_within_exactly_their_size() {
    for vector in data::vectors("codecs") {
        let codec = Codec::for_class(vector["codec"].as_str().unwrap());
        let writes: Vec<usize> = serde_json::from_value(vector["writes"].clone()).unwrap();
        let plain: Vec<u8> = (b'a'..=b'g').cycle().take(writes.iter().sum()).collect();
        let stream = data::unhex(&vector["hex"]);
        assert!(decompress(&codec, &stream, plain.len()).unwrap() == plain, "{codec} {writes:?}");
        let twice = decompress(&codec, &stream.repeat(2), usize::MAX).unwrap();
        assert!(twice == plain.repeat(2), "{codec} {writes:?}");
        if let Some(too_little) = plain.len().checked_sub(1) {
            let error = decompress(&codec, &stream, too_little).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::LimitExceeded, "{codec}");
        }
    }
}

#[test]
fn a_cut_stream_is_an_error_and_the_coder_recovers() {
    let plain = b"to be or not to be, to be or not to be";
    for codec in CODECS {
        let (stream, mut coder) = (compress(&codec, plain), codec.coder().unwrap());
        for len in 1..stream.len() {
            let mut out = Decompressed::new(1000);
            assert!(coder.decompress(&stream[..len], &mut out).is_err(), "{codec} at {len}");
            out.clear();
            coder.decompress(&stream, &mut out).unwrap();
            assert_eq!(out.as_bytes(), plain);
        }
    }
}

#[test]
fn odd_streams_are_taken_as_hadoop_takes_them() {
    for codec in CODECS {
        let has_trailer = [Codec::ZLIB, Codec::GZIP].contains(&codec);
        assert_eq!(decompress(&codec, b"", 9).is_err(), has_trailer, "{codec}");
    }
    let without_magic = &compress(&Codec::BZIP2, b"abc")[2..];
    assert_eq!(decompress(&Codec::BZIP2, without_magic, 9).unwrap(), b"abc");
}

#[test]
fn bytes_after_a_deflate_stream_are_never_ignored() {
    for codec in [Codec::ZLIB, Codec::GZIP] {
        let stream = compress(&codec, b"abc");
        let with = |more: &[u8]| decompress(&codec, &[&stream, more].concat(), 9);
        assert_eq!(with(&compress(&codec, b"de")).unwrap(), b"abcde");
        for start in 1..stream.len() {
            assert!(with(&stream[start..]).is_err(), "{codec} from {start}");
        }
    }
}

#[test]
fn the_most_compressible_data_comes_back() {
    let zeros = vec![0; 600_000];
    for codec in CODECS {
        assert!(
            decompress(&codec, &compress(&codec, &zeros), 600_000).unwrap() == zeros,
            "{codec}"
        );
    }
}

#[test]
fn levels_are_used_and_checked() {
    let plain = b"abcdefgh".repeat(100);
    assert!(compress(&Codec::ZLIB.with_level(0), &plain).len() > plain.len());
    assert!(compress(&Codec::ZLIB.with_level(9), &plain).len() < 100);
    for codec in [Codec::GZIP.with_level(10), Codec::BZIP2.with_level(0), Codec::LZ4.with_level(1)]
    {
        assert_eq!(codec.coder().err().unwrap().kind(), ErrorKind::InvalidInput);
    }
}

#[test]
fn names_parse() {
    for codec in CODECS {
        assert_eq!(codec.to_string().parse::<Codec>().unwrap(), codec);
    }
    assert_eq!("none".parse::<Layout>().unwrap(), Layout::Uncompressed);
    assert_says(&"zip".parse::<Codec>().unwrap_err(), &["zip", "zstd"]);
    assert_says(&"blocks".parse::<Layout>().unwrap_err(), &["blocks", "record"]);
}

#[test]
fn lzo_is_not_written() {
    let header = Header::open(sample("block-airlzo.seq")).unwrap();
    let error = WriterBuilder::new().from_writer_raw(Vec::new(), &header).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
}

struct Inverted;

impl Coder for Inverted {
    fn compress(&mut self, input: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
        out.extend(input.iter().map(|byte| !byte));
        Ok(())
    }

    fn decompress(&mut self, input: &[u8], out: &mut Decompressed) -> io::Result<()> {
        input.iter().try_for_each(|byte| out.write_all(&[!byte]))
    }
}

#[test]
fn a_custom_codec_is_missing_until_it_is_given() {
    let codec = Codec::custom("example.InvertedCodec", || Inverted);
    for (layout, count) in [(Layout::Record, 50), (Layout::Block, 50), (Layout::Block, 0)] {
        let builder = WriterBuilder::new().layout(layout).codec(codec.clone()).threads(2);
        let file = &file_of(&builder, &numbered(count))[..];

        let error = RawReader::from_reader(file).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::MissingCodec);
        assert_says(&error, &["example.InvertedCodec"]);
        assert_eq!(Header::from_reader(file).unwrap().codec(), Some(&codec));

        let reader = ReaderBuilder::new().codec(codec.clone()).from_reader(file).unwrap();
        assert_eq!(all(reader), numbered(count));
    }
}

struct Panicking;

impl Coder for Panicking {
    fn compress(&mut self, _: &[u8], _: &mut Vec<u8>) -> io::Result<()> {
        panic!("this codec always panics")
    }

    fn decompress(&mut self, _: &[u8], _: &mut Decompressed) -> io::Result<()> {
        unreachable!()
    }
}

#[test]
fn a_panic_on_a_compressing_thread_fails_the_file() {
    let builder = WriterBuilder::new().codec(Codec::custom("example.Bad", || Panicking)).threads(2);
    let mut writer = builder.from_writer_raw(Vec::new(), &opaque_header()).unwrap();
    writer.append_raw(b"key", b"value").unwrap();
    assert_says(&writer.finish().unwrap_err(), &["panicked"]);
}
