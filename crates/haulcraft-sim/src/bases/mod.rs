//! Productive bases, which must finish their orders and then fall quiet.
//!
//! The other checks play random commands and ask the library whether work is left. Here the goal
//! is worked out by arithmetic when the base is drawn, so a jam cannot hide behind a wrong answer.

mod colony;
mod design;
mod play;
mod requests;
mod scenario;

pub use self::design::Base;
pub use self::scenario::Fit;
