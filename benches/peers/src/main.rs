//! `benches/compare`: our code and its peers on the same records, in one run.

mod clock;
mod engines;
mod jobs;
mod programs;
mod race;
mod report;

use std::process::ExitCode;

use clap::Parser;

use race::Session;

/// Prints tables of ratios. Fails if two contenders' results differ, or if a "must" is not met.
#[derive(Parser)]
struct Options {
    /// Run only the jobs whose names contain one of these
    filters: Vec<String>,
    /// Use a hundredth of the records, and check only that the results agree
    #[arg(long)]
    tiny: bool,
    /// Leave Hadoop and Spark out, which saves most of the time
    #[arg(long)]
    no_hadoop: bool,
    /// Put the tables in docs/performance.md, and draw its chart
    #[arg(long, conflicts_with_all = ["filters", "tiny", "no_hadoop"])]
    publish: bool,
}

fn main() -> ExitCode {
    let Options { filters, tiny, no_hadoop, publish } = Options::parse();
    let session = &Session::new(filters, tiny, !no_hadoop);

    let (mut outcomes, mut tables) = (Vec::new(), Vec::new());
    for (table, run) in jobs::TABLES {
        let mut text = String::new();
        run(session, &mut |outcome| {
            let head = if text.is_empty() { table.head() } else { "" };
            let rows = format!("{head}{}", table.rows(&outcome));
            print!("{}{rows}", if text.is_empty() { "\n" } else { "" });
            text += &rows;
            outcomes.push(outcome);
        });
        tables.push((format!("{table:?}"), text));
    }
    let engines = engines::run(session);
    print!("\n{}", engines.table);
    tables.push(("Engines".to_owned(), engines.table));
    if publish {
        report::publish(&tables, &outcomes);
    }

    let jobs = outcomes.len() + engines.musts_met.len();
    let mut musts = engines.musts_met;
    musts.extend(outcomes.iter().flat_map(|outcome| outcome.musts_met()));
    let met = musts.iter().filter(|&&met| met).count();
    println!("\n{jobs} jobs, all results agree; {met} of {} musts met", musts.len());
    if jobs == 0 || (met < musts.len() && !tiny) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
