//! What a pack says of itself: `pack.mcmeta`, the game's `version.json`, and a mod's ids.

use serde::Deserialize;
use serde_json::Value;

use super::filter::{self, Filter};
use super::source::Source;
use crate::Error;
use crate::text::Text;

pub(super) const MOD_FILES: [&str; 4] =
    ["fabric.mod.json", "quilt.mod.json", "meta-inf/mods.toml", "meta-inf/neoforge.mods.toml"];

/// A data pack format: major and minor.
pub(super) type Format = (u64, u64);

#[derive(Default)]
pub(super) struct Metadata {
    /// The newest format that the pack supports.
    pub newest: Option<Format>,
    /// The oldest format that the pack supports.
    pub oldest: Option<Format>,
    /// The format of the game, if this is its jar.
    pub game: Option<Format>,
    pub overlays: Vec<Overlay>,
    /// Overlays that a mod loader applies on conditions of its own.
    pub loader_overlays: Vec<String>,
    pub filters: Vec<Filter>,
    pub mods: Vec<String>,
}

pub(super) struct Overlay {
    pub directory: String,
    pub formats: std::ops::RangeInclusive<Format>,
}

#[derive(Deserialize, Default)]
#[serde(default, expecting = "a pack's metadata: an object")]
struct McMeta {
    pack: Value,
    filter: Blocks,
    overlays: Entries,
    #[serde(rename = "neoforge:overlays")]
    neoforge: Entries,
    #[serde(rename = "fabric:overlays")]
    fabric: Entries,
}

#[derive(Deserialize, Default)]
#[serde(default, expecting = "an object with `block`")]
struct Blocks {
    block: Vec<Pattern>,
}

#[derive(Deserialize, Default)]
#[serde(default, expecting = "an object with `namespace` or `path`")]
struct Pattern {
    namespace: String,
    path: String,
}

#[derive(Deserialize, Default)]
#[serde(default, expecting = "an object with `entries`")]
struct Entries {
    entries: Vec<Value>,
}

const MAX_FILTERS: usize = 10_000;
const MAX_FILTER_BYTES: usize = 64 << 20;
const MAX_OVERLAYS: usize = 1000;

impl Metadata {
    pub fn read(source: &mut Source, budget: &mut u64) -> Result<Self, Error> {
        let mut metadata = match source.load_named("pack.mcmeta", budget)? {
            Some(text) => Self::from_mcmeta(&text)?,
            None => Self::default(),
        };
        // The rest are hints. A mod's sources hold templates of these files, which do not parse.
        if let Some(text) = source.load_named("version.json", budget)? {
            metadata.game = text.json().ok().as_ref().and_then(game_format);
        }
        for file in MOD_FILES {
            metadata.mods.extend(source.load_named(file, budget)?.iter().flat_map(mod_ids));
        }
        Ok(metadata)
    }

    fn from_mcmeta(text: &Text) -> Result<Self, Error> {
        let meta: McMeta = text.json()?;
        if meta.filter.block.len() > MAX_FILTERS || meta.overlays.entries.len() > MAX_OVERLAYS {
            let cause =
                format!("is over the limit of {MAX_FILTERS} filters or {MAX_OVERLAYS} overlays");
            return Err(text.error_near("pack", cause));
        }
        let mut size = 0;
        let mut regex = |pattern: &str| {
            let built = filter::Pattern::new(pattern);
            size += built.as_ref().map_or(0, filter::Pattern::size);
            if size > MAX_FILTER_BYTES {
                let cause = "its filters compile to over the limit of 64 MiB";
                return Err(text.error_near("filter", cause));
            }
            built.map_err(|error| {
                let cause = format!("the filter {pattern:?} cannot be used: {error}");
                text.error_near(&pattern.replace('\\', "\\\\"), cause)
            })
        };
        let filter =
            |it: &Pattern| Ok(Filter { namespace: regex(&it.namespace)?, path: regex(&it.path)? });
        let overlay = |entry: &Value| match (entry["directory"].as_str(), formats(entry, "formats"))
        {
            (Some(directory), Some(formats)) => {
                Ok(Overlay { directory: directory.to_lowercase(), formats })
            }
            (directory, _) => Err(text.error_near(
                directory.unwrap_or("overlays"),
                "an overlay needs `directory`, and `formats` or `min_format` and `max_format`",
            )),
        };
        let supported = formats(&meta.pack, "supported_formats");
        let stated = format(&meta.pack["pack_format"], 0);
        let by_loader = meta.neoforge.entries.iter().chain(&meta.fabric.entries);
        Ok(Self {
            newest: supported.as_ref().map(|range| *range.end()).or(stated),
            oldest: supported.as_ref().map(|range| *range.start()).or(stated),
            overlays: meta.overlays.entries.iter().map(overlay).collect::<Result<_, _>>()?,
            loader_overlays: by_loader
                .filter_map(|it| it["directory"].as_str())
                .map(str::to_owned)
                .collect(),
            filters: meta.filter.block.iter().map(filter).collect::<Result<_, Error>>()?,
            ..Self::default()
        })
    }
}

/// `88`, `[88]` or `[88, 1]`.
fn format(value: &Value, default_minor: u64) -> Option<Format> {
    let major = value.as_u64().or_else(|| value[0].as_u64())?;
    Some((major, value[1].as_u64().unwrap_or(default_minor)))
}

/// `min_format` and `max_format`, else the `older` key: a number, a pair or an object.
fn formats(object: &Value, older: &str) -> Option<std::ops::RangeInclusive<Format>> {
    if let Some(max) = format(&object["max_format"], u64::MAX) {
        return Some(format(&object["min_format"], 0).unwrap_or_default()..=max);
    }
    let range = &object[older];
    let end =
        |index: usize, key: &str| range.as_u64().or(range[index].as_u64()).or(range[key].as_u64());
    Some((end(0, "min_inclusive")?, 0)..=(end(1, "max_inclusive")?, u64::MAX))
}

fn game_format(version: &Value) -> Option<Format> {
    let pack = &version["pack_version"];
    let major = pack.as_u64().or(pack["data"].as_u64()).or(pack["data_major"].as_u64())?;
    Some((major, pack["data_minor"].as_u64().unwrap_or(0)))
}

fn mod_ids(text: &Text) -> Vec<String> {
    let json = text.json::<Value>().ok();
    let file = json.or_else(|| toml::from_str(text.as_str()).ok()).unwrap_or_default();
    let forge = file["mods"].as_array().into_iter().flatten().map(|entry| &entry["modId"]);
    let provided = file["provides"].as_array().into_iter().flatten();
    let ids = forge.chain(provided).chain([&file["id"], &file["quilt_loader"]["id"]]);
    ids.filter_map(|id| super::id::name(id.as_str()?).ok()).collect()
}
