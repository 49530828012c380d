//! Verbs, the query and the `expect` row of routes.

use serde::Deserialize;

use super::check_recipe;
use crate::base::{ActorId, Name, Ref, Result, SeamKind};
use crate::command::{Findings, Number, Outcome, Question, Row, Verb};
use crate::content::Checker;
use crate::content::def::Route;
use crate::economy::Economy;

fn owner(economy: &Economy, actor: &Option<Ref<ActorId>>) -> Result<Option<ActorId>> {
    actor.as_ref().map(|actor| Ok(economy.actor(economy.resolve(actor)?)?.id())).transpose()
}

fields! {
    /// `set_route`: adds, replaces or removes a route.
    SetRoute {
        /// The station tag. If it is blank, nothing happens.
        station: Name,
        /// Where outputs go. If it is blank, the route is removed.
        container: Name,
    } optional {
        /// Only for this recipe.
        recipe: Name,
        /// Only for this item.
        item: Name,
        /// The actor whose own route it is. Default: it is shared.
        actor: Ref<ActorId>,
    }
}

impl Verb for SetRoute {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        let row = Route { recipe: self.recipe.clone(), item: self.item.clone(), ..Route::new() };
        let row = row.station(&self.station).container(&self.container);
        economy.set_route_row(owner(economy, &self.actor)?, row).map(Into::into)
    }

    fn check(&self, cx: &mut Checker<'_>) {
        check_recipe(cx, self.recipe.as_ref().filter(|name| !name.is_empty()));
        cx.field("item", &self.item.clone().filter(|name| !name.is_empty()), Checker::item);
    }
}

fields! {
    /// `clear_routes`: drops every route.
    ClearRoutes {} optional {
        /// Only this actor's own.
        actor: Ref<ActorId>,
    }
}

impl Verb for ClearRoutes {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        match owner(economy, &self.actor)? {
            Some(actor) => economy.clear_routes_of(actor)?,
            None => economy.clear_routes(),
        }
        Ok(Outcome::Done)
    }
}

fields! {
    /// `reset_routes`: leaves exactly the routes that the content has.
    ResetRoutes {}
}

impl Verb for ResetRoutes {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        economy.reset_routes();
        Ok(Outcome::Done)
    }
}

answer! {
    /// A row of a route table.
    RouteAnswer(row: Route) {
        /// The station tag that it is for.
        station: Name = row.station.unwrap_or_default(),
        /// Where outputs go.
        container: Name = row.container.unwrap_or_default(),
    } optional {
        /// Only for this recipe.
        recipe: Name = row.recipe,
        /// Only for this item.
        item: Name = row.item,
    }
}

answer! {
    /// Where outputs go, and what else has a say in a craft.
    RoutesAnswer(economy: &Economy, actor: Option<ActorId>) {
        /// The shared routes, or the actor's own.
        rows: Vec<RouteAnswer> = economy.routes(actor).map(RouteAnswer::of).collect(),
        /// How many routes there are in all.
        count: usize = economy.route_count(),
        /// The names of the installed routers.
        routers: Vec<&Name> = economy.installed(SeamKind::Router),
        /// The names of the installed validators.
        validators: Vec<&Name> = economy.installed(SeamKind::Validator),
        /// The names of the installed modifiers.
        modifiers: Vec<&Name> = economy.installed(SeamKind::Modifier),
    }
}

fields! {
    /// `routes`: the shared `rows`, the live `count` of all, and the installed `routers`,
    /// `validators` and `modifiers`.
    GetRoutes -> RoutesAnswer {} optional {
        /// Gives this actor's own rows instead.
        actor: Ref<ActorId>,
    }
}

impl Question for GetRoutes {
    fn answer(&self, economy: &Economy) -> Result<RoutesAnswer> {
        Ok(RoutesAnswer::of(economy, owner(economy, &self.actor)?))
    }
}

described! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct ExpectRoutes {
        routes: Number,
    }
}

impl Row for ExpectRoutes {
    fn compare(&self, economy: &mut Economy, findings: &mut Findings) -> Result<()> {
        findings.count("routes", &Some(self.routes), economy.route_count() as u64);
        Ok(())
    }
}
