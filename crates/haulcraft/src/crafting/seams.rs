//! The host's own routers, validators and modifiers.

use std::ops::Deref;

use super::{Factors, Site};
use crate::base::{
    ActorId, BenchId, ContainerId, Data, Name, Ref, SeamError, SeamToken, Seams, Stack,
};
use crate::content::{Content, Item, Recipe};
use crate::world::World;

/// Who crafts what, and where. It tells no quantity, so that no answer can depend on one.
#[derive(Clone, Copy)]
pub struct CraftContext<'a> {
    pub(super) world: &'a World,
    pub(super) site: &'a Site,
}

crate::base::debug_by_getters!(CraftContext: station, bench, crafter);

impl<'a> CraftContext<'a> {
    /// The content.
    pub fn content(&self) -> &'a Content {
        &self.world.content
    }

    /// The recipe.
    pub fn recipe(&self) -> &'a Recipe {
        &self.world.content[self.site.recipe]
    }

    /// The station tag, if the craft has one.
    pub fn station(&self) -> Option<&'a Name> {
        self.site.station.as_ref()
    }

    /// The bench, if it is at one.
    pub fn bench(&self) -> Option<BenchId> {
        self.site.bench
    }

    /// The crafter, unless a bench works by itself.
    pub fn crafter(&self) -> Option<ActorId> {
        self.site.crafter
    }

    /// The economy's saved values.
    pub fn vars(&self) -> &'a Data {
        &self.world.vars
    }

    /// The bench's saved values.
    pub fn bench_vars(&self) -> Option<&'a Data> {
        self.site.bench.map(|id| self.world.vars(Some(id.into())))
    }

    /// The crafter's saved values.
    pub fn crafter_vars(&self) -> Option<&'a Data> {
        self.site.crafter.map(|id| self.world.vars(Some(id.into())))
    }
}

/// Decides where a craft's outputs go, unless the request or the bench does.
///
/// Like every seam, it may depend only on its arguments.
pub trait OutputRouter: Send + Sync {
    /// The container for `item`. `None` or a blank name declines, and the next router is asked.
    ///
    /// # Errors
    /// The craft is refused, or the job blocked, with `seam_failed`.
    fn route(
        &self,
        craft: CraftContext<'_>,
        item: &Item,
    ) -> Result<Option<Ref<ContainerId>>, SeamError>;
}

impl<F> OutputRouter for F
where
    F: Fn(CraftContext<'_>, &Item) -> Result<Option<Ref<ContainerId>>, SeamError> + Send + Sync,
{
    fn route(
        &self,
        craft: CraftContext<'_>,
        item: &Item,
    ) -> Result<Option<Ref<ContainerId>>, SeamError> {
        self(craft, item)
    }
}

/// A validator's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CraftVerdict {
    /// No objection.
    Allow,
    /// A larger batch is `rejected`, with this reason.
    AtMost(u64, String),
    /// The craft is `rejected`, with this reason.
    Refuse(String),
}

/// A host's own condition on accepting a craft. It is judged after the cost and before room.
pub trait CraftValidator: Send + Sync {
    /// Whether the craft may be accepted, and for how many units.
    ///
    /// # Errors
    /// The craft is refused with `seam_failed`.
    fn validate(&self, craft: CraftContext<'_>) -> Result<CraftVerdict, SeamError>;
}

impl<F> CraftValidator for F
where
    F: Fn(CraftContext<'_>) -> Result<CraftVerdict, SeamError> + Send + Sync,
{
    fn validate(&self, craft: CraftContext<'_>) -> Result<CraftVerdict, SeamError> {
        self(craft)
    }
}

/// A host's own factors on crafting, and its say on the data of what is made.
pub trait CraftModifier: Send + Sync {
    /// The factors for a job that is being accepted. They multiply with all others.
    ///
    /// # Errors
    /// The craft is refused with `seam_failed`.
    fn factors(&self, _craft: CraftContext<'_>) -> Result<Factors, SeamError> {
        Ok(Factors::default())
    }

    /// May change the `data` of one unit's output as it is delivered: its quality, its maker.
    ///
    /// # Errors
    /// The job is blocked with `seam_failed`.
    fn finish(&self, _output: &Finished<'_>, _data: &mut Data) -> Result<(), SeamError> {
        Ok(())
    }
}

impl<F> CraftModifier for F
where
    F: Fn(CraftContext<'_>) -> Result<Factors, SeamError> + Send + Sync,
{
    fn factors(&self, craft: CraftContext<'_>) -> Result<Factors, SeamError> {
        self(craft)
    }
}

/// One output of a finished unit. Its other methods are those of [`CraftContext`].
pub struct Finished<'a> {
    pub(super) craft: CraftContext<'a>,
    pub(super) item: &'a Item,
    pub(super) inputs: &'a [Stack],
    pub(super) roll: f64,
}

crate::base::debug_by_getters!(Finished: inputs);

impl<'a> Finished<'a> {
    /// What was made.
    pub fn item(&self) -> &'a Item {
        self.item
    }

    /// The stacks that the unit used up.
    pub fn inputs(&self) -> &'a [Stack] {
        self.inputs
    }

    /// A random number from 0 up to 1, which is the same however often this unit is tried.
    pub fn roll(&self) -> f64 {
        self.roll
    }
}

impl<'a> Deref for Finished<'a> {
    type Target = CraftContext<'a>;
    fn deref(&self) -> &Self::Target {
        &self.craft
    }
}

#[derive(Clone, Default)]
pub(crate) struct CraftSeams {
    pub routers: Seams<dyn OutputRouter>,
    pub validators: Seams<dyn CraftValidator>,
    pub modifiers: Seams<dyn CraftModifier>,
}

impl CraftSeams {
    pub fn remove(&mut self, token: SeamToken) -> bool {
        self.routers.remove(token) || self.validators.remove(token) || self.modifiers.remove(token)
    }
}
