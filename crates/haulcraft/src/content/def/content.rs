use serde::{Deserialize, Serialize};

use super::{
    Actor, Bench, CapDef, Container, CraftingRules, EffectDef, ItemDef, List, LootDef, ModifierDef,
    Named, Pickup, RecipeDef, RobotKindDef, Route, Table,
};
use crate::base::{Data, Name};

described! {
    /// All of a game's definitions, not yet validated.
    ///
    /// [`build`](Self::build) makes [`Content`](crate::Content) of it.
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[must_use]
    pub struct ContentDef {
        /// The tick rate. Default 60.
        pub(crate) ticks_per_second: Option<u32>,
        /// The most robots that search for work in one tick. Default 1,024.
        pub(crate) dispatch_per_tick: Option<u32>,
        /// Items.
        pub(crate) items: Named<ItemDef>,
        /// Recipes.
        pub(crate) recipes: Named<RecipeDef>,
        /// Rules for all crafting.
        pub(crate) crafting: CraftingRules,
        /// Caps by station tag.
        pub(crate) stations: Named<CapDef>,
        /// Where each station's outputs go.
        pub(crate) routes: List<Route>,
        /// Factors on crafting.
        pub(crate) modifiers: List<ModifierDef>,
        /// Effects.
        pub(crate) effects: Named<EffectDef>,
        /// The host's own effect kinds and their fields.
        pub(crate) effect_kinds: Named<Data>,
        /// The host's own decorator kinds and their fields.
        pub(crate) decorator_kinds: Named<Data>,
        /// The host's own conditions and their fields.
        #[serde(skip_serializing_if = "Named::is_empty")]
        pub(crate) condition_kinds: Named<Data>,
        /// Loot tables.
        pub(crate) loot: Named<LootDef>,
        /// Templates for containers.
        pub(crate) container_kinds: Named<Container>,
        /// Templates for benches.
        pub(crate) bench_kinds: Named<Bench>,
        /// Templates for actors.
        pub(crate) actor_kinds: Named<Actor>,
        /// Templates for placed pickups.
        pub(crate) pickup_kinds: Named<Pickup>,
        /// Kinds of robot.
        pub(crate) robot_kinds: Named<RobotKindDef>,
        /// How stacks on the ground behave.
        pub(crate) ground_rules: GroundRules,
        /// What older saves call things.
        pub(crate) renames: Renames,
    }
}

impl ContentDef {
    /// No definitions.
    pub fn new() -> Self {
        Self::default()
    }

    entries! {
        /// Defines an item.
        item => items: ItemDef,
        /// Defines a recipe.
        recipe => recipes: RecipeDef,
        /// Defines an effect.
        effect => effects: EffectDef,
        /// Declares an effect kind of the host's own, with its fields.
        effect_kind => effect_kinds: Data,
        /// Declares a decorator kind of the host's own, with its fields.
        decorator_kind => decorator_kinds: Data,
        /// Declares a condition of the host's own, with its fields.
        condition_kind => condition_kinds: Data,
        /// Defines a loot table.
        loot => loot: LootDef,
        /// Defines a template for containers.
        container_kind => container_kinds: Container,
        /// Defines a template for benches.
        bench_kind => bench_kinds: Bench,
        /// Defines a template for actors.
        actor_kind => actor_kinds: Actor,
        /// Defines a template for placed pickups.
        pickup_kind => pickup_kinds: Pickup,
        /// Defines a kind of robot.
        robot_kind => robot_kinds: RobotKindDef,
    }

    /// The tick rate.
    pub fn ticks_per_second(mut self, rate: u32) -> Self {
        self.ticks_per_second = Some(rate);
        self
    }

    /// The most robots that search for work in one tick.
    pub fn dispatch_per_tick(mut self, robots: u32) -> Self {
        self.dispatch_per_tick = Some(robots);
        self
    }

    /// The most jobs at once, in all.
    pub fn crafting_cap(mut self, cap: u32) -> Self {
        self.crafting = self.crafting.cap(cap);
        self
    }

    /// Whether crafts, and robots that fill wants, take the stack that spoils first.
    pub fn oldest_first(mut self, on: bool) -> Self {
        self.crafting = self.crafting.oldest_first(on);
        self
    }

    /// Whether perishables go on ageing in a job.
    pub fn escrow_ages(mut self, on: bool) -> Self {
        self.crafting = self.crafting.escrow_ages(on);
        self
    }

    /// The most jobs at once with this station tag.
    pub fn station_cap(mut self, station: impl Into<Name>, cap: u32) -> Self {
        self.stations.insert(station.into(), CapDef::new().cap(cap));
        self
    }

    /// Adds a row to the route table.
    pub fn route(mut self, route: Route) -> Self {
        self.routes.0.push(route);
        self
    }

    /// Adds factors on crafting.
    pub fn modifier(mut self, modifier: ModifierDef) -> Self {
        self.modifiers.0.push(modifier);
        self
    }

    /// How stacks on the ground behave.
    pub fn ground_rules(mut self, rules: GroundRules) -> Self {
        self.ground_rules = rules;
        self
    }

    /// What older saves call things.
    pub fn renames(mut self, renames: Renames) -> Self {
        self.renames = renames;
        self
    }
}

definition! {
    /// How stacks on the ground behave: `[ground_rules]`.
    GroundRules {
        /// A new stack tops up equal ones within this distance. Default: stacks stay apart.
        merge_radius: f64 = impl Into<f64>,
        /// A stack is destroyed after lying this long. Default never.
        expire_seconds: f64 = impl Into<f64>,
        /// How long a stack ignores the magnet of the actor who dropped it. Default 2.
        ignore_dropper_seconds: f64 = impl Into<f64>,
    }
}

definition! {
    /// Old names and the present ones that saves should read them as: `[renames]`.
    Renames {
        /// Of items.
        items: Table<Name> = impl Into<Table<Name>>,
        /// Of recipes.
        recipes: Table<Name> = impl Into<Table<Name>>,
        /// Of effects.
        effects: Table<Name> = impl Into<Table<Name>>,
        /// Of container, bench, actor, pickup and robot kinds.
        kinds: Table<Name> = impl Into<Table<Name>>,
        /// Of the tags that items carry, without the `#`.
        tags: Table<Name> = impl Into<Table<Name>>,
        /// Of station tags.
        stations: Table<Name> = impl Into<Table<Name>>,
    }
}
