//! All that a request remembers, but for its lots and its calls, which others must see.

use crate::base::{
    ActorId, BenchId, ContainerId, Error, Fixed, ItemId, JobId, Name, NameKind, ObjectId, Result,
    Stack, Ticks,
};
use crate::content::def::Amount;
use crate::content::{Content, RecipeId, Select, Selection};
use crate::planner::Pick;

/// Yields are in millionths, because a modifier can make them fractional.
const WHOLE: u128 = Fixed::SCALE as u128;

#[derive(Clone, Debug)]
pub(crate) struct RequestState {
    pub id: JobId,
    pub born: u64,
    pub goals: Vec<Goal>,
    /// With none, the base around `to` makes them.
    pub actor: Option<ActorId>,
    pub to: Option<ContainerId>,
    pub station: Option<Name>,
    pub from: Vec<ContainerId>,
    pub within: Option<u32>,

    /// In an order that can be run, with the deliveries last.
    pub steps: Vec<Step>,
    /// One for each bench that has worked for it.
    pub stints: Vec<Stint>,
    pub parts: Vec<Part>,
    /// What its plan takes and it has not got. While there is any, it starts no craft.
    pub missing: Vec<Stack>,
    /// The containers at which it has a call.
    pub called: Vec<ContainerId>,

    /// Whether benches, robots or rules have changed since it last looked at them.
    pub is_shaken: bool,
    /// Whether it must plan again before it does anything.
    pub is_stale: bool,
    /// Whether it has planned again since anything last went right or wrong, so that one more plan
    /// would be the same.
    pub is_resigned: bool,
    /// Whether something has appeared that may give it another way than waiting for `missing`.
    pub has_news: bool,
    /// When it last planned for such news.
    pub tried_at: Option<Ticks>,
    /// A tick, and how many crafts it has started on it.
    pub burst: (Ticks, u32),

    // The rest follows from the above.
    /// For each goal, until the request has ended.
    pub selections: Vec<Selection>,
    /// Every item that any way to its goals could take, in order.
    pub ingredients: Vec<ItemId>,
    /// What it is listed under in `Requests::watchers`.
    pub watched: Vec<ObjectId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Goal {
    pub amount: Amount,
    pub delivered: u64,
    /// How many of the goal it has taken from the stock as seeds or tools, and so must make as well.
    pub borrowed: u64,
}

impl Goal {
    /// An item that the content has lost may be there as a placeholder, but nothing makes that.
    pub fn select(&self, content: &Content) -> Result<Selection> {
        let selection = self.amount.select(content)?;
        match selection.items().iter().map(|item| &content[*item]).find(|item| item.placeholder) {
            Some(lost) => Err(Error::unknown(NameKind::Item, &lost.name, [])),
            None => Ok(selection),
        }
    }
}

/// Units of one recipe that all take the same items, or else the delivery of one item.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// None for a delivery. That has one pick, of one item, whose line is the place of its goal.
    pub recipe: Option<RecipeId>,
    /// The recipe's, which outlasts the recipe.
    pub name: Name,
    pub times: u64,
    pub done: u64,
    pub picks: Vec<Pick>,
    /// The millionths of each item that a unit gives for certain.
    pub gives: Vec<(ItemId, u128)>,
    /// One unit's time at speed 1.
    pub ticks: Ticks,
    /// The factor on outputs that `gives` counts on.
    pub factor: Fixed,
    /// Those that can run it, oldest first.
    pub benches: Vec<BenchId>,
}

/// The units that a bench is to start next, whose inputs are being brought to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stint {
    pub bench: BenchId,
    pub step: usize,
    /// With none, `step` means nothing.
    pub units: u64,
    /// When the bench last started any for this request.
    pub last: Option<Ticks>,
}

/// A craft under way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub job: JobId,
    pub step: usize,
    /// How many of its units are in the step's `done`, and how many are not.
    pub counted: u64,
    pub left: u64,
}

/// The whole items that so many units give at a rate.
pub(super) fn yielded(rate: u128, units: u64) -> i128 {
    (rate.saturating_mul(units.into()) / WHOLE) as i128
}

impl Step {
    pub fn is_finished(&self) -> bool {
        self.done >= self.times
    }

    /// Whether a fraction of an output is carried from unit to unit, and so lost if they are parted.
    pub(super) fn is_fractional(&self) -> bool {
        self.gives.iter().any(|(_, rate)| rate % WHOLE != 0)
    }

    pub(super) fn has_tools(&self) -> bool {
        self.picks.iter().any(|pick| pick.is_tool)
    }
}

/// How many of a pick so many units need at hand.
pub(super) fn count_for(pick: &Pick, units: u64) -> u64 {
    if pick.is_tool { pick.count * units.min(1) } else { pick.count.saturating_mul(units) }
}

impl RequestState {
    /// With no plan, and as yet no job.
    pub fn new(id: JobId, born: u64, goals: Vec<Goal>) -> Self {
        Self {
            id,
            born,
            goals,
            actor: None,
            to: None,
            station: None,
            from: Vec::new(),
            within: None,
            steps: Vec::new(),
            stints: Vec::new(),
            parts: Vec::new(),
            missing: Vec::new(),
            called: Vec::new(),
            is_shaken: false,
            is_stale: false,
            is_resigned: false,
            has_news: false,
            tried_at: None,
            burst: (0, 0),
            selections: Vec::new(),
            ingredients: Vec::new(),
            watched: Vec::new(),
        }
    }

    pub fn set_selections(&mut self, content: &Content, selections: Vec<Selection>) {
        self.ingredients = crate::planner::ingredients(content, &selections);
        self.selections = selections;
    }

    /// The container of the base that it is made by.
    pub fn base(&self) -> Option<ContainerId> {
        if self.actor.is_none() { self.to } else { None }
    }

    pub(super) fn under_way(&self, step: usize) -> u64 {
        self.parts.iter().filter(|part| part.step == step).map(|part| part.left).sum()
    }

    /// The units of a step that are neither done, under way nor given to a bench.
    pub(super) fn open(&self, step: usize) -> u64 {
        let assigned = self.stints.iter().filter(|stint| stint.step == step).map(|it| it.units);
        let taken = self.steps[step].done + self.under_way(step);
        assigned.fold(self.steps[step].times.saturating_sub(taken), u64::saturating_sub)
    }

    /// The line of a step's recipe, or the goal, that a pick is for.
    pub(super) fn line<'a>(
        &'a self,
        content: &'a Content,
        step: &Step,
        pick: &Pick,
    ) -> &'a Selection {
        let Some(recipe) = step.recipe.map(|id| &content[id]) else {
            return &self.selections[pick.line];
        };
        match pick.line.checked_sub(recipe.inputs.len()) {
            Some(tool) => &recipe.tools[tool].selection,
            None => &recipe.inputs[pick.line],
        }
    }

    /// The place of the first goal that a stack would count towards.
    pub(super) fn goal_of(&self, content: &Content, stack: &Stack) -> Option<usize> {
        self.selections.iter().position(|goal| goal.matches(content, stack))
    }

    /// How many items are missing in all.
    pub(super) fn lacking(&self) -> u128 {
        self.missing.iter().map(|kind| u128::from(kind.count)).sum()
    }

    pub fn drop_stints(&mut self) {
        for stint in &mut self.stints {
            (stint.step, stint.units) = (0, 0);
        }
    }

    /// Whether it may start another craft on this tick.
    pub(super) fn has_breath(&self, now: Ticks) -> bool {
        self.burst.0 != now || self.burst.1 < crate::base::limits::REQUEST_BURST
    }

    pub(super) fn note_start(&mut self, now: Ticks, part: Part) {
        self.burst = (now, if self.burst.0 == now { self.burst.1 + 1 } else { 1 });
        self.parts.push(part);
        self.is_resigned = false;
    }
}
