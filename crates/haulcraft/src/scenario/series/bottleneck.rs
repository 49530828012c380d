//! Naming what holds an economy back.

use std::fmt;

use serde::Serialize;

use super::trace::Trace;
use super::{Activity, Series, Usage};
use crate::base::Name;

/// Busy for this share of the time, a bench or the fleet sets the pace.
const SATURATED: f64 = 0.8;
/// Within this share of the busiest bench, another is as busy.
const TIE: f64 = 0.03;
/// Stopped for this share of the time, it matters more than whatever is busy elsewhere.
const DOWN: f64 = 0.5;
/// Held up for less than this share of the time, it is not worth naming.
const HELD_UP: f64 = 0.2;
/// If this share of what is made stays unused, and at least this many, it piles up.
const SURPLUS: f64 = 0.5;
const PILE: u64 = 10;

/// What holds an economy back. It is shown as its [`message`](Self::message).
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Bottleneck {
    name: Name,
    #[serde(rename = "fleet")]
    is_fleet: bool,
    activity: Activity,
    share: f64,
    message: String,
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
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Bottleneck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Series {
    /// What held the economy back over the whole series, if anything did.
    ///
    /// It is the first of: a bench or fleet that is stopped half of the time; the bench whose supply
    /// ran out, if that ended the work; the busiest on which the end products wait, if it is busy
    /// 80% of the time; one that is stopped or starved 20% of the time; the busiest without stock
    /// orders, if 80%; one that is blocked 20% of the time.
    pub fn bottleneck(&self) -> Option<Bottleneck> {
        let worst = |activity, least: f64, matters: &dyn Fn(&Usage) -> bool, with_fleet: bool| {
            let benches = self.benches().filter(|bench| matters(bench));
            let benches = benches.map(|bench| self.of_bench(bench, activity));
            let fleet = if with_fleet { self.of_fleet(activity) } else { None };
            let all = benches.chain(fleet);
            all.filter(|each| each.share >= least).max_by(|a, b| a.share.total_cmp(&b.share))
        };
        let trace = Trace::new(self);
        let limiting = trace.limiting_benches();
        let holds_up =
            |bench: &Usage| limiting.contains(bench.name()) && !self.makes_surplus(bench);
        let has_no_orders = |bench: &Usage| bench.recipes().next().is_none();
        let waits = [Activity::Starved, Activity::Blocked, Activity::Stopped];
        let any_waits =
            self.benches().any(|bench| waits.iter().any(|a| bench.share(*a) >= HELD_UP));
        let mut found = worst(Activity::Stopped, DOWN, &|_| true, true)
            .or_else(|| trace.exhaustion().map(|(bench, item)| self.run_out(bench, item)))
            .or_else(|| worst(Activity::Busy, SATURATED, &holds_up, any_waits))
            .or_else(|| worst(Activity::Stopped, HELD_UP, &|_| true, true))
            .or_else(|| if trace.is_satisfied() { None } else { self.first_starved() })
            .or_else(|| worst(Activity::Busy, SATURATED, &has_no_orders, true))
            .or_else(|| worst(Activity::Blocked, HELD_UP, &|_| true, true))?;
        if found.activity == Activity::Busy && !found.is_fleet {
            // An order shows only the first item that it lacks, so any bench may be the next limit.
            let mut others =
                self.benches().filter(|it| *it.name() != found.name && !self.makes_surplus(it));
            if trace.is_satisfied() {
                found.message +=
                    " Every order was met, so that would finish sooner and make no more.";
            } else if let Some(other) =
                others.find(|it| it.share(Activity::Busy) >= found.share - TIE)
            {
                found.message += &format!(" {} is as busy, so it may take both.", other.name());
            }
        }
        Some(found)
    }

    fn run_out(&self, bench: &Usage, item: &Name) -> Bottleneck {
        let (name, activity) = (bench.name().clone(), Activity::Starved);
        let (share, item) = (bench.share(activity), self.content.title_of(item));
        let message = match share >= HELD_UP {
            true => format!("{name} is starved of {item} {}. The supply has run out.", time(share)),
            false => format!(
                "{name} has run out of {item}, so no quicker bench would make more of what needs it."
            ),
        };
        Bottleneck { name, is_fleet: false, activity, share, message }
    }

    /// Whether another bench is starved of something that this one makes.
    fn is_awaited(&self, bench: &Usage) -> bool {
        let others = self.benches().filter(|other| other.name() != bench.name());
        let mut starved = others.filter(|other| other.share(Activity::Starved) >= HELD_UP);
        starved.any(|other| other.subject(Activity::Starved).is_some_and(|item| bench.makes(item)))
    }

    /// Whether the bench's main product has a use, and piles up all the same.
    fn makes_surplus(&self, bench: &Usage) -> bool {
        let product = bench.subject(Activity::Busy).and_then(|item| self.item(item));
        product.is_some_and(|stock| {
            let left = stock.made().saturating_sub(stock.used());
            let has_use = stock.used() > 0 || self.is_awaited(bench);
            has_use && left >= PILE && left as f64 >= SURPLUS * stock.made() as f64
        })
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
        let others = if bench.has_other_subjects(activity) { " and other items" } else { "" };
        let title = self.content.title_of(subject);
        let message = match (activity, subject) {
            (Activity::Busy, _) => format!(
                "{name} is busy making {title}{others} {time}. Add another such bench, or \
                 speed it up."
            ),
            (Activity::Starved, _) => {
                let shortage = self.cause(&name).unwrap_or_else(|| self.shortage(bench, subject));
                format!("{name} is starved of {title}{others} {time}. {shortage}")
            }
            (Activity::Blocked, _) => format!(
                "{name} is blocked {time}, with no room for its {title}{others}. Empty its \
                 output sooner, or make it larger."
            ),
            (_, "no_fuel") => format!("{name} has no fuel {time}. Bring it more."),
            (_, "no_worker") => {
                format!("{name} has no worker {time}. Add a robot that `works` its station.")
            }
            (_, "no_power") => format!("{name} has no power {time}. Its speed is 0."),
            _ => format!("{name} is stopped {time}, as {subject}."),
        };
        Bottleneck { name, is_fleet: false, activity, share, message }
    }

    fn shortage(&self, bench: &Usage, item: &str) -> String {
        let has_spare = |supplier: &Usage| {
            supplier.share(Activity::Stocked) + supplier.share(Activity::Blocked) >= HELD_UP
                || self.makes_surplus(supplier)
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
        let message = match activity {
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
        Some(Bottleneck { name: fleet.name().clone(), is_fleet: true, activity, share, message })
    }
}

fn time(share: f64) -> String {
    format!("{:.0}% of the time", 100.0 * share)
}
