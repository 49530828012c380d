//! Checking what the caller passed, before anything is changed.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use haulcraft::ObjectId;

use crate::status::{Result, hc_status};

pub(crate) fn null(name: &str) -> crate::status::Failure {
    hc_status::HC_NULL_ARGUMENT.because(format_args!("`{name}` is NULL"))
}

pub(crate) fn invalid(why: impl std::fmt::Display) -> crate::status::Failure {
    hc_status::HC_INVALID_ARGUMENT.because(why)
}

fn check<T>(pointer: *const T, length: usize, name: &str) -> Result {
    if pointer.is_null() {
        Err(null(name))
    } else if !pointer.is_aligned() {
        Err(invalid(format_args!("`{name}` is not aligned")))
    } else if length > isize::MAX as usize / size_of::<T>() {
        Err(invalid(format_args!("`{name}` cannot be {length} long")))
    } else {
        Ok(())
    }
}

/// # Safety
/// `pointer` is null, or a string that ends in a zero and outlives the call.
pub(crate) unsafe fn string<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    check(pointer, 1, name)?;
    let text = unsafe { CStr::from_ptr(pointer) };
    text.to_str().map_err(|why| invalid(format_args!("`{name}` is not UTF-8: {why}")))
}

/// # Safety
/// As for [`string`].
pub(crate) unsafe fn optional_string<'a>(
    pointer: *const c_char,
    name: &str,
) -> Result<Option<&'a str>> {
    (!pointer.is_null()).then(|| unsafe { string(pointer, name) }).transpose()
}

/// # Safety
/// `pointer` is null, or `length` bytes that outlive the call.
pub(crate) unsafe fn bytes<'a>(pointer: *const u8, length: usize, name: &str) -> Result<&'a [u8]> {
    if length == 0 {
        return Ok(&[]);
    }
    check(pointer, length, name)?;
    Ok(unsafe { std::slice::from_raw_parts(pointer, length) })
}

/// A typed handle from its number.
pub(crate) fn object<H: TryFrom<ObjectId, Error = haulcraft::Error>>(bits: u64) -> Result<H> {
    ObjectId::try_from(bits).and_then(H::try_from).map_err(invalid)
}

/// Where one result goes. It stays a raw pointer, since the caller may have given it twice.
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    /// # Safety
    /// `pointer` is null, or can be written until the call ends.
    pub unsafe fn new(pointer: *mut T, name: &str) -> Result<Self> {
        check(pointer, 1, name).map(|()| Self(pointer))
    }

    /// # Safety
    /// As for [`new`](Self::new).
    pub unsafe fn optional(pointer: *mut T, name: &str) -> Result<Option<Self>> {
        (!pointer.is_null()).then(|| unsafe { Self::new(pointer, name) }).transpose()
    }

    pub fn put(self, value: T) -> Result {
        // SAFETY: promised to `new`, which checked that it is aligned and not null.
        unsafe { self.0.write(value) };
        Ok(())
    }
}

/// The caller's buffer for a list, and where its length goes.
pub(crate) struct OutList<'a, T> {
    entries: &'a mut [MaybeUninit<T>],
    count: Out<usize>,
}

impl<T> OutList<'_, T> {
    /// # Safety
    /// `buffer` is null or has room for `capacity`, and `count` is as for [`Out::new`].
    pub unsafe fn new(buffer: *mut T, capacity: usize, count: *mut usize) -> Result<Self> {
        let count = unsafe { Out::new(count, "count") }?;
        if capacity == 0 {
            return Ok(Self { entries: &mut [], count });
        }
        check(buffer, capacity, "buffer")?;
        Ok(Self {
            entries: unsafe { std::slice::from_raw_parts_mut(buffer.cast(), capacity) },
            count,
        })
    }

    /// Writes those that fit, and counts them all.
    pub fn fill<S>(self, all: impl IntoIterator<Item = S>, convert: impl Fn(S) -> T) -> Result {
        let (mut all, mut written) = (all.into_iter().fuse(), 0);
        for (entry, source) in self.entries.iter_mut().zip(&mut all) {
            entry.write(convert(source));
            written += 1;
        }
        self.count.put(written + all.count())
    }
}
