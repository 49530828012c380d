//! What a player may not do even with things that are theirs and within reach.

use super::{Batch, Command, Craft, Keep, Request, Touch};
use crate::base::{Name, Team};
use crate::economy::Economy;
use crate::inventory::ActorView;

/// Why the command is refused, if it is. All that it `touches` is open to the sender, so the
/// reason gives nothing away.
pub(super) fn objection(
    economy: &Economy,
    sender: ActorView<'_>,
    command: &Command,
    touches: &[Touch],
) -> Option<&'static str> {
    let is_dead = economy.store.world.actors[sender.id()].is_dead();
    let on_another = |touch: &Touch| matches!(touch, Touch::Addresses(id) if *id != sender.id());
    match command {
        // Whether an effect works on the dead, as one that revives does, is its own rule.
        Command::Use(_) if !touches.iter().any(on_another) => None,
        Command::Release(_) => None,
        _ if is_dead => Some("your actor is dead"),
        Command::Craft(craft) => to_a_craft(economy, craft),
        Command::Request(request) => to_a_request(economy, sender.team(), request),
        Command::Keep(keep) => to_an_order(economy, sender.team(), keep),
        _ => None,
    }
}

fn to_a_craft(economy: &Economy, craft: &Craft) -> Option<&'static str> {
    let bench = economy.bench(economy.resolve(craft.bench.as_ref()?).ok()?).ok()?;
    if craft.station.is_some() && bench.station().is_none() {
        Some("that bench is no station")
    } else if craft.actor.is_none() && has_cooldown(economy, &craft.recipe) {
        Some("a recipe with a cooldown needs your actor as its crafter")
    } else {
        None
    }
}

fn to_an_order(economy: &Economy, team: Team, keep: &Keep) -> Option<&'static str> {
    if keep.count == Some(Batch::Units(0)) {
        return None;
    }
    if has_cooldown(economy, &keep.recipe) {
        return Some("a recipe with a cooldown needs your actor as its crafter");
    }
    keep.supply.filter(|units| *units > 0)?;
    let bench = economy.bench(economy.resolve(&keep.bench).ok()?).ok()?;
    let served = economy.container(bench.input()?).ok()?.team();
    draws_on_others(economy, team, served)
        .then_some("`supply` there would set other teams' robots to work")
}

fn to_a_request(economy: &Economy, team: Team, request: &Request) -> Option<&'static str> {
    if request.actor.is_some() {
        return None;
    }
    let to = economy.container(economy.resolve(request.to.as_ref()?).ok()?).ok()?;
    if draws_on_others(economy, team, to.team()) {
        return Some("a request there would set other teams' robots to work");
    }
    if economy.content().recipes().iter().all(|recipe| recipe.cooldown == 0) {
        return None;
    }
    let plan = economy.plan_request(&request.request(economy).ok()?).ok()?;
    let is_too_quick = plan.steps.iter().any(|step| has_cooldown(economy, &step.recipe));
    is_too_quick.then_some("a recipe with a cooldown needs your actor as its crafter")
}

/// Every team's robots serve a container without a team, each from its own team's stores.
fn draws_on_others(economy: &Economy, team: Team, served: Team) -> bool {
    let actors = economy.actors().map(|actor| actor.team());
    let mut teams = actors.chain(economy.robots().map(|robot| robot.team()));
    teams.any(|other| other.sees(served) && !team.sees(other))
}

fn has_cooldown(economy: &Economy, recipe: &Name) -> bool {
    economy.content().known_recipe(recipe).is_some_and(|recipe| recipe.cooldown > 0)
}
