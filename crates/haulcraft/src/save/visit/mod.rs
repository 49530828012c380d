//! The one traversal of saved state: every name of a definition, handle, birth, label and moment.
//!
//! Each [`Visit`] takes its type apart with no `..`, so a new field does not compile until it is
//! either visited or passed over as `_`.

mod crafting;
mod definitions;
mod objects;
mod requests;
mod robots;

use super::stack::SavedAge;
use crate::base::{
    Handle, Name, ObjectId, Position, Ref, SortedMap, SortedSet, Space, Team, Ticks,
};
use crate::content::def::List;

/// What the content defines, and a save refers to by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Defined {
    Item,
    /// A tag of items.
    Tag,
    Recipe,
    Effect,
    Kind,
    Station,
}

/// Is shown each value of a save that has a meaning outside it, and may rewrite it.
pub(super) trait Visitor {
    fn name(&mut self, _of: Defined, _name: &mut Name) {}

    /// The handle that takes this one's place, or none if the object is out of reach.
    fn handle(&mut self, id: ObjectId) -> Option<ObjectId> {
        Some(id)
    }

    /// A place in the order of creation.
    fn birth(&mut self, _born: &mut u64) {}

    /// The number of a space or a team.
    fn label(&mut self, _number: &mut u32) {}

    /// A tick on the economy's clock, as opposed to a duration.
    fn moment(&mut self, _tick: &mut Ticks) {}

    fn age(&mut self, age: &mut SavedAge) {
        self.moment(&mut age.since);
    }
}

/// A part of a save.
pub(super) trait Visit {
    fn visit(&mut self, v: &mut dyn Visitor);
}

/// The highest index of a handle, which no economy has the memory to reach.
const NOWHERE: usize = (1 << 28) - 1;

impl dyn Visitor + '_ {
    fn optional_name(&mut self, of: Defined, name: &mut Option<Name>) {
        if let Some(name) = name {
            self.name(of, name);
        }
    }

    /// Where two keys come to have one name, `merge` puts the later value into the earlier.
    fn keys<T>(&mut self, of: Defined, map: &mut SortedMap<Name, T>, merge: fn(&mut T, T)) {
        for (mut name, value) in std::mem::take(map) {
            self.name(of, &mut name);
            match map.get_mut(&name) {
                Some(earlier) => merge(earlier, value),
                None => drop(map.insert(name, value)),
            }
        }
    }

    fn name_set(&mut self, of: Defined, names: &mut SortedSet<Name>) {
        for mut name in std::mem::take(names) {
            self.name(of, &mut name);
            names.insert(name);
        }
    }

    /// The handle of what is out of reach becomes a stale one, never another object's.
    fn id<H: Handle>(&mut self, id: &mut H) {
        *id = self.handle((*id).into()).map_or(H::from_parts(NOWHERE, 0), H::wrap);
    }

    fn optional_id<H: Handle>(&mut self, id: &mut Option<H>) {
        *id = id.and_then(|id| self.handle(id.into())).map(H::wrap);
    }

    fn optional_object(&mut self, id: &mut Option<ObjectId>) {
        *id = id.and_then(|id| self.handle(id));
    }

    /// Whether the object is still in reach, for an entry that means nothing without it.
    fn keeps(&mut self, id: &mut ObjectId) -> bool {
        let Some(new) = self.handle(*id) else { return false };
        *id = new;
        true
    }

    fn optional_moment(&mut self, tick: &mut Option<Ticks>) {
        if let Some(tick) = tick {
            self.moment(tick);
        }
    }
}

impl<T: Visit> Visit for Option<T> {
    fn visit(&mut self, v: &mut dyn Visitor) {
        if let Some(value) = self {
            value.visit(v);
        }
    }
}

impl<T: Visit> Visit for Vec<T> {
    fn visit(&mut self, v: &mut dyn Visitor) {
        for value in self {
            value.visit(v);
        }
    }
}

impl<T: Visit> Visit for List<T> {
    fn visit(&mut self, v: &mut dyn Visitor) {
        self.0.visit(v);
    }
}

/// The values only.
impl<K, T: Visit> Visit for SortedMap<K, T> {
    fn visit(&mut self, v: &mut dyn Visitor) {
        for value in self.values_mut() {
            value.visit(v);
        }
    }
}

impl<H: Handle> Visit for Ref<H> {
    fn visit(&mut self, v: &mut dyn Visitor) {
        match self {
            Self::Id(id) => v.id(id),
            Self::Name(_) => {}
        }
    }
}

impl Visit for Space {
    fn visit(&mut self, v: &mut dyn Visitor) {
        v.label(&mut self.0);
    }
}

impl Visit for Team {
    fn visit(&mut self, v: &mut dyn Visitor) {
        v.label(&mut self.0);
    }
}

impl Visit for Position {
    fn visit(&mut self, v: &mut dyn Visitor) {
        self.space.visit(v);
    }
}
