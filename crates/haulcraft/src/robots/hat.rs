//! Hats, and the light that they can cover.

use super::carrying::find_on;
use super::{RobotState, Robots, Task};
use crate::base::{ActorId, ItemId, Result, RobotId};
use crate::content::Selection;
use crate::inventory::Store;

/// What a robot made of a gift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Gift {
    /// It wears it, and has handed its old hat back.
    Accepted,
    /// It is no hat, or the robot is broken or carried. The giver keeps it.
    Declined,
}

impl RobotState {
    pub fn worn(&self, store: &Store) -> Option<ItemId> {
        Some(store.containers.get(self.hat)?.slots.get(0)?.item)
    }
}

/// Whether a light can be seen under the hat.
#[inline]
pub(super) fn shows_light(store: &Store, hat: Option<ItemId>) -> bool {
    hat.is_none_or(|hat| store.world.content[hat].has_tag("open_top"))
}

impl Robots {
    pub fn give(
        &mut self,
        store: &mut Store,
        id: RobotId,
        actor: ActorId,
        item: &Selection,
    ) -> Result<Gift> {
        let robot = self.active(store, id)?;
        self.check_same_space(store, id, actor)?;
        let (slot, stack) = find_on(store, actor, item, |_| true)?;
        let fits = stack.robot().is_none()
            && store.containers[robot.hat].spec.accepts(&store.world.content, &stack);
        let accepted = fits && !matches!(robot.task, Task::Broken | Task::Carried(_));
        if accepted {
            let old = store.set_slot(robot.hat, 0, None, 0);
            store.move_stack(slot.into(), robot.hat.into(), Some(1))?;
            if let Some(old) = old {
                store.put_or_lay(slot.container, old, slot.container.into());
            }
        }
        let (answer, voice) =
            (if accepted { "accept" } else { "refuse" }, &robot.section(store.world.now).voice);
        robot.cue(store, id, "sound", || format!("{answer}{voice}").into());
        Ok(if accepted { Gift::Accepted } else { Gift::Declined })
    }
}
