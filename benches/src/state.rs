//! Offline progress, effects, snapshots, the hash, exports and memory.

use haulcraft::{
    Actor, ActorId, Bench, Container, Content, Economy, Robot, Role, StockOrder, Topic,
};

use crate::Result;
use crate::scene::{self, Layout, Scene};
use crate::table::{Table, time};
use crate::timing::{each, same, timed};

const BASE: &str = r#"
items.ore = { stack = 1000 }
items.ingot = { stack = 1000 }
recipes.ingot = { station = "forge", seconds = 30, inputs = "2 ore", outputs = "ingot" }
robot_kinds.hauler = { radius = 30, pickup_seconds = 1, store_seconds = 1 }
bench_kinds.forge = { station = "forge", input = { slots = 2 }, output = { slots = 2 } }
"#;

pub fn offline(table: &Table) -> Result {
    away(table, "until 1,000 are in store", "1000 ingot")?;
    away(table, "busy throughout", "100000 ingot")
}

/// Robots feed 50 benches from a depot, and bring what they make to a warehouse.
fn away(table: &Table, how_long: &str, wants: &str) -> Result {
    const AWAY: u64 = 8 * 3600 * 60;
    let mut economy = Economy::new(Content::from_toml(BASE)?);
    economy.subscribe([]);
    economy
        .spawn_container(Container::new().slots(200).role(Role::Provider).holds("200000 ore"))?;
    economy
        .spawn_container(Container::new().at([0, 9]).slots(100).role(Role::Private).wants(wants))?;
    for index in 0..50 {
        let bench = economy.spawn_bench(
            Bench::new().kind("forge").at([index % 10 * 3 - 13, index / 10 * 3 - 16]),
        )?;
        economy.keep(bench, StockOrder::of("ingot", 5).supply(4))?;
    }
    for index in 0..20 {
        economy.spawn_robot(Robot::new().kind("hauler").at([index - 10, 2]))?;
    }
    let mut stepped = economy.clone();
    let (at_once, _) = timed(|| economy.advance(AWAY));
    let (by_tick, _) = timed(|| (0..AWAY).map(|_| stepped.advance(1).ticks()).sum::<u64>());
    same(economy.hash(), stepped.hash())?;
    let made = economy.total("ingot")?;
    let deliveries: u64 = economy.robots().map(|robot| robot.deliveries()).sum();
    let measured = format!(
        "{} for {made} crafts and {deliveries} deliveries; {} tick by tick, same hash",
        time(at_once),
        time(by_tick)
    );
    table.row(
        &format!("Eight hours away, 50 benches fed by 20 robots, {how_long}"),
        &measured,
        "under 100 ms",
        at_once < 0.1,
    );
    Ok(())
}

const EFFECT: &str = r#"
[effects.heal]
kind = "heal"
amount = 1
decorators = [
  { kind = "sound", name = "a", when = "before" },
  { kind = "vfx", name = "b" },
  { kind = "debug_log", name = "c" },
  { kind = "conditional", health_below = 0.9 },
]
"#;

pub fn effect(table: &Table) -> Result {
    const CALLS: u32 = 200_000;
    let mut economy = Economy::new(Content::from_toml(EFFECT)?);
    economy.subscribe([Topic::Cues]);
    let actor = economy.spawn_actor(Actor::new().health(1).max_health(1e8))?;
    let mut run = || {
        each(CALLS, |call| {
            economy.apply("heal", actor, None)?;
            Ok(if call % 16 == 15 { crate::scene::count_events(&mut economy) } else { 0 })
        })
    };
    let (seconds, cues) = run()?;
    same(cues, 3 * 5 * u64::from(CALLS))?;
    let allocations = allocation_counter::measure(|| drop(run())).count_total;
    let measured = format!("{}, {allocations} allocations", time(seconds));
    table.row(
        "Applying a five-link effect, with its three cues",
        &measured,
        "under 100 ns, no allocation",
        seconds < 1e-7 && allocations == 0,
    );
    Ok(())
}

pub fn snapshot(table: &Table) -> Result {
    let mut scene = Scene::new(Layout::busy(100))?;
    for index in 0..900 {
        scene
            .economy
            .spawn_container(Container::new().at([index, -50]).holds(["100 log", "100 stone"]))?;
    }
    scene.warm_up()?;
    let before = scene.economy.hash();
    let (seconds, _) = each(100, |_| {
        let snapshot = scene.economy.clone();
        scene.economy.advance(1);
        scene.economy = snapshot.clone();
        Ok(0)
    })?;
    same(scene.economy.hash(), before)?;
    let measured =
        format!("{}, so {:.0} in a frame", time(seconds), (1.0 / 60.0 / seconds).floor());
    table.row(
        "Snapshot and restore, 1,000 containers and 100 robots",
        &measured,
        "8 in a frame",
        8.0 * seconds < 1.0 / 60.0,
    );
    Ok(())
}

pub fn hash(table: &Table) -> Result {
    for robots in [1000, 20_000] {
        let mut scene = Scene::new(Layout::busy(robots))?;
        scene.warm_up()?;
        let economy = &scene.economy;
        same(economy.hash(), economy.clone().hash())?;
        let (hashing, _) = each(5, |_| Ok(economy.hash() & 1))?;
        let (cloning, _) = each(5, |_| Ok(std::hint::black_box(economy.clone()).now()))?;
        let work = format!("The hash of {robots} busy robots and their chests");
        table.ratio(&work, hashing, ("making and dropping a clone", cloning), 1.0);
    }
    Ok(())
}

pub fn export(table: &Table) -> Result {
    let there_and_back = |robots| -> Result<f64> {
        let mut scene = Scene::new(Layout::busy(robots))?;
        scene.warm_up()?;
        let (economy, backpack) = (&mut scene.economy, Container::new().holds("70 stone"));
        economy.spawn_actor(Actor::named("ann").container("backpack", backpack))?;
        let (seconds, _) = each(1, |_| {
            let export = economy.export([economy.find::<ActorId>("ann")?])?;
            same(economy.total("stone")?, 0)?;
            Ok(economy.import(&export)?.handles().count() as u64)
        })?;
        same(economy.total("stone")?, 70)?;
        Ok(seconds)
    };
    let (large, small) = (there_and_back(20_000)?, there_and_back(2000)?);
    let work = "Exporting and importing one actor among 20,000 robots";
    table.ratio(work, large, ("one among 2,000", small), 0.5);
    Ok(())
}

/// The bytes on the heap that `grow` leaves in an economy, for each of `count` things.
fn bytes(count: u64, grow: impl FnOnce(&mut Economy) -> Result) -> Result<f64> {
    let mut economy = scene::economy()?;
    economy.subscribe([]);
    let mut result = Ok(());
    let grown = allocation_counter::measure(|| result = grow(&mut economy));
    result.map(|()| grown.bytes_current as f64 / count as f64)
}

pub fn memory(table: &Table) -> Result {
    // Tables double as they grow: at a power of two they have no spare capacity.
    const ROBOTS: u64 = 1 << 17;
    let layout = Layout::busy(ROBOTS);
    let robot = bytes(ROBOTS, |economy| {
        for index in 0..ROBOTS {
            economy.spawn_robot(Robot::new().kind("hauler").at(layout.home(index)))?;
            economy.advance(1);
        }
        Ok(())
    })?;
    table.row(
        "Memory of a robot, with its cargo, hat and indexes",
        &format!("{robot:.0} bytes"),
        "under 512",
        robot < 512.0,
    );

    let slot = bytes(1024 * 1000, |economy| {
        (0..1024).try_for_each(|_| {
            Ok(economy
                .spawn_container(Container::new().slots(1000).holds(["10000 log", "10000 stone"]))
                .map(drop)?)
        })
    })?;
    table.row(
        "Memory of a plain slot, in full containers of 1,000",
        &format!("{slot:.1} bytes"),
        "under 16",
        slot < 16.0,
    );
    Ok(())
}
