//! Lots of one item that do not stack, such as plain logs and marked ones.
//!
//! A plan counts by item, but each kind takes a slot of its own. Where an input is too small for a
//! mix, the kinds are shared out so that every unit fits.

use super::Yard;
use super::crew::{could_hold, stacks_for};
use super::ledger::narrow;
use super::state::{RequestState, Step, yielded};
use super::stock::Pile;
use crate::base::{ContainerId, ItemId, Order, Stack};
use crate::logistics::{Kinds, add_kind, count_alike, take_kind};

/// Up to `count` of the kinds, in the order given.
fn first_of<'a>(kinds: impl Iterator<Item = &'a Stack>, mut count: u64) -> Kinds {
    let mut taken = Kinds::new();
    for kind in kinds {
        let part = kind.count.min(count);
        if part > 0 {
            taken.push(kind.with_count(part));
        }
        count -= part;
    }
    taken
}

/// Chooses `count` of the kinds that `fits` accepts. Odd ones are used up wherever there is room
/// for them, which leaves whole units of one kind to the inputs that need those.
pub(super) fn portion(
    kinds: &[Stack],
    count: u64,
    fits: &dyn Fn(&[Stack]) -> bool,
) -> Option<Kinds> {
    let mut kinds = kinds.to_vec();
    // The order must not depend on where they lie, or each haul could change the choice.
    kinds.order_by(|a, b| a.count.cmp(&b.count).then_with(|| a.compare_kind(b)));
    let choices = [
        first_of(kinds.iter(), count),
        first_of(kinds.iter().filter(|kind| kind.count >= count), count),
        first_of(kinds.iter().rev(), count),
    ];
    let is_whole = |choice: &Kinds| choice.iter().map(|kind| kind.count).sum::<u64>() == count;
    choices.into_iter().find(|choice| is_whole(choice) && fits(choice))
}

/// `unit`, with these kinds in place of as many plain ones.
pub(super) fn with_kinds(unit: &[Stack], kinds: &[Stack]) -> Kinds {
    let mut unit = Kinds::from(unit);
    for kind in kinds {
        take_kind(&mut unit, &Stack::plain(kind.item, kind.count));
    }
    for kind in kinds {
        add_kind(&mut unit, kind.clone());
    }
    unit.retain(|kind| kind.count > 0);
    unit
}

fn count_in(step: &Step, item: ItemId) -> u64 {
    let picks = step.picks.iter().filter(|pick| pick.item == item && !pick.is_tool);
    picks.fold(0, |sum, pick| sum.saturating_add(pick.count))
}

impl Yard<'_> {
    fn inputs_for(self, step: &Step) -> impl Iterator<Item = ContainerId> {
        step.benches.iter().filter_map(move |bench| self.member(*bench)?.input)
    }
}

impl RequestState {
    /// The kinds among `lots` of each item that some input could not hold a mix of.
    pub(super) fn awkward_kinds(&self, yard: Yard<'_>, lots: &[Pile]) -> Vec<Kinds> {
        let is_odd = |stack: &&Stack| !stack.stacks_with_plain();
        let mut items =
            Vec::from_iter(lots.iter().map(|it| &it.1).filter(is_odd).map(|it| it.item));
        items.order();
        items.dedup();
        let mut awkward = Vec::new();
        for item in items {
            let mut kinds = Kinds::new();
            for (_, lot) in lots.iter().filter(|(_, lot)| lot.item == item) {
                add_kind(&mut kinds, lot.clone());
            }
            let is_too_tight = |step: &Step| {
                let count = count_in(step, item);
                let singles =
                    Vec::from_iter(kinds.iter().filter(is_odd).map(|it| it.with_count(1)));
                let mix = with_kinds(&stacks_for(step, 1), &first_of(singles.iter(), count));
                count > 1 && yard.inputs_for(step).any(|id| !could_hold(yard.store, id, &mix))
            };
            if self.steps.iter().filter(|step| !step.is_finished()).any(is_too_tight) {
                awkward.push(kinds);
            }
        }
        awkward
    }

    /// The odd ones among `lots` that would end up in a unit which no bench can hold.
    pub(super) fn misfits(&self, yard: Yard<'_>, lots: &[Pile]) -> Kinds {
        let awkward = self.awkward_kinds(yard, lots).into_iter();
        awkward.flat_map(|kinds| self.left_over(yard, kinds)).collect()
    }

    /// Shares out the kinds of one item, step by step, as the hauls will.
    fn left_over(&self, yard: Yard<'_>, mut kinds: Kinds) -> Kinds {
        let item = kinds[0].item;
        for awaited in self.missing.iter().filter(|kind| kind.item == item) {
            add_kind(&mut kinds, awaited.clone());
        }
        for (place, step) in self.steps.iter().enumerate() {
            let (count, unit) = (count_in(step, item), stacks_for(step, 1));
            let fits = |choice: &[Stack]| {
                let mix = with_kinds(&unit, choice);
                yard.inputs_for(step).any(|id| could_hold(yard.store, id, &mix))
            };
            // A step that gives back what it takes is given that again.
            for (_, rate) in step.gives.iter().filter(|(given, _)| *given == item) {
                let made = yielded(*rate, step.times) - yielded(*rate, step.done);
                add_kind(&mut kinds, Stack::plain(item, narrow(made)));
            }
            let mut open = if count > 0 && !step.benches.is_empty() { self.open(place) } else { 0 };
            while open > 0 {
                let Some(choice) = portion(&kinds, count, &fits) else {
                    kinds.retain(|kind| kind.count > 0 && !kind.stacks_with_plain());
                    return kinds;
                };
                let units = match &choice[..] {
                    [only] => (count_alike(&kinds, only) / count).min(open),
                    _ => 1,
                };
                for kind in choice {
                    take_kind(&mut kinds, &kind.with_count(kind.count * units));
                }
                open -= units;
            }
        }
        Kinds::new()
    }
}
