//! Whatever the JVM sends, a worker ends with `DONE` or with a failure that is not a panic.

use writable_jvm::job::{Group, Job, Output, Result};

use super::Seeds;
use crate::frames::{DONE, END, LONG, TEXT, batch, greeting, greeting_with_schemas, long, text};

fn first_two(group: &mut Group<String, i64>, out: &mut Output<String, i64>) -> Result {
    for _ in 0..2 {
        if let Some((key, value)) = group.next_record()? {
            out.emit(key, value)?;
        }
    }
    Ok(())
}

pub fn check(from_jvm: &[u8]) -> bool {
    let job = Job::map(|word: &String, count: &i64, out| out.emit(word, count));
    let mut to_jvm = Vec::new();
    let outcome = job.combine(first_two).reduce(first_two).serve(from_jvm, &mut to_jvm);
    match &outcome {
        Ok(()) => assert!(to_jvm.ends_with(DONE)),
        Err(error) => assert!(!error.to_string().contains("panicked"), "{error}"),
    }
    outcome.is_ok()
}

pub fn seeds() -> Seeds {
    let classes = [TEXT, LONG, TEXT, LONG];
    let with_schemas = [[TEXT, "text"], [LONG, "i64"], [TEXT, ""], [LONG, "v1 i64"]];
    let task = |greeting: Vec<u8>, opens: u8| {
        let first = batch(&[(opens, text("a"), long(1)), (0, text("a"), long(2))]);
        let second = batch(&[(0, text("a"), long(3)), (opens, text("b"), long(4))]);
        [&greeting, &first, &second, END].concat()
    };
    vec![
        task(greeting_with_schemas("map", with_schemas), 0),
        task(greeting("combine", classes), 1),
        task(greeting("reduce", classes), 1),
    ]
}
