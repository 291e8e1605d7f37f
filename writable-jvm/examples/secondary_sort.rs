//! Ranks the periods that share a start date by their end date.
//!
//! Reads SequenceFiles of `example.StartEndDate` and `Text`. `docs/engines.md` shows how to run it.

use std::fmt::Write;
use std::process::ExitCode;
use std::time::SystemTime;

use writable_core::{RawComparable, Writable, wire::Millis};
use writable_jvm::job::{Group, Job, Output, Result};

#[derive(Debug, Writable, RawComparable)]
#[writable(java_class = "example.StartEndDate")]
#[comparable(order(start, end), group(BY_START(start)))]
struct StartEndDate {
    #[writable(with = Millis)]
    start: SystemTime,
    #[writable(with = Millis)]
    end: SystemTime,
}

/// Gets the periods of one start date, the earliest end first.
fn rank(
    periods: &mut Group<StartEndDate, String>,
    out: &mut Output<StartEndDate, String>,
) -> Result {
    out.count("start dates", 1);
    let (mut rank, mut label) = (0, String::new());
    while let Some((period, name)) = periods.next_record()? {
        rank += 1;
        label.clear();
        write!(label, "{rank}:{name}")?;
        out.emit(period, &label)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    Job::map(|period: &StartEndDate, name: &String, out| out.emit(period, name))
        .group_by(StartEndDate::BY_START)
        .reduce(rank)
        .main()
}
