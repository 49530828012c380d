//! One container, beside `inv-sys`.

use haulcraft::defs::{ContentDef, ItemDef};
use haulcraft::{Container, ContainerId, Economy, ItemId, Topic};
use inv_sys::{Inv, ItemStack, Stacksize};

use crate::Result;
use crate::table::Table;
use crate::timing::{each, same};

const STACK: u32 = 64;
const CALLS: u32 = 200_000;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Item(u32);

impl Stacksize for Item {
    fn get_max_stacksize(&self) -> usize {
        STACK as usize
    }
}

/// Both containers, nine tenths full, with half a stack of another item in each slot.
struct Pair {
    economy: Economy,
    chest: ContainerId,
    items: Vec<ItemId>,
    peer: Inv<Item>,
    slots: usize,
}

impl Pair {
    fn new(slots: u32) -> Result<Self> {
        let kinds = slots * 9 / 10;
        let def = (0..kinds).fold(ContentDef::new(), |def, kind| {
            def.item(format!("item{kind:04}"), ItemDef::new().stack(STACK))
        });
        let mut economy = Economy::new(def.build()?);
        economy.subscribe(Topic::ALL.iter().copied());
        let chest = economy.spawn_container(Container::new().slots(slots))?;
        let items: Vec<_> = economy.content().items().iter().map(|item| item.id()).collect();
        let mut peer = Inv::new(slots as usize);
        for (kind, item) in (0..).zip(&items) {
            economy.add(chest, (*item, 32))?;
            peer.auto_stack(ItemStack::new(Item(kind), 32)).map_err(|_| "inv-sys is full")?;
        }
        Ok(Self { economy, chest, items, peer, slots: slots as usize })
    }

    /// Each item in turn, in an order that no predictor learns.
    fn kind(&self, call: u32) -> u32 {
        ((u64::from(call.wrapping_mul(0x9e37_79b9)) * self.items.len() as u64) >> 32) as u32
    }

    fn peer_count(&self, kind: u32) -> u64 {
        let stacks =
            (0..self.slots).filter_map(|slot| self.peer.get_slot(slot).ok()?.inner().as_ref());
        stacks
            .filter(|stack| stack.get_item().0 == kind)
            .map(|stack| stack.get_amount() as u64)
            .sum()
    }

    fn count(&self, kind: u32) -> Result<u64> {
        Ok(self.economy.container(self.chest)?.count(self.items[kind as usize])?)
    }

    fn add_then_remove(&mut self, table: &Table, work: &str, times: f64) -> Result {
        let (ours, _) = each(CALLS, |call| {
            let what = (self.items[self.kind(call) as usize], 5);
            self.economy.add(self.chest, what)?;
            self.economy.remove(self.chest, what)?;
            Ok(if call % 16 == 0 { crate::scene::count_events(&mut self.economy) } else { 0 })
        })?;
        let (theirs, _) = each(CALLS, |call| {
            let item = Item(self.kind(call));
            self.peer.auto_stack(ItemStack::new(item.clone(), 5)).map_err(|_| "inv-sys is full")?;
            self.peer
                .find_slot_mut(item)
                .and_then(|slot| slot.decrease_amount_by(5))
                .map_err(|_| "inv-sys lost an item")?;
            Ok(0)
        })?;
        (0..self.items.len() as u32)
            .try_for_each(|kind| same(self.count(kind)?, self.peer_count(kind)))?;
        table.ratio(work, ours, ("`inv-sys`", theirs), times);
        Ok(())
    }
}

pub fn run(table: &Table) -> Result {
    let mut large = Pair::new(1000)?;
    let (ours, our_sum) = each(CALLS, |call| large.count(large.kind(call)))?;
    let (theirs, their_sum) = each(CALLS, |call| Ok(large.peer_count(large.kind(call))))?;
    same(our_sum, their_sum)?;
    table.ratio("Count an item, 1,000 slots", ours, ("`inv-sys`", theirs), 20.0);

    large.economy.subscribe([]);
    large.add_then_remove(table, "Add then remove, 1,000 slots", 10.0)?;
    Pair::new(36)?.add_then_remove(
        table,
        "Add then remove, 36 slots, with slot and ledger events",
        0.5,
    )
}
