//! What the C library and the npm package share: the parts of Haulcraft that are not commands or
//! queries, as JSON. It serves those two, and its Rust API is not stable. A game in Rust uses
//! `haulcraft` itself.

#![forbid(unsafe_code)]

mod fault;
mod feeds;
mod json;
mod mirror;
mod plan;
mod saves;
mod seam;
mod tape;

pub use self::fault::{Fault, Result};
pub use self::feeds::Feeds;
pub use self::mirror::Mirror;
pub use self::plan::plan;
pub use self::saves::{describe_export, import, read_export, read_save};
pub use self::seam::{Ask, Call, Code, Kind, Subject, install, install_within_reach};
pub use self::tape::Tape;
