//! Requests items of real games from a base with one bench a station, two robots, and exactly the
//! raw items that the planner lists.

use std::collections::BTreeSet;

use haulcraft::planner::Plan;
use haulcraft::{Bench, Container, Content, Economy, Item, JobState, Request, Result, Robot, Role};

use super::games::game;

/// Far longer than any of these takes.
const YEAR: f64 = 365.0 * 86_400.0;

const GAMES: [&str; 3] = ["minecraft", "2.0", "sfy"];

fn base(content: &Content, plan: &Plan) -> Result<Economy> {
    let mut economy = Economy::new(content.clone());
    economy.subscribe([]);
    let stations =
        BTreeSet::from_iter(content.recipes().iter().flat_map(|recipe| recipe.stations()));
    for (place, station) in (0..).zip(stations) {
        // Room for one unit of the largest recipes, such as a rocket silo.
        let [input, output] = [100, 30].map(|slots| Container::new().slots(slots));
        let bench = Bench::new().station(station).at([place % 8, 2 + place / 8]);
        economy.spawn_bench(bench.input(input).output(output))?;
    }
    let store =
        economy.spawn_container(Container::named("store").role(Role::Storage).slots(20_000))?;
    economy.spawn_container(Container::named("out").role(Role::Private))?;
    for amount in plan.supplies() {
        economy.add(store, amount)?;
    }
    for _ in 0..2 {
        economy.spawn_robot(Robot::new())?;
    }
    Ok(economy)
}

/// Why one of the item was not delivered, if it was not.
fn fault(content: &Content, item: &Item, plan: &Plan) -> Result<Option<String>> {
    let mut economy = base(content, plan)?;
    let id = economy.request(Request::of(item.name().as_str()).to("out"))?;
    economy.advance(content.ticks(YEAR)?);
    economy.audit().unwrap();
    let delivered = economy.container(economy.find("out")?)?.count(item.id())?;
    // The job of a request that has ended is gone by now.
    Ok(match economy.job(id) {
        Ok(job) if job.state() != JobState::Completed => {
            Some(format!("{job:?}: {:?}", job.error()))
        }
        _ => (delivered != 1).then(|| format!("{delivered} were delivered")),
    })
}

/// Requests so many craftable items, spread evenly over those that take at most `most_crafts`.
fn sweep(name: &str, samples: usize, most_crafts: u64) {
    let Some(content) = game(name) else { return };
    let crafts = |plan: &Plan| plan.steps().iter().map(|step| step.times()).sum::<u64>();
    let (items, mut failed, mut done, mut units) = (content.items(), Vec::new(), 0, 0);
    // A stride that shares no factor with the count visits every item once.
    let stride =
        (items.len() * 5 / 8..).find(|it| (2..=*it).all(|by| it % by + items.len() % by > 0));
    for item in (0..items.len()).map(|step| &items[step * stride.unwrap() % items.len()]) {
        let plan = content.planner().goal(item.id()).plan().unwrap();
        if !(1..=most_crafts).contains(&crafts(&plan)) {
            continue;
        }
        let fault = fault(&content, item, &plan).unwrap_or_else(|error| Some(error.to_string()));
        failed.extend(fault.map(|fault| format!("{}: {fault}", item.name())));
        (done, units) = (done + 1, units + crafts(&plan));
        if done == samples {
            break;
        }
    }
    eprintln!(
        "{name}: {} of {done} requests were met, by {units} planned crafts",
        done - failed.len()
    );
    assert_eq!((done, failed), (samples, Vec::new()));
}

#[test]
fn a_few_small_requests_of_each_game_are_met_from_exactly_enough() {
    for name in GAMES {
        sweep(name, 10, 100);
    }
}

#[test]
#[ignore = "slow without --release"]
fn a_hundred_requests_of_each_game_are_met_from_exactly_enough() {
    for name in GAMES {
        sweep(name, 100, u64::MAX);
    }
}

/// Their routes give back water, which the first plan that is found from stock does not count on.
#[test]
fn requests_whose_plans_were_economised_are_met_from_exactly_enough() {
    let Some(content) = game("sfy") else { return };
    for item in ["plutonium-fuel-rod", "ballistic-warp-drive", "thermal-propulsion-rocket"] {
        let plan = content.planner().goal(item).plan().unwrap();
        let fault = fault(&content, content.item(item).unwrap(), &plan);
        assert_eq!(fault, Ok(None), "{item}");
    }
}
