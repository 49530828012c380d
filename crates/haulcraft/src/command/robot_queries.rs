//! Queries and the `expect` row of robots and maps.

use serde::Deserialize;
use serde_json::json;

use super::{Findings, Json, Number, Question, Row, Where};
use crate::base::{ContainerId, GroundId, Name, Position, Ref, Result, RobotId};
use crate::economy::Economy;
use crate::robots::RobotView;
use crate::world::events::RobotStatus;

/// A reason, with its `message` for people.
fn explained(why: &(impl serde::Serialize + std::fmt::Display)) -> Json {
    let mut written = json!(why);
    written["message"] = why.to_string().into();
    written
}

fn describe(economy: &Economy, robot: RobotView<'_>) -> Json {
    let fields = json!({
        "kind": robot.kind(),
        "status": robot.status(),
        "home": robot.home().to_array(),
        "radius": robot.radius(),
        "path": robot.walk().map(|walk| Vec::from_iter(walk.path().map(Position::to_array))),
        "navigation": robot.navigation(),
        "fuel": robot.fuel(),
        "fuel_fraction": robot.fuel_fraction(),
        "section": robot.section(),
        "speed": robot.speed(),
        "mass": robot.mass(),
        "look": robot.look(),
        "voice": robot.voice(),
        "light": robot.light(),
        "solid": robot.is_solid(),
        "wetness": robot.wetness(),
        "asleep": robot.is_asleep(),
        "enabled": robot.is_enabled(),
        "cargo": robot.cargo(),
        "hat": robot.hat(),
        "wearing": robot.wearing().map(|item| economy.content()[item].name()),
        "source": robot.source(),
        "destination": robot.destination(),
        "deliveries": robot.deliveries(),
        "distance": robot.distance(),
        "tags": robot.tags(),
        "props": robot.props(),
    });
    economy.object_json(robot.id(), robot.at(), robot.team(), fields)
}

fields! {
    /// `robot`: all that it takes to draw and inspect one robot.
    GetRobot {
        /// The robot.
        robot: Ref<RobotId>,
    }
}

impl Question for GetRobot {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        Ok(describe(economy, economy.robot(economy.resolve(&self.robot)?)?))
    }
}

fields! {
    /// `robots`: a list of every robot.
    GetRobots {}
}

impl Question for GetRobots {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        Ok(economy.robots().map(|robot| describe(economy, robot)).collect())
    }
}

fields! {
    /// `why_idle`: why a robot is on no errand, as `why` and a `message`.
    GetWhyIdle {
        /// The robot.
        robot: Ref<RobotId>,
    }
}

impl Question for GetWhyIdle {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        Ok(explained(&economy.why_idle(economy.resolve(&self.robot)?)?))
    }
}

fields! {
    /// `why_lying`: why a ground stack has not been cleared, as `why` and a `message`.
    GetWhyLying {
        /// The stack.
        stack: GroundId,
    }
}

impl Question for GetWhyLying {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        Ok(explained(&economy.why_lying(self.stack)?))
    }
}

fields! {
    /// `why_wanting`: why a container lacks what it wants, as `why` and a `message`.
    GetWhyWanting {
        /// The container.
        container: Ref<ContainerId>,
    }
}

impl Question for GetWhyWanting {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        Ok(explained(&economy.why_wanting(economy.resolve(&self.container)?)?))
    }
}

fields! {
    /// `map`: the rows of a space's map, or null.
    GetMap {} optional {
        /// The space.
        space: Name,
    }
}

impl Question for GetMap {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        Ok(json!(
            economy
                .known_space(&self.space)
                .and_then(|space| economy.map(space))
                .map(|map| map.rows())
        ))
    }
}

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
