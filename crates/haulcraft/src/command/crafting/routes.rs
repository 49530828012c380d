//! Verbs, the query and the `expect` row of routes.

use serde::Deserialize;
use serde_json::json;

use super::check_recipe;
use crate::base::{ActorId, Name, Ref, Result, SeamKind};
use crate::command::{Findings, Json, Number, Outcome, Question, Row, Verb};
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

fields! {
    /// `routes`: the shared `rows`, the live `count` of all, and the installed `routers`,
    /// `validators` and `modifiers`.
    GetRoutes {} optional {
        /// Gives this actor's own rows instead.
        actor: Ref<ActorId>,
    }
}

impl Question for GetRoutes {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        Ok(json!({
            "rows": Vec::from_iter(economy.routes(owner(economy, &self.actor)?)),
            "count": economy.route_count(),
            "routers": economy.installed(SeamKind::Router),
            "validators": economy.installed(SeamKind::Validator),
            "modifiers": economy.installed(SeamKind::Modifier),
        }))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ExpectRoutes {
    routes: Number,
}

impl Row for ExpectRoutes {
    fn compare(&self, economy: &mut Economy, findings: &mut Findings) -> Result<()> {
        findings.count("routes", &Some(self.routes), economy.route_count() as u64);
        Ok(())
    }
}
