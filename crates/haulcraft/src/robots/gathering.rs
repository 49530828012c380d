//! Robots of different homes that seek work from one spot, such as the chest that they all fill.
//!
//! Each would find the same nearest stack, and all but one would have to search again. So they
//! share one list of the nearest stacks, which they take in the order of their age.

use super::search::{Search, Work};
use crate::base::{GroundId, Position, Ticks};
use crate::world::{Area, LAST, Rank};

/// The most stacks that one search lists.
const LISTED: usize = 64;

#[derive(Clone)]
pub(super) struct Gathering {
    /// Around the spot, and wide enough for every member's circle.
    area: Area,
    /// Its members, as ranges of the round's seekers.
    pub groups: Vec<(usize, usize)>,
    /// The age and place of each member that may still be free, the oldest last once it is in use.
    members: Vec<(u64, usize)>,
    is_sorted: bool,
    /// The stacks that go first, the best last.
    stacks: Vec<(Rank, GroundId)>,
}

impl Gathering {
    pub fn new(at: Position) -> Self {
        let area = Area { centre: at, radius: 0 };
        Self { area, groups: Vec::new(), members: Vec::new(), is_sorted: false, stacks: Vec::new() }
    }

    pub fn join(&mut self, group: (usize, usize), circle: Area, ages: impl Iterator<Item = u64>) {
        self.area.radius = self.area.radius.max(self.area.radius_to_hold(circle));
        self.groups.push(group);
        self.members.extend(ages.zip(group.0..));
    }

    /// The place among the seekers of the oldest member that is free.
    pub fn oldest(&mut self, is_free: impl Fn(usize) -> bool) -> Option<usize> {
        if !std::mem::replace(&mut self.is_sorted, true) {
            self.members.sort_unstable();
            self.members.reverse();
        }
        while !is_free(self.members.last()?.1) {
            self.members.pop();
        }
        self.members.last().map(|(_, place)| *place)
    }

    /// Clearing the first stack of all, if a member's `search` allows that. No member can then
    /// have more urgent work.
    pub fn first_work(&mut self, search: &Search<'_>) -> Option<Work> {
        let ground = &search.store.ground;
        while self.stacks.last().is_some_and(|(_, id)| ground[*id].claimed_by.is_some()) {
            self.stacks.pop();
        }
        if self.stacks.is_empty() {
            self.list_stacks(search);
        }
        let (_, id) = *self.stacks.last()?;
        if !search.area.contains(ground[id].at) {
            return None;
        }
        search.clearing(id, |stack| search.destination(stack))
    }

    fn list_stacks(&mut self, search: &Search<'_>) {
        let (stacks, most) = (&mut self.stacks, self.members.len().min(LISTED));
        let class = |since| search.overdue(since).unwrap_or(Ticks::MAX);
        search.store.lying.leading(self.area, class, |rank, entry| {
            if stacks.len() == most {
                stacks.pop();
            }
            stacks
                .insert(stacks.partition_point(|(other, _)| *other < rank), (rank, entry.value.id));
            stacks.get(most - 1).map_or(LAST, |(last, _)| *last)
        });
        stacks.reverse();
    }
}

impl Search<'_> {
    /// Whether the robot takes any stack on the floor before any other work, and ranks those stacks
    /// by nothing but how long they have lain, how near they are and their age.
    pub fn puts_floor_first(&self) -> bool {
        self.robot.is_some_and(|(_, robot)| robot.spec.works.is_empty())
            && (self.overdue(0).is_none() || self.logistics.is_quiet())
    }
}
