//! A UI's copy of every container, kept from slot events alone.

use std::collections::BTreeMap;

use haulcraft::{Economy, EventKind, ObjectId, Overflow, Stack, Topic};

use crate::fixture::{BERRY_LIFE, inside, slots, world};

#[derive(Default)]
pub struct Mirror {
    stacks: BTreeMap<(ObjectId, u32), (Stack, u8)>,
    /// Of the containers that have been resized.
    sizes: BTreeMap<ObjectId, u32>,
}

impl Mirror {
    /// Applies the queued events, and asserts that it then shows what the containers hold.
    #[track_caller]
    pub fn follow(&mut self, economy: &mut Economy) {
        for event in economy.drain_events() {
            let Some(id) = event.object() else { continue };
            match event.kind().clone() {
                EventKind::SlotChanged { slot, stack: Some(stack), turns, .. } => {
                    self.stacks.insert((id, slot), (stack, turns));
                }
                EventKind::SlotChanged { slot, .. } => drop(self.stacks.remove(&(id, slot))),
                EventKind::Resized { slots, .. } => drop(self.sizes.insert(id, slots)),
                _ => {}
            }
        }
        let mut stacks = BTreeMap::new();
        for view in economy.containers() {
            let id = view.id().into();
            stacks.extend(view.stacks().map(|(slot, s)| ((id, slot), (s, view.turns(slot)))));
            assert!(self.sizes.get(&id).is_none_or(|slots| *slots == view.slots()));
        }
        assert_eq!(self.stacks, stacks);
    }
}

#[test]
fn slot_events_alone_mirror_every_container() {
    let (mut economy, [bag, chest]) =
        world([slots(6).holds(["pouch", "25 ore", "9 berry"]), slots(3).holds("sword")]);
    let pouch = inside(&economy, bag, 0);
    let mut mirror = Mirror::default();
    mirror.follow(&mut economy);
    economy.subscribe([Topic::Slots]);

    economy.move_items(bag, pouch, "12 ore").unwrap();
    economy.swap(bag.slot(0), chest.slot(0)).unwrap();
    economy.add(chest, "99 ore").unwrap_err();
    economy.set_durability(bag.slot(0), 7).unwrap();
    mirror.follow(&mut economy);
    economy.advance(BERRY_LIFE);
    economy.sort(bag).unwrap();
    mirror.follow(&mut economy);
    economy.resize(bag, 2, Overflow::Drop).unwrap();
    economy.destroy(chest).unwrap();
    mirror.follow(&mut economy);
    assert_eq!((mirror.stacks.len(), mirror.sizes[&bag.into()]), (4, 2));
}
