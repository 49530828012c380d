//! Effects, timed effects, loot and pickups.
#![cfg(feature = "files")]

mod allocation;
mod chains;
mod commands;
mod gear;
mod ground;
mod loading;
mod loot;
mod pickups;
mod registry;
mod saves;
mod timed;

use std::ops::{Deref, DerefMut};

use haulcraft::files::{Diagnostics, Document, Loader, MemoryFiles};
use haulcraft::seams::Registry;
use haulcraft::{ActorId, Economy, EventKind, PickupId, Position, Result};

fn load(text: &str, registry: Registry) -> Result<Document, Diagnostics> {
    Loader::new(MemoryFiles::new()).registry(registry).load_from("game.toml", text)
}

fn at(x: f64) -> Position {
    Position::new([x, 0.0]).unwrap()
}

/// The code of a refusal, or `ok`.
fn code<T>(result: Result<T>) -> &'static str {
    result.map_or_else(|error| error.code().as_str(), |_| "ok")
}

/// An economy whose things are addressed by name, and which is audited at the end.
struct Game(Economy);

impl Game {
    fn new(text: &str) -> Self {
        Self::with(text, Registry::new())
    }

    fn with(text: &str, registry: Registry) -> Self {
        let document = load(text, registry).unwrap_or_else(|report| panic!("{report}"));
        let mut economy = Economy::new(document.content().clone());
        economy.populate(document.world()).unwrap();
        Self(economy)
    }

    fn id(&self, actor: &str) -> ActorId {
        self.find(actor).unwrap()
    }

    fn spot(&self, pickup: &str) -> PickupId {
        self.find(pickup).unwrap()
    }

    fn cast(&mut self, effect: &str, actor: &str) -> &'static str {
        let actor = self.id(actor);
        code(self.apply(effect, actor, None))
    }

    fn take(&mut self, actor: &str, pickup: &str) -> &'static str {
        let (actor, pickup) = (self.id(actor), self.spot(pickup));
        code(self.take_pickup(actor, pickup))
    }

    fn walk(&mut self, actor: &str, x: f64) {
        let actor = self.id(actor);
        self.move_actor(actor, at(x)).unwrap();
    }

    fn wait(&mut self, seconds: f64) {
        let ticks = self.content().ticks(seconds).unwrap();
        self.advance(ticks);
    }

    fn health(&self, actor: &str) -> f64 {
        self.actor(self.id(actor)).unwrap().health().unwrap().to_f64()
    }

    fn gold(&self, actor: &str) -> u64 {
        self.actor(self.id(actor)).unwrap().balance("gold")
    }

    fn holds(&self, actor: &str, item: &str) -> u64 {
        let main = self.actor(self.id(actor)).unwrap().main().unwrap();
        self.container(main).unwrap().count(item).unwrap()
    }

    fn lying(&self) -> u64 {
        self.ground().map(|ground| ground.stack().count()).sum()
    }

    fn events(&mut self) -> Vec<EventKind> {
        self.drain_events().map(|event| event.kind().clone()).collect()
    }

    fn cues(&mut self) -> Vec<String> {
        let cue = |kind| match kind {
            EventKind::Cue { kind, name, .. } => Some(format!("{kind}:{name}")),
            _ => None,
        };
        self.events().into_iter().filter_map(cue).collect()
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.audit().unwrap();
        }
    }
}

impl Deref for Game {
    type Target = Economy;
    fn deref(&self) -> &Economy {
        &self.0
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Economy {
        &mut self.0
    }
}
