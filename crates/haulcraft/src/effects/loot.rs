//! Weighted loot tables.

use smallvec::SmallVec;

use super::nesting;
use crate::base::{Error, Fixed, Name, NameKind, Result, Rng, fold, limits};
use crate::content::def::{CountRange, LootDef, LootEntry};
use crate::content::{Checker, Selection};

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
    entries: Vec<(u64, Prize)>,
    always: Vec<Prize>,
}

struct Prize {
    item: Option<Selection>,
    table: Option<usize>,
    count: CountRange,
}

fn range(cx: &mut Checker<'_>, key: &str, range: Option<CountRange>) -> CountRange {
    let checked = cx.field(key, &range, |cx, range| {
        cx.require(range.min <= range.max, "the least is above the most")?;
        Some(*range)
    });
    checked.unwrap_or(1.into())
}

fn draw(range: CountRange, rng: &mut Rng) -> u64 {
    let spread = u64::from(range.max - range.min);
    u64::from(range.min) + if spread == 0 { 0 } else { rng.below(spread + 1) }
}

impl Prize {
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
            Some((total, Prize::compile(cx, def, names)))
        });
        cx.require(entries.is_empty() || total > 0, "some entry must have a `weight` above 0");
        cx.require(total < u64::MAX, "the weights add up to too much");
        let always = cx.list("always", &def.always, |cx, def| {
            cx.at("weight", |cx| cx.require(def.weight.is_none(), "`always` takes no weights"));
            Some(Prize::compile(cx, def, names))
        });
        Self { rolls: range(cx, "rolls", def.rolls), entries, always }
    }

    fn weighted(&self) -> impl Iterator<Item = &Prize> {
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
        for entry in &table.always {
            self.take(entry, rng, haul);
        }
        let Some((total, _)) = table.entries.last() else { return };
        for _ in 0..draw(table.rolls, rng) {
            let point = rng.below(*total);
            let index = table.entries.partition_point(|(sum, _)| *sum <= point);
            self.take(&table.entries[index].1, rng, haul);
        }
    }

    fn take(&self, entry: &Prize, rng: &mut Rng, haul: &mut Haul) {
        let times = draw(entry.count, rng);
        if let Some(table) = entry.table {
            for _ in 0..times {
                self.roll_table(&self.tables[table], rng, haul);
            }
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
