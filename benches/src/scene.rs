//! The large scene: robots on a lattice, each by its own chest, and logs that keep falling.
//!
//! An errand takes six seconds: 2.5 out, 0.5 to pick up, 2.5 back, 0.5 to store. A busy robot gets
//! a load of logs every six seconds and has one more waiting, so that it never rests.

use haulcraft::{
    Bench, Container, ContainerId, Content, Craft, Economy, ItemId, Position, Robot, Topic,
};

use crate::Result;

pub const ERRAND: u64 = 360;
pub const LOAD: u64 = 20;
pub const SPACING: f64 = 28.0;
const REACH: f64 = 12.45;

pub const CONTENT: &str = r#"
items.log = { stack = 20 }
items.stone = { stack = 20 }
items.ore = { stack = 10000 }
items.ingot = { stack = 10000 }
recipes.ingot = { station = "forge", seconds = 2, inputs = "2 ore", outputs = "ingot" }
robot_kinds.hauler = { pickup_seconds = 0.5, store_seconds = 0.5 }
bench_kinds.forge = { station = "forge", input = { slots = 4, holds = "40000 ore" }, output = { slots = 2, role = "private" } }
"#;

pub fn content() -> Result<Content> {
    Ok(Content::from_toml(CONTENT)?)
}

/// An economy with every topic on but slots and the ledger.
pub fn economy() -> Result<Economy> {
    let mut economy = Economy::new(content()?);
    economy.subscribe(
        Topic::ALL.iter().copied().filter(|topic| !matches!(topic, Topic::Slots | Topic::Ledger)),
    );
    Ok(economy)
}

/// Where things are and when logs fall, for us and for the peer alike.
#[derive(Clone, Copy)]
pub struct Layout {
    pub robots: u64,
    /// One robot in this many gets work.
    pub busy_one_in: u64,
}

impl Layout {
    pub fn busy(robots: u64) -> Self {
        Self { robots, busy_one_in: 1 }
    }

    pub fn side(self) -> u64 {
        self.robots.isqrt() + 1
    }

    pub fn home(self, robot: u64) -> [f64; 2] {
        [robot % self.side(), robot / self.side()].map(|step| (step as f64 + 0.5) * SPACING)
    }

    /// The tick of each six seconds on which the robot's logs fall.
    pub fn phase(self, robot: u64) -> u64 {
        robot / self.busy_one_in % ERRAND
    }

    /// Where loads fall on a tick.
    pub fn drops(self, tick: u64) -> impl Iterator<Item = [f64; 2]> {
        let robots = (tick % ERRAND * self.busy_one_in..self.robots)
            .step_by((ERRAND * self.busy_one_in) as usize);
        robots.flat_map(move |robot| {
            (0..if tick < ERRAND { 2 } else { 1 }).map(move |load| {
                const TURNS: [[f64; 2]; 4] =
                    [[0.6, 0.8], [-0.8, 0.6], [-0.28, -0.96], [0.96, -0.28]];
                let ([x, y], [dx, dy]) =
                    (self.home(robot), TURNS[((robot + tick / ERRAND + load) % 4) as usize]);
                [x + dx * REACH, y + dy * REACH]
            })
        })
    }
}

pub struct Scene {
    pub economy: Economy,
    pub layout: Layout,
    chests: Vec<ContainerId>,
    log: ItemId,
}

impl Scene {
    pub fn new(layout: Layout) -> Result<Self> {
        let mut economy = economy()?;
        let mut chests = Vec::new();
        for robot in 0..layout.robots {
            let home = layout.home(robot);
            chests.push(economy.spawn_container(Container::new().at(home).holds("20 log"))?);
            economy.spawn_robot(Robot::new().kind("hauler").at(home))?;
        }
        // Every robot has its first search, and the clock comes round to the start of an errand.
        economy.advance(ERRAND * layout.robots.div_ceil(ERRAND * 1024));
        economy.for_each_event(|_, _| {});
        Ok(Self { log: economy.content().item_id("log")?, economy, layout, chests })
    }

    /// Adds benches with hours of work, whose units end on different ticks.
    pub fn add_benches(&mut self, benches: u64) -> Result {
        for tick in 0..ERRAND {
            for bench in (tick..benches).step_by(ERRAND as usize) {
                let bench = self
                    .economy
                    .spawn_bench(Bench::new().kind("forge").at(self.layout.home(bench)))?;
                self.economy.craft(None, Craft::of("ingot").bench(bench).count(20_000))?;
            }
            self.economy.advance(1);
        }
        self.economy.for_each_event(|_, _| {});
        Ok(())
    }

    /// One frame: logs fall, a tick passes, and the host reads the events.
    pub fn tick(&mut self, tick: u64) -> Result {
        for at in self.layout.drops(tick) {
            self.economy.spawn(Position::new(at)?, (self.log, LOAD))?;
        }
        self.economy.advance(1);
        self.economy.for_each_event(|_, event| drop(std::hint::black_box(event)));
        Ok(())
    }

    /// Runs until every busy robot is under way.
    pub fn warm_up(&mut self) -> Result {
        (0..ERRAND).try_for_each(|tick| self.tick(tick))
    }

    pub fn deliveries(&self) -> u64 {
        self.economy.robots().map(|robot| robot.deliveries()).sum()
    }

    /// The logs in each chest.
    pub fn stock(&self) -> Result<Vec<u64>> {
        self.chests
            .iter()
            .map(|chest| Ok(self.economy.container(*chest)?.count(self.log)?))
            .collect()
    }
}

/// Drains the events, and says how many there were.
pub fn count_events(economy: &mut Economy) -> u64 {
    let mut count = 0;
    economy.for_each_event(|_, _| count += 1);
    count
}
