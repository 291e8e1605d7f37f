//! The jobs, each with its rivals and goals.

mod cliffs;
mod dates;
mod encoding;
mod files;
mod kv;
mod logs;
mod rebuild;
mod sort;

use crate::race::{Outcome, Session};

type Report<'a> = &'a mut dyn FnMut(Outcome);

pub fn run_all(session: &Session, report: Report<'_>) {
    sort::run(session, report);
    files::run(session, report);
    dates::run(session, report);
    logs::run(session, report);
    sort::run_on_two_threads(session, report);
    files::run_on_two_threads(session, report);
    cliffs::run(session, report);
    rebuild::run(session, report);
}
