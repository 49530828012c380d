//! One item over time.

use super::{Series, keep, write};
use crate::base::Name;
use crate::economy::Economy;
use crate::world::events::Reason;

/// One item over time. Each list has a number for each point of the [`Series`].
#[derive(Clone, Debug, Default)]
pub struct Stock {
    name: Name,
    title: String,
    total: Vec<u64>,
    ground: Vec<u64>,
    made: Counter,
    used: Counter,
}

impl Stock {
    /// The item's name.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Its display name.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// How many exist: in containers, on the ground, in cargo and in escrow.
    pub fn total(&self) -> &[u64] {
        &self.total
    }

    /// How many of those lie on the ground.
    pub fn ground(&self) -> &[u64] {
        &self.ground
    }

    /// How many have entered the economy since the series began: crafted, dropped or added.
    pub fn made(&self) -> u64 {
        self.made.sum()
    }

    /// How many have left it: consumed, spoiled, worn out or removed.
    pub fn used(&self) -> u64 {
        self.used.sum()
    }

    /// The running sum of [`made`](Self::made), for [`Series::per_minute`].
    pub fn made_so_far(&self) -> &[u64] {
        &self.made.sums
    }

    /// The running sum of [`used`](Self::used), for [`Series::per_minute`].
    pub fn used_so_far(&self) -> &[u64] {
        &self.used.sums
    }

    pub(super) fn keep(&mut self, points: &[usize]) {
        keep(&mut self.total, points);
        keep(&mut self.ground, points);
        self.made.keep(points);
        self.used.keep(points);
    }
}

/// The running sum of the rises in a reading, which a load or a destroyed robot may set back.
#[derive(Clone, Debug, Default)]
pub(super) struct Counter {
    pub sums: Vec<u64>,
    reading: u64,
}

impl Counter {
    fn sum(&self) -> u64 {
        self.sums.last().copied().unwrap_or_default()
    }

    pub fn write(&mut self, point: usize, reading: u64, counts: bool) {
        let rise = if counts { reading.saturating_sub(self.reading) } else { 0 };
        let sum = self.sum().saturating_add(rise);
        write(&mut self.sums, point, sum);
        self.reading = reading;
    }

    pub fn keep(&mut self, points: &[usize]) {
        keep(&mut self.sums, points);
    }
}

impl Series {
    pub(super) fn count_items(&mut self, economy: &Economy, point: usize, counts: bool) {
        let (items, ledger) = (economy.content().items(), economy.ledger());
        let mut lying = vec![0_u64; items.len()];
        for ground in economy.ground() {
            let sum = &mut lying[ground.stack().item().index()];
            *sum = sum.saturating_add(ground.stack().count());
        }
        // A change of content may have taken an item away, and its lists must still be whole.
        for stock in self.items.values_mut() {
            write(&mut stock.total, point, 0);
            write(&mut stock.ground, point, 0);
            stock.made.write(point, stock.made.reading, false);
            stock.used.write(point, stock.used.reading, false);
        }
        for item in items {
            let (id, name) = (item.id(), item.name());
            let entered = Reason::ALL.iter().map(|reason| ledger.entered(id, *reason));
            let entered = entered.fold(0, u64::wrapping_add);
            if entered == 0 {
                continue;
            } else if self.items.len() >= Self::MAX_TRACKS && !self.items.contains_key(name) {
                self.partial = true;
                continue;
            }
            let new =
                || Stock { name: name.clone(), title: item.title().into(), ..Stock::default() };
            let stock = self.items.entry(name.clone()).or_insert_with(new);
            write(&mut stock.total, point, ledger.total(id));
            write(&mut stock.ground, point, lying[id.index()]);
            stock.made.write(point, entered, counts);
            stock.used.write(point, entered.wrapping_sub(ledger.total(id)), counts);
        }
    }
}
