//! An errand: walk, pick up, perhaps again, walk, store. Each step ends with a timer.

use smallvec::{SmallVec, smallvec};

use super::search::Work;
use super::{Duty, Errand, Motion, Robots, Task};
use crate::base::{ContainerId, ObjectId, Position, RobotId, Stack, Ticks, Timer};
use crate::inventory::Store;
use crate::logistics::count_alike;
use crate::world::{EventKind, Topic};

fn place_of(store: &Store, target: ObjectId) -> Option<Position> {
    match target.typed() {
        Some(ground) => store.ground.get(ground).map(|ground| ground.at),
        None => {
            target.typed().filter(|id| store.containers.contains(*id)).map(|id| store.position(id))
        }
    }
}

/// Moves all of a load into a robot's cargo, or none, and says whether it did.
#[inline]
fn fetch(store: &mut Store, from: ObjectId, cargo: ContainerId, load: &Stack) -> bool {
    if from.typed().is_some_and(|container| store.pass_plain(container, cargo, load)) {
        return true;
    }
    let fetched = store.atomically(|store| {
        let taken = match (from.typed(), from.typed()) {
            (Some(ground), _) if store.ground.contains(ground) => {
                smallvec![store.take_ground(ground, load.count)]
            }
            (_, Some(container)) if store.containers.contains(container) => {
                store.take_alike(container, load)
            }
            _ => SmallVec::new(),
        };
        let is_whole = count_alike(&taken, load) == load.count;
        if is_whole { store.put(cargo, &taken).map_err(drop) } else { Err(()) }
    });
    fetched.is_ok()
}

impl Robots {
    pub(super) fn begin(&mut self, store: &mut Store, id: RobotId, work: Work) {
        self.note_move(store, id, &work);
        let work = self.search(store, id).refine(work);
        let wanted = work.to.wanted.is_some();
        if let (Duty::Clear | Duty::Stow(_), Some(container)) = (work.duty, work.from.typed()) {
            self.logistics.note_cleared(container, work.load.item);
        }
        if work.duty != Duty::Haul {
            self.answer_call(store, &work);
        }
        self.start(
            store,
            id,
            Errand {
                from: Some(work.from),
                to: work.to.id,
                loads: smallvec![work.load],
                wanted,
                duty: work.duty,
                until: Ticks::MAX,
            },
        );
    }

    fn start(&mut self, store: &mut Store, id: RobotId, errand: Errand) {
        let to = errand.to;
        let served = if errand.wanted { errand.loads.first().cloned() } else { None };
        let ends = errand.ends();
        self.set_task(store, id, Task::Errand(errand));
        if let Some(load) = served {
            self.logistics.served(store, to, &load);
        }
        self.publish(store, ends);
        self.set_out(store, id);
        self.refresh(store, id);
    }

    /// Starts the walk to the next stop of an errand or a shift, or plans again if there is no way.
    pub(super) fn set_out(&mut self, store: &mut Store, id: RobotId) {
        let (target, goal) = match &self.all[id].task {
            Task::Errand(errand) => (errand.target(), place_of(store, errand.target())),
            Task::Shift(shift) => (shift.bench.into(), Some(shift.at)),
            _ => return,
        };
        let Some(goal) = goal else { return self.replan(store, id) };
        if !self.go(store, id, goal) && self.all[id].is_working() {
            // A navigator that says yes and then finds no way must not be asked for ever.
            if self.reaches(store, id, self.all[id].at(store), goal) {
                self.shun(store, id, target);
            }
            self.replan(store, id);
        }
    }

    /// Finds a place for what the robot holds, or else puts it on the ground.
    pub(super) fn deliver_cargo(&mut self, store: &mut Store, id: RobotId) {
        let (search, cargo) = (self.search(store, id), self.all[id].cargo);
        let slots = &store.containers[cargo].slots;
        let errand = slots.iter().find_map(|(_, stack)| {
            let held = store.unreserved(cargo.into(), &stack);
            if held == 0 {
                return None;
            }
            let to = search.destination_from_here(&stack)?;
            let loads = smallvec![stack.with_count(held.min(to.room))];
            Some(Errand {
                from: None,
                to: to.id,
                loads,
                wanted: to.wanted.is_some(),
                duty: Duty::Haul,
                until: Ticks::MAX,
            })
        });
        match self.stowing(store, id).or(errand) {
            Some(errand) => self.start(store, id, errand),
            None => {
                self.halt(store, id);
                store.spill(cargo, self.all[id].at(store).into());
                self.set_task(store, id, Task::Seeking(store.world.now));
                self.replan(store, id);
            }
        }
    }

    pub fn fire(&mut self, store: &mut Store, timer: Timer) {
        let now = store.world.now;
        let Some(id) = timer
            .object
            .typed()
            .filter(|id| self.all.get(*id).is_some_and(|robot| robot.due == now))
        else {
            return;
        };
        self.own_doing.robot = Some(id);
        let robot = &mut self.all[id];
        robot.due = Ticks::MAX;
        robot.meter(now);
        robot.spark_if_due(store, id);
        let retrying = robot.seldom.shunned.iter().any(|(_, until)| *until <= now);
        if retrying {
            robot.seldom.edit(|traits| traits.shunned.retain(|(_, until)| *until > now));
        }
        self.arrive(store, id);
        while self.step(store, id) {}
        let is_called_away = self.step_shift(store, id);

        let robot = &self.all[id];
        let changes = match robot.task {
            Task::Errand(ref errand) => errand.loads.is_empty() || robot.is_spent(now),
            Task::Shift(_) => is_called_away || robot.is_spent(now),
            Task::Parked => retrying,
            Task::Returning => robot.walk().is_none(),
            Task::Charging => !robot.needs_charge(now),
            _ => false,
        };
        if changes { self.replan(store, id) } else { self.refresh(store, id) }
    }

    /// Takes the errand one step further if that is due, and says whether another may be.
    fn step(&mut self, store: &mut Store, id: RobotId) -> bool {
        let (robot, now) = (&mut self.all[id], store.world.now);
        let (Task::Errand(errand), Motion::Standing(_)) = (&mut robot.task, &robot.motion) else {
            return false;
        };
        if errand.until == Ticks::MAX {
            errand.until = now + errand.handling(&robot.spec);
        }
        if errand.until > now {
            return false;
        }
        let from = errand.from;
        match from {
            Some(from) => self.pick_up(store, id, from),
            None => self.store_loads(store, id),
        }
        from.is_some()
    }

    fn pick_up(&mut self, store: &mut Store, id: RobotId, from: ObjectId) {
        let robot = &self.all[id];
        let (cargo, load) =
            (robot.cargo, robot.errand().and_then(|errand| errand.loads.last().cloned()));
        let Some(load) = load else { return self.replan(store, id) };
        if !fetch(store, from, cargo, &load) {
            return self.replan(store, id);
        }
        if let Some(job) = robot.errand().and_then(|errand| errand.duty.request()) {
            store.reserved.shift(job, [from, cargo.into()], &load);
        }
        store.world.emit(Topic::Robots, id, || EventKind::Fetched {
            item: load.item,
            count: load.count,
            from,
        });
        // An item that is a container gets an inside of its own as it enters the cargo. It then no
        // longer equals the load that room was claimed for.
        if store.world.content[load.item].container.is_some() && load.contents().is_none() {
            return self.replan(store, id);
        }
        self.release_source(store, id);
        if let Task::Errand(errand) = &mut self.all[id].task {
            (errand.from, errand.until) = (None, Ticks::MAX);
            let earlier = errand.loads.len() - 1;
            if let Some(alike) =
                errand.loads[..earlier].iter_mut().find(|other| other.stacks_with(&load))
            {
                alike.count += load.count;
                errand.loads.pop();
            }
        }
        if self.all[id].errand().is_some_and(|errand| errand.to == cargo) {
            // The load had no destination when it was chosen. Search once more, and put it on the
            // ground if there is still none.
            return self.replan(store, id);
        }
        if let Some(errand) = self.all[id].errand()
            && let Some(more) = self.search(store, id).next_load(errand, from)
        {
            self.release(store, id);
            if let Task::Errand(errand) = &mut self.all[id].task {
                errand.from = Some(more.from);
                errand.loads.push(more.load.clone());
            }
            self.claim(store, id);
            if more.to.wanted.is_some() {
                self.logistics.served(store, more.to.id, &more.load);
            }
            self.publish(store, self.all[id].errand().and_then(Errand::ends));
        }
        self.set_out(store, id);
    }

    /// Leaves the errand without loads, which ends it.
    fn store_loads(&mut self, store: &mut Store, id: RobotId) {
        let errand = self.all[id].errand();
        let was_crowded = errand.is_some_and(|errand| self.logistics.is_crowded(store, errand.to));
        let ends = errand.and_then(Errand::ends);
        self.release(store, id);
        let robot = &mut self.all[id];
        let (cargo, at) = (robot.cargo, robot.at(store));
        let Task::Errand(errand) = &mut robot.task else { return };
        let (to, request, loads) =
            (errand.to, errand.duty.request(), std::mem::take(&mut errand.loads));
        let held = |item| {
            store.containers.get(to).is_some_and(|container| container.slots.total(item) > 0)
        };
        let routine = loads.first().map(|load| (to, load.item)).filter(|(_, item)| held(*item));
        let (mut stored, mut meant) = (0, 0);
        let mut note_stored = |store: &mut Store, stack: &Stack, count: u64| {
            if let Some(job) = request {
                store.reserved.shift(job, [cargo.into(), to.into()], &stack.with_count(count));
            }
            if count > 0 {
                let event = || EventKind::Stored { item: stack.item, count, container: to };
                store.world.emit(Topic::Robots, id, event);
            }
            stored += count;
        };
        for load in &loads {
            meant += load.count;
            if store.pass_plain(cargo, to, load) {
                note_stored(store, load, load.count);
                continue;
            }
            for stack in store.take_alike(cargo, load) {
                let count = store.put_some(to, &stack).unwrap_or(0);
                note_stored(store, &stack, count);
                if count < stack.count {
                    store.put_or_lay(cargo, stack.with_count(stack.count - count), at.into());
                }
            }
        }
        if stored > 0 {
            robot.deliveries = robot.deliveries.saturating_add(1);
        } else {
            self.shun(store, id, to.into());
        }
        if stored == meant {
            self.own_doing.delivery = routine;
        } else {
            self.publish(store, ends);
        }
        if stored < meant || was_crowded {
            self.offer_container(store, to);
        }
    }
}
