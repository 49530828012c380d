use serde::{Deserialize, Serialize};

use super::{Amount, Bench, List, Named, Overlay, Pickup, Robot, Table};
use crate::base::{Name, Order, Point};

definition! {
    /// A container, or a kind of container: `[containers.X]` and `[container_kinds.X]`.
    Container (named name) {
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
        /// How many slots. Default 20.
        slots: u32 = u32,
        /// Width and height, in place of `slots`.
        grid: [u32; 2] = [u32; 2],
        /// The names of equipment slots, in place of `slots`.
        equip: List<Name> = impl Into<List<Name>>,
        /// The most that its contents may weigh.
        max_weight: f64 = impl Into<f64>,
        /// The only items and tags that it takes.
        accepts: List<Amount> = impl Into<List<Amount>>,
        /// The only items and tags that single slots take, by slot number.
        slot_accepts: Table<List<Amount>> = impl Into<Table<List<Amount>>>,
        /// The most that it holds of these.
        limits: List<Amount> = impl Into<List<Amount>>,
        /// The names of installed container rules that it also obeys.
        rules: List<Name> = impl Into<List<Name>>,
        /// A factor on ageing inside it: under 1 for a fridge. Default 1.
        spoil_rate: f64 = impl Into<f64>,
        /// What is added to it, in order.
        holds: List<Amount> = impl Into<List<Amount>>,
        /// What robots do with it: `match`, `storage`, `provider`, `outlet` or `private`. Default
        /// `match`.
        role: Role = Role,
        /// What robots keep it stocked with.
        wants: List<Amount> = impl Into<List<Amount>>,
        /// Higher wants are filled first. Default 0.
        priority: i32 = i32,
        /// Keys that go back to their defaults, whatever its kind or earlier settings gave: how a
        /// filter or a weight limit is lifted.
        unset: List<Name> = impl Into<List<Name>>,
        /// Of `storage`: goods go to the highest rank with room, and robots move them up. Default:
        /// it counts as 0, and nothing is moved out of it.
        rank: i32 = i32,
        /// A fraction. What it wants is topped up only once it falls under that, and then to the
        /// full. Default 1.
        refill_below: f64 = impl Into<f64>,
    }
}

impl Container {
    /// The keys that `unset` may name.
    pub(crate) const RULES: &[&str] = &[
        "max_weight",
        "accepts",
        "slot_accepts",
        "limits",
        "rules",
        "spoil_rate",
        "role",
        "wants",
        "priority",
        "rank",
        "refill_below",
    ];

    /// Like `overlay`, but a new layout replaces the old one, whichever key gave that, and what
    /// `top` unsets is dropped.
    pub(crate) fn merged(mut self, mut top: Self) -> Self {
        if top.slots.is_some() || top.grid.is_some() || top.equip.is_some() {
            (self.slots, self.grid, self.equip) = (None, None, None);
        }
        for key in top.unset.take().unwrap_or_default().0 {
            match key.as_str() {
                "max_weight" => self.max_weight = None,
                "accepts" => self.accepts = None,
                "slot_accepts" => self.slot_accepts = None,
                "limits" => self.limits = None,
                "rules" => self.rules = None,
                "spoil_rate" => self.spoil_rate = None,
                "role" => self.role = None,
                "wants" => self.wants = None,
                "priority" => self.priority = None,
                "rank" => self.rank = None,
                "refill_below" => self.refill_below = None,
                _ => {}
            }
            // The key stays in `unset`, since the result may yet be put on top of a kind.
            let keys = &mut self.unset.get_or_insert_default().0;
            keys.push(key);
            keys.order();
            keys.dedup();
        }
        self.overlay(top)
    }

    /// Its kind's name and its rules, without what is the container's own.
    pub(crate) fn template(&self) -> Self {
        Self {
            name: None,
            at: None,
            space: None,
            team: None,
            user: None,
            holds: None,
            ..self.clone()
        }
    }
}

/// A container of that many slots.
impl From<u32> for Container {
    fn from(slots: u32) -> Self {
        Self::new().slots(slots)
    }
}

described! {
    /// What robots do with a container. Whatever its role, they fill its `wants`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum Role {
        /// They bring it more of what it holds.
        #[default]
        Match,
        /// They bring it anything, and take from it for wants.
        Storage,
        /// They take from it for wants, before any storage.
        Provider,
        /// They leave it alone.
        Private,
        /// They take from it for wants, as from a provider, and empty the rest into storage.
        Outlet,
    }
}

definition! {
    /// A player, a worker or a target, or a kind of them: `[actors.X]` and `[actor_kinds.X]`.
    Actor (named name) {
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
        /// Its health. Without any, it cannot be healed or damaged.
        health: f64 = impl Into<f64>,
        /// Its full health. Default: `health`.
        max_health: f64 = impl Into<f64>,
        /// Its level. Default 0.
        level: u32 = u32,
        /// Tags, for conditions and pickups.
        tags: List<Name> = impl Into<List<Name>>,
        /// Its money, by currency.
        wallet: Table<u64> = impl Into<Table<u64>>,
        /// Its containers, such as `{ backpack = { slots = 20 } }`.
        containers: Table<Container> = impl Into<Table<Container>>,
        /// The container that pickups and crafts use. Default: its only one, else `backpack`.
        main: Name = impl Into<Name>,
        /// The radius within which ground items come to it by themselves. Default none.
        magnet: f64 = impl Into<f64>,
    }
}

impl Actor {
    /// Adds a container: a number of slots, or a [`Container`].
    pub fn container(mut self, name: impl Into<Name>, container: impl Into<Container>) -> Self {
        self.containers.get_or_insert_default().0.insert(name.into(), container.into());
        self
    }

    /// Like `overlay`, but containers and currencies are merged by name.
    pub(crate) fn merged(mut self, mut top: Self) -> Self {
        for (name, container) in top.containers.take().unwrap_or_default().0 {
            let own = self.containers.get_or_insert_default().0.entry(name).or_default();
            *own = std::mem::take(own).merged(container);
        }
        if let Some(wallet) = top.wallet.take() {
            self.wallet.get_or_insert_default().0.extend(wallet.0);
        }
        self.overlay(top)
    }
}

definition! {
    /// Items that lie on the ground at the start: `[[ground]]`.
    GroundDef {
        /// Where.
        at: Point = impl Into<Point>,
        /// In which space.
        space: Name = impl Into<Name>,
        /// The only team whose robots see them.
        team: Name = impl Into<Name>,
        /// What.
        items: List<Amount> = impl Into<List<Amount>>,
    }
}

definition! {
    /// The walls that robots walk around: `[map]`.
    MapDef {
        /// A Moving AI `.map` file, which the loader turns into `rows`.
        file: String = impl Into<String>,
        /// `.`, `G` and `S` are floor.
        rows: List<String> = impl Into<List<String>>,
        /// The space that it is the map of.
        space: Name = impl Into<Name>,
    }
}

described! {
    /// A starting world. Of named things, the first by name is the oldest.
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[must_use]
    pub struct WorldDef {
        /// Containers that stand in the world.
        pub(crate) containers: Named<Container>,
        /// Players, workers and targets.
        pub(crate) actors: Named<Actor>,
        /// Crafting benches.
        pub(crate) benches: Named<Bench>,
        /// Storage robots.
        pub(crate) robots: Named<Robot>,
        /// Placed pickups.
        pub(crate) pickups: Named<Pickup>,
        /// Items on the ground.
        pub(crate) ground: List<GroundDef>,
        /// The walls that robots walk around.
        pub(crate) map: Option<MapDef>,
    }
}

impl WorldDef {
    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }

    entries! {
        /// Adds a container.
        container => containers: Container,
        /// Adds an actor.
        actor => actors: Actor,
        /// Adds a bench.
        bench => benches: Bench,
        /// Adds a robot.
        robot => robots: Robot,
        /// Adds a placed pickup.
        pickup => pickups: Pickup,
    }

    /// Adds items on the ground.
    pub fn ground(mut self, ground: GroundDef) -> Self {
        self.ground.0.push(ground);
        self
    }

    /// Sets the map.
    pub fn map(mut self, map: MapDef) -> Self {
        self.map = Some(map);
        self
    }
}
