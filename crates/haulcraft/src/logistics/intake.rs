//! How much robots may bring to a served input, so that a whole unit still fits.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::demand::tally;
use super::input::ServedInput;
use super::{Bill, Kinds, Logistics, Stage, add_kind, count_alike, last_passing};
use crate::base::{ContainerId, ItemId, Stack};
use crate::content::Selection;
use crate::inventory::Store;

/// A want with more alternatives than this is never taken to be shut out.
const FEW_ITEMS: usize = 8;

/// Whether some way to finish a unit would fit in a container along with `coming`.
fn unit_fits(store: &Store, id: ContainerId, lines: &[Selection], coming: &[Stack]) -> bool {
    let (content, slots) = (&store.world.content, &store.containers[id].slots);
    let (mut tally, mut all) = (tally(store, id, lines, coming), Kinds::from(coming));
    for (place, line) in lines.iter().enumerate() {
        let short = tally.matching.short[place];
        if short == 0 {
            continue;
        }
        // More of what is there may need no slot, so that is tried first.
        let present = slots.kinds(content, line).take(FEW_ITEMS);
        let present =
            present.chain(coming.iter().filter(|load| line.matches(content, load)).cloned());
        let mut kinds = present.filter(|kind| !kind.is_unique()).chain(line.samples(content));
        let found = kinds.find_map(|kind| {
            let mut with_kind = all.clone();
            add_kind(&mut with_kind, kind.with_count(short));
            store.would_fit(id, &[], &with_kind).then_some((kind, with_kind))
        });
        let Some((kind, with_kind)) = found else { return false };
        tally.offer(&kind, short);
        all = with_kind;
    }
    store.would_fit(id, &[], &all)
}

impl Logistics {
    /// The bills of the benches that take from a container, oldest bench first.
    pub(super) fn bills_at(&self, id: ContainerId) -> impl Iterator<Item = &Bill> {
        self.benches_at(id).flat_map(|bench| &self.posts[&bench].post.bills)
    }

    /// Whether an input has so many free slots that its bills cannot get in each other's way.
    pub(super) fn is_roomy(&self, store: &Store, id: ContainerId) -> bool {
        let (Some(input), Some(container)) = (self.inputs.get(&id), store.containers.get(id))
        else {
            return true;
        };
        container.spec.counts_only_slots()
            && self.spare_slots(id, container) >= 2 * i128::from(input.width())
    }

    /// Whether a gain in a served input may open work for robots, by changing what must still fit
    /// there or by being what a loan waits for.
    pub fn is_delicate(&self, store: &Store, id: ContainerId) -> bool {
        let (container, width) =
            (&store.containers[id], self.inputs.get(&id).map_or(0, ServedInput::width));
        self.borrowers.contains_key(&id)
            || !self.cold.is_empty()
            || !container.spec.counts_only_slots()
            || self.spare_slots(id, container) < width.into()
    }

    /// Whether a loss of an item, of which logistics has yet to hear, may let robots bring a
    /// served input anything that they could not.
    pub fn may_open(&self, id: ContainerId, item: ItemId) -> bool {
        let Some(input) = self.inputs.get(&id) else { return false };
        !input.was_roomy || !self.cold.is_empty() || self.is_asked_for(id, item)
    }

    /// Whether robots carried an item out of a container for being in the way, and it could be so
    /// again: the container still has wants, or a bench or a request still needs its room.
    #[inline]
    pub fn was_cleared(&self, id: ContainerId, item: ItemId) -> bool {
        self.cleared.get(&id).is_some_and(|items| items.contains(&item))
            && (self.has_demand(id) || self.outputs.contains_key(&id) || self.is_making_room(id))
    }

    /// How many like `stack`, up to `most`, robots may bring to a container.
    #[inline]
    pub fn intake(&self, store: &Store, id: ContainerId, stack: &Stack, most: u64) -> u64 {
        let mut room = self.unclaimed_room(store, id, stack).min(most);
        if !self.calls.is_empty() {
            room = room.min(self.room_beside_calls(store, id, stack));
        }
        if room > 0 && self.is_served(id) { self.admit(store, id, stack, room) } else { room }
    }

    /// How many of the `room` that would enter a served input leave room for its units.
    fn admit(&self, store: &Store, id: ContainerId, stack: &Stack, room: u64) -> u64 {
        let (container, turn) = (&store.containers[id], self.turns.get(&id));
        if turn.is_none() && container.spec.counts_only_slots() {
            // Loads on their way may have a claim to the stacks that are not full.
            let full = store.world.content[stack.item].stack;
            let top_up = if self.incoming(id).is_empty() {
                container.slots.top_up_room(stack, full)
            } else {
                0
            };
            let slots = room.saturating_sub(top_up).div_ceil(full.into());
            let needed = i128::from(slots) + i128::from(self.inputs[&id].width());
            if self.spare_slots(id, container) >= needed {
                return room;
            }
        }
        // What a turn lacks has its room kept, and only what is beyond that is judged.
        let (mut base, lacks) = (Kinds::from(self.incoming(id)), self.all_turn_lacks(store, id));
        let picked = count_alike(&lacks, stack).min(room);
        for lack in lacks {
            add_kind(&mut base, lack);
        }
        if picked == room || !store.would_fit(id, &[], &base) {
            return picked;
        }
        let has_work = |bill: &&Bill| bill.stage != Stage::Met;
        let is_for_work = self.bills_at(id).filter(has_work).any(|bill| bill.uses(stack.item));
        let mut guarded = SmallVec::<[&Bill; 4]>::new();
        for bill in self.bills_at(id).filter(|bill| has_work(bill) || !is_for_work) {
            if unit_fits(store, id, &bill.lines, &base) {
                guarded.push(bill);
            } else if turn.is_some() && bill.stage == Stage::Ready {
                // Whatever came now would have to be cleared for that bill's own turn.
                return picked;
            }
        }
        let leaves_room = |more| {
            let mut coming = base.clone();
            add_kind(&mut coming, stack.with_count(more));
            store.would_fit(id, &[], &coming)
                && guarded.iter().all(|bill| unit_fits(store, id, &bill.lines, &coming))
        };
        picked + last_passing(0, room - picked, leaves_room)
    }

    /// Whether it is certain that robots may bring nothing for a line. Such a want is left out of
    /// the index, where every search would try it in vain.
    pub(super) fn is_shut_out(&self, store: &Store, id: ContainerId, line: &Selection) -> bool {
        let (content, container) = (&store.world.content, &store.containers[id]);
        let width = self.inputs.get(&id).map_or(0, ServedInput::width);
        let tops_up =
            |item| container.slots.top_up_room(&Stack::plain(item, 0), content[item].stack) > 0;
        let has_room = container.spec.counts_only_slots()
            && match u64::from(container.vacant_slots()).cmp(&width) {
                Ordering::Greater => true,
                Ordering::Equal => self.calls.is_empty() && line.only_item().is_some_and(tops_up),
                Ordering::Less => false,
            };
        let is_simple = !has_room
            && container.spec.ordinary
            && line.items().len() <= FEW_ITEMS
            && !self.turns.contains_key(&id)
            && self.incoming(id).is_empty();
        // Where all is plain, a stack with data is never easier to take in than a plain one.
        let is_refused =
            |kind: Stack| kind.extra.is_none() && self.intake(store, id, &kind, 1) == 0;
        is_simple
            && line.samples(content).all(is_refused)
            && container.slots.iter().all(|(_, stack)| stack.extra.is_none())
    }
}
