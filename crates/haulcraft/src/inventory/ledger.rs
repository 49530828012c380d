//! The books: every item enters and leaves the economy here, for a named reason.

use super::{Place, Store, Undo};
use crate::base::{Fixed, Freshness, ItemId, Result, Stack};
use crate::content::Selection;
use crate::world::events::Reason;
use crate::world::{Change, EventKind, Topic};

/// How many of each item have entered and left the economy, and why.
///
/// The running sums wrap at 2^64, which leaves [`total`](Self::total) exact.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// By direction, then by reason, then by item: a game uses few reasons often.
    columns: [[Vec<u64>; Reason::ALL.len()]; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Direction {
    In,
    Out,
}

impl Ledger {
    /// How many have entered for that reason.
    pub fn entered(&self, item: ItemId, reason: Reason) -> u64 {
        self.sum(item, Direction::In, reason)
    }

    /// How many have left for that reason.
    pub fn left(&self, item: ItemId, reason: Reason) -> u64 {
        self.sum(item, Direction::Out, reason)
    }

    /// How many exist: in containers, on the ground, in cargo and in escrow.
    pub fn total(&self, item: ItemId) -> u64 {
        Reason::ALL.iter().fold(0, |total: u64, reason| {
            total.wrapping_add(self.entered(item, *reason)).wrapping_sub(self.left(item, *reason))
        })
    }

    fn sum(&self, item: ItemId, direction: Direction, reason: Reason) -> u64 {
        self.columns[direction as usize][reason as usize].get(item.index()).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, item: ItemId, direction: Direction, reason: Reason, count: u64) {
        #[cold]
        fn extend(column: &mut Vec<u64>, item: ItemId, count: u64) {
            column.resize(item.index(), 0);
            column.push(count);
        }

        let column = &mut self.columns[direction as usize][reason as usize];
        match column.get_mut(item.index()) {
            Some(sum) => *sum = sum.wrapping_add(count),
            None => extend(column, item, count),
        }
    }
}

impl Store {
    #[inline(always)]
    pub fn book(&mut self, item: ItemId, direction: Direction, reason: Reason, count: u64) {
        if count == 0 {
            return;
        }
        self.log(|| Undo::Booked(item, direction, reason, count));
        self.book_for_good(item, direction, reason, count);
    }

    /// Like `book`, but no rollback takes it back.
    #[inline(always)]
    pub(super) fn book_for_good(
        &mut self,
        item: ItemId,
        direction: Direction,
        reason: Reason,
        count: u64,
    ) {
        self.ledger.add(item, direction, reason, count);
        self.world.events.push(Topic::Ledger, self.world.now, None, || match direction {
            Direction::In => EventKind::Entered { item, count, reason },
            Direction::Out => EventKind::Left { item, count, reason },
        });
    }

    /// A fresh stack as `selection` describes it, which is not yet in the books.
    #[inline]
    pub fn sample(&self, selection: &Selection) -> Result<Stack> {
        let mut stack = selection.sample(&self.world.content)?;
        let item = &self.world.content[stack.item];
        if item.placeholder {
            return Err(crate::base::Error::unknown(crate::base::NameKind::Item, &item.name, []));
        }
        self.freshen(&mut stack);
        Ok(stack)
    }

    /// Makes a perishable's age 0, and takes the age off anything else.
    #[inline]
    pub fn freshen(&self, stack: &mut Stack) {
        let perishable = self.world.content[stack.item].spoils.is_some();
        if perishable || stack.extra().freshness.is_some() {
            let fresh = Freshness { age: 0, since: self.world.now, rate: Fixed::ONE };
            stack.edit(|extra| extra.freshness = perishable.then_some(fresh));
        }
    }

    /// Brings new items into the economy. The caller must put them somewhere.
    #[inline]
    pub fn mint(&mut self, selection: &Selection, reason: Reason) -> Result<Stack> {
        let stack = self.sample(selection)?;
        self.book(stack.item, Direction::In, reason, stack.count);
        Ok(stack)
    }

    /// Takes a stack that is in hand out of the economy. What it contains falls at `place`.
    #[inline]
    pub fn discard(&mut self, stack: Stack, reason: Reason, place: impl Into<Place>) {
        self.book(stack.item, Direction::Out, reason, stack.count);
        if stack.extra.is_none() {
            return;
        }
        if let Some(contents) = stack.contents() {
            self.dismantle(contents, place.into());
        }
        if let Some(robot) = stack.robot() {
            self.world.changes.push(Change::RobotDiscarded(robot));
        }
    }
}
