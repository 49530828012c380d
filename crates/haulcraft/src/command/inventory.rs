//! Verbs that work on whole containers and the ground.

use super::{Command, Outcome, Part};
use crate::base::{
    ContainerId, Error, GroundId, Name, ObjectId, Point, Position, Ref, Result, Team,
};
use crate::content::def::{Amount, GroundDef, List};
use crate::content::{Checker, Select, Selection};
use crate::inventory::{Overflow, Transaction};

impl From<ContainerId> for List<Ref<ContainerId>> {
    fn from(id: ContainerId) -> Self {
        Self(vec![id.into()])
    }
}

fn selections(tx: &Transaction<'_>, items: &[Amount]) -> Result<Vec<Selection>> {
    items.iter().map(|amount| amount.select(tx.content())).collect()
}

fn sources(tx: &Transaction<'_>, from: &[Ref<ContainerId>]) -> Result<Vec<ContainerId>> {
    from.iter().map(|source| tx.store.resolve(source)).collect()
}

fields! {
    /// `add`: brings new items into a container, and gives their count.
    Add -> u64 {
        /// The container.
        to: Ref<ContainerId>,
        /// What. The list is judged as a whole.
        items: List<Amount>,
    } optional {
        /// Adds as many as fit, even none.
        partial: bool,
    }
}

impl Part for Add {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        let (to, items) = (tx.store.resolve(&self.to)?, selections(tx, &self.items)?);
        tx.store.add(to, &items, self.partial == Some(true)).map(Outcome::Count)
    }

    fn check(&self, cx: &mut Checker<'_>) {
        cx.entries("items", &self.items, Checker::goods);
    }
}

fields! {
    /// `remove`: takes items out of the economy, lowest slots first, and gives their count.
    Remove -> u64 {
        /// The containers, in the order in which they are drawn on.
        from: List<Ref<ContainerId>>,
        /// What.
        items: List<Amount>,
    } optional {
        /// Removes as many as are there, even none.
        partial: bool,
    }
}

impl Part for Remove {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        let (from, items) = (sources(tx, &self.from)?, selections(tx, &self.items)?);
        tx.store.remove(&from, &items, self.partial == Some(true)).map(Outcome::Count)
    }

    fn check(&self, cx: &mut Checker<'_>) {
        cx.entries("items", &self.items, Checker::selection);
    }
}

fields! {
    /// `move`: moves items between containers, lowest slots first, and gives their count.
    Move -> u64 {
        /// The containers, in the order in which they are drawn on.
        from: List<Ref<ContainerId>>,
        /// The container that they go to.
        to: Ref<ContainerId>,
        /// What. The list is judged as a whole.
        items: List<Amount>,
    } optional {
        /// Moves as many as are there and fit, even none.
        partial: bool,
    }
}

impl Part for Move {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        let (from, to) = (sources(tx, &self.from)?, tx.store.resolve(&self.to)?);
        let items = selections(tx, &self.items)?;
        let moved = match self.partial {
            Some(true) => tx.store.transfer_some(&from, to, &items),
            _ => tx.store.transfer(&from, to, &items),
        };
        moved.map(Outcome::Count)
    }

    fn check(&self, cx: &mut Checker<'_>) {
        cx.entries("items", &self.items, Checker::selection);
    }
}

fields! {
    /// `take_all`: moves all that fits from one container to another, and gives the count.
    TakeAll -> u64 {
        /// The container to empty.
        from: Ref<ContainerId>,
        /// The container to fill.
        to: Ref<ContainerId>,
    }
}

impl Part for TakeAll {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        tx.take_all(tx.store.resolve(&self.from)?, tx.store.resolve(&self.to)?).map(Outcome::Count)
    }
}

fields! {
    /// `swap`: exchanges two slots, either of which may be empty.
    Swap {
        /// One container.
        a: Ref<ContainerId>,
        /// Its slot.
        a_slot: u32 = u32,
        /// The other container, or the same.
        b: Ref<ContainerId>,
        /// Its slot.
        b_slot: u32 = u32,
    }
}

impl Part for Swap {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        let (a, b) = (tx.store.resolve(&self.a)?, tx.store.resolve(&self.b)?);
        tx.swap(a.slot(self.a_slot), b.slot(self.b_slot)).map(Into::into)
    }
}

fields! {
    /// `resize`: changes a container's number of slots.
    Resize {
        /// The container.
        container: Ref<ContainerId>,
        /// How many it should have.
        slots: u32 = u32,
    } optional {
        /// What becomes of stacks that no longer fit. Default `refuse`.
        overflow: Overflow,
    }
}

impl Part for Resize {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        let container = tx.store.resolve(&self.container)?;
        tx.resize(container, self.slots, self.overflow.unwrap_or_default()).map(Into::into)
    }
}

fields! {
    /// `sort`: merges a container's equal stacks and orders them.
    Sort {
        /// The container.
        container: Ref<ContainerId>,
    }
}

impl Part for Sort {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        tx.sort(tx.store.resolve(&self.container)?).map(Into::into)
    }
}

fields! {
    /// `spawn`: brings new items onto the ground, and gives the stacks that hold them.
    Spawn -> Vec<GroundId> {
        /// What.
        #[serde(default)]
        items: List<Amount>,
    } optional {
        /// A loot table to roll as well.
        loot: Name,
        /// Where. Default `[0, 0]`.
        at: Point,
        /// In which space.
        space: Name,
        /// The only team whose robots see them.
        team: Name,
    }
}

impl Part for Spawn {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        let Self { items, loot, at, space, team } = self.clone();
        let def = GroundDef { at, space, team, items: Some(items) };
        let mut stacks = tx.store.spawn_ground(&def)?;
        if let Some(table) = loot {
            let at = tx.store.world.position(def.at, &def.space, Position::default())?;
            let team = tx.store.world.team(&def.team, Team::NONE);
            stacks.extend(tx.store.lay_loot(at, team, &table)?);
        }
        Ok(Outcome::Objects(stacks.into_iter().map(ObjectId::from).collect()))
    }

    fn check(&self, cx: &mut Checker<'_>) {
        cx.field("at", &self.at, |cx, at| cx.ok(Position::new(*at)));
        match &self.loot {
            Some(loot) => super::pickups::check_loot(cx, loot),
            None => drop(cx.require(!self.items.is_empty(), "`spawn` needs `items` or `loot`")),
        }
        cx.entries("items", &self.items, Checker::goods);
    }
}

fields! {
    /// `all`: commands that all happen, or none does.
    All -> Vec<Outcome> {
        /// Commands on containers, stacks, the ground, wallets, health and actors' places.
        steps: List<Command>,
    }
}

impl Transaction<'_> {
    /// Carries out a command that can be a step of [`All`], wholly or not at all.
    ///
    /// # Errors
    /// Those of the command, or `invalid` for any other verb.
    pub fn execute(&mut self, command: &Command) -> Result<Outcome> {
        let part = part(command)?;
        self.transaction(|tx| part.apply(tx))
    }
}

fn part(step: &Command) -> Result<&dyn Part> {
    step.inner().as_part().ok_or_else(|| {
        let word = step.word();
        Error::invalid(format!("`{word}` is no inventory step, so it cannot be inside `all`"))
    })
}

impl Part for All {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        let each = self.steps.iter().map(|step| part(step)?.apply(tx));
        each.collect::<Result<_>>().map(Outcome::Each)
    }

    fn check(&self, cx: &mut Checker<'_>) {
        cx.entries("steps", &self.steps, |cx, step| cx.ok(part(step)).map(|step| step.check(cx)));
    }
}
