//! How many units of each step can start now, without robbing an earlier step.
//!
//! The steps work in their order. One may go ahead of its turn with whatever the steps before it
//! can do without, so a catalyst is not used up while an earlier step still needs it.

use super::state::{RequestState, count_for, yielded};
use crate::base::{ItemId, ObjectId, Stack};

#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub item: ItemId,
    /// Reserved, and not meant for any stint. Under 0, the stints count on more than there is.
    pub free: i128,
    /// What the stints and the crafts under way will give, or give back.
    pub coming: i128,
    /// The least that the open units need to begin with, if they run in order.
    pub need: i128,
    /// All that they take, whatever they give.
    pub taken: i128,
    /// What they give, less what they take.
    pub gain: i128,
}

impl Row {
    pub fn short(&self) -> u64 {
        narrow(self.need - self.free - self.coming)
    }
}

pub(super) struct Ledger {
    /// By item.
    pub rows: Vec<Row>,
    /// By step.
    pub affordable: Vec<u64>,
}

/// Saturates.
pub(super) fn narrow(count: i128) -> u64 {
    u64::try_from(count.max(0)).unwrap_or(u64::MAX)
}

impl Ledger {
    pub fn of(request: &RequestState, lots: &[(ObjectId, Stack)]) -> Self {
        let mut ledger = Self { rows: Vec::new(), affordable: vec![0; request.steps.len()] };
        for (_, lot) in lots {
            ledger.row(lot.item).free += i128::from(lot.count);
        }
        for stint in request.stints.iter().filter(|stint| stint.units > 0) {
            for pick in &request.steps[stint.step].picks {
                let (count, row) =
                    (i128::from(count_for(pick, stint.units)), ledger.row(pick.item));
                row.free -= count;
                row.coming += if pick.is_tool { count } else { 0 };
            }
        }
        for part in &request.parts {
            for tool in request.steps[part.step].picks.iter().filter(|pick| pick.is_tool) {
                ledger.row(tool.item).coming += i128::from(tool.count);
            }
        }
        let unfinished = request.steps.iter().enumerate().filter(|(_, step)| !step.is_finished());
        let open = Vec::from_iter(unfinished.map(|(place, _)| (place, request.open(place))));
        for &(place, open) in &open {
            let step = &request.steps[place];
            for &(item, rate) in &step.gives {
                ledger.row(item).coming +=
                    yielded(rate, step.times - open) - yielded(rate, step.done);
            }
        }
        for (place, open) in open.into_iter().filter(|(_, open)| *open > 0) {
            ledger.enter(request, place, open);
        }
        ledger
    }

    /// Takes account of a step's open units, after those of all the steps before it.
    fn enter(&mut self, request: &RequestState, place: usize, open: u64) {
        let (step, mut affordable) = (&request.steps[place], open);
        for (index, pick) in step.picks.iter().enumerate() {
            if step.picks[..index].iter().any(|earlier| earlier.item == pick.item) {
                continue;
            }
            let (mut used, mut held) = (0, 0);
            for alike in step.picks.iter().filter(|other| other.item == pick.item) {
                *(if alike.is_tool { &mut held } else { &mut used }) += i128::from(alike.count);
            }
            let back = step.gives.iter().find(|(item, _)| *item == pick.item);
            let lost = (used - back.map_or(0, |(_, rate)| yielded(*rate, 1))).max(0);
            let row = self.row(pick.item);
            let spare = row.free.min(row.free + row.coming - row.need) - held;
            affordable = match spare.checked_div(used) {
                _ if spare < 0 => 0,
                Some(units) => affordable.min(narrow(units)),
                None => affordable,
            };
            row.need = row.need.max(held + used + lost * i128::from(open - 1) - row.gain);
            row.taken += held + used * i128::from(open);
            row.gain -= used * i128::from(open);
        }
        for &(item, rate) in &step.gives {
            self.row(item).gain += yielded(rate, step.times) - yielded(rate, step.times - open);
        }
        self.affordable[place] = affordable;
    }

    pub fn row(&mut self, item: ItemId) -> &mut Row {
        let place = self.rows.binary_search_by_key(&item, |row| row.item).unwrap_or_else(|place| {
            self.rows.insert(place, Row { item, ..Row::default() });
            place
        });
        &mut self.rows[place]
    }
}
