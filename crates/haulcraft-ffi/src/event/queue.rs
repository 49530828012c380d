//! Handing events over, a buffer at a time.

use std::collections::VecDeque;

use haulcraft::{Economy, Event};
use haulcraft_bridge::Feeds;
use serde_json::Value as Json;

use super::hc_event;
use crate::argument::{Out, OutList, invalid};
use crate::economy::{ECONOMIES, hc_economy};
use crate::status::{guard, hc_status};
use crate::text::hc_text;

/// With this many waiting here, more stay in the economy's own queue, which is bounded.
const MOST_WAITING: usize = 1 << 16;

#[derive(Clone)]
enum Entry {
    Plain(Event),
    /// With its names already looked up, in content that has since been replaced.
    Spelt(Box<(hc_event, Json)>),
}

// SAFETY: the only pointers in an `hc_event` are names, which are never changed or freed.
unsafe impl Send for Entry {}

impl Entry {
    fn typed(&self, economy: &Economy) -> hc_event {
        match self {
            Self::Plain(event) => hc_event::of(economy, event),
            Self::Spelt(spelt) => spelt.0,
        }
    }

    fn json(&self, economy: &Economy) -> Json {
        match self {
            Self::Plain(event) => economy.event_json(event),
            Self::Spelt(spelt) => spelt.1.clone(),
        }
    }
}

/// The events of the last batch, and behind them those that did not fit in it.
#[derive(Clone, Default)]
pub(crate) struct Queue {
    entries: VecDeque<Entry>,
    taken: usize,
    /// The serial number of the first entry.
    first: u64,
}

impl Queue {
    /// Looks up the names in unread events while their item numbers still hold.
    pub fn spell_out(&mut self, economy: &mut Economy, feeds: &mut Feeds) {
        self.catch_up(economy, feeds);
        for entry in self.entries.iter_mut().filter(|entry| matches!(entry, Entry::Plain(_))) {
            *entry = Entry::Spelt(Box::new((entry.typed(economy), entry.json(economy))));
        }
    }

    /// Takes the economy's events, unless the host has left too many unread.
    pub fn catch_up(&mut self, economy: &mut Economy, feeds: &mut Feeds) {
        if self.entries.len() < MOST_WAITING {
            self.refill(economy, feeds);
        }
    }

    fn refill(&mut self, economy: &mut Economy, feeds: &mut Feeds) {
        economy.for_each_event(|_, event| {
            feeds.note(&event);
            self.entries.push_back(Entry::Plain(event));
        });
    }

    fn take(&mut self, economy: &mut Economy, feeds: &mut Feeds, capacity: usize) {
        self.entries.drain(..self.taken);
        self.first += self.taken as u64;
        if self.entries.len() < capacity {
            self.refill(economy, feeds);
        }
        self.taken = self.entries.len().min(capacity);
    }
}

/// Takes up to `capacity` events, oldest first, and gives in `count` how many it took. The rest
/// wait: call it until it gives fewer than `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_drain_events(
    economy: *mut hc_economy,
    buffer: *mut hc_event,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> hc_status {
    guard(|| {
        let list = unsafe { OutList::new(buffer, size, capacity, count) }?;
        ECONOMIES.with(economy, |hc_economy { economy, queue, feeds, .. }| {
            queue.take(economy, feeds, capacity);
            let batch = queue.entries.iter().take(queue.taken).zip(queue.first..);
            list.fill(batch, |(entry, serial)| hc_event { serial, ..entry.typed(economy) })
        })
    })
}

/// Gives every field of one event of the last hc_drain_events(), as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_event_json(
    economy: *const hc_economy,
    serial: u64,
    json: *mut hc_text,
) -> hc_status {
    guard(|| {
        let out = unsafe { Out::new(json, "json") }?;
        ECONOMIES.with(economy, |hc_economy { economy, queue, .. }| {
            let index = serial.checked_sub(queue.first).filter(|i| *i < queue.taken as u64);
            let index = index
                .ok_or_else(|| invalid(format_args!("event {serial} is not of the last batch")))?;
            out.lend_json(&queue.entries[index as usize].json(economy))
        })
    })
}
