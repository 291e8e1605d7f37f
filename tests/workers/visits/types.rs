//! The input and the result of the job `visits`. Several of them hold a `Page`.

use writable_core::{RawComparable, Writable};

#[derive(Clone, Copy, Debug, Writable, RawComparable)]
pub struct Visitor(pub u32);

#[derive(Clone, Debug, PartialEq, Writable)]
#[writable(java_class = "web.Page")]
pub struct Page {
    pub url: String,
    pub tags: Vec<Option<String>>,
}

#[derive(Writable)]
#[writable(java_class = "web.Source", tag = byte)]
pub enum Source {
    Direct,
    Link(Page),
}

#[derive(Writable)]
#[writable(java_class = "web.Visit", version = 1)]
pub struct Visit {
    pub at: i64,
    pub page: Page,
    pub source: Source,
}

#[derive(Debug, PartialEq, Writable)]
#[writable(java_class = "report.Summary")]
pub struct Summary {
    pub latest_first: Vec<Page>,
}
