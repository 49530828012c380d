//! Marks what a player gathers, and the recipes that only undo others, for the planner.

use std::collections::{BTreeMap, BTreeSet};

use super::items::remainder;
use crate::book::{Book, Plan, Recipe};
use crate::report::Findings;

/// Dropped by a block or an animal, though each also has a recipe.
const GATHERED: [&str; 9] = [
    "coal",
    "cobbled_deepslate",
    "cobblestone",
    "diamond",
    "emerald",
    "lapis_lazuli",
    "leather",
    "quartz",
    "redstone",
];

/// How gear's names end, for when no item list says what has durability.
const GEAR: [&str; 11] = [
    "_armor",
    "_axe",
    "_boots",
    "_chestplate",
    "_helmet",
    "_hoe",
    "_leggings",
    "_pickaxe",
    "_shovel",
    "_spear",
    "_sword",
];

pub(super) fn mark(book: &mut Book, findings: &mut Findings) {
    let is_gear = |name: &str| {
        GEAR.iter().any(|end| name.ends_with(end))
            || book.items.get(name).is_some_and(|it| it.durability.is_some())
    };
    for (name, recipe) in &mut book.recipes {
        let heated = matches!(&*recipe.stations[0], "smelting" | "blasting");
        if heated
            && recipe.inputs[0].item.split('|').any(is_gear)
            && !is_gear(&recipe.outputs[0].item)
        {
            recipe.plan = Plan::Avoid;
            findings.change(name, "melts gear down: planned only from stock");
        }
    }
    let (returning, raw) = round_trips(book);
    for name in returning {
        findings.change(&name, "undoes another recipe: planned only from stock");
        book.recipes.entry(name).and_modify(|recipe| recipe.plan = Plan::Avoid);
    }
    for name in raw.iter().map(String::as_str).chain(GATHERED) {
        if let Some(item) = book.items.get_mut(name) {
            item.raw = true;
            findings.change(name, "marked raw: gathered, though a recipe may make it too");
        }
    }
}

/// Of two items that turn into each other (ingot and block, ingot and nugget), one is the origin.
/// Gives the recipes that lead back to an origin, and the origins that nothing else makes.
fn round_trips(book: &Book) -> (Vec<String>, BTreeSet<String>) {
    let freely = || book.recipes.iter().filter(|(_, recipe)| recipe.plan == Plan::Freely);
    let mut conversions: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for (input, output, _) in freely().filter_map(|(_, recipe)| conversion(recipe)) {
        conversions.entry(output).or_default().push(input);
    }
    let mut tagged: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (name, item) in book.items.iter().filter(|(name, _)| conversions.contains_key(&***name)) {
        for tag in &item.tags {
            tagged.entry(tag).or_default().push(name);
        }
    }
    let accepts = |input: &str, item: &str| {
        input.split('|').any(|choice| match choice.strip_prefix('#') {
            Some(tag) => book.items.get(item).is_some_and(|item| item.tags.contains(tag)),
            None => choice == item,
        })
    };
    // An input may be a tag or a choice: the trip is from the item of it that the output turns into.
    // One that the output fits too, as in dyeing wool, leads nowhere.
    let round_trip = |recipe| {
        let (input, to, gain) = conversion(recipe).filter(|(input, to, _)| !accepts(input, to))?;
        let mut candidates = input.split('|').flat_map(|choice| match choice.strip_prefix('#') {
            Some(tag) => tagged.get(tag).cloned().unwrap_or_default(),
            None => vec![choice],
        });
        let comes_back = |from: &&str| {
            conversions.get(from).is_some_and(|inputs| inputs.iter().any(|it| accepts(it, to)))
        };
        Some((candidates.find(comes_back)?, to, gain))
    };
    let trips: Vec<_> =
        freely().filter_map(|(name, recipe)| Some((name, round_trip(recipe)?))).collect();
    let made_otherwise: BTreeSet<&str> = freely()
        .filter(|(_, it)| round_trip(it).is_none())
        .map(|(_, it)| &*it.outputs[0].item)
        .collect();
    let splits = || trips.iter().map(|(_, trip)| trip).filter(|(.., gain)| *gain > 1.0);
    let wholes: BTreeSet<&str> = splits().map(|trip| trip.0).collect();
    let parts: BTreeSet<&str> = splits().map(|trip| trip.1).collect();

    // The origin is the one that is gathered or made otherwise, else the middle of three, else the smaller.
    let rank = |item: &str| {
        let middle = wholes.contains(item) && parts.contains(item);
        (GATHERED.contains(&item), made_otherwise.contains(item), middle, parts.contains(item))
    };
    let back: Vec<_> = trips.iter().filter(|(_, (from, to, _))| rank(to) > rank(from)).collect();
    let derived: BTreeSet<&str> = back.iter().map(|(_, trip)| trip.0).collect();
    let origins = back.iter().map(|(_, trip)| trip.1);
    let raw = origins.filter(|item| !derived.contains(item) && !made_otherwise.contains(item));
    (back.iter().map(|(name, _)| (*name).clone()).collect(), raw.map(str::to_owned).collect())
}

/// The one input, the output, and how many outputs an input gives. A bottle to fill is no input.
fn conversion(recipe: &Recipe) -> Option<(&str, &str, f64)> {
    let output = &recipe.outputs[0];
    let mut inputs =
        recipe.inputs.iter().filter(|input| remainder(&output.item) != Some(&input.item));
    let input = inputs.next().filter(|input| input.item != output.item)?;
    let gain = f64::from(output.count) / f64::from(input.count);
    inputs.next().is_none().then_some((&input.item, &output.item, gain))
}
