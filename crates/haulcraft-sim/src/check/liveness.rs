//! All work that can be done is done.

use haulcraft::{
    BenchView, Cause, ContainerView, Craft, Economy, Error, ErrorCode, Fixed, Idleness, ItemId,
    JobState, JobView, Position, RobotStatus, RobotView, Role, Shortage, Stack, Team,
};
use serde_json::{Value as Json, json};

use crate::case::Step;
use crate::failure::Verdict;
use crate::generate::{JAM, command, is_live};
use crate::seams::SWITCHES;

/// Once woken work has settled, no job, order or robot waits without a reason.
pub fn nothing_stalls(economy: &Economy, content: &Json) -> Verdict {
    let active = |job: &&JobView<'_>| matches!(job.state(), JobState::Running | JobState::Blocked);
    let jobs =
        Vec::from_iter(economy.jobs().filter(|job| is_live(job.state()) && !job.is_request()));
    let is_cold = |job: &JobView<'_>| {
        use ErrorCode::{Inert, NoFuel, NoPower, NoWorker};
        matches!(job.reason(), Some(NoPower | NoFuel | NoWorker | Inert))
    };
    let open = |cap: Option<u64>, shares: &dyn Fn(&JobView<'_>) -> bool| {
        cap.is_none_or(|cap| {
            (jobs.iter().filter(active).filter(|job| shares(job)).count() as u64) < cap
        })
    };
    let burns = |stack: &Stack| {
        let item = &content["items"][economy.content()[stack.item()].name().as_str()];
        stack.robot().is_none() && item["fuel"].as_f64().is_some_and(|seconds| seconds > 0.0)
    };
    for job in &jobs {
        let bench = job.bench().and_then(|id| economy.bench(id).ok());
        let station =
            job.station().and_then(|tag| content["stations"][tag.as_str()]["cap"].as_u64());
        let fuel = bench.as_ref().and_then(|bench| economy.container(bench.fuel()?).ok());
        let has_shared_places = open(content["crafting"]["cap"].as_u64(), &|other| !is_cold(other))
            && open(station, &|other| other.station() == job.station() && !is_cold(other));
        let could_go_on = match (job.state(), job.reason()) {
            (JobState::Queued, _) => {
                has_shared_places
                    && open(bench.map(|bench| bench.cap().into()), &|other| {
                        other.bench() == job.bench()
                    })
            }
            (_, Some(ErrorCode::NoPower)) => {
                has_shared_places && bench.is_some_and(|bench| bench.speed() > Fixed::ZERO)
            }
            (_, Some(ErrorCode::NoFuel)) => {
                has_shared_places
                    && fuel.is_some_and(|fuel| fuel.stacks().any(|(_, stack)| burns(&stack)))
            }
            (_, Some(ErrorCode::NoWorker)) => {
                has_shared_places && bench.is_some_and(|bench| is_manned(economy, &bench))
            }
            (JobState::Running, _) => {
                let is_manned = bench.is_none_or(|bench| is_manned(economy, &bench));
                ensure!(is_manned, "ghost work", "{:?} runs without a worker", job.id());
                false
            }
            (_, Some(ErrorCode::NoSpace)) => would_fit(economy, content, job),
            _ => false,
        };
        ensure!(
            !could_go_on,
            "stalled job",
            "{:?} is {} ({:?})",
            job.id(),
            job.state(),
            job.reason()
        );
    }
    orders_are_served(economy, &jobs)?;
    requests_take_turns(economy)?;
    claims_have_errands(economy)?;
    // Under a small `dispatch_per_tick`, robots may rightly wait for their turn.
    if content.get("dispatch_per_tick").is_none() { robots_are_busy(economy) } else { Ok(()) }
}

/// An actor makes one craft for a request at a time, and none of its requests is queued while it
/// makes none, unless the one ahead is blocked.
fn requests_take_turns(economy: &Economy) -> Verdict {
    for actor in economy.actors().map(|actor| actor.id()) {
        let jobs = || economy.jobs_of(actor).filter(|job| job.state() != JobState::Paused);
        let crafts = jobs().filter(|job| job.part_of().is_some()).count();
        ensure!(crafts <= 1, "hands", "{actor:?} makes {crafts} crafts for requests at once");
        let states = || jobs().filter(JobView::is_request).map(|job| job.state());
        let all_wait = states().next().is_some() && states().all(|state| state == JobState::Queued);
        ensure!(!all_wait || crafts > 0, "stalled request", "every request of {actor:?} is queued");
    }
    Ok(())
}

/// Whether any request has reserved any of an item, which may then rightly lie where it is.
fn is_reserved(economy: &Economy, item: ItemId) -> bool {
    let mut plans =
        economy.jobs().filter(JobView::is_request).filter_map(|job| economy.plan_of(job.id()).ok());
    plans.any(|plan| plan.reserved.contains_key(economy.content()[item].name()))
}

/// Whether a bench needs no worker, or a robot that came to work stands at it.
fn is_manned(economy: &Economy, bench: &BenchView<'_>) -> bool {
    !bench.is_staffed()
        || economy.robots().any(|robot| {
            robot.workplace() == Some(bench.id())
                && robot.walk().is_none()
                && robot.at() == bench.at()
        })
}

/// Whether the job waits for the jammed chest, which is empty and large enough for all of its unit.
fn would_fit(economy: &Economy, content: &Json, job: &JobView<'_>) -> bool {
    let Some(Cause::NoSpace { container, item, wanted, .. }) = job.error().map(Error::cause) else {
        return false;
    };
    let leaves_something = |stack: &Stack| {
        content["items"][economy.content()[stack.item()].name().as_str()]["remainder"].is_string()
    };
    let outputs = content["recipes"][job.recipe().as_str()]["outputs"].as_array();
    let chest = economy.find(JAM).and_then(|id| economy.container(id));
    *container == JAM
        && outputs.is_some_and(|outputs| outputs.len() == 1 && outputs[0].get("keeps").is_none())
        && !job.escrow().any(leaves_something)
        && chest.is_ok_and(|chest| {
            chest.is_empty() && chest.room_for(item.as_str()).is_ok_and(|room| room >= *wanted)
        })
}

fn orders_are_served(economy: &Economy, jobs: &[JobView<'_>]) -> Verdict {
    for bench in economy.benches() {
        for order in bench.orders() {
            let (id, name) = (bench.id(), order.recipe());
            let under_way = jobs.iter().any(|job| job.bench() == Some(id) && job.recipe() == name);
            let first =
                economy.content().recipe(name).ok().and_then(|recipe| recipe.outputs().first());
            let output = bench.output().and_then(|id| economy.container(id).ok());
            let stock =
                output.zip(first).and_then(|(output, first)| match order.counted_within() {
                    Some(distance) => Some(stock_within(economy, &bench, first.item(), distance)),
                    None => output.count(first.item()).ok(),
                });
            let mark = order.resumes_at().map(|mark| mark + 1).or(order.count());
            let short = stock.is_some_and(|stock| mark.is_none_or(|mark| stock < mark))
                && order.allowed_inputs().is_none()
                && bench.orders().all(|other| other.precedence() <= order.precedence());
            let accepted = || {
                let preflight = economy.preflight(None, &Craft::of(name).bench(id));
                let input = bench.input().and_then(|id| economy.container(id).ok());
                preflight.is_ok_and(|preflight| preflight.refusal.is_none())
                    && !input.is_some_and(|input| {
                        input.stacks().any(|(_, stack)| is_reserved(economy, stack.item()))
                    })
            };
            // An order whose unit was refunded for a loan starts no other on a cold bench.
            let is_cold =
                bench.speed() == Fixed::ZERO || bench.fuel().is_some() || bench.is_staffed();
            let may_rest = is_cold && order.supplied_units() > 0;
            ensure!(
                under_way || !short || may_rest || !accepted(),
                "stalled order",
                "{id:?} could make {name}"
            );
        }
    }
    Ok(())
}

/// No less than an order with a `within` counts: this takes in all teams, and any job at all.
fn stock_within(economy: &Economy, bench: &BenchView<'_>, item: ItemId, distance: Fixed) -> u64 {
    let is_near =
        |at: Position| at.distance(bench.at()).is_some_and(|far| far <= distance.to_f64() + 0.01);
    let is_cargo = |id| economy.robots().any(|robot| robot.cargo() == id);
    let containers = economy.containers().filter(|each| is_near(each.at()) || is_cargo(each.id()));
    let stored: u64 = containers.filter_map(|each| each.count(item).ok()).sum();
    let lying = economy.ground().filter(|each| is_near(each.at()) && each.stack().item() == item);
    let makes = |job: &JobView<'_>| {
        let recipe = economy.content().recipe(job.recipe());
        recipe.is_ok_and(|recipe| recipe.outputs().iter().any(|output| output.item() == item))
    };
    match economy.jobs().any(|job| is_live(job.state()) && makes(&job)) {
        true => u64::MAX,
        false => stored + lying.map(|each| each.stack().count()).sum::<u64>(),
    }
}

fn claims_have_errands(economy: &Economy) -> Verdict {
    for lying in economy.ground() {
        let (id, claimant) = (lying.id(), lying.claimed_by());
        let coming = economy.robots().find(|robot| robot.source() == Some(id.into()));
        let agree = claimant == coming.map(|robot| robot.id());
        ensure!(agree, "leaked claim", "{id:?} is claimed by {claimant:?}, whose errand it is not");
    }
    Ok(())
}

fn robots_are_busy(economy: &Economy) -> Verdict {
    for robot in economy.robots() {
        let has_work =
            economy.why_idle(robot.id()).is_ok_and(|why| why == Idleness::WaitingToSearch);
        ensure!(!has_work, "stalled robot", "{:?} is idle, and has work", robot.id());
    }
    Ok(())
}

/// The commands that end all endless sources of work, and lift what the host holds back.
pub fn winding_down(economy: &Economy) -> Vec<Step> {
    let mut steps = Vec::from_iter(SWITCHES.map(|key| json!({ "do": "set_var", "key": key })));
    steps.retain(|step| {
        step["key"].as_str().is_some_and(|key| economy.vars(None).contains_key(key))
    });
    steps.extend(economy.pickups().map(|pickup| json!({ "do": "destroy", "pickup": pickup.id() })));
    for bench in economy.benches() {
        let end =
            |recipe| json!({ "do": "keep", "bench": bench.id(), "recipe": recipe, "count": 0 });
        steps.extend(bench.orders().map(|order| end(order.recipe())));
    }
    let paused =
        economy.jobs().filter(|job| job.state() == JobState::Paused && job.part_of().is_none());
    steps.extend(paused.map(|job| json!({ "do": "resume", "job": job.id() })));
    let driven = economy.robots().filter(|robot| robot.navigation() == "host");
    steps.extend(
        driven.map(|robot| json!({ "do": "configure", "robot": robot.id(), "navigation": "grid" })),
    );
    steps.into_iter().map(command).collect()
}

/// Long after the last command: nothing is under way, nothing is claimed, and nothing lies that a
/// robot could store.
pub fn all_is_done(economy: &Economy) -> Verdict {
    for job in economy.jobs() {
        ensure!(
            job.state() != JobState::Running,
            "endless work",
            "{:?} is still running",
            job.id()
        );
    }
    for robot in economy.robots() {
        ensure!(
            robot.status() != RobotStatus::Working,
            "endless work",
            "{:?} is still working",
            robot.id()
        );
    }
    robots_are_busy(economy)?;
    wants_are_served(economy)?;
    all_is_sorted(economy)?;
    for lying in economy.ground() {
        let id = lying.id();
        ensure!(lying.claimed_by().is_none(), "leaked claim", "{id:?} is claimed by no errand");
        for robot in economy.robots() {
            let from = (lying.at(), lying.team());
            let takes =
                |to: &ContainerView<'_>| could_store(economy, &robot, from, lying.stack(), to);
            let depot = economy.containers().find(|to| !lying.is_forbidden() && takes(to));
            let depot = depot.map(|depot| depot.id());
            ensure!(
                depot.is_none(),
                "left lying",
                "{:?} could store {id:?} in {depot:?}",
                robot.id()
            );
        }
    }
    Ok(())
}

/// Nothing stays in an outlet or a ranked store that a robot could take to better storage.
pub fn all_is_sorted(economy: &Economy) -> Verdict {
    let is_plain = |from: &ContainerView<'_>| {
        from.wants().is_empty()
            && from
                .owner()
                .is_none_or(|owner| economy.benches().any(|bench| owner == bench.id().into()))
    };
    for from in economy.containers().filter(is_plain) {
        for (_, stack) in from.stacks() {
            let is_banned = from.accepts().is_some_and(|filter| {
                filter.iter().all(|allowed| !allowed.items().contains(&stack.item()))
            });
            let level = match (from.role(), from.rank()) {
                (Role::Outlet, _) => i32::MIN,
                (_, Some(_)) if is_banned => i32::MIN,
                (_, Some(rank)) => rank,
                (_, None) => continue,
            };
            let is_better = |to: &ContainerView<'_>| {
                to.role() == Role::Storage && to.rank().unwrap_or(0) > level
            };
            for to in economy.containers().filter(is_better) {
                let place = (from.at(), from.team());
                let mover =
                    economy.robots().find(|robot| could_store(economy, robot, place, &stack, &to));
                let (from, to) = (from.id(), to.id());
                ensure!(
                    mover.is_none(),
                    "left unsorted",
                    "{mover:?} could move from {from:?} to {to:?}"
                );
            }
        }
    }
    Ok(())
}

/// No want waits for a robot that has searched and found nothing to do.
fn wants_are_served(economy: &Economy) -> Verdict {
    use Idleness::{Hindered, NoSupply, NothingToDo};
    for id in economy.containers().map(|container| container.id()) {
        let Ok(Shortage::Waiting { robot, item, .. }) = economy.why_wanting(id) else { continue };
        let is_free =
            matches!(economy.why_idle(robot), Ok(NothingToDo | NoSupply { .. } | Hindered { .. }));
        ensure!(!is_free, "left wanting", "{robot:?} could bring {item} to {id:?}");
    }
    Ok(())
}

/// The rules of hauling, said a second time. In a doubtful case the answer is no.
fn could_store(
    economy: &Economy,
    robot: &RobotView<'_>,
    (from, team): (Position, Team),
    stack: &Stack,
    to: &ContainerView<'_>,
) -> bool {
    let item = &economy.content()[stack.item()];
    let cell = |at: Position| [0, 1].map(|axis| (at.to_array()[axis] + 0.5).floor() as i32);
    let reaches = |at: Position| {
        let map = economy.map(at.space()).filter(|_| robot.navigation() != "straight");
        robot.home().distance(at).is_some_and(|distance| distance < robot.radius() - 0.01)
            && map.is_none_or(|map| map.connected(cell(robot.at()), cell(at)))
    };
    let plain =
        stack.data().is_empty() && stack.contents().is_none() && item.durability().is_none();
    // Robots keep room in a bench's input, and put back nothing that was in the way.
    let is_guarded = !to.wants().is_empty()
        || economy.benches().any(|bench| [bench.input(), bench.output()].contains(&Some(to.id())));
    let takes = match to.role() {
        _ if is_guarded => false,
        Role::Storage => true,
        Role::Match => to.count(item.id()).is_ok_and(|held| held > 0),
        _ => false,
    };
    robot.status() == RobotStatus::Idle
        && robot.is_enabled()
        && robot.navigation() != "maze"
        && economy.why_idle(robot.id()).is_ok_and(|why| why != Idleness::NoWayHome)
        && (plain && !item.has_tag("no_haul"))
        && economy
            .container(robot.cargo())
            .is_ok_and(|cargo| cargo.room_for(item.id()).is_ok_and(|room| room > 0))
        && (takes && to.owner().is_none())
        && (robot.team().sees(team) && robot.team().sees(to.team()))
        && (reaches(from) && reaches(to.at()))
        && to.room_for(item.id()).is_ok_and(|room| room > 0)
        && !is_reserved(economy, item.id())
}

#[cfg(test)]
mod tests {
    use haulcraft::Content;

    use super::*;

    /// Otherwise a stalled job would shrink to a case whose coal is no fuel.
    #[test]
    fn a_job_without_fuel_has_stalled_only_if_the_content_says_that_its_coal_burns() {
        let mut content = json!({
            "items": { "coal": {}, "ore": {} },
            "recipes": { "ore": { "seconds": 1, "outputs": "ore" } },
        });
        let mut economy = Economy::new(Content::from_json(&content.to_string()).unwrap());
        for written in [
            json!({ "do": "create", "bench": "b", "input": {}, "output": {}, "fuel": { "holds": "coal" } }),
            json!({ "do": "craft", "bench": "b", "recipe": "ore" }),
        ] {
            economy.execute(&serde_json::from_value(written).unwrap()).unwrap();
        }
        assert_eq!(nothing_stalls(&economy, &content), Ok(()));
        content["items"]["coal"]["fuel"] = 1.into();
        assert_eq!(nothing_stalls(&economy, &content).unwrap_err().check, "stalled job");
    }
}
