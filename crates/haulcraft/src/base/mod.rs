//! Ticks, positions, handles, random streams, timers and errors: what every other layer is made of.

#[macro_use]
pub(crate) mod description;

mod arena;
mod clock;
mod debug;
mod error;
mod fixed;
mod handle;
mod handle_map;
pub(crate) mod json;
pub mod limits;
mod log;
mod name;
mod position;
mod recent;
pub(crate) mod record;
mod rng;
mod seam;
mod sorted;
mod stack;
mod text;
mod timers;
mod value;

pub(crate) use arena::{Arena, ArenaShape};
pub(crate) use clock::ticks_from_seconds;
pub use clock::{Clock, Ticks};
pub(crate) use debug::debug_by_getters;
pub use error::{Cause, Error, ErrorCode, NameKind, Result};
pub use fixed::Fixed;
pub(crate) use handle::Handle;
pub use handle::{
    ActorId, BenchId, ContainerId, GroundId, JobId, ObjectId, ObjectKind, PickupId, Ref, RobotId,
};
pub(crate) use handle_map::HandleMap;
pub(crate) use log::append;
pub use name::Name;
pub(crate) use name::{fold, nearest};
pub use position::{Locate, Point, Position, Space, Team};
pub(crate) use position::{UNIT, length_from_f64, nearest_step};
pub(crate) use recent::Recent;
pub(crate) use rng::Rng;
pub(crate) use seam::Seams;
pub use seam::{SeamError, SeamKind, SeamToken};
pub(crate) use sorted::{Order, SortedMap, SortedSet, inserted};
pub(crate) use stack::{Extra, Freshness};
pub use stack::{ItemId, Stack};
pub use text::Decoded;
pub(crate) use timers::{Phase, Timer, Timers};
pub use value::{Data, Decimal, Value};
