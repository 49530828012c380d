use serde::{Deserialize, Serialize};

use super::{Amount, List};
use crate::base::{Data, Name, Point, Value};

described! {
    /// An effect: `[effects.X]`.
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[must_use]
    pub struct EffectDef {
        /// Its core, such as `heal`.
        pub(crate) kind: Name,
        /// The seconds before it works again on the same owner.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) cooldown: Option<f64>,
        /// Effects of one group share their cooldown.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) cooldown_group: Option<Name>,
        /// Whether its target must have health. Default: as its kind says.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) needs_health: Option<bool>,
        /// The links around its core.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) decorators: Option<List<DecoratorDef>>,
        /// Its kind's own fields.
        #[serde(flatten)]
        pub(crate) fields: Data,
    }
}

impl EffectDef {
    /// An effect with this core, such as `heal`.
    pub fn of(kind: impl Into<Name>) -> Self {
        Self { kind: kind.into(), ..Self::default() }
    }

    /// One of its kind's own fields, such as `amount`.
    pub fn field(mut self, key: impl Into<String>, value: impl Into<Value>) -> Self {
        self.fields.insert(key.into(), value.into());
        self
    }

    /// The seconds before it works again on the same owner.
    pub fn cooldown(mut self, seconds: impl Into<f64>) -> Self {
        self.cooldown = Some(seconds.into());
        self
    }

    /// Effects of one group share their cooldown.
    pub fn cooldown_group(mut self, group: impl Into<Name>) -> Self {
        self.cooldown_group = Some(group.into());
        self
    }

    /// Whether its target must have health.
    pub fn needs_health(mut self, needs_health: bool) -> Self {
        self.needs_health = Some(needs_health);
        self
    }

    /// Adds a link.
    pub fn decorator(mut self, decorator: DecoratorDef) -> Self {
        self.decorators.get_or_insert_default().0.push(decorator);
        self
    }
}

described! {
    /// A link around an effect's core.
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[must_use]
    pub struct DecoratorDef {
        /// What it does, such as `sound`.
        pub(crate) kind: Name,
        /// The highest is outermost. Default 0.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) priority: Option<i32>,
        /// `false` lets the whole effect work on a target without health.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) needs_health: Option<bool>,
        /// Its kind's own fields.
        #[serde(flatten)]
        pub(crate) fields: Data,
    }
}

impl DecoratorDef {
    /// A link of this kind, such as `sound`.
    pub fn of(kind: impl Into<Name>) -> Self {
        Self { kind: kind.into(), ..Self::default() }
    }

    /// One of its kind's own fields, such as `name`.
    pub fn field(mut self, key: impl Into<String>, value: impl Into<Value>) -> Self {
        self.fields.insert(key.into(), value.into());
        self
    }

    /// The highest is outermost.
    pub fn priority(mut self, priority: i32) -> Self {
        self.priority = Some(priority);
        self
    }

    /// `false` lets the whole effect work on a target without health.
    pub fn needs_health(mut self, needs_health: bool) -> Self {
        self.needs_health = Some(needs_health);
        self
    }
}

definition! {
    /// A placed pickup, or a kind of pickup: `[pickups.X]` and `[pickup_kinds.X]`.
    Pickup (named name) {
        /// The template that it starts from.
        kind: Name = impl Into<Name>,
        /// Where it is.
        at: Point = impl Into<Point>,
        /// Its space.
        space: Name = impl Into<Name>,
        /// Its team.
        team: Name = impl Into<Name>,
        /// A saved number for the host.
        user: u64 = u64,
        /// The effect that it applies.
        effect: Name = impl Into<Name>,
        /// The items that it gives.
        items: List<Amount> = impl Into<List<Amount>>,
        /// The loot table that it rolls.
        loot: Name = impl Into<Name>,
        /// Only actors with one of these tags can take it.
        has_tag: List<Name> = impl Into<List<Name>>,
        /// What sets it off: `contact`, `press` or `hold`. Default `contact`.
        trigger: Trigger = Trigger,
        /// How long a `hold` takes.
        hold_seconds: f64 = impl Into<f64>,
        /// Its reach. Default 1.
        radius: f64 = impl Into<f64>,
        /// The seconds until it is back. Default never.
        respawn: f64 = impl Into<f64>,
    }
}

described! {
    /// What sets a placed pickup off.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum Trigger {
        /// An actor enters its radius, or stands there when it respawns.
        #[default]
        Contact,
        /// An actor in reach picks it up.
        Press,
        /// An actor in reach holds it for `hold_seconds`.
        Hold,
    }
}
