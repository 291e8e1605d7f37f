//! `fuzz_seeds DIR` writes each parser's seeds into `DIR/PARSER`, and prints the parsers' names.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let root = PathBuf::from(env::args_os().nth(1).expect("usage: fuzz_seeds DIR"));
    for parser in writable_tests::fuzz::PARSERS {
        let directory = root.join(parser.name);
        fs::create_dir_all(&directory)?;
        for (index, seed) in (parser.seeds)().iter().enumerate() {
            fs::write(directory.join(format!("seed-{index}")), seed)?;
        }
        println!("{}", parser.name);
    }
    Ok(())
}
