//! What a caller asks for.

use crate::base::{ActorId, ContainerId, Name, Ref};
use crate::content::def::{Amount, List};

/// Items that are to be made, along with all their parts. Give it [`to`](Self::to) to have the
/// benches and robots there make them, or [`by`](Self::by) to have an actor do so.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Request {
    pub(crate) items: Vec<Amount>,
    pub(crate) to: Option<Ref<ContainerId>>,
    pub(crate) actor: Option<ActorId>,
    pub(crate) station: Option<Name>,
    pub(crate) from: Vec<Ref<ContainerId>>,
    pub(crate) within: Option<f64>,
    pub(crate) waits: bool,
    pub(crate) label: Option<Name>,
}

impl Request {
    /// That many more of one or several items, such as `"10 circuit"` or `["2 gear", "8 #planks"]`.
    pub fn of(items: impl Into<List<Amount>>) -> Self {
        Self {
            items: items.into().0,
            to: None,
            actor: None,
            station: None,
            from: Vec::new(),
            within: None,
            waits: false,
            label: None,
        }
    }

    /// The items end up in this container. Without an actor, the base around it makes them.
    pub fn to(mut self, container: impl Into<Ref<ContainerId>>) -> Self {
        self.to = Some(container.into());
        self
    }

    /// This actor crafts them, once its earlier requests are done.
    pub fn by(mut self, actor: ActorId) -> Self {
        self.actor = Some(actor);
        self
    }

    /// The station tag that the actor crafts at.
    pub fn at(mut self, station: impl Into<Name>) -> Self {
        self.station = Some(station.into()).filter(|tag| !tag.is_empty());
        self
    }

    /// The actor takes from this container, after any given before. Default: all its own.
    pub fn from(mut self, container: impl Into<Ref<ContainerId>>) -> Self {
        self.from.push(container.into());
        self
    }

    /// An actor also takes from the containers this near, as a craft does. A base uses only the
    /// stock and the benches this near to [`to`](Self::to).
    pub fn within(mut self, distance: f64) -> Self {
        self.within = Some(distance);
        self
    }

    /// Accepts it even if there is too little. It is then blocked until the items appear.
    pub fn wait(mut self) -> Self {
        self.waits = true;
        self
    }

    /// Names its job. An older job of that name loses it.
    pub fn named(mut self, name: impl Into<Name>) -> Self {
        self.label = Some(name.into()).filter(|name| !name.is_empty());
        self
    }
}
