//! The planner.

use haulcraft::defs::List;
use haulcraft::planner::Planner;
use haulcraft::{Amount, Content};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::Result;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Request {
    goals: List<Amount>,
    have: List<Amount>,
    raw: List<Amount>,
    prefer: List<String>,
    work: Option<u64>,
}

/// Plans a request's `goals`, and gives what `haulcraft plan --json` prints.
pub fn plan(content: &Content, request: &str) -> Result<Json> {
    let request: Request = serde_json::from_slice(request.as_bytes())?;
    let mut planner = content.planner().work(request.work.unwrap_or(Planner::DEFAULT_WORK));
    planner = request.goals.iter().fold(planner, Planner::goal);
    planner = request.have.iter().fold(planner, Planner::have);
    planner = request.raw.iter().fold(planner, Planner::raw);
    planner = request.prefer.iter().map(String::as_str).fold(planner, Planner::prefer);
    Ok(json!(planner.plan()?))
}
