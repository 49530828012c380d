//! What lasts on an actor: regeneration, shields, persistent vfx and stat buffs.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::base::{ActorId, Fixed, Handle, ItemId, Name, Phase, Ticks, Timer};
use crate::inventory::Audit;
use crate::world::{EventKind, Health, Topic, World};

static END: LazyLock<Name> = LazyLock::new(|| Name::new("end"));

/// One running regeneration, shield, persistent vfx or buff.
#[derive(Clone, Debug)]
pub struct TimedEffect {
    pub(crate) effect: Name,
    /// The effect that was applied: `effect`, or a composite around it.
    pub(crate) applied: Name,
    pub(crate) until: Option<Ticks>,
    pub(crate) what: Lasting,
    /// It lasts for as long as this is worn.
    pub(crate) worn: Option<Worn>,
}

/// An item, and which of those that an actor wears it is, counted from 0.
pub(crate) type Worn = (ItemId, u32);

#[derive(Clone, Debug)]
pub(crate) enum Lasting {
    Regen { amount: Fixed, every: Ticks, next: Ticks },
    Shield { left: Fixed },
    Vfx { name: Arc<str> },
    Buff { stat: Name, add: Fixed, multiply: Fixed },
}

/// What applying an effect again does while it lasts.
#[derive(Clone, Copy)]
pub(super) enum Stacking {
    Refresh,
    Extend,
    /// Past this many, the oldest ends.
    Stack(u32),
}

impl TimedEffect {
    /// The effect that started it.
    pub fn effect(&self) -> &Name {
        &self.effect
    }

    /// `regen`, `shield`, `persistent_vfx` or `buff`.
    pub fn kind(&self) -> &'static str {
        match self.what {
            Lasting::Regen { .. } => "regen",
            Lasting::Shield { .. } => "shield",
            Lasting::Vfx { .. } => "persistent_vfx",
            Lasting::Buff { .. } => "buff",
        }
    }

    /// The name of a persistent vfx, or the stat of a buff.
    pub fn label(&self) -> Option<&str> {
        match &self.what {
            Lasting::Vfx { name } => Some(name),
            Lasting::Buff { stat, .. } => Some(stat),
            _ => None,
        }
    }

    /// The tick on which it ends, unless it lasts until it is dispelled or used up.
    pub fn until(&self) -> Option<Ticks> {
        self.until
    }

    /// The worn item whose `on_equip` started it. It then ends when that is taken off.
    pub fn worn_item(&self) -> Option<ItemId> {
        self.worn.map(|(item, _)| item)
    }

    /// Whether that effect started it, directly or as a composite.
    pub(crate) fn is_from(&self, effect: &Name) -> bool {
        self.effect == *effect || self.applied == *effect
    }

    fn is_like(&self, other: &Self) -> bool {
        (&self.effect, self.worn) == (&other.effect, other.worn)
            && self.kind() == other.kind()
            && self.label() == other.label()
    }

    fn due(&self) -> Option<Ticks> {
        match self.what {
            Lasting::Regen { next, .. } => Some(self.until.map_or(next, |until| until.min(next))),
            _ => self.until,
        }
    }
}

/// An actor, or nobody for a persistent vfx that was applied without a target.
type Bearer = Option<ActorId>;

#[derive(Clone)]
enum Undo {
    Added(Bearer),
    Changed(Bearer, usize, TimedEffect),
    Removed(Bearer, usize, TimedEffect),
}

#[derive(Clone)]
pub(crate) struct Timed {
    /// Oldest first, and never empty.
    pub running: FxHashMap<Bearer, SmallVec<[TimedEffect; 2]>>,
    undo: Vec<Undo>,
}

impl Default for Timed {
    fn default() -> Self {
        let mut running = FxHashMap::default();
        running.reserve(4);
        Self { running, undo: Vec::with_capacity(8) }
    }
}

/// Heals the living, and says by how much.
#[inline]
pub(super) fn heal(world: &mut World, actor: ActorId, amount: Fixed) -> Fixed {
    let living = world.actors.get(actor).filter(|actor| !actor.is_dead());
    let Some(health) = living.and_then(|actor| actor.health) else { return Fixed::ZERO };
    let gained = amount.clamp(Fixed::ZERO, health.max - health.now);
    world.set_health(actor, Health { now: health.now + gained, ..health });
    gained
}

fn schedule(world: &mut World, bearer: Bearer, entry: &TimedEffect) {
    // An effect on nobody has a timer with `born` 0, which no object has, and a dummy handle.
    let born = bearer.map_or(0, |actor| world.actors[actor].born);
    let object = bearer.unwrap_or(ActorId::from_parts(0, 0)).into();
    if let Some(due) = entry.due() {
        world.schedule(due, Timer { phase: Phase::Effects, born, detail: 0, object });
    }
}

fn emit(world: &mut World, topic: Topic, bearer: Bearer, kind: impl FnOnce() -> EventKind) {
    world.events.push(topic, world.now, bearer.map(Into::into), kind);
}

impl Timed {
    pub fn on(&self, bearer: Bearer) -> &[TimedEffect] {
        self.running.get(&bearer).map_or(&[], |entries| entries)
    }

    pub fn shield(&self, actor: ActorId) -> Fixed {
        self.on(Some(actor)).iter().fold(Fixed::ZERO, |sum, entry| match entry.what {
            Lasting::Shield { left } => sum + left,
            _ => sum,
        })
    }

    /// `base` with all that buffs add, times all that they multiply by.
    pub fn stat(&self, actor: ActorId, wanted: &str, base: Fixed) -> Fixed {
        let buffs = self.on(Some(actor)).iter().filter_map(|entry| match &entry.what {
            Lasting::Buff { stat, add, multiply } if *stat == wanted => Some((*add, *multiply)),
            _ => None,
        });
        let sum = buffs.clone().fold(base, |sum, (add, _)| sum + add);
        buffs.fold(sum, |product, (_, multiply)| product * multiply)
    }

    pub(super) fn start(
        &mut self,
        world: &mut World,
        bearer: Bearer,
        mut new: TimedEffect,
        stacking: Stacking,
    ) {
        let entries = self.on(bearer);
        let mut alike = entries.iter().enumerate().filter(|(_, entry)| entry.is_like(&new));
        let replaced = match (stacking, alike.next()) {
            (_, None) => None,
            (Stacking::Refresh, Some((index, _))) => Some(index),
            (Stacking::Extend, Some((index, old))) => {
                new.until = old.until.zip(new.until).map(|(old, new)| {
                    old.saturating_add(new - world.now).min(crate::base::limits::TICK)
                });
                if matches!(old.what, Lasting::Regen { .. }) {
                    new.what = old.what.clone();
                }
                Some(index)
            }
            (Stacking::Stack(most), Some((oldest, _))) => {
                if 1 + alike.count() >= most as usize {
                    self.end(world, bearer, oldest);
                }
                None
            }
        };
        schedule(world, bearer, &new);
        emit(world, Topic::Effects, bearer, || EventKind::TimedStarted {
            effect: new.effect.clone(),
            until: new.until,
        });
        let is_shield = matches!(new.what, Lasting::Shield { .. });
        match replaced {
            Some(index) => self.change(bearer, index, |entry| *entry = new),
            None => {
                self.running.entry(bearer).or_default().push(new);
                self.undo.push(Undo::Added(bearer));
            }
        }
        if is_shield {
            self.note_shield(world, bearer, Fixed::ZERO);
        }
    }

    fn note_shield(&self, world: &mut World, bearer: Bearer, absorbed: Fixed) {
        if let Some(actor) = bearer {
            world.emit(Topic::Actors, actor, || EventKind::ShieldChanged {
                shield: self.shield(actor),
                absorbed,
            });
        }
    }

    fn change(&mut self, bearer: Bearer, index: usize, edit: impl FnOnce(&mut TimedEffect)) {
        let entry = &mut self.running.entry(bearer).or_default()[index];
        self.undo.push(Undo::Changed(bearer, index, entry.clone()));
        edit(entry);
    }

    fn remove(&mut self, bearer: Bearer, index: usize) -> TimedEffect {
        let entries = self.running.entry(bearer).or_default();
        let entry = entries.remove(index);
        if entries.is_empty() {
            self.running.remove(&bearer);
        }
        entry
    }

    fn end(&mut self, world: &mut World, bearer: Bearer, index: usize) {
        let entry = self.remove(bearer, index);
        let effect = &entry.effect;
        emit(world, Topic::Effects, bearer, || EventKind::TimedEnded { effect: effect.clone() });
        match &entry.what {
            Lasting::Vfx { name } => emit(world, Topic::Cues, bearer, || EventKind::Cue {
                kind: END.clone(),
                name: name.clone(),
            }),
            Lasting::Shield { left } if *left > Fixed::ZERO => {
                self.note_shield(world, bearer, Fixed::ZERO);
            }
            _ => {}
        }
        self.undo.push(Undo::Removed(bearer, index, entry));
    }

    /// Ends those that pass `which`, and says how many that was.
    pub fn dispel(
        &mut self,
        world: &mut World,
        bearer: impl Into<Bearer>,
        which: impl Fn(&TimedEffect) -> bool,
    ) -> u32 {
        let (bearer, mut from, mut ended) = (bearer.into(), 0, 0);
        while let Some(found) = self.on(bearer)[from..].iter().position(&which) {
            from += found;
            self.end(world, bearer, from);
            ended += 1;
        }
        ended
    }

    /// Takes `amount` from the shields, the one that ends soonest first, and the rest from health.
    /// Says how much health was lost.
    pub fn damage(&mut self, world: &mut World, actor: ActorId, amount: Fixed) -> Fixed {
        let Some(health) = world.actors.get(actor).and_then(|actor| actor.health) else {
            return Fixed::ZERO;
        };
        let (bearer, mut rest) = (Some(actor), amount.max(Fixed::ZERO));
        while rest > Fixed::ZERO
            && let Some((_, index, left)) = self.next_shield(bearer)
        {
            let absorbed = left.min(rest);
            rest = rest - absorbed;
            self.change(bearer, index, |entry| {
                entry.what = Lasting::Shield { left: left - absorbed }
            });
            self.note_shield(world, bearer, absorbed);
            if absorbed == left {
                self.end(world, bearer, index);
            }
        }
        let lost = rest.min(health.now);
        world.set_health(actor, Health { now: health.now - lost, ..health });
        lost
    }

    fn next_shield(&self, bearer: Bearer) -> Option<(Ticks, usize, Fixed)> {
        let shields =
            self.on(bearer).iter().zip(0..).filter_map(|(entry, index)| match entry.what {
                Lasting::Shield { left } => Some((entry.until.unwrap_or(Ticks::MAX), index, left)),
                _ => None,
            });
        shields.min()
    }

    pub(super) fn fire(&mut self, world: &mut World, timer: Timer) {
        let bearer = if timer.born > 0 { timer.object.typed() } else { None };
        let now = world.now;
        for entry in self.running.get_mut(&bearer).into_iter().flatten() {
            if let (Some(actor), Lasting::Regen { amount, every, next }) = (bearer, &mut entry.what)
                && *next <= now
            {
                *next = now + *every;
                heal(world, actor, *amount);
                schedule(world, bearer, entry);
            }
        }
        self.dispel(world, bearer, |entry| entry.until.is_some_and(|until| until <= now));
        self.forget_undo();
    }

    pub(super) fn schedule_all(&self, world: &mut World) {
        for bearer in self.running.keys() {
            self.schedule_for(world, *bearer);
        }
    }

    pub(super) fn schedule_for(&self, world: &mut World, bearer: Option<ActorId>) {
        for entry in self.on(bearer) {
            schedule(world, bearer, entry);
        }
    }

    #[inline]
    pub(super) fn mark(&self) -> usize {
        self.undo.len()
    }

    #[inline]
    pub(super) fn forget_undo(&mut self) {
        self.undo.clear();
    }

    pub(super) fn roll_back(&mut self, mark: usize) {
        while self.undo.len() > mark
            && let Some(undo) = self.undo.pop()
        {
            match undo {
                Undo::Added(bearer) => drop(self.remove(bearer, self.on(bearer).len() - 1)),
                Undo::Changed(bearer, index, old) => {
                    self.running.entry(bearer).or_default()[index] = old;
                }
                Undo::Removed(bearer, index, old) => {
                    self.running.entry(bearer).or_default().insert(index, old);
                }
            }
        }
    }

    pub(super) fn audit(&self, audit: &mut Audit<'_>) {
        let world = &audit.store.world;
        for (bearer, entries) in &self.running {
            let exists = bearer.is_none_or(|actor| world.actors.contains(actor));
            let on_time = entries.iter().filter_map(TimedEffect::due).all(|due| due >= world.now);
            audit.check(exists && on_time && !entries.is_empty(), || {
                format!("the timed effects of {bearer:?} have outlived it or their time")
            });
        }
    }
}
