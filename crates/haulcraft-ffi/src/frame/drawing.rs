//! Where to draw many robots at once.

use std::ffi::c_char;

use haulcraft::Space;

use crate::argument::{Out, check, optional_string};
use crate::economy::{ECONOMIES, hc_economy};
use crate::status::{guard, hc_status};

/// Reads only the handles and places of the robots in one space, in the order of hc_read_robots().
/// `space` is NULL or "" for the main one. `ids` has room for `capacity` handles, and `xyz` for
/// three floats for each. `count` is how many robots there are, even if fewer fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_read_robot_positions(
    economy: *const hc_economy,
    space: *const c_char,
    ids: *mut u64,
    xyz: *mut f32,
    capacity: usize,
    count: *mut usize,
) -> hc_status {
    guard(|| {
        let name = unsafe { optional_string(space, "space") }?;
        let (count, xyz) = (unsafe { Out::new(count, "count") }?, xyz.cast::<[f32; 3]>());
        if capacity > 0 {
            check(ids, capacity, "ids")?;
            check(xyz, capacity, "xyz")?;
        }
        ECONOMIES.with(economy, |hc_economy { economy, clock, .. }| {
            // A space exists only once something uses it, so an unknown one is empty.
            let Some(space) = name.map_or(Some(Space::MAIN), |name| economy.find_space(name))
            else {
                return count.put(0);
            };
            let mut found = 0;
            for (id, at) in economy.robot_positions(space, clock.fraction()) {
                if found < capacity {
                    // SAFETY: both were checked, and the caller gave room for `capacity` in each.
                    unsafe {
                        ids.add(found).write(id.to_bits());
                        xyz.add(found).write(at);
                    }
                }
                found += 1;
            }
            count.put(found)
        })
    })
}
