//! Who may send which command.

use std::sync::Arc;

use super::{Command, Outcome, Touch, client, fair_play};
use crate::base::{
    ActorId, Cause, Error, ErrorCode, Name, ObjectId, ObjectKind, Position, Result, SeamError,
    SeamKind, SeamToken, Team, length_from_f64,
};
use crate::economy::Economy;
use crate::inventory::ActorView;

/// An authority's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The command may be tried. The economy's own rules still apply.
    Allow,
    /// It is refused as `not_allowed`, with this reason, which the sender may be shown.
    Refuse(String),
}

/// Decides whether a client may send a command. [`WithinReach`] is a ready one.
pub trait Authority: Send + Sync {
    /// Judges `command` from the player of the actor `sender`, before any of it runs.
    /// [`Command::touches`] tells what it would touch.
    ///
    /// # Errors
    /// Any error refuses the command as `seam_failed`.
    fn judge(
        &self,
        economy: &Economy,
        sender: ActorId,
        command: &Command,
    ) -> Result<Verdict, SeamError>;
}

impl Economy {
    /// Installs an authority. A client's command needs the leave of every one that is installed.
    pub fn install_authority(
        &mut self,
        name: impl Into<Name>,
        authority: impl Authority + 'static,
    ) -> SeamToken {
        let authority: Box<dyn Authority> = Box::new(authority);
        self.authorities.install(SeamKind::Authority, name.into(), Arc::new(authority))
    }

    /// Carries out a command from the player of the actor `sender`, if the authorities allow it.
    ///
    /// # Errors
    /// `not_allowed`, also while no authority is installed; `stale_handle` if the sender is gone;
    /// `limit_exceeded` past the `CLIENT_` [limits](crate::limits); `seam_failed`; and those of
    /// [`execute`](Self::execute), which suggest no object's name.
    pub fn execute_as(&mut self, sender: ActorId, command: &Command) -> Result<Outcome> {
        self.actor(sender)?;
        if self.authorities.names().next().is_none() {
            return Err(Cause::NotAllowed { why: "no authority is installed".into() }.into());
        }
        client::check_size(command)?;
        for (name, authority) in self.authorities.iter() {
            let verdict = match authority.downcast_ref::<Box<dyn Authority>>() {
                Some(authority) => authority.judge(self, sender, command),
                None => Err("it is no authority".into()),
            };
            if let Verdict::Refuse(why) = verdict.map_err(|error| Error::seam(name, error))? {
                return Err(Cause::NotAllowed { why }.into());
            }
        }
        let command = client::bound_batch(self, command)?;
        self.execute(&command).map_err(Error::naming_no_other_object)
    }
}

/// Allows a player only their own actor, and what is within reach of it and of its team or none.
///
/// Other actors' containers and robots' cargo are closed at any distance. Every verb that
/// [`Command::touches`] leaves to the host is denied, `move_actor` too: the server moves actors.
/// So is a command that would get round a rule: a dead actor's, a craft that names a station which
/// its bench is not or leaves out the crafter of a recipe with a cooldown, and a stock order that
/// has other teams' robots supply it.
#[derive(Clone, Copy, Debug)]
pub struct WithinReach {
    reach: u32,
}

impl WithinReach {
    /// With this reach, in a straight line.
    pub fn new(reach: f64) -> Self {
        Self { reach: length_from_f64(reach) }
    }

    fn permits(&self, economy: &Economy, sender: ActorView<'_>, touch: Touch) -> bool {
        let near = |(at, team): (Position, Team)| {
            sender.at().within(self.reach, at) && sender.team().sees(team)
        };
        match touch {
            Touch::Acts(actor) => actor == sender.id(),
            Touch::Place(at) => near((at, Team::NONE)),
            Touch::Uses(object) => match holder(economy, object) {
                holder if holder == sender.id().into() => true,
                holder if holder.kind() == ObjectKind::Actor => false,
                holder if holder.kind() == ObjectKind::Robot && holder != object => false,
                holder => economy.whereabouts(holder).is_some_and(near),
            },
            Touch::Addresses(actor) => {
                economy.actor(actor).is_ok_and(|a| near((a.at(), Team::NONE)))
            }
        }
    }
}

/// What a container is in or on, all the way out. Anything else is its own holder.
fn holder(economy: &Economy, object: ObjectId) -> ObjectId {
    let owner = |id: &ObjectId| economy.container(id.typed()?).ok()?.owner();
    std::iter::successors(Some(object), owner).last().unwrap_or(object)
}

impl Authority for WithinReach {
    fn judge(
        &self,
        economy: &Economy,
        sender: ActorId,
        command: &Command,
    ) -> Result<Verdict, SeamError> {
        let sender = economy.actor(sender)?;
        let permits = |touch: &Touch| self.permits(economy, sender, *touch);
        let objection = match command.touches(economy) {
            Ok(touches) if touches.iter().all(permits) => {
                fair_play::objection(economy, sender, command, &touches).map(Into::into)
            }
            Err(error) if error.code() == ErrorCode::NotAllowed => {
                Some(format!("this `{}` is the host's to send", command.word()))
            }
            // A far object and a missing one get the same refusal, so that a client cannot probe
            // for names.
            _ => Some("it names something that is not yours or within reach".into()),
        };
        Ok(objection.map_or(Verdict::Allow, Verdict::Refuse))
    }
}
