//! The content that most tests share, and short ways to build and read an economy.

use std::fmt::Debug;
use std::sync::LazyLock;

use haulcraft::defs::{ContentDef, ItemDef, Spoils};
use haulcraft::{Container, ContainerId, Content, Economy, ErrorCode, Position, Result, Stack};

/// The ticks that a berry lasts. A tick is a second here.
pub const BERRY_LIFE: u64 = 100;

pub fn kit() -> ContentDef {
    let stack = |size| ItemDef::new().stack(size);
    let spoils = Spoils::new().seconds(BERRY_LIFE as f64);
    ContentDef::new()
        .ticks_per_second(1)
        .item("ore", stack(10).weight(2).name("Iron Ore"))
        .item("stone", stack(20).weight(5))
        .item("herb", stack(10).tags("food"))
        .item("dust", stack(u32::MAX))
        .item("arrow", stack(10).tags("weapon").equip("quiver"))
        .item("sword", ItemDef::new().durability(100).weight(3).tags("weapon").equip("hand"))
        .item("crown", stack(1).equip("head"))
        .item("rifle", stack(1).size([1, 3]).tags("weapon"))
        .item("crowbar", stack(2).size(["##", "#."]))
        .item("berry", stack(10).tags("food").spoils(spoils.clone().into("rot")))
        .item("snow", stack(10).spoils(spoils))
        .item("rot", stack(6).weight(1))
        .item("pouch", ItemDef::new().weight(1).container(2))
        .item("cooler", ItemDef::new().container(Container::from(3).spoil_rate(0.5).max_weight(30)))
}

pub static CONTENT: LazyLock<Content> = LazyLock::new(|| kit().build().unwrap());

/// An economy with these containers in it.
pub fn world<const N: usize>(containers: [Container; N]) -> (Economy, [ContainerId; N]) {
    let mut economy = Economy::new(CONTENT.clone());
    let ids = containers.map(|container| economy.spawn_container(container).unwrap());
    (economy, ids)
}

pub fn slots(count: u32) -> Container {
    count.into()
}

pub fn at(x: i32) -> Position {
    Position::new([x, 0]).unwrap()
}

fn describe(economy: &Economy, stack: &Stack) -> String {
    format!("{} {}", stack.count(), economy.content()[stack.item()].name())
}

/// The slots up to the last occupied one, such as `10 ore, -, 1 sword`.
#[track_caller]
pub fn layout(economy: &Economy, id: ContainerId) -> String {
    economy.audit().unwrap();
    let view = economy.container(id).unwrap();
    let end = view.stacks().last().map_or(0, |(slot, _)| slot + 1);
    let slot = |slot| view.stack(slot).map_or("-".into(), |stack| describe(economy, &stack));
    (0..end).map(slot).collect::<Vec<_>>().join(", ")
}

/// The stacks on the ground, sorted, such as `3 ore at [1, 0]`.
#[track_caller]
pub fn on_ground(economy: &Economy) -> Vec<String> {
    economy.audit().unwrap();
    let each = economy.ground().map(|g| format!("{} at {}", describe(economy, g.stack()), g.at()));
    let mut stacks: Vec<_> = each.collect();
    stacks.sort();
    stacks
}

/// The container that the item in a slot is.
pub fn inside(economy: &Economy, id: ContainerId, slot: u32) -> ContainerId {
    economy.container(id).unwrap().stack(slot).unwrap().contents().unwrap()
}

/// The code of a call that must be refused, and must leave neither a change nor an event.
#[track_caller]
pub fn refused<T: Debug>(
    economy: &mut Economy,
    call: impl FnOnce(&mut Economy) -> Result<T>,
) -> ErrorCode {
    economy.drain_events().for_each(drop);
    let before = economy.hash();
    let error = call(economy).unwrap_err();
    assert_eq!((economy.hash(), economy.drain_events().len()), (before, 0), "{error}");
    economy.audit().unwrap();
    error.code()
}
