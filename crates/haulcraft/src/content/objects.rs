//! Validation of the things in a world, which is the same in a file and during play.

use super::def::{
    Actor, Bench, BenchContainer, Container, Named, Overlay, Pickup, Role, Table, Trigger,
    WorldDef, listed,
};
use super::problem::{Problems, Severity};
use super::{Checker, ContainerSpec, Content, RobotSpec};
use crate::base::{Error, Name, NameKind, Ref, limits};

fn kind<T: Clone + Default>(cx: &mut Checker<'_>, kinds: &Named<T>, name: &Option<Name>) -> T {
    let found = cx.field("kind", name, |cx, name| cx.named(NameKind::Kind, kinds, name));
    found.cloned().unwrap_or_default()
}

fn parts(cx: &mut Checker<'_>, containers: &Option<Table<Container>>) {
    let Some(containers) = containers else { return };
    cx.table("containers", &containers.0, |cx, name, def| {
        cx.object_name(name);
        ContainerSpec::compile(cx, def);
    });
}

impl Actor {
    /// Checks the definition, and fills what it leaves out from its kind.
    pub(crate) fn resolve(&self, cx: &mut Checker<'_>) -> Self {
        let def = kind(cx, &cx.content.def.actor_kinds, &self.kind).merged(self.clone());
        cx.point("at", def.at);
        cx.length("magnet", def.magnet);
        let health = cx.number("health", def.health);
        if let (Some(health), Some(max)) = (health, cx.number("max_health", def.max_health)) {
            cx.at("health", |cx| cx.require(health <= max, "`health` is above `max_health`"));
        }
        if let Some(wallet) = &def.wallet {
            cx.table("wallet", &wallet.0, |cx, _, sum| {
                cx.require(*sum <= limits::COUNT, "the sum is too high")
            });
        }
        parts(cx, &def.containers);
        def
    }
}

impl Bench {
    /// Checks the definition, and fills what it leaves out from its kind.
    pub(crate) fn resolve(&self, cx: &mut Checker<'_>) -> Self {
        let def = kind(cx, &cx.content.def.bench_kinds, &self.kind).overlay(self.clone());
        cx.point("at", def.at);
        cx.whole("cap", def.cap, 0, u32::MAX);
        cx.number("speed", def.speed);
        if self.count.is_some() {
            cx.at("count", |cx| cx.error("only a bench of a starting world has a `count`"));
        }
        parts(cx, &def.containers);
        for (key, link) in def.links() {
            if let Some(BenchContainer::Own(container)) = link {
                cx.at(key, |cx| ContainerSpec::compile(cx, container));
            }
        }
        def
    }

    /// The names of the benches that it stands for in a starting world.
    pub(crate) fn names(&self, first: &Name) -> impl Iterator<Item = Name> {
        let count = self.count.unwrap_or(1).min(limits::COUNTED_BENCHES);
        let others = (2..=count).map(move |number| format!("{first}#{number}").into());
        std::iter::once(first.clone()).chain(others)
    }

    /// One of those.
    pub(crate) fn single(&self) -> Self {
        Self { count: None, ..self.clone() }
    }

    pub(crate) fn links(&self) -> [(&'static str, &Option<BenchContainer>); 3] {
        [("input", &self.input), ("output", &self.output), ("fuel", &self.fuel)]
    }
}

impl Pickup {
    /// Checks the definition, and fills what it leaves out from its kind.
    pub(crate) fn resolve(&self, cx: &mut Checker<'_>) -> Self {
        let def = kind(cx, &cx.content.def.pickup_kinds, &self.kind).overlay(self.clone());
        let effects = &cx.content.def.effects;
        cx.point("at", def.at);
        cx.field("effect", &def.effect, |cx, name| cx.named(NameKind::Effect, effects, name));
        cx.list("items", &def.items, Checker::goods);
        cx.field("loot", &def.loot, |cx, name| {
            cx.named(NameKind::Loot, &cx.content.def.loot, name)
        });
        cx.ticks("hold_seconds", def.hold_seconds);
        cx.ticks("respawn", def.respawn);
        cx.length("radius", def.radius);
        if def.hold_seconds.is_some() && def.trigger != Some(Trigger::Hold) {
            cx.at("hold_seconds", |cx| {
                cx.warn("`hold_seconds` has no effect without `trigger = \"hold\"`")
            });
        }
        def
    }
}

impl WorldDef {
    /// All that is wrong with this world under `content`, and a warning for each route that names
    /// none of its containers.
    pub fn check(&self, content: &Content) -> Problems {
        let mut checker = Checker::new(content);
        let cx = &mut checker;
        cx.table("containers", &self.containers, |cx, name, def| {
            cx.object_name(name);
            let spec = ContainerSpec::compile(cx, def);
            if def.priority.is_some() && spec.wants.is_empty() {
                let advice = match spec.role {
                    Role::Storage => ": to have goods stored here first, use `rank`",
                    _ => "",
                };
                let warning = format!("`priority` ranks `wants`, and there are none{advice}");
                cx.at("priority", |cx| cx.warn(warning));
            }
            if def.rank.is_some() && spec.role != Role::Storage {
                cx.at("rank", |cx| cx.warn("`rank` has no effect without `role = \"storage\"`"));
            }
        });
        let mut references: Named<()> =
            self.containers.keys().map(|name| (name.clone(), ())).collect();
        let mut bare = references.clone();
        let mut own = |owner: &Name, part: &str| {
            references.insert(format!("{owner}.{part}").into(), ());
            bare.insert(part.into(), ());
        };
        cx.table("actors", &self.actors, |cx, name, def| {
            cx.object_name(name);
            let def = def.resolve(cx);
            let containers = def.containers.unwrap_or_default().0;
            cx.field("main", &def.main, |cx, main| {
                cx.named(NameKind::Container, &containers, main)
            });
            for part in containers.keys() {
                own(name, part);
            }
        });
        let mut room = limits::COUNTED_BENCHES;
        let benches = cx.table("benches", &self.benches, |cx, name, def| {
            cx.object_name(name);
            cx.whole("count", def.count, 1, room.max(1));
            room = room.saturating_sub(def.count.unwrap_or(0));
            let def = def.single().resolve(cx);
            if def.staffed == Some(true) && !self.has_worker_for(content, &def) {
                cx.warn("it is `staffed`, and no robot or kind of robot `works` its station");
            }
            for part in def.containers.iter().flat_map(|table| table.0.keys()) {
                own(name, part);
            }
            let brought = def
                .links()
                .into_iter()
                .filter(|(_, link)| matches!(link, Some(BenchContainer::Own(_))));
            for (key, _) in brought {
                own(name, key);
            }
            (name.clone(), def)
        });
        cx.table("benches", &benches.into_iter().collect(), |cx, name, def| {
            check_links(cx, name, def, &references)
        });
        cx.table("robots", &self.robots, |cx, name, def| {
            cx.object_name(name);
            RobotSpec::compile(cx, def);
        });
        cx.table("pickups", &self.pickups, |cx, name, def| {
            cx.object_name(name);
            let _ = def.resolve(cx);
        });
        cx.entries("ground", &self.ground, |cx, ground| {
            cx.point("at", ground.at);
            Some(cx.list("items", &ground.items, Checker::goods))
        });
        if !bare.is_empty() {
            bare.extend(references);
            check_routes(cx, content, &bare);
        }
        checker.finish()
    }

    fn has_worker_for(&self, content: &Content, bench: &Bench) -> bool {
        let of_kinds = content.def.robot_kinds.values().map(|kind| &kind.works);
        let lists = of_kinds.chain(self.robots.values().map(|robot| &robot.works));
        lists.flat_map(listed).any(|station| bench.station.as_ref() == Some(station))
    }
}

/// A reference without the slots that lead into items.
fn outermost(reference: &Name) -> Name {
    reference
        .split('/')
        .next()
        .unwrap_or_default()
        .split('.')
        .map(str::trim)
        .collect::<Vec<_>>()
        .join(".")
        .into()
}

fn check_links(cx: &mut Checker<'_>, bench: &Name, def: &Bench, references: &Named<()>) {
    for (key, link) in def.links() {
        if let Some(BenchContainer::Existing(Ref::Name(name))) = link
            && !references.contains_key(format!("{bench}.{name}").as_str())
        {
            cx.at(key, |cx| cx.named(NameKind::Container, references, &outermost(name)));
        }
    }
}

fn check_routes(cx: &mut Checker<'_>, content: &Content, known: &Named<()>) {
    cx.entries("routes", &content.def.routes, |cx, route| {
        let name = outermost(route.container.as_ref()?);
        if !name.is_empty() && !known.contains_key(&name) {
            let error = Error::unknown(NameKind::Container, &name, known.keys().map(Name::as_str));
            cx.at("container", |cx| cx.report(Severity::Warning, error));
        }
        None::<()>
    });
}
