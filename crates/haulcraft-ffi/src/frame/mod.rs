//! What a game does each frame: let time pass, move things, and read what it draws.

mod actor;
mod drawing;
mod items;
mod job;
mod position;
mod robot;
mod time;

pub use self::actor::*;
pub use self::drawing::*;
pub use self::items::*;
pub use self::job::*;
pub use self::position::*;
pub use self::robot::*;
pub use self::time::*;
