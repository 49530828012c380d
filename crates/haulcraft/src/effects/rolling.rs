//! Rolls loot tables into containers and onto the ground.

use super::Book;
use super::loot::Haul;
use crate::base::{ContainerId, GroundId, Locate, Position, Result, Team};
use crate::inventory::{Store, Transaction};
use crate::world::events::Reason;

fn roll(store: &mut Store, table: &str) -> Result<Haul> {
    let mut haul = Haul::new();
    Book::of(&store.world.content).loot.roll(table, store.world.rng(None), &mut haul)?;
    Ok(haul)
}

impl Store {
    /// Rolls a table onto the ground, and returns the stacks.
    pub fn lay_loot(&mut self, at: Position, team: Team, table: &str) -> Result<Vec<GroundId>> {
        self.world.check_position(at)?;
        let mut stacks = Vec::new();
        for items in roll(self, table)? {
            let stack = self.mint(&items, Reason::Added)?;
            stacks.extend(self.lay_as(stack, at.into(), |ground| ground.team = team));
        }
        Ok(stacks)
    }
}

impl Transaction<'_> {
    /// Rolls a loot table on the economy's own stream and adds all of it to a container. Says how
    /// many items that was.
    pub fn add_loot(&mut self, to: ContainerId, table: &str) -> Result<u64> {
        self.store.atomically(|store| {
            let haul = roll(store, table)?;
            store.add(to, &haul, false)
        })
    }

    /// Rolls a loot table on the economy's own stream onto the ground, and returns the stacks.
    pub fn spawn_loot(&mut self, at: impl Locate, loot: &str) -> Result<Vec<GroundId>> {
        self.store.atomically(|store| store.lay_loot(at.locate()?, Team::NONE, loot))
    }
}
