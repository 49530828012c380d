//! Reading crafting jobs.

use std::ffi::c_char;
use std::ptr;

use haulcraft::JobState;

use crate::argument::OutList;
use crate::economy::{hc_economy, reading};
use crate::status::hc_status;
use crate::text::name;

/// Where a crafting job stands.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum hc_job_state {
    /// It waits for its turn.
    #[default]
    HC_JOB_QUEUED = 0,
    /// It is under way.
    HC_JOB_RUNNING = 1,
    /// It was paused.
    HC_JOB_PAUSED = 2,
    /// It cannot go on for now.
    HC_JOB_BLOCKED = 3,
    /// It delivered every unit.
    HC_JOB_COMPLETED = 4,
    /// It was cancelled.
    HC_JOB_CANCELLED = 5,
    /// It ended early.
    HC_JOB_FAILED = 6,
}

impl From<JobState> for hc_job_state {
    fn from(state: JobState) -> Self {
        match state {
            JobState::Running => Self::HC_JOB_RUNNING,
            JobState::Paused => Self::HC_JOB_PAUSED,
            JobState::Blocked => Self::HC_JOB_BLOCKED,
            JobState::Completed => Self::HC_JOB_COMPLETED,
            JobState::Cancelled => Self::HC_JOB_CANCELLED,
            JobState::Failed => Self::HC_JOB_FAILED,
            _ => Self::HC_JOB_QUEUED,
        }
    }
}

/// A crafting job, for a progress bar.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct hc_job {
    /// Its handle.
    pub id: u64,
    /// The actor, or 0.
    pub crafter: u64,
    /// The bench, or 0.
    pub bench: u64,
    /// How many units it is for.
    pub count: u64,
    /// How many it has delivered.
    pub done: u64,
    /// How far the present unit is, from 0 to 1.
    pub progress: f64,
    /// Its recipe.
    pub recipe: *const c_char,
    /// The code of what blocked or failed it, or NULL.
    pub reason: *const c_char,
    /// Where it stands.
    pub state: hc_job_state,
}

/// Reads every crafting job.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_read_jobs(
    economy: *const hc_economy,
    buffer: *mut hc_job,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> hc_status {
    reading(economy, |economy| {
        unsafe { OutList::new(buffer, size, capacity, count) }?.fill(economy.jobs(), |job| hc_job {
            id: job.id().to_bits(),
            crafter: job.crafter().map_or(0, |id| id.to_bits()),
            bench: job.bench().map_or(0, |id| id.to_bits()),
            count: job.count(),
            done: job.done(),
            progress: job.progress(),
            recipe: name(job.recipe()),
            reason: job.reason().map_or(ptr::null(), |code| name(code.as_str())),
            state: job.state().into(),
        })
    })
}
