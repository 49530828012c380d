//! What benches ask for in a container, kept only so that its view can show that.

use std::sync::OnceLock;

use super::{ContainerState, Store};
use crate::base::{ContainerId, SortedMap};
use crate::content::Selection;

#[derive(Clone, Default)]
pub(super) struct Asked {
    /// By the bench's age.
    lines: SortedMap<u64, Vec<Selection>>,
    /// The container's own wants and then those, joined when first looked at.
    joined: OnceLock<Vec<Selection>>,
}

impl Asked {
    pub fn forget_joined(&mut self) {
        self.joined.take();
    }
}

impl Store {
    /// Sets what the bench of that age asks for in a container. This is not undone.
    pub fn set_asked(&mut self, id: ContainerId, bench: u64, lines: Option<Vec<Selection>>) {
        // An actor's container is indexed only while something is wanted in it.
        let is_actors = self.containers.get(id).is_some_and(ContainerState::is_actors);
        if is_actors {
            self.unlink_container(id);
        }
        let asked = self.asked.entry(id).or_default();
        asked.forget_joined();
        match lines {
            Some(lines) => asked.lines.insert(bench, lines),
            None => asked.lines.remove(&bench),
        };
        if asked.lines.is_empty() {
            self.asked.remove(&id);
        }
        if is_actors {
            self.link_container(id);
        }
    }

    /// A container's own wants, and then what its benches ask for.
    pub fn wants(&self, id: ContainerId) -> &[Selection] {
        let own = &self.containers[id].spec.wants;
        let Some(asked) = self.asked.get(&id) else { return own };
        let join = || own.iter().chain(asked.lines.values().flatten()).cloned().collect();
        asked.joined.get_or_init(join)
    }
}
