//! The terms of a standing order.

use serde::Serialize;

use crate::base::{Error, Fixed, ItemId, Name, Order, Result, limits};
use crate::content::{Content, Select};

described! {
    /// A standing order at a bench, which crafts one unit at a time from its `input`.
    #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
    #[must_use]
    pub struct StockOrder {
        pub(crate) recipe: Name,
        pub(crate) count: Option<u64>,
        pub(crate) supply: u32,
        /// How many units it has yet to finish, if it ends after those.
        pub(crate) times: Option<u64>,
        /// The distance within which `count` is of all that the team has.
        pub(crate) within: Option<Fixed>,
        /// Once it is met, it rests until the stock has fallen to this.
        pub(crate) resume_at: Option<u64>,
        /// A higher one of the bench goes first. Default 0.
        pub(crate) priority: Option<i32>,
        /// The items and tags that it takes no other ingredient than.
        pub(crate) only: Option<Vec<Name>>,
    }
}

/// What a `within` that is no distance is kept as, so that `keep` can refuse it.
const NO_DISTANCE: Fixed = Fixed::from_millionths(-1);

impl StockOrder {
    /// Keeps `count` of the recipe's first output in the bench's `output`. 0 ends the order.
    pub fn of(recipe: impl Into<Name>, count: u64) -> Self {
        Self { count: Some(count), ..Self::repeat(recipe) }
    }

    /// Crafts for as long as there are inputs and room.
    pub fn repeat(recipe: impl Into<Name>) -> Self {
        Self {
            recipe: recipe.into(),
            count: None,
            supply: 0,
            times: None,
            within: None,
            resume_at: None,
            priority: None,
            only: None,
        }
    }

    /// Makes the bench's `input` want the tools, and the inputs of this many units, so that
    /// robots bring them.
    pub fn supply(mut self, units: u32) -> Self {
        self.supply = units;
        self
    }

    /// Ends after this many units, and has no more fetched than those take.
    pub fn times(mut self, units: u64) -> Self {
        self.times = Some(units);
        self
    }

    /// Counts as stock all that the bench's team has within `distance`: in containers other than
    /// actors', on the ground, in cargo, and under way at any bench.
    pub fn within(mut self, distance: f64) -> Self {
        self.within = Some(Fixed::argument(distance, "`within`").unwrap_or(NO_DISTANCE));
        self
    }

    /// Once it is met, rests until the stock has fallen to `count`.
    pub fn resume_at(mut self, count: u64) -> Self {
        self.resume_at = Some(count);
        self
    }

    /// While a higher order of the bench has a unit under way or can start one, this starts none.
    /// Default 0.
    pub fn priority(mut self, priority: i32) -> Self {
        self.priority = (priority != 0).then_some(priority);
        self
    }

    /// Takes no other ingredient than these items and `#tags`. Its tools are not affected.
    pub fn only(mut self, allowed: impl IntoIterator<Item = impl Into<Name>>) -> Self {
        self.only = Some(allowed.into_iter().map(Into::into).collect());
        self
    }

    /// Its recipe.
    pub fn recipe(&self) -> &Name {
        &self.recipe
    }

    /// The stock that it keeps, or none if it repeats without limit.
    pub fn count(&self) -> Option<u64> {
        self.count
    }

    /// For how many units its bench's `input` wants inputs.
    pub fn supplied_units(&self) -> u32 {
        self.supply
    }

    /// How many units it has yet to finish, if it ends after those.
    pub fn times_left(&self) -> Option<u64> {
        self.times
    }

    /// Its [`within`](Self::within).
    pub fn counted_within(&self) -> Option<Fixed> {
        self.within
    }

    /// Its [`resume_at`](Self::resume_at).
    pub fn resumes_at(&self) -> Option<u64> {
        self.resume_at
    }

    /// Its [`priority`](Self::priority).
    pub fn precedence(&self) -> i32 {
        self.priority.unwrap_or(0)
    }

    /// Its [`only`](Self::only).
    pub fn allowed_inputs(&self) -> Option<&[Name]> {
        self.only.as_deref()
    }

    /// Whether placing it ends the bench's order for that recipe.
    pub(crate) fn is_over(&self) -> bool {
        self.count == Some(0) || self.times == Some(0)
    }

    /// Refuses terms that are out of range, or that contradict each other.
    pub(crate) fn check(&self) -> Result<()> {
        if self.count.max(self.times) > Some(limits::COUNT) {
            return Err(Error::limit("a count", limits::COUNT));
        }
        if let Some(distance) = self.within {
            Fixed::argument(distance.to_f64(), "`within`")?;
        }
        match (self.count, self.resume_at) {
            (None, Some(_)) => Err(Error::invalid("`resume_at` needs a `count` to be met")),
            (None, _) if self.within.is_some() => {
                Err(Error::invalid("`within` says where `count` is counted, and there is none"))
            }
            (Some(count @ 1..), Some(mark)) if mark >= count => {
                Err(Error::invalid(format!("`resume_at` must be under `count`, which is {count}")))
            }
            _ => Ok(()),
        }
    }

    /// The items that `only` names, sorted, with the first error if the content lacks any.
    pub(crate) fn allowed(&self, content: &Content) -> (Option<Vec<ItemId>>, Result<()>) {
        let Some(names) = &self.only else { return (None, Ok(())) };
        let (mut items, mut outcome) = (Vec::new(), Ok(()));
        for name in names {
            match name.as_str().select(content) {
                Ok(selection) => items.extend(selection.items()),
                Err(error) => outcome = outcome.and(Err(error)),
            }
        }
        items.order();
        items.dedup();
        (Some(items), outcome)
    }
}
