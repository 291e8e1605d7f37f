//! Timing several contenders at one job.

use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};
use writable_benches::Workloads;

pub struct Session {
    pub workloads: Workloads,
    pub filter: String,
    pub tiny: bool,
    pub with_hadoop: bool,
}

/// How many times faster than a rival we must be, and aim to be.
#[derive(Clone, Copy)]
pub struct Goal {
    pub must: Option<f64>,
    pub aim: Option<f64>,
}

pub const NO_GOAL: Goal = Goal { must: None, aim: None };

pub fn must(ratio: f64) -> Goal {
    Goal { must: Some(ratio), aim: None }
}

impl Goal {
    pub fn aim(self, ratio: f64) -> Self {
        Self { aim: Some(ratio), ..self }
    }
}

/// What a contender runs its timed part through.
pub struct Clock {
    id: ClockId,
    spent: Duration,
    /// What to divide the time by.
    pub records: usize,
    /// Said beside the contender's name.
    pub note: String,
}

impl Clock {
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let now = || Duration::try_from(clock_gettime(self.id)).unwrap();
        let start = now();
        let result = std::hint::black_box(work());
        self.spent += now() - start;
        result
    }
}

/// Gives a number that all contenders must agree on, unless its result has a form of its own.
type Run<'a> = Box<dyn FnMut(&mut Clock) -> Option<i64> + 'a>;

pub struct Race<'a> {
    session: &'a Session,
    name: String,
    records: usize,
    rounds: usize,
    clock: ClockId,
    /// Ours comes first.
    rust: Vec<(Score, Run<'a>)>,
    java: Vec<(Score, [&'a str; 3])>,
}

pub struct Score {
    pub name: String,
    pub goal: Goal,
    /// Of the best round.
    pub nanos_per_record: f64,
}

pub struct Outcome {
    pub job: String,
    pub ours: Score,
    pub rivals: Vec<Score>,
}

impl Outcome {
    pub fn speedup(&self, rival: &Score) -> f64 {
        rival.nanos_per_record / self.ours.nanos_per_record
    }

    pub fn musts_met(&self) -> impl Iterator<Item = bool> {
        self.rivals.iter().filter_map(|rival| Some(self.speedup(rival) >= rival.goal.must?))
    }
}

impl Session {
    pub fn wants(&self, job: &str) -> bool {
        job.contains(&self.filter)
    }

    /// Begins a race in this thread's CPU time, with `ours` as the first contender.
    pub fn race<'a, C: Into<Option<i64>>>(
        &'a self,
        job: &str,
        records: usize,
        ours: impl FnMut(&mut Clock) -> C + 'a,
    ) -> Race<'a> {
        let (name, clock) = (job.to_owned(), ClockId::ThreadCPUTime);
        let race = Race {
            session: self,
            name,
            records,
            rounds: 5,
            clock,
            rust: Vec::new(),
            java: Vec::new(),
        };
        race.rival("", NO_GOAL, ours)
    }
}

impl<'a> Race<'a> {
    pub fn rounds(self, rounds: usize) -> Self {
        Self { rounds, ..self }
    }

    pub fn wall_time(self) -> Self {
        Self { clock: ClockId::Monotonic, ..self }
    }

    pub fn rival<C: Into<Option<i64>>>(
        mut self,
        name: &str,
        goal: Goal,
        mut run: impl FnMut(&mut Clock) -> C + 'a,
    ) -> Self {
        self.rust.push((unscored(name, goal), Box::new(move |clock| run(clock).into())));
        self
    }

    /// `job` is the mode, workload and action that `HadoopBaseline.java` takes.
    pub fn java(mut self, name: &str, goal: Goal, job: [&'a str; 3]) -> Self {
        self.java.extend(self.session.with_hadoop.then(|| (unscored(name, goal), job)));
        self
    }

    /// Runs the Rust contenders in turn in each round, so that a noisy moment touches them all.
    pub fn run(mut self, report: &mut dyn FnMut(Outcome)) {
        if !self.session.wants(&self.name) {
            return;
        }
        let rounds = if self.session.tiny { 1 } else { self.rounds };
        let mut agreed = None;
        let mut check = |name: &str, value: Option<i64>| {
            let same = value.is_none_or(|value| *agreed.get_or_insert(value) == value);
            assert!(same, "{}: the result of {name:?} differs from ours", self.name);
        };

        for round in 1..=rounds {
            for (score, run) in &mut self.rust {
                let mut clock = Clock {
                    id: self.clock,
                    spent: Duration::ZERO,
                    records: self.records,
                    note: String::new(),
                };
                check(&score.name, run(&mut clock));
                let nanos = clock.spent.as_nanos() as f64 / clock.records as f64;
                score.nanos_per_record = score.nanos_per_record.min(nanos);
                score.name += if round == rounds { &clock.note } else { "" };
            }
        }
        for (score, [mode, workload, action]) in &mut self.java {
            let directory = &self.session.workloads.directory;
            let printed =
                writable_benches::hadoop(mode, directory, &[&rounds.to_string(), workload, action]);
            let (nanos, value) = printed.trim().split_once(' ').expect("a time and a check value");
            let value: i64 = value.parse().unwrap();
            score.nanos_per_record = nanos.parse().unwrap();
            match *action {
                "object-encode" => score.name += &size_note(value as usize, self.records),
                _ => check(&score.name, Some(value)),
            }
        }

        let mut rust = self.rust.into_iter().map(|(score, _)| score);
        let ours = rust.next().expect("we are always in the race");
        let rivals = self.java.into_iter().map(|(score, _)| score).chain(rust).collect();
        report(Outcome { job: self.name, ours, rivals });
    }
}

fn unscored(name: &str, goal: Goal) -> Score {
    Score { name: name.to_owned(), goal, nanos_per_record: f64::INFINITY }
}

pub fn size_note(bytes: usize, records: usize) -> String {
    format!(" ({:.0} B)", bytes as f64 / records as f64)
}
