//! A job with another generated class in each place.

mod types;

use writable_core::{RawComparable, Writable};
use writable_jvm::job::Job;

use types::{Page, Source, Summary, Visit, Visitor};

#[derive(Writable, RawComparable)]
#[comparable(order(visitor, desc(at)), group(BY_VISITOR(visitor)))]
pub struct Moment {
    visitor: Visitor,
    at: i64,
}

pub fn job() -> Job<Moment, Page> {
    Job::map(|&visitor: &Visitor, visit: &Visit, out| {
        out.count("links", matches!(visit.source, Source::Link(_)).into());
        out.emit(&Moment { visitor, at: visit.at }, &visit.page)
    })
    .group_by(Moment::BY_VISITOR)
    .reduce(|pages, out| {
        let mut latest_first = Vec::new();
        while let Some((_, page)) = pages.next_record()? {
            latest_first.push(page.clone());
        }
        out.emit(&pages.key().visitor, &Summary { latest_first })
    })
}
