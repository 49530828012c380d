use std::cell::{Cell, RefCell};

use super::*;

fn install_validator(economy: *mut hc_economy, code: &Code<'_>) -> u64 {
    given(|out| unsafe { hc_install_validator(economy, c"v".as_ptr(), Some(run), user(code), out) })
}

#[test]
fn calling_back_in_is_refused_on_this_thread_and_on_others() {
    let (economy, seen) = (game(NOTHING), RefCell::new(Vec::new()));
    let code: Code<'_> = &|_| {
        let address = economy.addr();
        let thread =
            std::thread::spawn(move || execute(std::ptr::without_provenance_mut(address), CRAFT));
        seen.replace(vec![
            execute(economy, CRAFT),
            hc_economy_free(economy),
            thread.join().unwrap(),
        ]);
    };
    install_validator(economy, &code);
    ok(execute(economy, CRAFT));
    assert_eq!(seen.take(), [HC_REENTRANT, HC_REENTRANT, HC_BUSY]);
    ok(hc_economy_free(economy));
}

#[test]
fn a_call_answers_only_its_own_question_and_only_while_it_runs() {
    let (economy, kept) = (game(NOTHING), Cell::new((null_mut(), HC_OK, HC_OK)));
    let code: Code<'_> = &|call| {
        kept.set((
            call,
            unsafe { hc_call_route(call, c"chest".as_ptr()) },
            hc_call_heal(call, 0, 1.0),
        ));
    };
    install_validator(economy, &code);
    ok(execute(economy, CRAFT));
    let (call, routed, healed) = kept.get();
    assert_eq!((routed, healed), (HC_INVALID_ARGUMENT, HC_INVALID_ARGUMENT));
    assert_eq!(unsafe { hc_call_refuse(call, c"late".as_ptr()) }, HC_STALE);
}

#[test]
fn uninstalling_leaves_a_clone_its_callback() {
    let economy = game(NOTHING);
    let code: Code<'_> = &|call| ok(unsafe { hc_call_refuse(call, c"closed".as_ptr()) });
    let token = install_validator(economy, &code);
    let clone = given(|out| unsafe { hc_economy_clone(economy, out) });
    ok(hc_uninstall(economy, token));
    ok(execute(economy, CRAFT));
    assert_eq!(execute(clone, CRAFT), HC_REFUSED);
    assert!(text(hc_last_error()).contains("closed"));
    ok(hc_uninstall(clone, token));
}

#[test]
fn a_refused_action_undoes_the_whole_effect_even_if_the_host_ignores_it() {
    let player = Cell::new(0);
    let code: Code<'_> = &|call| unsafe {
        hc_call_heal(call, player.get(), 2.0);
        hc_call_take(call, player.get(), c"ingot".as_ptr());
        hc_call_give(call, player.get(), c"ore".as_ptr());
    };
    let economy = game(&code);
    player.set(find(economy, hc_object_kind::HC_OBJECT_ACTOR, c"player"));
    let before = hash(economy);
    assert_eq!(execute(economy, USE), HC_REFUSED);
    assert_eq!((text(hc_last_error_code()), hash(economy)), ("missing_items", before));

    ok(execute(economy, cr#"{"do": "add", "to": "player.backpack", "items": "ingot"}"#));
    ok(execute(economy, USE));
    assert_eq!(
        given(|out| unsafe { hc_read_actor(economy, player.get(), out, size_of::<hc_actor>()) })
            .health,
        7.0
    );
}

#[test]
fn an_effect_that_runs_itself_stops_at_the_limit() {
    let code: Code<'_> = &|call| _ = unsafe { hc_call_run(call, c"luck".as_ptr()) };
    assert_eq!(execute(game(&code), USE), HC_REFUSED);
    assert_eq!(text(hc_last_error_code()), "limit_exceeded");
}
