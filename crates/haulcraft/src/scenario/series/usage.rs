//! How a bench, a robot or the whole fleet spent its time.

use std::collections::BTreeMap;

use super::activity::{Doing, of_bench};
use super::{Activity, Series, keep, write};
use crate::base::{Name, SortedMap, Ticks};
use crate::economy::Economy;

/// The most subjects that one bench keeps a tally of.
const SUBJECTS: usize = 32;

/// A number for each activity.
type Tally = [u64; Activity::ALL.len()];

/// How a bench, a robot or the whole fleet spent its time.
#[derive(Clone, Debug)]
pub struct Usage {
    name: Name,
    /// How many were at each activity at the last look, and what a bench was at.
    present: Tally,
    doing: Vec<Doing>,
    /// By recipe, what each stock order was at, and the ticks so far that it lacked each item.
    orders: Vec<(Name, Doing)>,
    lacked: SortedMap<Name, SortedMap<Name, Ticks>>,
    /// Ticks so far, and as they stood at each point.
    spent: Tally,
    points: Vec<Tally>,
    subjects: BTreeMap<Doing, Ticks>,
}

impl Usage {
    pub(super) fn new(name: Name) -> Self {
        let (present, doing, orders, lacked, spent, points, subjects) = Default::default();
        Self { name, present, doing, orders, lacked, spent, points, subjects }
    }

    /// The name of the bench or robot.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// The share of all its time that went on an activity, from 0 to 1.
    pub fn share(&self, activity: Activity) -> f64 {
        share(&Tally::default(), &self.spent, activity)
    }

    /// That share from the point before to each point. It is 0 for every activity at the first
    /// point, and while the bench or robot did not exist.
    pub fn shares(&self, activity: Activity) -> Vec<f64> {
        let shares = self.points.windows(2).map(|pair| share(&pair[0], &pair[1], activity));
        std::iter::once(0.0).chain(shares).collect()
    }

    /// What a bench's activity was mostly about: the item that it made, lacked or had no room
    /// for, or the error code that stopped it.
    pub fn subject(&self, activity: Activity) -> Option<&Name> {
        let about = self.subjects.iter().filter(|((each, _), _)| *each == activity);
        let most = about.max_by_key(|(_, ticks)| **ticks).map(|((_, subject), _)| subject);
        most.filter(|subject| !subject.is_empty())
    }

    /// Whether the activity was about more than its `subject`.
    pub(super) fn has_other_subjects(&self, activity: Activity) -> bool {
        self.subjects.iter().filter(|((each, _), ticks)| *each == activity && **ticks > 0).count()
            > 1
    }

    /// Whether the bench was ever seen to make this item, or to have it ready.
    pub(super) fn makes(&self, item: &Name) -> bool {
        let making = [Activity::Busy, Activity::Blocked, Activity::Stocked];
        making.iter().any(|activity| self.subjects.contains_key(&(*activity, item.clone())))
    }

    /// The recipes that it has had stock orders for.
    pub(super) fn recipes(&self) -> impl Iterator<Item = &Name> {
        self.lacked.keys()
    }

    /// The items that an order lacked for at least this share of the time.
    pub(super) fn lacks(&self, recipe: &Name, least: f64) -> impl Iterator<Item = &Name> {
        let least = least * self.spent.iter().map(|ticks| *ticks as f64).sum::<f64>();
        let lacked = self.lacked.get(recipe).into_iter().flatten();
        lacked.filter(move |(_, ticks)| **ticks as f64 >= least).map(|(item, _)| item)
    }

    /// What an order was at, at the last look.
    pub(super) fn order_now(&self, recipe: &Name) -> Option<&Doing> {
        self.orders.iter().filter(|(own, _)| own == recipe).map(|(_, doing)| doing).min()
    }

    /// What a look at it costs.
    pub(super) fn size(&self) -> u64 {
        self.count().max(self.orders.len() as u64).max(1)
    }

    /// How many benches or robots it stood for at the last look.
    pub fn count(&self) -> u64 {
        self.present.iter().sum()
    }

    /// Books the time since the last look, and forgets what was seen then.
    fn spend(&mut self, ticks: Ticks) {
        for (spent, count) in self.spent.iter_mut().zip(std::mem::take(&mut self.present)) {
            *spent = spent.saturating_add(count.saturating_mul(ticks));
        }
        if ticks == 0 {
            self.doing.clear();
        }
        for doing in self.doing.drain(..) {
            if self.subjects.len() < SUBJECTS || self.subjects.contains_key(&doing) {
                let spent = self.subjects.entry(doing).or_default();
                *spent = spent.saturating_add(ticks);
            }
        }
        for (recipe, (activity, item)) in self.orders.drain(..) {
            let lacked = self.lacked.entry(recipe).or_default();
            if activity == Activity::Starved {
                let spent = lacked.entry(item).or_default();
                *spent = spent.saturating_add(ticks);
            }
        }
    }

    pub(super) fn write(&mut self, point: usize) {
        write(&mut self.points, point, self.spent);
    }

    pub(super) fn keep(&mut self, points: &[usize]) {
        keep(&mut self.points, points);
    }

    /// Goes back to the last point.
    pub(super) fn rewind(&mut self) {
        self.spent = self.points.last().copied().unwrap_or_default();
    }
}

fn share(from: &Tally, to: &Tally, activity: Activity) -> f64 {
    let ticks = |activity: &Activity| (to[*activity as usize] - from[*activity as usize]) as f64;
    ticks(&activity) / Activity::ALL.iter().map(ticks).sum::<f64>().max(1.0)
}

fn track(all: &mut BTreeMap<Name, Usage>, name: Name, most: usize) -> Option<&mut Usage> {
    let has_room = all.len() < most || all.contains_key(&name);
    has_room.then(|| all.entry(name.clone()).or_insert_with(|| Usage::new(name)))
}

/// `press` for `press#2`, which a `count` made. A bench without a name is `bench #2`, and stays so.
fn group(label: Name) -> Name {
    match label.rsplit_once('#') {
        Some((first, number))
            if number.parse::<u32>().is_ok() && !first.is_empty() && !first.ends_with(' ') =>
        {
            first.into()
        }
        _ => label,
    }
}

impl Series {
    pub(super) fn look(&mut self, economy: &Economy) {
        let passed = economy.now() - self.looked_at;
        self.looked_at = economy.now();
        self.content = economy.content().clone();
        for usage in self.usages() {
            usage.spend(passed);
        }
        for bench in economy.benches() {
            let name = group(economy.label(bench.id()));
            let Some(usage) = track(&mut self.benches, name, Self::MAX_TRACKS) else {
                self.partial = true;
                continue;
            };
            let (doing, orders) = of_bench(economy, bench);
            usage.present[doing.0 as usize] += 1;
            usage.doing.push(doing);
            usage.orders.extend(orders);
        }
        for (place, robot) in economy.robots().enumerate() {
            let activity = Activity::of_robot(robot.status()) as usize;
            self.fleet.present[activity] += 1;
            if place < Self::MAX_ROBOTS
                && let name = economy.label(robot.id())
                && let Some(usage) = track(&mut self.robots, name, Self::MAX_ROBOTS)
            {
                usage.present[activity] = 1;
            }
        }
    }
}
