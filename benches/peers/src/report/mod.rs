mod chart;
mod table;

use std::fs;

pub use table::Table;

use crate::race::Outcome;

/// Replaces each table that follows its marker in the manual, and the chart.
pub fn publish(tables: &[(String, String)], outcomes: &[Outcome]) {
    let page = writable_benches::repository().join("docs/performance.md");
    let mut text = fs::read_to_string(&page).unwrap();
    for (name, rows) in tables {
        let marker = format!("<!-- benches/compare: {name} -->\n\n");
        let start = text.find(&marker).expect("the page marks each table") + marker.len();
        let old_rows = text[start..].split_inclusive('\n').take_while(|line| line.starts_with('|'));
        let end = start + old_rows.map(str::len).sum::<usize>();
        text.replace_range(start..end, rows);
    }
    fs::write(&page, text).unwrap();
    fs::write(page.with_extension("svg"), chart::draw(outcomes)).unwrap();
}

/// Three significant digits, or all those before the point.
fn figure(number: f64) -> String {
    let decimals = [100.0, 10.0].iter().take_while(|&&bound| number < bound).count();
    format!("{number:.decimals$}")
}
