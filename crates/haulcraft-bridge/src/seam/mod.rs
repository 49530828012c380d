//! One mechanism for all nine seams. The host's [`Code`] is given a [`Call`], reads its question,
//! makes any requests, and leaves an answer, all as JSON.

mod answer;
mod call;
mod installed;
mod kinds;
mod question;
mod request;

pub use self::call::{Ask, Call, Code, Subject};
pub use self::installed::{install, install_within_reach};
pub use self::kinds::Kind;
