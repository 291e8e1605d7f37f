//! The fuzzer's checks, without the fuzzer.

use std::fs;
use std::path::Path;

use writable_tests::fuzz::PARSERS;

#[test]
fn every_seed_is_good_input() {
    for parser in PARSERS {
        let seeds = (parser.seeds)();
        assert!(!seeds.is_empty(), "{}", parser.name);
        for seed in seeds {
            assert!((parser.check)(&seed), "{}: {}", parser.name, seed.escape_ascii());
        }
    }
}

#[test]
fn damaged_seeds_pass_the_checks_and_some_are_refused() {
    let mut rng = fastrand::Rng::with_seed(1);
    for parser in PARSERS {
        let (seeds, mut refused) = ((parser.seeds)(), 0);
        for _ in 0..200 {
            let mut input = rng.choice(&seeds).unwrap().clone();
            let at = rng.usize(..input.len());
            match rng.u8(..3) {
                0 => input.truncate(at),
                1 => input.insert(at, rng.u8(..)),
                _ => input[at] = rng.u8(..),
            }
            refused += usize::from(!(parser.check)(&input));
        }
        assert!(refused > 0, "{}", parser.name);
    }
}

#[test]
fn what_the_fuzzer_found_stays_fixed() {
    let mut replayed = 0;
    for directory in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/findings")).unwrap()
    {
        let directory = directory.unwrap();
        let parser = PARSERS.iter().find(|parser| directory.file_name() == parser.name).unwrap();
        for finding in fs::read_dir(directory.path()).unwrap() {
            let path = finding.unwrap().path();
            println!("{}", path.display());
            (parser.check)(&fs::read(path).unwrap());
            replayed += 1;
        }
    }
    assert!(replayed > 0);
}
