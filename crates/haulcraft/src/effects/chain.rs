//! A chain of links, and what a link sees and may do while it runs.
//!
//! These types lie together because they are recursive: a link may run another chain.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::loot::Loot;
use super::timed::{Timed, Worn};
use crate::base::{
    ActorId, Error, Fixed, Name, NameKind, PickupId, Result, Rng, SeamError, Stack, Ticks, fold,
    limits,
};
use crate::content::Content;
use crate::inventory::{ActorView, Mark, Slot, Store, Transaction};
use crate::world::{CooldownKey, EventKind, Topic};

/// The core of an effect.
///
/// An error undoes the whole application. An [`Error`](crate::Error) reaches the caller with its
/// own code; any other becomes `seam_failed`, under the kind's name.
pub trait Effect: Send + Sync {
    /// Carries it out.
    fn apply(&self, context: &mut EffectContext<'_>) -> std::result::Result<(), SeamError>;

    /// Whether it works only on a target with health. If so, it is never called without one.
    fn needs_health(&self) -> bool {
        false
    }
}

/// A link around a core. Errors are treated as an [`Effect`]'s.
pub trait Decorator: Send + Sync {
    /// Runs before what it wraps, and says whether that runs.
    fn before(&self, _context: &mut EffectContext<'_>) -> std::result::Result<Flow, SeamError> {
        Ok(Flow::Run)
    }

    /// Runs after what it wraps, even if it skipped that.
    fn after(&self, _context: &mut EffectContext<'_>) -> std::result::Result<(), SeamError> {
        Ok(())
    }
}

/// A test that a `conditional` decorator makes when it has the condition's name as a key.
pub trait Condition: Send + Sync {
    /// Whether it is met.
    fn holds(&self, context: &mut EffectContext<'_>) -> std::result::Result<bool, SeamError>;
}

/// What a decorator decides about the links inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// They run.
    Run,
    /// They do not. The links outside still run, the cooldown stands and the item is spent.
    Skip,
}

/// A content's chains and loot tables, built once.
#[derive(Default)]
pub(crate) struct Book {
    pub(super) chains: Vec<Chain>,
    pub(super) ids: FxHashMap<Name, usize>,
    pub(super) loot: Loot,
}

/// An effect, ready to run.
pub(crate) struct Chain {
    pub name: Name,
    pub cooldown_key: CooldownKey,
    pub(super) cooldown: Ticks,
    /// Whether a target without health is refused.
    pub(super) needs_health: bool,
    /// Whether the core is left out for such a target.
    pub(super) core_needs_health: bool,
    /// Absent only in content that has errors.
    pub(super) core: Option<Link<dyn Effect>>,
    /// Outermost first.
    pub(super) decorators: Vec<Link<dyn Decorator>>,
}

pub(super) struct Link<T: ?Sized> {
    pub kind: Name,
    pub code: Box<T>,
}

impl Book {
    pub fn of(content: &Content) -> Arc<Self> {
        content.chains.clone().downcast().unwrap_or_default()
    }

    /// The effect of that name, or an error with the nearest one.
    #[inline]
    pub fn chain(&self, name: &str) -> Result<&Chain> {
        match self.ids.get(name).or_else(|| self.ids.get(&*fold(name))) {
            Some(id) => Ok(&self.chains[*id]),
            None => Err(Error::unknown(NameKind::Effect, name, self.ids.keys().map(Name::as_str))),
        }
    }
}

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
}

/// Who applies an effect to whom, and through what.
pub(super) struct Occasion {
    pub user: Option<ActorId>,
    pub target: Option<ActorId>,
    pub item: Option<Stack>,
    pub slot: Option<Slot>,
    pub pickup: Option<PickupId>,
    pub worn: Option<Worn>,
}

impl Occasion {
    #[inline]
    pub fn new(user: Option<ActorId>, target: Option<ActorId>) -> Self {
        Self { user, target: target.or(user), item: None, slot: None, pickup: None, worn: None }
    }
}

/// One application of an effect, as its links see it. All that they change through it is undone
/// if the application is refused.
pub struct EffectContext<'a> {
    pub(super) scope: Scope<'a>,
    pub(super) occasion: &'a Occasion,
    /// The effect that was asked for, of which `chain` may be a part.
    pub(super) applied: &'a Chain,
    pub(super) chain: &'a Chain,
    pub(super) depth: usize,
}

crate::base::debug_by_getters!(EffectContext: effect, user, target);

impl EffectContext<'_> {
    /// The effect that this link belongs to.
    pub fn effect(&self) -> &Name {
        &self.chain.name
    }

    /// Who applies it: the owner of the item, or the taker of the pickup.
    pub fn user(&self) -> Option<ActorId> {
        self.occasion.user
    }

    /// Whom it acts on: the target, or the user if there is none.
    pub fn target(&self) -> Option<ActorId> {
        self.occasion.target
    }

    /// The one item that is being spent, with its data. It has already left its place.
    pub fn item(&self) -> Option<&Stack> {
        self.occasion.item.as_ref()
    }

    /// The slot that the item was used from. What is picked up has none.
    pub fn slot(&self) -> Option<Slot> {
        self.occasion.slot
    }

    /// The placed pickup that is being taken.
    pub fn pickup(&self) -> Option<PickupId> {
        self.occasion.pickup
    }

    /// The target, to read.
    pub fn target_view(&self) -> Option<ActorView<'_>> {
        self.scope.store.view_actor(self.target()?).ok()
    }

    /// The economy, to read and change.
    pub fn transaction(&mut self) -> Transaction<'_> {
        Transaction { store: self.scope.store }
    }

    /// Heals an actor, unless it is dead or has no health, and says by how much.
    pub fn heal(&mut self, actor: ActorId, amount: Fixed) -> Fixed {
        super::timed::heal(&mut self.scope.store.world, actor, amount)
    }

    /// Damages an actor, its shields first, and says how much health it lost.
    pub fn damage(&mut self, actor: ActorId, amount: Fixed) -> Fixed {
        self.scope.timed.damage(&mut self.scope.store.world, actor, amount)
    }

    /// Emits the cue `kind:name` on the target. This allocates nothing.
    #[inline]
    pub fn cue(&mut self, kind: &Name, name: &Arc<str>) {
        self.emit(Topic::Cues, || EventKind::Cue { kind: kind.clone(), name: name.clone() });
    }

    /// A number in `0..bound` from the pickup's random stream, else the target's.
    pub fn roll(&mut self, bound: u64) -> u64 {
        self.scope.rng(self.occasion.target).below(bound)
    }

    /// True with this probability, from the same stream as [`roll`](Self::roll).
    pub fn chance(&mut self, probability: Fixed) -> bool {
        self.scope.rng(self.occasion.target).chance(probability.max(Fixed::ZERO))
    }

    /// Runs another effect's chain on the same target, without its cooldown.
    ///
    /// # Errors
    /// `unknown_effect`, `limit_exceeded` if it nests too deeply, or that chain's refusal, which
    /// undoes that chain alone.
    pub fn run(&mut self, effect: &str) -> Result<()> {
        if self.depth >= limits::EFFECT_DEPTH {
            return Err(Error::limit("effects within effects", limits::EFFECT_DEPTH as u64));
        }
        let chain = self.scope.book.chain(effect)?;
        let (occasion, applied, depth) = (self.occasion, self.applied, self.depth + 1);
        self.scope.atomically(|scope| {
            let mut inner =
                EffectContext { scope: scope.reborrow(), occasion, applied, chain, depth };
            inner.run_links()?;
            scope.stream = inner.scope.stream;
            Ok(())
        })
    }

    #[inline]
    pub(super) fn emit(&mut self, topic: Topic, kind: impl FnOnce() -> EventKind) {
        let world = &mut self.scope.store.world;
        world.events.push(topic, world.now, self.occasion.target.map(Into::into), kind);
    }

    /// The target, for a core that cannot be carried out on nobody.
    pub(super) fn somebody(&self) -> Result<ActorId> {
        let nobody = || Error::invalid(format!("{} needs a target or a user", self.effect()));
        self.target().ok_or_else(nobody)
    }

    #[inline]
    pub(super) fn run_links(&mut self) -> Result<()> {
        let chain = self.chain;
        let (mut entered, mut flow) = (0, Flow::Run);
        while flow == Flow::Run
            && let Some(link) = chain.decorators.get(entered)
        {
            flow = link.code.before(self).map_err(|error| refusal(&link.kind, error))?;
            entered += 1;
        }
        if flow == Flow::Run
            && let Some(core) = &chain.core
            && (!chain.core_needs_health
                || self.target_view().is_some_and(|t| t.health().is_some()))
        {
            core.code.apply(self).map_err(|error| refusal(&core.kind, error))?;
        }
        for link in chain.decorators[..entered].iter().rev() {
            link.code.after(self).map_err(|error| refusal(&link.kind, error))?;
        }
        Ok(())
    }
}

/// A refusal passes through as it is; any other error is the kind's own failure.
#[cold]
pub(super) fn refusal(kind: &Name, error: SeamError) -> Error {
    error.downcast().map_or_else(|other| Error::seam(kind, other), |error| *error)
}
