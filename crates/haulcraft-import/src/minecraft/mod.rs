//! Minecraft: Java Edition's data packs and mods, from 1.13 on.

mod brewing;
mod conditions;
mod filter;
mod hints;
mod id;
mod ingredient;
mod items;
mod layers;
mod metadata;
mod recipe;
mod source;
mod tags;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use self::conditions::Conditions;
use self::ingredient::MAX_ALTERNATIVES;
use self::items::ItemList;
use self::layers::Layers;
use self::recipe::{Reader, Refusal};
use self::source::Loaded;
use self::tags::Tags;
use crate::book::{Book, Item, Recipe};
use crate::report::Findings;
use crate::{Error, Import};

/// An import of Minecraft data packs and mods.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Minecraft {
    packs: Vec<PathBuf>,
    items: Option<PathBuf>,
    format: Option<u32>,
}

impl Minecraft {
    /// An import with no packs yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder, zip or jar on top of the packs added before it.
    pub fn pack(mut self, path: impl Into<PathBuf>) -> Self {
        self.packs.push(path.into());
        self
    }

    /// Takes stack sizes and durability from a JSON file: the game's item report, or
    /// minecraft-data's `items.json`. Without one, everything stacks to 64 and nothing wears.
    pub fn items(mut self, path: impl Into<PathBuf>) -> Self {
        self.items = Some(path.into());
        self
    }

    /// Chooses overlays as a game with this data pack format would. The default is the format of
    /// the game's jar if that comes first, else the newest that each pack supports.
    pub fn pack_format(mut self, format: u32) -> Self {
        self.format = Some(format);
        self
    }

    /// Reads the packs.
    ///
    /// # Errors
    ///
    /// If a pack, its `pack.mcmeta` or the item list cannot be read, a limit is passed, or there is
    /// no recipe file. As in the game, a broken recipe or tag file is no error: it is in the report.
    pub fn import(&self) -> Result<Import, Error> {
        let mut findings = Findings::default();
        let items = self.items.as_deref().map(ItemList::read).transpose()?.unwrap_or_default();
        let format = self.format.map(|major| (major.into(), 0));
        let layers = Layers::read(&self.packs, format, &mut findings)?;
        let game = Game { mods: layers.mods, items };
        let tags = Tags::resolve(&layers.tags, &game, &mut findings)?;

        let mut book = Book { source: "Minecraft data packs", ..Book::default() };
        let alternatives = Cell::new(0);
        for (name, file) in layers.recipes {
            let conditions = Conditions { game: &game, tags: &tags };
            let mut reader = Reader {
                conditions,
                cooks_fast: file.cooks_fast,
                notes: Vec::new(),
                alternatives: &alternatives,
            };
            let recipe = read_recipe(&name, &file.loaded, &mut reader);
            if alternatives.get() > MAX_ALTERNATIVES {
                let cause = format!(
                    "the recipes' ingredients have over the limit of {MAX_ALTERNATIVES} alternatives"
                );
                return Err(Error::new(file.loaded.file(), cause));
            }
            match recipe {
                Ok(recipe) => {
                    reader.notes.into_iter().for_each(|note| findings.change(&name, note));
                    book.recipes.insert(name, recipe);
                }
                Err(reason) => findings.leave_out(&name, reason),
            }
        }
        book.items = define_items(&book.recipes, &tags, &game.items);
        for name in book.items.keys().filter(|name| !game.items.has(name)) {
            findings.change(name, "in no item list: stacks to 64 and has no durability");
        }
        hints::mark(&mut book, &mut findings);
        Ok(Import::new(book, findings))
    }
}

/// What a game with these packs would have.
struct Game {
    mods: BTreeSet<String>,
    items: ItemList,
}

impl Game {
    /// Packs do not list items, so beyond the item list every item of a loaded mod is taken to exist.
    fn has_item(&self, name: &str) -> bool {
        if self.items.covers(name) {
            self.items.has(name)
        } else {
            self.mods.contains(id::namespace(name))
        }
    }
}

fn read_recipe(name: &str, file: &Loaded, reader: &mut Reader<'_>) -> Result<Recipe, String> {
    id::name(name).map_err(|cause| format!("{}: the file's name {cause}", file.file()))?;
    let text = file.text().map_err(|error| error.to_string())?;
    let json = text.json().map_err(|error| error.to_string())?;
    reader.recipe(&json).map_err(|Refusal { cause, near }| match near {
        Some(near) => text.error_near(&near, cause).to_string(),
        None => cause,
    })
}

/// Every item that is listed, tagged, in a recipe, or left over from one of those.
fn define_items(
    recipes: &BTreeMap<String, Recipe>,
    tags: &Tags,
    list: &ItemList,
) -> BTreeMap<String, Item> {
    let lines = recipes.values().flat_map(|recipe| recipe.inputs.iter().chain(&recipe.outputs));
    let used =
        lines.flat_map(|line| line.item.split('|')).filter(|choice| !choice.starts_with('#'));
    let tagged = tags.iter().flat_map(|(_, members)| members).map(|item| &**item);
    let names: BTreeSet<&str> =
        used.chain(tagged).chain(list.names().map(String::as_str)).collect();
    let remainders = names.iter().filter_map(|name| items::remainder(name));
    let mut items = BTreeMap::new();
    for name in names.iter().copied() {
        items.insert(name.to_owned(), list.describe(name));
    }
    items.extend(remainders.map(|name| (name.to_owned(), list.describe(name))));
    for (tag, members) in tags.iter() {
        for member in members {
            items.entry(member.to_string()).and_modify(|item| _ = item.tags.insert(tag.clone()));
        }
    }
    items
}
