//! Jobs in a `#[test]`, and the forms that their functions may take.

use std::error::Error as _;

use writable_core::{Limit, RawComparable, Writable};
use writable_jvm::job::{Group, Job, NamedOutput, Output, Result};

use crate::assert_has;
use crate::examples::join::{self, ORPHANS, Order};
use crate::examples::{top_n, word_count};

#[test]
fn words_are_counted_in_the_parts_that_hadoop_gives() -> anyhow::Result<()> {
    let test = word_count::job().test().records([(0i64, "b a b")]).records([(0i64, "c b")]);
    let counts = test.set("mapreduce.job.reduces", 2).run()?.records::<String, i64>()?;
    // The hash of a one-letter `Text` is 31 plus that letter.
    assert_eq!(counts, [("a".into(), 1), ("c".into(), 1), ("b".into(), 3)]);
    Ok(())
}

#[test]
fn a_join_has_named_inputs_a_side_file_and_a_named_output() {
    let rates = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&rates, "USD 50\n").unwrap();
    let order = |customer| Order { customer, currency: "USD".into(), cents: 300 };
    let test = || {
        let orders = [(10i64, order(1)), (11, order(2)), (12, order(1))];
        join::job().test().records_of("orders", orders).records_of("customers", [(0i64, "1 Ann")])
    };
    let outcome = test().side_file("rates", &rates).run().unwrap();
    assert_eq!(outcome.records::<String, i64>().unwrap(), [("Ann".into(), 300)]);
    assert_eq!(outcome.records_of(ORPHANS).unwrap(), [(11, 2)]);
    assert_has(&test().run().unwrap_err().to_string(), "no side file rates. Add -files PATH#rates");
}

#[test]
fn hooks_emit_and_run_once_for_each_task_even_an_empty_one() {
    let job = Job::map_with(
        |out| out.emit("map setup", &0).and(Ok(0)),
        |records, (): &(), (): &(), _| {
            *records += 1;
            Ok(())
        },
        |records: i32, out| out.emit("map finish", &records),
    );
    let job = job.reduce_with(
        |out| out.emit("setup", &0),
        |(), group, out| {
            while let Some((key, value)) = group.next_record()? {
                out.emit(key, value)?;
            }
            Ok(())
        },
        |(), out| out.emit("finish", &0),
    );
    let outcome = job.test().records([((), ()); 2]).records([((), ()); 0]).run().unwrap();
    let (names, numbers): (Vec<String>, Vec<i32>) =
        outcome.records::<String, i32>().unwrap().into_iter().unzip();
    assert_eq!(names, ["setup", "map finish", "map finish", "map setup", "map setup", "finish"]);
    assert_eq!(numbers, [0, 2, 0, 0, 0, 0]);
}

#[test]
fn a_setting_that_does_not_parse_is_named() {
    let error = top_n::job().test().set("top.n", "ten").records([("a", 1i64)]).run().unwrap_err();
    assert_has(&error.to_string(), "the setting top.n cannot be \"ten\"");
}

#[test]
fn what_was_written_for_an_emit_of_one_type_still_compiles() {
    type Spelled = std::result::Result<(), Box<dyn std::error::Error + Send + Sync>>;

    fn sum(group: &mut Group<String, i64>, out: &mut Output<String, i64>) -> Spelled {
        let mut counts = Vec::new();
        while let Some((_, count)) = group.next_record()? {
            counts.push(*count);
        }
        out.emit(&Box::new(group.key().clone()), &counts.iter().sum())
    }

    let job = Job::map(|_: &i64, line: &String, out| out.emit(&line.as_str().into(), &1));
    let outcome = job.reduce(sum).test().records([(0i64, "a"), (2, "a")]).run().unwrap();
    assert_eq!(outcome.records::<String, i64>().unwrap(), [("a".into(), 2)]);
}

#[test]
fn an_anyhow_error_passes_through_a_function_with_its_causes() {
    fn parse(line: &str, out: &mut Output<i32, [u8]>) -> anyhow::Result<()> {
        let number = anyhow::Context::context(line.parse(), "a bad line")?;
        out.emit(&number, line.as_bytes()).map_err(anyhow::Error::from_boxed)
    }

    let test = |line| {
        Job::map(|(): &(), line: &str, out| Ok(parse(line, out)?)).test().records([((), line)])
    };
    assert_eq!(test("7").run().unwrap().records::<i32, Vec<u8>>().unwrap(), [(7, vec![b'7'])]);
    assert_has(&test("x").run().unwrap_err().to_string(), "a bad line: invalid digit");
}

#[test]
fn an_error_keeps_its_limit_and_its_field() {
    #[derive(Writable)]
    struct Chain {
        next: Option<Box<Chain>>,
    }

    let test = || {
        let chain =
            (0..300).fold(Chain { next: None }, |next, _| Chain { next: Some(next.into()) });
        Job::map(|(): &(), _: &Chain, out| out.emit(&(), &())).test().records([((), chain)])
    };
    let error = test().run().unwrap_err();
    assert_has(&error.to_string(), "raise writable.max.depth");
    let mut causes = std::iter::successors(error.source(), |&cause| cause.source());
    let cause: &writable_core::Error = causes.find_map(|cause| cause.downcast_ref()).unwrap();
    assert_eq!(cause.limit(), Some(Limit::Depth));
    assert!(cause.field_path().starts_with("Chain.next.next"));
    assert_eq!(
        test().set("writable.max.depth", 301).run().unwrap().records::<(), ()>().unwrap().len(),
        1
    );
}

#[test]
fn an_order_that_is_in_no_schema_sorts_and_groups() {
    #[derive(Writable, RawComparable)]
    #[comparable(compare_with = by_last_digit, hash_with = last_digit)]
    struct Digit(i32);

    fn by_last_digit(a: &Digit, b: &Digit) -> std::cmp::Ordering {
        last_digit(a).cmp(&last_digit(b))
    }

    fn last_digit(digit: &Digit) -> i32 {
        digit.0 % 10
    }

    let job = Job::map(|&number: &i32, (): &(), out| out.emit(&Digit(number), &()));
    let job = job.reduce(|group, out| out.emit(&group.key().0, &()));
    let outcome = job.test().records([9, 21, 19, 15, 1].map(|number| (number, ()))).run().unwrap();
    assert_eq!(outcome.records::<i32, ()>().unwrap(), [(21, ()), (15, ()), (9, ())]);
}

#[test]
fn records_larger_than_a_block_and_than_the_budget_arrive() {
    let values = [3 << 20, 0, 300 << 10, 5].map(|length| (-length, vec![7u8; length as usize]));
    let job = Job::map(|key: &i32, value: &[u8], out| out.emit(key, value));
    let job = job.reduce(|group, out| match group.next_record()? {
        Some((key, value)) => out.emit(key, &(value.len() as i32)),
        None => Ok(()),
    });
    let outcome = job.test().set("writable.memory", "1M").records(values).run().unwrap();
    let expected = [3 << 20, 300 << 10, 5, 0].map(|length| (-length, length));
    assert_eq!(outcome.records::<i32, i32>().unwrap(), expected);
}

#[test]
fn a_misuse_is_named_and_cannot_be_ignored() {
    const EXTRA: NamedOutput<i32, ()> = NamedOutput::new("extra");

    fn ignore(_: &mut Group<i32, ()>, _: &mut Output<i32, ()>) -> Result {
        Ok(())
    }

    let copy = || Job::map(|key: &i32, (): &(), out| out.emit(key, &()));
    let extra =
        || Job::map(|key: &i32, (): &(), out: &mut Output<i32, ()>| out.emit_to(EXTRA, key, &()));
    let careless = Job::map(|key: &i32, (): &(), out: &mut Output<i32, ()>| {
        _ = out.emit_to(EXTRA, key, &());
        Ok(())
    });
    let other_key = copy().combine(|_, out| out.emit(&2, &())).reduce(ignore);
    let in_combiner = copy().combine(|group, out| out.emit_to(EXTRA, group.key(), &()));
    for (job, expected) in [
        (extra(), "no output \"extra\" of these types"),
        (
            extra().output(NamedOutput::<i64, ()>::new("extra")),
            "no output \"extra\" of these types",
        ),
        (extra().reduce(ignore), "no output \"extra\" of these types"),
        (in_combiner.output(EXTRA).reduce(ignore), "may run twice or never"),
        (careless, "ignored an error from its output"),
        (other_key, "must emit the key of its group"),
        (copy().output(EXTRA).output(EXTRA), "the name of an output twice"),
        (copy().output(NamedOutput::<i32, ()>::new("../up")), "cannot be the name of an output"),
        (copy().total_order(), "needs `reduce` too"),
        (Job::inputs([]), "at least one input"),
        (Job::inputs([("a", copy().reduce(ignore))]), "one map function and no more"),
        (Job::inputs([("a", copy()), ("b", copy())]), "its inputs are a, b"),
        (
            Job::map(|key: &i64, (): &(), out| out.emit(&(*key as i32), &())),
            "the input key does not match",
        ),
    ] {
        assert_has(&job.test().records([(1, ())]).run().unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_combiner_that_runs_many_times_loses_and_mixes_nothing() {
    fn join(group: &mut Group<i32, [u8]>, out: &mut Output<i32, [u8]>) -> Result {
        let mut all = Vec::new();
        while let Some((_, bytes)) = group.next_record()? {
            all.extend_from_slice(bytes);
        }
        out.count("calls", 1);
        out.emit(group.key(), &all)
    }

    let mut random = fastrand::Rng::with_seed(4);
    let record = |_| (random.i32(-500..500), vec![random.u8(..); random.usize(..40)]);
    let records: Vec<_> = (0..30_000).map(record).collect();
    let mut expected = std::collections::BTreeMap::<i32, Vec<u8>>::new();
    for (key, bytes) in &records {
        expected.entry(*key).or_default().extend(bytes);
    }
    let job =
        Job::map(|key: &i32, bytes: &[u8], out| out.emit(key, bytes)).combine(join).reduce(join);
    let outcome = job.test().set("writable.memory", "1M").records(records).run().unwrap();
    assert!(outcome.records::<i32, Vec<u8>>().unwrap().into_iter().eq(expected));
    assert!(outcome.counter("calls") > 3000, "{outcome:?}");
}

#[test]
fn a_combiner_may_leave_repeated_values_unread() {
    fn first_two(group: &mut Group<i32, i32>, out: &mut Output<i32, i32>) -> Result {
        for _ in 0..2 {
            if let Some((key, value)) = group.next_record()? {
                out.emit(key, value)?;
            }
        }
        Ok(())
    }

    let job = Job::map(|key: &i32, value: &i32, out| out.emit(key, value));
    let job = job.combine(first_two).reduce(|group, out| {
        while let Some((key, value)) = group.next_record()? {
            out.emit(key, value)?;
        }
        Ok(())
    });
    let records = [(1, 7), (1, 7), (1, 7), (1, 7), (1, 8), (2, 7), (3, 7), (3, 9), (3, 7)];
    let kept = job.test().records(records).run().unwrap().records::<i32, i32>().unwrap();
    assert_eq!(kept, [(1, 7), (1, 7), (2, 7), (3, 7), (3, 9)]);
}
