//! Rewrites all in saved objects that has a meaning in one economy only: handles, ages, the numbers
//! of spaces and teams, and ticks.

use std::collections::BTreeMap;

use crate::base::{ContainerId, Handle, Name, ObjectId, Position, Ref, Ticks};
use crate::save::State;
use crate::save::crafting::SavedCrafting;
use crate::save::effects::{SavedEffects, SavedLasting};
use crate::save::robots::{SavedRobot, SavedTask};
use crate::save::stack::{SavedAge, SavedStack};
use crate::save::world::{About, SavedActor};

/// The highest index of a handle, which no economy has the memory to reach.
const NOWHERE: usize = (1 << 28) - 1;

pub(super) struct Translation<'a> {
    pub handles: &'a BTreeMap<ObjectId, ObjectId>,
    pub ages: BTreeMap<u64, u64>,
    pub old_labels: Vec<Name>,
    pub labels: &'a mut Vec<Name>,
    /// The same moment, on the old clock and on the new.
    pub then: Ticks,
    pub now: Ticks,
}

impl Translation<'_> {
    fn object(&self, id: ObjectId) -> Option<ObjectId> {
        self.handles.get(&id).copied()
    }

    pub fn known<H: Handle>(&self, id: H) -> Option<H> {
        self.object(id.into()).map(H::wrap)
    }

    /// The handle of what stayed behind becomes a stale one, never another object's.
    fn handle<H: Handle>(&self, id: &mut H) {
        *id = self.known(*id).unwrap_or(H::from_parts(NOWHERE, 0));
    }

    fn optional<H: Handle>(&self, id: &mut Option<H>) {
        *id = id.and_then(|id| self.known(id));
    }

    fn link(&self, link: &mut Option<Ref<ContainerId>>) {
        if let Some(Ref::Id(id)) = link {
            self.handle(id);
        }
    }

    fn age(&self, born: &mut u64) {
        *born = self.ages[born];
    }

    fn label(&mut self, number: &mut u32) {
        let old = number.checked_sub(1).and_then(|index| self.old_labels.get(index as usize));
        let Some(name) = old else { return };
        let index = self.labels.iter().position(|label| label == name).unwrap_or_else(|| {
            self.labels.push(name.clone());
            self.labels.len() - 1
        });
        *number = index as u32 + 1;
    }

    fn place(&mut self, at: &mut Position) {
        self.label(&mut at.space.0);
    }

    /// What happened before the new clock began counts from its first tick.
    fn tick(&self, tick: &mut Ticks) {
        *tick = tick.saturating_add(self.now).saturating_sub(self.then);
    }

    fn about(&self, about: &mut About) {
        about.containers.values_mut().for_each(|id| self.handle(id));
    }

    fn stack(&self, stack: &mut SavedStack) {
        self.optional(&mut stack.contents);
        self.optional(&mut stack.robot);
        if let Some(SavedAge { was: age, since, rate }) = &mut stack.age {
            let aged = self.then.saturating_sub(*since).saturating_mul(rate.magnitude());
            (*age, *since) = (age.saturating_add(aged), self.now);
        }
    }

    pub fn state(&mut self, state: &mut State) {
        state.world.actors.objects.iter_mut().for_each(|actor| self.actor(actor));
        self.inventory(state);
        self.crafting(&mut state.crafting);
        self.effects(&mut state.effects);
        state.robots.robots.objects.iter_mut().for_each(|robot| self.robot(robot));
        for wants in &mut state.robots.waiting {
            self.handle(&mut wants.container);
            wants.since.iter_mut().flatten().for_each(|since| self.tick(since));
        }
    }

    fn actor(&mut self, actor: &mut SavedActor) {
        self.handle(&mut actor.id);
        self.age(&mut actor.born);
        self.about(&mut actor.about);
        self.place(&mut actor.at);
        self.label(&mut actor.team.0);
        actor.cooldowns.iter_mut().for_each(|cooldown| self.tick(&mut cooldown.until));
    }

    fn inventory(&mut self, state: &mut State) {
        for container in &mut state.containers.objects {
            self.handle(&mut container.id);
            self.age(&mut container.born);
            container.owner = container.owner.and_then(|owner| self.object(owner));
            self.place(&mut container.at);
            self.label(&mut container.team.0);
            container.stacks.values_mut().for_each(|stack| self.stack(stack));
        }
        for ground in &mut state.ground.objects {
            self.handle(&mut ground.id);
            self.age(&mut ground.born);
            self.place(&mut ground.at);
            self.stack(&mut ground.stack);
            self.tick(&mut ground.since);
            self.label(&mut ground.team.0);
            self.optional(&mut ground.dropper);
        }
    }

    fn crafting(&mut self, crafting: &mut SavedCrafting) {
        for bench in &mut crafting.benches.objects {
            self.handle(&mut bench.id);
            self.age(&mut bench.born);
            self.about(&mut bench.about);
            self.place(&mut bench.at);
            self.label(&mut bench.team.0);
            for link in [&mut bench.input, &mut bench.output, &mut bench.fuel] {
                self.link(link);
            }
            for order in &mut bench.orders {
                self.age(&mut order.born);
                self.optional(&mut order.job);
            }
            bench.supplied.take_if(|supplied| {
                self.known(supplied.container).map(|id| supplied.container = id).is_none()
            });
        }
        for job in &mut crafting.jobs.objects {
            self.handle(&mut job.id);
            self.age(&mut job.born);
            self.age(&mut job.rank);
            self.optional(&mut job.crafter);
            self.optional(&mut job.bench);
            self.link(&mut job.to);
            job.ended.iter_mut().for_each(|tick| self.tick(tick));
            for held in job.escrow.iter_mut().flatten() {
                self.stack(&mut held.stack);
                self.handle(&mut held.from);
            }
        }
        crafting.perks.retain_mut(|perks| self.object(perks.of).map(|of| perks.of = of).is_some());
    }

    fn effects(&mut self, effects: &mut SavedEffects) {
        for timed in &mut effects.timed {
            self.optional(&mut timed.on);
            timed.until.iter_mut().for_each(|tick| self.tick(tick));
            if let SavedLasting::Regen { next, .. } = &mut timed.what {
                self.tick(next);
            }
        }
        for pickup in &mut effects.pickups.objects {
            self.handle(&mut pickup.id);
            self.age(&mut pickup.born);
            self.place(&mut pickup.at);
            self.label(&mut pickup.team.0);
            pickup.back_at.iter_mut().for_each(|tick| self.tick(tick));
            for hold in &mut pickup.holds {
                self.handle(&mut hold.actor);
                self.tick(&mut hold.since);
                self.tick(&mut hold.until);
            }
        }
    }

    fn robot(&mut self, robot: &mut SavedRobot) {
        self.handle(&mut robot.id);
        self.age(&mut robot.born);
        self.about(&mut robot.about);
        self.place(&mut robot.home);
        self.place(&mut robot.at);
        self.label(&mut robot.team.0);
        self.handle(&mut robot.cargo);
        self.handle(&mut robot.hat);

        self.tick(&mut robot.busy_since);
        self.task(&mut robot.task);
        if let Some(walk) = &mut robot.walk {
            walk.via.iter_mut().chain([&mut walk.to]).for_each(|at| self.place(at));
            self.tick(&mut walk.start);
        }
        robot.shunned.retain_mut(|shun| {
            self.tick(&mut shun.until);
            self.object(shun.id).map(|new| shun.id = new).is_some()
        });
    }

    fn task(&self, task: &mut SavedTask) {
        match task {
            SavedTask::Seeking { since } => self.tick(since),
            SavedTask::Errand { from, to, loads, until, .. } => {
                *from = from.and_then(|from| self.object(from));
                self.handle(to);
                loads.iter_mut().for_each(|load| self.stack(load));
                until.iter_mut().for_each(|tick| self.tick(tick));
            }
            SavedTask::Carried { by } => self.optional(by),
            _ => {}
        }
    }
}
