//! Content and worlds as they are written: the keys of the file format, and builders of the same
//! names. Nothing here is validated.

/// Declares a definition: optional fields, a builder method for each, `overlay` and its
/// description.
macro_rules! definition {
    (
        $(#[doc = $doc:literal])*
        $name:ident $((named $label:ident))? {
            $($(#[doc = $field_doc:literal])* $field:ident: $stored:ty = $argument:ty,)*
        }
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        #[must_use]
        pub struct $name {
            $(pub(crate) $label: Option<$crate::base::Name>,)?
            $(
                $(#[doc = $field_doc])*
                pub(crate) $field: Option<$stored>,
            )*
        }

        impl $name {
            /// With every field at its default.
            #[allow(dead_code, reason = "a private definition may only ever be read from a file")]
            pub fn new() -> Self {
                Self::default()
            }

            $(
                /// With a name, by which commands, routes and files can refer to it.
                pub fn named($label: impl Into<$crate::base::Name>) -> Self {
                    Self { $label: Some($label.into()), ..Self::default() }
                }
            )?

            $(
                $(#[doc = $field_doc])*
                pub fn $field(mut self, $field: $argument) -> Self {
                    self.$field = Some(Into::into($field));
                    self
                }
            )*
        }

        $crate::base::record::serde_by_fields! {
            $name {} optional { $($field),* } $(skipped $label)?
        }

        describe!($name => Declaration::record(
            written!($(#[doc = $doc])* $name),
            &[],
            &[$(written!($(#[doc = $field_doc])* $field: $stored)),*],
        ));

        impl $crate::content::def::Overlay for $name {
            fn overlay(mut self, top: Self) -> Self {
                $(self.$label = top.$label.or(self.$label);)?
                $(self.$field = top.$field.or(self.$field);)*
                self
            }
        }
    };
}

/// Declares builder methods that add one named entry to a table.
macro_rules! entries {
    ($($(#[$doc:meta])* $method:ident => $table:ident: $def:ty,)*) => {$(
        $(#[$doc])*
        pub fn $method(mut self, name: impl Into<$crate::base::Name>, def: $def) -> Self {
            self.$table.insert(name.into(), def);
            self
        }
    )*};
}

mod amount;
mod content;
mod crafting;
mod effect;
mod item;
mod list;
mod loot;
mod robot;
mod world;

pub use self::amount::Amount;
pub use self::content::{ContentDef, GroundRules, Renames};
pub use self::crafting::{Bench, BenchContainer, ModifierDef, Planning, RecipeDef, Route};
pub(crate) use self::crafting::{CapDef, CraftingRules};
pub use self::effect::{DecoratorDef, EffectDef, Pickup, Trigger};
pub use self::item::{ItemDef, Size, Spoils};
pub(crate) use self::list::listed;
pub use self::list::{List, Table};
pub use self::loot::{CountRange, LootDef, LootEntry};
pub use self::robot::{Recharge, Robot, RobotKindDef, SectionDef};
pub use self::world::{Actor, Container, GroundDef, MapDef, Role, WorldDef};
use crate::base::{Name, SortedMap};

/// Definitions by name.
pub(crate) type Named<T> = SortedMap<Name, T>;

/// A definition whose fields can be overridden one by one.
pub(crate) trait Overlay: Sized {
    /// `self`, with every field that `top` gives taken from there.
    fn overlay(self, top: Self) -> Self;
}
