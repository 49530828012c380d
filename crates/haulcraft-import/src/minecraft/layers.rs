//! Stacks packs as the game does: a later recipe replaces an earlier one, and tags add up.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::filter::{Effort, Sieve, Spent};
use super::id;
use super::metadata::{Format, Metadata};
use super::source::{self, Entry, Loaded, Source};
use crate::Error;
use crate::report::Findings;

/// From this format on, the folders are `recipe` and `tags/item`, not `recipes` and `tags/items`.
const SINGULAR_FOLDERS: Format = (45, 0);

/// From this format on (26.3), recipes state a furnace's time, and fuel doubles the speed of smokers
/// and blast furnaces.
const FUEL_SETS_SPEED: Format = (111, 0);

/// Files that came with that change. They show it in game data that states no format.
const FUEL_SPEED_FILES: [&str; 2] =
    ["data/minecraft/predicate/block/fast_cooking.json", "data/minecraft/recipe/brewing/"];

#[derive(Default)]
pub(super) struct Layers {
    pub recipes: BTreeMap<String, DataFile>,
    /// Each tag's files, lowest pack first.
    pub tags: BTreeMap<String, Vec<DataFile>>,
    /// The mods that count as loaded.
    pub mods: BTreeSet<String>,
}

pub(super) struct DataFile {
    place: Place,
    pub loaded: Loaded,
    /// Whether smoking and blasting take half of the time that it states.
    pub cooks_fast: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Recipe,
    Tag,
}

/// Where under `data/` a file is.
struct Place {
    kind: Kind,
    name: String,
    namespace: String,
    path: String,
    singular: bool,
}

impl Place {
    fn of(key: &str) -> Option<Self> {
        let (namespace, path) = key.strip_prefix("data/")?.split_once('/')?;
        let folders = [
            ("recipe/", Kind::Recipe, true),
            ("recipes/", Kind::Recipe, false),
            ("tags/item/", Kind::Tag, true),
            ("tags/items/", Kind::Tag, false),
        ];
        folders.into_iter().find_map(|(folder, kind, singular)| {
            let stem = path.strip_prefix(folder)?.strip_suffix(".json")?;
            let name = id::join(namespace, stem);
            Some(Self {
                kind,
                name,
                namespace: namespace.to_owned(),
                path: path.to_owned(),
                singular,
            })
        })
    }
}

impl Layers {
    pub fn read(
        packs: &[PathBuf],
        format: Option<Format>,
        findings: &mut Findings,
    ) -> Result<Self, Error> {
        let (mut budget, mut effort) = (source::MAX_TOTAL, Effort::new());
        let mut layers = Self { mods: BTreeSet::from(["minecraft".to_owned()]), ..Self::default() };
        let mut game = format;
        let (mut any_recipe, mut fuel_sets_speed) = (false, false);
        for pack in packs {
            let mut source = Source::open(pack)?;
            if !source.entries.iter().any(|entry| source::marks_root(&entry.key)) {
                let cause = "is not a pack: it has no `data` folder. Give the folder that holds `data`, \
                             a pack's zip, a mod's jar or the game's client jar";
                return Err(Error::new(pack.display(), cause));
            }
            let metadata = Metadata::read(&mut source, &mut budget)?;
            game = game.or(metadata.game);
            layers.filter(Sieve::new(&metadata.filters, &mut effort), findings).map_err(
                |Spent| {
                    let cause =
                        "its filters need over the limit of work: use fewer or simpler patterns";
                    Error::new(pack.join("pack.mcmeta").display(), cause)
                },
            )?;
            let format = game.or(metadata.newest).unwrap_or((u64::MAX, 0));
            let shows_it =
                |entry: &Entry| FUEL_SPEED_FILES.iter().any(|it| entry.key.starts_with(it));
            fuel_sets_speed |= source.entries.iter().any(shows_it)
                || metadata.oldest.is_some_and(|oldest| oldest >= FUEL_SETS_SPEED);
            let cooks_fast = game.map_or(fuel_sets_speed, |game| game >= FUEL_SETS_SPEED);
            let (places, entries): (Vec<_>, Vec<_>) =
                choose(&source, &metadata, format, findings).unzip();
            any_recipe |= places.iter().any(|place| place.kind == Kind::Recipe);
            // A mod also ships files for other mods, so its folders do not show what is loaded.
            if metadata.mods.is_empty() {
                layers.mods.extend(places.iter().map(|place| place.namespace.clone()));
            }
            layers.mods.extend(metadata.mods);
            for (place, loaded) in places.into_iter().zip(source.load(&entries, &mut budget)?) {
                layers.add(DataFile { place, loaded, cooks_fast }, findings);
            }
        }
        match packs.last() {
            None => Err(Error::new("", "no pack was given")),
            Some(pack) if !any_recipe => Err(Error::new(
                pack.display(),
                "no pack has a recipe in `data/NAMESPACE/recipe` or `data/NAMESPACE/recipes`",
            )),
            Some(_) => Ok(layers),
        }
    }

    fn add(&mut self, file: DataFile, findings: &mut Findings) {
        let name = file.place.name.clone();
        match file.place.kind {
            Kind::Tag => self.tags.entry(name).or_default().push(file),
            Kind::Recipe => {
                if self.recipes.insert(name.clone(), file).is_some() {
                    findings.change(&name, "replaced by a later pack");
                }
            }
        }
    }

    fn filter(&mut self, mut sieve: Sieve<'_>, findings: &mut Findings) -> Result<(), Spent> {
        let mut verdict = Ok(false);
        let mut blocked = |DataFile { place, .. }: &DataFile| {
            if verdict.is_ok() {
                verdict = sieve.blocks(&place.namespace, &place.path);
            }
            matches!(verdict, Ok(true))
        };
        for (name, _) in self.recipes.extract_if(.., |_, file| blocked(file)) {
            findings.leave_out(&name, "hidden by a later pack's filter");
        }
        for (name, files) in &mut self.tags {
            if files.extract_if(.., |file| blocked(file)).count() > 0 {
                findings
                    .change(&format!("#{name}"), "a tag's file is hidden by a later pack's filter");
            }
        }
        self.tags.retain(|_, files| !files.is_empty());
        verdict.map(drop)
    }
}

/// One file of the pack for each recipe and tag: from the last overlay that has it, and in the
/// folder that `format` reads if there are both.
fn choose(
    source: &Source,
    metadata: &Metadata,
    format: Format,
    findings: &mut Findings,
) -> impl Iterator<Item = (Place, Entry)> + use<> {
    let mut heights = BTreeMap::new();
    for (index, overlay) in metadata.overlays.iter().enumerate() {
        if overlay.formats.contains(&format) {
            heights.insert(&*overlay.directory, index + 1);
        } else {
            findings
                .change(&overlay.directory, "overlay for another version of the game: not read");
        }
    }
    for directory in &metadata.loader_overlays {
        findings.change(directory, "a mod loader's conditional overlay: not read");
    }
    let mut found = Vec::new();
    for entry in &source.entries {
        let in_overlay = || {
            let (directory, rest) = entry.key.split_once('/')?;
            Some((*heights.get(directory)?, Place::of(rest)?))
        };
        if let Some((height, place)) =
            Place::of(&entry.key).map(|place| (0, place)).or_else(in_overlay)
        {
            found.push(((height, place.singular == (format >= SINGULAR_FOLDERS)), place, entry));
        } else if entry.key.starts_with("meta-inf/") && entry.key.ends_with(".jar") {
            findings.change(&entry.key, "a jar inside a jar: not read");
        }
    }
    found.sort_by_key(|(rank, ..)| *rank);
    let mut chosen = BTreeMap::new();
    for (_, place, entry) in found {
        let hidden = chosen.insert((place.kind, place.name.clone()), (place, entry.clone()));
        if let Some((_, hidden)) = hidden {
            findings.change(&hidden.key, "the same pack has a file that takes its place");
        }
    }
    chosen.into_values()
}
