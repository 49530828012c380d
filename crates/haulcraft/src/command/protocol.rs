//! Where the description begins.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::{Command, Expectation, Outcome, Query};
use crate::base::description::schema::for_schemars;
use crate::base::description::{Describe, Type};
use crate::base::{ErrorCode, Name, Point, Value};
use crate::content::def::*;
use crate::crafting::WhenFull;
use crate::inventory::Overflow;
use crate::world::events::{Event, JobState, RobotStatus};

/// A [`Command`]: each verb, and the value of its outcome.
pub const COMMAND: Type = Command::TYPE;
/// An [`Outcome`].
pub const OUTCOME: Type = Outcome::TYPE;
/// A [`Query`]: each question, and its answer.
pub const QUERY: Type = Query::TYPE;
/// An [`Event`], as [`event_json`](crate::Economy::event_json) writes it.
pub const EVENT: Type = Event::TYPE;
/// The fields of a script's `expect`.
pub const EXPECTATION: Type = Expectation::TYPE;
/// The keys of a file that make a [`ContentDef`].
pub const CONTENT: Type = ContentDef::TYPE;
/// The keys of a file that make a [`WorldDef`].
pub const WORLD: Type = WorldDef::TYPE;

/// Gives `schemars` the description of each type, for a host whose own files hold definitions.
macro_rules! json_schemas {
    ($($(#[$mark:meta])? $name:ident $(in place $inline:literal)?),*) => {$(
        $(#[$mark])?
        impl JsonSchema for $name {
            $(fn inline_schema() -> bool { $inline })?

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                for_schemars(Self::TYPE, generator)
            }
        }
    )*};
    (derived: $($name:ident),*) => { json_schemas!($(#[automatically_derived] $name),*); };
}

json_schemas!(Amount, BenchContainer, Point, Value in place true);
json_schemas!(#[automatically_derived] Name in place true);
json_schemas! {
    derived: Actor, Bench, Container, ContentDef, CountRange, DecoratorDef, EffectDef, ErrorCode,
    GroundDef, GroundRules, ItemDef, JobState, LootDef, LootEntry, MapDef, ModifierDef, Overflow,
    Pickup, Planning, Recharge, RecipeDef, Renames, Robot, RobotKindDef, RobotStatus, Role, Route,
    SectionDef, Size, Spoils, Trigger, WhenFull, WorldDef
}

impl<T: JsonSchema> JsonSchema for List<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("List_of_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let one = generator.subschema_for::<T>();
        json_schema!({ "anyOf": [{ "type": "array", "items": one }, one] })
    }
}

impl<T: JsonSchema> JsonSchema for Table<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Table_of_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "object", "additionalProperties": generator.subschema_for::<T>() })
    }
}
