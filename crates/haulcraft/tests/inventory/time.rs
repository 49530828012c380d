//! The clock, and advancing.

use std::time::Duration;

use haulcraft::{Clock, Economy, EventKind, Topic, limits};

use crate::fixture::{CONTENT, at};

/// Ten berries that spoil a tick apart, from tick 100 on. It is tick 10.
fn orchard() -> Economy {
    let mut economy = Economy::new(CONTENT.clone());
    economy.subscribe([Topic::Items]);
    for x in 0..10 {
        economy.spawn(at(x), "berry").unwrap();
        economy.advance(1);
    }
    economy
}

#[test]
fn a_clock_keeps_its_remainder_so_that_no_frame_rate_drifts() {
    let mut clock = Clock::new(60);
    assert_eq!((0..1000).map(|_| clock.ticks(Duration::from_millis(7))).sum::<u64>(), 420);
    assert_eq!((clock.ticks(Duration::from_millis(25)), clock.fraction()), (1, 0.5));
    assert_eq!(clock.ticks(Duration::MAX), u64::MAX);
    assert_eq!(Clock::new(60).capped_at(Duration::from_secs(2)).ticks(Duration::MAX), 120);
}

#[test]
fn durations_round_to_the_nearest_tick() {
    assert_eq!([0.49, 0.5, 2.4].map(|seconds| CONTENT.ticks(seconds).unwrap()), [0, 1, 2]);
    assert!(CONTENT.ticks(-1.0).is_err());
}

#[test]
fn how_time_is_sliced_changes_neither_state_nor_events() {
    let (mut whole, mut sliced) = (orchard(), orchard());
    whole.advance(95);
    (0..190).for_each(|step| _ = sliced.advance(step % 2));
    assert_eq!((whole.hash(), whole.total("rot")), (sliced.hash(), Ok(6)));
    assert!(whole.drain_events().eq(sliced.drain_events()));
}

#[test]
fn a_budgeted_advance_stops_and_resumes_to_the_same_end() {
    let (mut whole, mut economy) = (orchard(), orchard());
    whole.advance(500);
    let first = economy.advance_within(500, 3);
    assert_eq!((first.ticks(), first.left(), first.work()), (92, 408, 3));
    let mut left = first.left();
    while left > 0 {
        left = economy.advance_within(left, 0).left();
    }
    assert_eq!(economy.hash(), whole.hash());
}

#[test]
fn a_full_queue_stops_a_budgeted_advance_and_overflows_a_plain_one() {
    let mut economy = orchard();
    economy.set_event_capacity(4);
    let stopped = economy.advance_within(500, u64::MAX);
    assert_eq!((economy.now(), stopped.dropped_events()), (103, 0));
    assert_eq!(economy.advance(stopped.left()).dropped_events(), 6);
    let last = economy.drain_events().last().unwrap();
    assert!(matches!(last.kind(), EventKind::Overflow { dropped: 6, .. }));
}

#[test]
fn time_stops_at_its_limit_and_idle_time_is_no_work() {
    let mut economy = orchard();
    let advanced = economy.advance(u64::MAX);
    assert_eq!((economy.now(), advanced.work()), (limits::TICK, 10));
    assert_eq!(economy.advance(5).left(), 5);
}
