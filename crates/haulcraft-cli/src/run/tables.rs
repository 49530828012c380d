//! What is where at the end.

use std::collections::BTreeMap;

use haulcraft::{ContainerId, Economy, JobState, ObjectId, Position, Stack};
use serde_json::Value;

use crate::table;
use crate::terminal::Output;

/// The most items that one cell lists.
const ITEMS: usize = 12;

pub fn print(economy: &Economy, output: &mut Output) {
    actors(economy, output);
    robots(economy, output);
    jobs(economy, output);
    containers(economy, output);
    ground(economy, output);
}

/// With at most two decimals.
pub fn short(number: impl Into<f64>) -> String {
    ((number.into() * 100.0).round() / 100.0 + 0.0).to_string()
}

/// Coordinates in JSON, without a z of 0.
pub fn place(xyz: &Value) -> String {
    let mut numbers =
        Vec::from_iter(xyz.as_array().into_iter().flatten().filter_map(Value::as_f64));
    if let [_, _, 0.0] = numbers[..] {
        numbers.pop();
    }
    format!("[{}]", Vec::from_iter(numbers.into_iter().map(short)).join(", "))
}

fn position(economy: &Economy, at: Position) -> String {
    let space = economy.space_name(at.space()).map(|name| format!(" in {name}"));
    place(&at.to_array().into()) + &space.unwrap_or_default()
}

fn items(economy: &Economy, stacks: impl IntoIterator<Item = Stack>) -> String {
    let mut sums = BTreeMap::<_, u64>::new();
    for stack in stacks {
        let sum = sums.entry(economy.content()[stack.item()].name()).or_default();
        *sum = sum.saturating_add(stack.count());
    }
    let mut texts = Vec::from_iter(sums.iter().take(ITEMS).map(|(item, n)| format!("{n} {item}")));
    if sums.len() > ITEMS {
        texts.push(format!("and {} more", sums.len() - ITEMS));
    }
    if texts.is_empty() { "-".into() } else { texts.join(", ") }
}

fn actors(economy: &Economy, output: &mut Output) {
    let rows = economy.actors().map(|actor| {
        let health = actor.health().zip(actor.max_health());
        let wallet = actor.wallet().map(|(currency, sum)| format!("{sum} {currency}"));
        [
            economy.label(actor.id()).to_string(),
            position(economy, actor.at()),
            health.map_or(String::new(), |(now, most)| format!("{}/{}", short(now), short(most))),
            Vec::from_iter(wallet).join(", "),
        ]
    });
    table::print(output, ["ACTOR", "AT", "HEALTH", "WALLET"], rows);
}

fn robots(economy: &Economy, output: &mut Output) {
    let inside = |id: ContainerId| match economy.container(id) {
        Ok(container) if !container.is_empty() => {
            items(economy, container.stacks().map(|(_, stack)| stack))
        }
        _ => String::new(),
    };
    let rows = economy.robots().map(|robot| {
        let percent = (robot.fuel_fraction() * 100.0).round();
        [
            economy.label(robot.id()).to_string(),
            robot.status().to_string(),
            position(economy, robot.at()),
            robot.fuel().map_or(String::new(), |fuel| format!("{} s ({percent}%)", short(fuel))),
            robot.look().into(),
            robot.deliveries().to_string(),
            short(robot.distance()),
            robot.wearing().map_or(String::new(), |hat| economy.content()[hat].name().to_string()),
            inside(robot.cargo()),
        ]
    });
    let heading = ["ROBOT", "STATUS", "AT", "FUEL", "LOOK", "DELIVERIES", "WALKED", "HAT", "CARGO"];
    table::print(output, heading, rows);
}

/// Those that have not ended, since their escrow is in no container.
fn jobs(economy: &Economy, output: &mut Output) {
    use JobState::{Blocked, Paused, Queued, Running};
    let open =
        economy.jobs().filter(|job| matches!(job.state(), Queued | Running | Paused | Blocked));
    let rows = open.map(|job| {
        let worker = job.bench().map(ObjectId::from).or(job.crafter().map(ObjectId::from));
        let reason = job.reason().map_or(String::new(), |code| format!(" ({code})"));
        [
            job.recipe().to_string(),
            worker.map_or(String::new(), |worker| economy.label(worker).to_string()),
            format!("{}{reason}", job.state()),
            format!("{}/{}", job.done(), job.count()),
            items(economy, job.escrow().cloned()),
        ]
    });
    table::print(output, ["CRAFTING", "BY", "STATE", "DONE", "ESCROW"], rows);
}

fn containers(economy: &Economy, output: &mut Output) {
    let is_robots = |id: ObjectId| id.kind() == haulcraft::ObjectKind::Robot;
    let listed = economy.containers().filter(|container| !container.owner().is_some_and(is_robots));
    let mut listed = Vec::from_iter(listed);
    listed.sort_by_cached_key(|container| (container.is_empty(), container.reference()));
    let rows = listed.into_iter().map(|container| {
        let used = match container.grid() {
            Some([width, height]) => format!("{width}x{height}"),
            None => format!("{}/{}", container.stacks().count(), container.slots()),
        };
        let holds = items(economy, container.stacks().map(|(_, stack)| stack));
        [container.reference().to_string(), used, holds]
    });
    table::print(output, ["CONTAINER", "SLOTS", "HOLDS"], rows);
}

fn ground(economy: &Economy, output: &mut Output) {
    let mut piles = BTreeMap::<_, Vec<_>>::new();
    for ground in economy.ground() {
        piles.entry(ground.at()).or_default().push(ground.stack().clone());
    }
    let rows = piles.into_iter().map(|(at, pile)| [position(economy, at), items(economy, pile)]);
    table::print(output, ["GROUND", "ITEMS"], rows);
}
