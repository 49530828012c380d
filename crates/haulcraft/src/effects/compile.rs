//! Builds a content's chains from its definitions and a registry.

use rustc_hash::FxHashMap;

use super::chain::{Book, Chain, Link};
use super::fields::{Builder, same_key};
use super::kinds::Declared;
use super::loot::Loot;
use super::{Decorator, Effect, Fields, Registry, nesting};
use crate::base::{Data, Error, Name, NameKind, Order, Result};
use crate::content::def::{ContentDef, DecoratorDef, EffectDef, Named};
use crate::content::{Checker, Content, Problems, Severity};
use crate::world::CooldownKey;

impl ContentDef {
    /// Validates the definitions, with the built-in effect kinds.
    ///
    /// # Errors
    /// Every problem that was found.
    pub fn build(self) -> Result<Content, Problems> {
        self.build_with(&Registry::new())
    }

    /// Validates the definitions, with the effect kinds of `registry`.
    ///
    /// # Errors
    /// Every problem that was found.
    pub fn build_with(self, registry: &Registry) -> Result<Content, Problems> {
        let (content, problems) = self.build_leniently(registry);
        if problems.has_errors() { Err(problems) } else { Ok(content) }
    }

    /// Content that has every name even if there are errors, so that checking can go on.
    pub(crate) fn build_leniently(self, registry: &Registry) -> (Content, Problems) {
        Content::compile(self, |cx| Book::compile(cx, registry))
    }
}

/// What a chain owes to other effects, which is known only once all are built.
#[derive(Default)]
struct Ties {
    runs: Vec<Name>,
    /// The effects whose need of health its core takes on.
    inherits: Option<Vec<Name>>,
    own_need: Option<bool>,
    lifted: bool,
}

/// The kinds of one trait: those with code, and those that the content declares.
struct Kinds<'a, T: ?Sized> {
    registry: &'a Registry,
    built: &'a Named<Builder<T>>,
    declared: Named<Declared>,
    stand_in: fn(&Declared, &mut Fields<'_, '_>) -> Box<T>,
    shared_keys: &'static [&'static str],
}

impl<T: ?Sized> Kinds<'_, T> {
    fn link(
        &self,
        cx: &mut Checker<'_>,
        kind: &Name,
        data: &Data,
        ties: &mut Ties,
    ) -> Option<Link<T>> {
        let declared = self.declared.get(kind);
        let data = declared.map_or_else(|| data.clone(), |kind| kind.with_defaults(data));
        let mut fields = Fields::new(cx, &self.registry.conditions, &data);
        declared.inspect(|declared| declared.check(&mut fields));
        let code = match (self.built.get(kind), declared) {
            (Some(build), _) => build(&mut fields),
            (None, Some(declared)) => (self.stand_in)(declared, &mut fields),
            (None, None) => {
                let known = self.built.keys().chain(self.declared.keys()).map(Name::as_str);
                let error = Error::unknown(NameKind::Kind, kind, known);
                cx.at("kind", |cx| cx.report(Severity::Error, error));
                return None;
            }
        };
        let (runs, inherits) = fields.finish(kind, self.shared_keys);
        if inherits {
            ties.inherits = Some(runs.clone());
        }
        ties.runs.extend(runs);
        Some(Link { kind: kind.clone(), code })
    }
}

/// A decorator's fields, and for a `conditional` the defaults of the declared conditions that it names.
fn with_condition_defaults(def: &DecoratorDef, conditions: &Named<Declared>) -> Data {
    let mut fields = def.fields.clone();
    for (name, declared) in conditions {
        if def.kind == "conditional" && def.fields.keys().any(|key| same_key(key, name)) {
            fields = declared.with_defaults(&fields);
        }
    }
    fields
}

impl Chain {
    fn compile(
        cx: &mut Checker<'_>,
        name: &Name,
        def: &EffectDef,
        cores: &Kinds<'_, dyn Effect>,
        decorators: &Kinds<'_, dyn Decorator>,
        conditions: &Named<Declared>,
    ) -> (Self, Ties) {
        let mut ties = Ties { own_need: def.needs_health, ..Ties::default() };
        let core = cores.link(cx, &def.kind, &def.fields, &mut ties);
        let mut links = cx.list("decorators", &def.decorators, |cx, def: &DecoratorDef| {
            let lifts = decorators.declared.get(&def.kind).and_then(Declared::needs_health);
            ties.lifted |= def.needs_health.or(lifts) == Some(false);
            let fields = with_condition_defaults(def, conditions);
            let link = decorators.link(cx, &def.kind, &fields, &mut ties)?;
            Some((def.priority.unwrap_or(0), link))
        });
        links.order_by_key(|(priority, _)| *priority);
        let group = def.cooldown_group.clone().filter(|group| !group.is_empty());
        let chain = Self {
            name: name.clone(),
            cooldown_key: group
                .map_or_else(|| CooldownKey::Effect(name.clone()), CooldownKey::Group),
            cooldown: cx.ticks("cooldown", def.cooldown).unwrap_or(0),
            needs_health: false,
            core_needs_health: core.as_ref().is_some_and(|core| core.code.needs_health()),
            core,
            decorators: links.into_iter().rev().map(|(_, link)| link).collect(),
        };
        (chain, ties)
    }
}

impl Book {
    fn compile(cx: &mut Checker<'_>, registry: &Registry) -> Self {
        let def = &cx.content.def;
        let conditions = Declared::table(cx, "condition_kinds", &def.condition_kinds);
        let mut registry = registry.clone();
        for declared in conditions.values() {
            declared.register_condition(&mut registry);
        }
        let registry = &registry;
        let cores = Kinds {
            registry,
            built: &registry.effects,
            declared: Declared::table(cx, "effect_kinds", &def.effect_kinds),
            stand_in: Declared::effect,
            shared_keys: &["cooldown", "cooldown_group", "needs_health", "decorators"],
        };
        let decorators = Kinds {
            registry,
            built: &registry.decorators,
            declared: Declared::table(cx, "decorator_kinds", &def.decorator_kinds),
            stand_in: Declared::decorator,
            shared_keys: &["priority", "needs_health"],
        };
        let built = cx.table("effects", &def.effects, |cx, name, def| {
            Chain::compile(cx, name, def, &cores, &decorators, &conditions)
        });
        let (mut chains, ties): (Vec<_>, Vec<_>) = built.into_iter().unzip();
        let names: Vec<_> = def.effects.keys().cloned().collect();
        let ids: FxHashMap<_, _> = names.iter().cloned().zip(0..).collect();
        let children: Vec<Vec<usize>> =
            ties.iter().map(|ties| ties.runs.iter().map(|name| ids[name]).collect()).collect();
        nesting::check(cx, "effects", &names, &children, |id, sizes| {
            let Ties { inherits, own_need, lifted, .. } = &ties[id];
            let of_kind = inherits.as_ref().map_or(chains[id].core_needs_health, |parts| {
                parts.iter().all(|part| chains[ids[part]].needs_health)
            });
            let chain = &mut chains[id];
            chain.core_needs_health = of_kind || *own_need == Some(true);
            chain.needs_health = own_need.unwrap_or(of_kind) && !lifted;
            let own = 1 + chain.decorators.len() as u64;
            children[id].iter().map(|child| sizes[*child]).fold(own, u64::saturating_add)
        });
        Self { chains, ids, loot: Loot::compile(cx) }
    }
}
