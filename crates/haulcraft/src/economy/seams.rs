//! Installing and removing the host's own code.

use std::sync::Arc;

use super::Economy;
use crate::base::{Name, SeamKind, SeamToken};
use crate::crafting::{CraftModifier, CraftValidator, OutputRouter};
use crate::inventory::ContainerRule;
use crate::robots::Navigator;
use crate::world::Change;

/// Declares the method that installs one trait's seams.
macro_rules! installers {
    ($($(#[$doc:meta])* $method:ident($seam:ident: $role:ident) -> $kind:ident in $($list:ident).+;)*) => {$(
        $(#[$doc])*
        ///
        /// [`uninstall`](Self::uninstall) takes the token.
        pub fn $method(&mut self, name: impl Into<Name>, $seam: impl $role + 'static) -> SeamToken {
            let token = self.$($list).+.install(SeamKind::$kind, name.into(), Arc::new($seam));
            self.seams_changed();
            token
        }
    )*};
}

impl Economy {
    installers! {
        /// Installs a rule for the containers that list `name` in their `rules`.
        install_rule(rule: ContainerRule) -> ContainerRule in store.rules;
        /// Installs a router, which is asked before older ones and before the route tables.
        install_router(router: OutputRouter) -> Router in crafting.seams.routers;
        /// Installs a condition on every craft.
        install_validator(validator: CraftValidator) -> Validator in crafting.seams.validators;
        /// Installs a modifier of every craft.
        install_modifier(modifier: CraftModifier) -> Modifier in crafting.seams.modifiers;
        /// Installs a navigator for the robots whose `navigation` is `name`.
        install_navigator(navigator: Navigator) -> Navigator in robots.navigators;
    }

    /// The names of the installed seams of one kind, newest first, which is the order in which they
    /// are asked.
    pub fn installed(&self, kind: SeamKind) -> Vec<&Name> {
        match kind {
            SeamKind::ContainerRule => self.store.rules.names().collect(),
            SeamKind::Router => self.crafting.seams.routers.names().collect(),
            SeamKind::Validator => self.crafting.seams.validators.names().collect(),
            SeamKind::Modifier => self.crafting.seams.modifiers.names().collect(),
            SeamKind::Navigator => self.robots.navigators.names().collect(),
            SeamKind::Authority => self.authorities.names().collect(),
        }
    }

    /// Removes an installed seam, in any order, and says whether it was still there.
    pub fn uninstall(&mut self, token: SeamToken) -> bool {
        let removed = match token.kind {
            SeamKind::ContainerRule => self.store.rules.remove(token),
            SeamKind::Router | SeamKind::Validator | SeamKind::Modifier => {
                self.crafting.seams.remove(token)
            }
            SeamKind::Navigator => self.robots.navigators.remove(token),
            // An authority decides nothing about the state, so nothing is woken.
            SeamKind::Authority => return self.authorities.remove(token),
        };
        if removed {
            self.seams_changed();
        }
        removed
    }

    /// The trait and name of each installed seam that decides the future, in the order in which
    /// those of one trait are asked.
    pub(crate) fn seam_names(&self) -> Vec<(String, Name)> {
        let kinds = [
            (SeamKind::ContainerRule, "container rule"),
            (SeamKind::Router, "router"),
            (SeamKind::Validator, "validator"),
            (SeamKind::Modifier, "modifier"),
            (SeamKind::Navigator, "navigator"),
        ];
        let named = |(kind, word): (SeamKind, &'static str)| {
            self.installed(kind).into_iter().map(move |name| (word.into(), name.clone()))
        };
        kinds.into_iter().flat_map(named).collect()
    }

    /// An empty economy with this one's seams, which queues no events.
    pub(crate) fn emptied(&self, content: crate::content::Content, seed: u64) -> Self {
        let mut empty = Self::with_seed(content, seed);
        empty.subscribe([]);
        empty.store.rules = self.store.rules.clone();
        empty.crafting.seams = self.crafting.seams.clone();
        empty.robots.navigators = self.robots.navigators.clone();
        empty.authorities = self.authorities.clone();
        empty
    }

    fn seams_changed(&mut self) {
        self.store.world.changes.push(Change::Seams);
        self.commit();
    }
}
