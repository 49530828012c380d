//! The one validation, from definitions to content.

use std::any::Any;
use std::sync::Arc;

use super::def::{ContentDef, Named, Table, listed};
use super::problem::Problems;
use super::recipe::{self, ModifierSpec, Recipe, RecipeId};
use super::{Catalog, Checker, ContainerSpec, Content, GroundSpec, Item, RobotSpec};
use crate::base::{ItemId, Name, NameKind, SortedSet, limits};

impl Content {
    /// Validates `def`. The content is whole only if no problem is an error, but it always has
    /// every name, so that a world and a script can be checked in the same go.
    ///
    /// Effect chains are made of a higher layer's types: `chains` builds them.
    pub(crate) fn compile<T: Any + Send + Sync>(
        def: ContentDef,
        chains: impl FnOnce(&mut Checker<'_>) -> T,
    ) -> (Self, Problems) {
        let outline = Self(Arc::new(Catalog::outline(def)));
        let mut cx = Checker::new(&outline);
        let def = &outline.def;
        cx.whole("ticks_per_second", def.ticks_per_second, 1, limits::TICKS_PER_SECOND);
        cx.whole("dispatch_per_tick", def.dispatch_per_tick, 1, u32::MAX);
        let items = cx.table("items", &def.items, |cx, name, item| {
            outline[outline.item_ids[name]].clone().compile(cx, item)
        });
        let recipes = cx.table("recipes", &def.recipes, Recipe::compile);
        let routes = recipe::routes(&mut cx, &def.routes);
        let modifiers =
            cx.entries("modifiers", &def.modifiers, |cx, def| Some(ModifierSpec::compile(cx, def)));
        let ground = cx.at("ground_rules", |cx| GroundSpec {
            merge_radius: cx.length("merge_radius", def.ground_rules.merge_radius),
            expiry: cx
                .ticks("expire_seconds", def.ground_rules.expire_seconds)
                .map(|ticks| ticks.max(1)),
            ignore_dropper: cx
                .ticks("ignore_dropper_seconds", def.ground_rules.ignore_dropper_seconds)
                .unwrap_or(2 * u64::from(outline.ticks_per_second)),
        });
        check_kinds(&mut cx, def);
        cx.at("renames", |cx| check_renames(cx, def));
        let chains = Arc::new(chains(&mut cx));
        let problems = cx.finish();

        let mut catalog = Arc::unwrap_or_clone(outline.0);
        catalog.link_recipes(&recipes);
        catalog.plain = items.iter().map(Item::plain).collect();
        let warnings = problems.clone();
        let catalog =
            Catalog { items, recipes, routes, modifiers, ground, chains, warnings, ..catalog };
        (Self(Arc::new(catalog)), problems)
    }
}

impl Catalog {
    /// The names and tags, which is all that validation looks up.
    fn outline(def: ContentDef) -> Self {
        let items: Vec<_> = def
            .items
            .iter()
            .zip(0..)
            .map(|((name, item), id)| Item::outline(ItemId(id), name, item))
            .collect();
        let mut tags = Named::<Vec<ItemId>>::new();
        for item in &items {
            for tag in &item.tags {
                tags.entry(tag.clone()).or_default().push(item.id);
            }
        }
        Self {
            ticks_per_second: def.ticks_per_second.unwrap_or(60).clamp(1, limits::TICKS_PER_SECOND),
            dispatch_per_tick: def.dispatch_per_tick.unwrap_or(1024),
            oldest_first: def.crafting.oldest_first.unwrap_or(false),
            escrow_ages: def.crafting.escrow_ages.unwrap_or(false),
            has_gear: items.iter().any(|item| item.on_equip.is_some()),
            item_ids: items.iter().map(|item| (item.name.clone(), item.id)).collect(),
            recipe_ids: def.recipes.keys().cloned().zip((0..).map(RecipeId)).collect(),
            makers: vec![Vec::new(); items.len()],
            users: vec![Vec::new(); items.len()],
            items,
            plain: Vec::new(),
            tags,
            recipes: Vec::new(),
            routes: Vec::new(),
            modifiers: Vec::new(),
            ground: GroundSpec::default(),
            chains: Arc::new(()),
            warnings: Problems::default(),
            fingerprint: std::sync::OnceLock::new(),
            def: Arc::new(def),
        }
    }

    fn link_recipes(&mut self, recipes: &[Recipe]) {
        for recipe in recipes {
            let note = |list: &mut Vec<RecipeId>| {
                if list.last() != Some(&recipe.id) {
                    list.push(recipe.id);
                }
            };
            for output in &recipe.outputs {
                note(&mut self.makers[output.item.index()]);
            }
            let lines = recipe.inputs.iter().chain(recipe.tools.iter().map(|tool| &tool.selection));
            for item in lines.flat_map(|line| line.items()) {
                note(&mut self.users[item.index()]);
            }
        }
    }
}

fn check_kinds(cx: &mut Checker<'_>, def: &ContentDef) {
    fn flat(cx: &mut Checker<'_>, kind: &Option<Name>) {
        cx.at("kind", |cx| cx.require(kind.is_none(), "a kind cannot start from another kind"));
    }
    cx.table("container_kinds", &def.container_kinds, |cx, _, kind| {
        flat(cx, &kind.kind);
        ContainerSpec::compile(cx, kind);
    });
    cx.table("actor_kinds", &def.actor_kinds, |cx, _, kind| {
        (flat(cx, &kind.kind), kind.resolve(cx))
    });
    cx.table("bench_kinds", &def.bench_kinds, |cx, _, kind| {
        (flat(cx, &kind.kind), kind.resolve(cx))
    });
    cx.table("pickup_kinds", &def.pickup_kinds, |cx, _, kind| {
        (flat(cx, &kind.kind), kind.resolve(cx))
    });
    cx.table("robot_kinds", &def.robot_kinds, |cx, _, kind| RobotSpec::of_kind(cx, kind));
}

impl ContentDef {
    /// Every station tag that a definition mentions.
    pub(crate) fn station_tags(&self) -> SortedSet<&Name> {
        let mut tags: SortedSet<_> = self.stations.keys().collect();
        tags.extend(self.recipes.values().flat_map(|recipe| listed(&recipe.station)));
        tags.extend(self.bench_kinds.values().filter_map(|kind| kind.station.as_ref()));
        tags.extend(self.routes.iter().filter_map(|route| route.station.as_ref()));
        tags.extend(self.modifiers.iter().filter_map(|modifier| modifier.station.as_ref()));
        tags
    }
}

fn check_renames(cx: &mut Checker<'_>, def: &ContentDef) {
    fn each<T>(
        cx: &mut Checker<'_>,
        key: &str,
        renames: &Option<Table<Name>>,
        kind: NameKind,
        known: &Named<T>,
    ) {
        if let Some(renames) = renames {
            cx.table(key, &renames.0, |cx, old, new| {
                cx.require(!known.contains_key(old), "the old name is still defined");
                cx.named(kind, known, new);
            });
        }
    }
    let kinds = (def.container_kinds.keys())
        .chain(def.bench_kinds.keys())
        .chain(def.actor_kinds.keys())
        .chain(def.pickup_kinds.keys())
        .chain(def.robot_kinds.keys());
    each(cx, "items", &def.renames.items, NameKind::Item, &def.items);
    each(cx, "recipes", &def.renames.recipes, NameKind::Recipe, &def.recipes);
    each(cx, "effects", &def.renames.effects, NameKind::Effect, &def.effects);
    each(
        cx,
        "kinds",
        &def.renames.kinds,
        NameKind::Kind,
        &kinds.map(|name| (name.clone(), ())).collect(),
    );
    each(cx, "tags", &def.renames.tags, NameKind::Tag, &cx.content.tags);
    if let Some(renames) = &def.renames.stations {
        let stations = def.station_tags();
        cx.table("stations", &renames.0, |cx, old, new| {
            cx.require(!stations.contains(old), "the old name is still defined");
            cx.require(stations.contains(new), &format!("nothing has the station tag {new:?}"));
        });
    }
}
