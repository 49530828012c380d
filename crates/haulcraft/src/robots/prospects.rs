//! Which of all the wants goes first, found without trying them all.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::search::{Search, Urgency, Work};
use crate::content::Selection;
use crate::logistics::{End, Sort, Wants};
use crate::world::{ASIDE, Area, LAST, SpatialIndex};

/// The wants of one sort, and an urgency that no work for them goes before.
struct Prospect<'a> {
    at_best: Urgency,
    selection: &'a Selection,
    wants: &'a Wants,
    /// How many containers hold its first item.
    sources: usize,
    /// Whether it has been tried, or has no supply.
    is_done: bool,
}

#[inline]
fn contends(best: &Option<Work>, urgency: Urgency) -> bool {
    best.as_ref().is_none_or(|best| urgency < best.urgency)
}

impl Search<'_> {
    /// The most urgent work between containers, if it goes before `rival`: a chore, a want that
    /// another container can fill, or a move to better storage.
    pub fn want_work(&self, rival: Option<Work>) -> Option<Work> {
        let mut best = self.chore_work(rival);
        let Some((near, beyond)) = self.sorts_nearby() else {
            self.try_sorts(&mut self.logistics.live_wants(), 0, &mut best);
            return self.sorting_work(best);
        };
        self.try_sorts(&mut near.iter().copied(), 0, &mut best);
        let rival = best.as_ref().map(|best| best.urgency);
        let mut others = self.logistics.live_wants().filter(|(sort, _)| {
            let (priority, since) = self.logistics.most_pressing(*sort);
            let at_best = Urgency { distance: beyond, ..self.urgency(since, priority, 0, 0) };
            rival.is_none_or(|rival| at_best < rival) && near.iter().all(|(own, _)| own != sort)
        });
        self.try_sorts(&mut others, beyond, &mut best);
        self.sorting_work(best)
    }

    /// Some wanted sorts, among them one that can be had nearby, and a squared distance that no supply
    /// of any other is nearer than. Nothing, where going through all the sorts costs less.
    #[inline]
    fn sorts_nearby(&self) -> Option<(Vec<(Sort, &Wants)>, u64)> {
        let logistics = self.logistics;
        let stocked = logistics.stocked()?;
        let (mut near, mut within) = (Vec::<(Sort, &Wants)>::new(), u64::MAX);
        let mut tries = Some(8 * logistics.live_sorts());
        let around = Area { centre: self.at, radius: 0 };
        let around = Area { radius: around.radius_to_hold(self.area), ..around };
        stocked.leading(
            around,
            |_| 0,
            |(_, distance, _), entry| {
                let id = entry.value.0.id;
                let items = logistics.items_in(id);
                tries = tries.and_then(|tries| tries.checked_sub(1 + items.len()));
                if tries.is_none() {
                    return (0, 0, 0);
                }
                for (sort, wants) in items.iter().flat_map(|item| logistics.wants_of(*item)) {
                    if self.spare(id, logistics.selection(sort), Some).is_some() {
                        within = distance.min(within);
                        if near.iter().all(|(own, _)| *own != sort) {
                            near.push((sort, wants));
                        }
                    }
                }
                (0, within, u64::MAX)
            },
        );
        tries.map(|_| (near, within.saturating_add(1)))
    }

    /// Improves on `best` with the wants of some sorts, none of whose supply is nearer than `beyond`.
    fn try_sorts<'a>(
        &'a self,
        sorts: &mut dyn Iterator<Item = (Sort, &'a Wants)>,
        beyond: u64,
        best: &mut Option<Work>,
    ) {
        let mut list = SmallVec::<[Prospect<'_>; 4]>::new();
        for (sort, wants) in sorts {
            if let Some(prospect) = self.prospect(sort, wants)
                && contends(best, Urgency { distance: beyond, ..prospect.at_best })
            {
                list.push(prospect);
            }
        }
        // The distance to a scarce supply is quickly found, and then bounds the other searches.
        let all = &mut list[..];
        for place in 1..all.len() {
            if (all[place].at_best, all[place].sources) < (all[0].at_best, all[0].sources) {
                all.swap(0, place);
            }
        }
        // The sort that promises most is tried first, and mostly rules out all the others.
        let mut first: Option<(usize, End)> = None;
        for place in 0..all.len() {
            let mut within = u64::MAX;
            if let Some((first, _)) = first {
                let rival = all[first].at_best;
                match all[place].at_best.cmp(&Urgency { distance: 0, ..rival }) {
                    Ordering::Less => {}
                    Ordering::Equal => within = rival.distance,
                    Ordering::Greater => continue,
                }
            }
            match self.nearest_supply(all[place].selection, within) {
                Some((distance, nearest)) => {
                    (all[place].at_best.distance, first) = (distance, Some((place, nearest)));
                }
                None if within == u64::MAX => all[place].is_done = true,
                None => all[place].at_best.distance = within + 1,
            }
        }
        if let Some((place, nearest)) = first {
            self.try_wants(&all[place], nearest, best);
            all[place].is_done = true;
        }
        for prospect in all {
            if !prospect.is_done
                && contends(best, prospect.at_best)
                && let Some((_, nearest)) = self.nearest_supply(prospect.selection, u64::MAX)
            {
                self.try_wants(prospect, nearest, best);
            }
        }
    }

    /// Nothing, if it is plain that none of the wants is in the area.
    #[inline]
    fn prospect<'a>(&'a self, sort: Sort, wants: &'a Wants) -> Option<Prospect<'a>> {
        let (priority, since) = self.logistics.most_pressing(sort);
        let mut at_best = self.urgency(since, priority, 0, 0);
        if wants.len() > 1 || self.has_waited_long(since) {
            // What presses most may be elsewhere.
            let each = wants.iter().filter_map(|(priority, wants)| match wants.oldest(self.area) {
                ASIDE => None,
                since => Some(self.urgency(since, *priority, 0, 0)),
            });
            at_best = each.min()?;
        }
        let selection = self.logistics.selection(sort);
        let sources =
            self.logistics.sources(*selection.items().first()?).map_or(0, SpatialIndex::len);
        Some(Prospect { at_best, selection, wants, sources, is_done: false })
    }

    /// Improves on `best` with the wants of one sort, for which no supply is nearer than `nearest`.
    fn try_wants(&self, prospect: &Prospect<'_>, nearest: End, best: &mut Option<Work>) {
        let (distance, space) = (self.at.squared(nearest.at), self.area.centre.space);
        let class = |since| self.urgency(since, 0, 0, 0).since;
        for (_, wants) in prospect.wants {
            wants.leading(self.area, class, |(class, delivery, born), entry| {
                let want = &entry.value;
                let urgency = self.urgency(want.since, want.priority, delivery, want.born);
                let line = (born << 16) | u64::from(want.line);
                let at_best = Urgency { distance, line, ..urgency };
                if contends(best, at_best)
                    && self.sees(want.team)
                    && self.gets_to(want.container, entry.position(space))
                    && let Some(work) = self.supplying(want, prospect.selection, at_best, nearest)
                    && contends(best, work.urgency)
                {
                    *best = Some(work);
                }
                // Rule out the wants that are further from home, or else those that have waited less.
                if !contends(best, Urgency { delivery: delivery + 1, born: 0, line: 0, ..at_best })
                {
                    (class, delivery, u64::MAX)
                } else if !contends(best, Urgency { distance: u64::MAX, ..at_best }) {
                    (class, u64::MAX, u64::MAX)
                } else {
                    LAST
                }
            });
        }
    }
}
