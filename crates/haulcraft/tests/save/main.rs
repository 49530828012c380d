//! Saves, the hash, changed content, and exports.
#![cfg(feature = "files")]

mod changed_content;
mod damage;
mod exports;
mod game;
mod golden;
mod labels;
mod memory;
mod renames;
mod reports;
mod restoring;

use haulcraft::files::{Loader, MemoryFiles};
use haulcraft::save::{AdjustmentKind, LoadReport};
use haulcraft::{Content, Economy, Save};

fn content(text: &str) -> Content {
    let loaded = Loader::new(MemoryFiles::new()).load_from("game.toml", text);
    loaded.unwrap_or_else(|report| panic!("{report}")).content().clone()
}

/// The content of the game, with each of some texts replaced by another.
fn edited(edits: &[(&str, &str)]) -> Content {
    let text = game::GAME.split("[map]").next().unwrap().to_owned();
    content(&edits.iter().fold(text, |text, (old, new)| {
        assert!(text.contains(old), "the game has no {old:?}");
        text.replace(old, new)
    }))
}

/// Saves to bytes, and loads those into a new economy.
fn reloaded(economy: &Economy, content: Content) -> (Economy, LoadReport) {
    let mut next = Economy::new(content);
    let report = next.load(&Save::read(&economy.save().to_bytes()).unwrap()).unwrap();
    (next, report)
}

fn count(economy: &Economy, container: &str, item: &str) -> u64 {
    economy.container(economy.find(container).unwrap()).unwrap().count(item).unwrap()
}

fn lying(economy: &Economy, item: &str) -> u64 {
    let item = economy.content().item_id(item).unwrap();
    economy
        .ground()
        .filter(|each| each.stack().item() == item)
        .map(|each| each.stack().count())
        .sum()
}

/// How many there are of each item that there is any of.
fn totals(economy: &Economy) -> std::collections::BTreeMap<String, u64> {
    let items = economy.content().items().iter();
    let totals = items.map(|item| (item.name().to_string(), economy.ledger().total(item.id())));
    totals.filter(|(_, total)| *total > 0).collect()
}

#[track_caller]
fn assert_reports(report: &LoadReport, kind: AdjustmentKind, words: &str) {
    let found = report.iter().any(|line| line.kind() == kind && line.message().contains(words));
    assert!(found, "no {kind:?} with {words:?} in:\n{report}");
}
