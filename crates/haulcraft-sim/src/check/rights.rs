//! No player changes, takes or learns what is not theirs. What is whose is worked out here from
//! places and teams, with no word from the library's own authority.

use std::collections::{BTreeMap, BTreeSet};

use haulcraft::{
    ActorId, Command, ContainerId, Economy, Error, ErrorCode, JobState, ObjectId, ObjectKind,
    Outcome, Position, Team,
};
use serde_json::{Value as Json, json};

use crate::failure::Verdict;

/// It is a whole number of stored steps, and no distance between two places that the generator makes.
pub const REACH: f64 = 6.008;

/// The economy as it was before a player's command.
pub struct Rights {
    before: Economy,
    sender: ActorId,
}

/// What a container is in or on, all the way out.
fn holder(economy: &Economy, mut id: ObjectId) -> ObjectId {
    while let Ok(container) = ContainerId::try_from(id)
        && let Some(owner) = economy.container(container).ok().and_then(|view| view.owner())
        && owner != id
    {
        id = owner;
    }
    id
}

fn place(economy: &Economy, id: ObjectId) -> haulcraft::Result<(Position, Team)> {
    match id.kind() {
        ObjectKind::Container => economy.container(id.try_into()?).map(|it| (it.at(), it.team())),
        ObjectKind::Ground => economy.ground_stack(id.try_into()?).map(|it| (it.at(), it.team())),
        ObjectKind::Bench => economy.bench(id.try_into()?).map(|it| (it.at(), it.team())),
        ObjectKind::Robot => economy.robot(id.try_into()?).map(|it| (it.at(), it.team())),
        ObjectKind::Pickup => economy.pickup(id.try_into()?).map(|it| (it.at(), it.team())),
        _ => economy.actor(id.try_into()?).map(|it| (it.at(), it.team())),
    }
}

/// Whether an object is the player's own, or is within reach and of their team or none.
pub fn is_open(economy: &Economy, player: ActorId, id: ObjectId) -> bool {
    let holder = holder(economy, id);
    if holder.kind() == ObjectKind::Actor {
        return holder == player.into();
    }
    let (Ok((here, own)), Ok((there, team))) =
        (place(economy, player.into()), place(economy, holder))
    else {
        return false;
    };
    let gaps = here.to_array().into_iter().zip(there.to_array());
    let distance = gaps.map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt();
    here.space() == there.space() && distance <= REACH && (team == own || team == Team::NONE)
}

fn contents(economy: &Economy, id: ContainerId) -> BTreeMap<usize, u64> {
    let mut counts = BTreeMap::new();
    for (_, stack) in economy.container(id).iter().flat_map(|view| view.stacks()) {
        *counts.entry(stack.item().index()).or_default() += stack.count();
    }
    counts
}

fn words(text: &str) -> BTreeSet<&str> {
    text.split(|c: char| !c.is_alphanumeric()).collect()
}

impl Rights {
    pub fn of(economy: &Economy, sender: ActorId) -> Self {
        Self { before: economy.clone(), sender }
    }

    fn is_open(&self, id: impl Into<ObjectId>) -> bool {
        is_open(&self.before, self.sender, id.into())
    }

    pub fn judge(
        &self,
        after: &Economy,
        command: &Command,
        result: &Result<Outcome, Error>,
    ) -> Verdict {
        let written = json!(command);
        if let Err(error) = result {
            return self.nothing_is_learnt(&written, error);
        }
        self.no_rule_is_skipped(after, &written)?;
        self.no_item_is_taken(after, &written)?;
        self.no_actor_is_changed(after, &written)?;
        self.no_job_is_changed(after, &written)
    }

    fn no_item_is_taken(&self, after: &Economy, written: &Json) -> Verdict {
        // The host's links and routes lead where the host likes, and an effect may give its target items.
        let verb = written["do"].as_str().unwrap_or_default();
        let may_gain = ["craft", "request", "resume", "cancel", "use"].contains(&verb);
        let benches = self.before.benches().filter(|bench| self.is_open(bench.id()));
        let own_jobs =
            self.before.jobs_of(self.sender).filter_map(|job| self.before.bench(job.bench()?).ok());
        // A base works for whoever reaches the container that it delivers to.
        let parts = after.jobs().filter(|job| job.part_of().is_some() && job.crafter().is_none());
        let at_work = parts.filter_map(|job| self.before.bench(job.bench()?).ok());
        let links =
            benches.chain(own_jobs).chain(at_work).flat_map(|bench| [bench.input(), bench.fuel()]);
        let linked = BTreeSet::from_iter(links.flatten());
        for container in self.before.containers().filter(|each| !self.is_open(each.id())) {
            let (id, name) = (container.id(), container.reference());
            // The inside of an item goes where the item does.
            let is_inside = container
                .owner()
                .is_some_and(|owner| owner.kind() == ObjectKind::Container || owner == id.into());
            if may_gain && (linked.contains(&id) || is_inside) {
                continue;
            }
            let (was, is) = (contents(&self.before, id), contents(after, id));
            let kept = was.iter().all(|(item, count)| is.get(item) >= Some(count));
            ensure!(kept && (may_gain || was == is), "rights", "{written} changed {name}");
        }
        for lying in self.before.ground().filter(|each| !self.is_open(each.id())) {
            let left = after.ground_stack(lying.id()).map_or(0, |now| now.stack().count());
            ensure!(left >= lying.stack().count(), "rights", "{written} took {:?}", lying.id());
        }
        Ok(())
    }

    fn no_actor_is_changed(&self, after: &Economy, written: &Json) -> Verdict {
        let others = self.before.actors().filter(|actor| actor.id() != self.sender);
        for (was, is) in others.filter_map(|was| Some((was, after.actor(was.id()).ok()?))) {
            let is_target = written["target"].as_str() == was.name().map(|name| name.as_str());
            let same = (was.at(), was.health()) == (is.at(), is.health())
                && was.wallet().all(|(currency, sum)| is.balance(currency) >= sum);
            ensure!(same || is_target, "rights", "{written} changed {:?}", was.name());
        }
        for robot in self.before.robots().filter(|robot| !self.is_open(robot.id())) {
            let is_carried =
                |economy: &Economy| economy.robot(robot.id()).map(|it| it.carrier().is_some());
            let lifted = is_carried(&self.before) == Ok(false) && is_carried(after) == Ok(true);
            ensure!(!lifted, "rights", "{written} took {:?}", robot.name());
        }
        Ok(())
    }

    fn no_job_is_changed(&self, after: &Economy, written: &Json) -> Verdict {
        let others =
            self.before.jobs().filter(|job| job.crafter().is_some_and(|by| by != self.sender));
        for was in others {
            let Ok(is) = after.job(was.id()) else { continue };
            let is_stopped = |state| matches!(state, JobState::Paused | JobState::Cancelled);
            let same = was.name() == is.name() && is_stopped(was.state()) == is_stopped(is.state());
            ensure!(same, "rights", "{written} changed {:?}", was.id());
            let Some(bench) = was.bench() else { continue };
            let place = |economy: &Economy| {
                economy
                    .jobs_of(bench)
                    .filter(|job| matches!(job.state(), JobState::Queued | JobState::Paused))
                    .position(|job| job.id() == was.id())
            };
            let overtaken = written["do"] == "reorder" && place(after) > place(&self.before);
            ensure!(!overtaken, "rights", "{written} overtook {:?}", was.id());
        }
        Ok(())
    }

    fn no_rule_is_skipped(&self, after: &Economy, written: &Json) -> Verdict {
        let Ok(sender) = self.before.actor(self.sender) else { return Ok(()) };
        let is_dead = sender.health().is_some_and(|health| health.to_f64() == 0.0);
        let may_be_dead = written["do"] == "release" || written["do"] == "use";
        ensure!(!is_dead || may_be_dead, "rights", "the dead sent {written}");
        for job in after.jobs().filter(|job| self.before.job(job.id()).is_err()) {
            let bench = job.bench().and_then(|id| after.bench(id).ok());
            let station = bench.and_then(|bench| bench.station());
            ensure!(job.station() == station, "rights", "{written} made up a station");
            let waits = after.content().recipe(job.recipe()).is_ok_and(|it| it.cooldown() > 0);
            let own = job.crafter().map_or(!waits, |crafter| crafter == self.sender);
            ensure!(own, "rights", "{written} is not the sender's craft");
        }
        for was in self.before.containers() {
            let wanted =
                |wants: &[haulcraft::Selection]| wants.iter().map(|want| want.count()).sum::<u64>();
            let wants_more =
                after.container(was.id()).is_ok_and(|is| wanted(is.wants()) > wanted(was.wants()));
            let mut serving = self
                .before
                .robots()
                .map(|robot| robot.team())
                .filter(|team| was.team() == Team::NONE || was.team() == *team);
            let foreign = wants_more
                && written["supply"].is_number()
                && serving.any(|team| team != Team::NONE && team != sender.team());
            ensure!(!foreign, "rights", "{written} set another team's robots to work");
        }
        Ok(())
    }

    /// A refusal suggests no hidden name, and is the same for one as for a name that nothing has.
    fn nothing_is_learnt(&self, written: &Json, error: &Error) -> Verdict {
        let economy = &self.before;
        let ids = (economy.containers().filter(|it| it.owner().is_none()).map(|it| it.id().into()))
            .chain(economy.benches().map(|it| it.id().into()))
            .chain(economy.pickups().map(|it| ObjectId::from(it.id())));
        let (text, said) = (written.to_string(), error.to_string());
        let (named, suggested) =
            (words(&text), words(said.split_once("help:").map_or("", |help| help.1)));
        for name in ids.filter(|id| !self.is_open(*id)).map(|id| economy.label(id)) {
            ensure!(!suggested.contains(name.as_str()), "rights", "{written} was told: {said}");
            if !named.contains(name.as_str()) || error.code() == ErrorCode::LimitExceeded {
                continue;
            }
            let other = text.replace(&format!("\"{name}"), "\"nothing");
            let Ok(other) = serde_json::from_str(&other) else { continue };
            let answer = economy.clone().execute_as(self.sender, &other).err();
            ensure!(
                answer.as_ref() == Some(error),
                "rights",
                "{written} shows that {name} exists: {said}"
            );
        }
        Ok(())
    }
}
