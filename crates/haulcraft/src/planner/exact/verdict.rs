//! What an exact search comes to.

use crate::planner::step::Step;

pub(in crate::planner) enum Verdict {
    /// These steps miss nothing.
    Way(Vec<Step>),
    /// Proven.
    NoWay,
    Unknown,
}
