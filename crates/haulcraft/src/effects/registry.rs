//! The kinds that content can name, and the traits behind them.

use std::fmt;
use std::sync::Arc;

use super::{EffectContext, Fields, kinds};
use crate::base::{Name, SeamError};
use crate::content::def::Named;

/// The core of an effect.
///
/// An error undoes the whole application. An [`Error`](crate::Error) reaches the caller with its
/// own code; any other becomes `seam_failed`, under the kind's name.
pub trait Effect: Send + Sync {
    /// Carries it out.
    fn apply(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError>;

    /// Whether it works only on a target with health. If so, it is never called without one.
    fn needs_health(&self) -> bool {
        false
    }
}

/// A link around a core. Errors are treated as an [`Effect`]'s.
pub trait Decorator: Send + Sync {
    /// Runs before what it wraps, and says whether that runs.
    fn before(&self, _context: &mut EffectContext<'_>) -> Result<Flow, SeamError> {
        Ok(Flow::Run)
    }

    /// Runs after what it wraps, even if it skipped that.
    fn after(&self, _context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        Ok(())
    }
}

/// A test that a `conditional` decorator makes when it has the condition's name as a key.
pub trait Condition: Send + Sync {
    /// Whether it is met.
    fn holds(&self, context: &mut EffectContext<'_>) -> Result<bool, SeamError>;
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

pub(super) type Builder<T> = Arc<dyn Fn(&mut Fields<'_, '_>) -> Box<T> + Send + Sync>;

/// The effect kinds, decorator kinds and conditions that one content is built with.
///
/// Each is a function that reads a definition's [`Fields`], once, at load. Adding a name that is
/// there replaces it. Give the registry to [`ContentDef::build_with`](crate::defs::ContentDef::build_with)
/// or to a loader.
#[derive(Clone)]
#[must_use]
pub struct Registry {
    pub(super) effects: Named<Builder<dyn Effect>>,
    pub(super) decorators: Named<Builder<dyn Decorator>>,
    pub(super) conditions: Named<Builder<dyn Condition>>,
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

impl Registry {
    /// The built-in kinds.
    pub fn new() -> Self {
        kinds::built_in()
    }

    /// No kinds at all.
    pub fn empty() -> Self {
        Self { effects: Named::new(), decorators: Named::new(), conditions: Named::new() }
    }

    /// Adds or replaces an effect kind.
    pub fn effect<E: Effect + 'static>(
        mut self,
        kind: impl Into<Name>,
        build: impl Fn(&mut Fields<'_, '_>) -> E + Send + Sync + 'static,
    ) -> Self {
        self.effects.insert(kind.into(), Arc::new(move |fields| Box::new(build(fields))));
        self
    }

    /// Adds or replaces a decorator kind.
    pub fn decorator<D: Decorator + 'static>(
        mut self,
        kind: impl Into<Name>,
        build: impl Fn(&mut Fields<'_, '_>) -> D + Send + Sync + 'static,
    ) -> Self {
        self.decorators.insert(kind.into(), Arc::new(move |fields| Box::new(build(fields))));
        self
    }

    /// Adds or replaces a condition. `build` reads the `conditional`'s fields: the key `name`, and
    /// any others that it needs.
    pub fn condition<C: Condition + 'static>(
        mut self,
        name: impl Into<Name>,
        build: impl Fn(&mut Fields<'_, '_>) -> C + Send + Sync + 'static,
    ) -> Self {
        self.conditions.insert(name.into(), Arc::new(move |fields| Box::new(build(fields))));
        self
    }

    /// Removes an effect kind, so that content which names it does not load.
    pub fn without_effect(mut self, kind: impl Into<Name>) -> Self {
        self.effects.remove(&kind.into());
        self
    }

    /// Removes a decorator kind.
    pub fn without_decorator(mut self, kind: impl Into<Name>) -> Self {
        self.decorators.remove(&kind.into());
        self
    }

    /// Removes a condition.
    pub fn without_condition(mut self, name: impl Into<Name>) -> Self {
        self.conditions.remove(&name.into());
        self
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry")
            .field("effects", &Vec::from_iter(self.effects.keys()))
            .field("decorators", &Vec::from_iter(self.decorators.keys()))
            .field("conditions", &Vec::from_iter(self.conditions.keys()))
            .finish()
    }
}
