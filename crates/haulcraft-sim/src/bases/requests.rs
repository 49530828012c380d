//! Has requests make a base's goal in place of its orders, and upsets them on the way.
//!
//! No upset takes an item out of the world, so the goal must still be made, and no more than that.

use haulcraft::files::{Loader, MemoryFiles};
use haulcraft::scenario::{Options, Scenario};
use haulcraft::{Command, Container, Economy, JobId, JobState, Request, Role};
use serde_json::{Value as Json, json};

use super::play::falls_quiet;
use super::{Base, Fit};
use crate::check::saves;
use crate::failure::{Failure, Verdict};
use crate::generate::Dice;

const UPSETS: u64 = 10;

/// Far longer than any base takes, and less than its perishables last.
const SECONDS: u64 = 15_000;

/// An economy, and a twin that is reloaded before each upset.
struct Pair([Economy; 2]);

impl Pair {
    fn each<T>(&mut self, act: impl Fn(&mut Economy) -> haulcraft::Result<T>) -> Verdict<T> {
        let [plain, twin] = self.0.each_mut().map(act);
        twin.and(plain).map_err(|error| Failure::of("request", error))
    }

    fn execute(&mut self, command: &Json) -> Verdict {
        let command = Command::from_json(&command.to_string());
        let command = command.map_err(|error| Failure::of("design", error))?;
        self.each(|economy| economy.execute(&command).map(drop))
    }

    fn wait(&mut self, ticks: u64) -> Verdict {
        self.each(|economy| Ok(economy.advance(ticks)))?;
        self.0[0].audit().map_err(|error| Failure::of("audit", error))?;
        saves::agree(&self.0[0], &self.0[1])
    }

    /// Requests what is still to be made of a goal, if that is any.
    fn request(&mut self, (item, count): (&str, u64)) -> Verdict<Option<JobId>> {
        self.each(|economy| match count.saturating_sub(economy.total(item)?) {
            0 => Ok(None),
            left => {
                economy.request(Request::of(&*format!("{left} {item}")).to("out").wait()).map(Some)
            }
        })
    }
}

impl Base {
    /// The tight base with its stock, a container to deliver to, and no orders.
    fn idle(&self) -> Verdict<Economy> {
        let design = |error: &dyn std::fmt::Display| Failure::of("design", error);
        let mut world: Json =
            serde_json::from_str(&self.scenario(Fit::Tight)).map_err(|e| design(&e))?;
        if let Some(steps) = world["script"]["steps"].as_array_mut() {
            steps.truncate(steps.len() - 1 - self.checks());
            steps.retain(|step| step["do"] != "keep");
        }
        let scenario =
            Scenario::load_from(&Loader::new(MemoryFiles::new()), "base.json", world.to_string());
        let mut run =
            scenario.map_err(|e| design(&e))?.start(Options::new()).map_err(|e| design(&e))?;
        run.finish(|_, _| {});
        let mut economy = run.economy().clone();
        economy.subscribe([]);
        let out = Container::named("out").role(Role::Private).slots(200);
        economy.spawn_container(out).map_err(|e| design(&e))?;
        Ok(economy)
    }

    pub(super) fn play_requests(&self) -> Verdict {
        let (economy, dice) = (self.idle()?, Dice::new(self.seed.rotate_left(16)));
        let rate = u64::from(economy.content().ticks_per_second());
        let (mut pair, goals) = (Pair([economy.clone(), economy]), Vec::from_iter(self.goal()));
        let mut jobs = goals.iter().map(|goal| pair.request(*goal)).collect::<Verdict<Vec<_>>>()?;
        for _ in 0..UPSETS {
            pair.wait(dice.range(0, 12 * rate))?;
            saves::reload(&mut pair.0[1], dice.percent(50))?;
            let place = dice.index(goals.len());
            let is_live = |id: &JobId| pair.0[0].job(*id).is_ok_and(|job| !job.state().has_ended());
            match (dice.range(0, 3), jobs[place].filter(is_live)) {
                (0, Some(job)) => {
                    pair.each(|economy| economy.cancel_job(job))?;
                    pair.wait(dice.range(0, 2) * rate)?;
                    jobs[place] = pair.request(goals[place])?;
                }
                (1, Some(job)) => {
                    pair.each(|economy| economy.pause_job(job))?;
                    pair.wait(dice.range(0, 9 * rate))?;
                    pair.each(|economy| economy.resume_job(job))?;
                }
                _ => {
                    if let Some(command) = upset(&dice, &pair.0[0]) {
                        pair.execute(&command)?;
                    }
                }
            }
        }
        pair.wait(SECONDS * rate)?;
        let [mut economy, _] = pair.0;
        for job in jobs.into_iter().flatten().filter_map(|id| economy.job(id).ok()) {
            let plan = economy.plan_of(job.id());
            ensure!(
                job.state() == JobState::Completed,
                "jam",
                "{job:?}: {:?}: {plan:?}",
                job.error()
            );
        }
        for (item, count) in goals {
            let made = economy.total(item).unwrap_or(0);
            ensure!(made == count, "jam", "requests made {made} of {count} {item}");
        }
        falls_quiet(&mut economy)
    }
}

/// Throws an ingredient out of a bench or a robot, cancels a craft, or puts a robot elsewhere.
fn upset(dice: &Dice, economy: &Economy) -> Option<Json> {
    let at = json!([dice.range(0, 8), dice.range(0, 8)]);
    Some(match dice.range(0, 3) {
        0 => json!({ "do": "teleport", "robot": dice.among(economy.robots())?.id(), "to": at }),
        1 => {
            let parts =
                economy.jobs().filter(|job| job.part_of().is_some() && !job.state().has_ended());
            json!({ "do": "cancel", "job": dice.among(parts)?.id() })
        }
        _ => {
            let is_at_work = |id| {
                economy.robots().any(|robot| robot.cargo() == id)
                    || economy.benches().any(|it| [it.input(), it.output()].contains(&Some(id)))
            };
            let holders = economy.containers().filter(|it| !it.is_empty() && is_at_work(it.id()));
            let holder = dice.among(holders)?;
            let stack = json!({ "container": holder.id(), "slot": dice.among(holder.stacks())?.0 });
            json!({ "do": "move_stack", "stack": stack, "at": at })
        }
    })
}
