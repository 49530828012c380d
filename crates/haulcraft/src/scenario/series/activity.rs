//! What a bench or a robot is doing at one moment.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::base::{Cause, ErrorCode, Name};
use crate::content::Selection;
use crate::crafting::{BenchView, Craft, StockOrder};
use crate::economy::Economy;
use crate::world::events::{JobState, RobotStatus};

/// What a bench or a robot spends time on. It is shown and serialised as a word, such as `busy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Activity {
    /// A bench runs at least one job, or a robot is on an errand.
    Busy,
    /// A bench's stock order lacks an input or a tool.
    Starved,
    /// A bench has nowhere to put its output.
    Blocked,
    /// A bench has no fuel or power or is refused for another cause, or a robot is out of fuel.
    Stopped,
    /// A robot is charging.
    Charging,
    /// A bench has made all that its stock orders ask for.
    Stocked,
    /// It has nothing to do, or is paused, carried or waiting under a cap.
    Idle,
}

impl Activity {
    /// Every activity.
    pub const ALL: &[Self] = &[
        Self::Busy,
        Self::Starved,
        Self::Blocked,
        Self::Stopped,
        Self::Charging,
        Self::Stocked,
        Self::Idle,
    ];

    /// Its word.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Busy => "busy",
            Self::Starved => "starved",
            Self::Blocked => "blocked",
            Self::Stopped => "stopped",
            Self::Charging => "charging",
            Self::Stocked => "stocked",
            Self::Idle => "idle",
        }
    }

    pub(super) fn of_robot(status: RobotStatus) -> Self {
        match status {
            RobotStatus::Working => Self::Busy,
            RobotStatus::Charging => Self::Charging,
            RobotStatus::Broken => Self::Stopped,
            RobotStatus::Idle | RobotStatus::Carried => Self::Idle,
        }
    }
}

impl fmt::Display for Activity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Serialize for Activity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// An activity and its subject: the item that is made, lacked or has no room, or why it stopped.
pub(super) type Doing = (Activity, Name);

/// Of all that the bench's jobs and orders do, the first in the order of [`Activity`]; and by
/// recipe, what each of its orders does. An order whose job waits for the bench is busy.
pub(super) fn of_bench(economy: &Economy, bench: BenchView<'_>) -> (Doing, Vec<(Name, Doing)>) {
    let jobs = Vec::from_iter(bench.jobs().into_iter().filter_map(|job| economy.job(job).ok()));
    let of_jobs = jobs.iter().map(|job| {
        let product = product(economy, job.recipe());
        match (job.state(), job.reason()) {
            (JobState::Running, _) => (Activity::Busy, product),
            (JobState::Blocked, Some(code)) => held_up(code, product),
            _ => (Activity::Idle, Name::default()),
        }
    });
    let orders = Vec::from_iter(bench.orders().map(|order| {
        let doing = match jobs.iter().any(|job| job.recipe() == order.recipe()) {
            true => (Activity::Busy, Name::default()),
            false => of_order(economy, bench, order, jobs.is_empty()),
        };
        (order.recipe().clone(), doing)
    }));
    let of_orders = || orders.iter().map(|(_, doing)| doing).min().cloned();
    (of_jobs.min().or_else(of_orders).unwrap_or((Activity::Idle, Name::default())), orders)
}

/// Other causes than a missing input take a preflight, which is made only if `is_thorough`.
fn of_order(
    economy: &Economy,
    bench: BenchView<'_>,
    order: &StockOrder,
    is_thorough: bool,
) -> Doing {
    let content = economy.content();
    let product = product(economy, order.recipe());
    if bench.is_met(order.recipe()) {
        return (Activity::Stocked, product);
    }
    let Some(own) = bench.order(order.recipe()) else { return (Activity::Idle, Name::default()) };
    if !is_thorough {
        let input = bench.input().and_then(|id| economy.container(id).ok());
        let lacks = |line: &&Selection| {
            input.is_some_and(|it| it.count(*line).is_ok_and(|held| held < line.count))
        };
        return match own.lines.iter().flat_map(|lines| lines.iter()).find(lacks) {
            Some(line) => (Activity::Starved, line.label(content)),
            None => (Activity::Idle, Name::default()),
        };
    }
    let preflight = economy.preflight(None, &Craft::clone(&own.unit).bench(bench.id()));
    let refusal = preflight.map_or_else(Some, |preflight| preflight.refusal);
    match refusal.as_ref().map(|error| (error.cause(), error.code())) {
        Some((Cause::MissingItems { item, .. } | Cause::MissingTool { item, .. }, _)) => {
            (Activity::Starved, item.clone())
        }
        Some((_, code)) => held_up(code, product),
        None => (Activity::Idle, Name::default()),
    }
}

fn held_up(code: ErrorCode, product: Name) -> Doing {
    use ErrorCode::{NoSpace, NotAccepted, OverLimit, TooHeavy, UnknownContainer};
    match code {
        NoSpace | NotAccepted | OverLimit | TooHeavy | UnknownContainer => {
            (Activity::Blocked, product)
        }
        _ => (Activity::Stopped, code.as_str().into()),
    }
}

/// The recipe's first output, or else its own name.
fn product(economy: &Economy, recipe: &Name) -> Name {
    let content = economy.content();
    let first = content.recipe(recipe).ok().and_then(|recipe| recipe.outputs().first());
    first.map_or(recipe, |output| content[output.item()].name()).clone()
}
