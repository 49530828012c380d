//! Worn items, whose `on_equip` effects last until they are taken off.
//!
//! Only how many of each item an actor wears counts, so moving a ring to another finger, or wearing
//! it down, starts nothing anew.

use rustc_hash::FxHashMap;

use super::chain::Occasion;
use super::timed::{Stacking, Worn};
use super::{Effects, TimedEffect};
use crate::base::{ActorId, ContainerId, Error, Order, Result};
use crate::inventory::{Audit, Store};
use crate::world::Change;

/// What each actor wore when last looked at. It follows from the containers, and is not saved.
#[derive(Clone, Default)]
pub(super) struct Gear {
    /// Each list is sorted, and none is empty.
    worn: FxHashMap<ActorId, Vec<Worn>>,
    /// The containers that have held any of it. One that is gone no longer tells whose it was.
    wearers: FxHashMap<ContainerId, ActorId>,
}

/// The items with an `on_equip` in an actor's equipment slots.
fn worn_by(store: &Store, actor: ActorId) -> Vec<Worn> {
    let mut items = Vec::new();
    for (_, id) in &store.world.directory.of(actor).parts {
        let container = &store.containers[*id];
        if !container.spec.equip.is_empty() {
            items.extend(container.slots.iter().map(|(_, stack)| stack.item));
        }
    }
    items.retain(|item| store.world.content[*item].on_equip.is_some());
    items.order();
    items.chunk_by(PartialEq::eq).flat_map(|alike| alike.iter().copied().zip(0..)).collect()
}

impl Gear {
    /// Notes what an actor wears now, and returns what it wore.
    pub(super) fn update(&mut self, store: &Store, actor: ActorId) -> Vec<Worn> {
        let (worn, parts) = (worn_by(store, actor), &store.world.directory.of(actor).parts);
        if worn.is_empty() {
            return self.worn.remove(&actor).unwrap_or_default();
        }
        self.wearers.extend(parts.iter().map(|(_, id)| (*id, actor)));
        self.worn.insert(actor, worn).unwrap_or_default()
    }

    fn of(&self, actor: ActorId) -> Vec<Worn> {
        self.worn.get(&actor).cloned().unwrap_or_default()
    }
}

impl Effects {
    pub(super) fn notice_gear(&mut self, store: &mut Store, change: Change) {
        let owner = |id| store.containers.get(id)?.owner?.typed();
        let wearer = match change {
            Change::Gained(id, item) | Change::Lost(id, item) => {
                store.world.content[item].on_equip.as_ref().and_then(|_| owner(id))
            }
            Change::Container(id) => owner(id),
            Change::Destroyed(id, _) => id.typed().and_then(|id| self.gear.wearers.remove(&id)),
            _ => None,
        };
        let Some(actor) = wearer else { return };
        let (old, new) = (self.gear.update(store, actor), self.gear.of(actor));
        for worn in old.iter().filter(|worn| !new.contains(worn)) {
            self.timed.dispel(&mut store.world, actor, |entry| entry.worn == Some(*worn));
        }
        for worn in new.into_iter().filter(|worn| !old.contains(worn)) {
            // An effect that refuses, by a condition say, leaves the item worn all the same.
            self.put_on(store, actor, worn, |_| Ok(()));
        }
        self.timed.forget_undo();
    }

    /// Runs an item's `on_equip`. It is taken back if `then`, which sees all that lasts on the
    /// actor, fails.
    fn put_on(
        &mut self,
        store: &mut Store,
        actor: ActorId,
        worn: Worn,
        then: impl FnOnce(&[TimedEffect]) -> Result<()>,
    ) {
        let Some(effect) = store.world.content[worn.0].on_equip.clone() else { return };
        let occasion = Occasion { worn: Some(worn), ..Occasion::new(Some(actor), None) };
        let _refused = self.scope(store).atomically(|scope| {
            scope.run(scope.book.chain(&effect)?, &occasion)?;
            then(scope.timed.on(Some(actor)))
        });
    }

    /// After a load. With `anew`, what lasts of each effect is started, and nothing else of it:
    /// a content update must not heal or give a second time.
    pub fn restore_gear(&mut self, store: &mut Store, anew: bool) {
        if !store.world.content.has_gear {
            return;
        }
        for actor in store.world.actors.handles().collect::<Vec<_>>() {
            self.gear.update(store, actor);
            if !anew {
                continue;
            }
            for worn in self.gear.of(actor) {
                let mut lasting = Vec::new();
                self.put_on(store, actor, worn, |all| {
                    lasting.extend(all.iter().filter(|entry| entry.worn == Some(worn)).cloned());
                    Err(Error::invalid("only what lasts is kept"))
                });
                for entry in lasting {
                    self.timed.start(
                        &mut store.world,
                        Some(actor),
                        entry,
                        Stacking::Stack(u32::MAX),
                    );
                }
            }
        }
        self.timed.forget_undo();
    }

    pub(super) fn audit_gear(&self, audit: &mut Audit<'_>) {
        for (actor, entries) in &self.timed.running {
            let mut tied = entries.iter().filter_map(|entry| entry.worn).peekable();
            if tied.peek().is_none() {
                continue;
            }
            let worn = actor.map(|actor| worn_by(audit.store, actor)).unwrap_or_default();
            audit.check(tied.all(|item| worn.contains(&item)), || {
                format!("an effect on {actor:?} has outlived the item that was worn")
            });
        }
    }
}
