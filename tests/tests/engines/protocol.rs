//! The worker's side of the protocol, with no JVM.

use writable_jvm::job::{Group, Job, Output, Result};

use crate::assert_has;
use writable_tests::frames::*;

fn sum(counts: &mut Group<String, i64>, out: &mut Output<String, i64>) -> Result {
    let mut total = 0i64;
    while let Some((_, count)) = counts.next_record()? {
        total = total.wrapping_add(*count);
    }
    assert!(counts.next_record()?.is_none(), "a group stays ended");
    out.count("groups", 1);
    out.emit(counts.key(), &total)
}

fn words() -> Job<String, i64> {
    Job::map(|_: &i64, line: &String, out| {
        line.split(' ').try_for_each(|word| out.emit(&word.to_owned(), &1))
    })
}

fn reduce_task(batches: &[Vec<u8>]) -> Vec<u8> {
    [greeting("reduce", [TEXT, LONG, TEXT, LONG]), batches.concat()].concat()
}

/// The group `b` starts in the first batch and ends in the second.
fn three_groups() -> Vec<u8> {
    reduce_task(&[
        batch(&[(1, text("a"), long(1)), (0, text("a"), long(2)), (1, text("b"), long(3))]),
        batch(&[(0, text("b"), long(4)), (1, text("c"), long(5))]),
        END.to_vec(),
    ])
}

fn records(pairs: &[(&str, i64)]) -> Vec<u8> {
    let pairs = pairs.iter().flat_map(|&(key, value)| [text(key), long(value)].concat());
    [vec![2], blob(pairs.collect::<Vec<u8>>())].concat()
}

fn succeed(job: Job<String, i64>, input: &[u8]) -> Vec<u8> {
    let mut output = Vec::new();
    job.serve(input, &mut output).unwrap();
    output
}

/// The message of a task that fails, which must be its last frame.
fn fail(job: Job<String, i64>, input: &[u8]) -> String {
    let mut output = Vec::new();
    let message = job.serve(input, &mut output).unwrap_err().to_string();
    assert!(output.ends_with(&[vec![4], blob(&message)].concat()), "{message}: {output:?}");
    message
}

#[test]
fn a_map_task_sends_the_frames_of_the_description() {
    let lines = batch(&[(0, long(0), text("a b")), (0, long(4), text("é"))]);
    let input = [&greeting("map", [LONG, TEXT, TEXT, LONG]), &lines, END].concat();
    let emitted = records(&[("a", 1), ("b", 1), ("é", 1)]);
    assert_eq!(succeed(words(), &input), [HELLO, REQUEST, REQUEST, &emitted, DONE].concat());
}

#[test]
fn a_group_spans_batches_and_counters_come_last() {
    let sums = records(&[("a", 3), ("b", 7), ("c", 5)]);
    let counter = [&[5][..], &blob("groups"), &3i64.to_be_bytes()].concat();
    let expected = [HELLO, REQUEST, REQUEST, REQUEST, &sums, &counter, DONE].concat();
    assert_eq!(succeed(words().reduce(sum), &three_groups()), expected);
}

#[test]
fn unread_records_of_a_group_are_skipped() {
    let keys = words().reduce(|group, out| out.emit(group.key(), &0i64));
    let expected = [&records(&[("a", 0), ("b", 0), ("c", 0)]), DONE].concat();
    assert!(succeed(keys, &three_groups()).ends_with(&expected));
}

#[test]
fn an_empty_input_has_no_classes_and_calls_nothing() {
    let input = [&greeting("reduce", ["", "", TEXT, LONG]), END].concat();
    assert_eq!(succeed(words().reduce(sum), &input), [HELLO, REQUEST, DONE].concat());
}

#[test]
fn a_failed_emit_leaves_nothing_behind() {
    #[derive(writable_core::Writable)]
    #[writable(java_class = "Short")]
    struct Short(#[writable(with = writable_core::wire::Utf)] String);

    let job = words().reduce(|group, out| {
        assert!(out.emit(group.key(), &Short("x".repeat(70_000))).is_err());
        out.emit(group.key(), &Short(String::new()))
    });
    let one = batch(&[(1, text("a"), long(1))]);
    let input = [&greeting("reduce", [TEXT, LONG, TEXT, "Short"]), &one, END].concat();
    let emitted = blob([text("a"), blob([0, 0])].concat());
    assert_eq!(succeed(job, &input), [HELLO, REQUEST, REQUEST, &[2], &emitted, DONE].concat());
}

#[test]
fn the_input_may_have_an_older_version_but_not_other_fields() {
    #[derive(writable_core::Writable)]
    #[writable(java_class = "Visit", version = 2)]
    struct Visit {
        at: i64,
        #[writable(since = 2, default = home)]
        url: String,
    }
    fn home() -> String {
        "/".into()
    }

    let job = || Job::map(|_: &i64, visit: &Visit, out| out.emit(&visit.url, &visit.at));
    let task = |stored| {
        let types = [[LONG, ""], ["Visit", stored], [TEXT, ""], [LONG, ""]];
        let visit = batch(&[(0, long(0), blob([1, 0, 0, 0, 0, 0, 0, 0, 7]))]);
        [&greeting_with_schemas("map", types), &visit, END].concat()
    };
    let output = succeed(job(), &task("struct Visit { at: i64 } version = 1"));
    assert!(output.ends_with(&[&records(&[("/", 7)]), DONE].concat()));
    for stored in ["struct Visit { at: f64 } version = 1", "struct {"] {
        assert_has(&fail(job(), &task(stored)), "the input value does not match");
    }
}

#[test]
fn bad_input_names_its_cause() {
    let one = |flag, key, value| reduce_task(&[batch(&[(flag, key, value)]), END.to_vec()]);
    for (input, expected) in [
        (b"a line of text\n".to_vec(), "not from the Java bridge"),
        (b"\xffWRB\0\0\0\x02".to_vec(), "the jar speaks protocol 2, and the worker 1"),
        (greeting("combine", [TEXT, LONG, TEXT, LONG]), "no \"combine\" function"),
        (greeting("reduce", [TEXT, TEXT, TEXT, LONG]), "the input value does not match"),
        (reduce_task(&[vec![0xff; 4]]), "claims 4294967295 bytes"),
        (reduce_task(&[vec![0x3f, 0, 0, 0, 1]]), "in the middle of a frame"),
        (one(7, text("a"), long(1)), "unknown flag 7"),
        (one(1, text("a"), vec![0, 0, 0, 9, 0]), "overruns its frame"),
        (one(1, text("a"), blob([0; 7])), "cannot read the value of the task's record 1"),
        (one(1, text("a"), blob([0; 9])), "cannot read the value of the task's record 1"),
        (one(1, blob([1, 0xff]), long(1)), "cannot read the key of the task's record 1"),
    ] {
        assert_has(&fail(words().reduce(sum), &input), expected);
    }
}

#[test]
fn an_error_reaches_the_jvm_with_its_causes() {
    #[derive(Debug)]
    struct Outer(std::fmt::Error);
    impl std::fmt::Display for Outer {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("outer")
        }
    }
    impl std::error::Error for Outer {
        fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
            Some(&self.0)
        }
    }

    let job = words().reduce::<String, i64>(|_, _| Err(Outer(std::fmt::Error).into()));
    assert_eq!(fail(job, &three_groups()), format!("outer: {}", std::fmt::Error));
}

#[test]
fn input_cut_anywhere_fails_the_task() {
    let input = three_groups();
    for length in 0..input.len() {
        assert_has(&fail(words().reduce(sum), &input[..length]), "the JVM");
    }
}

#[test]
fn damaged_input_never_panics() {
    let mut random = fastrand::Rng::with_seed(6);
    let mut failures = 0;
    for _ in 0..5000 {
        let mut input = three_groups();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..input.len());
            input[at] = if random.bool() { random.u8(..) } else { random.u8(..16) };
        }
        if let Err(error) = words().reduce(sum).serve(&input[..], Vec::new()) {
            assert!(!error.to_string().contains("panicked"), "{error} on {input:?}");
            failures += 1;
        }
    }
    assert!((1..5000).contains(&failures), "{failures}");
}
