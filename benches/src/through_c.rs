//! The large scene as a C program sees it.

#![allow(unsafe_code, reason = "it calls the C interface")]

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use haulcraft::Economy;
use haulcraft_ffi::{
    hc_content_free, hc_content_load, hc_economy, hc_economy_free, hc_economy_new, hc_last_error,
    hc_load, hc_loader_add_file, hc_loader_free, hc_loader_new, hc_read_robot_positions, hc_status,
};

use crate::Result;
use crate::scene::CONTENT;
use crate::timing::each;

fn done(status: hc_status) -> Result {
    if status == hc_status::HC_OK {
        return Ok(());
    }
    // SAFETY: the message ends with a zero, and lasts until this thread's next call.
    Err(unsafe { CStr::from_ptr(hc_last_error()) }.to_string_lossy().into())
}

fn copy_of(economy: &Economy) -> Result<*mut hc_economy> {
    let (mut loader, mut content, mut copy) = (null_mut(), null_mut(), null_mut());
    let (path, save) = (c"scene.toml".as_ptr(), economy.save().to_bytes());
    // SAFETY: each pointer is to a live value, and each length is that value's.
    unsafe {
        done(hc_loader_new(&mut loader))?;
        done(hc_loader_add_file(loader, path, CONTENT.as_ptr().cast(), CONTENT.len()))?;
        done(hc_content_load(loader, path, &mut content))?;
        done(hc_economy_new(content, 0, &mut copy))?;
        done(hc_load(copy, save.as_ptr().cast(), save.len(), null_mut()))?;
        done(hc_content_free(content))?;
        done(hc_loader_free(loader))?;
    }
    Ok(copy)
}

/// The seconds that one call takes to read every robot's position, and those positions.
pub fn positions(economy: &Economy) -> Result<(f64, Vec<[f32; 3]>)> {
    let (copy, robots) = (copy_of(economy)?, economy.robots().count());
    let (mut ids, mut places, mut count) = (vec![0; robots], vec![[0.0; 3]; robots], 0);
    let (seconds, _) = each(10, |_| {
        let (ids, xyz) = (ids.as_mut_ptr(), places.as_flattened_mut().as_mut_ptr());
        // SAFETY: both lists have room for `robots`.
        done(unsafe { hc_read_robot_positions(copy, null(), ids, xyz, robots, &mut count) })?;
        Ok(count as u64)
    })?;
    done(hc_economy_free(copy))?;
    places.truncate(count);
    Ok((seconds, places))
}
