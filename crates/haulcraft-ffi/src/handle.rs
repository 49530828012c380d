//! Handles are serial numbers that look like pointers, so a stale one is found out, not followed.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock, TryLockError};

use crate::argument::null;
use crate::status::{Failure, Result, hc_status};

/// One counter for all types, so that a handle of one is never a handle of another.
pub(crate) fn serial() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

thread_local! {
    /// How many locked values this thread is inside.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

struct Inside;

impl Inside {
    fn enter() -> Self {
        DEPTH.set(DEPTH.get() + 1);
        Self
    }
}

impl Drop for Inside {
    fn drop(&mut self) {
        DEPTH.set(DEPTH.get() - 1);
    }
}

/// The live values of one type.
pub(crate) struct Table<T> {
    noun: &'static str,
    live: RwLock<BTreeMap<usize, Arc<T>>>,
}

impl<T> Table<T> {
    pub const fn new(noun: &'static str) -> Self {
        Self { noun, live: RwLock::new(BTreeMap::new()) }
    }

    pub fn add<H>(&self, value: T) -> *mut H {
        let serial = serial();
        self.live.write().unwrap_or_else(PoisonError::into_inner).insert(serial, Arc::new(value));
        std::ptr::without_provenance_mut(serial)
    }

    pub fn get<H>(&self, handle: *const H) -> Result<Arc<T>> {
        if handle.is_null() {
            return Err(null(self.noun));
        }
        let live = self.live.read().unwrap_or_else(PoisonError::into_inner);
        live.get(&handle.addr()).cloned().ok_or_else(|| self.stale())
    }

    /// As with `free`, null is no mistake.
    pub fn remove<H>(&self, handle: *const H) -> Result {
        let gone = self.live.write().unwrap_or_else(PoisonError::into_inner).remove(&handle.addr());
        if gone.is_some() || handle.is_null() { Ok(()) } else { Err(self.stale()) }
    }

    fn stale(&self) -> Failure {
        hc_status::HC_STALE.because(format_args!("this {} was freed, or never was one", self.noun))
    }

    fn in_use(&self) -> Failure {
        match DEPTH.get() {
            0 => hc_status::HC_BUSY
                .because(format_args!("another thread is using this {}", self.noun)),
            _ => hc_status::HC_REENTRANT.because(format_args!(
                "a callback may not use the {} that is calling it",
                self.noun
            )),
        }
    }
}

impl<T> Table<Mutex<T>> {
    /// Runs `body` with the value to itself. It never waits, so it cannot deadlock.
    pub fn with<H, R>(
        &self,
        handle: *const H,
        body: impl FnOnce(&mut T) -> Result<R>,
    ) -> Result<R> {
        let value = self.get(handle)?;
        let mut locked = value.try_lock().map_err(|why| match why {
            TryLockError::WouldBlock => self.in_use(),
            TryLockError::Poisoned(_) => hc_status::HC_PANICKED
                .because(format_args!("an earlier fault left this {} unusable", self.noun)),
        })?;
        let _inside = Inside::enter();
        body(&mut locked)
    }

    /// Frees a value unless a call is using it, so that no callback runs after a free.
    pub fn remove_idle<H>(&self, handle: *const H) -> Result {
        if handle.is_null() {
            return Ok(());
        }
        let value = self.get(handle)?;
        match value.try_lock() {
            Err(TryLockError::WouldBlock) => Err(self.in_use()),
            _held => self.remove(handle),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::status::guard;

    #[test]
    fn a_panic_is_a_status_and_its_value_can_only_be_freed() {
        let table = Table::new("economy");
        let handle: *mut u8 = table.add(Mutex::new(0));
        assert_eq!(guard(|| table.with(handle, |_| panic!("oh no"))), hc_status::HC_PANICKED);
        let message = unsafe { std::ffi::CStr::from_ptr(crate::hc_last_error()) };
        assert_eq!(message, c"a fault in Haulcraft: oh no");
        assert_eq!(guard(|| table.with(handle, |_| Ok(()))), hc_status::HC_PANICKED);
        assert_eq!(guard(|| table.remove_idle(handle)), hc_status::HC_OK);
        assert_eq!(DEPTH.get(), 0);
    }
}
