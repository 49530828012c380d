//! The item economy of a game: inventories, crafting benches, pickups with effect chains, and
//! storage robots.
//!
//! Validate your definitions into [`Content`], make an [`Economy`] of it, change that through its
//! methods or a [`Command`], let time pass with [`Economy::advance`], and read what happened with
//! [`Economy::drain_events`]. A refused call is an [`Error`], and changes nothing.
//!
//! ```
//! use haulcraft::defs::{ContentDef, ItemDef, RecipeDef};
//! use haulcraft::prelude::*;
//!
//! // Most games read their content from a file instead: see the module `files`.
//! let content = ContentDef::new()
//!     .item("log", ItemDef::new())
//!     .item("plank", ItemDef::new())
//!     .recipe("plank", RecipeDef::new().inputs("log").outputs("4 plank").seconds(2))
//!     .build()?;
//! let mut economy = Economy::new(content);
//!
//! let player = economy.spawn_actor(Actor::named("player").container("backpack", 20))?;
//! let backpack = economy.actor(player)?.main()?;
//! economy.add(backpack, "3 log")?;
//! economy.craft(player, Craft::of("plank").count(2))?;
//!
//! economy.advance(4 * 60);
//! for event in economy.drain_events() {
//!     println!("{}", economy.event_text(&event));
//! }
//! assert_eq!(economy.container(backpack)?.count("plank")?, 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Make objects | [`Actor`], [`Container`], [`Bench`], [`Robot`], [`Pickup`] |
//! | Read them | [`ActorView`], [`ContainerView`], [`BenchView`], [`JobView`], [`RobotView`], [`PickupView`], [`GroundView`] |
//! | Move items | [`Transaction`], [`Amount`], [`Slot`] |
//! | Craft | [`Craft`], [`Preflight`], [`StockOrder`] |
//! | Have something made, parts and all | [`Request`], [`RequestPlan`] |
//! | Run frames | [`Clock`], [`Event`], [`Topic`] |
//! | Explain a refusal | [`Error`], [`Cause`], [`Idleness`], [`Hindrance`] |
//!
//! The feature `files` (default) reads content and scenarios from TOML, JSON and spreadsheets,
//! `schema` gives their JSON Schema and the module `description`, and `balance` gives rates and
//! costs in steady production.

#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

#[macro_use]
mod base;
pub mod command;
mod content;
mod crafting;
mod economy;
mod effects;
#[cfg(feature = "files")]
pub mod files;
pub mod grid;
mod inventory;
mod logistics;
pub mod planner;
pub mod replay;
pub mod replica;
mod requests;
mod robots;
pub mod save;
#[cfg(feature = "files")]
pub mod scenario;
mod tree;
mod world;

/// Content and worlds written in code: builders with the file format's keys for methods.
pub mod defs {
    pub use crate::content::def::{
        BenchContainer, ContentDef, CountRange, DecoratorDef, EffectDef, GroundDef, GroundRules,
        ItemDef, List, LootDef, LootEntry, MapDef, ModifierDef, Planning, Recharge, RecipeDef,
        Renames, RobotKindDef, SectionDef, Size, Spoils, Table, WorldDef,
    };
}

/// Verbs, queries, answers, events and the keys of files as data: names, types, defaults and docs.
///
/// The JSON Schema, the bindings' types and the manual's tables are made of this.
///
/// ```
/// use haulcraft::description::COMMAND;
///
/// let verbs = COMMAND.declaration().unwrap();
/// let add = verbs.cases().iter().find(|verb| verb.word == "add").unwrap();
/// let keys = add.declaration.fields().into_iter().map(|field| field.name);
/// assert_eq!(Vec::from_iter(keys), ["to", "items", "partial"]);
/// ```
#[cfg(feature = "schema")]
pub mod description {
    pub use crate::base::description::{Case, Declaration, Field, Shape, Type};
    pub use crate::command::protocol::{
        COMMAND, CONTENT, EVENT, EXPECTATION, OUTCOME, QUERY, WORLD,
    };
}

/// The traits through which a game adds rules of its own, and what they are shown.
pub mod seams {
    pub use crate::base::{SeamError, SeamKind, SeamToken};
    pub use crate::crafting::{
        CraftContext, CraftModifier, CraftValidator, CraftVerdict, Factors, Finished, OutputRouter,
    };
    pub use crate::effects::{Condition, Decorator, Effect, EffectContext, Fields, Flow, Registry};
    pub use crate::inventory::ContainerRule;
    pub use crate::robots::{HostDriven, Navigator, ShortestPath, StraightLine, Trip, Way};
}

/// What most games use. It leaves out `Name`, `Event`, `Error` and the like, which engines have too.
pub mod prelude {
    pub use crate::{
        Actor, ActorId, Amount, Bench, BenchId, Clock, Container, ContainerId, Content, Craft,
        Economy, ErrorCode, EventKind, GroundId, ItemId, JobId, JobState, Pickup, PickupId,
        Position, Request, Robot, RobotId, RobotStatus, Role, Save, StockOrder, Topic,
    };
}

pub use base::{
    ActorId, BenchId, Cause, Clock, ContainerId, Data, Decimal, Decoded, Error, ErrorCode, Fixed,
    GroundId, ItemId, JobId, Locate, Name, NameKind, ObjectId, ObjectKind, PickupId, Point,
    Position, Ref, Result, RobotId, Space, Stack, Team, Ticks, Value, limits,
};
#[doc(no_inline)]
pub use command::{Command, Outcome, Query};
pub use content::def::{Actor, Amount, Bench, Container, Pickup, Robot, Role, Route, Trigger};
pub use content::{
    Content, Item, Output, Problem, Problems, Recipe, Select, Selection, Severity, Tool,
};
pub use crafting::{BenchView, Craft, JobView, Need, Preflight, Product, StockOrder, WhenFull};
pub use economy::{Advanced, Economy, Lookup};
pub use effects::{PickupView, Taking, TimedEffect};
pub use inventory::{
    ActorView, AuditError, ContainerView, GroundView, Ledger, Overflow, Slot, Spot, Target,
    Transaction,
};
pub use requests::{Request, RequestPlan, RequestStep};
pub use robots::{Gift, Hindrance, Idleness, RobotView, Shortage};
#[doc(no_inline)]
pub use save::{Save, SaveError};
pub use world::CooldownKey;
pub use world::events::{Event, EventKind, JobState, Reason, RobotStatus, Topic, Walk};
