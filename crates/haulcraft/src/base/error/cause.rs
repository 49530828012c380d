use std::collections::BTreeMap;

use serde::Serialize;

use super::{ErrorCode, NameKind};
use crate::base::{Fixed, JobId, Name, ObjectId, Ticks, limits};

/// Why a call was refused, with the numbers that a UI needs.
///
/// Throughout, `container` is a reference such as `player.backpack`, `wanted` is the count that
/// was asked for and `available` the count that would have worked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described once, above")]
pub enum Cause {
    /// An argument makes no sense.
    #[error("{why}")]
    #[non_exhaustive]
    Invalid { why: String },
    /// A stated limit would be passed.
    #[error("the limit on {what} is {limit}")]
    #[non_exhaustive]
    LimitExceeded { what: &'static str, limit: u64 },
    /// The handle's object no longer exists.
    #[error("{object} no longer exists")]
    #[non_exhaustive]
    StaleHandle { object: ObjectId },
    /// Another object has that name.
    #[error("the {kind} name {name:?} is taken")]
    #[non_exhaustive]
    NameTaken { kind: NameKind, name: Name },
    /// Nothing has that name; `nearest` is the likeliest spelling.
    #[error("there is no {kind} {name:?}")]
    #[non_exhaustive]
    Unknown { kind: NameKind, name: Name, nearest: Option<Name> },
    /// The container has no such slot.
    #[error("{container} has no slot {slot}: its {slots} slots count from 0")]
    #[non_exhaustive]
    UnknownSlot { container: Name, slot: u32, slots: u32 },
    /// The slot holds nothing.
    #[error("slot {slot} of {container} is empty")]
    #[non_exhaustive]
    EmptySlot { container: Name, slot: u32 },
    /// A filter refuses the item.
    #[error("{container} does not accept {item}")]
    #[non_exhaustive]
    NotAccepted { container: Name, item: Name },
    /// A cap on the item would be passed.
    #[error("{container} may take {available} more {item}, not {wanted}")]
    #[non_exhaustive]
    OverLimit { container: Name, item: Name, wanted: u64, available: u64 },
    /// A container would weigh `over_by` too much.
    #[error("{wanted} {item} would make {container} too heavy by {over_by}")]
    #[non_exhaustive]
    TooHeavy { container: Name, item: Name, wanted: u64, available: u64, over_by: Fixed },
    /// No slot has room.
    #[error("{container} has room for {available} {item}, not {wanted}")]
    #[non_exhaustive]
    NoSpace { container: Name, item: Name, wanted: u64, available: u64 },
    /// A container would be inside itself.
    #[error("the {item} cannot go inside itself")]
    #[non_exhaustive]
    Cycle { item: Name },
    /// Containers would nest too deeply.
    #[error("the {item} would nest containers more than {} deep", limits::NESTING)]
    #[non_exhaustive]
    TooDeep { item: Name },
    /// There are too few of an item, tag or set of alternatives.
    #[error("it takes {wanted} {item}, and there are {available}")]
    #[non_exhaustive]
    MissingItems { item: Name, wanted: u64, available: u64 },
    /// A request lacks raw items. Its code is `missing_items`: `item` is the first of them, and
    /// `missing` says how many of each are lacking.
    #[error("it lacks {}", .missing.iter().map(|(item, count)| format!("{count} {item}")).collect::<Vec<_>>().join(", "))]
    #[non_exhaustive]
    Shortfall { item: Name, wanted: u64, available: u64, missing: Box<BTreeMap<Name, u64>> },
    /// A tool is absent, or would not last.
    #[error("it takes {item} as a tool for {wanted} units, and what is there does {available}")]
    #[non_exhaustive]
    MissingTool { item: Name, wanted: u64, available: u64 },
    /// A wallet holds too little.
    #[error("it costs {wanted} {currency}, and there are {available}")]
    #[non_exhaustive]
    CannotAfford { currency: Name, wanted: u64, available: u64 },
    /// The recipe `needs` one of these stations.
    #[error(
        "it is made at the station {}{}",
        .needs.iter().map(Name::as_str).collect::<Vec<_>>().join(" or "),
        .station.as_ref().map(|station| format!(", not at {station}")).unwrap_or_default(),
    )]
    #[non_exhaustive]
    WrongStation { needs: Vec<Name>, station: Option<Name> },
    /// The crafter's level is too low.
    #[error("it needs level {wanted}, not {level}")]
    #[non_exhaustive]
    LevelTooLow { wanted: u32, level: u32 },
    /// The crafter has not learned the recipe.
    #[error("the recipe {recipe} has not been learned")]
    #[non_exhaustive]
    NotLearned { recipe: Name },
    /// The cooldown of an effect, group or recipe is running.
    #[error("{name} is cooling down for {seconds_left:.2} more seconds")]
    #[non_exhaustive]
    Cooldown { name: Name, ticks_left: Ticks, seconds_left: Fixed },
    /// The job is over.
    #[error("the job has ended")]
    #[non_exhaustive]
    JobEnded { job: JobId },
    /// The bench has nothing to burn.
    #[error("{bench} has no fuel")]
    #[non_exhaustive]
    NoFuel { bench: Name },
    /// The bench's speed is 0.
    #[error("{bench} has no power")]
    #[non_exhaustive]
    NoPower { bench: Name },
    /// The target has no health.
    #[error("{effect} needs a target with health")]
    #[non_exhaustive]
    NotDamageable { effect: Name },
    /// The target is dead.
    #[error("{target} is dead")]
    #[non_exhaustive]
    Dead { target: Name },
    /// An effect's condition does not hold.
    #[error("a condition of {effect} does not hold")]
    #[non_exhaustive]
    ConditionFailed { effect: Name },
    /// The item has no such use.
    #[error("{item} cannot be used like that")]
    #[non_exhaustive]
    NotUsable { item: Name },
    /// There is nothing there to take.
    #[error("there is no {what} to take")]
    #[non_exhaustive]
    Gone { what: Name },
    /// It is too far away; there is no `distance` across spaces.
    #[error("{what} is {}", .distance.map_or("in another space".into(), |d| format!("{d:.2} away, out of reach")))]
    #[non_exhaustive]
    OutOfReach { what: Name, distance: Option<Fixed> },
    /// The robot's fuel is full.
    #[error("{robot} needs no repair")]
    #[non_exhaustive]
    NotNeeded { robot: Name },
    /// The object cannot do that as it is now.
    #[error("{object} {why}")]
    #[non_exhaustive]
    WrongState { object: Name, why: &'static str },
    /// The content no longer defines the object's kind.
    #[error("{object} is inert: the content has no kind {kind:?}")]
    #[non_exhaustive]
    Inert { object: Name, kind: Name },
    /// A host's validator or effect said no.
    #[error("{seam} refuses: {why}")]
    #[non_exhaustive]
    Rejected { seam: Name, why: String },
    /// The sender, or that actor, may not do this.
    #[error("not allowed: {why}")]
    #[non_exhaustive]
    NotAllowed { why: String },
    /// A host's seam failed, or is not installed.
    #[error("the seam {seam:?} failed: {why}")]
    #[non_exhaustive]
    SeamFailed { seam: Name, why: String },
    /// The bench is staffed, and no robot is at work there.
    #[error("{bench} has no worker")]
    #[non_exhaustive]
    NoWorker { bench: Name },
    /// What a job held has perished.
    #[error("its {item} has spoiled")]
    #[non_exhaustive]
    Spoiled { item: Name },
}

impl Cause {
    pub(super) fn code(&self) -> ErrorCode {
        macro_rules! same_name {
            ($($name:ident)*) => {
                match self {
                    Self::Unknown { kind, .. } => kind.describe().1,
                    Self::Shortfall { .. } => ErrorCode::MissingItems,
                    $(Self::$name { .. } => ErrorCode::$name,)*
                }
            };
        }
        same_name!(
            Invalid LimitExceeded StaleHandle NameTaken UnknownSlot EmptySlot NotAccepted OverLimit
            TooHeavy NoSpace Cycle TooDeep MissingItems MissingTool CannotAfford WrongStation
            LevelTooLow NotLearned Cooldown JobEnded NoFuel NoPower NotDamageable Dead
            ConditionFailed NotUsable Gone OutOfReach NotNeeded WrongState Inert Rejected NotAllowed
            SeamFailed NoWorker Spoiled
        )
    }
}
