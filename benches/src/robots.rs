//! Robots: beside a per-tick loop, at scale, at rest, and within a frame.

use haulcraft::{Economy, JobState, Position, Space};

use crate::scene::{self, ERRAND, Layout, Scene};
use crate::table::{Table, time};
use crate::timing::{Ticks, each, same, timed};
use crate::{Result, per_tick_loop, through_c};

const MINUTE: u64 = 3600;

pub fn beside_a_loop(table: &Table) -> Result {
    for (work, busy_one_in, times) in
        [("10,000 busy robots, one minute", 1, 3.0), ("The same, nine in ten idle", 10, 20.0)]
    {
        let layout = Layout { robots: 10_000, busy_one_in };
        let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
        for round in 0..3 {
            table.progress(round, 3);
            let (mut scene, mut peer) = (Scene::new(layout)?, per_tick_loop::World::new(layout));
            scene.warm_up()?;
            (0..ERRAND).for_each(|tick| peer.tick(tick));
            let (seconds, result) =
                timed(|| (ERRAND..ERRAND + MINUTE).try_for_each(|tick| scene.tick(tick)));
            result?;
            ours = ours.min(seconds);
            theirs =
                theirs.min(timed(|| (ERRAND..ERRAND + MINUTE).for_each(|tick| peer.tick(tick))).0);
            same(scene.stock()?, peer.stock())?;
        }
        table.ratio(work, ours, ("a per-tick loop", theirs), times);
    }
    Ok(())
}

/// Half a minute of a scene that is under way.
pub fn play(table: &Table, scene: &mut Scene) -> Result<Ticks> {
    scene.warm_up()?;
    let ticks = Ticks::of(MINUTE / 2, |tick| {
        table.progress(tick, MINUTE / 2);
        scene.tick(ERRAND + tick)
    })?;
    scene.economy.audit()?;
    Ok(ticks)
}

pub fn scale(table: &Table) -> Result {
    let delivery = |robots: u64| -> Result<f64> {
        let mut scene = Scene::new(Layout::busy(robots))?;
        scene.warm_up()?;
        let before = scene.deliveries();
        let (seconds, result) =
            timed(|| (ERRAND..6 * ERRAND).try_for_each(|tick| scene.tick(tick)));
        result.and(same(scene.deliveries() - before, 5 * robots))?;
        Ok(seconds / (5 * robots) as f64)
    };
    table.ratio(
        "A delivery among 100,000 robots",
        delivery(100_000)?,
        ("one among 1,000", delivery(1000)?),
        0.5,
    );
    Ok(())
}

pub fn idle(table: &Table) -> Result {
    let mut scene = Scene::new(Layout::busy(100_000))?;
    let stone = scene.economy.content().item_id("stone")?;
    for index in 0..1_000_000 {
        table.progress(index, 1_000_000);
        let [x, y] = scene.layout.home(index / 10);
        scene.economy.spawn(Position::new([x + (index % 10) as f64, y + 3.0])?, stone)?;
    }
    scene.economy.advance(60);
    scene.economy.for_each_event(|_, _| {});
    let tick = |economy: &mut Economy| {
        each(1_000_000, |_| Ok(std::hint::black_box(&mut *economy).advance(1).work()))
    };
    let ((full, work), (empty, no_work)) =
        (tick(&mut scene.economy)?, tick(&mut scene::economy()?)?);
    same(work, no_work)?;
    table.ratio(
        "A tick of 100,000 idle robots, 100,000 chests and 1,000,000 unstorable stacks",
        full,
        ("an empty world", empty),
        0.5,
    );
    Ok(())
}

fn in_a_frame(table: &Table, work: &str, benches: u64) -> Result<Scene> {
    let mut scene = Scene::new(Layout::busy(100_000))?;
    scene.add_benches(benches)?;
    let ticks = play(table, &mut scene)?;
    same(
        scene.economy.jobs().filter(|job| job.state() == JobState::Running).count() as u64,
        benches,
    )?;
    let (mean, slow) = (ticks.mean(), ticks.percentile(99));
    let measured = format!("mean tick {}, 99th percentile {}", time(mean), time(slow));
    table.row(work, &measured, "under 1 ms and 4 ms", mean < 1e-3 && slow < 4e-3);
    Ok(scene)
}

pub fn frame(table: &Table) -> Result {
    in_a_frame(table, "100,000 busy robots", 0)?;
    let scene = in_a_frame(table, "100,000 busy robots and 10,000 running benches", 10_000)?;

    let mut drawn = Vec::new();
    let (seconds, _) = each(10, |_| {
        drawn.clear();
        drawn.extend(
            scene.economy.robots().map(|robot| robot.at_fraction(0.5).to_array().map(|c| c as f32)),
        );
        Ok(std::hint::black_box(&drawn).len() as u64)
    })?;
    let one_by_one = drawn.clone();
    let (in_bulk, _) = each(10, |_| {
        drawn.clear();
        drawn.extend(scene.economy.robot_positions(Space::MAIN, 0.5).map(|(_, at)| at));
        Ok(std::hint::black_box(&drawn).len() as u64)
    })?;
    let errors = drawn.as_flattened().iter().zip(one_by_one.as_flattened());
    same((drawn.len(), errors.filter(|(a, b)| (*a - *b).abs() > 0.002).count()), (100_000, 0))?;
    let (in_c, places) = through_c::positions(&scene.economy)?;
    same(places, scene.economy.robot_positions(Space::MAIN, 0.0).map(|(_, at)| at).collect())?;
    let measured = format!(
        "{} in Rust and {} through C; {} one by one",
        time(in_bulk),
        time(in_c),
        time(seconds)
    );
    let met = in_bulk.max(in_c) < 1e-3;
    table.row("Reading those 100,000 robots' positions", &measured, "under 1 ms", met);
    Ok(())
}
