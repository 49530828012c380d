//! What every part needs while it loads: times translated, and numbers checked, so that
//! no save can lead to a panic.

use rustc_hash::FxHashSet;

use super::{Adjustment, AdjustmentKind, LoadReport, SaveError, SaveFile};
use crate::base::{
    ContainerId, ItemId, Name, ObjectId, Position, SortedMap, SortedSet, Stack, Team, Ticks, limits,
};
use crate::content::{Checker, Severity};
use crate::inventory::Store;

pub(super) struct Reader<'a> {
    pub store: &'a mut Store,
    /// Whether the content is another than the save was made under.
    pub content_changed: bool,
    /// The full durability of items, under the content that the save was made with.
    pub durability: &'a SortedMap<Name, u32>,
    saved_rate: u32,
    saved_now: Ticks,
    births: FxHashSet<u64>,
    /// The insides of items whose stacks have been read.
    pub insides: FxHashSet<ContainerId>,
    /// Stacks in hand that no longer fit where they were.
    pub misfits: Vec<(ContainerId, Stack)>,
    adjustments: SortedSet<Adjustment>,
    /// Lines that begin with an object's name, which is known only once its owner is loaded.
    unnamed: Vec<(ObjectId, AdjustmentKind, String)>,
}

/// Refuses the save unless `holds`.
pub(super) fn ensure(holds: bool, otherwise: &str) -> Result<(), SaveError> {
    if holds { Ok(()) } else { Err(SaveError::damaged(otherwise)) }
}

impl<'a> Reader<'a> {
    /// `file` has its present names by now, and `adjustments` tells of them.
    pub fn new(
        store: &'a mut Store,
        file: &'a SaveFile,
        adjustments: SortedSet<Adjustment>,
    ) -> Result<Self, SaveError> {
        let (saved_rate, saved_now) = (file.ticks_per_second, file.state.world.now);
        ensure(
            (1..=limits::TICKS_PER_SECOND).contains(&saved_rate),
            "its tick rate is out of range",
        )?;
        let rate = store.world.content.ticks_per_second();
        let mut reader = Self {
            content_changed: !file.is_of(&store.world.content),
            store,
            durability: &file.durability,
            saved_rate,
            saved_now,
            births: FxHashSet::default(),
            insides: FxHashSet::default(),
            misfits: Vec::new(),
            adjustments,
            unnamed: Vec::new(),
        };
        reader.store.world.now = reader.scale(saved_now);
        ensure(reader.store.world.now.max(saved_now) <= limits::TICK, "its time is out of range")?;
        if rate != saved_rate {
            reader.note(
                AdjustmentKind::Rescaled,
                format!("times are rescaled from {saved_rate} to {rate} ticks a second"),
            );
        }
        Ok(reader)
    }

    /// Adds a line to the report, once.
    pub fn note(&mut self, kind: AdjustmentKind, message: String) {
        self.adjustments.insert(Adjustment { kind, message });
    }

    /// Adds a line that is the object's name and then `rest`.
    pub fn note_on(&mut self, id: impl Into<ObjectId>, kind: AdjustmentKind, rest: String) {
        self.unnamed.push((id.into(), kind, rest));
    }

    /// Reports what [`compile`](Self::compile) left out of an object's definition.
    pub fn note_ignored(&mut self, id: impl Into<ObjectId>, ignored: &Option<String>) {
        if let Some(ignored) = ignored {
            self.note_on(id, AdjustmentKind::Ignored, format!("'s {ignored}"));
        }
    }

    /// Anything that is counted in ticks or parts of ticks, at the present rate.
    pub fn scale(&self, ticks: u64) -> u64 {
        let (new, old) =
            (u128::from(self.store.world.content.ticks_per_second()), u128::from(self.saved_rate));
        u64::try_from((u128::from(ticks) * new + old / 2) / old).unwrap_or(u64::MAX)
    }

    /// A duration.
    pub fn ticks(&self, ticks: Ticks) -> Result<Ticks, SaveError> {
        ensure(ticks <= 2 * limits::TICK, "a time is out of range")?;
        Ok(self.scale(ticks))
    }

    /// A tick that is not after the save's own.
    pub fn past(&self, tick: Ticks) -> Result<Ticks, SaveError> {
        ensure(tick <= self.saved_now, "something began after the save was made")?;
        Ok(self.scale(tick))
    }

    /// A tick on which something is due. One that was still to come stays so.
    pub fn due(&self, tick: Ticks) -> Result<Ticks, SaveError> {
        Ok(self.ticks(tick)?.max(self.store.world.now + u64::from(tick > self.saved_now)))
    }

    /// An object's place in the order of creation.
    pub fn born(&mut self, born: u64) -> Result<u64, SaveError> {
        ensure(
            (1..=self.store.world.births).contains(&born) && self.births.insert(born),
            "an object's age is out of range, or is another's too",
        )?;
        Ok(born)
    }

    pub fn position(&self, at: Position) -> Result<Position, SaveError> {
        ensure(self.store.world.check_position(at).is_ok(), "a space has no name")?;
        Ok(at)
    }

    pub fn team(&self, team: Team) -> Result<Team, SaveError> {
        ensure(self.store.world.labels.knows(team.0), "a team has no name")?;
        Ok(team)
    }

    /// The item of a saved name: a placeholder, if the content lacks it.
    pub fn item(&mut self, name: &Name) -> ItemId {
        self.store.world.content.item_or_placeholder(name)
    }

    /// Compiles a saved definition as far as the content allows, and tells what it left out.
    pub fn compile<T>(&self, compile: impl FnOnce(&mut Checker<'_>) -> T) -> (T, Option<String>) {
        const LISTED: usize = 3;
        let mut checker = Checker::new(&self.store.world.content);
        let compiled = compile(&mut checker);
        let problems = checker.finish();
        let mut errors = (problems.iter())
            .filter(|problem| problem.severity() == Severity::Error && problem.path() != "kind");
        let listed = errors.by_ref().take(LISTED);
        let mut lines = Vec::from_iter(
            listed.map(|error| format!("{} is ignored: {:.200}", error.path(), error.message())),
        );
        match errors.count() {
            0 => {}
            more => lines.push(format!("and {more} more")),
        }
        (compiled, (!lines.is_empty()).then(|| lines.join("; ")))
    }

    /// Finds places for the stacks that no longer fit where they were.
    pub fn finish(mut self) -> LoadReport {
        for (id, kind, rest) in std::mem::take(&mut self.unnamed) {
            let name = match id.typed() {
                Some(container) => self.store.label(container),
                None => self.store.world.directory.label(id),
            };
            self.note(kind, format!("{name}{rest}"));
        }
        let mut spare = limits::STACKS_PER_LOAD;
        for (id, stack) in std::mem::take(&mut self.misfits) {
            let exists = self.store.containers.contains(id);
            let full = u64::from(self.store.world.content[stack.item].stack);
            // Only a limited amount is split into stacks of the usual size, or a few bytes of a
            // save could ask for millions of stacks.
            let split = stack.count.min((spare + 1).saturating_mul(full));
            spare -= split.div_ceil(full) - 1;
            let placed = if exists { self.store.fill(id, &stack, split) } else { 0 };
            if placed == stack.count {
                continue;
            }
            let (count, item) = (stack.count - placed, &self.store.world.content[stack.item].name);
            let message = format!(
                "{count} {item} no longer fit in {}, and fell to the ground",
                self.store.label(id)
            );
            self.note(AdjustmentKind::Overflow, message);
            let at = if exists { id.into() } else { Position::default().into() };
            let first = (split - placed).max(1);
            if let Some(&last) = self.store.lay_as(stack.with_count(first), at, |_| {}).last()
                && first < count
            {
                self.store.edit_ground(last, |pile| pile.stack.count += count - first);
            }
        }
        if self.content_changed {
            self.store.refresh_all();
        }
        LoadReport(self.adjustments.into_iter().collect())
    }
}
