//! Who crafts and where: what is in sight from there, and who may craft at all.

use smallvec::SmallVec;

use super::{BenchState, Craft, CraftContext, Crafting};
use crate::base::{
    ActorId, BenchId, Cause, ContainerId, Error, Fixed, Handle, Name, NameKind, ObjectId,
    ObjectKind, Order, Position, Ref, Result, Team, length_from_f64,
};
use crate::content::def::Role;
use crate::content::{Content, Recipe, RecipeId};
use crate::inventory::{ContainerState, Store};
use crate::world::{Area, CooldownKey};

/// It has a crafter, a bench or both.
#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub recipe: RecipeId,
    pub crafter: Option<ActorId>,
    pub bench: Option<BenchId>,
    pub station: Option<Name>,
}

impl Site {
    /// The bench, then the crafter.
    pub fn owners(&self) -> impl Iterator<Item = ObjectId> + use<> {
        self.bench.map(ObjectId::from).into_iter().chain(self.crafter.map(ObjectId::from))
    }
}

pub(super) type Sources = SmallVec<[ContainerId; 2]>;

/// A site whose crafter and bench exist, with all that can be read from it.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub crafting: &'a Crafting,
    pub store: &'a Store,
    pub site: &'a Site,
}

impl Crafting {
    pub(super) fn scene<'a>(&'a self, store: &'a Store, site: &'a Site) -> Scene<'a> {
        Scene { crafting: self, store, site }
    }

    /// Looks up the request's crafter and bench.
    pub(super) fn site(
        &self,
        store: &Store,
        crafter: Option<ActorId>,
        request: &Craft,
        recipe: RecipeId,
    ) -> Result<Site> {
        let actor = crafter.map(|id| store.world.actors.find(id)).transpose()?;
        let team = actor.map(|actor| actor.team);
        let bench = request.bench.as_ref().map(|bench| self.find_bench(store, bench, team));
        let (bench, mut station) = (bench.transpose()?, request.station.clone());
        match (bench, actor) {
            (None, None) => return Err(Error::invalid("a craft needs an actor or a bench")),
            (Some(id), Some(actor)) if self.benches[id].at.space != actor.at.space => {
                let what = store.world.directory.label(id);
                return Err(Cause::OutOfReach { what, distance: None }.into());
            }
            _ => {}
        }
        if let Some(tag) = bench.and_then(|id| self.benches[id].station.as_ref()) {
            if station.as_ref().is_some_and(|asked| asked != tag) {
                let refusal =
                    Error::from(Cause::WrongStation { needs: vec![tag.clone()], station });
                return Err(refusal.worded(format!("the bench's station is {tag}")));
            }
            station = Some(tag.clone());
        }
        Ok(Site { recipe, crafter, bench, station })
    }

    fn find_bench(
        &self,
        store: &Store,
        bench: &Ref<BenchId>,
        team: Option<Team>,
    ) -> Result<BenchId> {
        let name = match bench {
            Ref::Id(id) => return self.benches.find(*id).map(|_| *id),
            Ref::Name(name) => name,
        };
        let directory = &store.world.directory;
        let visible = |id: &BenchId| team.is_none_or(|team| team.sees(self.benches[*id].team));
        directory.get(name).filter(visible).ok_or_else(|| {
            let known = directory.named(ObjectKind::Bench);
            let known = known.filter(|(_, id)| visible(&BenchId::wrap(*id)));
            Error::unknown(NameKind::Bench, name, known.map(|(name, _)| name.as_str()))
        })
    }
}

/// The container that a reference means to `owner`, which is of `team` and works `at` a place.
pub(crate) fn find_container(
    store: &Store,
    reference: &Ref<ContainerId>,
    owner: ObjectId,
    team: Team,
    at: Position,
) -> Result<ContainerId> {
    look_up(store, reference, (owner, team, at), Miss::Explained)
}

/// What is said of a name that means no container.
#[derive(Clone, Copy)]
pub(super) enum Miss {
    /// The error names the nearest name, which takes a look at every name in the world.
    Explained,
    /// Nobody will read the error.
    Unread,
}

pub(super) fn look_up(
    store: &Store,
    reference: &Ref<ContainerId>,
    (owner, team, at): (ObjectId, Team, Position),
    miss: Miss,
) -> Result<ContainerId> {
    let visible = |id| {
        let container: &ContainerState = &store.containers[id];
        team.sees(container.team) && container.at.space == at.space
    };
    let id = match reference {
        Ref::Id(id) => store.containers.find(*id).map(|_| *id)?,
        // Most name one of the owner's own, and need not be parsed.
        Ref::Name(name) => match (store.world.directory.folded_part(owner, name), miss) {
            (Some(own), _) => own,
            (None, Miss::Explained) => store.find_container(name, Some(owner), &visible)?,
            (None, Miss::Unread) => store.known_container(name, Some(owner), &visible)?,
        },
    };
    in_reach(store, id, at)
}

#[inline]
pub(super) fn in_reach(store: &Store, id: ContainerId, at: Position) -> Result<ContainerId> {
    match store.containers.get(id) {
        Some(container) if !container.is_item() && container.at.space == at.space => Ok(id),
        _ => check_reach(store, id, at),
    }
}

fn check_reach(store: &Store, id: ContainerId, at: Position) -> Result<ContainerId> {
    store.open(id)?;
    if store.position(id).space != at.space {
        return Err(Cause::OutOfReach { what: store.label(id), distance: None }.into());
    }
    Ok(id)
}

impl<'a> Scene<'a> {
    pub fn content(&self) -> &'a Content {
        &self.store.world.content
    }

    pub fn recipe(&self) -> &'a Recipe {
        &self.content()[self.site.recipe]
    }

    pub fn bench(&self) -> Option<&'a BenchState> {
        self.crafting.benches.get(self.site.bench?)
    }

    pub fn context(&self) -> CraftContext<'a> {
        CraftContext { world: &self.store.world, site: self.site }
    }

    /// Where the work is done: at the bench, else the crafter.
    pub fn at(&self) -> Position {
        let crafter = || Some(self.store.world.actors.get(self.site.crafter?)?.at);
        self.bench().map(|bench| bench.at).or_else(crafter).unwrap_or_default()
    }

    /// The crafter's team, else the bench's.
    fn team(&self) -> Team {
        let crafter = self.site.crafter.map(|id| self.store.world.actors[id].team);
        crafter.or(self.bench().map(|bench| bench.team)).unwrap_or(Team::NONE)
    }

    pub fn owner_label(&self) -> Name {
        self.site.owners().last().map(|id| self.store.world.directory.label(id)).unwrap_or_default()
    }

    /// A container that the request or a route names.
    pub fn find(&self, reference: &Ref<ContainerId>) -> Result<ContainerId> {
        match self.site.owners().last() {
            Some(owner) => find_container(self.store, reference, owner, self.team(), self.at()),
            None => self.store.resolve(reference),
        }
    }

    /// A container that the bench names.
    pub fn find_link(&self, link: &Ref<ContainerId>) -> Result<ContainerId> {
        match self.site.bench.zip(self.bench()) {
            Some((id, bench)) => bench.find(self.store, id, link),
            None => self.find(link),
        }
    }

    /// The crafter's main container, which stands in for the bench's `link`.
    pub fn main(&self, link: &str) -> Result<ContainerId> {
        match self.site.crafter {
            Some(id) => in_reach(self.store, self.store.world.main_container(id)?, self.at()),
            None => Err(Error::unknown(NameKind::Container, link, []).worded(format!(
                "{} has no `{link}` container, and there is no crafter",
                self.owner_label()
            ))),
        }
    }

    pub fn check_station(&self) -> Result<()> {
        if let Some((id, bench)) = self.site.bench.zip(self.bench()) {
            bench.check_alive(self.store, id)?;
        }
        let (needs, station) = (&self.recipe().stations, &self.site.station);
        if needs.is_empty() || station.as_ref().is_some_and(|tag| needs.contains(tag)) {
            return Ok(());
        }
        Err(Cause::WrongStation { needs: needs.clone(), station: station.clone() }.into())
    }

    /// Refuses what a bench can never make by itself, since it has no level and no wallet.
    pub fn check_needs_no_crafter(&self) -> Result<()> {
        let wanted = self.recipe().level;
        if wanted > 0 {
            let wording = format!("it needs level {wanted}, and a stock order has no crafter");
            return Err(Error::from(Cause::LevelTooLow { wanted, level: 0 }).worded(wording));
        }
        if self.recipe().cost.is_empty() {
            return Ok(());
        }
        // A modifier may waive the price. While one fails, the price is not known.
        let cost = self.terms().map(|terms| terms.cost).unwrap_or_default();
        let Some((currency, wanted)) = cost.into_iter().next() else { return Ok(()) };
        let wording = format!("it costs {wanted} {currency}, and a stock order has nobody to pay");
        Err(Error::from(Cause::CannotAfford { currency, wanted, available: 0 }).worded(wording))
    }

    /// The checks that hold for any count: station, level, learning and cooldown.
    pub fn admit(&self) -> Result<()> {
        self.check_station()?;
        let (world, recipe) = (&self.store.world, self.recipe());
        let level = self.site.crafter.map_or(0, |id| world.actors[id].level);
        if level < recipe.level {
            return Err(Cause::LevelTooLow { wanted: recipe.level, level }.into());
        }
        if recipe.locked && !self.perks().any(|perks| perks.learned.contains(&recipe.name)) {
            return Err(Cause::NotLearned { recipe: recipe.name.clone() }.into());
        }
        self.site.crafter.map_or(Ok(()), |id| {
            world.check_cooldown(id, &CooldownKey::Recipe(recipe.name.clone()))
        })
    }

    /// The containers that inputs and tools come from, in order and each once.
    pub(super) fn sources(&self, request: &Craft) -> Result<Sources> {
        let mut sources = Sources::new();
        for reference in &request.from {
            let id = self.find(reference)?;
            if !sources.contains(&id) {
                sources.push(id);
            }
        }
        let recipe = self.recipe();
        if request.from.is_empty() && !(recipe.inputs.is_empty() && recipe.tools.is_empty()) {
            match self.bench().and_then(|bench| bench.input.as_ref()) {
                Some(input) => sources.push(self.find_link(input)?),
                None if request.within.is_some() => sources.extend(self.main("input").ok()),
                None => sources.push(self.main("input")?),
            }
        }
        if let Some(distance) = request.within {
            Fixed::argument(distance, "`within`")?;
            let mut near = self.near(length_from_f64(distance));
            near.retain(|id| !sources.contains(id));
            sources.extend(near);
        }
        Ok(sources)
    }

    /// The containers around that anyone may take from, nearest first.
    pub(super) fn near(&self, radius: u32) -> Vec<ContainerId> {
        let (centre, team, mut near) = (self.at(), self.team(), Vec::new());
        self.store.depots.each(Area { centre, radius }, |entry| {
            let depot = entry.value;
            let owner = self.store.containers[depot.id].owner.map(ObjectId::kind);
            if depot.role != Role::Private
                && team.sees(depot.team)
                && owner != Some(ObjectKind::Actor)
            {
                near.push((centre.squared(entry.position(centre.space)), entry.born, depot.id));
            }
        });
        near.order();
        near.into_iter().map(|(.., id)| id).collect()
    }
}
