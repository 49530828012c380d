//! Effects, timed effects and cooldowns.

use super::Economy;
use crate::base::{ActorId, Cause, Error, Fixed, Name, NameKind, Result, Ticks, limits};
use crate::content::Select;
use crate::effects::{Scope, TimedEffect};
use crate::inventory::Slot;
use crate::world::CooldownKey;

impl Economy {
    /// Like `call`, for a change that may run effects.
    #[inline]
    pub(super) fn affect<T>(
        &mut self,
        change: impl FnOnce(&mut Scope<'_>) -> Result<T>,
    ) -> Result<T> {
        let result = self.effects.scope(&mut self.store).atomically(change);
        self.commit();
        result
    }

    /// Applies an effect to `target`, or to `user` if there is none.
    ///
    /// # Errors
    /// In this order: `not_damageable`, `dead`, `cooldown`; then `condition_failed`, or whatever
    /// stops its core. A refusal undoes all of it, the cooldown too.
    #[inline]
    pub fn apply(
        &mut self,
        effect: &str,
        user: impl Into<Option<ActorId>>,
        target: impl Into<Option<ActorId>>,
    ) -> Result<()> {
        self.affect(|scope| scope.apply(effect, user.into(), target.into()))
    }

    /// Spends one item and applies its `on_use` to `target`, or to `user` if there is none. It is
    /// taken from the lowest slot of the user's main container, else of its others.
    ///
    /// # Errors
    /// `missing_items`, `not_usable`, `out_of_reach` for a target in another space, or as
    /// [`apply`](Self::apply).
    pub fn use_item(
        &mut self,
        user: ActorId,
        item: impl Select,
        target: impl Into<Option<ActorId>>,
    ) -> Result<()> {
        let item = item.select(self.content())?;
        self.affect(|scope| scope.use_slot(user, scope.slot_with(user, &item)?, target.into()))
    }

    /// Like [`use_item`](Self::use_item), for the item in one slot of any container.
    pub fn use_slot(
        &mut self,
        user: ActorId,
        slot: Slot,
        target: impl Into<Option<ActorId>>,
    ) -> Result<()> {
        self.affect(|scope| scope.use_slot(user, slot, target.into()))
    }

    /// Damages an actor, its shields first, and says how much health it lost.
    pub fn damage(&mut self, actor: ActorId, amount: f64) -> Result<Fixed> {
        let amount = Fixed::argument(amount, "damage")?;
        if self.store.world.actors.find(actor)?.health.is_none() {
            return Err(Cause::NotDamageable { effect: "damage".into() }.into());
        }
        self.affect(|scope| Ok(scope.timed.damage(&mut scope.store.world, actor, amount)))
    }

    /// What is running on an actor, oldest first.
    pub fn timed_effects(&self, actor: ActorId) -> Result<&[TimedEffect]> {
        self.store.world.actors.find(actor)?;
        Ok(self.effects.timed.on(Some(actor)))
    }

    /// The ticks until all that an effect started on an actor has ended: 0 if nothing is running,
    /// and `Ticks::MAX` if something has no end.
    pub fn time_left(&self, actor: ActorId, effect: &str) -> Result<Ticks> {
        let effect = &self.effects.book.chain(effect)?.name;
        let own = self.timed_effects(actor)?.iter().filter(|entry| entry.is_from(effect));
        let left = |until: Ticks| until.saturating_sub(self.now());
        Ok(own.map(|entry| entry.until().map_or(Ticks::MAX, left)).max().unwrap_or(0))
    }

    /// How much damage an actor's shields can still absorb.
    pub fn shield(&self, actor: ActorId) -> Result<Fixed> {
        self.store.world.actors.find(actor)?;
        Ok(self.effects.timed.shield(actor))
    }

    /// One of the host's stats under an actor's buffs: `base` plus all that they add, times all
    /// that they multiply by.
    pub fn stat(&self, actor: ActorId, stat: &str, base: f64) -> Result<Fixed> {
        self.store.world.actors.find(actor)?;
        let out_of_range = || Error::invalid(format!("a stat's base cannot be {base}"));
        Ok(self.effects.timed.stat(actor, stat, Fixed::from_f64(base).ok_or_else(out_of_range)?))
    }

    /// Ends what an effect started on an actor, or with `None` all that is running on it. Says how
    /// many timed effects that was.
    pub fn dispel(&mut self, actor: ActorId, effect: Option<&str>) -> Result<u32> {
        self.affect(|scope| {
            scope.store.world.actors.find(actor)?;
            let chain = effect.map(|name| scope.book.chain(name)).transpose()?;
            Ok(scope.timed.dispel(&mut scope.store.world, actor, |entry| {
                entry.worn.is_none() && chain.is_none_or(|chain| entry.is_from(&chain.name))
            }))
        })
    }

    /// The ticks until an effect, or its cooldown group, works again for `owner`; 0 if it does now.
    #[inline]
    pub fn cooldown_left(&self, owner: ActorId, effect: &str) -> Result<Ticks> {
        self.store.world.actors.find(owner)?;
        Ok(self.store.world.cooldown_left(owner, &self.effects.book.chain(effect)?.cooldown_key))
    }

    /// Starts or restarts a cooldown, or with 0 ticks clears it. The key of an effect that is in a
    /// group stands for that group.
    pub fn set_cooldown(&mut self, owner: ActorId, key: &CooldownKey, ticks: Ticks) -> Result<()> {
        self.store.world.actors.find(owner)?;
        if ticks > limits::TICK {
            return Err(Error::limit("a cooldown's ticks", limits::TICK));
        }
        let key = match key {
            CooldownKey::Effect(name) => self.effects.book.chain(name)?.cooldown_key.clone(),
            CooldownKey::Recipe(name) => {
                self.content().recipe(name)?;
                key.clone()
            }
            CooldownKey::Group(name) => {
                self.check_group(name)?;
                key.clone()
            }
        };
        self.store.world.set_cooldown(owner, &key, ticks);
        self.commit();
        Ok(())
    }

    fn check_group(&self, name: &Name) -> Result<()> {
        let effects = self.content().def.effects.values();
        let groups = effects.filter_map(|effect| effect.cooldown_group.as_deref());
        if groups.clone().any(|group| group == name.as_str()) {
            return Ok(());
        }
        Err(Error::unknown(NameKind::Effect, name, groups).context("no such cooldown group"))
    }

    /// Clears one actor's cooldowns, or with `None` everyone's. Those of recipes go too.
    pub fn clear_cooldowns(&mut self, owner: impl Into<Option<ActorId>>) -> Result<()> {
        let world = &mut self.store.world;
        let owners = match owner.into() {
            Some(owner) => world.actors.find(owner).map(|_| vec![owner])?,
            None => world.actors.handles().collect(),
        };
        for owner in owners {
            world.clear_cooldowns(owner, Ticks::MAX);
        }
        self.commit();
        Ok(())
    }
}
