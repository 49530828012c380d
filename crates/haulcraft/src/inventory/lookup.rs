//! Container references, such as `player.backpack/0`, to handles and back.

use super::Store;
use crate::base::{
    ActorId, BenchId, ContainerId, Error, Handle, Name, NameKind, ObjectId, ObjectKind, Ref,
    Result, RobotId, Team, fold,
};

impl Store {
    /// The container behind a handle or a reference, with no regard for teams.
    pub fn resolve(&self, reference: &Ref<ContainerId>) -> Result<ContainerId> {
        match reference {
            Ref::Id(id) => self.containers.find(*id).map(|_| *id),
            Ref::Name(name) => self.find_container(name, None, &|_| true),
        }
    }

    /// The container that a name means to `owner`, an actor or a bench of `team`: one of its own,
    /// else one in the world that it can see.
    pub fn find_container_for(
        &self,
        reference: &str,
        owner: Option<ObjectId>,
        team: Team,
    ) -> Result<ContainerId> {
        self.find_container(reference, owner, &|id| team.sees(self.containers[id].team))
    }

    /// The container behind a reference. A bare name is first looked up among `owner`'s own, and
    /// others count only if they are `visible`. A miss names the nearest that would have counted.
    pub fn find_container(
        &self,
        reference: &str,
        owner: Option<ObjectId>,
        visible: &dyn Fn(ContainerId) -> bool,
    ) -> Result<ContainerId> {
        let miss = |name: &str| self.unknown_container(name, owner, visible);
        self.follow_reference(reference, owner, visible, &miss)
    }

    /// Like `find_container`, but a miss costs no search through all names for the nearest.
    pub fn known_container(
        &self,
        reference: &str,
        owner: Option<ObjectId>,
        visible: &dyn Fn(ContainerId) -> bool,
    ) -> Result<ContainerId> {
        let miss = |name: &str| Error::unknown(NameKind::Container, name, []);
        self.follow_reference(reference, owner, visible, &miss)
    }

    fn follow_reference(
        &self,
        reference: &str,
        owner: Option<ObjectId>,
        visible: &dyn Fn(ContainerId) -> bool,
        miss: &dyn Fn(&str) -> Error,
    ) -> Result<ContainerId> {
        let reference = fold(reference);
        let mut steps = reference.split('/').map(str::trim);
        let head = steps.next().unwrap_or_default();
        let directory = &self.world.directory;
        let found = match head.split_once('.') {
            Some((object, part)) => self.find_part(object, part).filter(|id| visible(*id)),
            None => (owner.and_then(|owner| directory.part(owner, head)))
                .or_else(|| directory.get(head).filter(|id| visible(*id))),
        };
        let outermost = found.ok_or_else(|| miss(head))?;
        steps.try_fold(outermost, |id, slot| {
            let stack = slot.parse().ok().and_then(|slot| self.containers[id].slots.get(slot));
            stack.and_then(|stack| stack.contents()).ok_or_else(|| {
                let miss = Error::unknown(NameKind::Container, &reference, []);
                miss.context(format_args!("slot {slot} of {} holds no container", self.label(id)))
            })
        })
    }

    fn find_part(&self, object: &str, part: &str) -> Option<ContainerId> {
        let directory = &self.world.directory;
        let owners = [
            directory.get::<ActorId>(object).map(ObjectId::from),
            directory.get::<RobotId>(object).map(ObjectId::from),
            directory.get::<BenchId>(object).map(ObjectId::from),
        ];
        owners.into_iter().flatten().find_map(|owner| directory.part(owner, part))
    }

    fn unknown_container(
        &self,
        name: &str,
        owner: Option<ObjectId>,
        visible: &dyn Fn(ContainerId) -> bool,
    ) -> Error {
        let directory = &self.world.directory;
        let own = owner
            .iter()
            .flat_map(|owner| &directory.of(*owner).parts)
            .map(|(name, _)| name.to_string());
        let standing = directory
            .named(ObjectKind::Container)
            .filter(|(_, id)| visible(ContainerId::wrap(*id)));
        let mut known: Vec<String> =
            own.chain(standing.map(|(name, _)| name.to_string())).collect();
        let mut exact = None;
        for (object, id) in [ObjectKind::Actor, ObjectKind::Robot, ObjectKind::Bench]
            .into_iter()
            .flat_map(|kind| directory.named(kind))
        {
            for (part, _) in directory.of(id).parts.iter().filter(|(_, id)| visible(*id)) {
                let reference = format!("{object}.{part}");
                // `rack` for `player.rack` is no misspelling, but it is the likeliest slip.
                if *part == name && exact.as_ref().is_none_or(|other| reference < *other) {
                    exact = Some(reference.clone());
                }
                known.push(reference);
            }
        }
        match exact {
            Some(reference) => crate::base::Cause::Unknown {
                kind: NameKind::Container,
                name: name.into(),
                nearest: Some(reference.into()),
            }
            .into(),
            None => Error::unknown(NameKind::Container, name, known.iter().map(String::as_str)),
        }
    }

    /// The container's reference, or failing that its handle, for messages and reports.
    pub fn label(&self, id: ContainerId) -> Name {
        let directory = &self.world.directory;
        let Some(owner) = self.containers.get(id).and_then(|container| container.owner) else {
            return directory.label(id);
        };
        if let Some(parent) = self.parent(id)
            && let Some((slot, _)) =
                self.containers[parent].slots.iter().find(|(_, stack)| stack.contents() == Some(id))
        {
            return format!("{}/{slot}", self.label(parent)).into();
        }
        match directory.of(owner).parts.iter().find(|(_, part)| *part == id) {
            Some((part, _)) => format!("{}.{part}", directory.label(owner)).into(),
            None => directory.label(id),
        }
    }
}
