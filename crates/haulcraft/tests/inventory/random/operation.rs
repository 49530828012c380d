//! The operations of a transaction, and what each means to the model.

use std::cmp::Reverse;

use haulcraft::ErrorCode::*;

use super::model::{Model, Outcome, Pile, require};

/// A bin and a slot.
pub type Slot = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Slot(Slot),
    Ground(usize),
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    Bin(usize),
    Slot(Slot, Option<u8>),
    Ground(i32),
    DroppedBy(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Want {
    pub filter: &'static str,
    pub count: u64,
    pub mark: Option<i64>,
}

#[derive(Clone, Debug)]
pub enum Operation {
    Add(usize, Want),
    AddPartial(usize, Want),
    Remove(usize, Want),
    RemovePartial(usize, Want),
    Move(usize, usize, Want),
    MovePartial(usize, usize, Want),
    TakeAll(usize, usize),
    Spawn(i32, Want),
    MoveStack(Spot, Target, Option<u64>),
    RemoveStack(Spot, Option<u64>),
    QuickTransfer(Spot, usize),
    Split(Slot, u64),
    Merge(Spot, Slot),
    Swap(Slot, Slot),
    Sort(usize),
    Resize(usize, usize, bool),
    SetDurability(Spot, u32),
    SetData(Spot, Option<i64>),
    Credit(usize, u64),
    Debit(usize, u64),
    Pay(usize, usize, u64),
    SetHealth(usize, u32),
    MoveActor(usize, i32),
    SetVar(Option<i64>),
    /// All or nothing.
    All(Vec<Operation>),
    /// Goes on after a refusal.
    Each(Vec<Operation>),
    DryRun(Box<Operation>),
}

const ANY_TURNS: [u8; 4] = [0, 1, 2, 3];

impl Want {
    pub fn pile(self) -> Pile {
        Pile { mark: self.mark, ..Pile::new(self.filter, self.count) }
    }

    fn matches(self, pile: &Pile) -> bool {
        pile.is(self.filter) && self.mark.is_none_or(|_| pile.mark == self.mark)
    }
}

impl Model {
    /// The count that the call returns, or 0 if it returns none.
    pub fn apply(&mut self, operation: &Operation) -> Outcome {
        let before = self.clone();
        self.change(operation, &before).inspect_err(|_| *self = before)
    }

    fn change(&mut self, operation: &Operation, before: &Self) -> Outcome {
        use Operation::*;
        match *operation {
            Add(bin, want) => {
                before.bin(bin).and_then(|_| self.put(bin, &[want.pile()], before))?
            }
            AddPartial(bin, want) => {
                let count = self.bin(bin).map(|_| self.room(bin, &want.pile(), before))?;
                return self.put(bin, &[want.pile().of(count)], before).map(|()| count);
            }
            Remove(bin, want) => require(self.remove(bin, want)? == want.count, MissingItems)?,
            RemovePartial(bin, want) => return self.remove(bin, want),
            Move(from, to, want) => self.move_items(from, to, want, before)?,
            MovePartial(from, to, want) => {
                return self.move_some(from, to, want.count, |_, pile| want.matches(pile));
            }
            TakeAll(from, to) => return self.move_some(from, to, u64::MAX, |_, _| true),
            Spawn(x, want) => self.lay(want.pile(), x),
            MoveStack(from, to, count) => self.move_stack(from, to, count)?,
            RemoveStack(spot, count) => self.remove_stack(spot, count)?,
            QuickTransfer(from, to) => return self.quick_transfer(from, to),
            Split(from, count) => return self.split(from, count),
            Merge(from, onto) => return self.merge(from, onto),
            Swap(a, b) => self.swap(a, b, before)?,
            Sort(bin) => self.sort(bin, before)?,
            Resize(bin, slots, drop) => self.resize(bin, slots, drop)?,
            SetDurability(spot, left) => {
                require(self.peek(spot)?.durability.is_some() && left <= 100, Invalid)?;
                match left {
                    0 => self.remove_stack(spot, None)?,
                    _ => self.edit_stack(spot, |pile| pile.durability = Some(left))?,
                }
            }
            SetData(spot, mark) => self.edit_stack(spot, |pile| pile.mark = mark)?,
            Credit(actor, sum) => self.gold[actor] += sum,
            Debit(actor, sum) => {
                self.gold[actor] = self.gold[actor].checked_sub(sum).ok_or(CannotAfford)?;
            }
            Pay(from, to, sum) => return self.apply(&All(vec![Debit(from, sum), Credit(to, sum)])),
            SetHealth(actor, health) => self.health[actor] = health.min(100),
            MoveActor(actor, x) => self.edit(actor).x = Some(x),
            SetVar(value) => self.var = value,
            All(ref steps) => return steps.iter().map(|step| self.apply(step)).sum(),
            Each(ref steps) => return Ok(steps.iter().flat_map(|step| self.apply(step)).sum()),
            DryRun(ref step) => return self.clone().apply(step),
        }
        Ok(0)
    }

    fn slot(&self, (bin, slot): Slot) -> Outcome<Option<Pile>> {
        self.bin(bin)?.slots.get(slot).cloned().ok_or(UnknownSlot)
    }

    pub fn peek(&self, spot: Spot) -> Outcome<Pile> {
        match spot {
            Spot::Slot(slot) => self.slot(slot)?.ok_or(EmptySlot),
            Spot::Ground(index) => self.ground[index].clone().map(|(_, pile)| pile).ok_or(Gone),
        }
    }

    fn take_spot(&mut self, spot: Spot, count: Option<u64>) -> Outcome<(Pile, i32)> {
        let pile = self.peek(spot)?;
        let count = count.unwrap_or(pile.count);
        require(count > 0, Invalid).and(require(count <= pile.count, MissingItems))?;
        Ok(match spot {
            Spot::Slot((bin, slot)) => (self.take(bin, slot, count), self.x(bin)),
            Spot::Ground(index) => {
                let (x, _) = self.ground[index].take().unwrap();
                self.ground[index] = (count < pile.count).then(|| (x, pile.of(pile.count - count)));
                (pile.of(count), x)
            }
        })
    }

    fn take_matching(&mut self, bin: usize, want: Want) -> Outcome<Vec<Pile>> {
        let (mut left, mut taken) = (want.count, Vec::new());
        for slot in 0..self.bin(bin)?.slots.len() {
            if left > 0 && self.slot((bin, slot))?.is_some_and(|pile| want.matches(&pile)) {
                taken.push(self.take(bin, slot, left));
                left -= taken[taken.len() - 1].count;
            }
        }
        Ok(taken)
    }

    fn remove(&mut self, bin: usize, want: Want) -> Outcome {
        let taken = self.take_matching(bin, want)?;
        taken.iter().for_each(|pile| self.dismantle(pile.inside, self.x(bin)));
        Ok(taken.iter().map(|pile| pile.count).sum())
    }

    fn remove_stack(&mut self, spot: Spot, count: Option<u64>) -> Outcome<()> {
        self.take_spot(spot, count).map(|(pile, x)| self.dismantle(pile.inside, x))
    }

    fn move_items(&mut self, from: usize, to: usize, want: Want, before: &Self) -> Outcome<()> {
        self.bin(to)?;
        let taken = self.take_matching(from, want)?;
        require(taken.iter().map(|pile| pile.count).sum::<u64>() == want.count, MissingItems)?;
        match self.put(to, &taken, before) {
            Err(_) if from == to => *self = before.clone(),
            result => result?,
        }
        Ok(())
    }

    fn room_for(&self, from: Spot, to: usize, most: u64) -> u64 {
        let mut trial = self.clone();
        trial.take_spot(from, Some(most)).map_or(0, |(pile, _)| trial.room(to, &pile, self))
    }

    fn move_some(
        &mut self,
        from: usize,
        to: usize,
        most: u64,
        wanted: impl Fn(usize, &Pile) -> bool,
    ) -> Outcome {
        let mut moved = 0;
        for slot in 0..self.bin(to).and(self.bin(from))?.slots.len() {
            let Some(pile) = self.slot((from, slot))?.filter(|p| wanted(slot, p)) else { continue };
            let (spot, mut count) = (Spot::Slot((from, slot)), pile.count.min(most - moved));
            if from != to {
                count = self.room_for(spot, to, count);
                if count > 0 {
                    self.move_stack(spot, Target::Bin(to), Some(count)).unwrap();
                }
            }
            moved += count;
        }
        Ok(moved)
    }

    fn move_stack(&mut self, from: Spot, to: Target, count: Option<u64>) -> Outcome<()> {
        let before = self.peek(from).map(|_| self.clone())?;
        match to {
            Target::Bin(bin) => _ = self.bin(bin)?,
            Target::Slot(slot, _) => _ = self.slot(slot)?,
            _ => {}
        }
        let (pile, _) = self.take_spot(from, count)?;
        match to {
            Target::Bin(bin) => self.put(bin, &[pile], &before)?,
            Target::Slot((bin, slot), turns) => {
                if !matches!(from, Spot::Slot((own, _)) if own == bin) {
                    self.judge_for_slot((bin, slot), &pile, &before)?;
                }
                self.place(
                    bin,
                    slot,
                    turns.as_ref().map_or(&ANY_TURNS, std::slice::from_ref),
                    pile,
                )?
            }
            Target::Ground(x) => self.lay(pile, x),
            Target::DroppedBy(actor) => self.lay(pile, self.x(actor)),
        }
        Ok(())
    }

    fn judge_for_slot(&self, (bin, slot): Slot, pile: &Pile, before: &Self) -> Outcome<()> {
        self.judge_nesting(bin, pile)?;
        require(self.live(bin).rules.slot_takes(slot, pile), NotAccepted)?;
        self.judge(&[(bin, pile.clone())], before)
    }

    fn quick_transfer(&mut self, from: Spot, to: usize) -> Outcome {
        let pile = self.peek(from)?;
        self.bin(to)?;
        if matches!(from, Spot::Slot((own, _)) if own == to) {
            return Ok(pile.count);
        }
        let count = self.room_for(from, to, pile.count).max(1);
        self.move_stack(from, Target::Bin(to), Some(count)).map(|()| count)
    }

    fn split(&mut self, from: Slot, count: u64) -> Outcome {
        let pile = self.peek(Spot::Slot(from))?;
        let (slot, turns) = self.live(from.0).first_free(&pile).ok_or(NoSpace)?;
        let to = Target::Slot((from.0, slot), Some(turns));
        self.move_stack(Spot::Slot(from), to, Some(count)).map(|()| slot as u64)
    }

    fn merge(&mut self, from: Spot, onto: Slot) -> Outcome {
        let pile = self.peek(from)?;
        let held = self.slot(onto)?.map_or(0, |held| held.count);
        let (mut low, mut high) = (1, pile.count.min(pile.full().saturating_sub(held)));
        let to = Target::Slot(onto, None);
        while low < high {
            let middle = (low + high).div_ceil(2);
            match self.clone().move_stack(from, to, Some(middle)) {
                Ok(()) => low = middle,
                Err(_) => high = middle - 1,
            }
        }
        self.move_stack(from, to, Some(low)).map(|()| low)
    }

    fn swap(&mut self, a: Slot, b: Slot, before: &Self) -> Outcome<()> {
        let ways = [(self.slot(a)?, b), (self.slot(b)?, a)];
        let ways: Vec<_> = ways.into_iter().filter_map(|(pile, to)| Some((pile?, to))).collect();
        if a == b {
            return Ok(());
        }
        ways.iter().try_for_each(|(pile, to)| self.judge_nesting(to.0, pile))?;
        self.edit(a.0).slots[a.1] = None;
        self.edit(b.0).slots[b.1] = None;
        let takes = |(pile, to): &(Pile, Slot)| self.live(to.0).rules.slot_takes(to.1, pile);
        require(ways.iter().all(takes), NotAccepted)?;
        if a.0 != b.0 {
            let coming: Vec<_> = ways.iter().map(|(pile, to)| (to.0, pile.clone())).collect();
            self.judge(&coming, before)?;
        }
        ways.into_iter()
            .try_for_each(|(pile, to)| self.place(to.0, to.1, &[pile.turns, 0, 1, 2, 3], pile))
    }

    fn sort(&mut self, bin: usize, before: &Self) -> Outcome<()> {
        let rules = &before.bin(bin)?.rules;
        let mut piles = self.empty(bin);
        piles.sort_by_key(|pile| {
            let size = rules.grid_width.map(|_| pile.item.cells(0).len());
            (Reverse(size), pile.item.name(), Reverse(pile.durability), pile.mark)
        });
        if !rules.equip.is_empty() || piles.iter().any(|pile| self.fill(bin, pile) > 0) {
            *self = before.clone();
        }
        Ok(())
    }

    fn resize(&mut self, bin: usize, slots: usize, drop: bool) -> Outcome<()> {
        let rules = &self.bin(bin)?.rules;
        require(rules.grid_width.is_none() && rules.equip.is_empty(), WrongState)?;
        let piles = if slots < rules.slots { self.empty(bin) } else { Vec::new() };
        self.edit(bin).rules.slots = slots;
        self.edit(bin).slots.resize(slots, None);
        for pile in piles {
            let left = self.fill(bin, &pile);
            require(left == 0 || drop, NoSpace)?;
            self.lay(pile.of(left), self.x(bin));
        }
        Ok(())
    }

    fn edit_stack(&mut self, spot: Spot, edit: impl Fn(&mut Pile)) -> Outcome<()> {
        let mut pile = self.peek(spot)?;
        edit(&mut pile);
        match spot {
            Spot::Ground(index) => self.ground[index].as_mut().unwrap().1 = pile,
            Spot::Slot((bin, slot)) => self.edit(bin).slots[slot] = Some(pile),
        }
        Ok(())
    }
}
