//! Definitions, validated once.

mod checker;
mod compile;
mod container;
pub(crate) mod def;
mod item;
mod objects;
mod problem;
mod recipe;
mod robot;
mod selection;
mod shape;

use std::any::Any;
use std::fmt;
use std::ops::{Deref, Index};
use std::sync::{Arc, LazyLock, OnceLock};

use rustc_hash::FxHashMap;

pub(crate) use self::checker::Checker;
pub(crate) use self::container::{ContainerSpec, HEAVIEST};
use self::def::{ContentDef, Named, Route};
pub use self::item::Item;
pub(crate) use self::item::PlainItem;
pub(crate) use self::problem::PathStep;
pub use self::problem::{Problem, Problems, Severity};
pub(crate) use self::recipe::{ModifierSpec, RecipeId, recipe_name};
pub use self::recipe::{Output, Recipe, Tool};
pub(crate) use self::robot::{Navigation, RobotSpec, Section};
pub use self::selection::{Select, Selection};
use crate::base::{
    Cause, Clock, Error, Fixed, ItemId, Name, NameKind, Result, Stack, Ticks, fold,
    ticks_from_seconds,
};

/// A game's validated definitions: immutable, and cheap to clone and share.
///
/// `content.item("ore")` and `content[id]` give an [`Item`].
#[derive(Clone)]
pub struct Content(Arc<Catalog>);

/// What the clones of a [`Content`] share. It is not exported, and has nothing public.
#[derive(Clone)]
#[allow(missing_debug_implementations, reason = "it cannot be named")]
pub struct Catalog {
    /// As written: the kinds, caps, effects and renames are read from here.
    pub(crate) def: Arc<ContentDef>,
    pub(crate) ticks_per_second: u32,
    pub(crate) dispatch_per_tick: u32,
    pub(crate) oldest_first: bool,
    pub(crate) escrow_ages: bool,
    /// Whether any item has an `on_equip`.
    pub(crate) has_gear: bool,
    /// In the order of their names; placeholders follow.
    items: Vec<Item>,
    /// By id. Placeholders are not listed.
    plain: Vec<Option<PlainItem>>,
    item_ids: FxHashMap<Name, ItemId>,
    tags: Named<Vec<ItemId>>,
    recipes: Vec<Recipe>,
    recipe_ids: Named<RecipeId>,
    makers: Vec<Vec<RecipeId>>,
    users: Vec<Vec<RecipeId>>,
    /// The authored rows that count.
    pub(crate) routes: Vec<Route>,
    pub(crate) modifiers: Vec<ModifierSpec>,
    pub(crate) ground: GroundSpec,
    /// The effect layer's compiled chains.
    pub(crate) chains: Arc<dyn Any + Send + Sync>,
    warnings: Problems,
    fingerprint: OnceLock<u64>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GroundSpec {
    pub merge_radius: Option<u32>,
    pub expiry: Option<Ticks>,
    pub ignore_dropper: Ticks,
}

impl Content {
    /// The item of that name, which is added as an inert placeholder if the content lacks it.
    pub(crate) fn item_or_placeholder(&mut self, name: &Name) -> ItemId {
        if let Some(id) = self.item_ids.get(name) {
            return *id;
        }
        let catalog = Arc::make_mut(&mut self.0);
        let id = ItemId(catalog.items.len() as u32);
        catalog.items.push(Item::placeholder(id, name));
        catalog.item_ids.insert(name.clone(), id);
        id
    }

    /// The tick rate.
    pub fn ticks_per_second(&self) -> u32 {
        self.ticks_per_second
    }

    /// `seconds` as the nearest tick.
    ///
    /// # Errors
    /// `invalid` if it is negative or past the limit.
    pub fn ticks(&self, seconds: f64) -> Result<Ticks> {
        Ok(self.ticks_of(Fixed::argument(seconds, "a time in seconds")?))
    }

    /// `ticks` in seconds, for display.
    pub fn seconds(&self, ticks: Ticks) -> f64 {
        ticks as f64 / f64::from(self.ticks_per_second)
    }

    pub(crate) fn ticks_of(&self, seconds: Fixed) -> Ticks {
        ticks_from_seconds(seconds, self.ticks_per_second)
    }

    /// A clock that turns frame time into this content's ticks.
    pub fn clock(&self) -> Clock {
        Clock::new(self.ticks_per_second)
    }

    /// Every item, in the order of their ids.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The item of a name or an id.
    ///
    /// # Errors
    /// `unknown_item`, with the nearest name; `invalid` for a tag, or an id of another content.
    pub fn item(&self, item: impl Select) -> Result<&Item> {
        self.item_at(item.select(self)?.item(self)?)
    }

    #[inline]
    pub(crate) fn item_at(&self, id: ItemId) -> Result<&Item> {
        self.items
            .get(id.index())
            .ok_or_else(|| Error::invalid("that item id is another content's"))
    }

    #[inline]
    pub(crate) fn plain(&self, id: ItemId) -> Option<PlainItem> {
        *self.plain.get(id.index())?
    }

    /// The id of the item with that name.
    ///
    /// # Errors
    /// `unknown_item`, with the nearest name.
    pub fn item_id(&self, name: &str) -> Result<ItemId> {
        self.find_item(&fold(name), usize::MAX)
    }

    /// The item that a player is shown by this name, if there is just one and no item has it as a key.
    pub fn item_by_title(&self, title: &str) -> Option<&Item> {
        let title = fold(title);
        let mut titled = self.items.iter().filter(|item| fold(item.title()) == title);
        let item = titled.next()?;
        let is_ambiguous = titled.next().is_some() || self.item_ids.contains_key(&*title);
        if is_ambiguous { None } else { Some(item) }
    }

    fn find_item(&self, folded: &str, patience: usize) -> Result<ItemId> {
        self.item_ids.get(folded).copied().ok_or_else(|| {
            if self.tags.contains_key(folded) {
                let nearest = Some(format!("#{folded}").into());
                return Cause::Unknown { kind: NameKind::Item, name: folded.into(), nearest }
                    .into();
            }
            let mut titled = self.items.iter().take(patience).filter(|item| item.title.is_some());
            if let Some(item) = titled.find(|item| fold(item.title()) == folded) {
                let nearest = Some(item.name.clone());
                return Cause::Unknown { kind: NameKind::Item, name: folded.into(), nearest }
                    .into();
            }
            let known = self.items.iter().map(|item| item.name.as_str());
            let error = Error::unknown(NameKind::Item, folded, known.take(patience));
            match folded.split_once(',') {
                Some((first, _)) if self.item_ids.contains_key(first.trim_end()) => {
                    error.worded(format!("there is no item {folded:?}: one text is one amount"))
                }
                _ => error,
            }
        })
    }

    /// The display name of the item with that key. Any other text is given back as it is.
    pub fn title_of<'a>(&'a self, key: &'a str) -> &'a str {
        self.item_ids.get(key).map_or(key, |id| self[*id].title())
    }

    /// The items that carry a tag.
    pub fn tagged(&self, tag: &str) -> &[ItemId] {
        self.tags.get(&*fold(tag)).map_or(&[], Vec::as_slice)
    }

    /// The durability that a stack has left, if its item has any.
    pub fn durability(&self, stack: &Stack) -> Option<u32> {
        stack.extra().durability.or(self.items.get(stack.item.index())?.durability)
    }

    /// Every recipe, in the order of their names.
    pub fn recipes(&self) -> &[Recipe] {
        &self.recipes
    }

    /// The recipe with that name.
    ///
    /// # Errors
    /// `unknown_recipe`, with the nearest name.
    pub fn recipe(&self, name: &str) -> Result<&Recipe> {
        let known = self.recipe_ids.keys().map(Name::as_str);
        let id = self.recipe_ids.get(&*fold(name));
        id.map(|id| &self[*id]).ok_or_else(|| Error::unknown(NameKind::Recipe, name, known))
    }

    /// The recipes that have the item among their outputs.
    pub fn recipes_making(&self, item: ItemId) -> impl Iterator<Item = &Recipe> {
        self.makers.get(item.index()).into_iter().flatten().map(|id| &self[*id])
    }

    /// The recipes that can take the item as an input or a tool.
    pub fn recipes_using(&self, item: ItemId) -> impl Iterator<Item = &Recipe> {
        self.users.get(item.index()).into_iter().flatten().map(|id| &self[*id])
    }

    /// What validation found that did not stop it from loading.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// A hash of the definitions. State hashes and replays hold between equal fingerprints.
    pub fn fingerprint(&self) -> u64 {
        *self
            .fingerprint
            .get_or_init(|| xxhash_rust::xxh3::xxh3_64(&crate::base::json::to_bytes(&self.def)))
    }
}

#[doc(hidden)]
impl Deref for Content {
    type Target = Catalog;
    #[inline]
    fn deref(&self) -> &Catalog {
        &self.0
    }
}

/// An id that this content lacks gives a placeholder named `unknown`.
impl Index<ItemId> for Content {
    type Output = Item;
    #[inline]
    fn index(&self, id: ItemId) -> &Item {
        static UNKNOWN: LazyLock<Item> =
            LazyLock::new(|| Item::placeholder(ItemId(u32::MAX), &"unknown".into()));
        self.items.get(id.index()).unwrap_or_else(|| &UNKNOWN)
    }
}

impl Index<RecipeId> for Content {
    type Output = Recipe;
    #[inline]
    fn index(&self, id: RecipeId) -> &Recipe {
        &self.recipes[id.index()]
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Content({} items, {} recipes)", self.items.len(), self.recipes.len())
    }
}
