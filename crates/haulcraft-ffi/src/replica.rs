//! A server's feeds, and a client's replica.

use std::ffi::c_char;
use std::sync::Mutex;

use haulcraft::ObjectId;
use haulcraft_bridge::Mirror;

use crate::argument::{Out, invalid, string};
use crate::economy::{ECONOMIES, hc_economy};
use crate::handle::Table;
use crate::status::{guard, hc_status};
use crate::text::hc_text;

/// A client's read-only copy of the objects that it may see. It needs no content.
#[derive(Default)]
pub struct hc_replica {
    mirror: Mirror,
}

static REPLICAS: Table<Mutex<hc_replica>> = Table::new("replica");

/// Opens a feed for one client, and gives its number in this economy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_feed_open(economy: *mut hc_economy, feed: *mut u64) -> hc_status {
    guard(|| {
        let out = unsafe { Out::new(feed, "feed") }?;
        ECONOMIES.with(economy, |host| out.put(host.feeds.open()))
    })
}

/// Gives the next text to send to the client, reliably and in order. `sight` is JSON: `around`, an
/// actor, with a `radius` to see and a `reach` to open; and lists of handles to `see`, `open` and
/// `hide`. The events that it tells of still wait for hc_drain_events().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_feed_update(
    economy: *mut hc_economy,
    feed: u64,
    sight: *const c_char,
    update: *mut hc_text,
) -> hc_status {
    guard(|| {
        let (sight, out) = unsafe { (string(sight, "sight")?, Out::new(update, "update")?) };
        ECONOMIES.with(economy, |hc_economy { economy, queue, feeds, .. }| {
            queue.catch_up(economy, feeds);
            out.lend(feeds.update(feed, economy, sight)?.into_bytes())
        })
    })
}

/// Makes a feed's next update a snapshot: for a client that connects again, or has lost one.
#[unsafe(no_mangle)]
pub extern "C" fn hc_feed_restart(economy: *mut hc_economy, feed: u64) -> hc_status {
    guard(|| ECONOMIES.with(economy, |host| Ok(host.feeds.restart(feed)?)))
}

/// Closes a feed. Freeing its economy does so too.
#[unsafe(no_mangle)]
pub extern "C" fn hc_feed_close(economy: *mut hc_economy, feed: u64) -> hc_status {
    guard(|| ECONOMIES.with(economy, |host| Ok(host.feeds.close(feed)?)))
}

/// Makes an empty replica, which waits for a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_replica_new(replica: *mut *mut hc_replica) -> hc_status {
    guard(|| unsafe { Out::new(replica, "replica") }?.put(REPLICAS.add(Mutex::default())))
}

/// Frees a replica. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn hc_replica_free(replica: *mut hc_replica) -> hc_status {
    guard(|| REPLICAS.remove_idle(replica))
}

/// Takes a feed's next update, or refuses it as "out_of_order" or "bad_update". `news`, which may
/// be NULL, gets JSON with the server's `tick` and `ticks_per_second`, whether it was a `snapshot`,
/// its `events`, and the objects that were sent `whole` or are `gone`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_replica_apply(
    replica: *mut hc_replica,
    update: *const c_char,
    news: *mut hc_text,
) -> hc_status {
    guard(|| {
        let (update, out) = unsafe { (string(update, "update")?, Out::optional(news, "news")?) };
        let news = REPLICAS.with(replica, |replica| Ok(replica.mirror.apply(update)?))?;
        out.map_or(Ok(()), |out| out.lend_json(&news))
    })
}

/// Gives one object as JSON, which is null if it is out of sight; or for an `object` of 0, a list
/// of all. Robots and gauges are as they will be `ticks` after the last update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_replica_read(
    replica: *const hc_replica,
    object: u64,
    ticks: f64,
    json: *mut hc_text,
) -> hc_status {
    guard(|| {
        let out = unsafe { Out::new(json, "json") }?;
        let id = (object != 0).then(|| ObjectId::try_from(object)).transpose().map_err(invalid)?;
        out.lend_json(&REPLICAS.with(replica, |replica| Ok(replica.mirror.read(id, ticks)?))?)
    })
}
