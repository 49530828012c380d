//! Checking what the caller passed, before anything is changed.

use std::ffi::{CStr, c_char};

use haulcraft::ObjectId;

use crate::status::{Result, hc_status};

pub(crate) fn null(name: &str) -> crate::status::Failure {
    hc_status::HC_NULL_ARGUMENT.because(format_args!("`{name}` is NULL"))
}

pub(crate) fn invalid(why: impl std::fmt::Display) -> crate::status::Failure {
    hc_status::HC_INVALID_ARGUMENT.because(why)
}

pub(crate) fn check<T>(pointer: *const T, length: usize, name: &str) -> Result {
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
/// `pointer` is null, or `length` values that outlive the call.
pub(crate) unsafe fn slice<'a, T>(pointer: *const T, length: usize, name: &str) -> Result<&'a [T]> {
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

/// Where a struct goes, of which a caller with an older header knows only the first `size` bytes.
pub(crate) struct OutStruct<T> {
    pointer: *mut T,
    size: usize,
}

impl<T: Copy> OutStruct<T> {
    /// # Safety
    /// `pointer` is null, or `size` bytes that can be written until the call ends.
    pub unsafe fn new(pointer: *mut T, size: usize, name: &str) -> Result<Self> {
        check(pointer, 1, name)?;
        if size > size_of::<T>() {
            Err(invalid(format_args!(
                "`size` is {size}, but this library's struct has {} bytes: give the size of one, \
                 from a header that is no newer than the library",
                size_of::<T>()
            )))
        } else if size == 0 || !size.is_multiple_of(align_of::<T>()) {
            Err(invalid(format_args!("`size` is {size}, which is not that of the struct")))
        } else {
            Ok(Self { pointer, size })
        }
    }

    pub fn put(self, value: T) -> Result {
        // SAFETY: promised to `new`.
        unsafe { self.write(0, value) };
        Ok(())
    }

    /// # Safety
    /// The caller of the library gave room for more than `index` structs.
    unsafe fn write(&self, index: usize, value: T) {
        let (from, to) = ((&raw const value).cast::<u8>(), self.pointer.cast::<u8>());
        unsafe { from.copy_to_nonoverlapping(to.add(index * self.size), self.size) }
    }
}

/// The caller's buffer for a list of structs, and where its length goes.
pub(crate) struct OutList<T> {
    first: OutStruct<T>,
    capacity: usize,
    count: Out<usize>,
}

impl<T: Copy> OutList<T> {
    /// # Safety
    /// `buffer` is null or has room for `capacity` of `size`, and `count` is as for [`Out::new`].
    pub unsafe fn new(
        buffer: *mut T,
        size: usize,
        capacity: usize,
        count: *mut usize,
    ) -> Result<Self> {
        let count = unsafe { Out::new(count, "count") }?;
        let buffer = if capacity == 0 { std::ptr::dangling_mut() } else { buffer };
        check(buffer, capacity, "buffer")?;
        Ok(Self { first: unsafe { OutStruct::new(buffer, size, "buffer") }?, capacity, count })
    }

    /// Writes those that fit, and counts them all.
    pub fn fill<S>(self, all: impl IntoIterator<Item = S>, convert: impl Fn(S) -> T) -> Result {
        let (mut all, mut written) = (all.into_iter().fuse(), 0);
        for source in all.by_ref().take(self.capacity) {
            // SAFETY: `written` is below the capacity that was promised to `new`.
            unsafe { self.first.write(written, convert(source)) };
            written += 1;
        }
        self.count.put(written + all.count())
    }
}
