//! Requests at the border. Each goes with its actor, else its container, and plans again.

use crate::base::{JobId, ObjectId};
use crate::economy::Economy;
use crate::requests::RequestState;

/// What a request is part of.
pub(super) fn home(request: &RequestState) -> Option<ObjectId> {
    request.actor.map(ObjectId::from).or(request.to.map(ObjectId::from))
}

/// Every object that a request counts on, besides its home.
pub(super) fn links(economy: &Economy, id: JobId) -> Vec<ObjectId> {
    let request = &economy.requests.all[&id];
    let containers = request.to.iter().chain(&request.from).chain(&request.called);
    let mut links = Vec::from_iter(containers.copied().map(ObjectId::from));
    let benches = request.steps.iter().flat_map(|step| &step.benches).copied();
    links.extend(benches.chain(request.stints.iter().map(|stint| stint.bench)).map(ObjectId::from));
    let parts = request.parts.iter().filter_map(|part| economy.crafting.jobs.get(part.job));
    links.extend(parts.filter_map(|job| job.site.bench).map(ObjectId::from));
    links.extend(economy.store.reserved.of(id).into_iter().map(|(place, _)| place));
    links.extend(economy.robots.errands_for(id).map(|(robot, _)| ObjectId::from(robot)));
    links
}
