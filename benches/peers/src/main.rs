//! `benches/compare`: our code, real Hadoop and the Rust peers on the same records, in one run.

mod jobs;
mod race;
mod report;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use writable_benches::Workloads;

use race::Session;

/// Prints a table of ratios. Fails if two contenders' results differ, or if a "must" is not met.
#[derive(Parser)]
struct Options {
    /// Run only the jobs whose names contain this
    #[arg(default_value = "")]
    filter: String,
    /// Use a hundredth of the records, and check only that the results agree
    #[arg(long)]
    tiny: bool,
    /// Leave Hadoop out, which saves most of the time
    #[arg(long)]
    no_hadoop: bool,
    /// Draw the ratios to Hadoop in this file
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
}

fn main() -> ExitCode {
    let Options { filter, tiny, no_hadoop, chart } = Options::parse();
    let workloads = Workloads::generate(if tiny { 100 } else { 1 });
    let session = &Session { workloads, filter, tiny, with_hadoop: !no_hadoop };

    report::table::print_head();
    let mut outcomes = Vec::new();
    jobs::run_all(session, &mut |outcome| {
        report::table::print_rows(&outcome);
        outcomes.push(outcome);
    });
    if let Some(path) = chart {
        std::fs::write(path, report::chart::draw(&outcomes)).expect("the chart is written");
    }

    let musts: Vec<_> = outcomes.iter().flat_map(|outcome| outcome.musts_met()).collect();
    let met = musts.iter().filter(|&&met| met).count();
    println!("\n{} jobs, all results agree; {met} of {} musts met", outcomes.len(), musts.len());
    if outcomes.is_empty() || (met < musts.len() && !tiny) {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    }
}
