//! A save restores everything, and other content loses nothing.

use std::collections::BTreeMap;

use haulcraft::save::LoadReport;
use haulcraft::{Content, Economy, Name, Save, Stack};
use serde_json::Value as Json;

use crate::failure::{Failure, Verdict};

/// Saves and loads, which must not change the hash.
pub fn reload(economy: &mut Economy, binary: bool) -> Verdict {
    let report = load_own_save(economy, binary)?;
    ensure!(report.is_empty(), "reload", "the same content needed adjustments: {report}");
    Ok(())
}

pub fn load_own_save(economy: &mut Economy, binary: bool) -> Verdict<LoadReport> {
    let (save, hash) = (economy.save(), economy.hash());
    let bytes = if binary { save.to_bytes() } else { save.to_json().into_bytes() };
    let loaded = Save::read(&bytes).and_then(|save| economy.load(&save));
    let report = loaded.map_err(|error| Failure::of("reload", error))?;
    ensure!(economy.hash() == hash, "reload", "{}", difference(&save, &economy.save()));
    Ok(report)
}

/// Loads a copy under other content and then under its own again, and lets it run on under each.
pub fn hot_reload(economy: &Economy, content: Content) -> Verdict {
    let mut copy = economy.clone();
    copy.subscribe([]);
    let changed =
        change(&mut copy, content).and_then(|()| change(&mut copy, economy.content().clone()));
    changed.map_err(|failure| Failure::of("hot reload", failure))
}

fn change(economy: &mut Economy, content: Content) -> Verdict {
    let (before, ticks) = (census(economy), 10 * u64::from(content.ticks_per_second()));
    economy.set_content(content).map_err(|error| Failure::of("load", error))?;
    let after = census(economy);
    ensure!(before == after, "items", "{before:?} became {after:?}");
    let mut twin = economy.clone();
    load_own_save(&mut twin, false)?;
    economy.advance(ticks);
    twin.advance(ticks);
    economy.audit().map_err(|error| Failure::of("audit", error))?;
    agree(economy, &twin)
}

/// Goes on under other content, which must lose no item. The twin comes to it from a file.
pub fn update(plain: &mut Economy, twin: &mut Economy, content: &Content) -> Verdict {
    let (before, file) = (census(plain), twin.save().to_bytes());
    let loaded = (plain.set_content(content.clone()))
        .and_then(|_| twin.set_content(content.clone()))
        .and_then(|_| twin.load(&Save::read(&file)?));
    loaded.map_err(|error| Failure::of("update", error))?;
    // An item may have been renamed from one spelling to the other.
    let [before, after] = [before, census(plain)].map(|census| {
        let mut sums = BTreeMap::<String, u64>::new();
        for (item, count) in census {
            *sums.entry(item.trim_end_matches("_2").into()).or_default() += count;
        }
        sums
    });
    ensure!(before == after, "update", "{before:?} became {after:?}");
    load_own_save(twin, false).map(drop)
}

/// Every stack, wherever it is.
pub fn stacks(economy: &Economy) -> impl Iterator<Item = Stack> {
    let stored = economy.containers().flat_map(|each| each.stacks()).map(|(_, stack)| stack);
    let lying = economy.ground().map(|lying| lying.stack());
    stored.chain(lying.chain(economy.jobs().flat_map(|job| job.escrow())).cloned())
}

/// How many there are of each item, but for carried robots, which stand up if they are dropped.
fn census(economy: &Economy) -> BTreeMap<Name, u64> {
    let mut census = BTreeMap::new();

    for stack in stacks(economy).filter(|stack| stack.robot().is_none()) {
        *census.entry(economy.content()[stack.item()].name().clone()).or_default() += stack.count();
    }
    census
}

pub fn agree(plain: &Economy, twin: &Economy) -> Verdict {
    ensure!(plain.hash() == twin.hash(), "twin", "{}", difference(&plain.save(), &twin.save()));
    Ok(())
}

/// The first place at which two saves differ.
pub fn difference(a: &Save, b: &Save) -> String {
    let [a, b] =
        [a, b].map(|save| serde_json::from_str::<Json>(&save.to_json()).unwrap_or_default());
    let (mut a, mut b, mut path) = (&a["state"], &b["state"], String::new());
    while let Some((key, inner_a, inner_b)) = unequal_child(a, b) {
        (a, b, path) = (inner_a, inner_b, format!("{path}/{key}"));
    }
    format!("{path} is {:.300} against {:.300}", a.to_string(), b.to_string())
}

fn unequal_child<'a>(a: &'a Json, b: &'a Json) -> Option<(String, &'a Json, &'a Json)> {
    match (a, b) {
        (Json::Object(x), Json::Object(y)) => {
            let key = x.keys().chain(y.keys()).find(|key| a[key] != b[key])?;
            Some((key.clone(), &a[key], &b[key]))
        }
        (Json::Array(x), Json::Array(y)) if x.len() == y.len() => {
            let index = (0..x.len()).find(|index| x[*index] != y[*index])?;
            Some((index.to_string(), &x[index], &y[index]))
        }
        _ => None,
    }
}
