//! The auditor. It keeps its own books from events alone, and never asks `audit` or the ledger.

use std::collections::BTreeMap;

use haulcraft::{
    Economy, Event, EventKind, Fixed, Idleness, JobState, ObjectId, Position, Reason, RobotStatus,
    Stack,
};

use crate::failure::{Failure, Verdict};
use crate::generate::is_live;

struct Job {
    state: JobState,
    count: u64,
    done: u64,
    crafter: Option<ObjectId>,
    /// Gold for each unit.
    price: u64,
}

#[derive(Default)]
pub struct Books {
    /// By item: what has entered, less what has left.
    totals: Vec<i128>,
    slots: BTreeMap<(ObjectId, u32), Stack>,
    ground: BTreeMap<ObjectId, (Position, Stack)>,
    /// Those that have not ended.
    jobs: BTreeMap<ObjectId, Job>,
    gold: BTreeMap<ObjectId, u64>,
    health: BTreeMap<ObjectId, Fixed>,
    robots: BTreeMap<ObjectId, RobotStatus>,
    /// The gold that was last taken from a wallet in this step.
    paid: u64,
    /// By actor: the price of the unfinished units of jobs that have ended in this step.
    owed: BTreeMap<ObjectId, u64>,
    /// Loads that robots have stored, and units that jobs have delivered.
    pub stores: u64,
    pub units: u64,
}

impl Books {
    /// Enters the events of one step, whose `do` is `verb`.
    pub fn enter(&mut self, economy: &mut Economy, verb: &str) -> Verdict {
        self.totals.resize(economy.content().items().len(), 0);
        self.paid = 0;
        economy.drain_events().try_for_each(|event| self.event(&event, verb))?;
        ensure!(self.paid == 0, "refund", "`{verb}` took {} gold for no craft", self.paid);
        for (actor, owed) in std::mem::take(&mut self.owed) {
            ensure!(
                owed == 0 || !economy.exists(actor),
                "refund",
                "{actor} is still owed {owed} gold"
            );
        }
        Ok(())
    }

    fn event(&mut self, event: &Event, verb: &str) -> Verdict {
        match (event.kind(), event.object()) {
            (EventKind::Entered { item, count, .. }, _) => {
                self.totals[item.index()] += i128::from(*count)
            }
            (EventKind::Left { item, count, reason, .. }, _) => {
                let asked = matches!(verb, "remove" | "remove_stack" | "all");
                ensure!(asked || *reason != Reason::Removed, "books", "`{verb}` removed items");
                self.totals[item.index()] -= i128::from(*count);
            }
            (EventKind::WalletChanged { currency, balance, .. }, Some(id))
                if *currency == "gold" =>
            {
                self.wallet(id, *balance, verb)?;
            }
            (EventKind::JobAccepted { count, crafter, .. }, Some(id)) => {
                let price = std::mem::take(&mut self.paid) / count;
                let (state, crafter) = (JobState::Paused, crafter.map(Into::into));
                self.jobs.insert(id, Job { state, count: *count, done: 0, crafter, price });
            }
            (EventKind::JobProgressed { done, .. }, Some(id)) => {
                let job = self.jobs.get_mut(&id).ok_or_else(|| stray(event))?;
                ensure!(
                    job.done < *done && *done <= job.count,
                    "books",
                    "{id} has done {done} units"
                );
                self.units += done - std::mem::replace(&mut job.done, *done);
            }
            (EventKind::JobShortened { count, .. }, Some(id)) => {
                let job = self.jobs.get_mut(&id).ok_or_else(|| stray(event))?;
                ensure!(job.done < *count && *count < job.count, "books", "{id} is cut to {count}");
                let lost = std::mem::replace(&mut job.count, *count) - count;
                if let Some(crafter) = job.crafter {
                    *self.owed.entry(crafter).or_default() += job.price * lost;
                }
            }
            (EventKind::JobChanged { state, .. }, Some(id)) if is_live(*state) => {
                self.jobs.get_mut(&id).ok_or_else(|| stray(event))?.state = *state;
            }
            (EventKind::JobChanged { .. }, Some(id)) => {
                let job = self.jobs.remove(&id).ok_or_else(|| stray(event))?;
                if let Some(crafter) = job.crafter {
                    *self.owed.entry(crafter).or_default() += job.price * (job.count - job.done);
                }
            }
            (kind, Some(id)) => self.mirror(id, kind),
            _ => {}
        }
        Ok(())
    }

    fn mirror(&mut self, id: ObjectId, kind: &EventKind) {
        match kind {
            EventKind::SlotChanged { slot, stack: Some(stack), .. } => {
                self.slots.insert((id, *slot), stack.clone());
            }
            EventKind::SlotChanged { slot, .. } => drop(self.slots.remove(&(id, *slot))),
            EventKind::GroundChanged { at, stack: Some(stack), .. } => {
                self.ground.insert(id, (*at, stack.clone()));
            }
            EventKind::GroundChanged { .. } => drop(self.ground.remove(&id)),
            EventKind::HealthChanged { health, .. } => drop(self.health.insert(id, *health)),
            EventKind::StatusChanged { status, .. } => drop(self.robots.insert(id, *status)),
            EventKind::Stored { .. } => self.stores += 1,
            EventKind::Destroyed { .. } => {
                self.gold.remove(&id);
                self.health.remove(&id);
                self.robots.remove(&id);
            }
            _ => {}
        }
    }

    /// Unless the host moves gold, it leaves a wallet only for a craft and returns only as a refund.
    fn wallet(&mut self, id: ObjectId, balance: u64, verb: &str) -> Verdict {
        let before = self.gold.insert(id, balance).unwrap_or(0);
        if matches!(verb, "credit" | "debit" | "pay" | "all" | "create" | "configure") {
            self.owed.remove(&id);
        } else if balance < before {
            // A request starts its crafts as it goes.
            let may_craft = matches!(verb, "craft" | "request" | "resume" | "wait");
            ensure!(may_craft && self.paid == 0, "refund", "`{verb}` took gold from {id}");
            self.paid = before - balance;
        } else {
            let (owed, refund) = (self.owed.entry(id).or_default(), balance - before);
            ensure!(refund <= *owed, "refund", "{id} got {refund} gold back, and was owed {owed}");
            *owed -= refund;
        }
        Ok(())
    }

    /// By item: how many there should be.
    pub fn totals(&self) -> &[i128] {
        &self.totals
    }

    /// Compares the books with what the economy shows.
    pub fn compare(&self, economy: &Economy) -> Verdict {
        self.compare_places(economy)?;
        self.compare_jobs(economy)?;
        let mut counted = vec![0; self.totals.len()];
        let escrow = economy.jobs().flat_map(|job| job.escrow());
        for stack in
            self.slots.values().chain(self.ground.values().map(|(_, stack)| stack)).chain(escrow)
        {
            counted[stack.item().index()] += i128::from(stack.count());
        }
        for ((item, counted), booked) in
            economy.content().items().iter().zip(counted).zip(&self.totals)
        {
            let name = item.name();
            ensure!(
                counted == *booked,
                "books",
                "there are {counted} {name}, and should be {booked}"
            );
        }
        for actor in economy.actors() {
            let id = actor.id().into();
            let gold = self.gold.get(&id).copied().unwrap_or(0);
            ensure!(gold == actor.balance("gold"), "events", "{id} should have {gold} gold");
            let health = self.health.get(&id).copied().or(actor.health());
            ensure!(health == actor.health(), "events", "{id} should have {health:?} health");
        }
        for robot in economy.robots() {
            let told = self.robots.get(&robot.id().into()).copied().unwrap_or(RobotStatus::Idle);
            // Between two errands, no event says that it is idle.
            let between = told == RobotStatus::Working
                && economy.why_idle(robot.id()).is_ok_and(|why| why == Idleness::WaitingToSearch);
            ensure!(
                told == robot.status() || between,
                "events",
                "{:?} was last said to be {told}",
                robot.id()
            );
        }
        Ok(())
    }

    fn compare_places(&self, economy: &Economy) -> Verdict {
        let mut stacks = 0;
        for container in economy.containers() {
            for (slot, stack) in container.stacks() {
                let (id, told) = (container.id(), self.slots.get(&(container.id().into(), slot)));
                ensure!(
                    told == Some(&stack),
                    "events",
                    "slot {slot} of {id:?} is {stack:?}, not {told:?}"
                );
                stacks += 1;
            }
        }
        for lying in economy.ground() {
            let (id, is) = (lying.id(), (lying.at(), lying.stack().clone()));
            let told = self.ground.get(&id.into());
            ensure!(told == Some(&is), "events", "{id:?} is {is:?}, not {told:?}");
            stacks += 1;
        }
        let told = self.slots.len() + self.ground.len();
        ensure!(stacks == told, "events", "there are {stacks} stacks, not {told}");
        Ok(())
    }

    fn compare_jobs(&self, economy: &Economy) -> Verdict {
        for job in economy.jobs() {
            let (id, held) = (job.id(), job.escrow().map(Stack::count).sum::<u64>());
            let told = self.jobs.get(&id.into()).map(|job| (job.state, job.done));
            let is = is_live(job.state()).then(|| (job.state(), job.done()));
            ensure!(told == is, "events", "{id:?} is {is:?}, not {told:?}");
            let recipe = economy
                .content()
                .recipe(job.recipe())
                .ok()
                .filter(|_| is.is_some() && !job.is_request());
            let unit: u64 = recipe.iter().flat_map(|r| r.inputs()).map(|line| line.count()).sum();
            let inputs = unit * (job.count() - job.done());
            let has_tools = recipe.is_some_and(|recipe| !recipe.tools().is_empty());
            let exact = if has_tools { held > inputs } else { held == inputs };
            ensure!(exact, "escrow", "{id:?} holds {held} items, and needs {inputs} as inputs");
        }
        Ok(())
    }
}

fn stray(event: &Event) -> Failure {
    Failure::of("events", format!("{event:?} is of no job that is under way"))
}
