//! Moving and reading robots.

use std::ffi::c_char;

use haulcraft::command::ReportPosition;
use haulcraft::{RobotId, RobotStatus};

use super::hc_position;
use crate::argument::{OutList, object, optional_string};
use crate::economy::{ECONOMIES, hc_economy};
use crate::status::{guard, hc_status};
use crate::text::{item_name, name};

/// What a robot is doing.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum hc_robot_status {
    /// Nothing, or walking home.
    #[default]
    HC_ROBOT_IDLE = 0,
    /// An errand.
    HC_ROBOT_WORKING = 1,
    /// Gaining fuel at home.
    HC_ROBOT_CHARGING = 2,
    /// Out of fuel until it is repaired.
    HC_ROBOT_BROKEN = 3,
    /// Lifted.
    HC_ROBOT_CARRIED = 4,
}

impl From<RobotStatus> for hc_robot_status {
    fn from(status: RobotStatus) -> Self {
        match status {
            RobotStatus::Working => Self::HC_ROBOT_WORKING,
            RobotStatus::Charging => Self::HC_ROBOT_CHARGING,
            RobotStatus::Broken => Self::HC_ROBOT_BROKEN,
            RobotStatus::Carried => Self::HC_ROBOT_CARRIED,
            _ => Self::HC_ROBOT_IDLE,
        }
    }
}

/// A robot, to draw.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct hc_robot {
    /// Its handle.
    pub id: u64,
    /// The host's own number for it, from the `set_user` command.
    pub user: u64,
    /// The container that holds its load.
    pub cargo: u64,
    /// Where it is. After hc_update() that may be between two ticks.
    pub at: hc_position,
    /// Its fuel, from 0 to 1.
    pub fuel_fraction: f64,
    /// The look of its fuel section.
    pub look: *const c_char,
    /// The item that it wears, or NULL.
    pub wearing: *const c_char,
    /// What it is doing.
    pub status: hc_robot_status,
    /// Whether its light is on.
    pub light: bool,
    /// Whether things should collide with it.
    pub solid: bool,
}

/// Tells where the host has walked a host-driven robot to. `space` is as for hc_move_actor().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_report_position(
    economy: *mut hc_economy,
    robot: u64,
    x: f64,
    y: f64,
    z: f64,
    space: *const c_char,
) -> hc_status {
    guard(|| {
        let mut command = ReportPosition::new(object::<RobotId>(robot)?, [x, y, z]);
        command.space = unsafe { optional_string(space, "space") }?.map(Into::into);
        ECONOMIES.with(economy, |host| host.execute(None, &command.into()).map(drop))
    })
}

/// Reads every robot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_read_robots(
    economy: *const hc_economy,
    buffer: *mut hc_robot,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> hc_status {
    guard(|| {
        let list = unsafe { OutList::new(buffer, size, capacity, count) }?;
        ECONOMIES.with(economy, |hc_economy { economy, clock, .. }| {
            list.fill(economy.robots(), |robot| hc_robot {
                id: robot.id().to_bits(),
                user: robot.user(),
                cargo: robot.cargo().to_bits(),
                at: hc_position::of(economy, robot.at_fraction(clock.fraction())),
                fuel_fraction: robot.fuel_fraction(),
                look: name(robot.look()),
                wearing: item_name(economy.content(), robot.wearing()),
                status: robot.status().into(),
                light: robot.light(),
                solid: robot.is_solid(),
            })
        })
    })
}
