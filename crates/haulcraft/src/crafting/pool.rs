//! The stacks that a craft may take, in the order in which it prefers them.

use smallvec::SmallVec;

use super::site::in_reach;
use super::{Craft, Scene};
use crate::base::{ContainerId, Error, Result, Stack};
use crate::inventory::Slot;

/// Line numbers: the recipe's inputs, then its tools.
pub(super) type Lines = SmallVec<[usize; 4]>;

pub(super) struct Candidate {
    pub slot: Slot,
    pub stack: Stack,
    /// Its place in `Pool::classes`.
    pub class: usize,
}

/// Pinned stacks come first, then plain ones, then the rest; each by source, then by slot.
#[derive(Default)]
pub(super) struct Pool {
    pub stacks: SmallVec<[Candidate; 4]>,
    /// The distinct sets of lines that a stack can serve.
    pub classes: SmallVec<[Lines; 2]>,
}

impl Pool {
    /// Gathers from `sources`. An item that is, or holds, one of the `busy` containers stays where
    /// it is. With `units`, stacks that so small a batch cannot come to are left out.
    pub fn gather(
        scene: Scene<'_>,
        request: &Craft,
        sources: &[ContainerId],
        busy: &[ContainerId],
        units: Option<u64>,
    ) -> Result<Self> {
        let (store, content, recipe) = (scene.store, scene.content(), scene.recipe());
        let free = |slot: Slot, stack: &Stack| {
            let pins = request.pinned.iter().map(|pin| pin.container());
            let mut used = sources.iter().chain(busy).copied().chain(pins);
            let holds_used = |inside| used.any(|id| store.outward(id).any(|id| id == inside));
            stack.robot().is_none()
                && !request.protected.contains(&slot)
                && !stack.contents().is_some_and(holds_used)
        };
        let plain = |stack: &Stack| {
            stack.data().is_empty()
                && stack.contents().is_none_or(|id| store.containers[id].slots.is_empty())
        };
        for pin in &request.pinned {
            in_reach(store, pin.container(), scene.at())?;
        }
        let mut pool = Self::default();
        for pin in &request.pinned {
            let stack = store.peek((*pin).into())?;
            if !free(*pin, &stack) || !recipe.lines().any(|line| line.matches(content, &stack)) {
                let item = &content[stack.item].name;
                return Err(Error::invalid(format!("the pinned {item} cannot be used for it")));
            }
            if !pool.stacks.iter().any(|other| other.slot == *pin) {
                pool.push(scene, *pin, stack);
            }
        }
        let per_unit: u64 = recipe.inputs.iter().map(|line| line.count).sum();
        let enough = units.filter(|_| recipe.tools.is_empty());
        let enough = enough.map_or(u64::MAX, |units| units.saturating_mul(per_unit));
        let mut found = SmallVec::<[_; 4]>::new();
        for line in recipe.lines() {
            let mut seen = 0_u64;
            let each = sources.iter().enumerate().flat_map(|(source, id)| {
                let matching = store.containers[*id].slots.matching(content, line);
                matching.map(move |(slot, stack)| (source, id.slot(slot), stack))
            });
            for (source, slot, stack) in each {
                if free(slot, &stack) && !request.pinned.contains(&slot) {
                    seen = seen.saturating_add(if plain(&stack) { stack.count } else { 0 });
                    found.push(((!plain(&stack), source, slot.index()), slot, stack));
                }
                if seen >= enough {
                    break;
                }
            }
        }
        found.sort_unstable_by_key(|(order, ..)| *order);
        found.dedup_by_key(|(order, ..)| *order);
        found.into_iter().for_each(|(_, slot, stack)| pool.push(scene, slot, stack));
        Ok(pool)
    }

    fn push(&mut self, scene: Scene<'_>, slot: Slot, stack: Stack) {
        let each = scene.recipe().lines().enumerate();
        let served: Lines = each
            .filter_map(|(index, line)| line.matches(scene.content(), &stack).then_some(index))
            .collect();
        let class = self.classes.iter().position(|class| *class == served).unwrap_or_else(|| {
            self.classes.push(served);
            self.classes.len() - 1
        });
        self.stacks.push(Candidate { slot, stack, class });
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
