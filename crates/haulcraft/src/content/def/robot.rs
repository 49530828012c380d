use super::List;
use crate::base::{Data, Name, Point};

definition! {
    /// A kind of robot: `[robot_kinds.X]`.
    RobotKindDef {
        /// Its cargo slots. Default 1.
        slots: u32 = u32,
        /// How far from home it works. Default 15.
        radius: f64 = impl Into<f64>,
        /// Units a second. Default 5.
        speed: f64 = impl Into<f64>,
        /// The time to pick a load up. Default 0.
        pickup_seconds: f64 = impl Into<f64>,
        /// The time to store a load. Default 0.
        store_seconds: f64 = impl Into<f64>,
        /// The seconds of work in a full tank. Default endless.
        fuel: f64 = impl Into<f64>,
        /// Bands of fuel, each with `from` (the lowest fraction at which it holds), `speed`, `mass`,
        /// `look` and `voice`.
        sections: List<SectionDef> = impl Into<List<SectionDef>>,
        /// Instead of breaking, it goes home `below` a fraction of its fuel, and charges `until`
        /// another (1) at `rate` seconds of fuel a second.
        recharge: Recharge = Recharge,
        /// The item that it is when carried, and that deploys as one.
        item: Name = impl Into<Name>,
        /// The item that repairs it.
        repair_with: Name = impl Into<Name>,
        /// The seconds after which waiting work goes before nearer work. Default 30.
        patience: f64 = impl Into<f64>,
        /// How it moves: `grid` (default; straight where there is no map), `straight`, `host`,
        /// or the name of an installed navigator.
        navigation: Name = impl Into<Name>,
        /// The team of its robots.
        team: Name = impl Into<Name>,
        /// Tags for the host.
        tags: List<Name> = impl Into<List<Name>>,
        /// Free data for the host.
        props: Data = Data,
        /// The station tags of the `staffed` benches that it works at.
        works: List<Name> = impl Into<List<Name>>,
        /// A factor on the pace of those benches. Default 1.
        work_speed: f64 = impl Into<f64>,
        /// It fills its slots with different items for one destination.
        mixed: bool = bool,
        /// The most that its load may weigh.
        max_weight: f64 = impl Into<f64>,
        /// Among equally good sources and destinations, it takes the shortest walk.
        shortest_trip: bool = bool,
    }
}

definition! {
    /// How a robot is while its fuel is in one band.
    SectionDef {
        /// The lowest fraction of a full tank at which it is in force.
        from: f64 = impl Into<f64>,
        /// Units a second. Default: the kind's.
        speed: f64 = impl Into<f64>,
        /// For the host's physics.
        mass: f64 = impl Into<f64>,
        /// For the host's drawing.
        look: String = impl Into<String>,
        /// Appended to its sounds' names.
        voice: String = impl Into<String>,
    }
}

definition! {
    /// When and how fast a robot charges.
    Recharge {
        /// It goes home when its fuel is under this fraction.
        below: f64 = impl Into<f64>,
        /// It charges up to this fraction. Default 1.
        until: f64 = impl Into<f64>,
        /// Seconds of fuel gained each second.
        rate: f64 = impl Into<f64>,
    }
}

definition! {
    /// A robot: `[robots.X]`. From `slots` on, its fields override its kind's.
    Robot (named name) {
        /// Its kind. Default: every default of a kind.
        kind: Name = impl Into<Name>,
        /// Its home.
        at: Point = impl Into<Point>,
        /// Its space.
        space: Name = impl Into<Name>,
        /// Its team.
        team: Name = impl Into<Name>,
        /// A saved number for the host.
        user: u64 = u64,
        /// The seconds of work that it has left. Default full.
        fuel: f64 = impl Into<f64>,
        /// `false` keeps it from all errands.
        enabled: bool = bool,
        /// Its cargo slots.
        slots: u32 = u32,
        /// How far from home it works.
        radius: f64 = impl Into<f64>,
        /// Units a second.
        speed: f64 = impl Into<f64>,
        /// The time to pick a load up.
        pickup_seconds: f64 = impl Into<f64>,
        /// The time to store a load.
        store_seconds: f64 = impl Into<f64>,
        /// How it changes as its fuel runs down.
        sections: List<SectionDef> = impl Into<List<SectionDef>>,
        /// Makes it charge at home instead of breaking.
        recharge: Recharge = Recharge,
        /// The item that it is when carried.
        item: Name = impl Into<Name>,
        /// The item that repairs it.
        repair_with: Name = impl Into<Name>,
        /// The seconds after which waiting work goes before nearer work.
        patience: f64 = impl Into<f64>,
        /// How it moves.
        navigation: Name = impl Into<Name>,
        /// Tags for the host.
        tags: List<Name> = impl Into<List<Name>>,
        /// Free data for the host.
        props: Data = Data,
        /// The station tags of the `staffed` benches that it works at.
        works: List<Name> = impl Into<List<Name>>,
        /// A factor on the pace of those benches.
        work_speed: f64 = impl Into<f64>,
        /// It fills its slots with different items for one destination.
        mixed: bool = bool,
        /// The most that its load may weigh.
        max_weight: f64 = impl Into<f64>,
        /// Among equally good sources and destinations, it takes the shortest walk.
        shortest_trip: bool = bool,
    }
}

impl Robot {
    /// Its kind's name and the fields that override it, without what is the robot's own. Where the
    /// kind's fuel is endless, the robot's `fuel` is the size of its tank.
    pub(crate) fn template(&self, content: &crate::content::Content) -> Self {
        let kind = self.kind.as_ref().and_then(|kind| content.def.robot_kinds.get(kind));
        let fuel =
            self.fuel.filter(|fuel| *fuel != 0.0 && kind.is_none_or(|kind| kind.fuel.is_none()));
        Self {
            name: None,
            at: None,
            space: None,
            team: None,
            user: None,
            enabled: None,
            fuel,
            ..self.clone()
        }
    }

    pub(crate) fn overrides(&self) -> RobotKindDef {
        let own = self.clone();
        RobotKindDef {
            slots: own.slots,
            radius: own.radius,
            speed: own.speed,
            pickup_seconds: own.pickup_seconds,
            store_seconds: own.store_seconds,
            fuel: own.fuel,
            sections: own.sections,
            recharge: own.recharge,
            item: own.item,
            repair_with: own.repair_with,
            patience: own.patience,
            navigation: own.navigation,
            team: None,
            tags: own.tags,
            props: own.props,
            works: own.works,
            work_speed: own.work_speed,
            mixed: own.mixed,
            max_weight: own.max_weight,
            shortest_trip: own.shortest_trip,
        }
    }
}
