//! Weighted loot tables.

use smallvec::SmallVec;

use super::{Book, nesting};
use crate::base::{
    ContainerId, Error, Fixed, GroundId, Locate, Name, NameKind, Position, Result, Rng,
};
use crate::base::{Team, fold, limits};
use crate::content::def::{CountRange, LootDef, LootEntry};
use crate::content::{Checker, Selection};
use crate::inventory::{Store, Transaction};
use crate::world::events::Reason;

/// What a roll gave: each item once, in the order in which they first came up.
pub(super) type Haul = SmallVec<[Selection; 4]>;

#[derive(Default)]
pub(super) struct Loot {
    /// Sorted, with a table for each.
    names: Vec<Name>,
    tables: Vec<Table>,
}

struct Table {
    rolls: CountRange,
    /// Each with the sum of the weights up to and including its own.
    entries: Vec<(u64, Entry)>,
    always: Vec<Entry>,
}

struct Entry {
    item: Option<Selection>,
    table: Option<usize>,
    count: CountRange,
}

fn range(cx: &mut Checker<'_>, key: &str, range: Option<CountRange>) -> CountRange {
    let checked = cx.field(key, &range, |cx, range| {
        cx.require(range.min <= range.max, "the least is above the most").map(|()| *range)
    });
    checked.unwrap_or(1.into())
}

fn draw(range: CountRange, rng: &mut Rng) -> u64 {
    let spread = u64::from(range.max - range.min);
    u64::from(range.min) + if spread == 0 { 0 } else { rng.below(spread + 1) }
}

impl Entry {
    fn compile(cx: &mut Checker<'_>, def: &LootEntry, names: &[Name]) -> Self {
        let one = def.item.is_none() || def.loot.is_none();
        cx.require(one, "an entry has `item` or `loot`, not both");
        let table = cx.field("loot", &def.loot, |cx, name| {
            cx.named(NameKind::Loot, &cx.content.def.loot, name)?;
            names.binary_search(name).ok()
        });
        let item = cx.field("item", &def.item, Checker::goods);
        Self { item, table, count: range(cx, "count", def.count) }
    }

    fn steps(&self, sizes: &[u64]) -> u64 {
        let nested = self.table.map_or(0, |table| sizes[table]);
        nested.saturating_mul(self.count.max.into()).saturating_add(1)
    }
}

impl Table {
    fn compile(cx: &mut Checker<'_>, def: &LootDef, names: &[Name]) -> Self {
        let mut total = 0_u64;
        let entries = cx.list("entries", &def.entries, |cx, def| {
            let weight = cx.number("weight", def.weight).unwrap_or(Fixed::ONE);
            total = total.saturating_add(weight.magnitude());
            Some((total, Entry::compile(cx, def, names)))
        });
        cx.require(entries.is_empty() || total > 0, "some entry must have a `weight` above 0");
        cx.require(total < u64::MAX, "the weights add up to too much");
        let always = cx.list("always", &def.always, |cx, def| {
            cx.at("weight", |cx| cx.require(def.weight.is_none(), "`always` takes no weights"));
            Some(Entry::compile(cx, def, names))
        });
        Self { rolls: range(cx, "rolls", def.rolls), entries, always }
    }

    fn weighted(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().map(|(_, entry)| entry)
    }
}

impl Loot {
    pub fn compile(cx: &mut Checker<'_>) -> Self {
        let defs = &cx.content.def.loot;
        let names: Vec<_> = defs.keys().cloned().collect();
        let tables = cx.table("loot", defs, |cx, _, def| Table::compile(cx, def, &names));
        let nested = |table: &Table| -> Vec<usize> {
            table.weighted().chain(&table.always).filter_map(|entry| entry.table).collect()
        };
        let children: Vec<_> = tables.iter().map(nested).collect();
        nesting::check(cx, "loot", &names, &children, |id, sizes| {
            let table = &tables[id];
            let worst = table.weighted().map(|entry| entry.steps(sizes)).max().unwrap_or(1);
            let drawn = worst.saturating_mul(table.rolls.max.into()).max(1);
            table.always.iter().map(|entry| entry.steps(sizes)).fold(drawn, u64::saturating_add)
        });
        Self { names, tables }
    }

    /// Adds one roll of the table to `haul`.
    pub fn roll(&self, name: &str, rng: &mut Rng, haul: &mut Haul) -> Result<()> {
        let folded = fold(name);
        let id = self.names.binary_search_by(|own| own.as_str().cmp(&folded)).map_err(|_| {
            Error::unknown(NameKind::Loot, name, self.names.iter().map(Name::as_str))
        })?;
        self.roll_table(&self.tables[id], rng, haul);
        Ok(())
    }

    fn roll_table(&self, table: &Table, rng: &mut Rng, haul: &mut Haul) {
        table.always.iter().for_each(|entry| self.take(entry, rng, haul));
        let Some((total, _)) = table.entries.last() else { return };
        for _ in 0..draw(table.rolls, rng) {
            let point = rng.below(*total);
            let index = table.entries.partition_point(|(sum, _)| *sum <= point);
            self.take(&table.entries[index].1, rng, haul);
        }
    }

    fn take(&self, entry: &Entry, rng: &mut Rng, haul: &mut Haul) {
        let times = draw(entry.count, rng);
        if let Some(table) = entry.table {
            (0..times).for_each(|_| self.roll_table(&self.tables[table], rng, haul));
        } else if let Some(item) = entry.item.as_ref().filter(|item| item.count > 0 && times > 0) {
            let same = |own: &Selection| {
                (own.items(), own.durability(), own.data())
                    == (item.items(), item.durability(), item.data())
            };
            let index = haul.iter().position(same).unwrap_or_else(|| {
                haul.push(item.with_count(0));
                haul.len() - 1
            });
            let count = &mut haul[index].count;
            *count = count.saturating_add(item.count.saturating_mul(times)).min(limits::COUNT);
        }
    }
}

fn roll(store: &mut Store, table: &str) -> Result<Haul> {
    let mut haul = Haul::new();
    Book::of(&store.world.content).loot.roll(table, store.world.rng(None), &mut haul)?;
    Ok(haul)
}

impl Store {
    /// Rolls a table onto the ground, and returns the stacks.
    pub fn lay_loot(&mut self, at: Position, team: Team, table: &str) -> Result<Vec<GroundId>> {
        self.world.check_position(at)?;
        let mut stacks = Vec::new();
        for items in roll(self, table)? {
            let stack = self.mint(&items, Reason::Added)?;
            stacks.extend(self.lay_as(stack, at.into(), |ground| ground.team = team));
        }
        Ok(stacks)
    }
}

impl Transaction<'_> {
    /// Rolls a loot table on the economy's own stream and adds all of it to a container. Says how
    /// many items that was.
    pub fn add_loot(&mut self, to: ContainerId, table: &str) -> Result<u64> {
        self.store.atomically(|store| {
            let haul = roll(store, table)?;
            store.add(to, &haul, false)
        })
    }

    /// Rolls a loot table on the economy's own stream onto the ground, and returns the stacks.
    pub fn spawn_loot(&mut self, at: impl Locate, loot: &str) -> Result<Vec<GroundId>> {
        self.store.atomically(|store| store.lay_loot(at.locate()?, Team::NONE, loot))
    }
}
