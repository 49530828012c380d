//! JavaScript has no integers, so each is checked here in place of being wrapped or cut.

use haulcraft::{ErrorCode, ObjectId, limits};

use crate::thrown::{Result, Thrown};

const EXACT: u64 = 1 << 53;

fn up_to(most: u64, what: &str, number: f64) -> Result<u64> {
    if number >= 0.0 && number.fract() == 0.0 && number <= most as f64 {
        return Ok(number as u64);
    }
    let message = format!("{what} must be a whole number from 0 to {most}, not {number}");
    Err(Thrown::new(ErrorCode::Invalid, message))
}

/// A count of ticks or of work.
pub fn whole(what: &str, number: f64) -> Result<u64> {
    up_to(limits::TICK, what, number)
}

pub fn memory(bytes: Option<f64>) -> Result<Option<u64>> {
    bytes.map(|bytes| up_to(EXACT, "memory", bytes)).transpose()
}

pub fn handle(number: f64) -> Result<ObjectId> {
    Ok(ObjectId::try_from(up_to(EXACT, "a handle", number)?)?)
}
