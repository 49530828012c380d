//! Reading what a seam answered. An answer that makes no sense is the seam's failure.

use haulcraft::command::Verdict;
use haulcraft::seams::{CraftVerdict, Factors, SeamError, Trip, Way};
use haulcraft::{ContainerId, Point, Position, Ref};
use serde::Deserialize;
use serde_json::Value as Json;

use crate::json::{Table, list, object};

type Answer<T> = Result<T, SeamError>;

const NO_REASON: &str = "it is not allowed";

fn nonsense(answer: &Json, wanted: &str) -> SeamError {
    format!("it answered {answer}, and not {wanted}").into()
}

pub(super) fn route(answer: &Json) -> Answer<Option<Ref<ContainerId>>> {
    match answer {
        Json::Null | Json::Bool(false) => Ok(None),
        Json::String(name) => Ok(Some(name.as_str().into())),
        Json::Number(_) => Ok(Some(Ref::Id(object(answer)?.try_into()?))),
        _ => Err(nonsense(answer, "a container's name or handle")),
    }
}

/// The reason in an answer of `{ "refuse": reason }`.
pub(super) fn refusal(answer: &Json) -> Answer<Option<&str>> {
    if answer.get("refuse").is_none() {
        return Ok(None);
    }
    Ok(Some(Table::of(answer, &["refuse"])?.text("refuse")?))
}

/// True or false, or `silence` for no answer.
pub(super) fn flag(answer: &Json, silence: bool) -> Answer<bool> {
    match answer {
        Json::Null => Ok(silence),
        _ => answer.as_bool().ok_or_else(|| nonsense(answer, "true or false")),
    }
}

pub(super) fn craft_verdict(answer: &Json) -> Answer<CraftVerdict> {
    if let Some(reason) = refusal(answer)? {
        return Ok(CraftVerdict::Refuse(reason.into()));
    }
    if answer.is_object() {
        let table = Table::of(answer, &["at_most", "reason", "refuse"])?;
        return Ok(CraftVerdict::AtMost(table.whole("at_most")?, table.text("reason")?.into()));
    }
    Ok(if flag(answer, true)? {
        CraftVerdict::Allow
    } else {
        CraftVerdict::Refuse(NO_REASON.into())
    })
}

/// An authority that forgets to answer lets nothing through.
pub(super) fn verdict(answer: &Json) -> Answer<Verdict> {
    Ok(match refusal(answer)? {
        Some(reason) => Verdict::Refuse(reason.into()),
        None if flag(answer, false)? => Verdict::Allow,
        None => Verdict::Refuse(NO_REASON.into()),
    })
}

pub(super) fn factors(answer: &Json) -> Answer<Factors> {
    let table = Table::of(answer, &["time", "cost", "output"])?;
    let factor = |key| table.get(key).map_or(Ok(1.0), |_| table.number(key));
    Ok(Factors::default().time(factor("time")?).cost(factor("cost")?).output(factor("output")?))
}

pub(super) fn room(answer: &Json) -> Answer<u64> {
    match answer {
        Json::Null | Json::Bool(true) => Ok(u64::MAX),
        Json::Bool(false) => Ok(0),
        _ => answer.as_u64().ok_or_else(|| nonsense(answer, "a count from 0 up, true or false")),
    }
}

pub(super) fn way(answer: &Json, trip: &Trip<'_>) -> Answer<Way> {
    let corner = |point: &Json| -> Answer<Position> {
        Ok(Position::new(Point::deserialize(point)?)?.in_space(trip.from().space()))
    };
    match list(answer) {
        Some(corners) => Ok(Way::Via(corners.iter().map(corner).collect::<Answer<_>>()?)),
        None if answer == false => Ok(Way::NoPath),
        None if answer == "host" => Ok(Way::HostDriven),
        None => Err(nonsense(answer, "a list of corners, \"host\" or false")),
    }
}
