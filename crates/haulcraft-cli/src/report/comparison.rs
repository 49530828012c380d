//! The page of `--vary`: a table, and bars for each item.

use super::Comparison;
use super::html::{number, text};
use super::page::{CHARTS, document, section, table};

pub fn render(comparison: &Comparison<'_>) -> String {
    let cards = comparison.made.iter().take(CHARTS).map(|(item, counts)| {
        let most = counts.iter().copied().max().unwrap_or(0).max(1) as f64;
        let bars = comparison.values.iter().zip(counts).map(|(value, count)| {
            format!(
                r#"<span>{}</span><svg aria-hidden="true"><rect width="{:.1}%" height="100%"/></svg><span>{}</span>"#,
                text(value),
                100.0 * *count as f64 / most,
                number(*count as f64),
            )
        });
        let bars = String::from_iter(bars);
        format!(r#"<div class="card"><h3>{}</h3><div class="bars made">{bars}</div></div>"#, text(item))
    });
    let title = text(comparison.setting);
    let note = format!("How many are made with each value of {}.", comparison.setting);
    let body = format!("<header><h1>{title}</h1></header>")
        + &section("Runs", "", &table(&comparison.table))
        + &section(
            "Made",
            &note,
            &format!(r#"<div class="cards">{}</div>"#, String::from_iter(cards)),
        );
    document(&title, &body)
}
