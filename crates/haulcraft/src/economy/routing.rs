//! Routes: where crafted items go.

use super::Economy;
use crate::base::{ActorId, Name, Result};
use crate::content::def::Route;
use crate::crafting::RouteTable;

impl Economy {
    /// Sends what is crafted at a station tag to the container of that name. A blank container
    /// removes the route, and a blank station does nothing.
    pub fn set_route(&mut self, station: impl Into<Name>, container: impl Into<Name>) {
        self.crafting.routes.set(&Route::new().station(station).container(container));
        crate::crafting::routes_changed(&mut self.store, None);
        self.commit();
    }

    /// Like [`set_route`](Self::set_route), for a row that may name a recipe or an item, in an
    /// actor's own table or with `None` in the shared one.
    pub fn set_route_row(&mut self, actor: impl Into<Option<ActorId>>, row: Route) -> Result<()> {
        self.call(|parts| parts.crafting.set_route(parts.store, actor.into(), &row))
    }

    /// Drops every route, the actors' own too.
    pub fn clear_routes(&mut self) {
        self.crafting.replace_routes(&mut self.store, RouteTable::default());
        self.commit();
    }

    /// Drops one actor's own routes.
    pub fn clear_routes_of(&mut self, actor: ActorId) -> Result<()> {
        self.call(|parts| parts.crafting.clear_routes_of(parts.store, actor))
    }

    /// Leaves exactly the routes that the content has.
    pub fn reset_routes(&mut self) {
        let authored = RouteTable::of(&self.content().routes);
        self.crafting.replace_routes(&mut self.store, authored);
        self.commit();
    }

    /// The rows of an actor's own table, or with `None` of the shared one.
    pub fn routes(&self, actor: impl Into<Option<ActorId>>) -> impl Iterator<Item = Route> {
        let table = match actor.into() {
            Some(actor) => self.crafting.perks.get(&actor.into()).map(|perks| &perks.routes),
            None => Some(&self.crafting.routes),
        };
        table.into_iter().flat_map(RouteTable::rows)
    }

    /// How many routes are live, the actors' own included.
    pub fn route_count(&self) -> usize {
        let own = self.crafting.perks.values().map(|perks| &perks.routes);
        own.chain([&self.crafting.routes]).flat_map(RouteTable::rows).count()
    }
}
