//! The stock that a request may reserve, and whether what it has reserved is still its own.

use super::crew::{Crew, Scope, Spot};
use super::ledger::{Ledger, narrow};
use super::state::RequestState;
use super::{Works, Yard};
use crate::base::{ContainerId, GroundId, ItemId, ObjectId, ObjectKind, Order, RobotId, Stack};
use crate::content::Selection;
use crate::logistics::{Kinds, add_kind, count_alike};
use crate::world::Area;

/// Some items of one kind in one place.
pub(super) type Pile = (ObjectId, Stack);

impl Yard<'_> {
    fn carrier(self, place: ObjectId) -> Option<RobotId> {
        self.store.containers.get(place.typed()?)?.owner?.typed()
    }

    /// Where a container or a ground stack is. A robot's cargo is at no place to be fetched from.
    pub(super) fn spot_of(self, place: ObjectId) -> Option<Spot> {
        match place.typed::<GroundId>() {
            Some(id) => self.store.ground.get(id).map(|ground| (ground.at, ground.team)),
            None => self.store.depot(place.typed()?).map(|depot| self.spot(depot.id)),
        }
    }

    /// Whether robots could bring a pile to a container. What they carry will be put down first.
    pub(super) fn can_bring(self, (place, stack): &Pile, to: ContainerId) -> bool {
        *place == ObjectId::from(to)
            || self.spot_of(*place).is_none_or(|from| {
                self.robots.joins(self.store, [from, self.spot(to)], Some(stack))
            })
    }

    /// Whether a craft may use it up. A bag with something in it is more than an ingredient.
    fn is_material(self, stack: &Stack) -> bool {
        let inside = stack.contents().and_then(|id| self.store.containers.get(id));
        stack.robot().is_none() && inside.is_none_or(|inside| inside.slots.is_empty())
    }

    /// The kinds in a container that are of these items, each with all that there is of it.
    fn kinds_in(self, id: ContainerId, items: &[ItemId]) -> Kinds {
        let (slots, mut kinds) = (&self.store.containers[id].slots, Kinds::new());
        let mut add = |stack: Stack| {
            if self.is_material(&stack) {
                add_kind(&mut kinds, stack);
            }
        };
        if let [item] = items {
            let any = Selection::of(*item, 1);
            slots.matching(&self.store.world.content, &any).for_each(|(_, stack)| add(stack));
        } else {
            let stacks = slots.iter().map(|(_, stack)| stack);
            stacks.filter(|stack| items.binary_search(&stack.item).is_ok()).for_each(add);
        }
        kinds
    }

    /// What nobody has reserved of these items in a container.
    fn unreserved_in(self, id: ContainerId, items: &[ItemId], found: &mut Vec<Pile>) {
        for kind in self.kinds_in(id, items) {
            let count = kind.count.saturating_sub(self.store.reserved.count(id, &kind));
            found.push((id.into(), kind.with_count(count)));
        }
    }
}

impl Crew<'_> {
    /// Whether robots could bring a pile to the request's container or to any of its benches.
    pub fn can_use(&self, to: ContainerId, pile: &Pile) -> bool {
        let mut inputs = self.members.iter().filter_map(|member| member.input);
        self.scope.is_none_or(|scope| !scope.has_robots)
            || self.yard.can_bring(pile, to)
            || inputs.any(|input| self.yard.can_bring(pile, input))
    }
}

impl RequestState {
    /// All that it may reserve of some items, which are in order. The best comes first.
    pub(super) fn stock(&self, crew: &Crew<'_>, items: &[ItemId]) -> Vec<Pile> {
        let mut found = Vec::new();
        match crew.scope {
            Some(scope) => {
                self.stored(crew.yard, scope, items, &mut found);
                self.loose(crew.yard, scope, items, &mut found);
            }
            None => self.at_hand(crew.yard, items, &mut found),
        }
        self.keep_usable(crew, &mut found);
        found
    }

    /// Those of other requests' lots that would be its stock, were they free.
    pub(super) fn could_take(&self, yard: Yard<'_>, mut lots: Vec<Pile>) -> Vec<Pile> {
        let (scope, sources) = (yard.scope(self), self.sources(yard));
        let is_near = |place: ObjectId| match scope {
            Some(scope) => yard.spot_of(place).is_some_and(|spot| scope.includes(spot)),
            None => place.typed().is_some_and(|id| sources.contains(&id) && !self.spares(yard, id)),
        };
        lots.retain(|(place, stack)| {
            // A request that has yet to take stock may still list what has gone, or a place that has.
            let is_there =
                yard.store.reserved.count(*place, stack) <= yard.store.count_at(*place, stack);
            is_there && self.ingredients.binary_search(&stack.item).is_ok() && is_near(*place)
        });
        if !lots.is_empty() {
            self.keep_usable(&Crew::of(yard, self), &mut lots);
        }
        lots
    }

    fn keep_usable(&self, crew: &Crew<'_>, piles: &mut Vec<Pile>) {
        piles.retain(|pile| {
            let is_usable = |to| crew.yard.store.may_haul(&pile.1) && crew.can_use(to, pile);
            // A lot that may not lie there would be dropped and reserved again without end.
            pile.1.count > 0 && self.may_lie(crew.yard, pile.0) && self.base().is_none_or(is_usable)
        });
    }

    /// The containers that its actor takes from, some of them twice.
    fn sources(&self, yard: Yard<'_>) -> Vec<ContainerId> {
        let (store, Some(actor)) = (yard.store, self.actor) else { return Vec::new() };
        let mut sources = self.from.clone();
        if sources.is_empty() {
            sources.extend(store.world.main_container(actor).ok());
            sources.extend(store.world.directory.of(actor).parts.iter().map(|(_, part)| *part));
        }
        if let Some(radius) = self.within {
            sources.extend(yard.crafting.near_actor(store, actor, radius));
        }
        sources
    }

    /// What is worn is not melted down unasked.
    fn spares(&self, yard: Yard<'_>, id: ContainerId) -> bool {
        !yard.store.containers[id].spec.equip.is_empty() && !self.from.contains(&id)
    }

    fn at_hand(&self, yard: Yard<'_>, items: &[ItemId], found: &mut Vec<Pile>) {
        let (content, sources) = (&yard.store.world.content, self.sources(yard));
        let is_tool = |item: &ItemId| {
            let mut tools = content.recipes_using(*item).flat_map(|recipe| &recipe.tools);
            tools.any(|tool| tool.selection.includes(*item))
        };
        for (place, &id) in sources.iter().enumerate() {
            if sources[..place].contains(&id) || !self.may_lie(yard, id.into()) {
                continue;
            }
            // A tool in the hand is there to be used.
            if self.spares(yard, id) {
                let tools = Vec::from_iter(items.iter().copied().filter(is_tool));
                yard.unreserved_in(id, &tools, found);
            } else {
                yard.unreserved_in(id, items, found);
            }
        }
    }

    /// What providers and storage can spare and served inputs would lend, nearest first.
    fn stored(&self, yard: Yard<'_>, scope: Scope, items: &[ItemId], found: &mut Vec<Pile>) {
        let (store, logistics) = (yard.store, &yard.robots.logistics);
        let mut holders = Vec::new();
        if logistics.is_active() {
            let indexes =
                items.iter().flat_map(|item| [logistics.sources(*item), logistics.lenders(*item)]);
            for index in indexes.flatten() {
                index.each(scope.area, |entry| holders.push(entry.value.0.id));
            }
        } else {
            store.depots.each(scope.area, |entry| holders.push(entry.value.id));
        }
        holders.order_by_key(|id| {
            let container = &store.containers[*id];
            (scope.area.centre.squared(container.at), container.born)
        });
        holders.dedup();
        let own = self.own_containers(yard);
        for id in
            holders.into_iter().filter(|id| scope.includes(yard.spot(*id)) && !own.contains(id))
        {
            for kind in yard.kinds_in(id, items) {
                let count = logistics.reservable(store, id, scope.team, &kind).min(kind.count);
                found.push((id.into(), kind.with_count(count)));
            }
        }
    }

    /// The inputs and outputs of the benches that have worked for it, but for those that are
    /// stores in their own right.
    fn own_containers(&self, yard: Yard<'_>) -> Vec<ContainerId> {
        let mut own = Vec::new();
        for member in self.stints.iter().filter_map(|stint| yard.member(stint.bench)) {
            for id in member.input.into_iter().chain(member.output) {
                let is_part = yard.store.containers[id].owner == Some(member.id.into());
                if is_part && Some(id) != self.to && !own.contains(&id) {
                    own.push(id);
                }
            }
        }
        own
    }

    /// What is on the ground, in cargo or in its own benches: where its own items would stray to.
    fn loose(&self, yard: Yard<'_>, scope: Scope, items: &[ItemId], found: &mut Vec<Pile>) {
        let (store, centre) = (yard.store, scope.area.centre);
        let mut lying = Vec::new();
        for pile in items.iter().filter_map(|item| store.piles.of(*item)) {
            pile.each(scope.area, |entry| lying.push(entry.value.id));
        }
        lying.order_by_key(|id| (centre.squared(store.ground[*id].at), store.ground[*id].born));
        for id in lying {
            let ground = &store.ground[id];
            if !ground.forbidden && scope.team.sees(ground.team) && yard.is_material(&ground.stack)
            {
                let count = store.unreserved(id.into(), &ground.stack);
                found.push((id.into(), ground.stack.with_count(count)));
            }
        }
        for (_, robot) in yard.robots.all.iter() {
            if robot.is_loaded(store)
                && robot.is_able()
                && robot.area().contains(centre)
                && scope.includes((robot.at(store), robot.team))
            {
                yard.unreserved_in(robot.cargo, items, found);
            }
        }
        for id in self.own_containers(yard) {
            yard.unreserved_in(id, items, found);
        }
    }

    /// Whether a lot in that place is still of any use to it.
    fn may_lie(&self, yard: Yard<'_>, place: ObjectId) -> bool {
        let store = yard.store;
        if let Some(actor) = self.actor {
            let space = store.world.actors.get(actor).map(|actor| actor.at.space);
            let is_near = |id| store.open(id).is_ok() && Some(store.position(id).space) == space;
            return place.typed().is_some_and(is_near);
        }
        if let Some(robot) = yard.carrier(place) {
            return yard.robots.all.get(robot).is_some_and(|robot| robot.is_able());
        }
        let space = self.to.and_then(|to| store.containers.get(to)).map(|to| to.at.space);
        let is_open = match place
            .typed::<ContainerId>()
            .and_then(|id| crate::logistics::End::of(store, id))
        {
            Some(end) => {
                end.is_source()
                    || yard.robots.logistics.is_served(end.depot.id)
                    || self.watched.contains(&place)
                    || store.containers[end.depot.id].owner.map(ObjectId::kind)
                        == Some(ObjectKind::Bench)
            }
            None => {
                place.typed().and_then(|id| store.ground.get(id)).is_some_and(|it| !it.forbidden)
            }
        };
        is_open && yard.spot_of(place).map(|(at, _)| at.space) == space
    }

    /// Takes account of what its crafts have done and of what it has lost, and makes up for the
    /// losses if it can do so without another plan.
    pub(super) fn take_stock(&mut self, works: &mut Works<'_>) {
        self.count_parts(works);
        if self.drop_lost_lots(works) {
            self.is_resigned = false;
        }
        if self.is_stale || self.to.is_some_and(|to| !works.store.containers.contains(to)) {
            return;
        }
        let lots = works.store.reserved.of(self.id);
        let mut ledger = Ledger::of(self, &lots);
        if ledger.rows.iter().any(|row| row.free < 0) {
            self.drop_stints();
            ledger = Ledger::of(self, &lots);
        }
        for row in &ledger.rows {
            let awaited = self.missing.iter().filter(|kind| kind.item == row.item);
            let lost = awaited.fold(row.short(), |lost, kind| lost.saturating_sub(kind.count));
            if lost > 0 && !self.replace(works, Stack::plain(row.item, lost)) && !self.is_resigned {
                self.is_stale = true;
            }
        }
        if self.has_news {
            self.gather_missing(works);
        }
    }

    pub(super) fn count_parts(&mut self, works: &mut Works<'_>) {
        for mut part in std::mem::take(&mut self.parts) {
            let Some(job) = works.crafting.jobs.get(part.job) else { continue };
            let step = &mut self.steps[part.step];
            step.done = (step.done + job.done.saturating_sub(part.counted)).min(step.times);
            (part.counted, part.left) = (job.done, job.left());
            if job.has_ended() {
                works.crafting.forget(works.store, part.job);
            } else {
                self.parts.push(part);
            }
        }
    }

    /// Where there is too little for all, the oldest request keeps its share. Says if any was lost.
    fn drop_lost_lots(&self, works: &mut Works<'_>) -> bool {
        let mut has_lost = false;
        for (place, lot) in works.store.reserved.of(self.id) {
            let yard = works.yard();
            let mut there =
                if self.may_lie(yard, place) { yard.store.count_at(place, &lot) } else { 0 };
            for other in
                yard.store.reserved.at(place).iter().filter(|it| it.stack.stacks_with(&lot))
            {
                if yard.crafting.jobs.get(other.job).is_some_and(|job| job.born < self.born) {
                    there = there.saturating_sub(other.stack.count);
                }
            }
            if there < lot.count {
                works.store.release(self.id, place, &lot.with_count(lot.count - there));
                has_lost = true;
            }
        }
        has_lost
    }

    /// Reserves other items in place of lost ones, and says whether there were enough.
    fn replace(&self, works: &mut Works<'_>, lost: Stack) -> bool {
        let (yard, mut piles) = (works.yard(), Vec::new());
        let (crew, content) = (Crew::of(yard, self), &yard.store.world.content);
        if let Some(scope) = crew.scope {
            // A robot puts a load down wherever it happens to be.
            let area = Area { radius: u32::MAX, ..scope.area };
            self.loose(yard, Scope { area, ..scope }, &[lost.item], &mut piles);
            self.keep_usable(&crew, &mut piles);
        }
        let strays = Kinds::from_iter(piles.iter().map(|(_, stack)| stack.clone()));
        if count_alike(&strays, &lost) < lost.count {
            let stock = self.stock(&crew, &[lost.item]).into_iter();
            let is_new = |(place, stack): &Pile| {
                self.goal_of(content, stack).is_none()
                    && piles.iter().all(|(other, _)| other != place)
            };
            let more = Vec::from_iter(stock.filter(is_new));
            piles.extend(more);
        }
        self.reserve(works, piles, lost.count) == lost.count
    }

    /// Reserves what has appeared of the items that it waits for.
    fn gather_missing(&mut self, works: &mut Works<'_>) {
        for place in 0..self.missing.len() {
            let (yard, kind) = (works.yard(), self.missing[place].clone());
            if self.goal_of(&yard.store.world.content, &kind).is_none() {
                let mut piles = self.stock(&Crew::of(yard, self), &[kind.item]);
                piles.retain(|(_, stack)| stack.stacks_with(&kind));
                self.missing[place].count -= self.reserve(works, piles, kind.count);
            }
        }
        self.missing.retain(|kind| kind.count > 0);
        self.has_news = !self.missing.is_empty();
    }

    /// Reserves up to `most` of the piles, and says how many.
    fn reserve(&self, works: &mut Works<'_>, piles: Vec<Pile>, most: u64) -> u64 {
        let mut left = most;
        for (place, stack) in piles {
            let count = stack.count.min(left);
            works.store.reserve(self.id, place, &stack.with_count(count));
            left -= count;
        }
        most - left
    }

    /// Frees by-products and leftovers, as far as no step that is still to run could take them.
    pub(super) fn free_surplus(&self, works: &mut Works<'_>, ledger: &Ledger) {
        let content = works.store.world.content.clone();
        // The ledger counts by item, and knows nothing of wear or data.
        let is_particular = |item| {
            self.steps.iter().filter(|step| !step.is_finished()).any(|step| {
                step.picks.iter().any(|pick| {
                    let line = self.line(&content, step, pick);
                    line.includes(item) && (pick.is_tool || !line.is_by_item())
                })
            })
        };
        for row in ledger.rows.iter().filter(|row| row.free > row.taken && !is_particular(row.item))
        {
            let mut surplus = narrow(row.free - row.taken);
            let mut lots = works.store.reserved.of(self.id);
            lots.retain(|(_, lot)| lot.item == row.item);
            // What is at an input already is the last to be given up.
            lots.order_by_key(|(place, _)| {
                self.called.iter().any(|id| ObjectId::from(*id) == *place)
            });
            for (place, lot) in lots {
                let count = works.robots.unfetched(works.store, self.id, place, &lot).min(surplus);
                if count > 0 && works.yard().carrier(place).is_none() {
                    works.store.release(self.id, place, &lot.with_count(count));
                    surplus -= count;
                }
            }
        }
    }
}
