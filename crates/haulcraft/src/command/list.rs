//! Every verb, query and `expect` row. Each is a struct of the same name in its part's file.

use serde::Serialize;

use super::keyed::{Keyed, Read, deserialize_by_read, take_tag};
use super::*;
use crate::tree::Node;

/// Declares a tagged enum with one variant for each struct.
macro_rules! tagged {
    ($(#[doc = $doc:literal])* $list:ident($tag:literal): $role:ident { $($word:literal => $name:ident,)* }) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(tag = $tag)]
        #[non_exhaustive]
        pub enum $list {
            $(#[doc = concat!("`", $word, "`")] #[serde(rename = $word)] $name($name),)*
        }

        impl $list {
            #[doc = concat!("Every word that `", $tag, "` may be.")]
            pub const WORDS: &[&str] = &[$($word),*];

            #[doc = concat!("Its `", $tag, "`.")]
            pub fn word(&self) -> &'static str {
                match self { $(Self::$name(_) => $word,)* }
            }

            pub(super) fn inner(&self) -> &dyn $role {
                match self { $(Self::$name(inner) => inner,)* }
            }

            pub(super) fn read(mut node: Node) -> Read<Self> {
                const READERS: &[fn(&Node) -> Read<$list>] =
                    &[$(|node| node.read().map($list::$name)),*];
                READERS[take_tag(&mut node, stringify!($list), $tag, Self::WORDS)?](&node)
            }
        }

        deserialize_by_read!(#[automatically_derived] $list);

        describe!($list => {
            let cases = vec![$(Case::new($word, Declaration::of::<$name>())),*];
            Declaration::new(stringify!($list), concat!($($doc),*), Shape::Tagged($tag, cases))
        });

        $(impl From<$name> for $list {
            fn from(inner: $name) -> Self {
                Self::$name(inner)
            }
        })*
    };
}

tagged! {
    /// A change to an economy, as data: one step of a script, or one message from a client.
    Command("do"): Verb {
        "add" => Add,
        "remove" => Remove,
        "move" => Move,
        "take_all" => TakeAll,
        "swap" => Swap,
        "resize" => Resize,
        "sort" => Sort,
        "spawn" => Spawn,
        "all" => All,

        "move_stack" => MoveStack,
        "remove_stack" => RemoveStack,
        "quick_transfer" => QuickTransfer,
        "split" => Split,
        "merge" => Merge,
        "set_durability" => SetDurability,
        "set_data" => SetData,

        "move_actor" => MoveActor,
        "set_health" => SetHealth,
        "credit" => Credit,
        "debit" => Debit,
        "pay" => Pay,

        "create" => Create,
        "configure" => Configure,
        "destroy" => Destroy,
        "set_var" => SetVar,
        "set_user" => SetUser,
        "wait" => Wait,
        "subscribe" => Subscribe,

        // Crafting.
        "craft" => Craft,
        "request" => Request,
        "cancel" => Cancel,
        "pause" => Pause,
        "resume" => Resume,
        "reorder" => Reorder,
        "keep" => Keep,
        "set_modifier" => SetModifier,
        "learn" => Learn,
        "unlearn" => Unlearn,
        "set_route" => SetRoute,
        "clear_routes" => ClearRoutes,
        "reset_routes" => ResetRoutes,

        // Effects and pickups.
        "use" => Use,
        "apply" => Apply,
        "damage" => Damage,
        "dispel" => Dispel,
        "set_cooldown" => SetCooldown,
        "clear_cooldowns" => ClearCooldowns,
        "pick_up" => PickUp,
        "release" => Release,
        "touch_pickup" => TouchPickup,
        "add_loot" => AddLoot,

        // Robots.
        "lift" => Lift,
        "set_down" => SetDown,
        "deploy" => Deploy,
        "teleport" => Teleport,
        "drown" => Drown,
        "repair" => Repair,
        "give" => Give,
        "set_wetness" => SetWetness,
        "sleep" => Sleep,
        "wake" => Wake,
        "forbid" => Forbid,
        "set_cell" => SetCell,
        "set_map" => SetMap,
        "report_position" => ReportPosition,
        "report_arrival" => ReportArrival,
        "report_failure" => ReportFailure,
    }
}

tagged! {
    /// A question to an economy, as data. The answer is JSON.
    Query("get"): AnyQuestion {
        "container" => GetContainer,
        "containers" => GetContainers,
        "count" => GetCount,
        "room" => GetRoom,
        "ground" => GetGround,
        "total" => GetTotal,
        "ledger" => GetLedger,

        "actor" => GetActor,
        "actors" => GetActors,

        "object" => GetObject,
        "vars" => GetVars,
        "time" => GetTime,
        "hash" => GetHash,
        "audit" => GetAudit,

        "content" => GetContent,
        "item" => GetItem,
        "items" => GetItems,
        "recipe" => GetRecipe,
        "recipes" => GetRecipes,

        // Crafting.
        "preflight" => GetPreflight,
        "craftable" => GetCraftable,
        "request_plan" => GetRequestPlan,
        "job" => GetJob,
        "jobs" => GetJobs,
        "bench" => GetBench,
        "benches" => GetBenches,
        "perks" => GetPerks,
        "routes" => GetRoutes,

        // Effects and pickups.
        "timed_effects" => GetTimedEffects,
        "effect" => GetEffect,
        "stat" => GetStat,
        "pickup" => GetPickup,
        "pickups" => GetPickups,

        // Robots.
        "robot" => GetRobot,
        "robots" => GetRobots,
        "why_idle" => GetWhyIdle,
        "why_lying" => GetWhyLying,
        "why_wanting" => GetWhyWanting,
        "map" => GetMap,

        "count_in" => GetCountIn,
    }
}

/// Declares the rows of `expect`. A step is of the first row whose key it has.
macro_rules! rows {
    ($($key:literal => $row:ty,)*) => {
        impl Expectation {
            #[cfg_attr(not(feature = "files"), allow(dead_code, reason = "only scripts expect"))]
            pub(crate) const SUBJECTS: &[&str] = &[$($key),*];

            fn read(node: Node) -> Read<Self> {
                let fields = Keyed::new(node)?;
                match fields.subject(Self::SUBJECTS)? {
                    $($key => fields.read::<$row>().map(|row| Self(Box::new(row))),)*
                    other => Err(serde::de::Error::unknown_field(other, Self::SUBJECTS)),
                }
            }
        }

        deserialize_by_read!(Expectation);

        describe!(Expectation => {
            let cues = Case::new("cues", Declaration::of::<ExpectCues>());
            let rows = vec![$(Case::new($key, Declaration::of::<$row>()),)* cues];
            Declaration::new("Expectation", "Compares one thing with the step's fields.", Shape::Keyed(rows))
        });
    };
}

rows! {
    // Crafting. These come first, since the `recipe` row may also name an actor.
    "recipe" => ExpectRecipe,
    "job" => ExpectJob,
    "routes" => ExpectRoutes,

    // Effects and pickups.
    "effect" => ExpectEffect,
    "stat" => ExpectStat,
    "pickup" => ExpectPickup,

    // Robots.
    "robot" => ExpectRobot,

    // Inventory and actors.
    "container" => ExpectContainer,
    "ground" => ExpectGround,
    "total" => ExpectTotal,
    "actor" => ExpectActor,
}
