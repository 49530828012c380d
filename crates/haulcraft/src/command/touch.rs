//! What each verb that a player may send touches. A verb that is not here is the host's alone.

use super::{Command, StackRef};
use crate::base::{
    ActorId, Cause, Error, Name, ObjectId, ObjectKind, Point, Position, Ref, Result, Team,
};
use crate::content::def::listed;
use crate::economy::{Economy, Lookup};
use crate::inventory::Spot;

/// One thing that a command needs a right to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Touch {
    /// It acts as this actor, or spends what is that actor's.
    Acts(ActorId),
    /// It does something to this actor, such as paying it.
    Addresses(ActorId),
    /// It takes from, puts into or operates this object.
    Uses(ObjectId),
    /// It puts something here.
    Place(Position),
}

impl Command {
    /// All that it would touch, for an [`Authority`](super::Authority) to judge.
    ///
    /// # Errors
    /// `not_allowed` for what only a host does, such as making items from nothing; an unknown name.
    pub fn touches(&self, economy: &Economy) -> Result<Vec<Touch>> {
        let mut touches = Touches { economy, list: Vec::new() };
        touches.command(self)?;
        Ok(touches.list)
    }
}

struct Touches<'a> {
    economy: &'a Economy,
    list: Vec<Touch>,
}

impl Touches<'_> {
    fn command(&mut self, command: &Command) -> Result<()> {
        match command {
            Command::All(all) => all.steps.iter().try_for_each(|step| self.command(step)),
            Command::Move(verb) => self.uses(verb.from.iter().chain([&verb.to])),
            Command::TakeAll(verb) => self.uses([&verb.from, &verb.to]),
            Command::Swap(verb) => self.uses([&verb.a, &verb.b]),
            Command::Sort(verb) => self.uses([&verb.container]),
            Command::MoveStack(verb) => {
                self.stack(&verb.stack)?;
                self.uses(&verb.to)?;
                self.acts(&verb.dropped_by)?;
                verb.at.map_or(Ok(()), |at| self.place(at, &verb.space))
            }
            Command::QuickTransfer(verb) => self.stack(&verb.stack).and(self.uses([&verb.to])),
            Command::Split(verb) => self.stack(&verb.stack),
            Command::Merge(verb) => self.stack(&verb.stack).and(self.stack(&verb.onto)),
            // A bare `station` is the host's word that the crafter stands at one.
            Command::Craft(verb) if verb.station.is_some() && verb.bench.is_none() => {
                Err(host_only(command))
            }
            Command::Craft(verb) if verb.within.is_none() => self.craft(verb),
            Command::Cancel(super::Cancel { job })
            | Command::Pause(super::Pause { job })
            | Command::Resume(super::Resume { job })
            | Command::Reorder(super::Reorder { job, .. }) => self.job(job),
            Command::Keep(verb) => self.uses([&verb.bench]),
            Command::Pay(verb) => self.acts([&verb.from]).and(self.addresses([&verb.to])),
            Command::Lift(verb) if verb.actor.is_some() => {
                self.acts(&verb.actor).and(self.uses([&verb.robot]))
            }
            Command::Repair(verb) => self.acts([&verb.actor]).and(self.uses([&verb.robot])),
            Command::Give(verb) => self.acts([&verb.actor]).and(self.uses([&verb.robot])),
            Command::Deploy(verb) => {
                let at = self.economy.actor(self.economy.resolve(&verb.actor)?)?.at();
                let space =
                    verb.space.clone().or_else(|| self.economy.space_name(at.space()).cloned());
                self.acts([&verb.actor]).and(self.place(verb.to.unwrap_or(at.into()), &space))
            }
            Command::SetDown(verb) => {
                let robot = self.economy.robot(self.economy.resolve(&verb.robot)?)?;
                let at = robot.at();
                self.list.extend(
                    robot
                        .carrier()
                        .map(|carrier| carrier.typed().map_or(Touch::Uses(carrier), Touch::Acts)),
                );
                let space =
                    verb.space.clone().or_else(|| self.economy.space_name(at.space()).cloned());
                self.uses([&verb.robot]).and(self.place(verb.to, &space))
            }
            Command::Use(verb) => {
                verb.stack.iter().try_for_each(|stack| self.stack(stack))?;
                self.acts([&verb.actor]).and(self.addresses(&verb.target))
            }
            Command::PickUp(verb) => self.pick_up(verb),
            Command::Release(verb) => self.acts([&verb.actor]),
            _ => Err(host_only(command)),
        }
    }

    fn note<'r, H: Lookup + 'r>(
        &mut self,
        objects: impl IntoIterator<Item = &'r Ref<H>>,
        touch: impl Fn(H) -> Touch,
    ) -> Result<()> {
        for object in objects {
            self.list.push(touch(self.economy.resolve(object)?));
        }
        Ok(())
    }

    fn uses<'r, H: Lookup + 'r>(
        &mut self,
        all: impl IntoIterator<Item = &'r Ref<H>>,
    ) -> Result<()> {
        self.note(all, |id| Touch::Uses(id.into()))
    }

    fn acts<'r>(&mut self, all: impl IntoIterator<Item = &'r Ref<ActorId>>) -> Result<()> {
        self.note(all, Touch::Acts)
    }

    fn addresses<'r>(&mut self, all: impl IntoIterator<Item = &'r Ref<ActorId>>) -> Result<()> {
        self.note(all, Touch::Addresses)
    }

    fn stack(&mut self, stack: &StackRef) -> Result<()> {
        self.list.push(Touch::Uses(match stack.spot(&self.economy.store)? {
            Spot::Slot(slot) => slot.container.into(),
            Spot::Ground(id) => id.into(),
        }));
        Ok(())
    }

    fn pick_up(&mut self, verb: &super::PickUp) -> Result<()> {
        let actor = self.economy.resolve(&verb.actor)?;
        let nearest = verb.item.as_ref().map(|item| self.economy.nearest_stack(actor, item));
        let stacks = nearest.transpose()?.into_iter().chain(verb.stack);
        self.list.push(Touch::Acts(actor));
        self.list.extend(stacks.map(|id| Touch::Uses(id.into())));
        self.uses(&verb.pickup)
    }

    fn craft(&mut self, verb: &super::Craft) -> Result<()> {
        self.uses(&verb.bench)?;
        self.acts(&verb.actor)?;
        // A bare name means the crafter's own container first, or without one the bench's.
        let owner = match (&verb.actor, &verb.bench) {
            (Some(actor), _) => self.economy.resolve(actor)?.into(),
            (None, Some(bench)) => self.economy.resolve(bench)?.into(),
            (None, None) => return Err(Error::invalid("a craft needs an actor or a bench")),
        };
        for container in listed(&verb.from).iter().chain(&verb.to) {
            let id = match container {
                Ref::Id(id) => *id,
                Ref::Name(name) => {
                    self.economy.store.find_container(name, Some(owner), |_| true)?
                }
            };
            self.list.push(Touch::Uses(id.into()));
        }
        listed(&verb.pin).iter().try_for_each(|stack| self.stack(stack))
    }

    /// A job is its crafter's, or without one is worked at its bench.
    fn job(&mut self, job: &Ref<crate::base::JobId>) -> Result<()> {
        let job = self.economy.job(self.economy.resolve(job)?)?;
        let bench = job.bench().map(|bench| Touch::Uses(bench.into()));
        self.list.extend(job.crafter().map(Touch::Acts).or(bench));
        Ok(())
    }

    fn place(&mut self, at: Point, space: &Option<Name>) -> Result<()> {
        let space = self.economy.known_space(space);
        let space = space.ok_or_else(|| Error::invalid("nothing is in that space"))?;
        self.list.push(Touch::Place(Position::new(at)?.in_space(space)));
        Ok(())
    }
}

fn host_only(command: &Command) -> Error {
    Cause::NotAllowed { why: format!("this `{}` is the host's to send", command.word()) }.into()
}

impl Economy {
    /// Where an object that stands in the world is, and its team.
    pub(super) fn whereabouts(&self, id: ObjectId) -> Option<(Position, Team)> {
        match id.kind() {
            ObjectKind::Container => self.container(id.typed()?).ok().map(|c| (c.at(), c.team())),
            ObjectKind::Robot => self.robot(id.typed()?).ok().map(|r| (r.at(), r.team())),
            ObjectKind::Pickup => self.pickup(id.typed()?).ok().map(|p| (p.at(), p.team())),
            ObjectKind::Bench => self.bench(id.typed()?).ok().map(|b| (b.at(), b.team())),
            ObjectKind::Ground => self.ground_stack(id.typed()?).ok().map(|g| (g.at(), g.team())),
            _ => None,
        }
    }
}
