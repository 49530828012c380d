//! Bursts, crowds and walls, and how the costs of a whole world grow.

use std::fmt::Write;

use haulcraft::grid::GridMap;
use haulcraft::scenario::{Options, Scenario};
use haulcraft::{Container, Content, Economy, Position, Robot, Role, Save, Space};

use crate::scene::{self, ERRAND, LOAD, Layout, SPACING, Scene};
use crate::table::{Table, time};
use crate::timing::{Ticks, same, timed};
use crate::{Result, robots};

pub fn run(table: &Table) -> Result {
    burst(table)?;
    crowd(table, "from one home", 0.0)?;
    crowd(table, "from homes all over it", 5.0)?;
    scarcity(table, 100)?;
    scarcity(table, 1)
}

fn report(table: &Table, work: &str, ticks: &Ticks) {
    table.report(
        work,
        &format!("mean tick {}, worst {}", time(ticks.mean()), time(ticks.percentile(100))),
    );
}

fn pass(economy: &mut Economy, ticks: u64) -> Result<Ticks> {
    Ticks::of(ticks, |_| {
        economy.advance(1);
        economy.for_each_event(|_, _| {});
        Ok(())
    })
}

fn burst(table: &Table) -> Result {
    let mut scene = Scene::new(Layout::busy(10_000))?;
    for robot in 0..10_000 {
        let [x, y] = scene.layout.home(robot);
        scene.economy.spawn(Position::new([x + 10.0, y])?, "20 log")?;
    }
    let ticks = pass(&mut scene.economy, ERRAND)?;
    same(scene.deliveries(), 10_000)?;
    report(table, "10,000 stacks dropped at once among 10,000 idle robots", &ticks);
    Ok(())
}

/// The `index`th of `count` points that cover a disc evenly.
fn sunflower(index: u32, count: u32, radius: f64) -> [f64; 2] {
    let (distance, angle) =
        (radius * (f64::from(index) / f64::from(count)).sqrt(), f64::from(index) * 2.399_963);
    [distance * angle.cos(), distance * angle.sin()]
}

fn crowd(table: &Table, homes: &str, spread: f64) -> Result {
    let mut economy = scene::economy()?;
    let chest = economy.spawn_container(Container::new().slots(10_000).role(Role::Storage))?;
    for robot in 0..1000 {
        economy.spawn_robot(Robot::new().kind("hauler").at(sunflower(robot, 1000, spread)))?;
    }
    economy.advance(1);
    for stack in 0..10_000 {
        economy.spawn(Position::new(sunflower(stack, 10_000, 9.9))?, "20 log")?;
    }
    let ticks = pass(&mut economy, 3600)?;
    same(economy.container(chest)?.count("log")?, 10_000 * LOAD)?;
    report(
        table,
        &format!("1,000 robots clear 10,000 stacks in one circle into one chest, {homes}"),
        &ticks,
    );
    Ok(())
}

const MARKETS: &str = r#"
items.apple = { stack = 1, spoils.seconds = 60 }
items.plum = { stack = 1, spoils.seconds = 60 }
robot_kinds.porter = { radius = 34, speed = 2.5 }
container_kinds.barn = { slots = 160, role = "provider" }
container_kinds.market = { slots = 24, spoil_rate = 30, wants = ["10 apple", "10 plum"] }
"#;

/// Each site has a barn, which gets two fruit a second, and eight markets that want far more.
/// The sites' circles overlap, so that robots cover markets which they cannot supply.
fn scarcity(table: &Table, sites: u32) -> Result {
    let mut economy = Economy::new(Content::from_toml(MARKETS)?);
    let (mut barns, robots) = (Vec::new(), 10_000 / sites);
    for site in 0..sites {
        let by = |[x, y]: [f64; 2]| [x + f64::from(site % 10 * 56), y + f64::from(site / 10 * 56)];
        barns.push(economy.spawn_container(Container::new().kind("barn").at(by([0.0; 2])))?);
        for market in 0..8 {
            let at = by(sunflower(market + 2, 10, 23.0));
            economy.spawn_container(Container::new().kind("market").at(at))?;
        }
        for robot in 0..robots {
            let at = by(sunflower(robot, robots, 12.0));
            economy.spawn_robot(Robot::new().kind("porter").at(at))?;
        }
    }
    economy.advance(60);
    let ticks = Ticks::of(1800, |tick| {
        for barn in barns.iter().skip(tick as usize % 60).step_by(60) {
            ["apple", "plum"].into_iter().try_for_each(|fruit| economy.add(*barn, fruit))?;
        }
        economy.advance(1);
        economy.for_each_event(|_, _| {});
        Ok(())
    })?;
    economy.audit()?;
    let deliveries: u64 = economy.robots().map(|robot| robot.deliveries()).sum();
    same(deliveries > 20 * u64::from(sites), true)?;
    let crowds = if sites == 1 { "one crowd".into() } else { format!("{sites} crowds") };
    let work = format!("10,000 robots in {crowds} around wants with too little supply");
    report(table, &work, &ticks);
    Ok(())
}

pub fn maps(table: &Table) -> Result {
    on_a_map(table)?;
    door(table)
}

/// A wall runs down the middle of the map, with one gap.
fn door(table: &Table) -> Result {
    let mut map = GridMap::open(1000, 1000)?;
    for y in (0..1000).filter(|y| *y != 500) {
        map.set_cell([500, y], true);
    }
    let mut worst = [0.0_f64; 2];
    for is_shut in [true, false].repeat(5) {
        let (seconds, _) = timed(|| map.set_cell([500, 500], is_shut));
        same(map.connected([0, 0], [999, 0]), !is_shut)?;
        worst[usize::from(is_shut)] = seconds.max(worst[usize::from(is_shut)]);
    }
    let [opening, shutting] = worst;
    let measured = format!("at worst {} to shut and {} to open", time(shutting), time(opening));
    let met = opening.max(shutting) < 1.0 / 60.0;
    table.row("A door that parts a map of 1,000 by 1,000", &measured, "inside a frame", met);
    Ok(())
}

/// Each robot's chest is in a hut with one door, so that most walks need a search.
fn on_a_map(table: &Table) -> Result {
    let layout = Layout::busy(10_000);
    let side = (layout.side() as f64 * SPACING) as i32;
    let hut = |x: i32, y: i32| [x, y].map(|c| c % SPACING as i32 - SPACING as i32 / 2);
    let is_wall = |[x, y]: [i32; 2]| x.abs().max(y.abs()) == 3 && [x, y] != [3, 0];
    let rows =
        Vec::from_iter((0..side).map(|y| {
            String::from_iter((0..side).map(|x| if is_wall(hut(x, y)) { '#' } else { '.' }))
        }));
    let mut scene = Scene::new(layout)?;
    scene.economy.set_map(Space::MAIN, Some(GridMap::from_rows(&rows)?))?;
    scene.economy.advance(ERRAND);
    report(table, "10,000 busy robots on a grid map with walls", &robots::play(table, &mut scene)?);

    let (building, built) = timed(|| {
        (0..layout.robots)
            .map(|robot| layout.home(robot))
            .try_for_each(|[x, y]| scene.economy.set_cell(Position::new([x + 3.0, y])?, true))
    });
    built?;
    let ticks = pass(&mut scene.economy, 60)?;
    scene.economy.audit()?;
    let measured = format!(
        "{} to build them all, then worst tick {}",
        time(building),
        time(ticks.percentile(100))
    );
    let work = "10,000 walls at once, which cut every one of those paths";
    let met = building.max(ticks.percentile(100)) < 1.0 / 60.0;
    table.row(work, &measured, "each inside a frame", met);
    Ok(())
}

/// The seconds to save, to load, and to read and run a scenario, for a world of that size.
fn whole_world(robots: u64) -> Result<[f64; 3]> {
    let mut scene = Scene::new(Layout::busy(robots))?;
    scene.warm_up()?;
    let (saving, bytes) = timed(|| scene.economy.save().to_bytes());
    let mut loaded = scene::economy()?;
    let (loading, report) = timed(|| loaded.load(&Save::read(&bytes)?));
    report?;
    same(loaded.hash(), scene.economy.hash())?;

    let mut file = String::from(
        "items.log = {}\nrobot_kinds.hauler = {}\nscript.steps = [{ do = \"wait\", seconds = 10 }]\n",
    );
    for robot in 0..robots {
        let [x, y] = scene.layout.home(robot);
        writeln!(
            file,
            "[robots.r{robot}]\nkind = \"hauler\"\nat = [{x}, {y}]\n[containers.c{robot}]\nat = [{x}, {y}]\nrole = \"storage\""
        )?;
        writeln!(file, "[[ground]]\nat = [{}, {y}]\nitems = \"log\"", x + 5.0)?;
    }
    let (running, run) = timed(|| -> Result<_> {
        let mut run = Scenario::from_toml(&file)?.start(Options::new())?;
        run.finish(|_, _| {});
        Ok(run)
    });
    same(run?.economy().ground().count(), 0)?;
    Ok([saving, loading, running])
}

pub fn growth(table: &Table) -> Result {
    let (small, large) = (whole_world(3000)?, whole_world(30_000)?);
    for (index, work) in
        ["Saving", "Loading", "Reading and running a scenario of"].into_iter().enumerate()
    {
        let (small, large) = (small[index], large[index]);
        let measured = format!("{}; {:.1}× the time for 3,000", time(large), large / small);
        table.row(
            &format!("{work} 30,000 busy robots"),
            &measured,
            "not quadratic: under 30×",
            large / small < 30.0,
        );
    }
    Ok(())
}
