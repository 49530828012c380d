use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! codes {
    ($($(#[doc = $doc:literal])* $name:ident = $text:literal,)*) => {
        described! {
            /// The stable word for a refusal, as scenarios and other languages spell it.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
            #[non_exhaustive]
            pub enum ErrorCode {
                $($(#[doc = $doc])* #[serde(rename = $text)] $name,)*
            }
        }

        impl ErrorCode {
            /// Every code. New ones are added at the end, so a code's place here is stable.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The word, such as `no_space`.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$name => $text,)*
                }
            }
        }
    };
}

codes! {
    /// An argument makes no sense.
    Invalid = "invalid",
    /// A stated limit would be passed.
    LimitExceeded = "limit_exceeded",
    /// The handle's object no longer exists.
    StaleHandle = "stale_handle",
    /// Another object has that name.
    NameTaken = "name_taken",
    /// The content has no such item, or no item with that tag.
    UnknownItem = "unknown_item",
    /// The content has no such recipe.
    UnknownRecipe = "unknown_recipe",
    /// The content has no such effect.
    UnknownEffect = "unknown_effect",
    /// The content has no such loot table.
    UnknownLoot = "unknown_loot",
    /// The content has no such kind.
    UnknownKind = "unknown_kind",
    /// No container of that name is in sight.
    UnknownContainer = "unknown_container",
    /// No actor has that name.
    UnknownActor = "unknown_actor",
    /// No bench has that name.
    UnknownBench = "unknown_bench",
    /// No robot has that name.
    UnknownRobot = "unknown_robot",
    /// No pickup has that name.
    UnknownPickup = "unknown_pickup",
    /// No job has that name.
    UnknownJob = "unknown_job",
    /// The container has no such slot.
    UnknownSlot = "unknown_slot",
    /// The slot holds nothing.
    EmptySlot = "empty_slot",
    /// A filter refuses the item.
    NotAccepted = "not_accepted",
    /// A cap on the item would be passed.
    OverLimit = "over_limit",
    /// A container would weigh too much.
    TooHeavy = "too_heavy",
    /// No slot has room.
    NoSpace = "no_space",
    /// A container would be inside itself.
    Cycle = "cycle",
    /// Containers would nest too deeply.
    TooDeep = "too_deep",
    /// There are too few of an item.
    MissingItems = "missing_items",
    /// A tool is absent, or would not last.
    MissingTool = "missing_tool",
    /// A wallet holds too little.
    CannotAfford = "cannot_afford",
    /// The recipe needs another station.
    WrongStation = "wrong_station",
    /// The crafter's level is too low.
    LevelTooLow = "level_too_low",
    /// The crafter has not learned the recipe.
    NotLearned = "not_learned",
    /// A cooldown is running.
    Cooldown = "cooldown",
    /// The job is over.
    JobEnded = "job_ended",
    /// The bench has nothing to burn.
    NoFuel = "no_fuel",
    /// The bench's speed is 0.
    NoPower = "no_power",
    /// The target has no health.
    NotDamageable = "not_damageable",
    /// The target is dead.
    Dead = "dead",
    /// An effect's condition does not hold.
    ConditionFailed = "condition_failed",
    /// The item has no such use.
    NotUsable = "not_usable",
    /// There is nothing there to take.
    Gone = "gone",
    /// It is too far away, or in another space.
    OutOfReach = "out_of_reach",
    /// The robot's fuel is full.
    NotNeeded = "not_needed",
    /// The object cannot do that as it is now.
    WrongState = "wrong_state",
    /// The content no longer defines the object's kind.
    Inert = "inert",
    /// A host's validator or effect said no.
    Rejected = "rejected",
    /// The sender, or that actor, may not do this.
    NotAllowed = "not_allowed",
    /// A host's seam failed, or is not installed.
    SeamFailed = "seam_failed",
    /// The bench is staffed, and no robot is at work there.
    NoWorker = "no_worker",
    /// What a job held has perished.
    Spoiled = "spoiled",
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// What a name was meant to name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NameKind {
    /// An item.
    Item,
    /// A tag that items carry.
    Tag,
    /// A recipe.
    Recipe,
    /// An effect.
    Effect,
    /// A loot table.
    Loot,
    /// A template for objects, effects or decorators.
    Kind,
    /// A container.
    Container,
    /// An actor.
    Actor,
    /// A bench.
    Bench,
    /// A robot.
    Robot,
    /// A placed pickup.
    Pickup,
    /// A stack on the ground.
    Ground,
    /// A crafting job.
    Job,
}

impl NameKind {
    /// Its word in a message, and the code of a miss.
    pub(super) fn describe(self) -> (&'static str, ErrorCode) {
        match self {
            Self::Item => ("item", ErrorCode::UnknownItem),
            Self::Tag => ("item tag", ErrorCode::UnknownItem),
            Self::Recipe => ("recipe", ErrorCode::UnknownRecipe),
            Self::Effect => ("effect", ErrorCode::UnknownEffect),
            Self::Loot => ("loot table", ErrorCode::UnknownLoot),
            Self::Kind => ("kind", ErrorCode::UnknownKind),
            Self::Container => ("container", ErrorCode::UnknownContainer),
            Self::Actor => ("actor", ErrorCode::UnknownActor),
            Self::Bench => ("bench", ErrorCode::UnknownBench),
            Self::Robot => ("robot", ErrorCode::UnknownRobot),
            Self::Pickup => ("pickup", ErrorCode::UnknownPickup),
            Self::Ground => ("ground stack", ErrorCode::Gone),
            Self::Job => ("job", ErrorCode::UnknownJob),
        }
    }
}

impl fmt::Display for NameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.describe().0)
    }
}
