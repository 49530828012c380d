//! The storage of one container: eight bytes a plain slot, and an index once it is large.

use std::sync::Arc;

use smallvec::SmallVec;

use super::index::SlotIndex;
use crate::base::{Extra, ItemId, SortedMap, Stack};
use crate::content::{Content, PlainItem, Selection};

/// Up to this many slots, scanning beats keeping an index.
const SCANNED: u32 = 64;
/// Slots past this many take memory only once they are used.
const RESERVED: u32 = 4096;
/// The cells of a large container grow to at most this many for each stack that it holds.
const CELLS_PER_STACK: u32 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cell {
    pub item: ItemId,
    /// 0 in an empty slot.
    pub count: u32,
}

/// How the count of a plain stack changed. 0 is an empty slot.
#[derive(Clone, Copy)]
pub(super) struct Recount {
    pub slot: u32,
    pub old: u32,
    pub new: u32,
}

/// Knows what is where, and none of the rules. Slots past the last ever used are not stored.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slots {
    cells: SmallVec<[Cell; 2]>,
    more: Option<Box<More>>,
}

/// What small containers of plain stacks do without. The lists grow as far as they are needed.
#[derive(Clone, Debug, Default)]
struct More {
    extras: Vec<Option<Arc<Extra>>>,
    turns: Vec<u8>,
    index: Option<SlotIndex>,
    /// The stacks that lie too far past the cells to be worth the empty ones between, with their
    /// turns. Only a container with an index has any, and its occupancy leaves them out.
    far: SortedMap<u32, (Stack, u8)>,
}

/// Sets `list[index]`, growing the list only for a value that is not the default.
fn set_sparse<T: Default + PartialEq>(list: &mut Vec<T>, index: usize, value: T) -> T {
    if index >= list.len() {
        if value == T::default() {
            return value;
        }
        list.resize_with(index + 1, T::default);
    }
    std::mem::replace(&mut list[index], value)
}

/// The lowest cell of the item whose count is `wanted`.
#[inline(always)]
fn find(cells: &[Cell], item: ItemId, wanted: impl Fn(u32) -> bool) -> Option<u32> {
    cells.iter().position(|cell| cell.item == item && wanted(cell.count)).map(|slot| slot as u32)
}

impl Slots {
    pub fn new(slots: u32) -> Self {
        let reserved = slots.min(RESERVED);
        let index = (slots > SCANNED).then(|| SlotIndex::new(reserved));
        Self {
            cells: SmallVec::with_capacity(reserved as usize),
            more: index.map(|index| Box::new(More { index: Some(index), ..More::default() })),
        }
    }

    /// Whether it can serve as it is for a container of that many slots.
    pub(super) fn suits(&self, slots: u32) -> bool {
        self.index().is_some() == (slots > SCANNED)
    }

    #[inline]
    fn index(&self) -> Option<&SlotIndex> {
        self.more.as_ref()?.index.as_ref()
    }

    #[inline]
    fn far(&self, slot: u32) -> Option<&(Stack, u8)> {
        self.more.as_ref()?.far.get(&slot)
    }

    fn next_far(&self, from: u32) -> Option<u32> {
        self.more.as_ref()?.far.range(from..).next().map(|(slot, _)| *slot)
    }

    #[inline]
    pub fn count_in(&self, slot: u32) -> u64 {
        match self.cells.get(slot as usize) {
            Some(cell) => cell.count.into(),
            None => self.far(slot).map_or(0, |(stack, _)| stack.count),
        }
    }

    #[inline]
    pub fn get(&self, slot: u32) -> Option<Stack> {
        let Some(&Cell { item, count }) = self.cells.get(slot as usize) else {
            return self.far(slot).map(|(stack, _)| stack.clone());
        };
        let extra = self.more.as_ref().and_then(|more| more.extras.get(slot as usize)?.clone());
        (count > 0).then_some(Stack { item, count: count.into(), extra })
    }

    #[inline]
    pub fn turns(&self, slot: u32) -> u8 {
        let near = self.more.as_ref().and_then(|more| more.turns.get(slot as usize).copied());
        near.or_else(|| self.far(slot).map(|(_, turns)| *turns)).unwrap_or(0)
    }

    pub fn is_empty(&self) -> bool {
        if self.index().is_some() { self.occupied() == 0 } else { self.cells.is_empty() }
    }

    /// The occupied slots, lowest first.
    pub fn iter(&self) -> impl Iterator<Item = (u32, Stack)> {
        let next = |from| match self.index() {
            Some(index) => index.occupancy.next_used(from).or_else(|| self.next_far(from)),
            None => self.scan(from, |cell| cell.count > 0),
        };
        std::iter::successors(next(0), move |slot| next(slot + 1))
            .filter_map(|slot| Some((slot, self.get(slot)?)))
    }

    /// Replaces a slot's stack, and gives back the old one.
    #[inline]
    pub fn set(
        &mut self,
        content: &Content,
        slot: u32,
        stack: Option<&Stack>,
        turns: u8,
    ) -> (Option<Stack>, u8) {
        debug_assert!(stack.is_none_or(|stack| stack.count <= u32::MAX.into()));
        let stack = stack.filter(|stack| stack.count > 0);
        let is_near =
            (slot as usize) < self.cells.len() || self.index().is_none() || self.grow_to(slot);
        let (old, turns) = if is_near {
            self.set_near(slot, stack, turns)
        } else {
            self.set_far(slot, stack, turns)
        };
        if let Some(index) = self.more.as_mut().and_then(|more| more.index.as_mut()) {
            index.update(content, slot, old.as_ref(), stack);
        }
        (old, turns)
    }

    /// Whether the cells may reach a slot past them. If so, the far stacks up to there move in.
    fn grow_to(&mut self, slot: u32) -> bool {
        let reserved = self.cells.capacity().min(RESERVED as usize) as u32;
        if slot >= reserved && slot / CELLS_PER_STACK > self.occupied() {
            return false;
        }
        while let Some(first) = self.next_far(0).filter(|first| *first <= slot) {
            let (stack, turns) = self.set_far(first, None, 0);
            self.set_near(first, stack.as_ref(), turns);
        }
        true
    }

    fn set_far(&mut self, slot: u32, stack: Option<&Stack>, turns: u8) -> (Option<Stack>, u8) {
        let far = &mut self.more.get_or_insert_default().far;
        let old = match stack {
            Some(stack) => far.insert(slot, (stack.clone(), turns)),
            None => far.remove(&slot),
        };
        old.map_or((None, 0), |(stack, turns)| (Some(stack), turns))
    }

    #[inline]
    fn set_near(&mut self, slot: u32, stack: Option<&Stack>, turns: u8) -> (Option<Stack>, u8) {
        let new = stack.map_or_else(Cell::default, |stack| Cell {
            item: stack.item,
            count: stack.count as u32,
        });
        let at = slot as usize;
        let old = self.replace_cell(at, new);
        let (mut extra, mut turns) = (stack.and_then(|stack| stack.extra.clone()), turns);
        if self.more.is_some() || extra.is_some() || turns != 0 {
            let more = self.more.get_or_insert_default();
            extra = set_sparse(&mut more.extras, at, extra);
            turns = set_sparse(&mut more.turns, at, turns);
            if let Some(index) = &mut more.index
                && (old.count > 0) != (new.count > 0)
            {
                index.occupancy.toggle(slot);
            }
        }
        let old =
            (old.count > 0).then_some(Stack { item: old.item, count: old.count.into(), extra });
        (old, turns)
    }

    #[inline]
    fn replace_cell(&mut self, at: usize, new: Cell) -> Cell {
        while at >= self.cells.len() {
            self.cells.push(Cell::default());
        }
        let old = std::mem::replace(&mut self.cells[at], new);
        // Only a small container trims its empty tail. In a large one, a stack that came and went
        // in a high slot would regrow the list each time.
        while self.cells.last().is_some_and(|last| last.count == 0) && self.index().is_none() {
            self.cells.pop();
        }
        old
    }

    /// Whether no stack here has ever been more than an item and a count, and all are in cells.
    #[inline]
    pub fn all_plain(&self) -> bool {
        self.more.as_ref().is_none_or(|more| more.extras.is_empty() && more.far.is_empty())
    }

    /// Adds `count` to the slot that the item would go to first, if it all fits there. `slots` is
    /// the container's size.
    #[inline(always)]
    pub(super) fn put_plain(
        &mut self,
        content: &Content,
        item: PlainItem,
        count: u32,
        slots: u32,
    ) -> Option<Recount> {
        debug_assert!(self.all_plain());
        let (id, full, cells) = (item.id, item.stack.get(), &mut self.cells[..]);
        let (slot, holding) = match self.more.as_mut().and_then(|more| more.index.as_mut()) {
            Some(index) => {
                let holding = index.holding_mut(id);
                (holding.as_ref().and_then(|holding| holding.first_open()), holding)
            }
            None => (find(cells, id, |count| (1..full).contains(&count)), None),
        };
        let Some(slot) = slot else {
            let slot = self.next_empty(0);
            return (slot < slots && count <= full).then(|| {
                self.set_plain(content, slot, Cell { item: id, count });
                Recount { slot, old: 0, new: count }
            });
        };
        let old = cells[slot as usize].count;
        let new = old.checked_add(count).filter(|new| *new <= full)?;
        cells[slot as usize].count = new;
        if let Some(holding) = holding {
            holding.recount_plain(slot, full, [old.into(), new.into()]);
        }
        Some(Recount { slot, old, new })
    }

    /// Takes from the item's lowest slot, if that holds all of `count`.
    #[inline(always)]
    pub(super) fn take_plain(
        &mut self,
        content: &Content,
        item: PlainItem,
        count: u32,
    ) -> Option<Recount> {
        debug_assert!(self.all_plain());
        let cells = &mut self.cells[..];
        let (slot, holding) = match self.more.as_mut().and_then(|more| more.index.as_mut()) {
            Some(index) => {
                let holding = index.holding_mut(item.id)?;
                (holding.first()?, Some(holding))
            }
            None => (find(cells, item.id, |count| count > 0)?, None),
        };
        let old = cells[slot as usize].count;
        let new = old.checked_sub(count)?;
        if new == 0 {
            self.set_plain(content, slot, Cell::default());
        } else {
            cells[slot as usize].count = new;
            if let Some(holding) = holding {
                holding.recount_plain(slot, item.stack.get(), [old.into(), new.into()]);
            }
        }
        Some(Recount { slot, old, new })
    }

    /// `set`, while all is plain.
    #[inline(never)]
    fn set_plain(&mut self, content: &Content, slot: u32, new: Cell) {
        if self.more.is_none() {
            self.replace_cell(slot as usize, new);
        } else {
            let stack = (new.count > 0).then(|| Stack::plain(new.item, new.count.into()));
            self.set(content, slot, stack.as_ref(), 0);
        }
    }

    /// How many more of the item that many slots can take, while all is plain.
    #[inline]
    pub(super) fn plain_room(&self, item: ItemId, full: u32, slots: u32) -> u64 {
        let (occupied, top_up) = match self.index() {
            Some(index) => (index.occupancy.count(), index.top_up_room(&Stack::plain(item, 0))),
            None => self.cells.iter().filter(|cell| cell.count > 0).fold(
                (0, 0),
                |(occupied, room), cell| {
                    (
                        occupied + 1,
                        room + if cell.item == item { u64::from(full - cell.count) } else { 0 },
                    )
                },
            ),
        };
        top_up + u64::from(slots.saturating_sub(occupied)) * u64::from(full)
    }

    #[inline]
    fn scan(&self, from: u32, wanted: impl Fn(&Cell) -> bool) -> Option<u32> {
        self.cells.get(from as usize..)?.iter().position(wanted).map(|found| from + found as u32)
    }

    /// The lowest slot from `from` up that holds one of the selection's items.
    #[inline]
    pub fn next_holding(&self, selection: &Selection, from: u32) -> Option<u32> {
        match (self.index(), selection.items()) {
            (Some(index), items) => {
                items.iter().filter_map(|item| index.next_holding(*item, from)).min()
            }
            (None, [item]) => self.scan(from, |cell| cell.item == *item && cell.count > 0),
            (None, _) => self.scan(from, |cell| cell.count > 0 && selection.includes(cell.item)),
        }
    }

    /// The stacks that match, lowest first.
    #[inline]
    pub fn matching<'a>(
        &'a self,
        content: &'a Content,
        selection: &'a Selection,
    ) -> impl Iterator<Item = (u32, Stack)> {
        let mut from = 0;
        std::iter::from_fn(move || {
            let (slot, stack) = self.next_matching(content, selection, from)?;
            from = slot + 1;
            Some((slot, stack))
        })
    }

    #[inline]
    fn next_matching(
        &self,
        content: &Content,
        selection: &Selection,
        mut from: u32,
    ) -> Option<(u32, Stack)> {
        loop {
            let slot = self.next_holding(selection, from)?;
            match self.get(slot) {
                Some(stack) if selection.matches(content, &stack) => return Some((slot, stack)),
                _ => from = slot + 1,
            }
        }
    }

    /// The lowest slot from `from` up that `stack` can top up, and the room there.
    #[inline]
    pub fn next_open(&self, stack: &Stack, full: u32, mut from: u32) -> Option<(u32, u32)> {
        loop {
            let slot = match self.index() {
                Some(index) => index.next_open(stack, from)?,
                None => self.scan(from, |cell| {
                    cell.item == stack.item && (1..full).contains(&cell.count)
                })?,
            };
            if self.get(slot)?.stacks_with(stack) {
                return Some((slot, full - self.count_in(slot) as u32));
            }
            from = slot + 1;
        }
    }

    /// How many of `stack` its equals can take.
    pub fn top_up_room(&self, stack: &Stack, full: u32) -> u64 {
        if let Some(index) = self.index() {
            return index.top_up_room(stack);
        }
        if stack.extra.is_none() && self.all_plain() {
            let alike = self.cells.iter().filter(|cell| cell.item == stack.item && cell.count > 0);
            return alike.map(|cell| u64::from(full.saturating_sub(cell.count))).sum();
        }
        let (mut sum, mut from) = (0, 0);
        while let Some((slot, room)) = self.next_open(stack, full, from) {
            (sum, from) = (sum + u64::from(room), slot + 1);
        }
        sum
    }

    /// The lowest empty slot from `from` up, which may be past the container's last.
    #[inline]
    pub fn next_empty(&self, from: u32) -> u32 {
        match self.index() {
            Some(index) => {
                let mut slot = index.occupancy.next_empty(from);
                while self.far(slot).is_some() {
                    slot += 1;
                }
                slot
            }
            None => {
                self.scan(from, |cell| cell.count == 0).unwrap_or(from.max(self.cells.len() as u32))
            }
        }
    }

    /// How many slots are occupied.
    pub fn occupied(&self) -> u32 {
        match self.more.as_deref() {
            Some(More { index: Some(index), far, .. }) => {
                index.occupancy.count() + far.len() as u32
            }
            _ => self.cells.iter().filter(|cell| cell.count > 0).count() as u32,
        }
    }

    #[inline]
    pub fn total(&self, item: ItemId) -> u64 {
        match self.index() {
            Some(index) => index.total(item),
            None => self
                .cells
                .iter()
                .filter(|cell| cell.item == item)
                .map(|cell| u64::from(cell.count))
                .sum(),
        }
    }

    /// How many items are in stacks that are equal to `stack`.
    #[inline]
    pub fn count_alike(&self, content: &Content, stack: &Stack) -> u64 {
        if stack.extra.is_none() && self.all_plain() {
            return self.total(stack.item);
        }
        self.count_marked(content, stack)
    }

    fn count_marked(&self, content: &Content, stack: &Stack) -> u64 {
        let of_item = Selection::of(stack.item, 1);
        self.matching(content, &of_item)
            .filter(|(_, held)| held.stacks_with(stack))
            .map(|(_, held)| held.count)
            .sum()
    }

    /// The stacks that match, less some that are equal to an earlier one.
    #[inline]
    pub fn kinds<'a>(
        &'a self,
        content: &'a Content,
        selection: &'a Selection,
    ) -> impl Iterator<Item = Stack> {
        let (mut from, mut last) = (Some(0), None::<Stack>);
        std::iter::from_fn(move || {
            loop {
                let (slot, stack) = self.next_matching(content, selection, from?)?;
                if self.all_plain() && selection.items().len() == 1 {
                    from = None;
                    return Some(stack);
                }
                from = Some(slot + 1);
                if last.replace(stack.clone()).is_none_or(|last| !last.stacks_with(&stack)) {
                    return Some(stack);
                }
            }
        })
    }

    /// How many items match, whatever the selection's own count.
    #[inline]
    pub fn count(&self, content: &Content, selection: &Selection) -> u64 {
        match selection.only_item() {
            Some(item) => self.total(item),
            None => self.count_narrow(content, selection),
        }
    }

    fn count_narrow(&self, content: &Content, selection: &Selection) -> u64 {
        match selection.items() {
            [item] if selection.is_by_item() => self.total(*item),
            items if selection.is_by_item() && self.index().is_some() => {
                items.iter().map(|item| self.total(*item)).sum()
            }
            _ => self.matching(content, selection).map(|(_, stack)| stack.count).sum(),
        }
    }

    /// Whether the index, if there is one, says what the slots do.
    pub fn index_is_true(&self, content: &Content) -> bool {
        let near = self.cells.len() as u32;
        let far = self.more.iter().flat_map(|more| more.far.keys().copied());
        let stacks = (0..near).chain(far).filter_map(|slot| Some((slot, self.get(slot)?)));
        self.index().is_none_or(|index| index.describes(content, stacks, near))
    }
}
