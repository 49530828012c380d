//! Installing and removing the host's own code.

use std::sync::Arc;

use super::Economy;
use crate::base::{Name, SeamKind, SeamToken};
use crate::inventory::ContainerRule;
use crate::world::Change;

impl Economy {
    /// Installs a rule for the containers that list `name` in their `rules`.
    pub fn install_rule(
        &mut self,
        name: impl Into<Name>,
        rule: impl ContainerRule + 'static,
    ) -> SeamToken {
        let token = self.store.rules.install(SeamKind::ContainerRule, name.into(), Arc::new(rule));
        self.seams_changed();
        token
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
        let rules = self.store.rules.names().map(|name| ("container rule", name.clone()));
        let navigators = self.robots.navigators.names().map(|name| ("navigator", name.clone()));
        rules
            .chain(self.crafting.seams.names())
            .chain(navigators)
            .map(|(kind, name)| (kind.into(), name))
            .collect()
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

    pub(crate) fn seams_changed(&mut self) {
        self.store.world.changes.push(Change::Seams);
        self.commit();
    }
}
