//! What is drawn every frame, as rows of numbers. `../../src/layers.ts` names the columns.

use std::collections::BTreeSet;

use haulcraft::{BenchView, ContainerView, Economy, JobState, Position, RobotStatus, RobotView};
use wasm_bindgen::prelude::wasm_bindgen;

/// Stands for no item, and for no health.
const NONE: f64 = -1.0;

/// A kind of row. Each begins with a handle.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Layer {
    /// x, y, home x, home y, radius, status, cargo item, fuel.
    Robots,
    /// From x, from y, to x, to y: one row for each leg that a robot has yet to walk.
    Legs,
    /// x, y, item, count.
    Ground,
    /// x, y, first item, count, share of slots in use.
    Containers,
    /// x, y, state, progress.
    Benches,
    /// x, y, share of health.
    Actors,
    /// x, y, radius, whether it is gone.
    Pickups,
}

pub fn rows(economy: &Economy, layer: Layer, space: Option<&str>, fraction: f64) -> Vec<f64> {
    let fraction = if fraction.is_nan() { 0.0 } else { fraction.clamp(0.0, 1.0) };
    let is_here = |at: Position| economy.space_name(at.space()).map(|name| name.as_str()) == space;
    let mut rows = Vec::new();
    let mut row = |id: u64, at: Position, rest: &[f64]| {
        if is_here(at) {
            let [x, y, _] = at.to_array();
            rows.extend([id as f64, x, y]);
            rows.extend(rest);
        }
    };
    match layer {
        Layer::Robots => economy.robots().for_each(|it| {
            row(it.id().to_bits(), it.at_fraction(fraction), &robot(economy, it));
        }),
        Layer::Legs => economy.robots().for_each(|it| {
            let mut from = it.at_fraction(fraction);
            for to in corners_ahead(it, from) {
                row(it.id().to_bits(), from, &to.to_array()[..2]);
                from = to;
            }
        }),
        Layer::Ground => economy.ground().for_each(|it| {
            let stack = [it.stack().item().index() as f64, it.stack().count() as f64];
            row(it.id().to_bits(), it.at(), &stack);
        }),
        Layer::Containers => economy.containers().filter(stands_alone).for_each(|it| {
            row(it.id().to_bits(), it.at(), &container(it));
        }),
        Layer::Benches => economy.benches().for_each(|it| {
            row(it.id().to_bits(), it.at(), &bench(economy, it));
        }),
        Layer::Actors => economy.actors().for_each(|it| {
            let health = it.health().zip(it.max_health());
            let share = health.map(|(now, most)| now.to_f64() / most.to_f64().max(f64::EPSILON));
            row(it.id().to_bits(), it.at(), &[share.unwrap_or(NONE)]);
        }),
        Layer::Pickups => economy.pickups().for_each(|it| {
            row(it.id().to_bits(), it.at(), &[it.radius(), f64::from(it.is_gone())]);
        }),
    }
    rows
}

pub fn spaces(economy: &Economy) -> Vec<String> {
    let places = (economy.containers().map(|it| it.at()))
        .chain(economy.ground().map(|it| it.at()))
        .chain(economy.benches().map(|it| it.at()))
        .chain(economy.actors().map(|it| it.at()))
        .chain(economy.pickups().map(|it| it.at()));
    let mut names = BTreeSet::new();
    names.extend(places.filter_map(|at| economy.space_name(at.space())));
    names.into_iter().map(ToString::to_string).collect()
}

/// Whether it is a chest in the world, and not a part of something else or a bag.
fn stands_alone(container: &ContainerView<'_>) -> bool {
    container.owner().is_none()
}

fn robot(economy: &Economy, robot: RobotView<'_>) -> [f64; 6] {
    let [home_x, home_y, _] = robot.home().to_array();
    let status = match robot.status() {
        RobotStatus::Working => 1.0,
        RobotStatus::Charging => 2.0,
        RobotStatus::Broken => 3.0,
        RobotStatus::Carried => 4.0,
        _ => 0.0,
    };
    let load = economy.container(robot.cargo()).ok().and_then(|cargo| cargo.stacks().next());
    let item = load.map_or(NONE, |(_, stack)| stack.item().index() as f64);
    [home_x, home_y, robot.radius(), status, item, robot.fuel_fraction()]
}

/// The corners of its walk from the end of the leg that it is on.
fn corners_ahead(robot: RobotView<'_>, at: Position) -> impl Iterator<Item = Position> {
    robot.walk().into_iter().flat_map(move |walk| {
        let apart = |a: Position, b: Position| a.distance(b).unwrap_or(0.0);
        let detours = walk.path().zip(walk.path().skip(1));
        let detours = detours.map(|(from, to)| apart(from, at) + apart(at, to) - apart(from, to));
        let leg = detours.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        walk.path().skip(leg.map_or(0, |(index, _)| index + 1))
    })
}

fn container(container: ContainerView<'_>) -> [f64; 3] {
    let (mut first, mut count, mut cells) = (None, 0, 0);
    for (_, stack) in container.stacks() {
        first.get_or_insert(stack.item().index() as f64);
        count += stack.count();
        let is_shaped = container.grid().is_some();
        cells += if is_shaped { container.content()[stack.item()].cells(0).len() } else { 1 };
    }
    [first.unwrap_or(NONE), count as f64, cells as f64 / f64::from(container.slots().max(1))]
}

/// The state and progress of its first running job, or else of its first job.
fn bench(economy: &Economy, bench: BenchView<'_>) -> [f64; 2] {
    let job = economy.jobs_of(bench.id()).min_by_key(|job| job.state() != JobState::Running);
    job.map_or([0.0; 2], |job| match job.state() {
        JobState::Running => [1.0, job.progress()],
        JobState::Blocked => [2.0, job.progress()],
        _ => [3.0, job.progress()],
    })
}
