//! Every change and every question as data, for scripts, replays, networks and other languages.
//!
//! A [`Command`] names things by handle or by name, and calls the typed method of the same
//! meaning. Build one from the struct of its verb, or read it from JSON:
//!
//! ```
//! use haulcraft::command::{Add, Command, GetCount, Outcome};
//! use haulcraft::defs::{ContentDef, ItemDef};
//! use haulcraft::{Container, Economy};
//!
//! let mut economy = Economy::new(ContentDef::new().item("ore", ItemDef::new().stack(10)).build()?);
//! economy.spawn_container(Container::named("chest").slots(1))?;
//!
//! let added = economy.execute(&Add::new("chest", "25 ore").partial(true).into())?;
//! assert_eq!(added, Outcome::Count(10));
//!
//! let remove = Command::from_json(r#"{"do": "remove", "from": "chest", "items": "4 ore"}"#)?;
//! economy.execute(&remove)?;
//! assert_eq!(economy.query(&GetCount::new("chest", "ore").into())?, 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[macro_use]
mod fields;
#[macro_use]
mod answer;

mod actors;
mod authority;
mod catalog;
mod client;
mod containers;
mod crafting;
mod effects;
mod event;
mod expect;
mod fair_play;
mod holdings;
mod inventory;
mod keyed;
mod lifecycle;
mod list;
mod mention;
mod objects;
mod pickups;
#[cfg(feature = "schema")]
pub(crate) mod protocol;
mod reading;
mod robot_queries;
mod robots;
mod sentence;
mod stacks;
mod touch;

use serde::Serialize;
pub(crate) use serde_json::Value as Json;

pub use self::actors::*;
pub use self::authority::{Authority, Verdict, WithinReach};
pub use self::catalog::*;
pub use self::containers::*;
pub use self::crafting::*;
pub use self::effects::*;
#[cfg(any(feature = "files", feature = "schema"))]
pub(crate) use self::expect::ExpectCues;
pub(crate) use self::expect::{Expectation, Findings, Number, Row, Where};
pub(crate) use self::holdings::*;
pub use self::inventory::*;
pub use self::lifecycle::*;
pub use self::list::{Command, Query};
pub use self::objects::*;
pub use self::pickups::*;
pub use self::robot_queries::*;
pub use self::robots::*;
pub use self::stacks::*;
pub use self::touch::Touch;
use crate::base::{ObjectId, Result};
use crate::content::{Checker, Content, Problems};
use crate::economy::{Advanced, Economy};
use crate::inventory::Transaction;

described! {
    /// What a command gave. It serialises as `outcome`, and `value` if it has one.
    #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
    #[serde(tag = "outcome", content = "value", rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum Outcome {
        /// It was done, and there is no more to say.
        Done,
        /// How many items it added, removed or moved.
        Count(u64),
        /// The object or job that it made.
        Object(ObjectId),
        /// The ground stacks that it made or added to.
        Objects(Vec<ObjectId>),
        /// The slot that it filled.
        Slot(u32),
        /// Whether an offer was accepted. Declining is no error.
        Accepted(bool),
        /// The tick on which a hold that has begun will be complete.
        HoldingUntil(crate::base::Ticks),
        /// How far time came.
        Advanced(Advanced),
        /// What each step of an `all` gave.
        Each(Vec<Outcome>),
    }
}

impl Outcome {
    /// Its count of items, if it is one.
    pub fn count(&self) -> Option<u64> {
        if let Self::Count(count) = self { Some(*count) } else { None }
    }

    /// The handle of what it made, if that is of this kind.
    pub fn id<H: TryFrom<ObjectId>>(&self) -> Option<H> {
        if let Self::Object(id) = self { H::try_from(*id).ok() } else { None }
    }
}

impl From<()> for Outcome {
    fn from((): ()) -> Self {
        Self::Done
    }
}

/// What one verb does.
pub(crate) trait Verb {
    /// Looks its names up and calls the typed method.
    fn run(&self, economy: &mut Economy) -> Result<Outcome>;

    /// Notes, under its key, each name that the content lacks.
    fn check(&self, _cx: &mut Checker<'_>) {}

    /// Itself, if it can be a step of `all`.
    fn as_part(&self) -> Option<&dyn Part> {
        None
    }
}

/// A verb that needs no more than a transaction, and so can be a step of `all`.
pub(crate) trait Part {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome>;

    /// As [`Verb::check`].
    fn check(&self, _cx: &mut Checker<'_>) {}
}

impl<T: Part> Verb for T {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        economy.transaction(|tx| self.apply(tx))
    }

    fn check(&self, cx: &mut Checker<'_>) {
        Part::check(self, cx);
    }

    fn as_part(&self) -> Option<&dyn Part> {
        Some(self)
    }
}

/// What a query answers, or what a verb's outcome has as its value. `fields!` declares it.
pub(crate) trait Gives {
    type Output;
}

/// How one query is answered.
pub(crate) trait Question: Gives {
    fn answer(&self, economy: &Economy) -> Result<Self::Output>;
}

/// Any [`Question`], whatever the type of its answer.
pub(crate) trait AnyQuestion {
    fn json(&self, economy: &Economy) -> Result<Json>;
}

impl<T: Question<Output: Into<Json>>> AnyQuestion for T {
    fn json(&self, economy: &Economy) -> Result<Json> {
        self.answer(economy).map(Into::into)
    }
}

impl Command {
    /// What is wrong with it whatever the state: items, recipes and kinds that `content` lacks.
    pub fn check(&self, content: &Content) -> Problems {
        let mut checker = Checker::new(content);
        self.inner().check(&mut checker);
        checker.finish()
    }
}

impl Economy {
    /// Carries out a command of the host's own. For a client's, use
    /// [`execute_as`](Self::execute_as).
    ///
    /// # Errors
    /// Those of the typed method, or an unknown name. Nothing has then changed.
    pub fn execute(&mut self, command: &Command) -> Result<Outcome> {
        command.inner().run(self)
    }

    /// Answers a query in JSON. Items, recipes, spaces and teams appear by name, and objects by
    /// handle (`id`) and `name`.
    ///
    /// # Errors
    /// An unknown name or a stale handle.
    pub fn query(&self, query: &Query) -> Result<Json> {
        query.inner().json(self)
    }
}
