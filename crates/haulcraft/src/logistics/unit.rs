//! Where the items for one whole unit could come from. Looking changes nothing.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::draw::Draw;
use super::matching::Tally;
use super::{End, Kinds, Logistics, Shelf, add_kind, ageless, count_alike};
use crate::base::{ContainerId, ItemId, ObjectId, Order, Position, Stack, Team};
use crate::content::Selection;
use crate::inventory::Store;
use crate::world::SpatialIndex;

/// How many ways to make up a unit are tried for one that fits its input.
const TRIES: usize = 64;

/// What logistics must know of the robots.
pub(crate) trait Reach {
    /// Whether some robot that is able to work could carry `stack` from a place to a container.
    fn joins(&self, from: (Position, Team), to: End, stack: &Stack) -> bool;
}

/// Items that one input will borrow from another.
pub(crate) type Loans = SmallVec<[(ContainerId, Stack); 2]>;

/// The stacks that would make up a unit.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Unit {
    pub picks: Kinds,
    pub loans: Loans,
}

/// Why no unit can be had.
pub(super) enum Lack {
    /// There are so many too few for this line of the bill.
    Line(usize, u64),
    /// There is enough, but no choice of it fits the input.
    Room,
}

/// Where to look, in the order of looking. A craft takes plain stacks first, and so do robots.
const TIERS: [(Place, bool); 6] = [
    (Place::Ground, true),
    (Place::Source, true),
    (Place::Ground, false),
    (Place::Source, false),
    (Place::Lender, true),
    (Place::Lender, false),
];

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Ground,
    Source,
    Lender,
}

/// A unit in the making.
struct Basket<'a> {
    tally: Tally<'a>,
    /// What may still be taken, if the stacks have been chosen already.
    only: Option<Kinds>,
    unit: Unit,
}

impl Basket<'_> {
    fn allows(&self, stack: &Stack) -> u64 {
        self.only.as_ref().map_or(stack.count, |only| count_alike(only, stack).min(stack.count))
    }

    fn would_take(&self, stack: &Stack) -> bool {
        self.allows(stack) > 0 && self.tally.clone().offer(stack, 1) > 0
    }

    fn take(&mut self, stack: &Stack) -> Stack {
        let taken = ageless(stack.with_count(self.tally.offer(stack, self.allows(stack))));
        for kind in self.only.iter_mut().flatten().filter(|kind| kind.stacks_with(stack)) {
            kind.count -= taken.count;
        }
        add_kind(&mut self.unit.picks, taken.clone());
        taken
    }
}

/// A search on behalf of one bill.
pub(super) struct Finder<'a> {
    pub logistics: &'a Logistics,
    pub store: &'a Store,
    pub reach: &'a dyn Reach,
    pub input: End,
    /// The bench's.
    pub team: Team,
    pub lines: &'a [Selection],
    pub overlaps: bool,
}

impl<'a> Finder<'a> {
    /// The stacks that are in the input and will stay, plain ones first, and then those coming.
    fn at_hand(&self) -> Kinds {
        let (id, mut kinds) = (self.input.depot.id, Kinds::new());
        for line in self.lines {
            for kind in self.store.containers[id].slots.kinds(&self.store.world.content, line) {
                if count_alike(&kinds, &kind) == 0 {
                    let staying = self.logistics.unclaimed(self.store, id, &kind);
                    add_kind(&mut kinds, kind.with_count(staying.try_into().unwrap_or(0)));
                }
            }
        }
        kinds.order_by_key(|kind| !self.store.is_plain(kind));
        for load in self.logistics.incoming(id) {
            add_kind(&mut kinds, load.clone());
        }
        kinds
    }

    fn basket(&self, only: Option<&Kinds>) -> Basket<'a> {
        let tally = Tally::new(&self.store.world.content, self.lines);
        let mut basket = Basket { tally, only: only.cloned(), unit: Unit::default() };
        for stack in self.at_hand() {
            basket.take(&stack);
        }
        basket
    }

    /// Whether all of a unit is there or on its way.
    pub fn is_complete(&self) -> bool {
        self.basket(None).tally.matching.is_met()
    }

    fn index(&self, place: Place, item: ItemId) -> Option<&'a SpatialIndex<Shelf>> {
        if place == Place::Lender {
            self.logistics.lenders(item)
        } else {
            self.logistics.sources(item)
        }
    }

    /// The stacks of an item that robots could bring from a container, as many as it can spare.
    fn spare(&self, place: Place, from: End, item: ItemId) -> impl Iterator<Item = Stack> {
        let (id, to, logistics) = (from.depot.id, self.input.depot.id, self.logistics);
        let mut kinds = Kinds::new();
        if id != to && (place != Place::Lender || logistics.lends_to(id, self.team)) {
            let (slots, any) = (&self.store.containers[id].slots, Selection::of(item, 1));
            let refunds = logistics.refundable(id).map(|(_, stack)| stack.clone());
            let refunds = refunds.filter(|stack| place == Place::Lender && stack.item == item);
            for kind in slots.kinds(&self.store.world.content, &any).chain(refunds) {
                let spare = match place {
                    _ if count_alike(&kinds, &kind) > 0 => 0,
                    Place::Lender => logistics.lendable(self.store, id, to, &kind),
                    _ => logistics.surplus(self.store, id, &kind),
                };
                add_kind(&mut kinds, kind.with_count(spare.try_into().unwrap_or(0)));
            }
        }
        let from = (from.at, from.depot.team);
        kinds.into_iter().filter(move |kind| self.reach.joins(from, self.input, kind))
    }

    /// The nearest stack of an item, in one kind of place, that passes.
    fn nearest(
        &self,
        (place, item): (Place, ItemId),
        mut passes: impl FnMut(ObjectId, &Stack) -> bool,
    ) -> Option<(ObjectId, Stack)> {
        let (area, at) = (self.logistics.area_around(self.input.at), self.input.at);
        if self.store.world.content[item].no_haul {
            return None;
        }
        let found = if place == Place::Ground {
            self.store.piles.of(item)?.best(
                area,
                at,
                |_| 0,
                |entry| {
                    let (id, ground) = (entry.value.id, &self.store.ground[entry.value.id]);
                    let free = ground
                        .stack
                        .count
                        .saturating_sub(self.store.reserved.count(id, &ground.stack));
                    let stack = ground.stack.with_count(free);
                    let suits = free > 0
                        && ground.claimed_by.is_none()
                        && self.reach.joins((ground.at, ground.team), self.input, &ground.stack)
                        && passes(id.into(), &stack);
                    suits.then(|| (id.into(), stack))
                },
            )
        } else {
            self.index(place, item)?.nearest(area, at, |entry| {
                let from = End { depot: entry.value.0, at: entry.position(at.space) };
                let id = from.depot.id.into();
                self.spare(place, from, item).find(|kind| passes(id, kind)).map(|kind| (id, kind))
            })
        };
        found.map(|(_, found)| found)
    }

    /// A stack in a provider or storage that robots will bring for the unit in any case.
    pub fn feeder(&self, asker: ObjectId) -> Option<(ContainerId, Stack)> {
        let basket = self.basket(None);
        let is_brought = |_, kind: &Stack| basket.would_take(kind) && self.is_brought(asker, kind);
        let lacking =
            self.lines.iter().zip(&basket.tally.matching.short).filter(|(_, short)| **short > 0);
        let mut items = lacking.flat_map(|(line, _)| line.items());
        let (from, kind) =
            items.find_map(|item| self.nearest((Place::Source, *item), is_brought))?;
        Some((from.typed()?, kind))
    }

    /// The nearest output whose order would make more for a line if its stock were taken.
    pub fn throttle(&self, line: usize) -> Option<Draw> {
        let (line, content) = (&self.lines[line], &self.store.world.content);
        let (from, kind) = line.items().iter().find_map(|item| {
            self.nearest((Place::Source, *item), |from, kind| {
                line.matches(content, kind)
                    && from.typed().is_some_and(|id| self.logistics.is_throttled(id, *item))
            })
        })?;
        Some((from.typed()?, kind))
    }

    /// Whether robots will bring some like `kind` without a turn.
    pub fn is_brought(&self, asker: ObjectId, kind: &Stack) -> bool {
        self.logistics.wanted_by(self.store, asker, kind) > 0
            && self.logistics.intake(self.store, self.input.depot.id, kind, 1) > 0
    }

    /// Makes up a unit from what is nearest, or from the stacks of `only`.
    pub fn gather(&self, only: Option<&Kinds>) -> Result<Unit, Lack> {
        let (mut basket, mut used) = (self.basket(only), Vec::<(ObjectId, Stack)>::new());
        let mut throttled = None;
        // Lines that share no item are judged one by one, so that the first to fail ends it.
        let width = if self.overlaps { self.lines.len().max(1) } else { 1 };
        for (group, lines) in self.lines.chunks(width).enumerate() {
            let places = group * width..group * width + lines.len();
            let lacking = |basket: &Basket<'_>| {
                places.clone().find(|line| basket.tally.matching.short[*line] > 0)
            };
            for (place, plain) in TIERS {
                for item in lines.iter().flat_map(Selection::items) {
                    while lacking(&basket).is_some()
                        && let Some((from, stack)) = self.nearest((place, *item), |from, kind| {
                            self.store.is_plain(kind) == plain
                                && !used
                                    .iter()
                                    .any(|(id, other)| *id == from && other.stacks_with(kind))
                                && basket.would_take(kind)
                        })
                    {
                        let taken = basket.take(&stack);
                        if place == Place::Lender {
                            basket.unit.loans.extend(from.typed().map(|lender| (lender, taken)));
                        }
                        used.push((from, stack));
                    }
                }
            }
            if let Some(line) = lacking(&basket) {
                let lack = Lack::Line(line, basket.tally.matching.short[line]);
                // A line that a draw would help is the cause only if no other line lacks anything.
                if self.throttle(line).is_none() {
                    return Err(lack);
                }
                throttled.get_or_insert(lack);
            }
        }
        throttled.map_or(Ok(basket.unit), Err)
    }

    /// Whether the input could hold the picks once robots had cleared what they may.
    pub fn fits(&self, picks: &Kinds) -> bool {
        self.logistics.in_the_way(self.store, self.input.depot.id, picks).is_some()
    }

    /// A unit that can be had, and that the input can hold.
    pub fn find(&self) -> Result<Unit, Lack> {
        let unit = self.gather(None)?;
        if self.fits(&unit.picks) {
            return Ok(unit);
        }
        // Few kinds take few slots, and light ones little weight.
        let (mut offers, mut tries) = (self.offers(), TRIES);
        offers.order_by_key(|kind| (!self.store.is_plain(kind), Reverse(kind.count)));
        let picks = self.choose(&offers, &mut tries).or_else(|| {
            offers.order_by_key(|kind| self.store.unit_weight(kind));
            self.choose(&offers, &mut (TRIES / 2))
        });
        self.gather(Some(&picks.ok_or(Lack::Room)?)).map_err(|_| Lack::Room)
    }

    /// Every kind that could be had for any line, with how many, in the order of kinds.
    fn offers(&self) -> Vec<Stack> {
        let mut all = self.at_hand().into_vec();
        let mut seen = FxHashSet::default();
        for item in self.lines.iter().flat_map(Selection::items).filter(|item| seen.insert(**item))
        {
            for place in [Place::Ground, Place::Source, Place::Lender] {
                self.nearest((place, *item), |from, kind| {
                    // A source that also lends has been counted.
                    let is_counted = place == Place::Lender
                        && from
                            .typed()
                            .and_then(|id| End::of(self.store, id))
                            .is_some_and(End::is_source);
                    if !is_counted {
                        all.push(kind.clone());
                    }
                    false
                });
            }
        }
        all.order_by(Stack::compare_kind);
        all.dedup_by(|next, sum| {
            let is_alike = sum.stacks_with(next);
            sum.count = sum.count.saturating_add(if is_alike { next.count } else { 0 });
            is_alike
        });
        all
    }

    /// Takes from the offers in their order, and if that does not fit, a slot less of each pick in turn.
    fn choose(&self, offers: &[Stack], tries: &mut usize) -> Option<Kinds> {
        *tries = tries.checked_sub(1)?;
        let (mut tally, mut picks) =
            (Tally::new(&self.store.world.content, self.lines), Kinds::new());
        for offer in offers {
            add_kind(&mut picks, offer.with_count(tally.offer(offer, offer.count)));
        }
        if !tally.matching.is_met() {
            return None;
        }
        if self.fits(&picks) {
            return Some(picks);
        }
        picks.iter().rev().find_map(|pick| {
            let full = u64::from(self.store.world.content[pick.item].stack);
            let fewer = |offer: &Stack| match offer.stacks_with(pick) {
                true => offer.with_count((pick.count - 1) / full * full),
                false => offer.clone(),
            };
            self.choose(&offers.iter().map(fewer).collect::<Vec<_>>(), tries)
        })
    }
}
