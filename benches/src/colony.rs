//! A colony of 200 colonists, 2,000 ranked stores and 300 staffed benches, on 200 × 200 units.

use std::fmt::Write;

use haulcraft::{Amount, Bench, Container, Content, Economy, Robot, Role, StockOrder};

use crate::Result;
use crate::shared_base::spot;
use crate::table::{Table, time};
use crate::timing::{Ticks, timed};

/// Each trade has a raw item that perishes, a good made of that, and a station for each.
const TRADES: u64 = 20;
/// Ten minutes.
const TICKS: u64 = 36_000;

fn place(index: u64, series: u64) -> [f64; 2] {
    spot(index, series).map(|coordinate| coordinate * 2.0)
}

fn content() -> Result<Content> {
    let mut text = "crafting = { oldest_first = true, escrow_ages = true }
        items.rot = { stack = 50 }
        [robot_kinds.colonist]
        radius = 80
        speed = 4
        slots = 3
        max_weight = 40
        mixed = true
        shortest_trip = true
        pickup_seconds = 0.5
        store_seconds = 0.5\n"
        .to_owned();
    for n in 0..TRADES {
        let spoils = "spoils = { seconds = 900, into = 'rot' }";
        writeln!(text, "[items.raw{n}]\nstack = 20\nweight = 1\ntags = 'raw'\n{spoils}")?;
        writeln!(text, "[items.good{n}]\nstack = 10\nweight = 2\ntags = 'good'")?;
        writeln!(text, "[recipes.raw{n}]\nstation = 'field'\nseconds = 10\noutputs = '4 raw{n}'")?;
        let next = (n + 1) % TRADES;
        writeln!(text, "[recipes.good{n}]\nstation = 'shop'\nseconds = 8\noutputs = 'good{n}'")?;
        writeln!(text, "inputs = ['2 raw{n}', 'raw{next}']")?;
    }
    Ok(Content::from_toml(&text)?)
}

/// Its dumps start with goods that belong elsewhere, so it begins with a backlog to move up.
fn colony() -> Result<Economy> {
    let mut economy = Economy::new(content()?);
    economy.subscribe([]);
    for index in 0..2000 {
        let store = Container::new().at(place(index, 0)).role(Role::Storage).slots(2);
        let raw = Amount::of(format!("raw{}", index / 4 % TRADES)).count(20);
        economy.spawn_container(match index % 4 {
            0 => store.rank(-1).holds([raw]),
            1 => store.rank(2).accepts("#raw").spoil_rate(0.1),
            2 => store.rank(1).accepts("#good"),
            _ => store.rank(0),
        })?;
    }
    for index in 0..300 {
        let (station, made) = if index % 3 == 0 { ("field", "raw") } else { ("shop", "good") };
        let input = Container::new().slots(4).refill_below(0.5);
        let bench = Bench::new().at(place(index, 1)).station(station).staffed(true).input(input);
        let bench =
            economy.spawn_bench(bench.output(Container::new().slots(2).role(Role::Outlet)))?;
        let order = StockOrder::of(format!("{made}{}", index / 3 % TRADES), 600);
        economy.keep(bench, order.within(80.0).resume_at(500).supply(4))?;
    }
    for index in 0..200 {
        let works = if index % 3 == 0 { "field" } else { "shop" };
        // With `index` itself, every home would lie at the same offset from a bench.
        let home = place(index * index, 2);
        economy.spawn_robot(Robot::new().kind("colonist").works(works).at(home))?;
    }
    Ok(economy)
}

pub fn run(table: &Table) -> Result {
    let mut economy = colony()?;
    // Every order and every colonist looks for its first work at once.
    let (start, _) = timed(|| economy.advance(0));
    let ticks = Ticks::of(TICKS, |tick| {
        table.progress(tick, TICKS);
        economy.advance(1);
        Ok(())
    })?;
    economy.audit()?;
    let deliveries: u64 = economy.robots().map(|robot| robot.deliveries()).sum();
    let goods = (0..TRADES).map(|n| economy.total(format!("good{n}").as_str()));
    let goods = goods.sum::<haulcraft::Result<u64>>()?;
    if goods == 0 {
        return Err("the colony made nothing".into());
    }
    let (mean, worst) = (ticks.mean(), ticks.percentile(100));
    let measured = format!(
        "mean tick {}, worst {}; {deliveries} deliveries and {goods} goods in ten minutes, after {} to start it",
        time(mean),
        time(worst),
        time(start),
    );
    let work = "A colony: 200 colonists, 2,000 stores, 300 staffed benches";
    table.row(work, &measured, "mean under 0.1 ms, none over 4 ms", mean < 1e-4 && worst < 4e-3);
    Ok(())
}
