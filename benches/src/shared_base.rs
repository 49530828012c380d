//! One base of 100 × 100 units and 1,000 kinds of item, all of which every robot reaches.

use std::fmt::Write;

use haulcraft::{
    Amount, Bench, Container, ContainerId, Content, Economy, Position, Robot, Role, StockOrder,
};

use crate::Result;
use crate::table::{Table, time};
use crate::timing::{Ticks, each};

const KINDS: u64 = 1000;
const FRAME: f64 = 1.0 / 60.0;
/// Ten seconds.
const TICKS: u64 = 600;
const ROUNDS: u32 = 5;

/// What is done to a base halfway through its run.
type Midway = Box<dyn Fn(&mut Economy) -> Result>;

pub fn run(table: &Table) -> Result {
    row(
        table,
        "all stores full and as many stacks on the floor, then ten stores emptied",
        full_stores,
    )?;
    row(
        table,
        "benches on supplied orders, nine in ten of which nothing can supply; a depot for each supplied kind",
        |economy, size| hungry_benches(economy, size, KINDS),
    )?;
    row(table, "the same, with a depot for each supplied bench", |economy, size| {
        hungry_benches(economy, size, size)
    })?;
    row(table, "ground stacks that each have their own data, and one chest", marked_stacks)?;
    one_chest(table)
}

fn row(table: &Table, work: &str, build: fn(&mut Economy, u64) -> Result<Midway>) -> Result {
    // The sizes take turns, so that a slow spell of the machine does not fall on one alone.
    let mut quickest = [play(1000, build)?, play(10_000, build)?];
    for _ in 1..ROUNDS {
        // A run that follows a large one pays for the heap which that has left, so the small one
        // is played thrice.
        for (size, place) in [(1000, 0), (1000, 0), (1000, 0), (10_000, 1)] {
            let (run, best) = (play(size, build)?, &mut quickest[place]);
            if run.0.total() < best.0.total() {
                *best = run;
            }
        }
    }
    let [(small, few), (large, many)] = quickest;
    let (worst, growth) = (small.percentile(100), large.total() / small.total());
    let measured = format!(
        "worst tick {} at 1,000; ten seconds take {} for {few} deliveries, and {growth:.0}× that at 10,000 for {many}",
        time(worst),
        time(small.total()),
    );
    let met = worst < FRAME && growth <= 20.0;
    table.row(&format!("One shared base: {work}"), &measured, "inside a frame; at most 20×", met);
    Ok(())
}

/// The times of the ticks, and how many deliveries there were.
fn play(size: u64, build: fn(&mut Economy, u64) -> Result<Midway>) -> Result<(Ticks, u64)> {
    let mut economy = economy()?;
    let midway = build(&mut economy, size)?;
    for robot in 0..size / 10 {
        economy.spawn_robot(Robot::new().kind("hauler").at(spot(robot, 3)))?;
    }
    let ticks = Ticks::of(TICKS, |tick| {
        if tick == TICKS / 10 {
            midway(&mut economy)?;
        }
        economy.advance(1);
        Ok(())
    })?;
    economy.audit()?;
    match economy.robots().map(|robot| robot.deliveries()).sum() {
        0 => Err("no robot delivered anything".into()),
        deliveries => Ok((ticks, deliveries)),
    }
}

fn economy() -> Result<Economy> {
    let mut content = "robot_kinds.hauler = { radius = 150, speed = 30 }\n".to_owned();
    for kind in 0..KINDS {
        writeln!(content, "items.part{kind} = {{ stack = 10 }}\nitems.good{kind} = {{}}")?;
        writeln!(
            content,
            "recipes.good{kind} = {{ seconds = 2, inputs = '2 part{kind}', outputs = 'good{kind}' }}"
        )?;
    }
    let mut economy = Economy::new(Content::from_toml(&content)?);
    economy.subscribe([]);
    Ok(economy)
}

/// Points that cover the base evenly, and differently for each `series`.
pub fn spot(index: u64, series: u64) -> [f64; 2] {
    [0.754_877_666, 0.569_840_291].map(|step| ((index * 4 + series) as f64 * step).fract() * 100.0)
}

fn parts(kind: u64, count: u64) -> Amount {
    Amount::of(format!("part{}", kind % KINDS)).count(count)
}

fn full_stores(economy: &mut Economy, size: u64) -> Result<Midway> {
    let mut stores: Vec<ContainerId> = Vec::new();
    for index in 0..size {
        let store = Container::new().at(spot(index, 0)).role(Role::Storage).slots(4);
        stores.push(economy.spawn_container(store.holds([parts(index, 40)]))?);
        economy.spawn(Position::new(spot(index, 1))?, parts(index * 7, 10))?;
    }
    Ok(Box::new(move |economy| {
        Ok((0..10)
            .try_for_each(|index| economy.remove(stores[index as usize], parts(index, 40)))?)
    }))
}

/// The first `stocked` benches bring a depot each, if they are supplied. All the depots together
/// hold as much, however many they are. With more of them trips are shorter, so more is delivered.
fn hungry_benches(economy: &mut Economy, size: u64, stocked: u64) -> Result<Midway> {
    let stacks = 10 * size / stocked;
    for index in 0..size {
        let (input, output) = (Container::new().slots(2), Container::new().slots(2));
        let bench =
            economy.spawn_bench(Bench::new().at(spot(index, 0)).input(input).output(output))?;
        economy.keep(bench, StockOrder::of(format!("good{}", index % KINDS), 50).supply(2))?;
        if index < stocked && index % KINDS < KINDS / 10 {
            let depot =
                Container::new().at(spot(index, 1)).role(Role::Provider).slots(stacks as u32);
            economy.spawn_container(depot.holds([parts(index, 10 * stacks)]))?;
        }
    }
    Ok(Box::new(|_| Ok(())))
}

fn marked_stacks(economy: &mut Economy, size: u64) -> Result<Midway> {
    economy
        .spawn_container(Container::new().at([50, 50]).role(Role::Storage).slots(size as u32))?;
    for index in 0..size {
        economy.spawn(Position::new(spot(index, 1))?, parts(0, 1).data("serial", index as i64))?;
    }
    Ok(Box::new(|_| Ok(())))
}

/// A change to a chest that very many orders take from, in an item that none of them waits for.
fn one_chest(table: &Table) -> Result {
    let [few, many] = [10, 10_000].map(|orders| -> Result<f64> {
        let mut economy = economy()?;
        let chest = economy.spawn_container(Container::new().role(Role::Private).slots(100))?;
        economy.spawn_robot(Robot::new().kind("hauler"))?;
        for index in 0..orders {
            let bench = Bench::new().at(spot(index, 0)).input(chest).output(Container::new());
            let bench = economy.spawn_bench(bench)?;
            economy
                .keep(bench, StockOrder::of(format!("good{}", index % (KINDS - 1)), 5).supply(1))?;
        }
        economy.advance(1);
        let other = economy.content().item(format!("part{}", KINDS - 1))?.id();
        let (seconds, _) = each(2000, |call| {
            if call % 2 == 0 { economy.add(chest, other) } else { economy.remove(chest, other) }?;
            Ok(economy.advance(1).ticks())
        })?;
        Ok(seconds)
    });
    let (few, many) = (few?, many?);
    let measured = format!("{}; {:.1}× the time with 10 orders", time(many), many / few);
    table.row(
        "A change to a chest that 10,000 orders take from",
        &measured,
        "within 2×",
        many < 2.0 * few,
    );
    Ok(())
}
