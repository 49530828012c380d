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

    pub(crate) fn seams_changed(&mut self) {
        self.store.world.changes.push(Change::Seams);
        self.commit();
    }
}
