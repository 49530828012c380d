//! What is where at the end.

use std::collections::BTreeMap;

use haulcraft::{ContainerId, Economy, Idleness, JobState, ObjectId, Position, Stack};
use serde_json::Value;

use crate::table::Table;

/// The most items that one cell lists.
const ITEMS: usize = 12;

pub fn all(economy: &Economy) -> Vec<Table> {
    [actors, robots, jobs, containers, ground].map(|table| table(economy)).into()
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
        let sum = sums.entry(economy.content()[stack.item()].title()).or_default();
        *sum = sum.saturating_add(stack.count());
    }
    let mut texts = Vec::from_iter(sums.iter().take(ITEMS).map(|(item, n)| format!("{n} {item}")));
    if sums.len() > ITEMS {
        texts.push(format!("and {} more", sums.len() - ITEMS));
    }
    if texts.is_empty() { "-".into() } else { texts.join(", ") }
}

fn actors(economy: &Economy) -> Table {
    Table::new(["ACTOR", "AT", "HEALTH", "WALLET"], economy.actors(), |actor| {
        let health = actor.health().zip(actor.max_health());
        let wallet = actor.wallet().map(|(currency, sum)| format!("{sum} {currency}"));
        [
            economy.label(actor.id()).to_string(),
            position(economy, actor.at()),
            health.map_or(String::new(), |(now, most)| format!("{}/{}", short(now), short(most))),
            Vec::from_iter(wallet).join(", "),
        ]
    })
}

fn robots(economy: &Economy) -> Table {
    let inside = |id: ContainerId| match economy.container(id) {
        Ok(container) if !container.is_empty() => {
            items(economy, container.stacks().map(|(_, stack)| stack))
        }
        _ => String::new(),
    };
    let heading = [
        "ROBOT",
        "STATUS",
        "AT",
        "FUEL",
        "LOOK",
        "DELIVERIES",
        "WALKED",
        "HAT",
        "CARGO",
        "WHY IDLE",
    ];
    Table::new(heading, economy.robots(), |robot| {
        let percent = (robot.fuel_fraction() * 100.0).round();
        [
            economy.label(robot.id()).to_string(),
            robot.status().to_string(),
            position(economy, robot.at()),
            robot.fuel().map_or(String::new(), |fuel| format!("{} s ({percent}%)", short(fuel))),
            robot.look().into(),
            robot.deliveries().to_string(),
            short(robot.distance()),
            robot.wearing().map_or(String::new(), |hat| economy.content()[hat].title().to_string()),
            inside(robot.cargo()),
            match economy.why_idle(robot.id()) {
                Ok(Idleness::Working) | Err(_) => String::new(),
                Ok(why) => why.to_string(),
            },
        ]
    })
}

/// Those that have not ended, since their escrow is in no container.
fn jobs(economy: &Economy) -> Table {
    use JobState::{Blocked, Paused, Queued, Running};
    let open =
        economy.jobs().filter(|job| matches!(job.state(), Queued | Running | Paused | Blocked));
    Table::new(["CRAFTING", "BY", "STATE", "DONE", "ESCROW"], open, |job| {
        let worker = job.bench().map(ObjectId::from).or(job.crafter().map(ObjectId::from));
        let reason = job.reason().map_or(String::new(), |code| format!(" ({code})"));
        [
            job.recipe().to_string(),
            worker.map_or(String::new(), |worker| economy.label(worker).to_string()),
            format!("{}{reason}", job.state()),
            format!("{}/{}", job.done(), job.count()),
            items(economy, job.escrow().cloned()),
        ]
    })
}

fn containers(economy: &Economy) -> Table {
    let is_robots = |id: ObjectId| id.kind() == haulcraft::ObjectKind::Robot;
    let listed = economy.containers().filter(|container| !container.owner().is_some_and(is_robots));
    let mut listed = Vec::from_iter(listed);
    listed.sort_by_cached_key(|container| (container.is_empty(), container.reference()));
    Table::new(["CONTAINER", "SLOTS", "HOLDS"], listed, |container| {
        let used = match container.grid() {
            Some([width, height]) => format!("{width}x{height}"),
            None => format!("{}/{}", container.stacks().count(), container.slots()),
        };
        let holds = items(economy, container.stacks().map(|(_, stack)| stack));
        [container.reference().to_string(), used, holds]
    })
}

/// A row for each item at each place. Asking why a stack lies looks at every robot, so the first of
/// those that are alike speaks for all.
fn ground(economy: &Economy) -> Table {
    let mut piles = BTreeMap::<_, Vec<_>>::new();
    for ground in economy.ground() {
        let item = economy.content()[ground.stack().item()].name();
        let apart = (ground.is_forbidden(), ground.claimed_by().is_some(), ground.team());
        piles.entry((ground.at(), item, apart)).or_default().push(ground);
    }
    let has_robots = economy.robots().next().is_some();
    Table::new(["GROUND", "ITEMS", "WHY STILL THERE"], piles, |((at, ..), pile)| {
        let why = match economy.why_lying(pile[0].id()) {
            Ok(why) if has_robots => why.to_string(),
            _ => String::new(),
        };
        [position(economy, at), items(economy, pile.iter().map(|it| it.stack().clone())), why]
    })
}
