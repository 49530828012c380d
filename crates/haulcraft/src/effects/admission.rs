//! The policy that decides whether an effect runs: health, death and cooldowns.

use super::chain::{Chain, EffectContext, Occasion, Scope};
use crate::base::{ActorId, Cause, Result};
use crate::world::{EventKind, Topic};

impl Scope<'_> {
    /// Applies an effect by itself, with no item or pickup behind it.
    #[inline]
    pub fn apply(
        &mut self,
        effect: &str,
        user: Option<ActorId>,
        target: Option<ActorId>,
    ) -> Result<()> {
        let chain = self.book.chain(effect)?;
        let occasion = Occasion::new(user, target);
        self.admit(chain, &occasion)?;
        self.run(chain, &occasion)
    }

    /// Checks health, death and the cooldown, in that order, and starts the cooldown.
    #[inline]
    pub(super) fn admit(&mut self, chain: &Chain, occasion: &Occasion) -> Result<()> {
        let world = &mut self.store.world;
        if let Some(user) = occasion.user {
            world.actors.find(user)?;
        }
        let mut owner = None;
        if let Some(target) = occasion.target {
            let actor = world.actors.find(target)?;
            if actor.is_dead() {
                return Err(Cause::Dead { target: world.directory.label(target) }.into());
            }
            owner = actor.health.map(|_| target);
        }
        if owner.is_none() && chain.needs_health {
            return Err(Cause::NotDamageable { effect: chain.name.clone() }.into());
        }
        if let Some(owner) = owner.or(occasion.user) {
            world.check_cooldown(owner, &chain.cooldown_key)?;
            if chain.cooldown > 0 {
                world.set_cooldown(owner, &chain.cooldown_key, chain.cooldown);
            }
        }
        Ok(())
    }

    /// Runs a chain that was admitted.
    #[inline]
    pub(super) fn run(&mut self, chain: &Chain, occasion: &Occasion) -> Result<()> {
        let world = &mut self.store.world;
        world.events.push(Topic::Effects, world.now, occasion.target.map(Into::into), || {
            EventKind::EffectApplied { effect: chain.name.clone(), user: occasion.user }
        });
        let mut context =
            EffectContext { scope: self.reborrow(), occasion, applied: chain, chain, depth: 1 };
        context.run_links()?;
        self.stream = context.scope.stream;
        Ok(())
    }
}
