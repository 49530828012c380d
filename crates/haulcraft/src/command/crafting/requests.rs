//! `request`, and its dry run.

use serde::{Deserialize, Serialize};

use crate::base::{ActorId, ContainerId, JobId, Name, Ref, Result};
use crate::command::{Gives, Json, Outcome, Question, Verb};
use crate::content::Checker;
use crate::content::def::{Amount, List, listed};
use crate::economy::Economy;
use crate::requests::{self, RequestPlan};

fields! {
    /// `request`: has items made along with all their parts, and gives the handle of that job.
    Request -> JobId {
        /// How many more of what. Stock of these does not count.
        items: List<Amount>,
    } optional {
        /// Where they end up. Without an `actor`, the benches and robots around it make them.
        to: Ref<ContainerId>,
        /// Who crafts them, from its own containers.
        actor: Ref<ActorId>,
        /// The station tag that the actor crafts at.
        station: Name,
        /// Where the actor takes inputs from. Default: all its containers.
        from: List<Ref<ContainerId>>,
        /// An actor also takes from the containers this near. A base uses only what is this near
        /// to `to`.
        within: f64,
        /// Accepts it even if there is too little. It is then blocked until the items appear.
        wait: bool,
        /// The job's name. An older job of that name loses it.
        job: Name,
    }
}

impl Request {
    pub(in crate::command) fn request(&self, economy: &Economy) -> Result<requests::Request> {
        Ok(requests::Request {
            to: self.to.clone(),
            actor: self.actor.as_ref().map(|actor| economy.resolve(actor)).transpose()?,
            from: listed(&self.from).to_vec(),
            within: self.within,
            waits: self.wait.unwrap_or(false),
            ..requests::Request::of(self.items.clone())
                .at(self.station.clone().unwrap_or_default())
                .named(self.job.clone().unwrap_or_default())
        })
    }
}

impl Verb for Request {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        economy.request(self.request(economy)?).map(|job| Outcome::Object(job.into()))
    }

    fn check(&self, cx: &mut Checker<'_>) {
        cx.entries("items", &self.items, Checker::selection);
        cx.length("within", self.within);
        cx.require(self.actor.is_some() || self.to.is_some(), "a request needs an `actor` or `to`");
        cx.require(
            self.actor.is_some() || (self.station.is_none() && self.from.is_none()),
            "`station` and `from` are for an actor's request",
        );
    }
}

/// `request_plan`: the plan that a `request` with the same fields would start on, and its `refusal`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GetRequestPlan(pub Request);

impl Gives for GetRequestPlan {
    type Output = RequestPlan;
}

describe!(GetRequestPlan => Declaration::of::<Request>().called(written!(
    /// A dry run: the plan that a `request` with the same fields would start on.
    GetRequestPlan
)).giving::<RequestPlan>());

impl Question for GetRequestPlan {
    fn answer(&self, economy: &Economy) -> Result<RequestPlan> {
        economy.plan_request(&self.0.request(economy)?)
    }
}

impl From<RequestPlan> for Json {
    fn from(plan: RequestPlan) -> Self {
        serde_json::json!(plan)
    }
}
