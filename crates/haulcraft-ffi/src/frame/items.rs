//! Reading containers and the ground.

use std::ffi::c_char;

use haulcraft::{Economy, Stack};

use super::hc_position;
use crate::argument::{Out, OutList, object, string};
use crate::economy::{hc_economy, reading};
use crate::status::hc_status;
use crate::text::item_name;

/// Items of one kind, together.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct hc_stack {
    /// The item, or NULL in an empty slot.
    pub item: *const c_char,
    /// How many.
    pub count: u64,
    /// The container that it is, such as a pouch's inside, or 0.
    pub contents: u64,
    /// What is left of its durability, or 0 if it has none.
    pub durability: u32,
    /// Its quarter turns in a grid.
    pub turns: u32,
}

impl hc_stack {
    fn of(economy: &Economy, stack: &Stack, turns: u8) -> Self {
        Self {
            item: item_name(economy.content(), stack.item()),
            count: stack.count(),
            contents: stack.contents().map_or(0, |id| id.to_bits()),
            durability: economy.content().durability(stack).unwrap_or(0),
            turns: turns.into(),
        }
    }
}

/// A stack on the ground.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct hc_ground {
    /// Its handle.
    pub id: u64,
    /// Where it lies.
    pub at: hc_position,
    /// The item.
    pub item: *const c_char,
    /// How many.
    pub count: u64,
    /// The container that it is, such as a pouch's inside, or 0.
    pub contents: u64,
    /// The robot that is coming for it, or 0.
    pub claimed_by: u64,
    /// What is left of its durability, or 0 if it has none.
    pub durability: u32,
    /// Whether robots must leave it.
    pub forbidden: bool,
}

/// Counts an item, a "#tag" or "a|b" directly in a container.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_count(
    economy: *const hc_economy,
    container: u64,
    item: *const c_char,
    count: *mut u64,
) -> hc_status {
    reading(economy, |economy| {
        let (item, out) = unsafe { (string(item, "item")?, Out::new(count, "count")?) };
        out.put(economy.container(object(container)?)?.count(item)?)
    })
}

/// Gives a number that changes whenever the container does, so that a UI can skip the rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_revision(
    economy: *const hc_economy,
    container: u64,
    revision: *mut u32,
) -> hc_status {
    reading(economy, |economy| {
        let out = unsafe { Out::new(revision, "revision") }?;
        out.put(economy.container(object(container)?)?.revision())
    })
}

/// Reads a container's slots in order, the empty ones too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_read_slots(
    economy: *const hc_economy,
    container: u64,
    buffer: *mut hc_stack,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> hc_status {
    reading(economy, |economy| {
        let list = unsafe { OutList::new(buffer, size, capacity, count) }?;
        let container = economy.container(object(container)?)?;
        list.fill(0..container.slots(), |slot| match container.stack(slot) {
            Some(stack) => hc_stack::of(economy, &stack, container.turns(slot)),
            None => hc_stack::default(),
        })
    })
}

/// Reads every stack on the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_read_ground(
    economy: *const hc_economy,
    buffer: *mut hc_ground,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> hc_status {
    reading(economy, |economy| {
        unsafe { OutList::new(buffer, size, capacity, count) }?.fill(economy.ground(), |lying| {
            let hc_stack { item, count, contents, durability, .. } =
                hc_stack::of(economy, lying.stack(), 0);
            hc_ground {
                id: lying.id().to_bits(),
                at: hc_position::of(economy, lying.at()),
                item,
                count,
                contents,
                claimed_by: lying.claimed_by().map_or(0, |id| id.to_bits()),
                durability,
                forbidden: lying.is_forbidden(),
            }
        })
    })
}
