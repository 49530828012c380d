//! Who can work for a request: the benches of its base, or its actor.

use super::Yard;
use super::state::{RequestState, Step, count_for};
use crate::base::{
    BenchId, Cause, ContainerId, Error, Fixed, Order, Position, Ref, Result, Stack, Team,
};
use crate::content::{Recipe, RecipeId};
use crate::crafting::{Site, Terms};
use crate::inventory::{Forecast, Store};
use crate::logistics::{Kinds, add_kind, count_alike};
use crate::world::Area;

/// A place, and the team that it belongs to.
pub(super) type Spot = (Position, Team);

/// The part of the world that a base request may use.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub area: Area,
    pub team: Team,
    /// Whether any robot serves the container. Until one does, robots' reach narrows nothing.
    pub has_robots: bool,
}

impl Scope {
    pub fn centre(self) -> Spot {
        (self.area.centre, self.team)
    }

    pub fn includes(self, (at, team): Spot) -> bool {
        self.area.contains(at) && self.team.sees(team)
    }
}

/// A bench of the base, with the containers that robots would serve.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub id: BenchId,
    pub input: Option<ContainerId>,
    pub output: Option<ContainerId>,
}

pub(super) struct Crew<'a> {
    pub yard: Yard<'a>,
    request: &'a RequestState,
    /// None for an actor's request.
    pub scope: Option<Scope>,
    /// Oldest first.
    pub members: Vec<Member>,
}

impl Yard<'_> {
    pub(super) fn spot(self, id: ContainerId) -> Spot {
        (self.store.containers[id].at, self.store.containers[id].team)
    }

    pub(super) fn scope(self, request: &RequestState) -> Option<Scope> {
        let (centre, team) = self.spot(request.base()?);
        Some(Scope {
            area: Area { centre, radius: request.within.unwrap_or(u32::MAX) },
            team,
            has_robots: self.robots.joins(self.store, [(centre, team); 2], None),
        })
    }

    /// The container behind one of a bench's links, if robots know of it.
    pub(super) fn linked(
        self,
        id: BenchId,
        link: &Option<Ref<ContainerId>>,
    ) -> Option<ContainerId> {
        let found = self.crafting.benches[id].linked(self.store, id, link.as_ref()?)?;
        self.store.depot(found).map(|_| found)
    }

    pub(super) fn member(self, id: BenchId) -> Option<Member> {
        let bench = self.crafting.benches.get(id)?;
        Some(Member {
            id,
            input: self.linked(id, &bench.input),
            output: self.linked(id, &bench.output),
        })
    }

    pub(super) fn site(
        self,
        request: &RequestState,
        recipe: RecipeId,
        bench: Option<BenchId>,
    ) -> Site {
        let station = match bench {
            Some(bench) => self.crafting.benches[bench].station.clone(),
            None => request.station.clone(),
        };
        Site { recipe, crafter: request.actor, bench, station }
    }
}

/// All that robots could take out of a container, kind by kind.
pub(super) fn movable(store: &Store, id: ContainerId) -> Kinds {
    let mut kinds = Kinds::new();
    for (_, stack) in store.containers[id].slots.iter().filter(|(_, stack)| store.may_haul(stack)) {
        add_kind(&mut kinds, stack);
    }
    kinds
}

/// Whether a container could hold some stacks, once robots had emptied it.
pub(super) fn could_hold(store: &Store, id: ContainerId, stacks: &[Stack]) -> bool {
    let mut stacks = Kinds::from(stacks);
    store.hardest_first(id, &mut stacks);
    store.would_fit(id, &[], &stacks) || store.would_fit(id, &movable(store, id), &stacks)
}

/// The slots that a stack takes up, and its weight.
pub(super) fn bulk(store: &Store, stack: &Stack) -> [u64; 2] {
    [stack.count.div_ceil(store.world.content[stack.item].stack.into()), store.weight_of(stack)]
}

/// Why stacks do not enter a container as it is.
pub(super) fn no_room(store: &Store, id: ContainerId, stacks: &[Stack]) -> Error {
    let coming = Vec::from_iter(stacks.iter().map(|stack| (id, stack.clone())));
    let forecast = Forecast { store, leaving: &[], coming: &coming };
    let refusal = forecast.rules(id).iter().find_map(|rule| forecast.check(id, *rule).err());
    refusal.unwrap_or_else(|| {
        let item = stacks.first().map(|stack| store.world.content[stack.item].name.clone());
        let (container, item) = (store.label(id), item.unwrap_or_default());
        Cause::NoSpace { container, item, wanted: 1, available: 0 }.into()
    })
}

/// The plain stacks that so many units of a step need at hand.
pub(super) fn stacks_for(step: &Step, units: u64) -> Kinds {
    let mut kinds = Kinds::new();
    for pick in &step.picks {
        add_kind(&mut kinds, Stack::plain(pick.item, count_for(pick, units)));
    }
    kinds
}

impl<'a> Crew<'a> {
    pub fn of(yard: Yard<'a>, request: &'a RequestState) -> Self {
        let (scope, mut members) = (yard.scope(request), Vec::new());
        if let Some(scope) = scope {
            let is_served = |id: ContainerId| {
                let ends = [yard.spot(id), scope.centre()];
                scope.team.sees(ends[0].1)
                    && (!scope.has_robots || yard.robots.joins(yard.store, ends, None))
            };
            let benches = yard.crafting.benches.iter();
            let near = benches.filter(|(_, bench)| scope.includes((bench.at, bench.team)));
            members.extend(near.filter_map(|(id, _)| yard.member(id)));
            members.retain(|member| member.input.into_iter().chain(member.output).all(is_served));
            members.order_by_key(|member| yard.crafting.benches[member.id].born);
        }
        Self { yard, request, scope, members }
    }

    /// The benches whose station a recipe can be made at.
    fn candidates(&self, recipe: &'a Recipe) -> impl Iterator<Item = Member> {
        self.members.iter().copied().filter(move |member| {
            let station = self.yard.crafting.benches[member.id].station.as_ref();
            recipe.stations.is_empty() || station.is_some_and(|tag| recipe.stations.contains(tag))
        })
    }

    /// The terms on which a bench would make a unit that takes these stacks.
    fn terms_at(&self, member: Member, recipe: &Recipe, unit: &[Stack]) -> Result<Terms> {
        let Yard { store, crafting, .. } = self.yard;
        let content = &store.world.content;
        let terms =
            crafting.terms_at(store, &self.yard.site(self.request, recipe.id, Some(member.id)))?;
        let mut goods = Kinds::new();
        for output in &recipe.outputs {
            let count =
                output.count().saturating_mul(terms.output.magnitude().div_ceil(Fixed::SCALE));
            for stack in output.selection.samples(content) {
                add_kind(&mut goods, stack.with_count(count));
            }
        }
        for taken in
            unit.iter().filter(|it| recipe.inputs.iter().any(|line| line.includes(it.item)))
        {
            if let Some(left) = content[taken.item].remainder {
                add_kind(&mut goods, Stack::plain(left, taken.count));
            }
        }
        for (container, stacks) in [(member.input, unit), (member.output, &goods[..])] {
            match container {
                _ if stacks.is_empty() => {}
                Some(id) if could_hold(store, id, stacks) => {}
                Some(id) => return Err(no_room(store, id, stacks)),
                None => {
                    let why = "lacks an input or an output that robots can serve";
                    let object = store.world.directory.label(member.id);
                    return Err(Cause::WrongState { object, why }.into());
                }
            }
        }
        Ok(terms)
    }

    /// A unit of the items that are least by one measure of [`bulk`], and that an input accepts.
    fn least_unit(&self, member: Member, recipe: &Recipe, by: usize) -> Result<Kinds> {
        let (store, mut unit) = (self.yard.store, Kinds::new());
        let content = &store.world.content;
        // A choice comes last, since it may top up a stack that another line begins.
        let mut lines = Vec::from_iter(recipe.lines());
        lines.order_by_key(|line| line.items().len());
        for line in lines {
            let is_accepted = |stack: &Stack| {
                member.input.is_none_or(|id| store.containers[id].spec.accepts(content, stack))
            };
            let haulable = line.samples(content).filter(|stack| store.may_haul(stack));
            let rank = |stack: &Stack| {
                let there = count_alike(&unit, stack);
                let bulk_of = |count| bulk(store, &stack.with_count(count))[by];
                let more = bulk_of(there.saturating_add(stack.count)) - bulk_of(there);
                (!is_accepted(stack), more, content[stack.item].remainder.is_some())
            };
            let Some(stack) = haulable.min_by_key(rank) else {
                let why = "is not hauled by robots";
                return Err(Cause::WrongState { object: line.label(content), why }.into());
            };
            add_kind(&mut unit, stack);
        }
        Ok(unit)
    }

    /// The terms of each that could make a recipe, or why one could not.
    pub fn offers(&self, recipe: &'a Recipe) -> impl Iterator<Item = Result<Terms>> {
        let Yard { store, crafting, .. } = self.yard;
        let by_hand = self
            .request
            .actor
            .map(|_| crafting.terms_at(store, &self.yard.site(self.request, recipe.id, None)));
        let at_benches = self.candidates(recipe).map(move |member| {
            let with_least =
                |by| self.terms_at(member, recipe, &self.least_unit(member, recipe, by)?);
            with_least(0).or_else(|_| with_least(1))
        });
        by_hand.into_iter().chain(at_benches)
    }

    /// The benches that can run a step, and its terms. There are none of those if nobody can.
    pub fn for_step(&self, step: &Step) -> (Vec<BenchId>, Option<Terms>) {
        let Some(recipe) = step.recipe.map(|id| &self.yard.store.world.content[id]) else {
            return (Vec::new(), Some(Terms::default()));
        };
        let gives_enough = |terms: &Terms| terms.output >= step.factor;
        if self.request.actor.is_some() {
            return (Vec::new(), self.offers(recipe).flatten().find(gives_enough));
        }
        let (unit, mut benches, mut first) = (stacks_for(step, 1), Vec::new(), None);
        for member in self.candidates(recipe) {
            if let Some(terms) = self.terms_at(member, recipe, &unit).ok().filter(gives_enough) {
                benches.push(member.id);
                first.get_or_insert(terms);
                // Each bench would keep a fraction back.
                if step.is_fractional() {
                    break;
                }
            }
        }
        (benches, first)
    }

    /// Why nobody can make a recipe, if that is so.
    pub fn objection(&self, recipe: &'a Recipe) -> Option<Error> {
        let mut first = None;
        for offer in self.offers(recipe) {
            first.get_or_insert(offer.err()?);
        }
        Some(first.unwrap_or_else(|| {
            let needs = recipe.stations.clone();
            let stations = Vec::from_iter(needs.iter().map(|tag| tag.as_str())).join(" or ");
            let wording = match needs.is_empty() {
                true => "there is no bench".into(),
                false => format!("no bench there has the station {stations}"),
            };
            Error::from(Cause::WrongStation { needs, station: None }).worded(wording)
        }))
    }
}
