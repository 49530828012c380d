//! A naive inventory: it scans, copies itself to undo, weighs afresh and ages tick by tick.

use std::collections::BTreeSet;

use haulcraft::ErrorCode::{self, *};
use haulcraft::{Container, Item};

use crate::fixture::{BERRY_LIFE, CONTENT};

pub type Outcome<T = u64> = Result<T, ErrorCode>;

/// Ages are in millionths of a tick.
const TICK: u64 = 1_000_000;

pub fn require(holds: bool, code: ErrorCode) -> Outcome<()> {
    if holds { Ok(()) } else { Err(code) }
}

#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub slots: usize,
    pub grid_width: Option<usize>,
    pub equip: &'static [&'static str],
    pub max_weight: Option<u64>,
    pub accepts: Option<&'static str>,
    pub first_slot_accepts: Option<&'static str>,
    pub cap: Option<(u64, &'static str)>,
    pub cold: bool,
}

impl Rules {
    pub fn slots(slots: usize) -> Self {
        Self { slots, ..Self::default() }
    }

    /// All but its slots.
    pub fn restrictions(&self) -> Container {
        let mut def = Container::new().spoil_rate(if self.cold { 0.5 } else { 1.0 });
        if let Some(most) = self.max_weight {
            def = def.max_weight(most as f64);
        }
        if let Some(filter) = self.accepts {
            def = def.accepts(filter);
        }
        if let Some(filter) = self.first_slot_accepts {
            def = def.slot_accepts([("0", filter.into())]);
        }
        if let Some((most, filter)) = self.cap {
            def = def.limits([format!("{most} {filter}")]);
        }
        def
    }

    pub fn definition(&self) -> Container {
        let def = self.restrictions();
        match self.grid_width {
            Some(width) => def.grid([width as u32, (self.slots / width) as u32]),
            None if self.equip.is_empty() => def.slots(self.slots as u32),
            None => def.equip(self.equip.to_vec()),
        }
    }

    pub fn slot_takes(&self, slot: usize, pile: &Pile) -> bool {
        self.equip.get(slot).is_none_or(|name| pile.item.equip().is_some_and(|own| own == name))
            && (slot > 0 || self.first_slot_accepts.is_none_or(|filter| pile.is(filter)))
    }

    fn takes(&self, pile: &Pile) -> bool {
        self.accepts.is_none_or(|filter| pile.is(filter))
            && ((self.slots == 0 && self.first_slot_accepts.is_none())
                || (0..self.slots).any(|slot| self.slot_takes(slot, pile)))
    }
}

#[derive(Clone, Debug)]
pub struct Pile {
    pub item: &'static Item,
    pub count: u64,
    pub durability: Option<u32>,
    pub mark: Option<i64>,
    pub age: u64,
    pub inside: Option<usize>,
    pub turns: u8,
}

impl Pile {
    pub fn new(name: &str, count: u64) -> Self {
        let item = &CONTENT[CONTENT.item_id(name).unwrap()];
        let durability = item.durability();
        Self { item, count, durability, mark: None, age: 0, inside: None, turns: 0 }
    }

    pub fn of(&self, count: u64) -> Self {
        Self { count, ..self.clone() }
    }

    pub fn is(&self, filter: &str) -> bool {
        filter.split('|').any(|one| match one.strip_prefix('#') {
            Some(tag) => self.item.tags().iter().any(|own| own.as_str() == tag),
            None => self.item.name().as_str() == one,
        })
    }

    pub fn full(&self) -> u64 {
        self.item.max_stack().into()
    }

    fn equals(&self, other: &Self) -> bool {
        let key = |pile: &Self| (pile.item.id(), pile.durability, pile.mark, pile.inside);
        key(self) == key(other)
    }

    fn absorb(&mut self, other: &Self, count: u64) {
        let sum = self.age * self.count + other.age * count;
        self.count += count;
        self.age = sum.div_ceil(self.count * TICK) * TICK;
    }

    fn rules_inside(&self) -> Option<Rules> {
        match self.item.name().as_str() {
            "pouch" => Some(Rules::slots(2)),
            "cooler" => Some(Rules { cold: true, max_weight: Some(30), ..Rules::slots(3) }),
            _ => None,
        }
    }

    pub fn spoils_in(&self, rate: u64) -> Option<u64> {
        self.is("berry|snow").then(|| (BERRY_LIFE * TICK).saturating_sub(self.age).div_ceil(rate))
    }
}

#[derive(Clone, Debug)]
pub struct Bin {
    pub rules: Rules,
    pub slots: Vec<Option<Pile>>,
    /// Where it stands, unless it is the inside of an item.
    pub x: Option<i32>,
}

impl Bin {
    pub fn piles(&self) -> impl Iterator<Item = &Pile> {
        self.slots.iter().flatten()
    }

    pub fn count(&self, filter: &str) -> u64 {
        self.piles().filter(|pile| pile.is(filter)).map(|pile| pile.count).sum()
    }

    fn cells(&self, slot: usize, pile: &Pile, turns: u8) -> Option<Vec<usize>> {
        let Some(width) = self.rules.grid_width else { return Some(vec![slot]) };
        let cells = pile.item.cells(turns);
        let left = (slot % width).checked_sub(cells[0][0] as usize)?;
        let place = |[x, y]: &[u32; 2]| {
            let cell = (slot / width + *y as usize) * width + left + *x as usize;
            (left + (*x as usize) < width && cell < self.slots.len()).then_some(cell)
        };
        cells.iter().map(place).collect()
    }

    fn is_free(&self, slot: usize, pile: &Pile, turns: u8) -> bool {
        let taken = |(slot, pile): (usize, &Option<Pile>)| {
            pile.as_ref().and_then(|pile| self.cells(slot, pile, pile.turns))
        };
        let covered = || self.slots.iter().enumerate().filter_map(taken).flatten();
        self.slots[slot].is_none()
            && (self.rules.grid_width.is_none()
                || self.cells(slot, pile, turns).is_some_and(|cells| {
                    covered().collect::<BTreeSet<_>>().is_disjoint(&cells.into_iter().collect())
                }))
    }

    pub fn first_free(&self, pile: &Pile) -> Option<(usize, u8)> {
        let turns = 0..if self.rules.grid_width.is_some() { 4 } else { 1 };
        let mut places = turns.flat_map(|turns| (0..self.slots.len()).map(move |s| (s, turns)));
        places.find(|&(s, turns)| self.is_free(s, pile, turns) && self.rules.slot_takes(s, pile))
    }
}

/// What is gone leaves a `None`, so that numbers are never used twice.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub bins: Vec<Option<Bin>>,
    pub ground: Vec<Option<(i32, Pile)>>,
    /// Of two actors, whose backpacks are the first two bins.
    pub gold: [u64; 2],
    pub health: [u32; 2],
    pub var: Option<i64>,
}

impl Model {
    pub fn bin(&self, bin: usize) -> Outcome<&Bin> {
        self.bins[bin].as_ref().ok_or(StaleHandle)
    }

    pub fn live(&self, bin: usize) -> &Bin {
        self.bin(bin).unwrap()
    }

    pub fn edit(&mut self, bin: usize) -> &mut Bin {
        self.bins[bin].as_mut().unwrap()
    }

    pub fn create(&mut self, rules: Rules, x: Option<i32>) -> usize {
        self.bins.push(Some(Bin { slots: vec![None; rules.slots], rules, x }));
        self.bins.len() - 1
    }

    pub fn outward(&self, bin: usize) -> Vec<usize> {
        let parent = |bin: &usize| {
            let holds = |other: &Bin| other.piles().any(|pile| pile.inside == Some(*bin));
            self.live(*bin).x.is_none().then_some(())?;
            self.bins.iter().position(|other| other.as_ref().is_some_and(holds))
        };
        std::iter::successors(Some(bin), parent).collect()
    }

    pub fn x(&self, bin: usize) -> i32 {
        let outermost = *self.outward(bin).last().unwrap();
        let mut lying = self.ground.iter().flatten().filter(|(_, p)| p.inside == Some(outermost));
        self.live(outermost).x.unwrap_or_else(|| lying.next().unwrap().0)
    }

    pub fn rate(&self, bin: Option<usize>) -> u64 {
        let around = bin.map_or(Vec::new(), |bin| self.outward(bin));
        TICK >> around.into_iter().filter(|bin| self.live(*bin).rules.cold).count()
    }

    fn pile_weight(&self, pile: &Pile) -> u64 {
        let inside = pile.inside.map_or(0, |bin| self.weight(bin));
        pile.item.weight().to_f64() as u64 * pile.count + inside
    }

    pub fn weight(&self, bin: usize) -> u64 {
        self.live(bin).piles().map(|pile| self.pile_weight(pile)).sum()
    }

    fn height(&self, pile: &Pile) -> usize {
        let piles = pile.inside.iter().flat_map(|bin| self.live(*bin).piles());
        let deepest = piles.map(|pile| self.height(pile)).max().unwrap_or(0);
        deepest + usize::from(pile.rules_inside().is_some())
    }

    pub fn judge_nesting(&self, bin: usize, pile: &Pile) -> Outcome<()> {
        let around = self.outward(bin);
        require(!pile.inside.is_some_and(|inside| around.contains(&inside)), Cycle)?;
        require(around.len() + self.height(pile) <= haulcraft::limits::NESTING, TooDeep)
    }

    pub fn judge_filters(&self, coming: &[(usize, Pile)]) -> Outcome<()> {
        coming.iter().try_for_each(|(bin, pile)| self.judge_nesting(*bin, pile))?;
        require(coming.iter().all(|(bin, pile)| self.live(*bin).rules.takes(pile)), NotAccepted)
    }

    /// Judges piles in hand by every rule but the slots. A container that is too heavy may stay
    /// so, if it weighs no more than `before`.
    pub fn judge(&self, coming: &[(usize, Pile)], before: &Self) -> Outcome<()> {
        self.judge_filters(coming)?;
        for (bin, _) in coming {
            let Some((most, filter)) = self.live(*bin).rules.cap else { continue };
            let capped = coming.iter().filter(|(to, pile)| to == bin && pile.is(filter));
            let more: u64 = capped.map(|(_, pile)| pile.count).sum();
            require(more == 0 || self.live(*bin).count(filter) + more <= most, OverLimit)?;
        }
        for bin in coming.iter().flat_map(|(bin, _)| self.outward(*bin)) {
            let Some(most) = self.live(bin).rules.max_weight else { continue };
            let within = coming.iter().filter(|(to, _)| self.outward(*to).contains(&bin));
            let more: u64 = within.map(|(_, pile)| self.pile_weight(pile)).sum();
            require(self.weight(bin) + more <= most.max(before.weight(bin)), TooHeavy)?;
        }
        Ok(())
    }

    fn unfolded(&mut self, mut pile: Pile) -> Pile {
        if let Some(rules) = pile.rules_inside().filter(|_| pile.inside.is_none()) {
            pile.inside = Some(self.create(rules, None));
        }
        pile
    }

    /// Returns how many found no slot.
    pub fn fill(&mut self, bin: usize, pile: &Pile) -> u64 {
        let mut left = pile.count;
        for held in self.edit(bin).slots.iter_mut().flatten().filter(|held| held.equals(pile)) {
            let count = left.min(pile.full() - held.count);
            if count > 0 {
                held.absorb(pile, count);
                left -= count;
            }
        }
        while left > 0
            && let Some((slot, turns)) = self.live(bin).first_free(pile)
        {
            let part = self.unfolded(Pile { turns, ..pile.of(left.min(pile.full())) });
            left -= part.count;
            self.edit(bin).slots[slot] = Some(part);
        }
        left
    }

    pub fn put(&mut self, bin: usize, piles: &[Pile], before: &Self) -> Outcome<()> {
        let piles = piles.iter().filter(|pile| pile.count > 0);
        self.judge(&piles.clone().map(|pile| (bin, pile.clone())).collect::<Vec<_>>(), before)?;
        piles.into_iter().try_for_each(|pile| require(self.fill(bin, pile) == 0, NoSpace))
    }

    /// The most of `pile` that `put` would take.
    pub fn room(&self, bin: usize, pile: &Pile, before: &Self) -> u64 {
        let (mut low, mut high) = (0, pile.count - self.clone().fill(bin, pile));
        while low < high {
            let middle = (low + high).div_ceil(2);
            match self.judge(&[(bin, pile.of(middle))], before) {
                Ok(()) => low = middle,
                Err(_) => high = middle - 1,
            }
        }
        low
    }

    /// Puts a pile into one slot, by the rules of that slot alone.
    pub fn place(&mut self, bin: usize, slot: usize, turns: &[u8], pile: Pile) -> Outcome<()> {
        let state = self.edit(bin);
        require(state.rules.slot_takes(slot, &pile), NotAccepted)?;
        if let Some(held) = &mut state.slots[slot] {
            require(held.equals(&pile) && held.count + pile.count <= pile.full(), NoSpace)?;
            held.absorb(&pile, pile.count);
            return Ok(());
        }
        require(pile.count <= pile.full(), NoSpace)?;
        let turns = *turns.iter().find(|t| state.is_free(slot, &pile, **t)).ok_or(NoSpace)?;
        let turns = if state.rules.grid_width.is_some() { turns } else { 0 };
        state.slots[slot] = Some(Pile { turns, ..pile });
        Ok(())
    }

    pub fn take(&mut self, bin: usize, slot: usize, count: u64) -> Pile {
        let held = &mut self.edit(bin).slots[slot];
        let pile = held.take().unwrap();
        *held = (count < pile.count).then(|| pile.of(pile.count - count));
        pile.of(count.min(pile.count))
    }

    pub fn empty(&mut self, bin: usize) -> Vec<Pile> {
        self.edit(bin).slots.iter_mut().filter_map(Option::take).collect()
    }

    pub fn lay(&mut self, mut pile: Pile, x: i32) {
        while pile.count > 0 {
            let part = self.unfolded(Pile { turns: 0, ..pile.of(pile.count.min(pile.full())) });
            pile.count -= part.count;
            self.ground.push(Some((x, part)));
        }
    }

    pub fn dismantle(&mut self, bin: Option<usize>, x: i32) {
        let Some(bin) = bin else { return };
        self.empty(bin).into_iter().for_each(|pile| self.lay(pile, x));
        self.bins[bin] = None;
    }

    pub fn wait(&mut self, ticks: u64) {
        self.spoil();
        for _ in 0..ticks {
            for bin in 0..self.bins.len() {
                if self.bin(bin).is_ok_and(|bin| bin.count("berry|snow") > 0) {
                    let rate = self.rate(Some(bin));
                    self.edit(bin).slots.iter_mut().flatten().for_each(|pile| pile.pass(rate));
                }
            }
            self.ground.iter_mut().flatten().for_each(|(_, pile)| pile.pass(TICK));
            self.spoil();
        }
    }

    fn spoil(&mut self) {
        let remains = |pile: Pile| Pile::new("rot", if pile.is("berry") { pile.count } else { 0 });
        let spoiled = |pile: &Pile| pile.age >= BERRY_LIFE * TICK;
        for bin in 0..self.bins.len() {
            for slot in 0..self.bin(bin).map_or(0, |bin| bin.slots.len()) {
                if let Some(pile) = self.edit(bin).slots[slot].take_if(|pile| spoiled(pile)) {
                    self.leave(bin, slot, remains(pile));
                }
            }
        }
        for index in 0..self.ground.len() {
            if let Some((x, pile)) = self.ground[index].take_if(|(_, pile)| spoiled(pile)) {
                self.lay(remains(pile), x);
            }
        }
    }

    fn leave(&mut self, bin: usize, slot: usize, rot: Pile) {
        let tops_up = self.live(bin).piles().any(|p| p.equals(&rot) && p.count < p.full());
        let allowed = rot.count > 0 && self.judge(&[(bin, rot.clone())], self).is_ok();
        if tops_up || !allowed || self.place(bin, slot, &[0], rot.clone()).is_err() {
            let count = self.room(bin, &rot, self);
            self.fill(bin, &rot.of(count));
            self.lay(rot.of(rot.count - count), self.x(bin));
        }
    }
}

impl Pile {
    fn pass(&mut self, age: u64) {
        self.age += if self.is("berry|snow") { age } else { 0 };
    }
}
