//! How a bench, a robot or the whole fleet spent its time.

use std::collections::BTreeMap;

use super::activity::{Doing, of_bench};
use super::{Activity, Series, keep, write};
use crate::base::{Name, Ticks};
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
    doing: Option<Doing>,
    /// Ticks so far, and as they stood at each point.
    spent: Tally,
    points: Vec<Tally>,
    subjects: BTreeMap<Doing, Ticks>,
}

impl Usage {
    pub(super) fn new(name: Name) -> Self {
        let (present, spent) = Default::default();
        Self { name, present, doing: None, spent, points: Vec::new(), subjects: BTreeMap::new() }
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

    /// How many there were at the last look.
    pub(super) fn count(&self) -> u64 {
        self.present.iter().sum()
    }

    /// Books the time since the last look, and forgets what was seen then.
    fn spend(&mut self, ticks: Ticks) {
        for (spent, count) in self.spent.iter_mut().zip(std::mem::take(&mut self.present)) {
            *spent = spent.saturating_add(count.saturating_mul(ticks));
        }
        if let Some(doing) = self.doing.take()
            && ticks > 0
            && (self.subjects.len() < SUBJECTS || self.subjects.contains_key(&doing))
        {
            *self.subjects.entry(doing).or_default() += ticks;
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

impl Series {
    pub(super) fn look(&mut self, economy: &Economy) {
        let passed = economy.now() - self.looked_at;
        self.looked_at = economy.now();
        self.usages().for_each(|usage| usage.spend(passed));
        for bench in economy.benches() {
            let name = economy.label(bench.id());
            let Some(usage) = track(&mut self.benches, name, Self::MAX_TRACKS) else {
                self.partial = true;
                continue;
            };
            let doing = of_bench(economy, bench);
            usage.present[doing.0 as usize] = 1;
            usage.doing = Some(doing);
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
