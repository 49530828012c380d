//! Picks operations, mostly on things that are there.

use fastrand::Rng;

use super::model::{Model, Rules};
use super::operation::{Operation, Slot, Spot, Target, Want};
use super::real::Handles;

const ITEMS: [&str; 17] = [
    "ore", "ore", "stone", "herb", "dust", "arrow", "sword", "crown", "rifle", "crowbar", "berry",
    "berry", "snow", "rot", "pouch", "pouch", "cooler",
];
const FILTERS: [&str; 4] = ["#food|pouch", "#weapon|ore|dust", "ore|rot|berry", "pouch|cooler"];

pub struct Dice<'a> {
    pub rng: &'a mut Rng,
    pub model: &'a Model,
    pub handles: &'a Handles,
}

fn sometimes<T>(rng: &mut Rng, pick: impl FnOnce(&mut Rng) -> T) -> Option<T> {
    (rng.u8(..4) == 0).then(|| pick(rng))
}

pub fn rules(rng: &mut Rng) -> Rules {
    let layout = match rng.u8(..6) {
        0 => Rules { grid_width: Some(rng.usize(2..=4)), ..Rules::slots(12) },
        1 => Rules { equip: &["head", "hand", "hand", "quiver"], ..Rules::slots(4) },
        2 => Rules::slots(rng.usize(63..70)),
        _ => Rules::slots(rng.usize(1..7)),
    };
    Rules {
        max_weight: sometimes(rng, |rng| rng.u64(..80)),
        accepts: sometimes(rng, |rng| rng.choice(FILTERS).unwrap()),
        first_slot_accepts: sometimes(rng, |rng| rng.choice(FILTERS).unwrap()),
        cap: rng.bool().then(|| (rng.u64(..12), rng.choice(FILTERS).unwrap())),
        cold: rng.u8(..4) == 0,
        ..layout
    }
}

impl Dice<'_> {
    pub fn bin(&mut self) -> usize {
        loop {
            let bin = *self.rng.choice(self.handles.bins.keys()).unwrap();
            // Pouches soon outnumber the rest.
            let odds = self.model.bin(bin).map_or(30, |bin| if bin.x.is_some() { 1 } else { 4 });
            if self.rng.u8(..odds) == 0 {
                return bin;
            }
        }
    }

    fn slot_in(&mut self, bin: usize, occupied: bool) -> Slot {
        let slots = self.model.bin(bin).map_or(&[][..], |bin| &bin.slots);
        let held: Vec<_> = (0..slots.len()).filter(|s| occupied && slots[*s].is_some()).collect();
        (bin, self.rng.choice(held).unwrap_or_else(|| self.rng.usize(..=slots.len())))
    }

    fn slot(&mut self) -> Slot {
        let (bin, occupied) = (self.bin(), self.rng.u8(..10) > 0);
        self.slot_in(bin, occupied)
    }

    /// Often the same container, or one inside it.
    fn bin_near(&mut self, bin: usize) -> usize {
        let piles = self.model.bin(bin).into_iter().flat_map(|bin| bin.piles());
        let near: Vec<_> = piles.filter_map(|pile| pile.inside).chain([bin]).collect();
        if self.rng.u8(..3) == 0 { self.rng.choice(near).unwrap() } else { self.bin() }
    }

    fn spot(&mut self) -> Spot {
        match self.rng.choice(self.handles.ground.keys()) {
            Some(index) if self.rng.u8(..4) == 0 => Spot::Ground(*index),
            _ => Spot::Slot(self.slot()),
        }
    }

    pub fn goods(&mut self) -> Want {
        let filter = self.rng.choice(ITEMS).unwrap();
        let count = match filter {
            "dust" => u64::from(u32::MAX) * self.rng.u64(1..=2) - self.rng.u64(..3),
            "pouch" | "cooler" | "sword" | "crown" | "rifle" => self.rng.u64(1..=2),
            _ => self.rng.u64(..25),
        };
        Want { filter, count, mark: sometimes(self.rng, |rng| rng.i64(..2) & 1) }
    }

    fn wanted(&mut self, slot: Slot) -> Want {
        let Ok(pile) = self.model.peek(Spot::Slot(slot)) else { return self.goods() };
        let choice = sometimes(self.rng, |rng| rng.choice(FILTERS).unwrap());
        Want {
            filter: choice.unwrap_or(pile.item.name()),
            count: self.rng.u64(..=pile.count * 2),
            mark: pile.mark.filter(|_| self.rng.bool()),
        }
    }

    pub fn operation(&mut self, depth: u8) -> Operation {
        use Operation::*;
        let (slot, spot, goods) = (self.slot(), self.spot(), self.goods());
        let (bin, wanted) = (slot.0, self.wanted(slot));
        let other = self.bin_near(if let Spot::Slot((own, _)) = spot { own } else { bin });
        let (near, occupied) = (self.bin_near(bin), self.rng.bool());
        let (onto, beside) = (self.slot_in(other, occupied), self.slot_in(near, occupied));
        let (actor, x, sum) = (self.rng.usize(..2), self.rng.i32(..) % 4, self.rng.u64(..50));
        let count = self.rng.bool().then(|| self.rng.u64(..6));
        match self.rng.u8(..if depth < 3 { 40 } else { 35 }) {
            0..=4 => Add(bin, goods),
            5..=7 => AddPartial(bin, goods),
            8 => Remove(bin, wanted),
            9 => RemovePartial(bin, wanted),
            10..=12 => Move(bin, near, wanted),
            13 | 14 => MovePartial(bin, near, wanted),
            15 => TakeAll(bin, near),
            16 => Spawn(x, goods),
            17 => MoveStack(spot, Target::Bin(other), count),
            18..=20 => {
                MoveStack(spot, Target::Slot(onto, sometimes(self.rng, |r| r.u8(..4))), count)
            }
            21 if occupied => MoveStack(spot, Target::Ground(x), count),
            21 => MoveStack(spot, Target::DroppedBy(actor), count),
            22 => RemoveStack(spot, count),
            23 => QuickTransfer(spot, other),
            24 => Split(slot, count.unwrap_or(1)),
            25 => Merge(spot, onto),
            26..=28 => Swap(slot, beside),
            29 => Sort(bin),
            30 => Resize(bin, self.rng.choice([0, 1, 2, 3, 5, 8, 64, 66]).unwrap(), occupied),
            31 => SetDurability(spot, self.rng.choice([0, 40, 100, 101]).unwrap()),
            32 => SetData(spot, count.map(|count| count as i64 & 1)),
            33 | 34 => match self.rng.u8(..6) {
                0 => Credit(actor, sum),
                1 => Debit(actor, sum),
                2 => Pay(actor, self.rng.usize(..2), sum),
                3 => SetHealth(actor, sum as u32 * 3),
                4 => MoveActor(actor, x),
                _ => SetVar(count.map(|count| count as i64)),
            },
            35 | 36 => All((0..3).map(|_| self.operation(depth + 1)).collect()),
            37 | 38 => Each((0..4).map(|_| self.operation(depth + 1)).collect()),
            _ => DryRun(Box::new(self.operation(depth + 1))),
        }
    }
}
