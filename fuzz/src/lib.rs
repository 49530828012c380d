//! What the fuzz targets share: an economy in mid-work, and what must hold of any economy.

mod mutate;

use haulcraft::save::Export;
use haulcraft::scenario::{Options, Scenario};
use haulcraft::{Economy, ObjectId, Save};
use serde_json::json;

pub use self::mutate::mutate;

/// The work that one wait may do, since an input can ask for years of it.
pub const BUDGET: u64 = 300;
/// A small scenario with a little of everything.
pub const WORLD: &str = include_str!("../seeds/content/world.toml");
/// The larger one that the golden saves were made from.
pub const GAME: &str = include_str!("../../crates/haulcraft/tests/save/golden/game.toml");

thread_local! {
    static BUSY: Economy = played(WORLD);
}

/// The economy that a scenario ends with.
pub fn played(scenario: &str) -> Economy {
    let mut run = Scenario::from_toml(scenario).unwrap().start(Options::new()).unwrap();
    run.finish(|_, _| {});
    assert!(run.is_ok(), "{:?}", run.results());
    run.economy().clone()
}

/// An economy with a job, a walk, an effect and a hold under way.
pub fn busy() -> Economy {
    BUSY.with(Economy::clone)
}

/// It passes the audit, and a reloaded copy has the same state and the same future.
pub fn check(economy: &mut Economy) {
    economy.audit().unwrap();
    let mut twin = economy.clone();
    twin.load(&Save::read(economy.save().to_json().as_bytes()).unwrap()).unwrap();
    assert_eq!(economy.part_hashes(), twin.part_hashes());
    economy.drain_events().for_each(drop);
    twin.advance(economy.advance_within(200, BUDGET).ticks());
    assert_eq!(economy.part_hashes(), twin.part_hashes());
    economy.audit().unwrap();
}

/// Its actors, benches, robots and pickups, each with the key that a command names it by.
fn objects(economy: &Economy) -> Vec<(&'static str, ObjectId)> {
    (economy.actors().map(|each| ("actor", each.id().into())))
        .chain(economy.benches().map(|each| ("bench", each.id().into())))
        .chain(economy.robots().map(|each| ("robot", each.id().into())))
        .chain(economy.pickups().map(|each| ("pickup", each.id().into())))
        .collect()
}

/// Destroying one object after another follows every link that they have.
pub fn tear_down(economy: &mut Economy) {
    let containers = economy.containers().map(|each| ("container", each.id().into()));
    for (key, id) in Vec::from_iter(containers.chain(objects(economy))) {
        let destroy = serde_json::from_value(json!({ "do": "destroy", key: id })).unwrap();
        let _ = economy.execute(&destroy);
    }
    economy.advance_within(20, BUDGET);
    economy.audit().unwrap();
}

/// The objects that `chosen` has a bit for can leave, and come back.
pub fn round_trip(economy: &mut Economy, chosen: usize) {
    let all = objects(economy).into_iter().enumerate();
    let leaving = all.filter(|(index, _)| chosen >> (index % 8) & 1 == 1).map(|(_, (_, id))| id);
    if let Ok(export) = economy.export(Vec::from_iter(leaving)) {
        economy.import(&Export::read(export.to_json().as_bytes()).unwrap()).unwrap();
    }
}
