//! The stacks that a craft may take, in the order in which it prefers them.

use smallvec::SmallVec;

use super::site::in_reach;
use super::{Craft, Scene};
use crate::base::{ContainerId, Error, Order, Result, Stack, Ticks};
use crate::inventory::{Slot, Store};
use crate::logistics::Lines;

/// How much of what is in its sources a craft may take.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Bound {
    /// A player's craft takes anything.
    Free,
    /// A stock order leaves what is reserved.
    Unreserved,
    /// A request takes just what it has picked, by container.
    Picked(Vec<(ContainerId, Stack)>),
}

pub(super) struct Candidate {
    pub slot: Slot,
    /// As much of the slot's stack as may be taken.
    pub stack: Stack,
    /// How many the slot holds.
    pub of: u64,
    /// Its place in `Pool::classes`.
    pub class: usize,
}

/// Pinned stacks come first, then plain ones, then the rest; each by source, then by slot. With
/// `oldest_first`, when a stack spoils goes before its source.
#[derive(Default)]
pub(super) struct Pool {
    pub stacks: SmallVec<[Candidate; 4]>,
    /// The distinct sets of lines that a stack can serve.
    pub classes: SmallVec<[Lines; 2]>,
}

/// Whether an order's `only` lets a stack serve a line. It leaves tools alone.
#[inline]
fn allows(scene: Scene<'_>, request: &Craft, line: usize, stack: &Stack) -> bool {
    request.only.as_ref().is_none_or(|only| {
        line >= scene.recipe().inputs.len() || only.binary_search(&stack.item).is_ok()
    })
}

impl Pool {
    /// Fills an empty pool from `sources`. An item that is, or holds, one of the `busy` containers
    /// stays where it is. With `units`, stacks that so small a batch cannot come to are left out.
    pub fn gather(
        &mut self,
        scene: Scene<'_>,
        request: &Craft,
        sources: &[ContainerId],
        busy: &[ContainerId],
        units: Option<u64>,
    ) -> Result<()> {
        let (store, content, recipe) = (scene.store, scene.content(), scene.recipe());
        let free = |slot: Slot, stack: &Stack| {
            let pins = request.pinned.iter().map(|pin| pin.container());
            let mut used = sources.iter().chain(busy).copied().chain(pins);
            let holds_used = |inside| used.any(|id| store.outward(id).any(|id| id == inside));
            stack.robot().is_none()
                && !request.protected.contains(&slot)
                && !stack.contents().is_some_and(holds_used)
        };
        for pin in &request.pinned {
            in_reach(store, pin.container(), scene.at())?;
        }
        for pin in &request.pinned {
            let stack = store.peek((*pin).into())?;
            if !free(*pin, &stack) || !recipe.lines().any(|line| line.matches(content, &stack)) {
                let item = &content[stack.item].name;
                return Err(Error::invalid(format!("the pinned {item} cannot be used for it")));
            }
            if !self.stacks.iter().any(|other| other.slot == *pin) {
                self.push(scene, request, *pin, stack);
            }
        }
        let per_unit: u64 = recipe.inputs.iter().map(|line| line.count).sum();
        let is_bound = match request.bound {
            Bound::Free => false,
            Bound::Unreserved => sources.iter().any(|id| !store.reserved.at(*id).is_empty()),
            Bound::Picked(_) => true,
        };
        let enough = match units {
            Some(units) if recipe.tools.is_empty() && !content.oldest_first && !is_bound => {
                units.saturating_mul(per_unit)
            }
            _ => u64::MAX,
        };
        let mut found = SmallVec::<[_; 4]>::new();
        for (place, line) in recipe.lines().enumerate() {
            let mut seen = 0_u64;
            'line: for (source, id) in sources.iter().enumerate() {
                for (index, stack) in store.containers[*id].slots.matching(content, line) {
                    let (slot, is_plain) = (id.slot(index), store.is_plain(&stack));
                    if free(slot, &stack)
                        && !request.pinned.contains(&slot)
                        && allows(scene, request, place, &stack)
                    {
                        let spoils =
                            if content.oldest_first { store.spoils_at(&stack) } else { None };
                        let spoils = spoils.unwrap_or(Ticks::MAX);
                        seen = seen.saturating_add(if is_plain { stack.count } else { 0 });
                        found.push(((!is_plain, spoils, source, index), slot, stack));
                    }
                    if seen >= enough {
                        break 'line;
                    }
                }
            }
        }
        found.order_by_key(|(order, ..)| *order);
        found.dedup_by_key(|(order, ..)| *order);
        for (_, slot, stack) in found {
            self.push(scene, request, slot, stack);
        }
        if is_bound {
            self.bind(store, &request.bound);
        }
        Ok(())
    }

    /// Cuts the stacks down to what may be taken of them.
    fn bind(&mut self, store: &Store, bound: &Bound) {
        let mut left = match bound {
            Bound::Picked(picks) => picks.clone(),
            _ => Vec::new(),
        };
        for Candidate { slot, stack, .. } in &mut self.stacks {
            let from = slot.container();
            let is_alike =
                |(id, kind): &(ContainerId, Stack)| *id == from && kind.stacks_with(stack);
            if *bound == Bound::Unreserved && !left.iter().any(is_alike) {
                left.push((from, stack.with_count(store.unreserved(from.into(), stack))));
            }
            let mut count = 0;
            for (_, allowed) in left.iter_mut().filter(|entry| is_alike(entry)) {
                let more = allowed.count.min(stack.count - count);
                allowed.count -= more;
                count += more;
            }
            stack.count = count;
        }
        self.stacks.retain(|candidate| candidate.stack.count > 0);
    }

    fn push(&mut self, scene: Scene<'_>, request: &Craft, slot: Slot, stack: Stack) {
        let mut served = Lines::new();
        for (index, line) in scene.recipe().lines().enumerate() {
            if line.matches(scene.content(), &stack) && allows(scene, request, index, &stack) {
                served.push(index);
            }
        }
        let class = self.classes.iter().position(|class| *class == served).unwrap_or_else(|| {
            self.classes.push(served);
            self.classes.len() - 1
        });
        self.stacks.push(Candidate { slot, of: stack.count, stack, class });
    }

    /// The stacks that can serve a line, with their places in the pool.
    pub fn serving(&self, line: usize) -> impl Iterator<Item = (usize, &Candidate)> {
        let each = self.stacks.iter().enumerate();
        each.filter(move |(_, candidate)| self.classes[candidate.class].contains(&line))
    }

    /// How many items could serve a line if it were the only one.
    pub fn supply(&self, line: usize) -> u64 {
        self.serving(line).fold(0, |sum, (_, candidate)| sum.saturating_add(candidate.stack.count))
    }
}
