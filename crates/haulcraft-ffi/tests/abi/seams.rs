//! The one mechanism behind all seams, and what goes with it. `workshop.c` has the ordinary uses.

use std::cell::RefCell;

use super::*;

fn install(economy: *mut hc_economy, seam: &CStr, code: &Code<'_>) -> hc_status {
    unsafe {
        hc_install(economy, seam.as_ptr(), c"own".as_ptr(), Some(run), user(code), null_mut())
    }
}

fn lent(call: impl FnOnce(*mut hc_text) -> hc_status) -> String {
    let mut answer = hc_text { data: null(), length: 0 };
    ok(call(&raw mut answer));
    text(answer.data).into()
}

#[test]
fn an_answer_that_does_not_fit_its_question_fails_and_changes_nothing() {
    for (seam, answer) in [
        (c"router", c"[1]"),
        (c"router", c"12"),
        (c"validator", cr#"{"at_most": -1, "reason": "no"}"#),
        (c"validator", cr#"{"refuse": "unended"#),
        (c"modifier", cr#"{"tiem": 2}"#),
        (c"modifier", cr#"{"time": -2}"#),
    ] {
        let economy = game(NOTHING);
        let code: Code<'_> = &|call| _ = unsafe { hc_call_answer(call, answer.as_ptr()) };
        ok(install(economy, seam, &code));
        let before = hash(economy);
        assert_eq!(execute(economy, CRAFT), HC_REFUSED, "{answer:?}");
        assert_eq!((text(hc_last_error_code()), hash(economy)), ("seam_failed", before));
    }
}

#[test]
fn a_seam_makes_only_the_requests_of_its_kind() {
    let (economy, seen) = (game(NOTHING), RefCell::new(Vec::new()));
    let code: Code<'_> = &|call| {
        let request =
            |word: &CStr| unsafe { hc_call_request(call, word.as_ptr(), null(), null_mut()) };
        seen.replace([c"vars", c"roll", c"query", c"map", c"dance"].map(request).into());
    };
    ok(install(economy, c"validator", &code));
    ok(execute(economy, CRAFT));
    let seen = seen.take();
    assert_eq!((seen[0], &seen[1..]), (HC_OK, &[HC_INVALID_ARGUMENT; 4][..]));
    assert_eq!(install(economy, c"decorator", &code), HC_INVALID_ARGUMENT);
}

#[test]
fn an_authority_that_gives_no_answer_lets_nothing_through() {
    let economy = game(NOTHING);
    let player = find(economy, hc_object_kind::HC_OBJECT_ACTOR, c"player");
    ok(install(economy, c"authority", NOTHING));
    assert_eq!(unsafe { hc_execute_as(economy, player, CRAFT.as_ptr(), null_mut()) }, HC_REFUSED);
    assert_eq!(text(hc_last_error_code()), "not_allowed");
}

#[test]
fn a_replay_under_a_seam_that_answers_otherwise_names_the_tick() {
    let factor = RefCell::new(cr#"{"time": 1}"#);
    let code: Code<'_> = &|call| ok(unsafe { hc_call_answer(call, factor.borrow().as_ptr()) });
    let economy = game(NOTHING);
    ok(install(economy, c"modifier", &code));
    ok(hc_record_start(economy, 0));
    ok(unsafe { hc_advance(economy, 7, 0, null_mut()) });
    ok(execute(economy, CRAFT));
    let recording = lent(|out| unsafe { hc_record_finish(economy, out) });
    let replay = || unsafe { hc_replay(economy, recording.as_ptr().cast(), recording.len()) };
    ok(replay());

    factor.replace(cr#"{"time": 2}"#);
    assert_eq!(replay(), HC_REFUSED);
    let why: Json = text(hc_last_error_json()).parse().unwrap();
    assert_eq!((&why["code"], &why["tick"]), (&"diverged".into(), &7.into()));
}

#[test]
fn a_feed_takes_no_event_from_the_host() {
    let [fed, plain] = [game(NOTHING), game(NOTHING)];
    let feed = given(|out| unsafe { hc_feed_open(fed, out) });
    let counts = [fed, plain].map(|economy| {
        ok(execute(economy, CRAFT));
        if economy == fed {
            lent(|out| unsafe { hc_feed_update(fed, feed, c"{}".as_ptr(), out) });
        }
        let (mut events, size) = ([hc_event::default(); 64], size_of::<hc_event>());
        given(|out| unsafe { hc_drain_events(economy, events.as_mut_ptr(), size, 64, out) })
    });
    assert!(counts[0] > 0 && counts[0] == counts[1], "{counts:?}");
    ok(hc_feed_close(fed, feed));
    assert_eq!(hc_feed_restart(fed, feed), HC_INVALID_ARGUMENT);
}
