//! The vectors and sample files that Hadoop wrote, and the corpus of other systems' files.

use std::path::{Path, PathBuf};

use serde_json::Value;

/// A path below `tests/data`.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("data").join(relative)
}

/// A path below the folder that `WRITABLE_CORPUS` names.
pub fn corpus(relative: &str) -> PathBuf {
    let root =
        std::env::var_os("WRITABLE_CORPUS").expect("set WRITABLE_CORPUS to the corpus folder");
    Path::new(&root).join(relative)
}

/// Every line of a JSON Lines file, which must have some.
pub fn json_lines(path: &Path) -> Vec<Value> {
    let text = std::fs::read_to_string(path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!lines.is_empty(), "{} is empty", path.display());
    lines
}

/// Every line of `tests/data/vectors/NAME.jsonl`.
pub fn vectors(name: &str) -> Vec<Value> {
    json_lines(&path(&format!("vectors/{name}.jsonl")))
}

/// The bytes of a JSON string of hex digits.
pub fn unhex(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().expect("a hex string")).expect("hex digits")
}
