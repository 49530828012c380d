//! Reading content and worlds from files.
#![cfg(feature = "files")]

mod columns;
mod doubts;
mod encodings;
mod errors;
mod includes;
mod limits;
mod patches;
mod records;
#[cfg(feature = "schema")]
mod schema;
mod sheets;
mod syntax;
#[cfg(feature = "workbooks")]
mod workbooks;

use haulcraft::files::{Diagnostics, Document, Loader, MemoryFiles};

/// Loads the first of the files.
fn load(files: &[(&str, &str)]) -> Result<Document, Diagnostics> {
    let all = files.iter().fold(MemoryFiles::new(), |all, (path, text)| all.with(path, *text));
    Loader::new(all).load(files[0].0)
}

/// Each diagnostic as `file:line: message (help)`.
fn lines(report: &Diagnostics) -> Vec<String> {
    let line = |d: &haulcraft::files::Diagnostic| {
        let help = d.help().map(|help| format!(" ({help})")).unwrap_or_default();
        let place = d.location().cell().map_or(d.line().to_string(), String::from);
        format!("{}:{place}: {}{help}", d.file(), d.message())
    };
    report.iter().map(line).collect()
}

/// Asserts that there is exactly one diagnostic for each pattern, which holds its parts, split at `*`.
#[track_caller]
fn assert_report(report: &Diagnostics, patterns: &[&str]) {
    let lines = lines(report);
    let fits =
        |(line, pattern): (&String, &&str)| pattern.split('*').all(|part| line.contains(part));
    assert!(lines.len() == patterns.len() && lines.iter().zip(patterns).all(fits), "{lines:#?}");
}

#[track_caller]
fn assert_errors(files: &[(&str, &str)], patterns: &[&str]) {
    assert_report(&load(files).unwrap_err(), patterns);
}

/// Asserts that a document has the same content and world as one plain TOML text.
#[track_caller]
fn assert_means(document: Result<Document, Diagnostics>, plain: &str) {
    let (document, plain) = (document.unwrap(), load(&[("plain.toml", plain)]).unwrap());
    assert_eq!(document.content().fingerprint(), plain.content().fingerprint());
    assert_eq!(document.world(), plain.world());
}

/// The `include` that a report offers to paste.
fn pasted(report: &Diagnostics) -> String {
    let offer = report.iter().find_map(|d| d.help()?.split_once("in a TOML file: "));
    offer.unwrap_or_else(|| panic!("nothing to paste in {report}")).1.into()
}

#[test]
fn the_manual_names_every_key() {
    let manual = include_str!("../../../../docs/files.md");
    for text in [
        "zzzz = 1",
        "items.a.zzzz = 1",
        "recipes.a.zzzz = 1",
        "routes.zzzz = 1",
        "modifiers.zzzz = 1",
        "robot_kinds.a.zzzz = 1",
        "robot_kinds.a.sections.zzzz = 1",
        "ground_rules.zzzz = 1",
        "renames.zzzz = 1",
        "containers.a.zzzz = 1",
        "actors.a.zzzz = 1",
        "benches.a.zzzz = 1",
        "robots.a.zzzz = 1",
        "pickups.a.zzzz = 1",
        "ground.zzzz = 1",
        "map.zzzz = 1",
    ] {
        let report = load(&[("a.toml", text)]).unwrap_err();
        let keys = report.iter().find_map(|d| d.help()?.strip_prefix("expected one of: ")).unwrap();
        for key in keys.split(", ") {
            let forms = [format!("`{key}`"), format!("[{key}]"), format!("[{key}.X]")];
            assert!(forms.iter().any(|form| manual.contains(form)), "docs/files.md lacks `{key}`");
        }
    }
}
