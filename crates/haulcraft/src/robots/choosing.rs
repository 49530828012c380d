//! The last word on an errand's two ends: `oldest_first` and `shortest_trip`.
//!
//! Searches compare work by straight lines, which is cheap. Only the work that a robot does take is
//! looked at again, for an older stack or a shorter walk that is just as good.

use super::Duty;
use super::search::{Class, Destination, Search, Work};
use crate::base::{GroundId, Order, Position, Stack, Ticks};
use crate::content::Selection;
use crate::content::def::Role;
use crate::logistics::{EVICTED, End, Shelf, Want};
use crate::world::events::Walk;
use crate::world::{Area, Entry};

/// How many sources or destinations are compared by path, the nearest as the crow flies first.
const ENDS: usize = 128;
/// Likewise for stacks on the ground, each of which has its own destinations.
const STACKS: usize = 8;

/// In millionths, as every length here.
fn straight(from: Position, to: Position) -> u64 {
    Walk::new(from, &[], to, 0, Default::default()).length
}

/// Something to choose, with a length that its walk is no shorter than, and its age for a tie.
type Candidate<T> = (u64, u64, T);

/// The candidate with the shortest walk, and that walk's length, if it is shorter than `best`.
fn shortest<T, R>(
    mut candidates: Vec<Candidate<T>>,
    (mut best, most): (u64, usize),
    mut walk: impl FnMut(T) -> Option<(u64, R)>,
) -> Option<(u64, R)> {
    candidates.order_by_key(|(least, born, _)| (*least, *born));
    let (mut found, mut tried) = (None, 0);
    for (least, _, candidate) in candidates {
        if least >= best || tried == most {
            break;
        }
        let Some((length, made)) = walk(candidate) else { continue };
        tried += 1;
        if length < best {
            (best, found) = (length, Some(made));
        }
    }
    found.map(|found| (best, found))
}

/// What one container could give for a want.
struct Offer {
    from: End,
    born: u64,
    load: Stack,
    /// When the first of it that no robot has claimed spoils, if that counts.
    spoils: Ticks,
}

impl Search<'_> {
    fn seeks_shortest(&self) -> bool {
        self.robot.is_some_and(|(_, robot)| robot.spec.shortest_trip)
    }

    /// The length of the robot's walk. What its navigator does not tell is taken to be straight.
    fn walk(&self, from: Position, to: Position) -> u64 {
        let way = self.robot.and_then(|(id, _)| self.robots.way_length(self.store, id, from, to));
        way.unwrap_or_else(|| straight(from, to))
    }

    /// Work that is as urgent as `work`, with the best two ends.
    #[inline]
    pub fn refine(&self, work: Work) -> Work {
        if work.duty != Duty::Haul {
            return work;
        }
        let better = match work.from.typed::<GroundId>() {
            Some(id) if self.seeks_shortest() => self.shortest_clearing(id, &work),
            Some(_) => None,
            None if work.to.wanted.is_some() => self.best_source(&work),
            None => self.best_move(&work),
        };
        better.unwrap_or(work)
    }

    /// The destination that is as good as `to` and the shortest walk `from` a place, with the
    /// length of that walk. With `storage_only`, no `match` container is as good.
    fn nearest_place(
        &self,
        from: Position,
        stack: &Stack,
        to: Destination,
        storage_only: bool,
    ) -> (u64, Destination) {
        let Some(own) = End::of(self.store, to.id) else { return (0, to) };
        let (length, mut candidates) = (self.walk(from, own.at), Vec::new());
        let mut offer = |end: End, born| {
            if straight(from, end.at) < length && end.depot.id != to.id {
                candidates.push((straight(from, end.at), born, end));
            }
        };
        if let Some(priority) = to.wanted {
            let all = self.logistics.wants_of(stack.item).flat_map(|(_, wants)| wants);
            for (_, wants) in all.filter(|(own, _)| *own == priority) {
                wants.each(self.area, |Entry { value: want, .. }| {
                    if let Some(end) = End::of(self.store, want.container) {
                        offer(end, want.born);
                    }
                });
            }
        } else {
            let holds = self.store.containers[to.id].slots.total(stack.item) > 0;
            let mut visit = |entry: &Entry<Shelf>| {
                let Shelf(depot) = entry.value;
                let takes = depot.role == Role::Storage || (holds && !storage_only);
                if takes && depot.rank == own.depot.rank {
                    offer(End { depot, at: entry.position(from.space) }, entry.born);
                }
            };
            if !holds {
                for stores in self.logistics.vacant_at(own.depot.rank, stack.item) {
                    stores.each(self.area, &mut visit);
                }
            } else if let Some(stores) = self.logistics.keepers(stack.item) {
                stores.each(self.area, &mut visit);
            }
        }
        let found = shortest(candidates, (length, ENDS), |end| {
            let place = match to.wanted {
                Some(_) => self.want_in(end, stack)?,
                None => self.stock_in(end, stack)?,
            };
            Some((self.walk(from, end.at), place))
        });
        found.unwrap_or((length, to))
    }

    /// The best container for a stack that the robot holds.
    pub fn destination_from_here(&self, stack: &Stack) -> Option<Destination> {
        let to = self.destination(stack)?;
        Some(if self.seeks_shortest() {
            self.nearest_place(self.at, stack, to, false).1
        } else {
            to
        })
    }

    fn shortest_clearing(&self, first: GroundId, work: &Work) -> Option<Work> {
        let weigh = |id: GroundId| {
            let (at, mut length) = (self.store.ground[id].at, 0);
            let work = self.clearing(id, |stack| {
                let (onward, to) = self.nearest_place(at, stack, self.destination(stack)?, false);
                length = onward;
                Some(to)
            })?;
            Some((self.walk(self.at, at) + length, work))
        };
        let (length, own) = weigh(first)?;
        if work.urgency.class != Class::Floor {
            return Some(own);
        }
        let mut candidates = Vec::new();
        let near =
            Area { centre: self.at, radius: crate::base::length_from_f64(length as f64 / 1e6) };
        self.store.lying.each(near, |entry| {
            let (id, at) = (entry.value.id, entry.position(self.at.space));
            if id != first && entry.value.is_haulable() && self.area.contains(at) {
                candidates.push((straight(self.at, at), entry.born, id));
            }
        });
        Some(shortest(candidates, (length, STACKS), weigh).map_or(own, |(_, work)| work))
    }

    /// An outlet's goods go to a want before any storage.
    fn best_move(&self, work: &Work) -> Option<Work> {
        let (from, lot) = work.sorts(self.store)?;
        let wanting = (lot.level == EVICTED).then(|| self.wanting(&work.load, Some(from.depot.id)));
        let mut to = wanting.flatten().unwrap_or(work.to);
        if self.seeks_shortest() && to.wanted.is_none() {
            to = self.nearest_place(from.at, &work.load, to, true).1;
        }
        let (load, to) =
            self.lot_load(from, lot, |stack| stack.stacks_with(&work.load).then_some(to))?;
        Some(Work { load, to, ..work.clone() })
    }

    /// Whether wants of this selection take the stack that spoils first.
    #[inline]
    fn goes_by_age(&self, selection: &Selection) -> bool {
        let content = &self.store.world.content;
        content.oldest_first && selection.items().iter().any(|item| content[*item].spoils.is_some())
    }

    /// The unclaimed stacks like `kind` in a container, the first to spoil first: that tick, and
    /// the count.
    fn unclaimed_by_age(&self, from: End, kind: &Stack) -> Vec<(Ticks, u64)> {
        let claims = self.logistics.outgoing(from.depot.id).iter();
        let mut claimed: u64 = claims.filter(|load| load.stacks_with(kind)).map(Stack::count).sum();
        let mut stacks = Vec::new();
        for (spoils, _, count) in self.store.by_age(from.depot.id, kind) {
            if count > claimed {
                stacks.push((spoils, count - claimed));
            }
            claimed = claimed.saturating_sub(count);
        }
        stacks
    }

    /// All that the robot could fetch for a want and that is as plain as `like`, in no order.
    fn offers(&self, want: &Want, selection: &Selection, like: &Stack) -> Vec<Offer> {
        let (mut offers, by_age) = (Vec::new(), self.goes_by_age(selection));
        for item in selection.items() {
            let Some(sources) = self.logistics.sources(*item) else { continue };
            sources.each(self.area, |entry| {
                let from = End { depot: entry.value.0, at: entry.position(self.at.space) };
                let id = from.depot.id;
                if id == want.container || !self.sees(from.depot.team) || !self.gets_to(id, from.at)
                {
                    return;
                }
                self.spare(id, selection, |stack| {
                    if stack.item == *item
                        && self.store.is_plain(&stack) == self.store.is_plain(like)
                    {
                        let load = self.share_of(want, stack)?;
                        let first =
                            by_age.then(|| self.unclaimed_by_age(from, &load).first().copied());
                        let spoils = first.flatten().map_or(Ticks::MAX, |(spoils, _)| spoils);
                        offers.push(Offer { from, born: entry.born, load, spoils });
                    }
                    None::<()>
                });
            });
        }
        offers
    }

    /// Whether the robot could fetch something for a want that spoils before `stack` does.
    #[inline]
    pub fn has_older_for(&self, want: &Want, selection: &Selection, stack: &Stack) -> bool {
        self.goes_by_age(selection) && self.is_picky && {
            let spoils = self.store.spoils_at(stack).unwrap_or(Ticks::MAX);
            self.offers(want, selection, stack).iter().any(|offer| offer.spoils < spoils)
        }
    }

    /// Work for the same want from the source whose stack spoils first, and is the shortest trip.
    pub fn best_source(&self, work: &Work) -> Option<Work> {
        let (content, to) = (&self.store.world.content, work.to.id);
        if !(content.oldest_first || self.seeks_shortest()) {
            return None;
        }
        let mut wants =
            self.logistics.wants_at(to).map(|(sort, want)| (self.logistics.selection(sort), want));
        let (selection, want) = wants.find(|(selection, want)| {
            selection.matches(content, &work.load)
                && self.logistics.wanted_by(self.store, want.asker, &work.load) > 0
        })?;
        if !(self.goes_by_age(selection) || self.seeks_shortest()) {
            return None;
        }
        let mut offers = self.offers(want, selection, &work.load);
        offers.order_by_key(|Offer { from, born, spoils, .. }| {
            (*spoils, from.depot.role != Role::Provider, self.at.squared(from.at), *born)
        });
        let oldest = offers.first()?.spoils;
        let tied = offers.partition_point(|offer| offer.spoils == oldest);
        let place = self.shortest_offer(&offers[..tied], self.store.containers[to].at);
        let Offer { from, mut load, .. } = offers.remove(place);
        // Take only the stacks that spoil no later than the next best offer. The rest waits for
        // another trip.
        if let Some(next) = offers.first().filter(|next| next.spoils != Ticks::MAX) {
            let stacks = self.unclaimed_by_age(from, &load).into_iter();
            let older = stacks.filter(|(spoils, _)| *spoils <= next.spoils).map(|(_, count)| count);
            load.count = load.count.min(older.sum());
        }
        Some(Work { from: from.depot.id.into(), load, ..work.clone() })
    }

    /// The place among equally good offers of the one that the robot prefers.
    fn shortest_offer(&self, offers: &[Offer], to: Position) -> usize {
        if !self.seeks_shortest() {
            return 0;
        }
        let candidates = offers.iter().enumerate().map(|(place, Offer { from, born, .. })| {
            (straight(self.at, from.at) + straight(from.at, to), *born, place)
        });
        let found = shortest(candidates.collect(), (u64::MAX, ENDS), |place| {
            let at = offers[place].from.at;
            Some((self.walk(self.at, at) + self.walk(at, to), place))
        });
        found.map_or(0, |(_, place)| place)
    }
}
