use std::sync::Arc;

use macro_rules_attribute::macro_rules_derive;
use serde::Serialize;

use super::{JobState, Reason, RobotStatus, Walk};
use crate::base::{
    ActorId, BenchId, ContainerId, Data, ErrorCode, Fixed, ItemId, Name, ObjectId, Position, Stack,
    Ticks, Value,
};
use crate::world::CooldownKey;

described! {
    /// What happened to an [`Event`](super::Event)'s object. Each kind names its
    /// [`Topic`](super::Topic).
    #[macro_rules_derive(ReadKind!)]
    #[derive(Clone, Debug, PartialEq, Serialize)]
    #[serde(tag = "event", rename_all = "snake_case")]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "each kind's text names its fields")]
    pub enum EventKind {
        /// The queue was full, and `dropped` later events were lost: read again what you mirror.
        #[non_exhaustive]
        Overflow { dropped: u64 },
        /// The whole state was replaced by a load: read again what you mirror.
        Loaded,

        /// `Objects`: it now exists.
        Created,
        /// `Objects`: its settings changed.
        Configured,
        /// `Objects`: it is gone, and had this `user` number.
        #[non_exhaustive]
        Destroyed { user: u64 },
        /// `Objects`: a var of the object, or of the economy, has a new `value` or none.
        #[non_exhaustive]
        VarChanged { key: String, value: Option<Value> },

        /// `Slots`: a container's `slot` now holds `stack`, after `turns` quarter turns in a grid.
        #[non_exhaustive]
        SlotChanged { slot: u32, stack: Option<Stack>, turns: u8 },
        /// `Slots`: a container now has this many `slots`.
        #[non_exhaustive]
        Resized { slots: u32 },
        /// `Items`: an `item` went into a container's equipment `slot`.
        #[non_exhaustive]
        Equipped { slot: Name, item: ItemId },
        /// `Items`: an `item` left a container's equipment `slot`.
        #[non_exhaustive]
        Unequipped { slot: Name, item: ItemId },
        /// `Items`: `count` of an `item` perished in a container or a ground stack.
        #[non_exhaustive]
        Spoiled { item: ItemId, count: u64 },
        /// `Ground`: the ground stack `at` a place is now `stack`, or is gone.
        #[non_exhaustive]
        GroundChanged { at: Position, stack: Option<Stack> },
        /// `Ledger`: `count` of an `item` entered the economy.
        #[non_exhaustive]
        Entered { item: ItemId, count: u64, reason: Reason },
        /// `Ledger`: `count` of an `item` left the economy.
        #[non_exhaustive]
        Left { item: ItemId, count: u64, reason: Reason },

        /// `Actors`: an actor is now at `to`. `Walks`: the host has walked a robot there.
        #[non_exhaustive]
        Moved { to: Position },
        /// `Actors`: an actor's `health` out of `max_health`, after a `change` up or down.
        #[non_exhaustive]
        HealthChanged { health: Fixed, max_health: Fixed, change: Fixed },
        /// `Actors`: an actor's new `balance` in a `currency`.
        #[non_exhaustive]
        WalletChanged { currency: Name, balance: u64 },

        // Crafting.
        /// `Crafting`: a job for `count` units of a `recipe` took its escrow.
        #[non_exhaustive]
        JobAccepted { recipe: Name, count: u64, crafter: Option<ActorId>, bench: Option<BenchId> },
        /// `Crafting`: a job's new `state`, and if it is blocked or failed, the `reason` and `message`.
        #[non_exhaustive]
        JobChanged { state: JobState, reason: Option<ErrorCode>, message: Option<String> },
        /// `Crafting`: a job made `count` of an `item`, into a `container` or onto the ground.
        #[non_exhaustive]
        Crafted { item: ItemId, count: u64, container: Option<ContainerId> },
        /// `Crafting`: a job has now delivered `done` units.
        #[non_exhaustive]
        JobProgressed { done: u64 },
        /// `Crafting`: a job was moved among those that wait.
        JobReordered,
        /// `Items`: a job wore out `count` of an `item`.
        #[non_exhaustive]
        ToolBroke { item: ItemId, count: u64 },
        /// `Crafting`: a bench lit an `item`, which lasts for `ticks` of work.
        #[non_exhaustive]
        FuelLit { item: ItemId, ticks: Ticks },
        /// `Crafting`: a bench's order for a `recipe` keeps `count`. 0 has ended; none has no limit.
        #[non_exhaustive]
        OrderChanged { recipe: Name, count: Option<u64> },
        /// `Crafting`: an actor's own routes changed, or with no object, any may have.
        RoutesChanged,
        /// `Crafting`: a `recipe` is now `known` to an actor or a bench, or no longer is.
        #[non_exhaustive]
        Learned { recipe: Name, known: bool },

        // Effects and pickups.
        /// `Effects`: an actor's cooldown runs `until` a tick, or is over.
        #[non_exhaustive]
        CooldownChanged { key: CooldownKey, until: Option<Ticks> },
        /// `Cues`: something to play or show, such as the `kind` `sound` with the `name` `gulp`.
        #[non_exhaustive]
        Cue { kind: Name, name: Arc<str> },
        /// `Effects`: an `effect` is applied to an actor, or to nobody, by a `user`.
        #[non_exhaustive]
        EffectApplied { effect: Name, user: Option<ActorId> },
        /// `Effects`: a link of an `effect` ran whose `kind` is declared but has no code; these are its
        /// `fields`.
        #[non_exhaustive]
        HostEffect { effect: Name, kind: Name, fields: Arc<Data>, user: Option<ActorId> },
        /// `Effects`: an actor used one `item`.
        #[non_exhaustive]
        ItemUsed { item: ItemId },
        /// `Effects`: something of an `effect` began or was renewed on an actor, `until` a tick.
        #[non_exhaustive]
        TimedStarted { effect: Name, until: Option<Ticks> },
        /// `Effects`: something of an `effect` ran out, was used up or was dispelled.
        #[non_exhaustive]
        TimedEnded { effect: Name },
        /// `Actors`: all of an actor's `shield`, after it `absorbed` this much damage, or none.
        #[non_exhaustive]
        ShieldChanged { shield: Fixed, absorbed: Fixed },
        /// `Pickups`: an actor picked up `count` of an `item` that lay `at` a place.
        #[non_exhaustive]
        PickedUp { item: ItemId, count: u64, at: Position },
        /// `Pickups`: an `actor` took a placed pickup, which is `back_at` a tick, or never.
        #[non_exhaustive]
        PickupTaken { actor: ActorId, back_at: Option<Ticks> },
        /// `Pickups`: a placed pickup is back.
        PickupRespawned,
        /// `Pickups`: an `actor`'s contact or hold was refused, with this `reason` and `message`.
        #[non_exhaustive]
        PickupRefused { actor: ActorId, reason: ErrorCode, message: String },
        /// `Pickups`: an `actor` began to hold a pickup, and must keep on `until` a tick.
        #[non_exhaustive]
        HoldStarted { actor: ActorId, until: Ticks },
        /// `Pickups`: an `actor`'s hold ended before its time.
        #[non_exhaustive]
        HoldCancelled { actor: ActorId },

        // Robots.
        /// `Objects`: in the map of a `space`, one `cell` is now `blocked` or not; without one, the
        /// whole map was replaced.
        #[non_exhaustive]
        MapChanged { space: crate::base::Space, cell: Option<[i32; 2]>, blocked: bool },
        /// `Robots`: a robot's new `status`.
        #[non_exhaustive]
        StatusChanged { status: RobotStatus },
        /// `Robots`: a robot's fuel is now in another `section`, counted from the fullest.
        #[non_exhaustive]
        SectionChanged { section: u32, speed: Fixed, mass: Fixed, look: Arc<str> },
        /// `Robots`: a robot's light is `on` or off.
        #[non_exhaustive]
        LightChanged { on: bool },
        /// `Robots`: a robot now wears this `item`, or no hat.
        #[non_exhaustive]
        HatChanged { item: Option<ItemId> },
        /// `Robots`: a robot's work circle moved or changed size.
        #[non_exhaustive]
        HomeChanged { home: Position, radius: Fixed },
        /// `Robots`: a robot has `seconds` of fuel, and from now on gains `rate` of them a second.
        #[non_exhaustive]
        FuelChanged { seconds: Fixed, rate: Fixed },
        /// `Robots`: a robot's new `wetness`.
        #[non_exhaustive]
        WetnessChanged { wetness: Fixed },
        /// `Robots`: a robot took `count` of an `item` `from` a ground stack or a container.
        #[non_exhaustive]
        Fetched { item: ItemId, count: u64, from: ObjectId },
        /// `Robots`: a robot stored `count` of an `item` in a `container`.
        #[non_exhaustive]
        Stored { item: ItemId, count: u64, container: ContainerId },
        /// `Robots`: a robot cannot move, because its navigator failed with this `message`.
        #[non_exhaustive]
        RobotBlocked { message: String },
        /// `Walks`: a robot began a `walk`, or goes on with it at another speed.
        #[non_exhaustive]
        WalkStarted { walk: Walk },
        /// `Walks`: a robot was stopped short, or put down, `at` a place. Arriving is no event.
        #[non_exhaustive]
        Stopped { at: Position },
        /// `Crafting`: some of a job's inputs have spoiled, and it is now for `count` units in all.
        #[non_exhaustive]
        JobShortened { count: u64 },
    }
}

impl EventKind {
    /// The item that it names by id, if any.
    pub(super) fn item_mut(&mut self) -> Option<&mut ItemId> {
        match self {
            Self::SlotChanged { stack, .. } | Self::GroundChanged { stack, .. } => {
                stack.as_mut().map(|stack| &mut stack.item)
            }
            Self::HatChanged { item } => item.as_mut(),
            Self::Equipped { item, .. }
            | Self::Unequipped { item, .. }
            | Self::Spoiled { item, .. }
            | Self::Entered { item, .. }
            | Self::Left { item, .. }
            | Self::Crafted { item, .. }
            | Self::ToolBroke { item, .. }
            | Self::FuelLit { item, .. }
            | Self::ItemUsed { item }
            | Self::PickedUp { item, .. }
            | Self::Fetched { item, .. }
            | Self::Stored { item, .. } => Some(item),
            _ => None,
        }
    }
}
