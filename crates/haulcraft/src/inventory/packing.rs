//! Moving the stacks of a bench's input about, so that the rest of a unit can enter.

use std::cmp::Reverse;

use super::layout::Cursor;
use super::{Layout, Store};
use crate::base::{ContainerId, Order, Stack};

impl Store {
    /// Sorts a container if that moves anything, and says whether it did.
    pub fn tidy(&mut self, id: ContainerId) -> bool {
        let layout = |store: &Self| Vec::from_iter(store.containers[id].slots.iter());
        let (before, mark) = (layout(self), self.mark());
        let has_moved = self.sort(id).is_ok() && layout(self) != before;
        if !has_moved {
            self.roll_back(mark);
        }
        has_moved
    }

    /// Puts stacks in the order in which they are likeliest to fit a grid, or slots with filters.
    pub fn hardest_first(&self, id: ContainerId, stacks: &mut [Stack]) {
        if !self.containers[id].spec.is_uniform() {
            stacks.order_by_key(|stack| self.ease(id, stack));
        }
    }

    /// Large shapes are hard to place, and so are stacks that few slots take.
    fn ease(&self, id: ContainerId, stack: &Stack) -> (Reverse<usize>, usize) {
        let (content, spec) = (&self.world.content, &self.containers[id].spec);
        let cells = if spec.grid.is_some() { content[stack.item].cells(0).len() } else { 1 };
        let takers = (0..spec.slots).filter(|slot| spec.slot_accepts(content, *slot, stack));
        (Reverse(cells), takers.count())
    }

    /// Where `coming` is kept out only by the places that other stacks took first, moves those to
    /// leave it room. Says whether it moved any.
    pub fn pack_around(&mut self, id: ContainerId, coming: &[Stack]) -> bool {
        let container = &self.containers[id];
        if container.spec.is_uniform() || container.is_actors() {
            return false;
        }
        let mut coming = coming.to_vec();
        self.hardest_first(id, &mut coming);
        if self.would_fit(id, &[], &coming) {
            return false;
        }
        let mark = self.mark();
        let has_room = self.repack(id, &coming).is_some() && self.would_fit(id, &[], &coming);
        if !has_room {
            self.roll_back(mark);
        }
        has_room
    }

    /// Lays the stacks out again, as if `coming` were among them. A failure must be rolled back.
    fn repack(&mut self, id: ContainerId, coming: &[Stack]) -> Option<()> {
        let (content, spec) = (self.world.content.clone(), self.containers[id].spec.clone());
        // Each stack has the number of places to keep free for it, unless it is here already.
        let mut all = Vec::from_iter(coming.iter().map(|stack| {
            let full = content[stack.item].stack;
            let top_up = self.containers[id].slots.top_up_room(stack, full);
            (stack.clone(), Some(stack.count.saturating_sub(top_up).div_ceil(full.into())))
        }));
        all.extend(self.empty_out(id).into_iter().map(|stack| (stack, None)));
        all.order_by_key(|(stack, _)| self.ease(id, stack));
        let mut layout = Layout::empty();
        for (stack, kept) in all {
            if let Some(places) = kept {
                if layout.take_many(&content, &spec, &stack, places) < places {
                    return None;
                }
            } else {
                let (slot, turns) =
                    layout.take_next(&content, &spec, &stack, &mut Cursor::default())?;
                self.set_slot(id, slot, Some(stack), turns);
            }
        }
        Some(())
    }
}
