//! Lifting a robot, carrying it as an item, and deploying it.

use super::{Robots, Task};
use crate::base::{ActorId, Cause, Data, Name, Position, Result, RobotId, Stack, Value, inserted};
use crate::content::Selection;
use crate::content::def::Robot;
use crate::inventory::{Slot, Store};
use crate::world::events::Reason;

/// The first stack that matches and is `wanted` in an actor's containers, its main one first.
pub(super) fn find_on(
    store: &Store,
    actor: ActorId,
    what: &Selection,
    wanted: impl Fn(&Stack) -> bool,
) -> Result<(Slot, Stack)> {
    store.world.actors.find(actor)?;
    let own = store.world.directory.of(actor).parts.iter().map(|(_, id)| *id);
    let found = store.world.main_container(actor).into_iter().chain(own).find_map(|id| {
        let mut stacks = store.containers[id].slots.matching(&store.world.content, what);
        stacks.find(|(_, stack)| wanted(stack)).map(|(slot, stack)| (id.slot(slot), stack))
    });
    found.ok_or_else(|| {
        Cause::MissingItems { item: what.label(&store.world.content), wanted: 1, available: 0 }
            .into()
    })
}

impl Robots {
    pub fn lift(&mut self, store: &mut Store, id: RobotId, actor: Option<ActorId>) -> Result<()> {
        let robot = self.active(store, id)?;
        if matches!(robot.task, Task::Carried(_)) {
            return Err(Cause::WrongState {
                object: store.world.directory.label(id),
                why: "is already carried",
            }
            .into());
        }
        actor.map_or(Ok(()), |actor| self.check_same_space(store, id, actor))?;
        let bag = actor.and_then(|actor| store.world.main_container(actor).ok());
        let (at, held, item) =
            (robot.at(store), [robot.cargo, robot.hat], robot.spec.item.zip(bag));
        if let Some((item, bag)) = item {
            let mut stack = store.mint(&Selection::of(item, 1), Reason::Added)?;
            stack.edit(|extra| (extra.robot, extra.data) = (Some(id), self.item_data(store, id)));
            store.put(bag, &[stack])?;
        }
        self.halt(store, id);
        let lifter = if item.is_some() { None } else { actor };
        self.set_task(store, id, Task::Carried(lifter));
        for container in held {
            for stack in store.empty_out(container) {
                match bag {
                    Some(bag) => store.put_or_lay(bag, stack, at.into()),
                    None => store.lay(stack, at),
                }
            }
        }
        self.refresh(store, id);
        Ok(())
    }

    /// What the item shows of the robot.
    fn item_data(&self, store: &Store, id: RobotId) -> Data {
        let robot = &self.all[id];
        let fuel =
            robot.fuel_seconds(store).map(|fuel| ("fuel".into(), Value::from(fuel.to_f64())));
        let look = Some(&*robot.section(store.world.now).look).filter(|look| !look.is_empty());
        inserted(fuel.into_iter().chain(look.map(|look| ("look".into(), look.into()))))
    }

    fn item_of(&self, store: &Store, id: RobotId) -> Option<(Slot, Stack)> {
        let container = *store.carriers.get(&id)?;
        let (slot, stack) = store.containers[container]
            .slots
            .iter()
            .find(|(_, stack)| stack.robot() == Some(id))?;
        Some((container.slot(slot), stack))
    }

    /// Keeps a carried robot's item up to date.
    pub(super) fn relabel_item(&self, store: &mut Store, id: RobotId) {
        if let Some((Slot { container, index }, mut stack)) = self.item_of(store, id) {
            stack.edit(|extra| extra.data.extend(self.item_data(store, id)));
            store.set_slot(
                container,
                index,
                Some(stack),
                store.containers[container].slots.turns(index),
            );
        }
    }

    /// Takes a carried robot's item out of the economy, and leaves the robot.
    pub(super) fn discard_item(&self, store: &mut Store, id: RobotId, reason: Reason) {
        if let Some((Slot { container, index }, mut stack)) = self.item_of(store, id) {
            store.set_slot(container, index, None, 0);
            stack.edit(|extra| extra.robot = None);
            store.discard(stack, reason, container);
        }
    }

    pub fn set_down(&mut self, store: &mut Store, id: RobotId, at: Position) -> Result<()> {
        if !matches!(self.all.find(id)?.task, Task::Carried(_)) {
            return Err(Cause::WrongState {
                object: store.world.directory.label(id),
                why: "is not carried",
            }
            .into());
        }
        self.teleport(store, id, at)
    }

    /// Of several such items, `name` picks the robot of that name, or else a fresh one.
    pub fn deploy(
        &mut self,
        store: &mut Store,
        actor: ActorId,
        item: &Selection,
        at: Position,
        name: Option<Name>,
    ) -> Result<RobotId> {
        let named = name.as_ref().map(|name| store.world.directory.get::<RobotId>(name));
        let preferred =
            find_on(store, actor, item, |stack| named.is_none_or(|named| stack.robot() == named));
        let (slot, stack) = preferred.or_else(|_| find_on(store, actor, item, |_| true))?;
        store.world.check_position(at)?;
        let deployer = &store.world.actors[actor];
        if deployer.at.space != at.space {
            return Err(Cause::OutOfReach { what: at.to_string().into(), distance: None }.into());
        }
        if let Some(id) = stack.robot() {
            if let Some(name) = name
                && named != Some(Some(id))
            {
                let why = "is not among the robots that the actor carries as that item";
                return Err(Cause::WrongState { object: name, why }.into());
            }
            self.put_down(store, id, at);
            return Ok(id);
        }
        let (team, content) = (deployer.team, store.world.content.clone());
        let item = &content[stack.item].name;
        let kind =
            content.def.robot_kinds.iter().find(|(_, kind)| kind.item.as_ref() == Some(item));
        let (kind, _) = kind.ok_or_else(|| {
            let wording = format!("no kind of robot has {item} as its `item`");
            crate::base::Error::from(Cause::NotUsable { item: item.clone() }).worded(wording)
        })?;
        let (stack, place) = store.take_spot(slot.into(), Some(1))?;
        store.discard(stack, Reason::Consumed, place);
        self.create(store, &Robot { name, ..Robot::new().kind(kind) }, at, team)
    }
}
