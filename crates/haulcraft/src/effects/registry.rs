//! The kinds that content can name.

use std::fmt;
use std::sync::Arc;

use super::chain::{Condition, Decorator, Effect};
use super::fields::{Builder, Fields};
use crate::base::Name;
use crate::content::def::Named;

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

impl Registry {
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
