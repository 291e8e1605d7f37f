//! The Markdown table.

use super::figure;
use crate::race::Outcome;

pub fn print_head() {
    println!("| Job | Ours, ns | Against | Theirs, ns | Our speed | Must | Aim |");
    println!("|---|--:|---|--:|--:|---|---|");
}

pub fn print_rows(outcome: &Outcome) {
    let Outcome { job, ours, rivals } = outcome;
    let mut lead = format!("{job}{} | {}", ours.name, figure(ours.nanos_per_record));
    for rival in rivals {
        let speedup = outcome.speedup(rival);
        let verdict = |goal: Option<f64>, missed: &str| {
            let verdict = |goal| if speedup >= goal { "met" } else { missed };
            goal.map_or(String::new(), |goal| {
                format!("{}× {}", (goal * 100.0).round() / 100.0, verdict(goal))
            })
        };
        println!(
            "| {} | {} | {} | {}× | {} | {} |",
            std::mem::replace(&mut lead, "|".to_owned()),
            rival.name,
            figure(rival.nanos_per_record),
            figure(speedup),
            verdict(rival.goal.must, "**NOT MET**"),
            verdict(rival.goal.aim, "not met"),
        );
    }
}
