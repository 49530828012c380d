//! The calls that a game starts with.

use haulcraft::{Actor, ActorId, Craft, JobState, StockOrder};

use crate::{count, economy, wait};

#[test]
fn a_routed_batch_arrives_unit_by_unit() {
    let mut economy = economy("");
    let player = Actor::named("player").container("backpack", 20).container("rack", 4);
    let player = economy.spawn_actor(player).unwrap();
    economy.add(economy.find("player.backpack").unwrap(), "5 ore").unwrap();
    economy.set_route("forge", "rack");
    let job = economy.craft(player, Craft::of("ingot").at("forge").count(2)).unwrap();
    wait(&mut economy, 3.0);
    let view = economy.job(job).unwrap();
    assert_eq!((view.done(), view.progress(), view.ticks_left()), (1, 0.5, Some(60)));
    assert_eq!(count(&economy, "player.rack", "ingot"), 1);
    wait(&mut economy, 1.0);
    assert_eq!(economy.job(job).unwrap().state(), JobState::Completed);
    assert_eq!(count(&economy, "player.backpack", "ore"), 1);
}

#[test]
fn a_misspelt_route_says_what_was_meant() {
    let mut economy = economy("actors.player.containers = { backpack.holds = '4 ore', rack = {} }");
    economy.set_route("forge", "rakc");
    let player: ActorId = economy.find("player").unwrap();
    let error = economy.craft(player, Craft::of("ingot").at("forge").count(2)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "cannot craft 2 ingot at forge: the route names container \"rakc\", which player does not \
         have\n  help: did you mean \"rack\"?"
    );
}

#[test]
fn a_furnace_keeps_its_stock_while_it_has_fuel() {
    let mut economy = economy(
        "[benches.furnace]
         station = 'forge'
         containers = { input.holds = '20 ore', output = {}, fuel.holds = 'coal' }",
    );
    economy.keep(economy.find("furnace").unwrap(), StockOrder::of("ingot", 4)).unwrap();
    wait(&mut economy, 100.0);
    assert_eq!(count(&economy, "furnace.output", "ingot"), 2);
    economy.add(economy.find("furnace.fuel").unwrap(), "9 coal").unwrap();
    wait(&mut economy, 100.0);
    assert_eq!(count(&economy, "furnace.output", "ingot"), 4);
    assert_eq!(count(&economy, "furnace.fuel", "coal"), 8);
}
