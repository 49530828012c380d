//! Queries about containers, the ground and the ledger.

use super::answer::ByName;
use super::{Json, PlacedAnswer, SelectionAnswer};
use super::{Question, summed};
use crate::base::{
    ContainerId, Data, Fixed, GroundId, ItemId, Name, ObjectId, Point, Position, Ref, Result,
    RobotId, Space, Stack, Ticks,
};
use crate::content::def::{Amount, List, Role};
use crate::economy::Economy;
use crate::inventory::{ContainerView, GroundView};
use crate::world::events::Reason;

impl Economy {
    /// A stack with its item by name: `item`, `count`, and of `durability`, `data`, `spoils_in`
    /// (seconds), `contents` and `robot` those that it has.
    pub fn stack_json(&self, stack: &Stack) -> Json {
        StackAnswer::of(self, stack).into()
    }

    /// None for an id that the content lacks.
    fn item_name(&self, item: ItemId) -> Option<&Name> {
        self.content().item(item).ok().map(|item| item.name())
    }
}

/// The name of a stack's item. It is null only for a stack of other content, which no answer has.
#[derive(serde::Serialize)]
struct ItemName<'a>(Option<&'a Name>);

#[cfg(feature = "schema")]
impl crate::base::description::Describe for ItemName<'_> {
    const TYPE: crate::base::description::Type = Name::TYPE;
}

answer! {
    /// Some of one item, all alike.
    StackAnswer(economy: &Economy, stack: &Stack) {
        /// How many.
        count: u64 = stack.count,
        /// The item.
        item: ItemName<'_> = ItemName(economy.item_name(stack.item)),
    } optional {
        /// What is left of its durability, if it has any.
        durability: u32 = economy.content().durability(stack),
        /// Its own data, if it has any.
        data: &Data = Some(stack.data()).filter(|data| !data.is_empty()),
        /// The seconds until it spoils, if it does.
        spoils_in: f64 = economy.item_name(stack.item)
            .and_then(|_| economy.spoils_in(stack))
            .map(|ticks| economy.content().seconds(ticks)),
        /// The container that it is, such as a pouch's inside, if any.
        contents: ContainerId = stack.contents(),
        /// The robot that it is, if any.
        robot: RobotId = stack.robot(),
    }
}

describe!(Stack => Declaration::of::<StackAnswer>());

answer! {
    /// What one slot holds.
    SlotStackAnswer(economy: &Economy, container: ContainerView<'_>, slot: u32, stack: &Stack) {
        ..StackAnswer = StackAnswer::of(economy, stack),
        /// The slot, counted from 0.
        slot: u32 = slot,
    } optional {
        /// Its quarter turns clockwise, in a grid.
        turns: u8 = container.grid().map(|_| container.turns(slot)),
    }
}

answer! {
    /// A container, with its settings and contents.
    ContainerAnswer(economy: &Economy, container: ContainerView<'_>) {
        ..PlacedAnswer =
            PlacedAnswer::of(economy, container.id().into(), container.at(), container.team()),
        /// Its handle.
        id: ContainerId = container.id(),
        /// Its kind, if any.
        kind: Option<&Name> = container.kind(),
        /// The object that it belongs to, if any.
        owner: Option<ObjectId> = container.owner(),
        /// A number that changes whenever it does.
        revision: u32 = container.revision(),
        /// Its number of slots.
        slots: u32 = container.slots(),
        /// Its width and height, if it is a grid.
        grid: Option<[u32; 2]> = container.grid(),
        /// The names of its equipment slots.
        equip: &[Name] = container.equip(),
        /// What its contents weigh.
        weight: Fixed = container.weight(),
        /// The most that they may weigh, if there is a limit.
        max_weight: Option<Fixed> = container.max_weight(),
        /// What robots do with it.
        role: Role = container.role(),
        /// The only items and tags that it takes, or null if it takes any.
        accepts: Option<Vec<SelectionAnswer>> =
            container.accepts().map(|list| SelectionAnswer::all(economy.content(), list)),
        /// The most that it holds of these.
        limits: Vec<SelectionAnswer> = SelectionAnswer::all(economy.content(), container.limits()),
        /// The factor on ageing inside it.
        spoil_rate: Fixed = container.spoil_rate(),
        /// What robots keep in it, including what it already holds.
        wants: Vec<SelectionAnswer> = SelectionAnswer::all(economy.content(), container.wants()),
        /// The wants of a higher one are filled first.
        priority: i32 = container.priority(),
        /// Its rank as storage, if it has one.
        rank: Option<i32> = container.rank(),
        /// The fraction under which what it wants is topped up.
        refill_below: Fixed = container.refill_below(),
        /// How many are directly in it, by item.
        holds: crate::base::SortedMap<Name, u64> =
            summed(economy.content(), container.stacks().map(|(_, stack)| stack)),
        /// What is in the slots that are not empty.
        stacks: Vec<SlotStackAnswer> = container.stacks()
            .map(|(slot, stack)| SlotStackAnswer::of(economy, container, slot, &stack))
            .collect(),
    }
}

fields! {
    /// `container`: one container's settings, its `stacks` by slot, and what it `holds` by item.
    GetContainer -> ContainerAnswer {
        /// The container.
        container: Ref<ContainerId>,
    }
}

impl Question for GetContainer {
    fn answer(&self, economy: &Economy) -> Result<ContainerAnswer> {
        Ok(ContainerAnswer::of(economy, economy.container(economy.resolve(&self.container)?)?))
    }
}

fields! {
    /// `containers`: a list of every container, nested ones and objects' own too. With any field,
    /// it is those in the world and on benches around one place, nearest first.
    GetContainers -> Vec<ContainerAnswer> {} optional {
        /// The place. Default `[0, 0]`.
        at: Point,
        /// Its space.
        space: Name,
        /// How far from it. Default: any distance.
        radius: f64,
    }
}

impl Question for GetContainers {
    fn answer(&self, economy: &Economy) -> Result<Vec<ContainerAnswer>> {
        let describe = |container| ContainerAnswer::of(economy, container);
        if *self == Self::new() {
            return Ok(economy.containers().map(describe).collect());
        }
        let (centre, radius) = (economy.known_place(self.at, &self.space)?, self.radius);
        let near = |centre| economy.containers_near(centre, radius.unwrap_or(f64::INFINITY));
        Ok(centre.into_iter().flat_map(near).map(describe).collect())
    }
}

fields! {
    /// `count`: how many of an item are directly in a container.
    GetCount -> u64 {
        /// The container.
        container: Ref<ContainerId>,
        /// An item, a `#tag` or `a|b`.
        item: Amount,
    }
}

impl Question for GetCount {
    fn answer(&self, economy: &Economy) -> Result<u64> {
        economy.container(economy.resolve(&self.container)?)?.count(&self.item)
    }
}

fields! {
    /// `count_in`: how many of an item are directly in any of some containers.
    GetCountIn -> u64 {
        /// The containers.
        containers: List<Ref<ContainerId>>,
        /// An item, a `#tag` or `a|b`.
        item: Amount,
    }
}

impl Question for GetCountIn {
    fn answer(&self, economy: &Economy) -> Result<u64> {
        let containers = self.containers.iter().map(|container| economy.resolve(container));
        economy.count_in(containers.collect::<Result<Vec<_>>>()?, &self.item)
    }
}

fields! {
    /// `room`: how many of an item would fit into a container.
    GetRoom -> u64 {
        /// The container.
        container: Ref<ContainerId>,
        /// The item.
        item: Amount,
    }
}

impl Question for GetRoom {
    fn answer(&self, economy: &Economy) -> Result<u64> {
        economy.container(economy.resolve(&self.container)?)?.room_for(&self.item)
    }
}

answer! {
    /// A stack on the ground.
    GroundStackAnswer(economy: &Economy, ground: GroundView<'_>) {
        ..StackAnswer = StackAnswer::of(economy, ground.stack()),
        /// Its handle.
        id: GroundId = ground.id(),
        /// Where it lies.
        at: [f64; 3] = ground.at().to_array(),
        /// Its space, unless that is the main one.
        space: Option<&Name> = economy.space_name(ground.at().space()),
        /// The only team whose robots see it, if any.
        team: Option<&Name> = economy.team_name(ground.team()),
        /// The tick that it fell on.
        since: Ticks = ground.since(),
        /// The robot that is coming for it, if any.
        claimed_by: Option<RobotId> = ground.claimed_by(),
        /// Whether it is kept from robots.
        forbidden: bool = ground.is_forbidden(),
    }
}

fields! {
    /// `ground`: a list of the stacks on the ground. With any field, it is those around one
    /// place, nearest first.
    GetGround -> Vec<GroundStackAnswer> {} optional {
        /// The place. Default `[0, 0]`.
        at: Point,
        /// Its space.
        space: Name,
        /// How far from it. Default: any distance.
        radius: f64,
    }
}

impl Question for GetGround {
    fn answer(&self, economy: &Economy) -> Result<Vec<GroundStackAnswer>> {
        let describe = |ground| GroundStackAnswer::of(economy, ground);
        if *self == Self::new() {
            return Ok(economy.ground().map(describe).collect());
        }
        let (centre, radius) = (economy.known_place(self.at, &self.space)?, self.radius);
        let near = |centre| economy.ground_near(centre, radius.unwrap_or(f64::INFINITY));
        Ok(centre.into_iter().flat_map(near).map(describe).collect())
    }
}

impl Economy {
    /// A point in the space of that name, unless nothing has ever been there.
    fn known_place(&self, at: Option<Point>, space: &Option<Name>) -> Result<Option<Position>> {
        let place = Position::new(at.unwrap_or_default())?;
        Ok(self.known_space(space).map(|space| place.in_space(space)))
    }

    /// The space of that name, without creating it.
    pub(super) fn known_space(&self, name: &Option<Name>) -> Option<Space> {
        name.as_ref().map_or(Some(0), |name| self.store.world.label_number(name)).map(Space)
    }
}

fields! {
    /// `total`: how many of an item exist anywhere, escrow included.
    GetTotal -> u64 {
        /// An item, a `#tag` or `a|b`.
        item: Amount,
    }
}

impl Question for GetTotal {
    fn answer(&self, economy: &Economy) -> Result<u64> {
        economy.total(&self.item)
    }
}

answer! {
    /// An item's account in the ledger.
    LedgerEntryAnswer(economy: &Economy, item: ItemId) {
        /// How many there are.
        total: u64 = economy.ledger().total(item),
        /// How many entered the economy, by reason.
        entered: ByName<u64> = by_reason(&|reason| economy.ledger().entered(item, reason)),
        /// How many left it, by reason.
        left: ByName<u64> = by_reason(&|reason| economy.ledger().left(item, reason)),
    }
}

fn by_reason(count: &dyn Fn(Reason) -> u64) -> ByName<u64> {
    let used = Reason::ALL.iter().filter(|reason| count(**reason) > 0);
    used.map(|reason| (reason.to_string(), count(*reason))).collect()
}

fields! {
    /// `ledger`: for each item that ever existed, its `total`, and how many `entered` and `left`
    /// for each reason.
    GetLedger -> ByName<LedgerEntryAnswer> {}
}

impl Question for GetLedger {
    fn answer(&self, economy: &Economy) -> Result<ByName<LedgerEntryAnswer>> {
        let has_entered =
            |item| Reason::ALL.iter().any(|why| economy.ledger().entered(item, *why) > 0);
        let existed = economy.content().items().iter().filter(|item| has_entered(item.id()));
        Ok(existed.map(|item| (item.name(), LedgerEntryAnswer::of(economy, item.id()))).collect())
    }
}
