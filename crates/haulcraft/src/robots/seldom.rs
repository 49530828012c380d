//! What most robots do without, kept apart so that the rest of a robot is small.

use std::ops::Deref;

use crate::base::{Fixed, ItemId, ObjectId, Ticks};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Traits {
    pub wetness: Fixed,
    /// Ticks on errands while wet since it last sparked, as of `RobotState::metered`.
    pub damp: u32,
    /// What it failed to get to, and the tick on which it will try again.
    pub shunned: Vec<(ObjectId, Ticks)>,
    /// The hat that events have told the host of.
    pub shown_hat: Option<ItemId>,
    /// When it last left a bench, or 0.
    pub left_shift: Ticks,
    /// When it last set out to move goods to a higher rank, or 0.
    pub moved_up: Ticks,
}

const fn usual() -> Traits {
    Traits {
        wetness: Fixed::ZERO,
        damp: 0,
        shunned: Vec::new(),
        shown_hat: None,
        left_shift: 0,
        moved_up: 0,
    }
}

static USUAL: Traits = usual();

/// Traits that take memory only while they are not the usual ones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seldom(Option<Box<Traits>>);

impl Seldom {
    #[cold]
    pub fn edit(&mut self, change: impl FnOnce(&mut Traits)) {
        let traits = self.0.get_or_insert_with(|| Box::new(usual()));
        change(traits);
        if **traits == USUAL {
            self.0 = None;
        }
    }
}

impl From<Traits> for Seldom {
    fn from(traits: Traits) -> Self {
        Self((traits != USUAL).then(|| Box::new(traits)))
    }
}

impl Deref for Seldom {
    type Target = Traits;
    #[inline]
    fn deref(&self) -> &Traits {
        self.0.as_deref().unwrap_or(&USUAL)
    }
}
