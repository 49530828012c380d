//! Read-only views of containers, ground stacks and actors.

use super::{ContainerState, GroundState, Store};
use crate::base::{
    ActorId, ContainerId, Data, ErrorCode, Fixed, GroundId, ItemId, Name, ObjectId, Order,
    Position, Result, RobotId, Stack, Team, Ticks, fold,
};
use crate::content::def::Role;
use crate::content::{Content, HEAVIEST, Select, Selection};
use crate::world::{ActorState, CooldownKey};

/// Declares what the view of any object can tell. It needs `store` and `id` fields.
macro_rules! object_view {
    ($id:ty) => {
        /// Its handle.
        pub fn id(&self) -> $id {
            self.id
        }

        /// Its name, if it was given one.
        pub fn name(&self) -> Option<&'a $crate::base::Name> {
            self.store.world.directory.of(self.id).name.as_ref()
        }

        /// The host's saved number.
        pub fn user(&self) -> u64 {
            self.store.world.directory.of(self.id).user
        }

        /// Its saved values.
        pub fn vars(&self) -> &'a $crate::base::Data {
            &self.store.world.directory.of(self.id).vars
        }
    };
}
pub(crate) use object_view;

/// A container, to read.
#[derive(Clone, Copy)]
pub struct ContainerView<'a> {
    store: &'a Store,
    id: ContainerId,
    state: &'a ContainerState,
}

crate::base::debug_by_getters!(ContainerView: id, reference, slots, weight);

impl<'a> ContainerView<'a> {
    #[inline]
    pub(crate) fn new(store: &'a Store, id: ContainerId) -> Self {
        Self { store, id, state: &store.containers[id] }
    }

    object_view!(ContainerId);

    /// The kind that it was made from.
    pub fn kind(&self) -> Option<&'a Name> {
        self.state.spec.source.kind.as_ref()
    }

    /// The content that its items are of.
    #[inline]
    pub fn content(&self) -> &'a Content {
        &self.store.world.content
    }

    /// The economy's own saved values.
    pub fn economy_vars(&self) -> &'a Data {
        &self.store.world.vars
    }

    /// Its reference, such as `player.backpack/0`. Where a name is missing, a handle stands in.
    pub fn reference(&self) -> Name {
        self.store.label(self.id)
    }

    /// Its actor, bench or robot; for the inside of an item, the container or ground stack that
    /// the item is in.
    pub fn owner(&self) -> Option<ObjectId> {
        self.state.owner.filter(|owner| *owner != self.id.into())
    }

    /// Where it is. For one that a robot carries, this is the robot's home.
    pub fn at(&self) -> Position {
        self.store.position(self.id)
    }

    /// Its team.
    pub fn team(&self) -> Team {
        self.state.team
    }

    /// A number that changes whenever its slots or rules do, for a UI to know when to read again.
    pub fn revision(&self) -> u32 {
        self.state.revision
    }

    /// How many slots, or grid cells, it has.
    pub fn slots(&self) -> u32 {
        self.state.spec.slots
    }

    /// Its width and height, if it is a grid.
    pub fn grid(&self) -> Option<[u32; 2]> {
        self.state.spec.grid
    }

    /// The names of its slots, if they are for equipment.
    pub fn equip(&self) -> &'a [Name] {
        &self.state.spec.equip
    }

    /// What robots do with it.
    pub fn role(&self) -> Role {
        self.state.spec.role
    }

    /// What robots keep it stocked with: its own wants, then what the supplied orders of each
    /// bench that takes from it need.
    pub fn wants(&self) -> &'a [Selection] {
        self.store.wants(self.id)
    }

    /// How its wants rank: higher is filled first.
    pub fn priority(&self) -> i32 {
        self.state.spec.priority
    }

    /// Its rank as storage, if it has one.
    pub fn rank(&self) -> Option<i32> {
        self.state.spec.rank.map(i32::from)
    }

    /// The fraction under which what it wants is topped up.
    pub fn refill_below(&self) -> Fixed {
        self.state.spec.refill_below.unwrap_or(Fixed::ONE)
    }

    /// The only items that it takes, if it has a filter.
    pub fn accepts(&self) -> Option<&'a [Selection]> {
        self.state.spec.accepts.as_deref()
    }

    /// The most that it holds of some items.
    pub fn limits(&self) -> &'a [Selection] {
        &self.state.spec.limits
    }

    /// The factor on ageing inside it.
    pub fn spoil_rate(&self) -> Fixed {
        self.state.spec.spoil_rate
    }

    /// The weight of all that is in it, nested or not.
    pub fn weight(&self) -> Fixed {
        Fixed::from_millionths(self.state.weight.min(HEAVIEST) as i64)
    }

    /// The most that it may weigh, if it says.
    pub fn max_weight(&self) -> Option<Fixed> {
        Some(self.state.spec.max_weight)
            .filter(|most| *most < HEAVIEST)
            .map(|most| Fixed::from_millionths(most as i64))
    }

    /// The stack in a slot.
    pub fn stack(&self, slot: u32) -> Option<Stack> {
        self.state.slots.get(slot)
    }

    /// The stack in the equipment slot of that name. `None` also if it has no such slot.
    pub fn equipped(&self, slot: &str) -> Option<Stack> {
        self.stack(self.equip().iter().position(|name| *name == slot)? as u32)
    }

    /// How many quarter turns clockwise the stack in a grid's slot has.
    pub fn turns(&self, slot: u32) -> u8 {
        self.state.slots.turns(slot)
    }

    /// How many of each item are directly in it, in the order of the items' ids.
    pub fn totals(&self) -> Vec<(ItemId, u64)> {
        let mut items: Vec<_> = self.stacks().map(|(_, stack)| stack.item).collect();
        items.order();
        items.dedup();
        items.into_iter().map(|item| (item, self.state.slots.total(item))).collect()
    }

    /// The occupied slots, lowest first. Filter it to search by any predicate.
    pub fn stacks(&self) -> impl Iterator<Item = (u32, Stack)> + use<'a> {
        self.state.slots.iter()
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.state.slots.is_empty()
    }

    /// How many of an item, a `#tag` or `a|b` are directly in it. Any count in `what` is ignored.
    ///
    /// # Errors
    /// `unknown_item`.
    #[inline]
    pub fn count(&self, what: impl Select) -> Result<u64> {
        Ok(self.state.slots.count(self.content(), &what.select(self.content())?))
    }

    /// The stacks of an item, a `#tag` or `a|b`, lowest slot first.
    ///
    /// # Errors
    /// `unknown_item`.
    pub fn find(&self, what: impl Select) -> Result<Vec<(u32, Stack)>> {
        Ok(self.state.slots.matching(self.content(), &what.select(self.content())?).collect())
    }

    /// The stacks whose item has `text` in its key or title: a UI's search box.
    pub fn search(&self, text: &str) -> impl Iterator<Item = (u32, Stack)> + use<'a> {
        let (text, content) = (Name::new(text), self.content());
        self.stacks().filter(move |(_, stack)| {
            let item = &content[stack.item];
            item.name.contains(&*text) || fold(item.title()).contains(&*text)
        })
    }

    /// How many of one item would fit, by every rule. Any count in `what` is ignored.
    ///
    /// # Errors
    /// `unknown_item`; `invalid` for a tag; `seam_failed`.
    pub fn room_for(&self, what: impl Select) -> Result<u64> {
        let stack = self.store.sample(&what.select(self.content())?)?;
        match self.store.room(self.id, &stack, &[]) {
            Err(error) if error.code() != ErrorCode::SeamFailed => Ok(0),
            room => room,
        }
    }
}

/// A stack on the ground, to read.
#[derive(Clone, Copy)]
pub struct GroundView<'a> {
    id: GroundId,
    state: &'a GroundState,
}

crate::base::debug_by_getters!(GroundView: id, at, stack);

impl<'a> GroundView<'a> {
    /// Its handle.
    pub fn id(&self) -> GroundId {
        self.id
    }

    /// Where it lies.
    pub fn at(&self) -> Position {
        self.state.at
    }

    /// What lies there.
    pub fn stack(&self) -> &'a Stack {
        &self.state.stack
    }

    /// The tick on which it fell.
    pub fn since(&self) -> Ticks {
        self.state.since
    }

    /// The only team whose robots see it.
    pub fn team(&self) -> Team {
        self.state.team
    }

    /// The robot that is coming for it.
    pub fn claimed_by(&self) -> Option<RobotId> {
        self.state.claimed_by
    }

    /// Whether the host keeps it from robots.
    pub fn is_forbidden(&self) -> bool {
        self.state.forbidden
    }
}

/// An actor, to read.
#[derive(Clone, Copy)]
pub struct ActorView<'a> {
    store: &'a Store,
    id: ActorId,
    state: &'a ActorState,
}

crate::base::debug_by_getters!(ActorView: id, name, at, health);

impl<'a> ActorView<'a> {
    object_view!(ActorId);

    /// The kind that it was made from.
    pub fn kind(&self) -> Option<&'a Name> {
        self.state.kind.as_ref()
    }

    /// Where it is.
    pub fn at(&self) -> Position {
        self.state.at
    }

    /// Its team.
    pub fn team(&self) -> Team {
        self.state.team
    }

    /// Its health, if it has any.
    pub fn health(&self) -> Option<Fixed> {
        self.state.health.map(|health| health.now)
    }

    /// Its full health, if it has any.
    pub fn max_health(&self) -> Option<Fixed> {
        self.state.health.map(|health| health.max)
    }

    /// Its level.
    pub fn level(&self) -> u32 {
        self.state.level
    }

    /// Its tags.
    pub fn tags(&self) -> &'a [Name] {
        &self.state.tags
    }

    /// What it has of one currency.
    pub fn balance(&self, currency: &str) -> u64 {
        self.state.wallet.get(&*fold(currency)).copied().unwrap_or(0)
    }

    /// Each currency that it has any of.
    pub fn wallet(&self) -> impl Iterator<Item = (&'a Name, u64)> + use<'a> {
        self.state.wallet.iter().map(|(currency, balance)| (currency, *balance))
    }

    /// Its containers, by name.
    pub fn containers(&self) -> &'a [(Name, ContainerId)] {
        &self.store.world.directory.of(self.id).parts
    }

    /// The container that a name means to it: its own, else one in the world that it can see.
    ///
    /// # Errors
    /// `unknown_container`, with the nearest name.
    pub fn container(&self, name: &str) -> Result<ContainerId> {
        self.store.find_container_for(name, Some(self.id.into()), self.state.team)
    }

    /// The container that its pickups and crafts use.
    ///
    /// # Errors
    /// `unknown_container`.
    pub fn main(&self) -> Result<ContainerId> {
        self.store.world.main_container(self.id)
    }

    /// Its running cooldowns, each with the ticks that it has left.
    pub fn cooldowns(&self) -> impl Iterator<Item = (&'a CooldownKey, Ticks)> + use<'a> {
        let now = self.store.world.now;
        self.state.cooldowns.iter().map(move |entry| (&entry.key, entry.until.saturating_sub(now)))
    }
}

impl Store {
    #[inline]
    pub fn view_container(&self, id: ContainerId) -> Result<ContainerView<'_>> {
        Ok(ContainerView { store: self, id, state: self.containers.find(id)? })
    }

    pub fn view_ground(&self, id: GroundId) -> Result<GroundView<'_>> {
        Ok(GroundView { id, state: self.ground.find(id)? })
    }

    pub fn view_actor(&self, id: ActorId) -> Result<ActorView<'_>> {
        Ok(ActorView { store: self, id, state: self.world.actors.find(id)? })
    }
}
