//! What the player can ask of the economy. Each refusal is shown in the library's own words.

use bevy::prelude::*;
use bevy_haulcraft::ContentHandle;
use bevy_haulcraft::haulcraft::{self, Economy, Gift, Position, Slot};
use bevy_haulcraft::prelude::*;

use crate::camp::Player;
use crate::journal::Journal;
use crate::layout::REACH;
use crate::weather;

const SAVE_FILE: &str = "haulcraft.save";

/// What to tell the player, unless the economy's events will.
type Outcome = Result<Option<String>, Box<dyn std::error::Error>>;

#[derive(Message, Clone)]
pub enum Action {
    Move {
        from: Slot,
        to: Slot,
    },
    Drop {
        from: Slot,
        at: Position,
    },
    Offer {
        from: Slot,
        robot: RobotId,
    },
    Use(Slot),
    Craft(Box<Craft>),
    /// One of a recipe's product, along with its parts.
    Request {
        item: haulcraft::Name,
        station: Option<haulcraft::Name>,
    },
    Lift(RobotId),
    ToggleRain,
    Save,
    Load,
    ReloadContent,
}

pub fn perform(
    mut actions: MessageReader<Action>,
    mut economy: ResMut<Haulcraft>,
    mut journal: ResMut<Journal>,
    player: Single<&Linked<ActorId>, With<Player>>,
    content: Res<ContentHandle>,
    assets: Res<AssetServer>,
) {
    let (economy, player) = (&mut **economy, player.id());
    for action in actions.read().cloned() {
        let outcome = match action {
            Action::Move { from, to } => move_stack(economy, from, to),
            Action::Drop { from, at } => put_down(economy, player, from, at),
            Action::Offer { from, robot } => offer(economy, player, from, robot),
            Action::Use(slot) => use_slot(economy, player, slot),
            Action::Craft(request) => silently(economy.craft(player, *request)),
            Action::Request { item, station } => request(economy, player, &item, station),
            Action::Lift(robot) => silently(economy.lift(robot, Some(player))),
            Action::ToggleRain => weather::toggle(economy).map(Some).map_err(Into::into),
            Action::Save => save(economy),
            Action::Load => load(economy),
            Action::ReloadContent => {
                content.0.path().into_iter().for_each(|path| assets.reload(path));
                Ok(None)
            }
        };
        match outcome {
            Ok(Some(news)) => journal.tell(news),
            Ok(None) => {}
            Err(refusal) => journal.warn(refusal.to_string()),
        }
    }
}

fn silently<T>(result: haulcraft::Result<T>) -> Outcome {
    result?;
    Ok(None)
}

/// It draws on the bag and on the chests in reach, where the routes put each part as it is made.
fn request(
    economy: &mut Economy,
    player: ActorId,
    item: &str,
    station: Option<haulcraft::Name>,
) -> Outcome {
    let request = Request::of(item).by(player).at(station.unwrap_or_default()).within(REACH);
    let job = economy.request(request)?;
    let steps = economy.plan_of(job)?.steps;
    let crafts =
        steps.iter().map(|step| format!("{} {}", step.times, step.recipe.replace('_', " ")));
    Ok(Some(format!("Making {}", crafts.collect::<Vec<_>>().join(", then "))))
}

fn item_in(economy: &Economy, slot: Slot) -> Result<haulcraft::Item, Box<dyn std::error::Error>> {
    let stack = economy.container(slot.container())?.stack(slot.index());
    Ok(economy.content()[stack.ok_or("that slot is empty")?.item()].clone())
}

/// Fills up an equal stack or an empty slot, and otherwise changes places.
fn move_stack(economy: &mut Economy, from: Slot, to: Slot) -> Outcome {
    let item = item_in(economy, from)?;
    if economy.merge(from, to).is_err() {
        economy.swap(from, to)?;
    }
    Ok(Some(format!("Moved {} to {}", item.title(), economy.label(to.container()))))
}

fn put_down(economy: &mut Economy, player: ActorId, from: Slot, at: Position) -> Outcome {
    let item = item_in(economy, from)?;
    if item.name() == "folded_hauler" {
        economy.deploy(player, item.id(), at, None)?;
        return Ok(Some("Placed the hauler".into()));
    }
    economy.move_stack(from, at, None)?;
    Ok(Some(format!("Dropped {}", item.title())))
}

fn offer(economy: &mut Economy, player: ActorId, from: Slot, robot: RobotId) -> Outcome {
    let item = item_in(economy, from)?;
    if item.name() == "repair_kit" {
        economy.repair(robot, player)?;
        return Ok(Some("Repaired the hauler".into()));
    }
    let declined = economy.give(robot, player, item.id())? == Gift::Declined;
    Ok(declined.then(|| format!("The hauler declines {}", item.title())))
}

/// What the player cannot use is offered to a robot.
fn use_slot(economy: &mut Economy, player: ActorId, slot: Slot) -> Outcome {
    let robot = economy.robots().next().map(|robot| robot.id());
    match robot {
        Some(robot) if item_in(economy, slot)?.on_use().is_none() => {
            offer(economy, player, slot, robot)
        }
        _ => silently(economy.use_slot(player, slot, None)),
    }
}

fn save(economy: &Economy) -> Outcome {
    std::fs::write(SAVE_FILE, economy.save().to_bytes())?;
    Ok(Some(format!("Saved state {:016x}", economy.hash())))
}

fn load(economy: &mut Economy) -> Outcome {
    let bytes =
        std::fs::read(SAVE_FILE).map_err(|why| format!("cannot read {SAVE_FILE}: {why}"))?;
    economy.load(&Save::read(&bytes)?)?;
    Ok(Some(format!("Loaded state {:016x}", economy.hash())))
}
