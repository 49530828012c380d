//! Queries and the `expect` row of robots and maps.

use serde::Deserialize;
use serde_json::json;

use super::{Findings, Number, Question, Row, Where};
use super::{Json, PlacedAnswer, StackAnswer};
use crate::base::{
    BenchId, ContainerId, Data, Fixed, GroundId, Name, ObjectId, Position, Ref, Result, RobotId,
};
use crate::economy::Economy;
use crate::robots::{Hindrance, Idleness, RobotView, Shortage};
use crate::world::events::RobotStatus;

answer! {
    /// A reason, with the fields of its case beside these.
    WhyAnswer(written: &Json, message: String) {
        /// A stable word, such as `forbidden` or `no_path`.
        why: &str = written["why"].as_str().unwrap_or_default(),
        /// The reason in words.
        message: String = message,
    }
}

/// Declares answers that are a reason with its `message` for people.
macro_rules! explained {
    ($($name:ident: $why:ty,)*) => {$(
        pub(crate) struct $name($why);

        impl From<$name> for Json {
            fn from($name(why): $name) -> Self {
                explained(json!(why), why.to_string())
            }
        }

        describe!($name => Declaration { name: stringify!($name), ..Declaration::of::<$why>() }.extending::<WhyAnswer>());
    )*};
}

explained! {
    WhyIdle: Idleness,
    WhyLying: Hindrance,
    WhyWanting: Shortage,
}

fn explained(mut written: Json, message: String) -> Json {
    for (key, value) in WhyAnswer::of(&written, message).0.0 {
        written[key] = value;
    }
    written
}

answer! {
    /// A robot, and its errand.
    RobotAnswer(economy: &Economy, robot: RobotView<'_>) {
        ..PlacedAnswer = PlacedAnswer::of(economy, robot.id().into(), robot.at(), robot.team()),
        /// Its handle.
        id: RobotId = robot.id(),
        /// Its kind, if any.
        kind: Option<&Name> = robot.kind(),
        /// What it is doing.
        status: RobotStatus = robot.status(),
        /// The centre of its work circle.
        home: [f64; 3] = robot.home().to_array(),
        /// How far from home it works.
        radius: f64 = robot.radius(),
        /// The corners of its walk, which ends at its goal. None if it stands.
        path: Option<Vec<[f64; 3]>> =
            robot.walk().map(|walk| walk.path().map(Position::to_array).collect()),
        /// How it finds its way.
        navigation: Name = robot.navigation(),
        /// The seconds of work that it has left, unless they are endless.
        fuel: Option<Fixed> = robot.fuel(),
        /// The same as a part of a full tank.
        fuel_fraction: f64 = robot.fuel_fraction(),
        /// The section that its fuel is in, counted from the fullest.
        section: u32 = robot.section(),
        /// In units a second.
        speed: Fixed = robot.speed(),
        /// For the host's physics.
        mass: Fixed = robot.mass(),
        /// For the host's drawing.
        look: &str = robot.look(),
        /// What is appended to its sounds' names.
        voice: &str = robot.voice(),
        /// Whether its light is on.
        light: bool = robot.light(),
        /// Whether others should collide with it.
        solid: bool = robot.is_solid(),
        /// From 0 to 1.
        wetness: Fixed = robot.wetness(),
        /// Whether its cues are muted.
        asleep: bool = robot.is_asleep(),
        /// Whether it may go on errands.
        enabled: bool = robot.is_enabled(),
        /// The container that holds its load.
        cargo: ContainerId = robot.cargo(),
        /// The container that holds its hat.
        hat: ContainerId = robot.hat(),
        /// The item that it wears, if any.
        wearing: Option<&Name> = robot.wearing().map(|item| economy.content()[item].name()),
        /// The ground stack or container that it is fetching from, if any.
        source: Option<ObjectId> = robot.source(),
        /// The container that its load is for, if any.
        destination: Option<ContainerId> = robot.destination(),
        /// The station tags of the staffed benches that it works at.
        works: Vec<&Name> = robot.works().iter().collect(),
        /// Its factor on the pace of those benches.
        work_speed: Fixed = robot.work_speed(),
        /// The bench that it works at or is going to, if any.
        workplace: Option<BenchId> = robot.workplace(),
        /// What its errand is for. While it has a `source`, the last is still there.
        loads: Vec<StackAnswer> =
            robot.loads().iter().map(|load| StackAnswer::of(economy, load)).collect(),
        /// How many loads it has stored.
        deliveries: u64 = robot.deliveries(),
        /// How far it has walked.
        distance: f64 = robot.distance(),
        /// Tags for the host.
        tags: &[Name] = robot.tags(),
        /// Free data for the host.
        props: &Data = robot.props(),
    }
}

fields! {
    /// `robot`: all that it takes to draw and inspect one robot.
    GetRobot -> RobotAnswer {
        /// The robot.
        robot: Ref<RobotId>,
    }
}

impl Question for GetRobot {
    fn answer(&self, economy: &Economy) -> Result<RobotAnswer> {
        Ok(RobotAnswer::of(economy, economy.robot(economy.resolve(&self.robot)?)?))
    }
}

fields! {
    /// `robots`: a list of every robot.
    GetRobots -> Vec<RobotAnswer> {}
}

impl Question for GetRobots {
    fn answer(&self, economy: &Economy) -> Result<Vec<RobotAnswer>> {
        Ok(economy.robots().map(|robot| RobotAnswer::of(economy, robot)).collect())
    }
}

fields! {
    /// `why_idle`: why a robot is on no errand, as `why` and a `message`.
    GetWhyIdle -> WhyIdle {
        /// The robot.
        robot: Ref<RobotId>,
    }
}

impl Question for GetWhyIdle {
    fn answer(&self, economy: &Economy) -> Result<WhyIdle> {
        Ok(WhyIdle(economy.why_idle(economy.resolve(&self.robot)?)?))
    }
}

fields! {
    /// `why_lying`: why a ground stack has not been cleared, as `why` and a `message`.
    GetWhyLying -> WhyLying {
        /// The stack.
        stack: GroundId,
    }
}

impl Question for GetWhyLying {
    fn answer(&self, economy: &Economy) -> Result<WhyLying> {
        Ok(WhyLying(economy.why_lying(self.stack)?))
    }
}

fields! {
    /// `why_wanting`: why a container lacks what it wants, as `why` and a `message`.
    GetWhyWanting -> WhyWanting {
        /// The container.
        container: Ref<ContainerId>,
    }
}

impl Question for GetWhyWanting {
    fn answer(&self, economy: &Economy) -> Result<WhyWanting> {
        Ok(WhyWanting(economy.why_wanting(economy.resolve(&self.container)?)?))
    }
}

fields! {
    /// `map`: the rows of a space's map, or null.
    GetMap -> Option<Vec<String>> {} optional {
        /// The space.
        space: Name,
    }
}

impl Question for GetMap {
    fn answer(&self, economy: &Economy) -> Result<Option<Vec<String>>> {
        Ok(economy
            .known_space(&self.space)
            .and_then(|space| economy.map(space))
            .map(|map| map.rows()))
    }
}

described! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct ExpectRobot {
        robot: Ref<RobotId>,
        status: Option<RobotStatus>,
        fuel: Option<Number>,
        speed: Option<Number>,
        mass: Option<Number>,
        look: Option<Name>,
        light: Option<bool>,
        solid: Option<bool>,
        wetness: Option<Number>,
        at: Option<Where>,
        home: Option<Where>,
        space: Option<Name>,
        deliveries: Option<Number>,
        distance: Option<Number>,
        /// The `why` of `why_idle`.
        why: Option<Name>,
    }
}

impl Row for ExpectRobot {
    fn compare(&self, economy: &mut Economy, findings: &mut Findings) -> Result<()> {
        let robot = economy.robot(economy.resolve(&self.robot)?)?;
        findings.equal("status", &self.status, robot.status());
        findings.number_if_any("fuel", &self.fuel, robot.fuel());
        findings.number("speed", &self.speed, robot.speed());
        findings.number("mass", &self.mass, robot.mass());
        findings.equal("look", &self.look, robot.look().into());
        findings.equal("light", &self.light, robot.light());
        findings.equal("solid", &self.solid, robot.is_solid());
        findings.number("wetness", &self.wetness, robot.wetness());
        findings.position("at", &self.at, robot.at());
        findings.position("home", &self.home, robot.home());
        findings.equal(
            "space",
            &self.space,
            economy.space_name(robot.at().space()).cloned().unwrap_or_default(),
        );
        findings.count("deliveries", &self.deliveries, robot.deliveries());
        findings.number("distance", &self.distance, robot.distance());
        if self.why.is_some() {
            let why = json!(economy.why_idle(robot.id())?);
            findings.equal("why", &self.why, why["why"].as_str().unwrap_or_default().into());
        }
        Ok(())
    }
}
