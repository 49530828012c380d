//! Text that the library lends to the caller.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{CString, c_char};
use std::sync::{PoisonError, RwLock};

use haulcraft::{Content, ItemId};
use serde::Serialize;

use crate::argument::{Out, invalid};
use crate::status::Result;

/// JSON, or the bytes of a save. It lasts until this thread's next call that gives one.
/// It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct hc_text {
    /// The bytes, and after them a zero.
    pub data: *const c_char,
    /// How many there are, without that zero.
    pub length: usize,
}

thread_local! {
    static LENT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

impl Out<hc_text> {
    pub(crate) fn lend(self, mut bytes: Vec<u8>) -> Result {
        let length = bytes.len();
        bytes.push(0);
        let data = LENT.try_with(|lent| {
            lent.replace(bytes);
            lent.borrow().as_ptr().cast()
        });
        self.put(hc_text { data: data.map_err(|_| invalid("this thread is ending"))?, length })
    }

    pub(crate) fn lend_json(self, value: &impl Serialize) -> Result {
        self.lend(serde_json::to_vec(value).map_err(invalid)?)
    }
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// A name that lasts as long as the process. Items go by name and not by number so that what a
/// host has kept still means the same after a hot reload. Only for names of which there are few.
pub(crate) fn name(text: &str) -> *const c_char {
    static NAMES: RwLock<BTreeMap<Box<str>, CString>> = RwLock::new(BTreeMap::new());
    if let Some(known) = NAMES.read().unwrap_or_else(PoisonError::into_inner).get(text) {
        return known.as_ptr();
    }
    let mut names = NAMES.write().unwrap_or_else(PoisonError::into_inner);
    names.entry(text.into()).or_insert_with(|| c_string(text)).as_ptr()
}

pub(crate) fn item_name(content: &Content, item: impl Into<Option<ItemId>>) -> *const c_char {
    let item = item.into().and_then(|id| content.item(id).ok());
    item.map_or(std::ptr::null(), |item| name(item.name()))
}
