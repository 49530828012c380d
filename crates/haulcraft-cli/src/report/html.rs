//! Text and numbers as they go into the page.

use std::fmt::Display;

use crate::terminal::plain;

/// Safe between tags and in a quoted attribute.
pub fn text(text: impl Display) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(plain(text), |text, (c, entity)| text.replace(*c, entity))
}

/// A number at a glance: `0.25`, `12.5`, `1,439`, `2.5M`.
pub fn number(value: f64) -> String {
    let rounded = |value: f64, by: f64| (value * by).round() / by;
    match value.round() as u64 {
        _ if value < 0.1 => rounded(value, 1e4).to_string(),
        0..10 => rounded(value, 100.0).to_string(),
        10..1000 => rounded(value, 10.0).to_string(),
        whole @ 1000..1_000_000 => format!("{},{:03}", whole / 1000, whole % 1000),
        1_000_000..1_000_000_000 => format!("{}M", rounded(value / 1e6, 100.0)),
        _ => format!("{value:.2e}"),
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// The unit that suits a span of time: its length in seconds, and its symbol.
pub fn unit(seconds: f64) -> (f64, &'static str) {
    let units = [(86_400.0, "d"), (3600.0, "h"), (60.0, "min")];
    units.into_iter().find(|(length, _)| seconds >= 3.0 * length).unwrap_or((1.0, "s"))
}

pub fn duration(seconds: f64) -> String {
    let (length, symbol) = unit(seconds);
    format!("{} {symbol}", number(seconds / length))
}
