//! The report as one HTML file, with no script and no request.

use std::cmp::Reverse;

use haulcraft::Content;
use haulcraft::scenario::{Activity, Series, Stock, Usage};

use super::Report;
use super::chart::Axis;
use super::html::{duration, number, percent, text};
use crate::table::Table;

/// The most items, and the most benches, that are drawn.
pub const CHARTS: usize = 48;

pub fn render(report: &Report<'_>) -> String {
    let (series, title) = (report.series, text(report.title));
    let state = if report.is_ok { "ok" } else { "failed" };
    let mut body = format!(
        r#"<header><h1>{title}</h1><p class="verdict {state}">{}</p></header>"#,
        text(&report.verdict)
    );
    body.extend(
        report.failures.iter().map(|why| format!(r#"<p class="failure">{}</p>"#, text(why))),
    );
    if let Some((summary, spread)) = &report.spread {
        let note = format!("{summary}. The rest of this page is the first seed alone.");
        body += &section("Across seeds", &note, &table(spread));
    }
    match Axis::new(series.seconds()) {
        Some(axis) => {
            body += &bottleneck(series);
            body += &usage(series, report.content, &axis);
            body += &items(series, &axis);
        }
        None => {
            body += r#"<p class="note">No time passed. Add a <code>wait</code> to get charts.</p>"#
        }
    }
    let tables = String::from_iter(report.tables.iter().map(table));
    if !tables.is_empty() {
        body += &section("At the end", "", &format!(r#"<div class="tables">{tables}</div>"#));
    }
    body += &section("Timeline", "", &timeline(report.timeline));
    document(&title, &body)
}

/// A whole page. Both are HTML already.
pub fn document(title: &str, body: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Haulcraft report</title>
<style>
{}</style>
<main>{body}</main>
</html>
"#,
        include_str!("page.css")
    )
}

/// Nothing, if it would be empty.
pub fn section(heading: &str, note: &str, body: &str) -> String {
    if body.is_empty() {
        return String::new();
    }
    format!("\n<section><h2>{heading}</h2><p class=\"note\">{}</p>{body}</section>", text(note))
}

fn bottleneck(series: &Series) -> String {
    let (class, heading, reason) = match series.bottleneck() {
        Some(found) => ("found", format!("Bottleneck: {}", found.name()), found.to_string()),
        None => (
            "none",
            "No bottleneck".into(),
            "Over the whole run, no bench or robot fleet is nearly always busy, or often held up."
                .into(),
        ),
    };
    let (heading, reason) = (text(heading), text(reason));
    format!(r#"<aside class="{class}"><h2>{heading}</h2><p>{reason}</p></aside>"#)
}

fn key(class: &str, label: &str) -> String {
    format!(r#"<span class="key"><i class="{class}"></i>{}</span> "#, text(label))
}

fn usage(series: &Series, content: &Content, axis: &Axis) -> String {
    let worst = series.bottleneck();
    let is_worst = |usage: &Usage, is_fleet| {
        worst.as_ref().is_some_and(|it| it.is_fleet() == is_fleet && it.name() == usage.name())
    };
    let mut benches = Vec::from_iter(series.benches());
    benches.sort_by_key(|bench| !is_worst(bench, false));
    let rows = benches.iter().take(CHARTS).map(|bench| {
        let count =
            if bench.count() > 1 { format!(" × {}", bench.count()) } else { String::new() };
        row(content, axis, &format!("{}{count}", bench.name()), bench, is_worst(bench, false))
    });
    let strips = |rows: String| match rows.is_empty() {
        true => rows,
        false => {
            format!(r#"<div class="card strips">{rows}<div></div>{}</div>"#, axis.labels(12.0))
        }
    };
    let note = "How each spent its time. Starved: an input is missing. Blocked: no room for the \
                output. Stocked: its order is met. Stopped: no fuel or power.";
    let note = note.to_owned() + &shown(benches.len(), series.is_partial());
    let mut page = section("Benches", &note, &strips(rows.collect()));
    if let Some(fleet) = series.fleet() {
        let mut rows = String::new();
        if series.robots().len() > 1 {
            rows += &row(content, axis, "All robots", fleet, is_worst(fleet, true));
        }
        rows.extend(series.robots().map(|robot| row(content, axis, robot.name(), robot, false)));
        let loads = series.deliveries_so_far().last().copied().unwrap_or_default() as f64;
        rows += &format!(
            r#"<div><b>Deliveries</b><p>{} in all, {} a minute</p></div>{}"#,
            number(loads),
            number(60.0 * loads / axis.length()),
            axis.flows("Deliveries", series, &[("made", series.deliveries_so_far())]),
        );
        page +=
            &section("Robots", "Idle includes walking home. Stopped: out of fuel.", &strips(rows));
    }
    page
}

fn row(content: &Content, axis: &Axis, name: &str, usage: &Usage, is_worst: bool) -> String {
    let seen = Activity::ALL.iter().copied().filter(|activity| usage.share(*activity) >= 0.005);
    let keys = seen.map(|activity| {
        let subject = usage
            .subject(activity)
            .map_or(String::new(), |it| format!(" ({})", content.title_of(it)));
        key(activity.as_str(), &format!("{activity} {}{subject}", percent(usage.share(activity))))
    });
    let badge = if is_worst { " <mark>bottleneck</mark>" } else { "" };
    let (name, keys) = (text(name), String::from_iter(keys));
    format!("<div><b>{name}</b>{badge}<p>{keys}</p></div>{}", axis.strip(usage))
}

/// Says what is left out, if anything.
fn shown(count: usize, is_partial: bool) -> String {
    let more = if is_partial { " or more" } else { "" };
    match count > CHARTS {
        true => format!(" {CHARTS} of {count}{more} are drawn; --csv has {count}."),
        false => String::new(),
    }
}

fn items(series: &Series, axis: &Axis) -> String {
    let is_level = |counts: &[u64]| counts.iter().all(|count| *count == counts[0]);
    let is_still = |it: &&Stock| it.made() == 0 && it.used() == 0 && is_level(it.ground());
    let (still, mut moving): (Vec<_>, Vec<_>) = series.items().partition(is_still);
    moving.sort_by_key(|stock| Reverse(stock.made().saturating_add(stock.used())));
    let cards = moving.iter().take(CHARTS).map(|stock| item(series, axis, stock));
    let mut body = format!(r#"<div class="cards">{}</div>"#, String::from_iter(cards));
    if !still.is_empty() {
        let names = still.iter().map(|stock| format!("{} {}", stock.total()[0], stock.title()));
        let names = text(Vec::from_iter(names).join(", "));
        body += &format!(r#"<p class="note">Unchanged throughout: {names}.</p>"#);
    }
    let note = format!(
        "Stock is all that exists: stored, carried, being crafted or on the ground. Rates are over {}.{}",
        duration(axis.length()),
        shown(moving.len(), series.is_partial()),
    );
    section("Stock and throughput", &note, if series.items().len() > 0 { &body } else { "" })
}

fn item(series: &Series, axis: &Axis, stock: &Stock) -> String {
    let span = |counts: &[u64]| {
        format!("{} → {}", number(counts[0] as f64), number(counts[counts.len() - 1] as f64))
    };
    let mut lines = vec![axis.counts("stock", stock.total())];
    let mut keys = key("stock", &format!("stock {}", span(stock.total())));
    if stock.ground().iter().any(|count| *count > 0) {
        lines.push(axis.counts("ground", stock.ground()));
        keys += &key("ground", &format!("on the ground {}", span(stock.ground())));
    }
    let chart = axis.chart(stock.title(), "in stock", &lines);
    let mut card = format!("<h3>{}</h3><p>{keys}</p>{chart}", text(stock.title()));
    let (mut lines, mut keys) = (Vec::new(), String::new());
    let flows =
        [("made", stock.made(), stock.made_so_far()), ("used", stock.used(), stock.used_so_far())];
    for (word, sum, so_far) in flows.into_iter().filter(|(_, sum, _)| *sum > 0) {
        let rate = number(60.0 * (sum - so_far[0]) as f64 / axis.length());
        keys += &key(word, &format!("{word} {} ({rate}/min)", number(sum as f64)));
        lines.push((word, so_far));
    }
    if !lines.is_empty() {
        let chart = axis.flows(&format!("{} made and used", stock.title()), series, &lines);
        card += &format!("<p>{keys}</p>{chart}");
    }
    format!(r#"<div class="card">{card}</div>"#)
}

pub fn table(table: &Table) -> String {
    let row = |tag: &str, cells: &[String]| {
        let cells = cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", text(cell)));
        format!("<tr>{}</tr>", String::from_iter(cells))
    };
    let Some((heading, rows)) = table.rows().split_first() else { return String::new() };
    let rows = row("th", heading) + &String::from_iter(rows.iter().map(|cells| row("td", cells)));
    let more =
        table.remark().map_or(String::new(), |more| format!(r#"<p class="note">{more}</p>"#));
    format!(r#"<div class="card rows" tabindex="0"><table>{rows}</table>{more}</div>"#)
}

fn timeline(lines: &[[String; 2]]) -> String {
    let rows = lines.iter().map(|[time, line]| {
        let class = if time.is_empty() { "" } else { r#" class="moment""# };
        format!("<tr{class}><td>{}</td><td>{}</td></tr>", text(time), text(line))
    });
    match String::from_iter(rows) {
        rows if rows.is_empty() => rows,
        rows => {
            format!(r#"<div class="card rows timeline" tabindex="0"><table>{rows}</table></div>"#)
        }
    }
}
