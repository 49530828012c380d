//! Demands: a container's own wants, and what a served bench's orders need in its input.

use smallvec::SmallVec;

use super::matching::{Tally, overlap};
use super::wanted::FEW_SORTS;
use super::{Counts, End, Kinds, Logistics, Post, Sort, Wants, add_kind, count_alike, take_kind};
use crate::base::{BenchId, ContainerId, ItemId, ObjectId, Position, Stack, Team, Ticks, limits};
use crate::content::{Content, Selection};
use crate::inventory::Store;

/// What one asker, a container or a bench, wants to have in a container.
#[derive(Clone, Debug)]
pub(super) struct Demand {
    container: ContainerId,
    /// The asker's.
    born: u64,
    lines: SmallVec<[Selection; 1]>,
    sorts: SmallVec<[Sort; 4]>,
    /// For each line, since when it has been short and unserved. Under a `refill_below`, a line
    /// without this is not being topped up, however short it is.
    since: SmallVec<[Option<Ticks>; 1]>,
    /// Whether the lines must be matched as a whole. A container's own wants never are.
    whole: bool,
    /// Its entries in `Wanted`.
    listed: Listed,
    /// Whether a line that is short may be left out of those for want of room.
    is_shut_out: bool,
}

type Listed = SmallVec<[(Sort, Position, Want); 1]>;

/// An asker that is short of one sort, with all that it takes to rank it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Want {
    pub asker: ObjectId,
    pub container: ContainerId,
    pub team: Team,
    pub priority: i32,
    pub since: Ticks,
    /// The container's.
    pub born: u64,
    /// The place among the asker's lines of the one that has waited longest.
    pub line: u32,
}

/// What a bench's orders ask for, with equal lines summed.
fn lines_of(post: &Post, less_tools_in_use: bool) -> SmallVec<[Selection; 1]> {
    let mut lines = SmallVec::<[Selection; 1]>::new();
    for bill in post.bills.iter().filter(|bill| bill.supply > 0) {
        for (place, line) in bill.lines.iter().enumerate() {
            let count = match place < bill.inputs {
                true => line.count.saturating_mul(bill.supply),
                false if less_tools_in_use && bill.escrow.has_tools => 0,
                false => line.count,
            };
            match lines.iter_mut().find(|other| other.with_count(0) == line.with_count(0)) {
                Some(other) => other.count = other.count.saturating_add(count).min(limits::COUNT),
                None => lines.push(line.with_count(count.min(limits::COUNT))),
            }
        }
    }
    lines
}

fn count_matching(content: &Content, loads: &[Stack], want: &Selection) -> u64 {
    let matches = loads.iter().filter(|load| want.matches(content, load));
    matches.fold(0, |sum, load| sum.saturating_add(load.count))
}

/// Offers all that a container holds, but for what is reserved or is like `except`.
fn offer_held(
    tally: &mut Tally<'_>,
    store: &Store,
    id: ContainerId,
    lines: &[Selection],
    except: Option<&Stack>,
) {
    let content = &store.world.content;
    let mut reserved = Kinds::new();
    store.reserved.at(id).iter().for_each(|lot| add_kind(&mut reserved, lot.stack.clone()));
    for (place, line) in lines.iter().enumerate() {
        for (_, stack) in store.containers[id].slots.matching(content, line) {
            let seen = lines[..place].iter().any(|earlier| earlier.matches(content, &stack));
            if !seen && except.is_none_or(|except| !except.stacks_with(&stack)) {
                tally.offer(&stack, stack.count - take_kind(&mut reserved, &stack));
            }
        }
    }
}

/// The lines, matched as a whole with what a container holds and with `coming`.
pub(super) fn tally<'a>(
    store: &'a Store,
    id: ContainerId,
    lines: &'a [Selection],
    coming: &[Stack],
) -> Tally<'a> {
    let mut tally = Tally::new(&store.world.content, lines);
    offer_held(&mut tally, store, id, lines, None);
    for load in coming {
        tally.offer(load, load.count);
    }
    tally
}

/// How many of a line are in a container or among `coming`, if it is counted alone.
#[inline(always)]
fn stock(store: &Store, id: ContainerId, line: &Selection, coming: &[Stack]) -> u64 {
    let (Some(item), true) = (line.only_item(), store.reserved.is_empty()) else {
        return stock_matching(store, id, line, coming);
    };
    let mut sum = store.containers[id].slots.total(item);
    for load in coming.iter().filter(|load| load.item == item) {
        sum = sum.saturating_add(load.count);
    }
    sum
}

fn stock_matching(store: &Store, id: ContainerId, line: &Selection, coming: &[Stack]) -> u64 {
    let content = &store.world.content;
    let held = store.containers[id].slots.count(content, line);
    let held = held.saturating_sub(store.reserved.matching(content, id, line));
    held.saturating_add(count_matching(content, coming, line))
}

/// How many each line lacks in a container once `coming` is there.
#[inline]
pub(super) fn lacking(
    store: &Store,
    id: ContainerId,
    lines: &[Selection],
    whole: bool,
    coming: &[Stack],
) -> Counts {
    if whole {
        return tally(store, id, lines, coming).matching.short;
    }
    let mut short = Counts::new();
    for line in lines {
        short.push(line.count.saturating_sub(stock(store, id, line, coming)));
    }
    short
}

fn refills_lazily(store: &Store, id: ContainerId) -> bool {
    store.containers.get(id).is_some_and(|container| container.spec.refill_below.is_some())
}

impl Demand {
    /// Whether robots fill a line as far as it is short.
    fn is_open(&self, store: &Store, line: usize) -> bool {
        self.since[line].is_some() || store.containers[self.container].spec.refill_below.is_none()
    }

    /// How many more like `stack` would count towards its lines, matched as a whole.
    fn would_take(&self, store: &Store, stack: &Stack, coming: &[Stack]) -> u64 {
        tally(store, self.container, &self.lines, coming).offer(stack, limits::COUNT)
    }

    /// How many more like `stack` it wants once `coming` is there.
    fn wanted(&self, store: &Store, stack: &Stack, coming: &[Stack]) -> u64 {
        if self.whole {
            return if self.is_open(store, 0) { self.would_take(store, stack, coming) } else { 0 };
        }
        let mut most = 0;
        for (place, line) in self.lines.iter().enumerate() {
            if line.matches(&store.world.content, stack) && self.is_open(store, place) {
                let held = stock(store, self.container, line, coming);
                most = most.max(line.count.saturating_sub(held));
            }
        }
        most
    }

    /// How many like `stack` it could do without once `leaving` has left, if it wants any.
    fn unwanted(&self, store: &Store, stack: &Stack, leaving: &[Stack]) -> Option<i128> {
        let (content, slots) = (&store.world.content, &store.containers[self.container].slots);
        let lines = self.lines.iter().filter(|line| line.matches(content, stack));
        let alone = lines.map(|line| {
            i128::from(slots.count(content, line))
                - i128::from(count_matching(content, leaving, line))
                - i128::from(store.reserved.matching(content, self.container, line))
                - i128::from(line.count)
        });
        let alone = alone.min()?;
        if !self.whole {
            return Some(alone);
        }
        // Other kinds are offered first, unless they are leaving too.
        let mut tally = Tally::new(content, &self.lines);
        if leaving.iter().all(|load| load.stacks_with(stack)) {
            offer_held(&mut tally, store, self.container, &self.lines, Some(stack));
        }
        let held = store.unreserved(self.container.into(), stack);
        let needed = tally.offer(stack, held).saturating_add(count_alike(leaving, stack));
        Some(i128::from(held) - i128::from(needed))
    }
}

impl Logistics {
    pub(super) fn derive_own_demand(&mut self, store: &Store, id: ContainerId) {
        match store.depot(id) {
            Some(_) => {
                let container = &store.containers[id];
                let lines = container.spec.wants.iter().cloned().collect();
                self.set_demand(id.into(), Some((id, container.born)), lines, false);
            }
            None => self.set_demand(id.into(), None, SmallVec::new(), false),
        }
    }

    pub(super) fn derive_bench_demand(&mut self, store: &Store, bench: BenchId) {
        let post = self.post_of(bench);
        let place = post.and_then(|post| Some((post.input?, post.born)));
        let lines = post.map(|post| lines_of(post, true)).unwrap_or_default();
        let whole = overlap(&lines);
        self.set_demand(bench.into(), place, lines, whole);
        self.review_demand(store, bench.into());
    }

    /// Has the store show a bench's demand among the `wants` of its input.
    pub(super) fn publish_demand(&mut self, store: &mut Store, bench: BenchId, old: Option<&Post>) {
        if let Some(Post { input: Some(id), born, .. }) = old {
            store.set_asked(*id, *born, None);
        }
        if let Some(post @ Post { input: Some(id), born, .. }) = self.post_of(bench) {
            store.set_asked(*id, *born, Some(lines_of(post, false).into_vec()));
        }
    }

    /// A line that stays in its place goes on waiting.
    fn set_demand(
        &mut self,
        asker: ObjectId,
        place: Option<(ContainerId, u64)>,
        lines: SmallVec<[Selection; 1]>,
        whole: bool,
    ) {
        if self.demands.contains_key(&asker) {
            self.relist(asker, Listed::new());
        }
        let old = self.demands.remove(&asker);
        if lines.is_empty() {
            return;
        }
        let Some((container, born)) = place else { return };
        let (mut sorts, mut since) = (SmallVec::new(), SmallVec::new());
        if let Some(old) = old.filter(|old| old.container == container) {
            let same = |(a, b): (&Selection, &Selection)| a.with_count(0) == b.with_count(0);
            if old.lines.len() == lines.len() && old.lines.iter().zip(&lines).all(same) {
                sorts = old.sorts;
            }
            since = old.since;
        }
        if sorts.is_empty() {
            sorts = lines.iter().map(|line| self.sorts.of(line)).collect();
        }
        since.resize(lines.len(), None);
        let (listed, is_shut_out) = (Listed::new(), true);
        let demand = Demand { container, born, lines, sorts, since, whole, listed, is_shut_out };
        self.demands.insert(asker, demand);
    }

    /// The demands on a container that an item could meet, in no order, and some perhaps twice.
    #[inline]
    fn demands_for(
        &self,
        id: ContainerId,
        item: ItemId,
    ) -> impl Iterator<Item = (ObjectId, &Demand)> {
        let askers = std::iter::once(id.into()).chain(self.users(id, item).map(ObjectId::from));
        askers.filter_map(|asker| Some((asker, self.demands.get(&asker)?)))
    }

    /// All the demands on a container: its own, then those of its benches, oldest first.
    fn demands_on(&self, id: ContainerId) -> impl Iterator<Item = (ObjectId, &Demand)> {
        let askers = std::iter::once(id.into()).chain(self.benches_at(id).map(ObjectId::from));
        askers.filter_map(|asker| Some((asker, self.demands.get(&asker)?)))
    }

    /// Reviews the demands on a container that a change to one item, or to any, may concern.
    #[inline]
    pub(super) fn review_demands(&mut self, store: &Store, id: ContainerId, item: Option<ItemId>) {
        self.review_demand(store, id.into());
        let Some(input) = self.inputs.get(&id) else { return };
        if let Some(only) = input.only_bench() {
            return self.review_demand(store, only.into());
        }
        let mut benches = SmallVec::<[BenchId; 4]>::new();
        match item {
            // Under a `refill_below`, any loss may leave a unit short and so open other lines.
            Some(item) if !refills_lazily(store, id) => {
                benches.extend(self.users(id, item).chain(input.shut_out.iter().copied()));
            }
            _ => benches.extend(input.benches.values().copied()),
        }
        for bench in benches {
            self.review_demand(store, bench.into());
        }
    }

    /// Reviews the demands on a container that were left out of the index for want of room.
    pub(super) fn review_room(&mut self, store: &Store, id: ContainerId) {
        self.review_demand(store, id.into());
        for bench in self.inputs.get(&id).map(|input| input.shut_out.clone()).unwrap_or_default() {
            self.review_demand(store, bench.into());
        }
    }

    /// Whether any demand on a container has a line for an item, short or not.
    pub(super) fn is_asked_for(&self, id: ContainerId, item: ItemId) -> bool {
        let mut lines = self.demands_for(id, item).flat_map(|(_, demand)| &demand.lines);
        lines.any(|line| line.includes(item))
    }

    /// For each line, a count that is above 0 if robots are to bring more for it.
    fn to_top_up(&self, store: &Store, demand: &Demand) -> Counts {
        let id = demand.container;
        let mut short = lacking(store, id, &demand.lines, demand.whole, self.incoming(id));
        if refills_lazily(store, id) {
            for (line, short) in short.iter_mut().enumerate() {
                if demand.since[line].is_none()
                    && !self.is_low(store, id, &demand.lines[line], *short)
                {
                    *short = 0;
                }
            }
        }
        if demand.whole && short.iter().any(|short| *short > 0) {
            // Lines may share items, so a delivery for a full line may free an item for a line that
            // lacks one. Keep every line open.
            short.fill(1);
        }
        short
    }

    /// Notes since when each of an asker's lines has been short, and lists those.
    #[inline]
    pub(super) fn review_demand(&mut self, store: &Store, asker: ObjectId) {
        if self.demands.contains_key(&asker) && !self.review_only_line(store, asker) {
            self.review_lines(store, asker);
        }
    }

    /// The short way for the commonest demand: one line, which is topped up whenever it is short.
    /// Says whether that was all there is to do.
    fn review_only_line(&mut self, store: &Store, asker: ObjectId) -> bool {
        let demand = &self.demands[&asker];
        let id = demand.container;
        let ([line], [since], Some(End { depot, at })) =
            (&demand.lines[..], &demand.since[..], End::of(store, id))
        else {
            return false;
        };
        let container = &store.containers[id];
        if demand.whole || demand.is_shut_out || container.spec.refill_below.is_some() {
            return false;
        }
        let (sort, born, mut new) = (demand.sorts[0], demand.born, None);
        if stock(store, id, line, self.incoming(id)) < line.count {
            if self.is_shut_out(store, id, line) {
                return false;
            }
            let (team, priority) = (depot.team, container.spec.priority);
            let (since, born) = (since.unwrap_or(store.world.now), container.born);
            new = Some(Want { asker, container: id, team, priority, since, born, line: 0 });
        }
        let Some(demand) = self.demands.get_mut(&asker) else { return false };
        demand.since[0] = new.map(|want| want.since);
        let is_alone = match (demand.listed.first_mut(), new) {
            (None, None) => false,
            (None, Some(want)) => {
                demand.listed.push((sort, at, want));
                self.wanted.insert(sort, at, born, want)
            }
            (Some(&mut (_, at, old)), None) => {
                demand.listed.clear();
                self.wanted.remove(sort, at, born, old.priority)
            }
            (Some((_, was_at, old)), Some(want)) => {
                if (*was_at, old.priority) != (at, want.priority) {
                    return false;
                }
                if std::mem::replace(old, want) != want {
                    self.wanted.set(sort, at, born, want);
                }
                false
            }
        };
        if is_alone {
            self.review_sort(sort);
        }
        true
    }

    fn review_lines(&mut self, store: &Store, asker: ObjectId) {
        let demand = &self.demands[&asker];
        let id = demand.container;
        let Some(End { depot, at }) = End::of(store, id) else {
            if let Some(demand) = self.demands.get_mut(&asker) {
                demand.since.fill(None);
            }
            return self.relist(asker, Listed::new());
        };
        let short = self.to_top_up(store, demand);
        let container = &store.containers[id];
        let (mut since, mut listed, mut shut_out): (SmallVec<[_; 1]>, _, _) =
            (SmallVec::from_slice(&demand.since), Listed::new(), false);
        for (line, &short) in short.iter().enumerate() {
            if short == 0 {
                since[line] = None;
                continue;
            }
            let since = *since[line].get_or_insert(store.world.now);
            if self.is_shut_out(store, id, &demand.lines[line]) {
                shut_out = true;
                continue;
            }
            let (priority, born, sort) =
                (container.spec.priority, container.born, demand.sorts[line]);
            let want = Want {
                asker,
                container: id,
                team: depot.team,
                priority,
                since,
                born,
                line: line as u32,
            };
            match listed.iter_mut().find(|(other, ..)| *other == sort) {
                Some((.., other)) if since < other.since => *other = want,
                Some(_) => {}
                None => listed.push((sort, at, want)),
            }
        }
        let is_same = listed == demand.listed;
        if let Some(demand) = self.demands.get_mut(&asker) {
            (demand.since, demand.is_shut_out) = (since, shut_out);
        }
        if !is_same {
            self.relist(asker, listed);
        }
        if let Some(bench) = asker.typed::<BenchId>()
            && let Some(input) = self.inputs.get_mut(&id)
            && input.shut_out.contains(&bench) != shut_out
        {
            match shut_out {
                true => input.shut_out.push(bench),
                false => input.shut_out.retain(|other| *other != bench),
            }
        }
    }

    fn relist(&mut self, asker: ObjectId, listed: Listed) {
        let Some(demand) = self.demands.get_mut(&asker) else { return };
        let (born, mut changed) = (demand.born, SmallVec::<[Sort; 4]>::new());
        let stays = |(sort, at, want): &(Sort, Position, Want), among: &Listed| {
            among.iter().any(|own| (own.0, own.1, own.2.priority) == (*sort, *at, want.priority))
        };
        for entry @ (sort, at, want) in &demand.listed {
            if !stays(entry, &listed) && self.wanted.remove(*sort, *at, born, want.priority) {
                changed.push(*sort);
            }
        }
        for entry @ (sort, at, want) in &listed {
            if stays(entry, &demand.listed) {
                self.wanted.set(*sort, *at, born, *want);
            } else if self.wanted.insert(*sort, *at, born, *want) {
                changed.push(*sort);
            }
        }
        demand.listed = listed;
        for sort in changed {
            self.review_sort(sort);
        }
    }

    fn review_sort(&mut self, sort: Sort) {
        let is_wanted = self.wanted.get(sort).is_some();
        let items = self.sorts.selection(sort).items();
        let is_live = is_wanted && items.iter().any(|item| self.sources(*item).is_some());
        for (set, is_in) in [(&mut self.wanted.sorts, is_wanted), (&mut self.wanted.live, is_live)]
        {
            if is_in {
                set.insert(sort)
            } else {
                set.remove(&sort)
            };
        }
        if self.live_sorts() > FEW_SORTS {
            self.shelves.keep_stocked();
        }
    }

    /// After the first source of an item has come, or the last has gone.
    pub(super) fn supply_changed(&mut self, item: ItemId) {
        for place in 0..self.sorts.including(item).len() {
            self.review_sort(self.sorts.including(item)[place]);
        }
    }

    /// A load is now on its way: the wants that it meets begin to wait anew. The caller must then
    /// `touch`.
    pub fn served(&mut self, store: &Store, id: ContainerId, load: &Stack) {
        let restart = |demand: &mut Demand| {
            for (since, line) in demand.since.iter_mut().zip(&demand.lines) {
                if line.matches(&store.world.content, load) {
                    *since = since.and(Some(store.world.now));
                }
            }
        };
        if let Some(own) = self.demands.get_mut(&id.into()) {
            restart(own);
        }
        let Some(input) = self.inputs.get(&id) else { return };
        for sort in self.sorts.including(load.item) {
            for bench in input.users_of(*sort) {
                if let Some(demand) = self.demands.get_mut(&(*bench).into()) {
                    restart(demand);
                }
            }
        }
    }

    /// Since when each line has been short, for every asker that has such a line.
    pub fn waiting(&self) -> impl Iterator<Item = (ObjectId, ContainerId, &[Option<Ticks>])> {
        let all = self
            .demands
            .iter()
            .map(|(asker, demand)| (*asker, demand.container, &demand.since[..]));
        all.filter(|(.., since)| since.iter().any(Option::is_some))
    }

    /// What `waiting` gives for a container's own wants.
    pub fn waiting_at(&self, id: ContainerId) -> Option<&[Option<Ticks>]> {
        let since = &self.demands.get(&id.into())?.since;
        since.iter().any(Option::is_some).then_some(since)
    }

    /// Takes up what `waiting` gave.
    pub fn restore_waiting(&mut self, store: &Store, asker: ObjectId, since: &[Option<Ticks>]) {
        if let Some(demand) = self.demands.get_mut(&asker) {
            for (own, saved) in demand.since.iter_mut().zip(since) {
                *own = *saved;
            }
            let id = demand.container;
            self.review_demand(store, asker);
            // Under a `refill_below` this can open a line, and so put waste in its way.
            self.review_chores(store, id);
        }
    }

    /// Whether anything is short that robots could bring if they found it.
    #[inline]
    pub fn has_wants(&self) -> bool {
        self.wanted.len() > 0
    }

    /// Whether an item is among what is short, anywhere.
    #[inline]
    pub fn is_wanted(&self, item: ItemId) -> bool {
        self.wants_of(item).next().is_some()
    }

    /// The wants that an item may meet, sort by sort.
    #[inline]
    pub fn wants_of(&self, item: ItemId) -> impl Iterator<Item = (Sort, &Wants)> {
        let sorts = self.sorts.including(item).iter();
        sorts.filter_map(|sort| Some((*sort, self.wanted.get(*sort)?)))
    }

    /// The wants of which some provider or storage holds any, sort by sort, in no order.
    #[inline]
    pub fn live_wants(&self) -> impl Iterator<Item = (Sort, &Wants)> {
        self.wanted.live.iter().filter_map(|sort| Some((*sort, self.wanted.get(*sort)?)))
    }

    /// How many sorts `live_wants` gives.
    #[inline]
    pub fn live_sorts(&self) -> usize {
        self.wanted.live.len()
    }

    /// The highest priority of a sort's wants, and a tick that none of them has waited from before.
    #[inline]
    pub fn most_pressing(&self, sort: Sort) -> (i32, Ticks) {
        self.wanted.most_pressing(sort)
    }

    /// The items that are short anywhere, in no order, and some perhaps twice.
    pub fn wanted_items(&self) -> impl Iterator<Item = ItemId> {
        self.wanted.sorts.iter().flat_map(|sort| self.sorts.selection(*sort).items()).copied()
    }

    /// What is short in one container, and may be in a provider or storage, in no order.
    pub fn live_wants_at(&self, id: ContainerId) -> SmallVec<[(Sort, &Want); 4]> {
        let is_live = |(sort, _): &(Sort, &Want)| self.wanted.live.contains(sort);
        let Some(input) =
            self.inputs.get(&id).filter(|input| input.benches.len() > self.wanted.live.len())
        else {
            return self.wants_at(id).filter(is_live).collect();
        };
        let own = self.demands.get(&id.into()).into_iter().flat_map(|demand| &demand.listed);
        let mut wants: SmallVec<_> =
            own.map(|(sort, _, want)| (*sort, want)).filter(is_live).collect();
        for sort in &self.wanted.live {
            let demands =
                input.users_of(*sort).iter().filter_map(|bench| self.demands.get(&(*bench).into()));
            let listed =
                demands.flat_map(|demand| &demand.listed).filter(|(other, ..)| other == sort);
            wants.extend(listed.map(|(sort, _, want)| (*sort, want)));
        }
        wants
    }

    /// What is short in one container.
    pub fn wants_at(&self, id: ContainerId) -> impl Iterator<Item = (Sort, &Want)> {
        self.demands_on(id)
            .flat_map(|(_, demand)| demand.listed.iter().map(|(sort, _, want)| (*sort, want)))
    }

    #[inline]
    pub fn selection(&self, sort: Sort) -> &Selection {
        self.sorts.selection(sort)
    }

    /// The first line of any demand on a container that lacks something once `coming` is there.
    /// One that holds up a unit goes before those that are only short of their stock.
    pub fn first_lacking(
        &self,
        store: &Store,
        id: ContainerId,
        coming: &[Stack],
    ) -> Option<&Selection> {
        for bill in self.bills_at(id).filter(|bill| bill.is_hungry()) {
            let short = lacking(store, id, &bill.lines, true, coming);
            if let Some(line) = short.iter().position(|short| *short > 0) {
                return Some(&bill.lines[line]);
            }
        }
        self.demands_on(id).find_map(|(_, demand)| {
            let short = lacking(store, id, &demand.lines, demand.whole, coming);
            let is_awaited =
                |line| count_matching(&store.world.content, self.incoming(id), line) > 0;
            let mut lines = demand.lines.iter().enumerate();
            let found = lines.find(|(place, line)| {
                short[*place] > 0 && (demand.is_open(store, *place) || is_awaited(line))
            });
            found.map(|(_, line)| line)
        })
    }

    /// How many more like `stack` an asker wants. What was cleared from a bench's input is wanted
    /// back only for the unit whose turn it is.
    pub fn wanted_by(&self, store: &Store, asker: ObjectId, stack: &Stack) -> u64 {
        let Some(demand) = self.demands.get(&asker) else { return 0 };
        let id = demand.container;
        let wanted = demand.wanted(store, stack, self.incoming(id));
        if asker != ObjectId::from(id) && self.was_cleared(id, stack.item) {
            return wanted.min(self.turn_lacks(store, id, stack));
        }
        wanted
    }

    /// How many more like `stack` a container wants, for any asker.
    pub fn wanted(&self, store: &Store, id: ContainerId, stack: &Stack) -> u64 {
        let askers = self.demands_for(id, stack.item);
        askers.map(|(asker, _)| self.wanted_by(store, asker, stack)).max().unwrap_or(0)
    }

    /// Whether more like `load` is in or on its way to a container than any demand there wants.
    pub fn is_oversupplied(&self, store: &Store, id: ContainerId, load: &Stack) -> bool {
        let (content, incoming) = (&store.world.content, self.incoming(id));
        for (_, demand) in self.demands_for(id, load.item) {
            let mut lines = demand.lines.iter().filter(|line| line.matches(content, load));
            let takes_all = if demand.whole {
                let others = incoming.iter().filter(|other| !other.stacks_with(load));
                let others: SmallVec<[Stack; 2]> = others.cloned().collect();
                demand.would_take(store, load, &others) >= count_alike(incoming, load)
            } else {
                lines.any(|line| stock(store, id, line, incoming) <= line.count)
            };
            if takes_all {
                return false;
            }
        }
        true
    }

    /// How many like `stack` a container can spare: not those that are claimed, nor those that are
    /// wanted there. Under 0, more is claimed than that.
    #[inline]
    pub fn surplus(&self, store: &Store, id: ContainerId, stack: &Stack) -> i128 {
        if !self.has_demand(id) {
            return self.unclaimed(store, id, stack);
        }
        let demands = self.demands_for(id, stack.item);
        let unwanted =
            demands.filter_map(|(_, demand)| demand.unwanted(store, stack, self.outgoing(id)));
        unwanted.fold(self.unclaimed(store, id, stack), i128::min)
    }

    #[inline]
    pub(super) fn has_demand(&self, id: ContainerId) -> bool {
        self.is_served(id) || self.demands.contains_key(&id.into())
    }

    /// Whether it is plain that no claim on a container is for more than it wants or can spare.
    pub fn is_settled(&self, store: &Store, id: ContainerId) -> bool {
        (!self.has_demand(id) || self.incoming(id).is_empty())
            && self.outgoing(id).iter().all(|load| self.surplus(store, id, load) >= 0)
    }

    /// Like `surplus`, but heeding only the container's own wants.
    pub(super) fn beyond_own_wants(&self, store: &Store, id: ContainerId, stack: &Stack) -> i128 {
        let own = self.demands.get(&id.into());
        let unwanted = own.and_then(|demand| demand.unwanted(store, stack, self.outgoing(id)));
        self.unclaimed(store, id, stack).min(unwanted.unwrap_or(i128::MAX))
    }

    /// Whether every demand is that of its asker, and is short where it says.
    pub(super) fn demands_are_true(&self, store: &Store) -> bool {
        let listed: usize = self.demands.values().map(|demand| demand.listed.len()).sum();
        let owners = store.containers.iter().filter(|(id, container)| {
            store.depot(*id).is_some() && !container.spec.wants.is_empty()
        });
        let own = self.demands.iter().filter(|(asker, _)| asker.typed::<ContainerId>().is_some());
        let is_true = |demand: &Demand| {
            let id = demand.container;
            if End::of(store, id).is_none() {
                return demand.listed.is_empty();
            }
            let short = self.to_top_up(store, demand);
            (0..short.len()).all(|line| {
                let is_short = short[line] > 0;
                let is_listed = demand.listed.iter().any(|(sort, ..)| *sort == demand.sorts[line]);
                is_short == demand.since[line].is_some()
                    && (!is_short || is_listed || self.is_shut_out(store, id, &demand.lines[line]))
            })
        };
        listed == self.wanted.len()
            && owners.count() == own.count()
            && self.demands.values().all(is_true)
    }
}
