//! What the fuzz targets share: an economy in mid-work, and what must hold of any economy.

use haulcraft::scenario::{Options, Scenario};
use haulcraft::{Economy, Save};

/// The work that one wait may do, since an input can ask for years of it.
pub const BUDGET: u64 = 300;

thread_local! {
    static BUSY: Economy = {
        let scenario = Scenario::from_toml(include_str!("../seeds/content/world.toml")).unwrap();
        let mut run = scenario.start(Options::new()).unwrap();
        run.finish(|_, _| {});
        assert!(run.is_ok(), "{:?}", run.results());
        run.economy().clone()
    };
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
