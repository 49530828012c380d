//! A shift: a robot walks to a staffed bench, and stands there for as long as that has work.
//!
//! A lone robot must haul too. So once in each span of its `patience` it looks for overdue hauls,
//! and for one such span after a shift those go before any bench.

use std::cmp::Reverse;

use super::search::{Class, Search, Urgency};
use super::{Motion, RobotState, Robots, Task};
use crate::base::{BenchId, Order, Position, RobotId, Ticks};
use crate::inventory::Store;
use crate::logistics::Workplace;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shift {
    pub bench: BenchId,
    /// Where the bench stands.
    pub at: Position,
    /// When it began to work there, and until then when it set out.
    pub since: Ticks,
    /// When it next looks for other work; `Ticks::MAX` until it has arrived.
    pub until: Ticks,
}

impl Shift {
    pub(super) fn has_begun(&self) -> bool {
        self.until != Ticks::MAX
    }
}

impl RobotState {
    /// Whether it works a bench's station, and has that bench in its circle and in sight.
    pub(super) fn staffs(&self, place: &Workplace) -> bool {
        place.station.as_ref().is_some_and(|station| self.spec.works.contains(station))
            && self.area().contains(place.at)
            && self.team.sees(place.team)
    }
}

impl Search<'_> {
    /// How urgent a shift at a bench is, if it has one for the robot.
    pub fn shift_at(&self, bench: BenchId) -> Option<Urgency> {
        let ((_, robot), (place, since)) = (self.robot?, self.logistics.staffing.opening(bench)?);
        if !(robot.staffs(place) && self.gets_to(bench, place.at)) {
            return None;
        }
        // Priorities are among wants, and no want may keep a bench waiting for ever.
        let (class, priority) = match self.overdue(since.max(robot.seldom.left_shift)) {
            Some(_) => (Class::Overdue, i32::MAX),
            None => (Class::Shift, 0),
        };
        let is_long = since + robot.spec.patience <= self.store.world.now;
        Some(Urgency {
            class,
            priority: Reverse(priority),
            since: if is_long { since } else { Ticks::MAX },
            distance: self.at.squared(place.at),
            delivery: 0,
            born: place.born,
            line: 0,
        })
    }

    #[inline]
    pub fn best_shift(&self) -> Option<(Urgency, BenchId)> {
        let mut best = None;
        if self.robot.is_some_and(|(_, robot)| !robot.spec.works.is_empty()) {
            self.logistics.staffing.openings().each(self.area, |entry| {
                if let Some(urgency) = self.shift_at(entry.value.0)
                    && best.is_none_or(|(best, _)| urgency < best)
                {
                    best = Some((urgency, entry.value.0));
                }
            });
        }
        best
    }

    /// Whether a bench has waited for the robot for longer than its patience.
    fn is_needed_elsewhere(&self) -> bool {
        self.best_shift().is_some_and(|(urgency, _)| urgency.since != Ticks::MAX)
    }
}

impl Robots {
    pub(super) fn begin_shift(&mut self, store: &mut Store, id: RobotId, bench: BenchId) {
        let Some(at) = self.logistics.staffing.workplace(bench).map(|place| place.at) else {
            return self.replan(store, id);
        };
        let shift = Shift { bench, at, since: store.world.now, until: Ticks::MAX };
        self.set_task(store, id, Task::Shift(shift));
        self.set_out(store, id);
        self.refresh(store, id);
    }

    /// At a robot's timer: begins its work if it has arrived, and says whether it should leave.
    pub(super) fn step_shift(&mut self, store: &Store, id: RobotId) -> bool {
        let (robot, now) = (&self.all[id], store.world.now);
        let (&Task::Shift(mut shift), Motion::Standing(_)) = (&robot.task, &robot.motion) else {
            return false;
        };
        if !shift.has_begun() {
            shift.since = now;
            self.logistics.staffing.man(now, shift.bench, id, Some(robot.spec.work_speed));
        } else if shift.until > now {
            return false;
        } else if self.is_called_away(store, id, shift.bench) {
            return true;
        }
        let robot = &mut self.all[id];
        shift.until = now + robot.spec.patience.max(store.world.content.ticks_per_second.into());
        robot.task = Task::Shift(shift);
        false
    }

    fn is_called_away(&self, store: &Store, id: RobotId, bench: BenchId) -> bool {
        let (search, place) = (self.search(store, id), self.logistics.staffing.workplace(bench));
        // Its job may be waiting for a place under a cap, which can take long.
        let stands_idle = place.is_none_or(|place| !place.is_running);
        self.all[id].needs_charge(store.world.now)
            || search.work().is_some_and(|work| work.urgency.class == Class::Overdue)
            || (stands_idle && search.is_needed_elsewhere())
    }

    /// Whether a robot's shift is still one that it could have begun.
    pub(super) fn shift_holds(&self, id: RobotId) -> bool {
        let (robot, staffing) = (&self.all[id], &self.logistics.staffing);
        robot.shift().is_none_or(|shift| {
            let suits =
                |place: &Workplace| place.has_work && place.at == shift.at && robot.staffs(place);
            staffing.worker(shift.bench) == Some(id)
                && staffing.workplace(shift.bench).is_some_and(suits)
        })
    }

    /// After a load: ends the shifts that its benches have no use for.
    pub fn resume_shifts(&mut self, store: &mut Store) {
        let void = self.all.handles().filter(|id| !self.shift_holds(*id)).collect();
        self.replan_all(store, void);
    }

    /// Answers all that staffed benches have asked, and says whether they had asked anything.
    #[inline(always)]
    pub(super) fn take_calls(&mut self, store: &mut Store) -> bool {
        let staffing = &self.logistics.staffing;
        // Until robots have answered the changes to a map, it is not known where they can go.
        if staffing.has_doubts() && self.edits.is_empty() {
            self.review_crews(store);
        } else if !(staffing.calls.is_empty() && staffing.finished.is_empty()) {
            self.answer_calls(store);
        } else {
            return false;
        }
        true
    }

    fn answer_calls(&mut self, store: &mut Store) {
        let finished = std::mem::take(&mut self.logistics.staffing.finished);
        let mut benches = std::mem::take(&mut self.logistics.staffing.calls);
        benches.extend(&finished);
        benches.order();
        benches.dedup();
        for bench in benches {
            if let Some(id) = self.logistics.staffing.worker(bench) {
                // One robot serves several benches by turns, and changes over between two units.
                let moves_on = finished.contains(&bench) && self.has_done_its_turn(store, id);
                if moves_on || !self.shift_holds(id) {
                    self.replan(store, id);
                }
            } else if let Some((place, _)) = self.logistics.staffing.opening(bench)
                && !self.idle.is_empty()
            {
                self.leads.insert((place.born, bench.into()));
            }
        }
    }

    fn has_done_its_turn(&self, store: &Store, id: RobotId) -> bool {
        let robot = &self.all[id];
        let is_long = |shift: &Shift| shift.since + robot.spec.patience <= store.world.now;
        robot.shift().is_some_and(is_long) && self.search(store, id).is_needed_elsewhere()
    }

    /// The nearest parked robot that can take a shift at a bench.
    pub(super) fn robot_for_bench(
        &self,
        store: &Store,
        bench: BenchId,
    ) -> Option<(RobotId, Urgency)> {
        let (place, _) = self.logistics.staffing.opening(bench)?;
        let can = |robot| Some((robot, self.search(store, robot).shift_at(bench)?));
        self.nearest_parked(store, place.at, place.at, can)
    }
}
