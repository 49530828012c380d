//! Naming what holds an economy back.

use std::fmt;

use serde::Serialize;

use super::{Activity, Series, Usage};
use crate::base::Name;

/// Busy for this share of the time, a bench or the fleet sets the pace.
const SATURATED: f64 = 0.8;
/// Stopped for this share of the time, it matters more than whatever is busy elsewhere.
const DOWN: f64 = 0.5;
/// Held up for less than this share of the time, it is not worth naming.
const HELD_UP: f64 = 0.2;

/// What holds an economy back. It is shown as its [`reason`](Self::reason).
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Bottleneck {
    name: Name,
    is_fleet: bool,
    activity: Activity,
    share: f64,
    reason: String,
}

impl Bottleneck {
    /// A bench's name, or `robots`.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Whether it is the robots, and not a bench.
    pub fn is_fleet(&self) -> bool {
        self.is_fleet
    }

    /// What it does too much of.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// For what share of the time, from 0 to 1. Robots that charge count as busy.
    pub fn share(&self) -> f64 {
        self.share
    }

    /// What is wrong and what would help, in a sentence or two.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for Bottleneck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl Series {
    /// What held the economy back over the whole series, if anything did.
    ///
    /// It is the first of: a bench or fleet that is stopped half of the time; the busiest, if it
    /// is busy 80% of the time; one that is starved, blocked or stopped 20% of the time.
    pub fn bottleneck(&self) -> Option<Bottleneck> {
        let worst = |activity, least: f64| {
            let benches = self.benches().map(|bench| self.of_bench(bench, activity));
            let all = benches.chain(self.of_fleet(activity)).filter(|each| each.share >= least);
            all.max_by(|a, b| a.share.total_cmp(&b.share))
        };
        worst(Activity::Stopped, DOWN)
            .or_else(|| worst(Activity::Busy, SATURATED))
            .or_else(|| worst(Activity::Stopped, HELD_UP))
            .or_else(|| self.first_starved())
            .or_else(|| worst(Activity::Blocked, HELD_UP))
    }

    /// A bench that starves because its supplier does is a symptom, so the supplier comes first.
    fn first_starved(&self) -> Option<Bottleneck> {
        let starves = |bench: &&Usage| bench.share(Activity::Starved) >= HELD_UP;
        let rank = |bench: &Usage| {
            let is_first = !self.supplier(bench).is_some_and(|supplier| starves(&supplier));
            // A supplier that never got to work is not known as one, but its product never existed.
            let lacks = bench.subject(Activity::Starved).and_then(|item| self.item(item));
            let has_existed = lacks.is_some();
            (is_first, has_existed, bench.share(Activity::Starved).to_bits())
        };
        let first = self.benches().filter(starves).max_by_key(|bench| rank(bench))?;
        Some(self.of_bench(first, Activity::Starved))
    }

    /// The bench that makes what this one lacks.
    fn supplier(&self, bench: &Usage) -> Option<&Usage> {
        let item = bench.subject(Activity::Starved)?;
        self.benches().find(|other| other.name() != bench.name() && other.makes(item))
    }

    fn of_bench(&self, bench: &Usage, activity: Activity) -> Bottleneck {
        let (name, share) = (bench.name().clone(), bench.share(activity));
        let (time, subject) = (time(share), bench.subject(activity).map_or("items", Name::as_str));
        let reason = match (activity, subject) {
            (Activity::Busy, _) => format!(
                "{name} is busy making {subject} {time}. Add another such bench, or speed it up."
            ),
            (Activity::Starved, _) => {
                format!("{name} is starved of {subject} {time}. {}", self.shortage(bench, subject))
            }
            (Activity::Blocked, _) => format!(
                "{name} is blocked {time}, with no room for its {subject}. Empty its output \
                 sooner, or make it larger."
            ),
            (_, "no_fuel") => format!("{name} has no fuel {time}. Bring it more."),
            (_, "no_power") => format!("{name} has no power {time}. Its speed is 0."),
            _ => format!("{name} is stopped {time}, as {subject}."),
        };
        Bottleneck { name, is_fleet: false, activity, share, reason }
    }

    fn shortage(&self, bench: &Usage, item: &str) -> String {
        let has_spare = |supplier: &Usage| {
            supplier.share(Activity::Stocked) + supplier.share(Activity::Blocked) >= HELD_UP
        };
        match (self.supplier(bench), self.item(item).and_then(|stock| stock.total().last())) {
            (Some(supplier), _) if has_spare(supplier) => {
                format!("{} has some ready, but too little is brought over.", supplier.name())
            }
            (Some(supplier), _) => format!("{} makes too little.", supplier.name()),
            (None, Some(0)) => "The supply has run out.".into(),
            (None, Some(left)) => format!("Too little reaches it, with {left} in the world."),
            (None, None) => "Too little reaches it.".into(),
        }
    }

    fn of_fleet(&self, activity: Activity) -> Option<Bottleneck> {
        let fleet = self.fleet()?;
        let (mut share, charging) = (fleet.share(activity), fleet.share(Activity::Charging));
        let reason = match activity {
            Activity::Busy => {
                share += charging;
                let at = if charging > 0.0 { "working or charging" } else { "working" };
                format!(
                    "The robots are hardly ever idle: they are {at} {}. Add robots, or shorten \
                     their trips.",
                    time(share)
                )
            }
            Activity::Stopped => format!(
                "The robots are out of fuel {}. Repair them, or let them recharge.",
                time(share)
            ),
            _ => return None,
        };
        Some(Bottleneck { name: fleet.name().clone(), is_fleet: true, activity, share, reason })
    }
}

fn time(share: f64) -> String {
    format!("{:.0}% of the time", 100.0 * share)
}
