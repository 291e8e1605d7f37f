pub mod chart;
pub mod table;

/// Three significant digits, or all those before the point.
fn figure(number: f64) -> String {
    let decimals = [100.0, 10.0].iter().take_while(|&&bound| number < bound).count();
    format!("{number:.decimals$}")
}
