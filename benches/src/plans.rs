//! The slowest plan, from an empty stock, of each real game.

use haulcraft::Content;
use haulcraft_import::{Import, Minecraft, factoriolab};

use crate::Result;
use crate::table::{Table, time};
use crate::timing::timed;

fn slowest(table: &Table, game: &str, import: &Import, target: f64) -> Result {
    let content = Content::from_json(&import.to_json())?;
    let craftable: Vec<_> = content
        .items()
        .iter()
        .filter(|item| content.recipes_making(item.id()).next().is_some())
        .collect();
    let plan = |item: &haulcraft::Item| {
        let (seconds, plan) = timed(|| content.planner().goal(item.id()).plan());
        plan.map(|_| seconds)
    };
    let (mut worst, mut name) = (0.0, "");
    for (done, item) in (0..).zip(&craftable) {
        table.progress(done, craftable.len() as u64);
        // A new worst is timed again, so that one hiccup is not the result.
        if plan(item)? > worst
            && let seconds = plan(item)?
            && seconds > worst
        {
            (worst, name) = (seconds, item.name());
        }
    }
    let measured = format!("{} (`{name}`)", time(worst));
    table.row(
        &format!("The slowest of {} plans, {game}", craftable.len()),
        &measured,
        &format!("under {}", time(target)),
        worst < target,
    );
    Ok(())
}

pub fn run(table: &Table) -> Result {
    if let Some(pack) = crate::data("minecraft") {
        slowest(
            table,
            "Minecraft",
            &Minecraft::new().items(pack.join("items.json")).pack(pack).import()?,
            0.01,
        )?;
    }
    let Some(sets) = crate::data("factoriolab") else { return Ok(()) };
    let games = [
        ("Factorio 1.1", "1.1", 0.01),
        ("Factorio 2.0", "2.0", 0.01),
        ("Space Age", "spa", 0.01),
        ("Pyanodons", "pysalf", 1.0),
    ];
    games.into_iter().try_for_each(|(game, file, target)| {
        slowest(table, game, &factoriolab(sets.join(format!("{file}.json")))?, target)
    })
}
