//! Queries about containers, the ground and the ledger.

use serde_json::json;

use super::{Json, Question, summed};
use crate::base::{ContainerId, Name, Point, Position, Ref, Result, Space, Stack};
use crate::content::Selection;
use crate::content::def::Amount;
use crate::economy::Economy;
use crate::inventory::{ContainerView, GroundView};
use crate::world::events::Reason;

impl Economy {
    /// A stack with its item by name: `item`, `count`, and of `durability`, `data`, `spoils_in`
    /// (seconds), `contents` and `robot` those that it has.
    pub fn stack_json(&self, stack: &Stack) -> Json {
        let content = self.content();
        let item = content.item(stack.item).ok();
        let spoils_in = item.and_then(|_| self.spoils_in(stack));
        let fields = [
            ("item", json!(item.map(|item| item.name()))),
            ("count", json!(stack.count)),
            ("durability", json!(content.durability(stack))),
            ("data", json!(Some(stack.data()).filter(|data| !data.is_empty()))),
            ("spoils_in", json!(spoils_in.map(|ticks| content.seconds(ticks)))),
            ("contents", json!(stack.contents())),
            ("robot", json!(stack.robot())),
        ];
        fields.into_iter().filter(|(_, value)| !value.is_null()).collect()
    }
}

fn describe(economy: &Economy, container: ContainerView<'_>) -> Json {
    let content = economy.content();
    let stacks = container.stacks().map(|(slot, stack)| {
        let mut written = economy.stack_json(&stack);
        written["slot"] = slot.into();
        if container.grid().is_some() {
            written["turns"] = container.turns(slot).into();
        }
        written
    });
    let amounts = |list: &[Selection]| {
        Json::from_iter(list.iter().map(|each| super::catalog::selection(content, each)))
    };
    let fields = json!({
        "kind": container.kind(),
        "owner": container.owner(),
        "revision": container.revision(),
        "slots": container.slots(),
        "grid": container.grid(),
        "equip": container.equip(),
        "weight": container.weight(),
        "max_weight": container.max_weight(),
        "role": container.role(),
        "accepts": container.accepts().map(amounts),
        "limits": amounts(container.limits()),
        "spoil_rate": container.spoil_rate(),
        "wants": amounts(container.wants()),
        "priority": container.priority(),
        "holds": summed(content, container.stacks().map(|(_, stack)| stack)),
        "stacks": Json::from_iter(stacks),
    });
    economy.object_json(container.id(), container.at(), container.team(), fields)
}

fields! {
    /// `container`: one container's settings, its `stacks` by slot, and what it `holds` by item.
    GetContainer {
        /// The container.
        container: Ref<ContainerId>,
    }
}

impl Question for GetContainer {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        Ok(describe(economy, economy.container(economy.resolve(&self.container)?)?))
    }
}

fields! {
    /// `containers`: a list of every container, nested ones and objects' own too.
    GetContainers {}
}

impl Question for GetContainers {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        Ok(economy.containers().map(|container| describe(economy, container)).collect())
    }
}

fields! {
    /// `count`: how many of an item are directly in a container.
    GetCount {
        /// The container.
        container: Ref<ContainerId>,
        /// An item, a `#tag` or `a|b`.
        item: Amount,
    }
}

impl Question for GetCount {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        economy.container(economy.resolve(&self.container)?)?.count(&self.item).map(Into::into)
    }
}

fields! {
    /// `room`: how many of an item would fit into a container.
    GetRoom {
        /// The container.
        container: Ref<ContainerId>,
        /// The item.
        item: Amount,
    }
}

impl Question for GetRoom {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        economy.container(economy.resolve(&self.container)?)?.room_for(&self.item).map(Into::into)
    }
}

fields! {
    /// `ground`: a list of the stacks on the ground. With any field, it is those around one
    /// place, nearest first.
    GetGround {} optional {
        /// The place. Default `[0, 0]`.
        at: Point,
        /// Its space.
        space: Name,
        /// How far from it. Default: any distance.
        radius: f64,
    }
}

impl Question for GetGround {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        let describe = |ground: GroundView<'_>| {
            let mut written = economy.stack_json(ground.stack());
            written["id"] = json!(ground.id());
            written["at"] = json!(ground.at().to_array());
            written["space"] = json!(economy.space_name(ground.at().space()));
            written["team"] = json!(economy.team_name(ground.team()));
            written["since"] = json!(ground.since());
            written["claimed_by"] = json!(ground.claimed_by());
            written["forbidden"] = json!(ground.is_forbidden());
            written
        };
        if *self == Self::new() {
            return Ok(economy.ground().map(describe).collect());
        }
        let centre = Position::new(self.at.unwrap_or_default())?;
        let near = economy.known_space(&self.space).into_iter().flat_map(|space| {
            economy.ground_near(centre.in_space(space), self.radius.unwrap_or(f64::INFINITY))
        });
        Ok(near.map(describe).collect())
    }
}

impl Economy {
    /// The space of that name, without creating it.
    pub(super) fn known_space(&self, name: &Option<Name>) -> Option<Space> {
        name.as_ref().map_or(Some(0), |name| self.store.world.label_number(name)).map(Space)
    }
}

fields! {
    /// `total`: how many of an item exist anywhere, escrow included.
    GetTotal {
        /// An item, a `#tag` or `a|b`.
        item: Amount,
    }
}

impl Question for GetTotal {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        economy.total(&self.item).map(Into::into)
    }
}

fields! {
    /// `ledger`: for each item that ever existed, its `total`, and how many `entered` and `left`
    /// for each reason.
    GetLedger {}
}

impl Question for GetLedger {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        let ledger = economy.ledger();
        let by_reason = |count: &dyn Fn(Reason) -> u64| -> serde_json::Map<_, _> {
            let used = Reason::ALL.iter().filter(|reason| count(**reason) > 0);
            used.map(|reason| (reason.to_string(), count(*reason).into())).collect()
        };
        let entries = economy.content().items().iter().filter_map(|item| {
            let entered = by_reason(&|reason| ledger.entered(item.id(), reason));
            let left = by_reason(&|reason| ledger.left(item.id(), reason));
            let total = ledger.total(item.id());
            let entry = json!({ "total": total, "entered": entered, "left": left });
            (!entered.is_empty()).then(|| (item.name().as_str(), entry))
        });
        Ok(entries.collect())
    }
}
