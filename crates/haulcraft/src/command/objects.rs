//! Verbs and queries for any object, and for the economy as a whole.

use serde::{Deserialize, Serialize};

use super::answer::ByName;
use super::keyed::{Keyed, Read, deserialize_by_read};
use super::{Outcome, Question, Verb};
use crate::base::{
    ActorId, BenchId, Cause, ContainerId, Data, Error, JobId, Name, ObjectId, ObjectKind, PickupId,
    Position, Ref, Result, RobotId, Team, Ticks, Value,
};
use crate::content::def::List;
use crate::content::{Checker, Content};
use crate::economy::{Advanced, Economy};
use crate::tree::Node;
use crate::world::events::Topic;

described! {
    /// An object of any kind: a table of one key, such as `{ actor = "player" }`, or `{ id = HANDLE }`.
    ///
    /// Any handle converts into it.
    #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
    #[serde(rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum ObjectRef {
        /// A container.
        Container(Ref<ContainerId>),
        /// An actor.
        Actor(Ref<ActorId>),
        /// A bench.
        Bench(Ref<BenchId>),
        /// A robot.
        Robot(Ref<RobotId>),
        /// A placed pickup.
        Pickup(Ref<PickupId>),
        /// A crafting job.
        Job(Ref<JobId>),
        /// Whatever the handle refers to.
        Id(ObjectId),
    }
}

impl<H: Into<ObjectId>> From<H> for ObjectRef {
    fn from(id: H) -> Self {
        Self::Id(id.into())
    }
}

impl ObjectRef {
    pub(crate) const KEYS: &[&str] =
        &["container", "actor", "bench", "robot", "pickup", "job", "id"];
}

deserialize_by_read!(ObjectRef);

impl ObjectRef {
    fn read(node: Node) -> Read<Self> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct NothingElse {}

        let mut fields = Keyed::new(node)?;
        let object = match fields.subject(Self::KEYS)? {
            key @ "container" => fields.take(key).map(Self::Container),
            key @ "actor" => fields.take(key).map(Self::Actor),
            key @ "bench" => fields.take(key).map(Self::Bench),
            key @ "robot" => fields.take(key).map(Self::Robot),
            key @ "pickup" => fields.take(key).map(Self::Pickup),
            key @ "job" => fields.take(key).map(Self::Job),
            key => fields.take(key).map(Self::Id),
        };
        let NothingElse {} = fields.read()?;
        object
    }

    pub(super) fn resolve(&self, economy: &Economy) -> Result<ObjectId> {
        let object = match self {
            Self::Container(name) => economy.resolve(name)?.into(),
            Self::Actor(name) => economy.resolve(name)?.into(),
            Self::Bench(name) => economy.resolve(name)?.into(),
            Self::Robot(name) => economy.resolve(name)?.into(),
            Self::Pickup(name) => economy.resolve(name)?.into(),
            Self::Job(name) => economy.resolve(name)?.into(),
            Self::Id(id) => *id,
        };
        if economy.exists(object) { Ok(object) } else { Err(Cause::StaleHandle { object }.into()) }
    }
}

answer! {
    /// What every object in the world has.
    PlacedAnswer(economy: &Economy, id: ObjectId, at: Position, team: Team) {
        /// Its handle.
        id: ObjectId = id,
        /// Its name, or its kind and number if it has none.
        name: Name = economy.label(id),
        /// The host's saved number for it.
        user: u64 = economy.user(id),
        /// Its saved values.
        vars: &Data = economy.vars(id),
        /// Where it is.
        at: [f64; 3] = at.to_array(),
        /// Its space, unless that is the main one.
        space: Option<&Name> = economy.space_name(at.space()),
        /// Its team, if any.
        team: Option<&Name> = economy.team_name(team),
    }
}

fields! {
    /// `set_var`: sets or removes a saved value.
    SetVar {
        /// Its key.
        key: String,
    } optional {
        /// Its value. Without one, it is removed.
        value: Value,
        /// The object that it is on. Default: the economy.
        of: ObjectRef,
    }
}

impl Verb for SetVar {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        let owner = self.of.as_ref().map(|of| of.resolve(economy)).transpose()?;
        economy.write_var(owner, &self.key, self.value.clone()).map(Into::into)
    }
}

fields! {
    /// `set_user`: sets the host's saved number on an object.
    SetUser {
        /// The object.
        of: ObjectRef,
        /// The number.
        user: u64 = u64,
    }
}

impl Verb for SetUser {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        economy.set_user(self.of.resolve(economy)?, self.user).map(Into::into)
    }
}

fields! {
    /// `wait`: lets time pass, and gives how far it came. It takes `seconds` or `ticks`.
    Wait -> Advanced {} optional {
        /// How long, rounded to the nearest tick.
        seconds: f64,
        /// How long, in ticks.
        ticks: Ticks = Ticks,
        /// Stops early after this much work, or when the event queue is full. A script's wait
        /// goes on to its end all the same.
        budget: u64 = u64,
    }
}

impl Wait {
    pub(crate) fn length(&self, content: &Content) -> Result<Ticks> {
        match (self.seconds, self.ticks) {
            (Some(seconds), None) => content.ticks(seconds),
            (None, Some(ticks)) => Ok(ticks),
            _ => Err(Error::invalid("`wait` takes either `seconds` or `ticks`")),
        }
    }
}

impl Verb for Wait {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        let ticks = self.length(economy.content())?;
        Ok(Outcome::Advanced(match self.budget {
            Some(budget) => economy.advance_within(ticks, budget),
            None => economy.advance(ticks),
        }))
    }

    fn check(&self, cx: &mut Checker<'_>) {
        cx.at("seconds", |cx| cx.ok(self.length(cx.content)));
    }
}

fields! {
    /// `subscribe`: chooses which events are queued. It changes no state.
    Subscribe {} optional {
        /// The topics. Default: as they are.
        topics: List<Topic>,
        /// How many undrained events are kept. Default: as it is.
        capacity: usize = usize,
    }
}

impl Verb for Subscribe {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        if let Some(topics) = &self.topics {
            economy.subscribe(topics.iter().copied());
        }
        if let Some(capacity) = self.capacity {
            economy.set_event_capacity(capacity);
        }
        Ok(Outcome::Done)
    }
}

answer! {
    /// What any object has.
    IdentityAnswer(economy: &Economy, id: ObjectId) {
        /// Its handle.
        id: ObjectId = id,
        /// What it is.
        kind: ObjectKind = id.kind(),
        /// Its name, or its kind and number if it has none.
        name: Name = economy.label(id),
        /// The host's saved number for it.
        user: u64 = economy.user(id),
        /// Its saved values.
        vars: &Data = economy.vars(id),
    }
}

fields! {
    /// `object`: the `id`, `kind`, `name`, `user` and `vars` of any object. It turns a name into
    /// a handle, and back.
    GetObject -> IdentityAnswer {
        /// The object.
        of: ObjectRef,
    }
}

impl Question for GetObject {
    fn answer(&self, economy: &Economy) -> Result<IdentityAnswer> {
        Ok(IdentityAnswer::of(economy, self.of.resolve(economy)?))
    }
}

fields! {
    /// `vars`: the economy's own saved values.
    GetVars -> ByName<Value> {}
}

impl Question for GetVars {
    fn answer(&self, economy: &Economy) -> Result<ByName<Value>> {
        Ok(economy.vars(None).iter().map(|(key, value)| (key, value.clone())).collect())
    }
}

answer! {
    /// The present time.
    TimeAnswer(economy: &Economy) {
        /// In ticks.
        tick: Ticks = economy.now(),
        /// In seconds.
        seconds: f64 = economy.content().seconds(economy.now()),
        /// The tick rate.
        ticks_per_second: u32 = economy.content().ticks_per_second(),
    }
}

fields! {
    /// `time`: the present `tick`, the same in `seconds`, and `ticks_per_second`.
    GetTime -> TimeAnswer {}
}

impl Question for GetTime {
    fn answer(&self, economy: &Economy) -> Result<TimeAnswer> {
        Ok(TimeAnswer::of(economy))
    }
}

fields! {
    /// `hash`: the state hash, as 16 hexadecimal digits.
    GetHash -> String {}
}

impl Question for GetHash {
    fn answer(&self, economy: &Economy) -> Result<String> {
        Ok(format!("{:016x}", economy.hash()))
    }
}

fields! {
    /// `audit`: a list of what the audit finds wrong, which should be empty.
    GetAudit -> Vec<String> {}
}

impl Question for GetAudit {
    fn answer(&self, economy: &Economy) -> Result<Vec<String>> {
        Ok(economy.audit().err().map_or(Vec::new(), |error| error.findings().to_vec()))
    }
}
