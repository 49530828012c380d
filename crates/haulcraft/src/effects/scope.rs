//! All that an effect can change, and the policy that decides whether it runs.

use super::book::Chain;
use super::context::Occasion;
use super::{Book, EffectContext, Timed};
use crate::base::{ActorId, Cause, Result, Rng};
use crate::inventory::{Mark, Store};
use crate::world::{EventKind, Topic};

/// The store and the timed effects, which change together or not at all.
pub(crate) struct Scope<'a> {
    pub store: &'a mut Store,
    pub timed: &'a mut Timed,
    pub book: &'a Book,
    /// A placed pickup's stream, which then serves in place of the actor's.
    pub(super) stream: Option<Rng>,
}

/// Rolls back when dropped, so that a panic in a host's effect leaves no half-made change.
struct Guard<'s, 'a>(&'s mut Scope<'a>, Mark, usize, Option<Rng>);

impl Drop for Guard<'_, '_> {
    fn drop(&mut self) {
        self.0.store.roll_back(self.1);
        self.0.timed.roll_back(self.2);
        self.0.stream = self.3;
    }
}

impl<'a> Scope<'a> {
    #[inline]
    pub(super) fn new(store: &'a mut Store, timed: &'a mut Timed, book: &'a Book) -> Self {
        timed.forget_undo();
        Self { store, timed, book, stream: None }
    }

    #[inline]
    pub(super) fn reborrow(&mut self) -> Scope<'_> {
        Scope { store: self.store, timed: self.timed, book: self.book, stream: self.stream }
    }

    /// Runs `change` as a transaction: if it fails, nothing of it remains. Transactions nest.
    #[inline]
    pub fn atomically<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (store, timed, stream) = (self.store.mark(), self.timed.mark(), self.stream);
        let guard = Guard(self, store, timed, stream);
        let result = change(guard.0);
        if result.is_ok() {
            std::mem::forget(guard);
        }
        result
    }

    /// The stream for rolls that concern `actor`.
    pub(super) fn rng(&mut self, actor: Option<ActorId>) -> &mut Rng {
        match &mut self.stream {
            Some(stream) => stream,
            None => self.store.world.rng(actor),
        }
    }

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
