//! The fuzzer's checks, without the fuzzer.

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
