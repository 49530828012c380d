//! What it costs to accept a request, on Factorio's recipes.

use std::collections::BTreeSet;

use haulcraft::{Bench, Container, Content, Economy, ItemId, JobState, Request, Robot, Role};
use haulcraft_import::factoriolab;

use crate::Result;
use crate::table::{Table, time};
use crate::timing::{self, same, timed};

/// Stocking a base for 100,000 of a goal is slow, so it is done for one item in this many.
const PAIRED: u64 = 8;

/// One bench a station, two robots, and a store with the raw items for so many of each goal.
fn base(content: &Content, item: ItemId, count: u64) -> Result<Option<Economy>> {
    let plan = content.planner().goal((item, count)).plan()?;
    let mut economy = Economy::new(content.clone());
    economy.subscribe([]);
    let stations =
        BTreeSet::from_iter(content.recipes().iter().flat_map(|recipe| recipe.stations()));
    for station in stations {
        let [input, output] = [2000, 2000].map(|slots| Container::new().slots(slots));
        economy.spawn_bench(Bench::new().station(station).input(input).output(output))?;
    }
    let store = economy.spawn_container(Container::new().role(Role::Storage).slots(100_000))?;
    economy.spawn_container(Container::named("out"))?;
    for _ in 0..2 {
        economy.spawn_robot(Robot::new())?;
    }
    let fits = plan.supplies().all(|amount| economy.add(store, amount).is_ok());
    economy.advance(0);
    Ok((fits && !plan.steps().is_empty()).then_some(economy))
}

/// The seconds that accepting it takes, at the best of three tries.
fn accepting(economy: &Economy, item: ItemId, count: u64) -> Result<f64> {
    let goal = format!("{count} {}", economy.content()[item].name());
    let mut best = f64::INFINITY;
    for _ in 0..3 {
        let (mut economy, request) = (economy.clone(), Request::of(&*goal).to("out"));
        let (seconds, accepted) = timed(|| economy.request(request));
        accepted?;
        best = best.min(seconds);
    }
    Ok(best)
}

/// A new chest has every request that lacks items look for another way.
fn waiting(table: &Table, mut economy: Economy, goals: &[ItemId]) -> Result {
    const WAITING: usize = 50;
    let content = economy.content().clone();
    let (accepting, accepted) = timed(|| -> Result {
        for item in goals.iter().step_by(goals.len() / WAITING).take(WAITING) {
            let goal = format!("100 {}", content[*item].name());
            economy.request(Request::of(&*goal).to("out").wait())?;
        }
        Ok(())
    });
    accepted?;
    let (seconds, _) = timing::each(5, |_| {
        economy.spawn_container(Container::new())?;
        Ok(economy.advance(60).work())
    })?;
    same(economy.jobs().filter(|job| job.state() == JobState::Blocked).count(), WAITING)?;
    let measured = format!("{}; accepting them took {}", time(seconds), time(accepting));
    let work = "Placing a chest while 50 requests wait for items, Factorio 2.0";
    table.row(work, &measured, "inside a frame", seconds < 1.0 / 60.0);
    Ok(())
}

pub fn run(table: &Table) -> Result {
    let Some(sets) = crate::data("factoriolab") else { return Ok(()) };
    let content = Content::from_json(&factoriolab(sets.join("2.0.json"))?.to_json())?;
    let (mut each, mut pairs, mut sums) = (Vec::new(), 0, [0.0; 2]);
    let mut goals = Vec::new();
    for (done, item) in (0_u64..).zip(content.items()) {
        table.progress(done, content.items().len() as u64);
        if let Some(economy) = base(&content, item.id(), 1)? {
            each.push((accepting(&economy, item.id(), 1)?, item.name()));
            goals.push(item.id());
        }
        // Both counts are asked of one base, so that only the count differs.
        if done.is_multiple_of(PAIRED)
            && let Some(economy) = base(&content, item.id(), 100_000)?
        {
            pairs += 1;
            sums[0] += accepting(&economy, item.id(), 100)?;
            sums[1] += accepting(&economy, item.id(), 100_000)?;
        }
    }
    each.sort_by(|a, b| a.0.total_cmp(&b.0));
    let ((median, _), (worst, name)) = (each[each.len() / 2], each[each.len() - 1]);
    table.row(
        &format!("Accepting a request for each of {} items, Factorio 2.0", each.len()),
        &format!("median {}, worst {} (`{name}`)", time(median), time(worst)),
        "under 2 ms and 16.7 ms",
        median < 0.002 && worst < 1.0 / 60.0,
    );
    let [few, many] = sums.map(|sum| sum / f64::from(pairs));
    table.row(
        &format!("Accepting 100,000 beside 100, mean of {pairs} sampled items"),
        &format!("{} beside {}: {:.2}×", time(many), time(few), many / few),
        "no more, within 10%",
        many <= 1.1 * few,
    );
    waiting(table, base(&content, goals[0], 1)?.ok_or("the first goal has no base")?, &goals)
}
