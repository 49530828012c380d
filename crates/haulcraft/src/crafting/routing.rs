//! Route tables, and the choice of the container that an output goes to.

use std::borrow::Cow;

use super::{Crafting, Scene};
use crate::base::{ActorId, ContainerId, Error, ErrorCode, ItemId, Name, Ref, Result, SortedMap};
use crate::content::def::Route;
use crate::inventory::Store;
use crate::world::{Change, EventKind, Topic};

/// Containers by station, item and recipe. A blank item or recipe stands for any.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RouteTable(SortedMap<Name, SortedMap<Name, SortedMap<Name, Name>>>);

impl RouteTable {
    pub fn of(rows: &[Route]) -> Self {
        let mut table = Self::default();
        for row in rows.iter() {
            table.set(row);
        }
        table
    }

    /// Adds or replaces a row. A blank container removes it, and a blank station does nothing.
    pub fn set(&mut self, row: &Route) {
        let [station, item, recipe, container] =
            [&row.station, &row.item, &row.recipe, &row.container]
                .map(|name| name.clone().unwrap_or_default());
        if station.is_empty() {
            return;
        }
        let items = self.0.entry(station.clone()).or_default();
        let recipes = items.entry(item.clone()).or_default();
        match container.is_empty() {
            true => recipes.remove(&recipe),
            false => recipes.insert(recipe, container),
        };
        if recipes.is_empty() {
            items.remove(&item);
        }
        if items.is_empty() {
            self.0.remove(&station);
        }
    }

    /// The container of the row that is for exactly what `row` is for.
    fn get(&self, row: &Route) -> Option<&Name> {
        let [station, item, recipe] =
            [&row.station, &row.item, &row.recipe].map(|name| name.as_deref().unwrap_or(""));
        self.0.get(station)?.get(item)?.get(recipe)
    }

    /// The rows that, set on `base`, give this table.
    pub fn changes_from(&self, base: &Self) -> Vec<Route> {
        let removed = base.rows().filter(|row| self.get(row).is_none());
        let set = self.rows().filter(|row| base.get(row) != row.container.as_ref());
        removed.map(|row| Route { container: None, ..row }).chain(set).collect()
    }

    /// The most specific row's container.
    fn answer(&self, station: &str, item: &str, recipe: &str) -> Option<&Name> {
        let items = self.0.get(station)?;
        let mut rows = [item, ""].into_iter().filter_map(|item| items.get(item));
        rows.find_map(|recipes| recipes.get(recipe).or_else(|| recipes.get("")))
    }

    /// By station, then item, then recipe.
    pub fn rows(&self) -> impl Iterator<Item = Route> {
        let given = |name: &Name| Some(name.clone()).filter(|name| !name.is_empty());
        self.0.iter().flat_map(move |(station, items)| {
            items.iter().flat_map(move |(item, recipes)| {
                recipes.iter().map(move |(recipe, container)| Route {
                    station: given(station),
                    container: given(container),
                    recipe: given(recipe),
                    item: given(item),
                })
            })
        })
    }
}

/// What decides where an output goes.
pub(super) enum Aim<'a> {
    Request(&'a Ref<ContainerId>),
    Bench(&'a Ref<ContainerId>),
    /// With the name of the router, unless it is a route table.
    Routed(Cow<'a, Ref<ContainerId>>, Option<&'a Name>),
    Main,
}

impl<'a> Scene<'a> {
    pub(super) fn aim(&self, to: Option<&'a Ref<ContainerId>>, item: ItemId) -> Result<Aim<'a>> {
        if let Some(to) = to {
            return Ok(Aim::Request(to));
        }
        if let Some(output) = self.bench().and_then(|bench| bench.output.as_ref()) {
            return Ok(Aim::Bench(output));
        }
        let item = &self.content()[item];
        for (name, router) in self.crafting.seams.routers.iter() {
            match router.route(self.context(), item).map_err(|error| Error::seam(name, error))? {
                Some(Ref::Name(blank)) if blank.is_empty() => {}
                Some(answer) => return Ok(Aim::Routed(Cow::Owned(answer), Some(name))),
                None => {}
            }
        }
        let routed = self.site.station.as_ref().and_then(|station| {
            let own = self.site.crafter.and_then(|id| self.crafting.perks.get(&id.into()));
            let mut tables = own.map(|own| &own.routes).into_iter().chain([&self.crafting.routes]);
            tables.find_map(|table| table.answer(station, &item.name, &self.recipe().name))
        });
        Ok(routed.map_or(Aim::Main, |name| Aim::Routed(Cow::Owned(name.clone().into()), None)))
    }

    pub(super) fn reach(&self, aim: &Aim<'_>) -> Result<ContainerId> {
        match aim {
            Aim::Request(to) => self.find(to),
            Aim::Bench(output) => self.find_link(output),
            Aim::Main => self.main("output"),
            Aim::Routed(answer, router) => self.find(answer).map_err(|error| match &**answer {
                Ref::Name(name) if error.code() == ErrorCode::UnknownContainer => {
                    let who = router.map_or("the route".into(), |r| format!("the router {r:?}"));
                    let owner = self.owner_label();
                    error.worded(format!(
                        "{who} names container {name:?}, which {owner} does not have"
                    ))
                }
                _ => error,
            }),
        }
    }

    /// The request's `to`, else the bench's output, else a router's answer, else the crafter's
    /// main container.
    pub fn destination(
        &self,
        to: Option<&'a Ref<ContainerId>>,
        item: ItemId,
    ) -> Result<ContainerId> {
        self.reach(&self.aim(to, item)?)
    }
}

impl Crafting {
    /// Sets a row of an actor's own table, or of the shared one.
    pub fn set_route(
        &mut self,
        store: &mut Store,
        actor: Option<ActorId>,
        row: &Route,
    ) -> Result<()> {
        let given = |name: &&Name| !name.is_empty();
        // A row that a save kept may name what the content has lost, and can still be removed.
        if row.container.as_ref().filter(given).is_some() {
            let content = &store.world.content;
            row.recipe.as_ref().filter(given).map(|name| content.recipe(name)).transpose()?;
            row.item.as_ref().filter(given).map(|name| content.item_id(name)).transpose()?;
        }
        match actor {
            Some(actor) => self.edit_perks(store, actor.into(), |perks| perks.routes.set(row))?,
            None => self.routes.set(row),
        }
        routes_changed(store, actor);
        Ok(())
    }

    pub fn clear_routes_of(&mut self, store: &mut Store, actor: ActorId) -> Result<()> {
        self.edit_perks(store, actor.into(), |perks| perks.routes = RouteTable::default())?;
        routes_changed(store, Some(actor));
        Ok(())
    }

    /// Replaces the shared table, and drops every actor's own.
    pub fn replace_routes(&mut self, store: &mut Store, table: RouteTable) {
        self.routes = table;
        self.perks.retain(|_, perks| {
            perks.routes = RouteTable::default();
            *perks != Default::default()
        });
        routes_changed(store, None);
    }
}

/// Tells the host, and wakes what is blocked.
pub(crate) fn routes_changed(store: &mut Store, actor: Option<ActorId>) {
    let world = &mut store.world;
    world
        .events
        .push(Topic::Crafting, world.now, actor.map(Into::into), || EventKind::RoutesChanged);
    world.changes.push(Change::Seams);
}
