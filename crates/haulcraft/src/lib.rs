//! The item economy of a game: inventories, crafting benches, pickups with effect chains, and
//! storage robots.
//!
//! Validate your definitions into [`Content`], make an [`Economy`] of it, change that through its
//! methods or a [`Command`], let time pass with [`Economy::advance`], and read what happened with
//! [`Economy::drain_events`]. A refused call is an [`Error`], and changes nothing.

#![forbid(unsafe_code)]

mod base;
pub mod command;
mod content;
mod crafting;
mod economy;
mod effects;
#[cfg(feature = "files")]
pub mod files;
mod grid;
mod inventory;
mod planner;
pub mod replay;
pub mod replica;
mod robots;
mod save;
#[cfg(feature = "files")]
pub mod scenario;
mod world;

pub use base::{
    ActorId, BenchId, Cause, Clock, ContainerId, Data, Decimal, Error, ErrorCode, Fixed, GroundId,
    ItemId, JobId, Name, NameKind, ObjectId, ObjectKind, PickupId, Point, Position, Ref, Result,
    RobotId, SeamError, SeamToken, Space, Stack, Team, Ticks, Value, limits,
};
pub use command::{Command, Outcome, Query};
pub use content::def::{
    Actor, Amount, Bench, BenchContainer, Container, ContentDef, DecoratorDef, EffectDef,
    GroundDef, GroundRules, ItemDef, List, MapDef, ModifierDef, Pickup, Planning, Recharge,
    RecipeDef, Renames, Robot, RobotKindDef, Role, Route, SectionDef, Size, Spoils, Table, Trigger,
    WorldDef,
};
pub use content::def::{CountRange, LootDef, LootEntry};
pub use content::{
    Catalog, Content, Item, Output, Problem, Problems, Recipe, RecipeId, Select, Selection,
    Severity, Tool,
};
pub use crafting::{
    BenchView, Craft, CraftContext, CraftModifier, CraftValidator, CraftVerdict, Factors, Finished,
    JobView, Need, OutputRouter, Preflight, Product, StockOrder, WhenFull,
};
pub use economy::{Advanced, Economy, Lookup};
pub use effects::{
    Condition, Decorator, Effect, EffectContext, Fields, Flow, PickupView, Registry, Taking,
    TimedEffect,
};
pub use grid::{Cell, GridMap, GridPath, MapError};
pub use inventory::{
    ActorView, AuditError, ContainerRule, ContainerView, GroundView, Ledger, Overflow, Slot, Spot,
    Target, Transaction,
};
pub use planner::{Plan, PlanFlow, PlanSource, PlanStep, Planner};
pub use robots::{
    Gift, GridPaths, Hindrance, HostDriven, Idleness, Navigator, RobotView, StraightLine, Trip, Way,
};
pub use save::{
    Adjustment, AdjustmentKind, Cut, Export, Imported, LoadReport, RULES_VERSION, Save, SaveError,
};
pub use world::CooldownKey;
pub use world::events::{Event, EventKind, JobState, Reason, RobotStatus, Topic, Walk};
