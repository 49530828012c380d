//! Each player's replica shows what the server has, and nothing that is closed to that player.

use std::collections::BTreeMap;

use haulcraft::replica::{Body, Feed, Replica, Sight};
use haulcraft::{ActorId, ContainerId, Economy, Event, ObjectKind};

use super::rights::{REACH, is_open};
use crate::failure::{Failure, Verdict};
use crate::generate::ACTORS;

/// Less than the field's diagonal, so that things come into sight and leave it.
const SIGHT: f64 = 8.0;

#[derive(Default)]
pub struct Replicas {
    /// Those since the last update.
    pub events: Vec<Event>,
    clients: BTreeMap<&'static str, (Feed, Replica)>,
}

fn failure(error: impl ToString) -> Failure {
    Failure::of("replica", error)
}

impl Replicas {
    /// Sends each player an update as JSON, and looks at what they then have.
    pub fn compare(&mut self, economy: &Economy) -> Verdict {
        let events = std::mem::take(&mut self.events);
        for name in ACTORS.split(' ') {
            let Ok(player) = economy.find(name) else { continue };
            let (feed, replica) = self.clients.entry(name).or_default();
            let sight = Sight::around(economy, player, SIGHT, REACH).map_err(failure)?;
            let sent = serde_json::to_string(&feed.update(economy, &sight, &events));
            let update = sent.and_then(|text| serde_json::from_str(&text)).map_err(failure)?;
            replica.apply(&update).map_err(failure)?;

            let mut fresh = Replica::new();
            fresh.apply(&Feed::new().update(economy, &sight, &[])).map_err(failure)?;
            ensure!(*replica == fresh, "replica", "{name}'s differs from a snapshot");
            shows_what_is_open(economy, player, replica)?;
        }
        Ok(())
    }
}

fn shows_what_is_open(economy: &Economy, player: ActorId, replica: &Replica) -> Verdict {
    // A robot's cargo is in plain view, and its hat is shown as a part of the robot.
    let is_on_a_robot = |id: ContainerId| {
        let owner = |id: &haulcraft::ObjectId| {
            economy.container((*id).try_into().ok()?).ok()?.owner().filter(|owner| owner != id)
        };
        std::iter::successors(Some(id.into()), owner).any(|id| id.kind() == ObjectKind::Robot)
    };
    for container in economy.containers().filter(|each| !is_on_a_robot(each.id())) {
        let (id, name) = (container.id(), container.reference());
        let seen = replica.container(id).into_iter().flat_map(|seen| &seen.stacks);
        let seen = Vec::from_iter(seen.map(|(slot, (stack, _))| (*slot, stack.clone())));
        let open = is_open(economy, player, id.into());
        let due = Vec::from_iter(container.stacks().filter(|_| open));
        ensure!(seen == due, "replica", "{player:?} sees {seen:?} in {name}, not {due:?}");
    }
    for (id, seen) in replica.objects().filter(|(id, _)| *id != player.into()) {
        if let Body::Actor(actor) = &seen.body {
            let is_private = actor.wallet.is_empty() && seen.vars.is_empty();
            ensure!(is_private, "replica", "{player:?} sees what only {id} may");
        }
    }
    Ok(())
}
