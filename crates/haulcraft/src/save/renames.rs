//! Gives all that a save names the names that the content has for it now.

use super::visit::{Defined, Visit, Visitor};
use super::{Adjustment, AdjustmentKind, SaveFile};
use crate::base::{Name, SortedSet};
use crate::content::def::Renames;

/// What the content now calls something, if it has renamed it.
pub(super) fn new_name<'a>(renames: &'a Renames, of: Defined, name: &Name) -> Option<&'a Name> {
    let Renames { items, tags, recipes, effects, kinds, stations } = renames;
    let table = match of {
        Defined::Item => items,
        Defined::Tag => tags,
        Defined::Recipe => recipes,
        Defined::Effect => effects,
        Defined::Kind => kinds,
        Defined::Station => stations,
    };
    table.as_ref()?.0.get(name)
}

/// Gives a line of the report for each rename that was needed.
pub(super) fn apply(renames: &Renames, file: &mut SaveFile) -> SortedSet<Adjustment> {
    let mut renaming = Renaming { renames, used: SortedSet::new() };
    file.visit(&mut renaming);
    let lines = renaming.used.into_iter().map(|(old, new)| Adjustment {
        kind: AdjustmentKind::Renamed,
        message: format!("{old:?} is now called {new:?}"),
    });
    lines.collect()
}

struct Renaming<'a> {
    renames: &'a Renames,
    used: SortedSet<(Name, &'a Name)>,
}

impl Visitor for Renaming<'_> {
    fn name(&mut self, of: Defined, name: &mut Name) {
        if let Some(new) = new_name(self.renames, of, name) {
            self.used.insert((std::mem::replace(name, new.clone()), new));
        }
    }
}
