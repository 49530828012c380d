//! Commands by handle, aimed at what is under way, or at what is long gone.

use haulcraft::{Economy, JobState, ObjectId, ObjectKind, Walk};
use serde_json::{Value as Json, json};

use super::deck::on_stack;
use super::dice::Dice;
use super::objects::{self, ACTORS};

/// How many handles are remembered, to be used again when they may be stale.
const REMEMBERED: usize = 48;

#[derive(Default)]
pub struct Aim {
    seen: Vec<ObjectId>,
}

impl Aim {
    pub fn command(&mut self, dice: &Dice, economy: &Economy) -> Option<Json> {
        let stale = dice.percent(12).then(|| dice.among(self.seen.iter().copied())).flatten();
        let id = stale.or_else(|| victim(dice, economy))?;
        match self.seen.len() {
            REMEMBERED => self.seen[dice.index(REMEMBERED)] = id,
            _ => self.seen.push(id),
        }
        Some(strike(dice, economy, id))
    }
}

pub fn is_live(state: JobState) -> bool {
    !matches!(state, JobState::Completed | JobState::Cancelled | JobState::Failed)
}

fn victim(dice: &Dice, economy: &Economy) -> Option<ObjectId> {
    let robot = || dice.among(economy.robots().filter(|robot| robot.destination().is_some()));
    let job = || dice.among(economy.jobs().filter(|job| is_live(job.state())));
    match dice.range(0, 15) {
        0 | 11 => robot().map(|robot| robot.id().into()),
        1 | 2 => robot()?.source(),
        3 | 4 => robot()?.destination().map(Into::into),
        5..=7 => job().map(|job| job.id().into()),
        8 => job().and_then(|job| job.bench().map(Into::into).or(job.crafter().map(Into::into))),
        9 | 10 => dice.among(economy.ground()).map(|stack| stack.id().into()),
        _ => {
            dice.among(economy.containers().filter(|each| !each.is_empty())).map(|c| c.id().into())
        }
    }
}

fn strike(dice: &Dice, economy: &Economy, id: ObjectId) -> Json {
    let handle = Json::from(id.to_bits());
    let other =
        || json!(dice.among(economy.containers()).map_or(id.to_bits(), |c| c.id().to_bits()));
    let can_store = economy.containers().next().is_some();
    let kind = match id.kind() {
        ObjectKind::Job => {
            let verb = dice.word("cancel cancel pause resume resume reorder");
            let place = (verb == "reorder").then(|| dice.range(0, 2));
            return json!({ "do": verb, "job": handle, "place": place });
        }
        ObjectKind::Ground if can_store && dice.percent(60) => {
            return on_stack(dice, handle, other());
        }
        ObjectKind::Ground if dice.percent(30) => {
            return json!({ "do": "forbid", "stack": handle, "forbidden": dice.percent(60) });
        }
        ObjectKind::Ground => {
            return json!({ "do": "pick_up", "actor": dice.word(ACTORS), "stack": handle });
        }
        ObjectKind::Container if can_store && dice.percent(85) => {
            let view = id.try_into().ok().and_then(|id| economy.container(id).ok());
            let slot = view.and_then(|view| dice.among(view.stacks())).map_or(0, |(slot, _)| slot);
            return match dice.percent(15) {
                true => json!({ "do": "take_all", "from": other(), "to": handle }),
                false => on_stack(dice, json!({ "container": handle, "slot": slot }), other()),
            };
        }
        ObjectKind::Robot if dice.percent(60) => {
            let walk = id.try_into().ok().and_then(|id| economy.robot(id).ok()?.walk());
            if !walk.is_some_and(Walk::is_host_driven) {
                return json!({ "do": "configure", "robot": handle, "navigation": dice.word("host grid") });
            }
            let verb = dice.word("report_arrival report_arrival report_failure report_position");
            let to = (verb == "report_position").then(|| dice.point());
            return json!({ "do": verb, "robot": handle, "to": to });
        }
        ObjectKind::Container => "container",
        ObjectKind::Actor => "actor",
        ObjectKind::Bench => "bench",
        ObjectKind::Robot => "robot",
        _ => "pickup",
    };
    match dice.percent(35) {
        true => json!({ "do": "destroy", kind: handle }),
        false => objects::configure(dice, kind, handle),
    }
}

/// Keeps a long run small: a command that removes something of which there is too much.
pub fn sweep(dice: &Dice, economy: &Economy) -> Option<Json> {
    let any = |most, ids: Vec<u64>| (ids.len() > most).then(|| dice.pick(&ids));
    let jobs = economy.jobs().filter(|job| is_live(job.state())).map(|job| job.id().to_bits());
    let job = any(12, jobs.collect()).map(|job| json!({ "do": "cancel", "job": job }));
    job.or_else(|| {
        let robot = any(6, economy.robots().map(|robot| robot.id().to_bits()).collect())?;
        Some(json!({ "do": "destroy", "robot": robot }))
    })
}

/// Cancels some requests while there are more than `most`. Many can never be met, and each
/// of those looks again at every change to the base.
pub fn thin_requests(economy: &Economy, most: usize) -> Vec<Json> {
    let requests = economy.jobs().filter(|job| job.is_request() && is_live(job.state()));
    let mut requests = Vec::from_iter(requests.map(|job| job.id().to_bits()));
    requests.truncate(requests.len().saturating_sub(most));
    requests.into_iter().map(|job| json!({ "do": "cancel", "job": job })).collect()
}
