//! Reading on several threads, and copying what is compressed.

use std::collections::HashSet;
use std::io::{self, Cursor, Read};
use std::iter;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier};

use writable_io::codec::{Coder, Decompressed};
use writable_io::{
    Batch, Codec, Error, ErrorKind, Layout, ParallelReader, RawReader, ReaderBuilder, Result,
    WriterBuilder,
};

use crate::support::*;

fn copy(_: &mut (), batch: &mut Batch) -> Vec<Record> {
    iter::from_fn(|| batch.next_raw().map(|(key, value)| (key.to_vec(), value.to_vec()))).collect()
}

/// The records, what was skipped, and the error that came after them.
type Reading = (Vec<Record>, Vec<String>, Option<String>);

fn in_parallel(reader: RawReader<impl Read>, threads: usize) -> Reading {
    let (mut records, mut skipped) = (Vec::new(), Vec::new());
    let ending = ParallelReader::new().threads(threads).run(
        [Ok(reader)],
        || (),
        copy,
        |done| {
            assert_eq!(done.records, done.output.len() as u64);
            records.extend(done.output);
            skipped.extend(done.skipped.iter().map(|lost| format!("{:?}", lost.range())));
            Ok(())
        },
    );
    (records, skipped, ending.err().map(|error: Error| error.to_string()))
}

fn in_turn(mut reader: RawReader<impl Read>) -> Reading {
    let (records, error) = drain(&mut reader);
    let skipped = reader.skipped().iter().map(|lost| format!("{:?}", lost.range())).collect();
    (records, skipped, error.map(|error| error.to_string()))
}

fn many_records() -> Vec<Record> {
    (0..1500u32).map(|i| (i.to_be_bytes().to_vec(), noise(i.into(), i as usize % 900))).collect()
}

fn builders() -> [WriterBuilder; 3] {
    let snappy = |layout| WriterBuilder::new().layout(layout).codec(Codec::SNAPPY).block_size(9000);
    [WriterBuilder::new().sync_interval(5000), snappy(Layout::Record), snappy(Layout::Block)]
}

#[test]
fn any_reader_gives_the_same_on_any_number_of_threads() {
    let records = many_records();
    let files = builders().map(|builder| file_of(&builder, &records));
    for file in files.iter().cloned().chain([files.concat(), gzipped(&files[2])]) {
        for (threads, begun) in [(1, 0), (2, 0), (5, 3)] {
            let open = || {
                let mut reader = RawReader::from_reader(&file[..]).unwrap();
                (0..begun).for_each(|_| assert!(reader.next_raw().unwrap().is_some()));
                reader
            };
            let found = in_parallel(open(), threads);
            assert!(found == in_turn(open()) && found.0.starts_with(&records[begun..]));
        }
    }
    for file in &files {
        let split =
            || RawReader::from_reader(Cursor::new(file)).unwrap().split(90_000..500_000).unwrap();
        assert!(in_parallel(split(), 2) == in_turn(split()));
    }
}

#[test]
fn a_record_too_large_to_copy_is_handed_over() {
    let records = [numbered(9), vec![(vec![1], vec![7; 9 << 20]); 2], numbered(9)].concat();
    let file = file_of(&WriterBuilder::new(), &records);
    assert!(in_parallel(RawReader::from_reader(&file[..]).unwrap(), 2) == (records, vec![], None));
}

#[test]
fn damage_is_the_same_error_after_the_same_records() {
    let mut rng = fastrand::Rng::with_seed(3);
    for builder in each_layout() {
        let file = file_of(&builder, &numbered(200));
        let mut errors = 0;
        for _ in 0..60 {
            let (mut file, at) = (file.clone(), rng.usize(header_len(&file)..file.len()));
            if rng.bool() {
                file.truncate(at)
            } else {
                file[at] ^= 1 << rng.u8(..8)
            }
            let open = || RawReader::from_reader(&file[..]).unwrap();
            let found = in_parallel(open(), 2);
            assert_eq!(found, in_turn(open()), "at {at}");
            errors += usize::from(found.2.is_some());
        }
        assert!(errors > 25);
    }
}

#[test]
fn salvage_skips_the_same() {
    for builder in &each_layout()[1..] {
        let mut file = file_of(builder, &numbered(200));
        let ends = record_ends(&file);
        file[ends[50] - 1] ^= 1;
        file[ends[120] - 1] ^= 1;
        file.pop();
        let open = || ReaderBuilder::new().salvage(true).from_reader(&file[..]).unwrap();
        let found = in_parallel(open(), 3);
        assert_eq!(found.1.len(), 3);
        assert_eq!(found, in_turn(open()));
    }
}

#[test]
fn many_inputs_come_in_order_up_to_the_first_error() {
    let names = [
        "none.seq",
        "header-only-none.seq",
        "partitions.seq",
        "block-lz4.seq",
        "absent",
        "none.seq",
    ];
    let (mut found, mut finished) = (vec![Vec::new(); names.len()], Vec::new());
    let readers = names.map(|name| RawReader::open(sample(name)));
    let ending = ParallelReader::new().threads(3).run(
        readers,
        || (),
        copy,
        |done| {
            found[done.input].extend(done.output);
            if done.is_last {
                finished.push(done.position as usize);
            }
            Ok(())
        },
    );
    assert_says(&ending.unwrap_err(), &["absent"]);
    assert!(finished.into_iter().eq(names[..4].iter().map(|name| sample_bytes(name).len())));
    assert!(found.into_iter().take(4).eq(names[..4].iter().map(|name| records_at(sample(name)))));
}

#[test]
fn the_threads_work_at_once_and_do_not_run_far_ahead() {
    let file = file_of(&WriterBuilder::new(), &many_records()).repeat(8);
    let (both, begun, mut taken, mut threads) =
        (Barrier::new(2), AtomicUsize::new(0), 0, HashSet::new());
    let work = |(): &mut (), _: &mut Batch| {
        if begun.fetch_add(1, Ordering::SeqCst) < 2 {
            both.wait();
        }
        std::thread::current().id()
    };
    let take = |done: writable_io::Done<_>| -> Result<()> {
        threads.insert(done.output);
        assert!(begun.load(Ordering::SeqCst) <= taken + 6);
        taken += 1;
        Ok(())
    };
    ParallelReader::new()
        .threads(2)
        .run([RawReader::from_reader(&file[..])], || (), work, take)
        .unwrap();
    assert!(threads.len() == 2 && taken > 16);
}

#[test]
#[should_panic]
fn a_panic_in_the_work_reaches_the_caller() {
    let work = |(): &mut (), _: &mut Batch| panic!("on purpose");
    let _ = ParallelReader::new().threads(2).run(
        [RawReader::open(sample("none.seq"))],
        || (),
        work,
        |_| Ok(()),
    );
}

#[test]
fn typed_records_are_mapped_in_order_up_to_one_that_does_not_decode() {
    let mut writer = WriterBuilder::new().from_writer::<i32, i64, _>(Vec::new()).unwrap();
    (0..50_000).for_each(|key| writer.append(&key, &2).unwrap());
    writer.append_raw(b"bad", b"").unwrap();
    let file = writer.into_inner().unwrap();
    let (reader, mut found) = (RawReader::from_reader(&file[..]).unwrap(), Vec::new());
    let take = |product| -> Result<()> {
        found.push(product);
        Ok(())
    };
    let error = reader
        .typed::<i32, i64>()
        .unwrap()
        .map_parallel(3, |k, v| i64::from(k) * v, take)
        .unwrap_err();
    assert!(found.into_iter().eq((0..100_000).step_by(2)));
    assert_eq!((error.kind(), error.good_records()), (ErrorKind::Serialization, Some(50_000)));
}

/// Stores its input as it is, and counts the bytes that it was asked to compress.
struct Counting(Arc<AtomicUsize>);

impl Coder for Counting {
    fn compress(&mut self, input: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
        self.0.fetch_add(input.len(), Ordering::SeqCst);
        io::Write::write_all(out, input)
    }

    fn decompress(&mut self, input: &[u8], out: &mut Decompressed) -> io::Result<()> {
        io::Write::write_all(out, input)
    }
}

fn appended(reader: RawReader<impl Read>, builder: &WriterBuilder) -> Result<Vec<u8>> {
    let mut writer = builder.from_writer_raw(Vec::new(), &opaque_header())?;
    let mut reported = 0;
    let records = writer.append_all(reader, 2, |done| reported += done.records)?;
    let file = writer.into_inner()?;
    assert_eq!(reported, records);
    Ok(file)
}

#[test]
fn only_what_needs_a_change_is_compressed_again() {
    let (records, compressed) = (many_records(), Arc::new(AtomicUsize::new(0)));
    let counter = compressed.clone();
    let codec = Codec::custom("example.Counting", move || Counting(counter.clone()));
    let with = |layout, block_size| {
        WriterBuilder::new().codec(codec.clone()).layout(layout).block_size(block_size)
    };
    let reader = ReaderBuilder::new().codec(codec.clone());
    let (block, record) = (Layout::Block, Layout::Record);
    for (from, to, is_copied) in [
        (with(block, 9000), with(block, 9000), true),
        (with(record, 0), with(record, 0), true),
        (with(block, 900), with(block, 9000), false),
        (with(block, 90_000), with(block, 9000), false),
        (with(record, 0), with(block, 9000), false),
        (builders()[2].clone(), with(block, 9000), false),
    ] {
        let file = file_of(&from, &records).repeat(2);
        compressed.store(0, Ordering::SeqCst);
        let copy = appended(reader.from_reader(&file[..]).unwrap(), &to).unwrap();
        assert!(
            all(reader.from_reader(&copy[..]).unwrap())
                == [records.clone(), records.clone()].concat()
        );
        let compressed = compressed.load(Ordering::SeqCst);
        assert!(
            if is_copied { compressed < 10_000 } else { compressed > 1_000_000 },
            "{compressed}"
        );
    }
}

#[test]
fn a_copy_notices_damage_and_heeds_a_level_and_a_limit() {
    for builder in &each_layout()[1..] {
        let records = vec![(vec![1], vec![b'x'; 150]); 20];
        let mut file = file_of(&builder.clone().codec(Codec::ZLIB.with_level(0)), &records);
        let copy =
            |file: &[u8], builder: WriterBuilder| appended(RawReader::from_reader(file)?, &builder);
        assert_eq!(without_marker(&copy(&file, builder.clone()).unwrap()), without_marker(&file));
        assert!(
            copy(&file, builder.clone().codec(Codec::ZLIB.with_level(9))).unwrap().len()
                < file.len() / 2
        );
        assert_eq!(
            copy(&file, builder.clone().max_size(140)).unwrap_err().kind(),
            ErrorKind::LimitExceeded
        );
        let at = record_ends(&file)[9] - 20;
        file[at] ^= 1;
        assert_eq!(copy(&file, builder.clone()).unwrap_err().kind(), ErrorKind::Corrupt);
    }
}
