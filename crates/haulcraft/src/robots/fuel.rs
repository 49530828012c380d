//! Fuel and wetness: lazy values that change at a steady rate between a robot's timers.

use super::{RobotState, Robots, Task};
use crate::base::{ActorId, Cause, Error, Fixed, Position, Result, RobotId, Ticks};
use crate::content::Selection;
use crate::inventory::Store;
use crate::world::events::Reason;
use crate::world::{EventKind, Topic};

impl RobotState {
    /// The fuel that it gains each tick.
    #[inline]
    pub fn fuel_rate(&self) -> i64 {
        match (&self.task, self.spec.tank, self.spec.recharge) {
            (Task::Errand(_) | Task::Shift(_), Some(_), _) => {
                -(Fixed::ONE + self.seldom.wetness).millionths()
            }
            (Task::Charging, _, Some(recharge)) => recharge.rate as i64,
            _ => 0,
        }
    }

    #[inline]
    pub fn fuel_at(&self, now: Ticks) -> u64 {
        let rate = self.fuel_rate();
        if rate == 0 {
            return self.fuel;
        }
        let change = rate.unsigned_abs().saturating_mul(now - self.metered);
        match self.spec.recharge {
            Some(recharge) if rate > 0 => {
                self.fuel.saturating_add(change).min(recharge.until.max(self.fuel))
            }
            _ => self.fuel.saturating_sub(change),
        }
    }

    /// Its fuel in seconds, unless that is endless.
    pub fn fuel_seconds(&self, store: &Store) -> Option<Fixed> {
        let millionths =
            self.fuel_at(store.world.now) / u64::from(store.world.content.ticks_per_second);
        self.spec.tank.map(|_| Fixed::from_millionths(millionths as i64))
    }

    #[inline]
    fn is_sparking(&self) -> bool {
        self.seldom.wetness > Fixed::ZERO && self.is_working()
    }

    /// Brings the lazy values up to `now`, before what they depend on changes.
    #[inline]
    pub fn meter(&mut self, now: Ticks) {
        if self.is_sparking() {
            let damp = self.damp_at(now);
            self.seldom.edit(|traits| traits.damp = damp);
        }
        (self.fuel, self.metered) = (self.fuel_at(now), now);
    }

    pub fn damp_at(&self, now: Ticks) -> u32 {
        let wet = if self.is_sparking() { now - self.metered } else { 0 };
        self.seldom.damp.saturating_add(u32::try_from(wet).unwrap_or(u32::MAX))
    }

    /// The ticks on errands from one spark to the next.
    fn spark_gap(&self, ticks_per_second: u32) -> Ticks {
        crate::base::ticks_from_seconds(
            Fixed::from(3) + Fixed::from(7) * (Fixed::ONE - self.seldom.wetness),
            ticks_per_second,
        )
    }

    #[inline]
    pub(super) fn spark_if_due(&mut self, store: &mut Store, id: RobotId) {
        if self.is_sparking()
            && u64::from(self.seldom.damp) >= self.spark_gap(store.world.content.ticks_per_second)
        {
            self.seldom.edit(|traits| traits.damp = 0);
            self.cue(store, id, "vfx", || "sparks".into());
        }
    }

    /// The next tick on which it sparks, changes section, runs out or is charged.
    #[inline]
    pub(super) fn next_fuel_change(&self, ticks_per_second: u32) -> Ticks {
        let steady = self.spec.tank.is_none() && !self.is_sparking();
        if steady { Ticks::MAX } else { self.first_fuel_change(ticks_per_second) }
    }

    fn first_fuel_change(&self, ticks_per_second: u32) -> Ticks {
        let spark = self
            .is_sparking()
            .then(|| self.spark_gap(ticks_per_second).saturating_sub(self.seldom.damp.into()));
        let rate = self.fuel_rate();
        let (sections, index) = (&self.spec.sections, self.spec.section_at(self.fuel));
        let to_go = match self.spec.recharge {
            _ if rate == 0 => None,
            Some(recharge) if rate > 0 => {
                let next_section =
                    index.checked_sub(1).map_or(u64::MAX, |fuller| sections[fuller].from);
                Some(next_section.min(recharge.until).saturating_sub(self.fuel))
            }
            _ if sections[index].from > 0 => Some(self.fuel - sections[index].from + 1),
            Some(_) => None,
            None => Some(self.fuel),
        };
        let fuel = to_go.map(|fuel| fuel.div_ceil(rate.unsigned_abs()));
        spark
            .into_iter()
            .chain(fuel)
            .min()
            .map_or(Ticks::MAX, |ticks| self.metered.saturating_add(ticks))
    }

    #[inline]
    pub(super) fn is_spent(&self, now: Ticks) -> bool {
        self.spec.recharge.is_none() && self.fuel_at(now) == 0
    }

    #[inline]
    pub(super) fn needs_charge(&self, now: Ticks) -> bool {
        self.spec.recharge.is_some_and(|recharge| {
            let started = matches!(self.task, Task::Returning | Task::Charging);
            self.fuel_at(now) < if started { recharge.until } else { recharge.below }
        })
    }

    pub(super) fn tell_fuel(&self, store: &mut Store, id: RobotId) {
        if let Some(seconds) = self.fuel_seconds(store) {
            let rate = Fixed::from_millionths(self.fuel_rate());
            store.world.emit(Topic::Robots, id, || EventKind::FuelChanged { seconds, rate });
        }
    }
}

impl Robots {
    pub(super) fn break_down(&mut self, store: &mut Store, id: RobotId) {
        self.halt(store, id);
        self.set_task(store, id, Task::Broken);
        self.drop_all(store, id);
    }

    /// Lets its cargo and its hat fall where it is.
    pub(super) fn drop_all(&mut self, store: &mut Store, id: RobotId) {
        let (at, robot) = (self.position(store, id), &self.all[id]);
        store.spill(robot.cargo, at.into());
        store.spill(robot.hat, at.into());
    }

    /// Charges if it is at home, and else sets out for there.
    pub(super) fn go_charge(&mut self, store: &mut Store, id: RobotId) {
        let robot = &self.all[id];
        if robot.at(store) == robot.home {
            self.halt(store, id);
            self.set_task(store, id, Task::Charging);
        } else {
            self.set_task(store, id, Task::Returning);
            self.go_home(store, id);
        }
    }

    pub(super) fn set_fuel(&mut self, store: &mut Store, id: RobotId, fuel: u64) {
        let robot = &mut self.all[id];
        robot.meter(store.world.now);
        robot.fuel = fuel.min(robot.spec.full());
        robot.tell_fuel(store, id);
        self.relabel_item(store, id);
    }

    /// After its fuel was set: an errand goes on if it can.
    pub(super) fn refuelled(&mut self, store: &mut Store, id: RobotId) {
        let (robot, now) = (&self.all[id], store.world.now);
        let carries_on = match robot.task {
            Task::Errand(_) | Task::Shift(_) => !robot.is_spent(now),
            Task::Parked => !robot.is_spent(now) && !robot.needs_charge(now),
            _ => false,
        };
        if !carries_on {
            self.replan(store, id);
        }
        self.refresh(store, id);
    }

    pub fn repair(&mut self, store: &mut Store, id: RobotId, actor: ActorId) -> Result<()> {
        let robot = self.active(store, id)?;
        self.check_same_space(store, id, actor)?;
        if robot.fuel_at(store.world.now) == robot.spec.full() {
            return Err(Cause::NotNeeded { robot: store.world.directory.label(id) }.into());
        }
        if let Some(kit) = robot.spec.repair_with {
            let (slot, _) =
                super::carrying::find_on(store, actor, &Selection::of(kit, 1), |stack| {
                    stack.robot().is_none()
                })?;
            let (stack, place) = store.take_spot(slot.into(), Some(1))?;
            store.discard(stack, Reason::Consumed, place);
        }
        self.set_fuel(store, id, u64::MAX);
        self.refuelled(store, id);
        Ok(())
    }

    pub fn set_wetness(&mut self, store: &mut Store, id: RobotId, wetness: f64) -> Result<()> {
        self.all.find(id)?;
        match Fixed::from_f64(wetness) {
            Some(fraction) if (0.0..=1.0).contains(&wetness) => self.wet(store, id, fraction),
            _ => return Err(Error::invalid("wetness must be from 0 to 1")),
        }
        self.refresh(store, id);
        Ok(())
    }

    fn wet(&mut self, store: &mut Store, id: RobotId, wetness: Fixed) {
        let robot = &mut self.all[id];
        if robot.seldom.wetness != wetness {
            robot.meter(store.world.now);
            robot.seldom.edit(|traits| traits.wetness = wetness);
            store.world.emit(Topic::Robots, id, || EventKind::WetnessChanged { wetness });
            robot.tell_fuel(store, id);
        }
    }

    pub fn drown(&mut self, store: &mut Store, id: RobotId, ashore: Position) -> Result<()> {
        let soaked = self.active(store, id)?.seldom.wetness.max(Fixed::from_millionths(750_000));
        store.world.check_position(ashore)?;
        self.drop_all(store, id);
        self.wet(store, id, soaked);
        self.set_fuel(store, id, 0);
        self.put_down(store, id, ashore);
        Ok(())
    }
}
