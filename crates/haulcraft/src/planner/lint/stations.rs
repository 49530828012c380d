//! Routes for a station that nothing is.

use crate::base::{Error, Name, SortedSet, nearest};
use crate::content::def::{WorldDef, listed};
use crate::content::{Checker, Content, Problem, Severity};

pub(super) fn unknown_stations(content: &Content, world: &WorldDef) -> Vec<Problem> {
    let def = &content.def;
    let benches = def.bench_kinds.values().chain(world.benches.values());
    let mut known = SortedSet::from_iter(def.stations.keys());
    known.extend(def.recipes.values().flat_map(|recipe| listed(&recipe.station)));
    known.extend(benches.filter_map(|bench| bench.station.as_ref()));
    // A game may craft a recipe that needs no station at any tag, so only a near miss tells then.
    let any_tag_works = def.recipes.values().any(|recipe| listed(&recipe.station).is_empty());
    let mut checker = Checker::new(content);
    checker.entries("routes", &def.routes, |cx, route| {
        let tag = route.station.as_ref().filter(|tag| !tag.is_empty() && !known.contains(tag))?;
        let meant = nearest(tag, known.iter().copied().map(Name::as_str));
        let help = meant.as_ref().map(|meant| format!("; did you mean {meant:?}?"));
        let message =
            format!("no recipe or bench has the station {tag:?}{}", help.unwrap_or_default());
        if meant.is_some() || !(any_tag_works || def.recipes.is_empty()) {
            cx.at("station", |cx| cx.report(Severity::Warning, Error::invalid(message)));
        }
        None::<()>
    });
    checker.finish().to_vec()
}
