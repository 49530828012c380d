//! Places.

use std::ffi::c_char;
use std::ptr;

use haulcraft::{Economy, Position};

use crate::text::name;

/// A place. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct hc_position {
    /// The first coordinate.
    pub x: f64,
    /// The second.
    pub y: f64,
    /// The third, which is 0 in a flat world.
    pub z: f64,
    /// The name of its space, or NULL for the main one.
    pub space: *const c_char,
}

impl hc_position {
    pub(crate) fn of(economy: &Economy, at: Position) -> Self {
        let [x, y, z] = at.to_array();
        Self { x, y, z, space: economy.space_name(at.space()).map_or(ptr::null(), |s| name(s)) }
    }
}
