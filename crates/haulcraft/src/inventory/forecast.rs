//! Whether stacks would fit once others have left, judged without changing anything.

use smallvec::SmallVec;

use super::Store;
use super::layout::Layout;
use crate::base::{Cause, ContainerId, Result, Stack};

/// One of the rules of every way into a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Filter,
    Limit,
    Weight,
    Slots,
}

impl Rule {
    /// In the order in which they refuse.
    pub const ALL: [Self; 4] = [Self::Filter, Self::Limit, Self::Weight, Self::Slots];
}

/// Some or all of one slot's stack.
#[derive(Clone, Debug)]
pub(crate) struct Leaving {
    pub container: ContainerId,
    pub slot: u32,
    /// With the count that leaves.
    pub stack: Stack,
    /// How many the slot holds now.
    pub of: u64,
}

impl Leaving {
    pub fn empties(&self) -> bool {
        self.stack.count == self.of
    }
}

pub(crate) struct Forecast<'a> {
    pub store: &'a Store,
    /// No slot is listed twice.
    pub leaving: &'a [Leaving],
    /// No two for one container are alike.
    pub coming: &'a [(ContainerId, Stack)],
}

impl Forecast<'_> {
    /// The rules that what comes into `id` could break, in the order in which they refuse.
    pub fn rules(&self, id: ContainerId) -> &'static [Rule] {
        let (content, container) = (&self.store.world.content, &self.store.containers[id]);
        let is_plain = |stack: &Stack| stack.extra.is_none() && content.plain(stack.item).is_some();
        if container.is_ordinary() && self.entering(id).all(is_plain) {
            &[Rule::Weight, Rule::Slots]
        } else {
            &Rule::ALL
        }
    }

    /// Refuses if what comes into `id` would break `rule`.
    pub fn check(&self, id: ContainerId, rule: Rule) -> Result<()> {
        match rule {
            Rule::Filter => self
                .entering(id)
                .try_for_each(|stack| self.store.check_filters(id, stack).map(drop)),
            Rule::Limit => self.check_limits(id),
            Rule::Weight => self.store.outward(id).try_for_each(|id| self.check_weight(id)),
            Rule::Slots => self.check_slots(id),
        }
    }

    fn entering(&self, id: ContainerId) -> impl Iterator<Item = &Stack> {
        self.coming.iter().filter(move |(to, _)| *to == id).map(|(_, stack)| stack)
    }

    fn leaving(&self, id: ContainerId) -> impl Iterator<Item = &Leaving> {
        self.leaving.iter().filter(move |leaving| leaving.container == id)
    }

    fn check_limits(&self, id: ContainerId) -> Result<()> {
        let (content, container) = (&self.store.world.content, &self.store.containers[id]);
        let admit = |stack: &Stack, available: u64| {
            available.checked_sub(stack.count).ok_or_else(|| Cause::OverLimit {
                container: self.store.label(id),
                item: content[stack.item].name.clone(),
                wanted: stack.count,
                available,
            })
        };
        for cap in &container.spec.limits {
            let gone = self.leaving(id).filter(|leaving| cap.matches(content, &leaving.stack));
            let stays = container.slots.count(content, cap)
                - gone.map(|leaving| leaving.stack.count).sum::<u64>();
            let mut capped = self.entering(id).filter(|stack| cap.matches(content, stack));
            capped.try_fold(cap.count.saturating_sub(stays), |left, stack| admit(stack, left))?;
        }
        if !container.spec.rules.is_empty() {
            for (index, stack) in self.entering(id).enumerate() {
                let before = self.entering(id).take(index).filter(|other| other.item == stack.item);
                let allowed = self.store.check_filters(id, stack)?;
                admit(stack, before.map(|other| other.count).fold(allowed, u64::saturating_sub))?;
            }
        }
        Ok(())
    }

    fn check_weight(&self, id: ContainerId) -> Result<()> {
        let store = self.store;
        let inside = |other: ContainerId| store.outward(other).any(|around| around == id);
        let gone = self.leaving.iter().filter(|leaving| inside(leaving.container));
        let stays = gone
            .map(|leaving| store.weight_of(&leaving.stack))
            .fold(store.containers[id].weight, u64::saturating_sub);
        let mut spare = store.containers[id].spec.max_weight.saturating_sub(stays);
        for (_, stack) in self.coming.iter().filter(|(to, _)| inside(*to)) {
            let weight = store.weight_of(stack);
            if weight > spare {
                let available = spare / store.unit_weight(stack);
                return Err(store.too_heavy(id, stack, available, weight - spare));
            }
            spare -= weight;
        }
        Ok(())
    }

    fn check_slots(&self, id: ContainerId) -> Result<()> {
        let (content, container) = (&self.store.world.content, &self.store.containers[id]);
        let (spec, slots) = (&container.spec, &container.slots);
        let emptied = || self.leaving(id).filter(|leaving| leaving.empties());
        let mut vacant =
            u64::from(spec.slots.saturating_sub(slots.occupied())) + emptied().count() as u64;
        let mut layout = (!spec.is_uniform()).then(|| {
            let mut slots = slots.clone();
            for leaving in emptied() {
                slots.set(content, leaving.slot, None, 0);
            }
            Layout::of(content, spec, &slots)
        });
        for (index, stack) in self.entering(id).enumerate() {
            let full = u64::from(content[stack.item].stack);
            let top_up = self.top_up_room(id, stack);
            let needed = stack.count.saturating_sub(top_up).div_ceil(full);
            let found = match &mut layout {
                Some(layout) => layout.take_many(content, spec, stack, needed),
                None => needed.min(vacant),
            };
            if found < needed {
                let earlier = self.entering(id).take(index);
                return Err(self.store.no_space_after(id, earlier, stack, top_up + found * full));
            }
            vacant = vacant.saturating_sub(found);
        }
        Ok(())
    }

    fn top_up_room(&self, id: ContainerId, stack: &Stack) -> u64 {
        let full = self.store.world.content[stack.item].stack;
        if full == 1 {
            return 0;
        }
        let now = self.store.containers[id].slots.top_up_room(stack, full);
        let equals = self.leaving(id).filter(|leaving| leaving.stack.stacks_with(stack));
        equals.fold(now, |room, leaving| match leaving.empties() {
            true => room - (u64::from(full) - leaving.of),
            false => room + leaving.stack.count,
        })
    }
}

impl Store {
    /// Whether `coming` would enter a container once `leaving` has been taken from it, lowest
    /// slots first. In neither list may two stacks be alike.
    pub fn would_fit(&self, id: ContainerId, leaving: &[Stack], coming: &[Stack]) -> bool {
        let mut left: SmallVec<[u64; 4]> = leaving.iter().map(Stack::count).collect();
        let mut slots = Vec::new();
        let held = self.containers[id].slots.iter().take_while(|_| !leaving.is_empty());
        for (slot, held) in held {
            if let Some(kind) = leaving.iter().position(|kind| kind.stacks_with(&held))
                && let count @ 1.. = left[kind].min(held.count)
            {
                left[kind] -= count;
                let stack = held.with_count(count);
                slots.push(Leaving { container: id, slot, stack, of: held.count });
            }
        }
        let coming = coming.iter().filter(|stack| stack.count > 0);
        let coming: SmallVec<[_; 4]> = coming.map(|stack| (id, stack.clone())).collect();
        let forecast = Forecast { store: self, leaving: &slots, coming: &coming };
        coming.is_empty() || forecast.rules(id).iter().all(|rule| forecast.check(id, *rule).is_ok())
    }
}
