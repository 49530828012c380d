//! Runs steps on a pool of goods, at a cost that does not depend on their counts.

use super::book::{Book, Line};
use super::pool::{Good, Pool};
use super::step::Step;
use crate::base::limits;

/// The state part of the way through a plan. What a step lacks is noted and conjured.
#[derive(Clone)]
pub(super) struct Replay<'a> {
    book: &'a Book<'a>,
    /// What has not been touched of the stock.
    pub shelf: Pool,
    /// What the steps have made or given back. It is used first.
    pub made: Pool,
    pub uses: Pool,
    pub missing: Pool,
    /// A count has passed the limit, so the others cannot be trusted.
    pub overflowed: bool,
}

/// The tools that a step had in hand.
#[derive(Default)]
pub(super) struct Handled {
    pub taken: Pool,
    pub returned: Pool,
}

/// Runs the steps on the book's stock.
pub(super) fn replay<'a>(book: &'a Book<'a>, steps: &[Step]) -> Replay<'a> {
    let mut replay = Replay::new(book, book.stock.clone());
    for step in steps.iter() {
        replay.run(step);
    }
    replay
}

impl<'a> Replay<'a> {
    pub fn new(book: &'a Book<'a>, shelf: Pool) -> Self {
        let none = Pool::default;
        Self { book, shelf, made: none(), uses: none(), missing: none(), overflowed: false }
    }

    pub fn is_self_sufficient(&self) -> bool {
        self.missing.is_empty() && !self.overflowed
    }

    pub fn held(&self, good: Good) -> u64 {
        self.made.count(good).saturating_add(self.shelf.count(good))
    }

    /// All that is held of what the line accepts.
    pub fn offers(&self, line: &Line<'_>) -> Pool {
        let mut offers = Pool::default();
        let held = line.offers(&self.made).chain(line.offers(&self.shelf));
        for (good, count) in held {
            offers.add(good, count);
        }
        offers
    }

    pub fn into_pool(mut self) -> Pool {
        self.shelf.add_all(&self.made);
        self.shelf
    }

    pub fn run(&mut self, step: &Step) -> Handled {
        let rule = &self.book.rules[step.rule];
        let changes = self.settle(step).as_ref().unwrap_or(step).changes(self.book);
        for change in &changes {
            let most = change.taken.saturating_mul(step.times).max(change.after(step.times));
            self.overflowed |= most.max(step.times) > limits::COUNT;
            self.take(change.good, change.before(step.times));
        }
        let mut handled = Handled::default();
        for (index, line) in rule.lines.iter().enumerate().skip(rule.inputs) {
            let mut in_hand = Pool::default();
            for take in step.takes.iter().filter(|take| take.line == index) {
                self.take(take.good, take.count);
                handled.taken.add(take.good, take.count);
                in_hand.add(take.good, take.count);
            }
            let like = step.tools[index - rule.inputs];
            let survivors = self.wear(line, like, step.times, in_hand, &mut handled.taken);
            handled.returned.add_all(&survivors);
        }
        self.made.add_all(&handled.returned);
        for change in changes.iter() {
            self.made.add(change.good, change.after(step.times));
        }
        handled
    }

    /// The step with other goods of the same items, if wear or `keeps` changed those it names.
    pub fn settle(&self, step: &Step) -> Option<Step> {
        let mut settled = None;
        for (index, take) in step.takes.iter().enumerate().filter(|it| self.held(it.1.good) == 0) {
            let line = &self.book.rules[step.rule].lines[take.line];
            let needed = take.count.saturating_mul(step.times);
            let mut alike = self.made.of(take.good.item);
            if let Some((good, _)) = alike.find(|&(it, held)| line.accepts(it) && held >= needed) {
                settled.get_or_insert_with(|| step.clone()).takes[index].good = good;
            }
        }
        settled
    }

    fn take(&mut self, good: Good, count: u64) {
        let lacking = count - self.made.take(good, count);
        let stocked = self.shelf.take(good, lacking);
        self.uses.add(good, stocked);
        self.missing.add(good, lacking - stocked);
    }

    /// Works `units` with a line's tools, replacing them as they break, and gives the survivors.
    fn wear(
        &mut self,
        line: &Line<'_>,
        like: Good,
        mut units: u64,
        mut in_hand: Pool,
        taken: &mut Pool,
    ) -> Pool {
        while units > 0 {
            let mut lacking = line.count - in_hand.iter().map(|(_, count)| count).sum::<u64>();
            while lacking > 0 {
                let offers = self.offers(line);
                let next =
                    offers.iter().min_by_key(|(it, _)| (it.item != like.item, it.durability));
                let (good, held) = next.unwrap_or((like, u64::MAX));
                // Sets that are worn out from first to last are counted, not simulated.
                let life = if in_hand.is_empty() { line.life(good) } else { None };
                let sets = life.map_or(0, |life| (units / life).min(held / line.count));
                let count =
                    if sets > 0 { sets.saturating_mul(line.count) } else { lacking.min(held) };
                self.take(good, count);
                taken.add(good, count);
                if sets == 0 {
                    in_hand.add(good, count);
                    lacking -= count;
                }
                units -= sets * life.unwrap_or(0);
                if units == 0 {
                    return in_hand;
                }
            }
            let spell = in_hand.iter().filter_map(|(it, _)| line.life(it)).fold(units, u64::min);
            units -= spell;
            in_hand = worn(&in_hand, line, spell);
        }
        in_hand
    }
}

fn worn(tools: &Pool, line: &Line<'_>, units: u64) -> Pool {
    let mut survivors = Pool::default();
    for (mut good, count) in tools.iter() {
        match line.life(good) {
            Some(life) if life <= units => continue,
            Some(_) => good.durability -= line.wear * units as u32,
            None => {}
        }
        survivors.add(good, count);
    }
    survivors
}
