//! The cooldown store. Entries live on their owner, and a timer removes each as it ends.

use super::{Change, EventKind, Topic, Undo, World};
use crate::base::{ActorId, Cause, Fixed, Name, Phase, Result, Ticks, Timer};

described! {
    /// What a cooldown is for.
    #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
    #[serde(rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum CooldownKey {
        /// One effect.
        Effect(Name),
        /// All effects of a cooldown group.
        Group(Name),
        /// One recipe.
        Recipe(Name),
    }
}

impl CooldownKey {
    /// The name of the effect, group or recipe.
    pub fn name(&self) -> &Name {
        let (Self::Effect(name) | Self::Group(name) | Self::Recipe(name)) = self;
        name
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Cooldown {
    pub key: CooldownKey,
    pub until: Ticks,
}

impl World {
    pub fn cooldown_left(&self, owner: ActorId, key: &CooldownKey) -> Ticks {
        let entry = self.actors[owner].cooldowns.iter().find(|entry| entry.key == *key);
        entry.map_or(0, |entry| entry.until.saturating_sub(self.now))
    }

    /// Refuses with the time left.
    pub fn check_cooldown(&self, owner: ActorId, key: &CooldownKey) -> Result<()> {
        match self.cooldown_left(owner, key) {
            0 => Ok(()),
            ticks_left => {
                let seconds_left =
                    Fixed::from_f64(self.content.seconds(ticks_left)).unwrap_or_default();
                Err(Cause::Cooldown { name: key.name().clone(), ticks_left, seconds_left }.into())
            }
        }
    }

    /// Starts, restarts or, with 0 ticks, clears a cooldown.
    pub fn set_cooldown(&mut self, owner: ActorId, key: &CooldownKey, ticks: Ticks) {
        let until = (ticks > 0).then(|| self.now + ticks);
        let old = self.write_cooldown(owner, key, until);
        if old == until {
            return;
        }
        self.undo.push(Undo::Cooldown(owner, key.clone(), old));
        self.emit(Topic::Effects, owner, || EventKind::CooldownChanged { key: key.clone(), until });
        match until {
            Some(until) => self.schedule_cooldown(owner, until),
            None => self.changes.push(Change::Actor(owner)),
        }
    }

    pub(super) fn write_cooldown(
        &mut self,
        owner: ActorId,
        key: &CooldownKey,
        until: Option<Ticks>,
    ) -> Option<Ticks> {
        let entries = &mut self.actors[owner].cooldowns;
        match (entries.binary_search_by(|entry| entry.key.cmp(key)), until) {
            (Ok(index), Some(until)) => Some(std::mem::replace(&mut entries[index].until, until)),
            (Ok(index), None) => Some(entries.remove(index).until),
            (Err(index), Some(until)) => {
                entries.insert(index, Cooldown { key: key.clone(), until });
                None
            }
            (Err(_), None) => None,
        }
    }

    /// Clears the owner's cooldowns that end by tick `by`.
    pub fn clear_cooldowns(&mut self, owner: ActorId, by: Ticks) {
        while let Some(actor) = self.actors.get(owner)
            && let Some(entry) = actor.cooldowns.iter().find(|entry| entry.until <= by)
        {
            self.set_cooldown(owner, &entry.key.clone(), 0);
        }
    }

    fn schedule_cooldown(&mut self, owner: ActorId, until: Ticks) {
        let born = self.actors[owner].born;
        self.schedule(
            until,
            Timer { phase: Phase::Cooldowns, born, detail: 0, object: owner.into() },
        );
    }

    pub fn schedule_cooldowns(&mut self) {
        for owner in Vec::from_iter(self.actors.handles()) {
            self.schedule_cooldowns_of(owner);
        }
    }

    pub fn schedule_cooldowns_of(&mut self, owner: ActorId) {
        for place in 0..self.actors[owner].cooldowns.len() {
            self.schedule_cooldown(owner, self.actors[owner].cooldowns[place].until);
        }
    }
}
