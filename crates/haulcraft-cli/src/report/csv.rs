//! The series for a spreadsheet: a row for each point, and a column for each measure.

use haulcraft::scenario::{Activity, Series, Usage};

use crate::terminal::plain;

type Column = (String, Vec<String>);

pub fn render(series: &Series) -> String {
    let counts = |counts: &[u64]| Vec::from_iter(counts.iter().map(u64::to_string));
    let rates = |sums: &[u64]| decimals(series.per_minute(sums));
    let mut columns: Vec<Column> = vec![("seconds".into(), decimals(series.seconds()))];
    for stock in series.items() {
        let name = stock.name();
        columns.extend([
            (format!("stock: {name}"), counts(stock.total())),
            (format!("ground: {name}"), counts(stock.ground())),
            (format!("made/min: {name}"), rates(stock.made_so_far())),
            (format!("used/min: {name}"), rates(stock.used_so_far())),
        ]);
    }
    use Activity::{Blocked, Busy, Charging, Idle, Starved, Stocked, Stopped};
    for bench in series.benches() {
        let activities = [Busy, Starved, Blocked, Stopped, Stocked, Idle];
        columns.extend(activities.map(|it| shares(format!("{it}: {}", bench.name()), bench, it)));
    }
    if let Some(fleet) = series.fleet() {
        let activities = [Busy, Charging, Stopped, Idle];
        columns.extend(activities.map(|it| shares(format!("robots {it}"), fleet, it)));
        columns.push(("deliveries/min".into(), rates(series.deliveries_so_far())));
    }
    let heading = Vec::from_iter(columns.iter().map(|(heading, _)| quoted(heading))).join(",");
    let rows = (0..columns[0].1.len()).map(|point| {
        Vec::from_iter(columns.iter().map(|(_, cells)| cells[point].as_str())).join(",")
    });
    // Without the mark, Excel reads UTF-8 as the system's code page.
    let mark = if heading.is_ascii() { "" } else { "\u{feff}" };
    [format!("{mark}{heading}")].into_iter().chain(rows).map(|row| row + "\n").collect()
}

fn shares(heading: String, usage: &Usage, activity: Activity) -> Column {
    (heading, decimals(usage.shares(activity)))
}

fn decimals(numbers: Vec<f64>) -> Vec<String> {
    numbers.into_iter().map(|number| ((number * 1e4).round() / 1e4).to_string()).collect()
}

/// A heading starts with a word of ours, so no name can make it a formula. Some spreadsheets split
/// at semicolons and pay no heed to a quote in the middle of a cell, so a space follows each.
fn quoted(heading: &str) -> String {
    let text = plain(heading).replace(';', "; ");
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
