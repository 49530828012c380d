//! The short way to accept the commonest unit: plain items from a bench's input, and one plain
//! product for its output.
//!
//! It accepts exactly what a `Plan` would, or else says nothing, and the plan then decides.

use smallvec::SmallVec;

use super::job::{Accepted, Take};
use super::{Bound, Craft, Scene};
use crate::base::Fixed;

impl Craft {
    /// Whether it is for one unit, and says nothing of where the items come from or go.
    fn is_plain(&self) -> bool {
        self.count == Some(1)
            && self.from.is_empty()
            && self.within.is_none()
            && self.pinned.is_empty()
            && self.protected.is_empty()
            && self.to.is_none()
            && self.only.is_none()
            && matches!(self.bound, Bound::Free | Bound::Unreserved)
    }
}

impl Scene<'_> {
    /// The unit, if one slot holds all of each input and the product has room.
    pub(super) fn plain_unit(&self, request: &Craft) -> Option<Accepted> {
        let (store, recipe, bench) = (self.store, self.recipe(), self.bench()?);
        let [product] = &recipe.outputs[..] else { return None };
        if !request.is_plain()
            || !recipe.tools.is_empty()
            || !bench.carry.is_empty()
            || product.keeps.is_some()
            || self.crafting.seams.validators.names().next().is_some()
            || self.crafting.seams.modifiers.names().next().is_some()
        {
            return None;
        }
        let input = self.find_link(bench.input.as_ref()?).ok()?;
        let output = self.find_link(bench.output.as_ref()?).ok()?;
        let slots = &store.containers[input].slots;
        if !slots.all_plain()
            || !store.reserved.at(input).is_empty()
            || store.plain_room(output, product.selection.only_item()?)? < product.count()
        {
            return None;
        }
        let mut takes = SmallVec::<[Take; 4]>::new();
        for (line, wanted) in recipe.inputs.iter().enumerate() {
            let (item, index) = (wanted.only_item()?, slots.next_holding(wanted, 0)?);
            if slots.count_in(index) < wanted.count || self.content()[item].remainder.is_some() {
                return None;
            }
            // A plan takes from the lowest slot first. Two lines of one item need its matching.
            let place = takes.binary_search_by_key(&index, |take| take.slot.index()).err()?;
            takes.insert(place, Take { line, slot: input.slot(index), count: wanted.count });
        }
        let terms = self.terms().ok()?;
        if terms.output != Fixed::ONE || !terms.cost.is_empty() {
            return None;
        }
        Some(Accepted { units: 1, terms, takes })
    }
}
