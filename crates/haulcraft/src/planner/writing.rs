//! Pieces of the worlds that are written for a content, as TOML.

use crate::base::Name;
use crate::content::def::Bench;
use crate::content::{Content, Recipe};

/// The kind of bench that serves a station: the one of that name, or else the first.
pub(crate) fn kind_at<'a>(content: &'a Content, station: &Name) -> Option<(&'a Name, &'a Bench)> {
    let kinds = content.def.bench_kinds.iter();
    let serving = kinds.filter(|(_, kind)| kind.station.as_ref() == Some(station));
    serving.min_by_key(|(name, _)| *name != station)
}

/// The keys that make a bench one of a kind, or else of a station. A kind that burns fuel gives
/// only its station, since nothing here would bring any: the caller writes its speed.
pub(crate) fn bench_keys(station: Option<&Name>, kind: Option<(&Name, &Bench)>) -> String {
    let burns = |kind: &Bench| {
        kind.fuel.is_some() || kind.containers.iter().any(|own| own.0.contains_key("fuel"))
    };
    match (kind, station) {
        (Some((name, kind)), _) if !burns(kind) => {
            let alone = "staffed = false # This world has no workers.\n";
            let staffing = if kind.staffed == Some(true) { alone } else { "" };
            format!("kind = {}\n{staffing}", quoted(name))
        }
        (_, Some(station)) => format!("station = {}\n", quoted(station)),
        _ => String::new(),
    }
}

/// The line of a patch that takes away what a recipe asks of a crafter, or nothing.
pub(crate) fn waiver(recipe: &Recipe) -> String {
    let asks =
        [("cost", !recipe.cost.is_empty()), ("level", recipe.level > 0), ("locked", recipe.locked)];
    let keys = Vec::from_iter(asks.iter().filter(|(_, is)| *is).map(|(key, _)| quoted(key)));
    if keys.is_empty() {
        return String::new();
    }
    format!("unset = [{}] # No player works the bench.\n", keys.join(", "))
}

/// A name that an object may have, in quotes.
pub(crate) fn object_name(name: &str) -> String {
    quoted(&name.replace(['.', '/'], "_"))
}

/// JSON's strings are TOML's too.
pub(crate) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
