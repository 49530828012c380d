//! What logistics cannot work out again: how long wants have waited, turns, and what was cleared.

use macro_rules_attribute::macro_rules_derive;
use serde::Serialize;

use super::reader::{Reader, ensure};
use super::robots::SavedRobots;
use super::stack::SavedStack;
use super::{SaveError, is_default};
use crate::base::{BenchId, ContainerId, ItemId, Name, ObjectId, Order, Stack, Ticks};
use crate::crafting::Crafting;
use crate::inventory::Store;
use crate::logistics::{Logistics, Turn};

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedWaiting {
    pub container: ContainerId,
    /// The bench that asks, unless these are the container's own wants.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bench: Option<BenchId>,
    /// For each line, since when it has been short.
    pub since: Vec<Option<Ticks>>,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedTurn {
    pub input: ContainerId,
    pub bench: BenchId,
    /// The age of the order.
    pub order: u64,
    pub picks: Vec<SavedStack>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub loans: Vec<SavedLoan>,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedLoan {
    pub from: ContainerId,
    pub load: SavedStack,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedCleared {
    pub container: ContainerId,
    pub items: Vec<Name>,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedDraw {
    /// The age of the order that it is for.
    pub order: u64,
    pub from: ContainerId,
    pub load: SavedStack,
}

/// When a robot last sorted goods at a container, or since when a bench has waited for one.
#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedSince {
    pub of: ObjectId,
    pub since: Ticks,
}

pub(super) fn save_since(all: &mut dyn Iterator<Item = (ObjectId, Ticks)>) -> Vec<SavedSince> {
    let mut all: Vec<_> = all.map(|(of, since)| SavedSince { of, since }).collect();
    all.order_by_key(|each| each.of);
    all
}

/// A kind of stack with a count: what robots count on, rather than items that exist.
pub(super) fn save_kind(store: &Store, stack: &Stack) -> SavedStack {
    SavedStack { age: None, ..SavedStack::of(store, stack) }
}

pub(super) fn save_waiting(logistics: &Logistics) -> Vec<SavedWaiting> {
    let mut all = Vec::new();
    for (asker, container, since) in logistics.waiting() {
        all.push(SavedWaiting { container, bench: asker.typed(), since: since.to_vec() });
    }
    all.order_by_key(|waiting| (waiting.container, waiting.bench));
    all
}

pub(super) fn save_turns(logistics: &Logistics, store: &Store) -> Vec<SavedTurn> {
    let save = |(input, turn): (ContainerId, &Turn)| {
        let loan =
            |(from, load): &(_, Stack)| SavedLoan { from: *from, load: save_kind(store, load) };
        let picks = turn.picks.iter().map(|pick| save_kind(store, pick)).collect();
        SavedTurn {
            input,
            bench: turn.bench,
            order: turn.order,
            picks,
            loans: turn.loans.iter().map(loan).collect(),
        }
    };
    let mut all: Vec<_> = logistics.turns().map(save).collect();
    all.order_by_key(|turn| turn.input);
    all
}

pub(super) fn save_draws(logistics: &Logistics, store: &Store) -> Vec<SavedDraw> {
    let save = |(order, from, load)| SavedDraw { order, from, load: save_kind(store, load) };
    let mut all: Vec<_> = logistics.draws().map(save).collect();
    all.order_by_key(|draw| draw.order);
    all
}

impl SavedCleared {
    pub fn of(store: &Store, container: ContainerId, items: &[ItemId]) -> Self {
        let mut items: Vec<_> =
            items.iter().map(|item| store.world.content[*item].name.clone()).collect();
        items.order();
        Self { container, items }
    }
}

pub(super) fn save_cleared(logistics: &Logistics, store: &Store) -> Vec<SavedCleared> {
    let all = logistics.cleared.iter().map(|(id, items)| SavedCleared::of(store, *id, items));
    let mut all = Vec::from_iter(all);
    all.order_by_key(|cleared| cleared.container);
    all
}

/// Builds logistics anew, once the containers, benches and claims are there.
pub(super) fn load(
    reader: &mut Reader<'_>,
    crafting: &mut Crafting,
    logistics: &mut Logistics,
    SavedRobots { waiting, turns, draws, cleared, sorted, unmanned, .. }: &SavedRobots,
) -> Result<(), SaveError> {
    load_cleared(reader, logistics, cleared)?;
    crafting.post_all(reader.store, logistics);
    // Under other content a unit may be made of other things, so the turns are given out again.
    let (turns, draws) =
        if reader.content_changed { (&[][..], &[][..]) } else { (&turns[..], &draws[..]) };
    for saved in turns {
        let picks =
            saved.picks.iter().map(|pick| pick.describe(reader)).collect::<Result<_, _>>()?;
        let loans = saved.loans.iter().map(|loan| Ok((loan.from, loan.load.describe(reader)?)));
        let loans = loans.collect::<Result<_, SaveError>>()?;
        let turn = Turn { bench: saved.bench, order: saved.order, picks, loans };
        // An export may have parted a turn from its bench.
        if logistics.could_hold(saved.input, &turn) {
            logistics.set_turn(reader.store, saved.input, Some(turn));
        }
    }
    let hungry = logistics.hungry_bills();
    for SavedDraw { order, from, load } in draws.iter().filter(|draw| hungry.contains(&draw.order))
    {
        let draw = (*from, load.describe(reader)?);
        logistics.set_draw(reader.store, *order, Some(draw));
    }
    load_times(reader, logistics, waiting, sorted)?;
    for SavedSince { of, since } in unmanned {
        logistics.restore_unmanned(*of, reader.past(*since)?);
    }
    // Loading is no news: the robots had seen all of this before the save.
    logistics.news.clear();
    logistics.staffing.calls.clear();
    Ok(())
}

pub(super) fn load_cleared(
    reader: &Reader<'_>,
    logistics: &mut Logistics,
    cleared: &[SavedCleared],
) -> Result<(), SaveError> {
    for SavedCleared { container, items } in cleared {
        ensure(reader.store.containers.contains(*container), "a cleared container is missing")?;
        for item in items.iter().filter_map(|name| reader.store.world.content.item(name).ok()) {
            logistics.note_cleared(*container, item.id);
        }
    }
    Ok(())
}

/// Since when wants have waited, and when stores were last sorted.
pub(super) fn load_times(
    reader: &Reader<'_>,
    logistics: &mut Logistics,
    waiting: &[SavedWaiting],
    sorted: &[SavedSince],
) -> Result<(), SaveError> {
    for SavedWaiting { container, bench, since } in waiting {
        ensure(reader.store.containers.contains(*container), "a want's container is missing")?;
        let since = since.iter().map(|since| since.map(|since| reader.past(since)).transpose());
        let since: Vec<_> = since.collect::<Result<_, _>>()?;
        let asker = bench.map_or(ObjectId::from(*container), ObjectId::from);
        logistics.restore_waiting(reader.store, asker, &since);
    }
    for SavedSince { of, since } in sorted {
        let container = of.typed().filter(|id| reader.store.containers.contains(*id));
        let container = container.ok_or_else(|| SaveError::damaged("a store is missing"))?;
        logistics.note_sorted(container, reader.past(*since)?);
    }
    Ok(())
}
