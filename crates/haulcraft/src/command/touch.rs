//! What a player's command touches. A verb that is not here is the host's alone.

use super::Command;
use super::mention::{Mention, Mentions};
use crate::base::{
    ActorId, Cause, ContainerId, Error, Handle, JobId, Name, ObjectId, ObjectKind, Point, Position,
    Ref, Result, RobotId, Team,
};
use crate::economy::Economy;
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
    /// All that it would touch, for an [`Authority`](super::Authority) to judge: every object and
    /// place that any of its fields refers to, the jobs that it would overtake, and whatever has
    /// the name that it would give.
    ///
    /// # Errors
    /// `not_allowed` for what only a host does, such as making items from nothing; an unknown
    /// name, with no suggestion.
    pub fn touches(&self, economy: &Economy) -> Result<Vec<Touch>> {
        self.check_is_a_players()?;
        let mut touches = Touches { economy, list: Vec::new() };
        touches.command(self)?;
        Ok(touches.list)
    }

    /// Comes before any name is looked up, so that this refusal does not tell which names exist.
    fn check_is_a_players(&self) -> Result<()> {
        self.of_a_player().ok_or_else(|| host_only(self))?;
        match self {
            Self::All(all) => all.steps.iter().try_for_each(Self::check_is_a_players),
            _ => Ok(()),
        }
    }

    /// Its fields, if a player may send it.
    pub(super) fn of_a_player(&self) -> Option<&dyn Mentions> {
        Some(match self {
            Self::All(verb) => verb,
            Self::Move(verb) => verb,
            Self::TakeAll(verb) => verb,
            Self::Swap(verb) => verb,
            Self::Sort(verb) => verb,
            Self::MoveStack(verb) => verb,
            Self::QuickTransfer(verb) => verb,
            Self::Split(verb) => verb,
            Self::Merge(verb) => verb,
            // A bare `station` is the host's word that the crafter stands at one.
            Self::Craft(verb) if verb.station.is_some() && verb.bench.is_none() => return None,
            Self::Craft(verb) if verb.within.is_none() => verb,
            // So is a container's nearness. Around a base, `within` only narrows what is used.
            Self::Request(verb) if verb.station.is_some() => return None,
            Self::Request(verb) if verb.within.is_none() || verb.actor.is_none() => verb,
            Self::Cancel(verb) => verb,
            Self::Pause(verb) => verb,
            Self::Resume(verb) => verb,
            Self::Reorder(verb) => verb,
            Self::Keep(verb) => verb,
            Self::Pay(verb) => verb,
            Self::Lift(verb) if verb.actor.is_some() => verb,
            Self::Repair(verb) => verb,
            Self::Give(verb) => verb,
            Self::Deploy(verb) => verb,
            Self::SetDown(verb) => verb,
            Self::Use(verb) => verb,
            Self::PickUp(verb) => verb,
            Self::Release(verb) => verb,
            _ => return None,
        })
    }
}

struct Touches<'a> {
    economy: &'a Economy,
    list: Vec<Touch>,
}

impl Touches<'_> {
    fn command(&mut self, command: &Command) -> Result<()> {
        let mut mentioned = Vec::new();
        command.of_a_player().ok_or_else(|| host_only(command))?.mentions("", &mut mentioned);
        let space = mentioned.iter().find_map(|mention| match mention {
            ("space", Mention::Name(space)) => Some(*space),
            _ => None,
        });
        for (key, mention) in mentioned {
            self.field(command, key, mention, space)?;
        }
        self.implied(command)
    }

    /// A field's type says what is touched. Where that leaves a choice, the strictest is the rule,
    /// so a new field asks for too much rather than too little.
    fn field(
        &mut self,
        command: &Command,
        key: &str,
        mention: Mention<'_>,
        space: Option<&Name>,
    ) -> Result<()> {
        let economy = self.economy;
        let touch = match mention {
            Mention::Actor(actor) => match (command, key) {
                (Command::Pay(_), "to") | (Command::Use(_), "target") => {
                    Touch::Addresses(self.find(actor)?)
                }
                _ => Touch::Acts(self.find(actor)?),
            },
            Mention::Container(container) => {
                // In a craft, a bare name means the crafter's own container first.
                let owner = match command {
                    Command::Craft(verb) => Some(self.crafter(verb)?),
                    Command::Request(verb) => verb
                        .actor
                        .as_ref()
                        .map(|actor| self.find(actor))
                        .transpose()?
                        .map(ObjectId::from),
                    _ => None,
                };
                Touch::Uses(self.container(container, owner)?.into())
            }
            Mention::Bench(bench) => Touch::Uses(self.find(bench)?.into()),
            Mention::Robot(robot) => Touch::Uses(self.find(robot)?.into()),
            Mention::Pickup(pickup) => Touch::Uses(self.find(pickup)?.into()),
            Mention::Ground(stack) => Touch::Uses((*stack).into()),
            Mention::Object(object) => acts_or_uses(object.resolve(economy)?),
            Mention::Stack(stack) => {
                Touch::Uses(match stack.spot_by(&|of| self.container(of, None))? {
                    Spot::Slot(slot) => slot.container.into(),
                    Spot::Ground(id) => id.into(),
                })
            }
            Mention::Job(job) => return self.job(self.find(job)?),
            Mention::Point(at) => self.place(command, *at, space)?,
            Mention::Step(step) => return self.command(step),
            Mention::Amount(item) => match command {
                Command::PickUp(verb) => {
                    let item = economy.content().known_selection(item)?;
                    Touch::Uses(economy.nearest_stack(self.find(&verb.actor)?, item)?.into())
                }
                _ => return Ok(()),
            },
            Mention::Name(_) => return Ok(()),
        };
        self.list.push(touch);
        Ok(())
    }

    /// What a command touches though no field names it.
    fn implied(&mut self, command: &Command) -> Result<()> {
        let (economy, directory) = (self.economy, &self.economy.store.world.directory);
        match command {
            Command::Craft(verb) => {
                self.crafter(verb)?;
                if let Some(namesake) = verb.job.as_ref().and_then(|name| directory.get(name)) {
                    self.job(namesake)?;
                }
            }
            Command::Request(verb) => {
                if let Some(namesake) = verb.job.as_ref().and_then(|name| directory.get(name)) {
                    self.job(namesake)?;
                }
            }
            Command::Reorder(verb) => {
                let id = self.find(&verb.job)?;
                let line = economy.crafting.line_of(economy.crafting.jobs.find(id)?);
                let place = line.iter().position(|other| *other == id).unwrap_or(0);
                for overtaken in line.get(verb.place..place).unwrap_or_default() {
                    self.job(*overtaken)?;
                }
            }
            Command::Deploy(verb) => {
                let namesake = verb.robot.as_ref().and_then(|name| directory.get::<RobotId>(name));
                self.list.extend(namesake.map(|robot| Touch::Uses(robot.into())));
                if verb.to.is_none() {
                    let at = economy.actor(self.find(&verb.actor)?)?.at();
                    self.list.push(self.place(command, at.into(), verb.space.as_ref())?);
                }
            }
            Command::SetDown(verb) => {
                let robot = economy.robot(self.find(&verb.robot)?)?;
                self.list.extend(robot.carrier().map(acts_or_uses));
            }
            _ => {}
        }
        Ok(())
    }

    /// A job is its crafter's, or without one is worked at its bench. A base's request is for
    /// whoever reaches its container, and so are its crafts.
    fn job(&mut self, id: JobId) -> Result<()> {
        let job = self.economy.job(id)?;
        let request = self.economy.requests.all.get(&job.part_of().unwrap_or(id));
        self.list
            .extend(request.and_then(|request| request.base()).map(|to| Touch::Uses(to.into())));
        let bench = job.bench().map(|bench| Touch::Uses(bench.into()));
        self.list.extend(job.crafter().map(Touch::Acts).or(bench));
        Ok(())
    }

    /// A miss suggests no name: that would cost a pass over all, and the sender may not know them.
    fn find<H: Handle>(&self, object: &Ref<H>) -> Result<H> {
        match object {
            Ref::Id(id) => Ok(*id),
            Ref::Name(name) => (self.economy.store.world.directory.get(name))
                .ok_or_else(|| Error::unknown(H::KIND.name_kind(), name, [])),
        }
    }

    fn container(&self, it: &Ref<ContainerId>, owner: Option<ObjectId>) -> Result<ContainerId> {
        match it {
            Ref::Id(id) => Ok(*id),
            Ref::Name(name) => self.economy.store.known_container(name, owner, &|_| true),
        }
    }

    /// The actor, or without one the bench.
    fn crafter(&self, verb: &super::Craft) -> Result<ObjectId> {
        match (&verb.actor, &verb.bench) {
            (Some(actor), _) => Ok(self.find(actor)?.into()),
            (None, Some(bench)) => Ok(self.find(bench)?.into()),
            (None, None) => Err(Error::invalid("a craft needs an actor or a bench")),
        }
    }

    /// Without a `space`, a robot is put down in the one where it or its deployer is.
    fn place(&self, command: &Command, at: Point, space: Option<&Name>) -> Result<Touch> {
        let economy = self.economy;
        let space = match (command, space) {
            (Command::Deploy(verb), None) => economy.actor(self.find(&verb.actor)?)?.at().space(),
            (Command::SetDown(verb), None) => economy.robot(self.find(&verb.robot)?)?.at().space(),
            _ => (economy.known_space(&space.cloned()))
                .ok_or_else(|| Error::invalid("nothing is in that space"))?,
        };
        Ok(Touch::Place(Position::new(at)?.in_space(space)))
    }
}

fn acts_or_uses(object: ObjectId) -> Touch {
    object.typed().map_or(Touch::Uses(object), Touch::Acts)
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
