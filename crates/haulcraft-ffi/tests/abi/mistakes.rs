use super::*;

fn last_error() -> Json {
    text(hc_last_error_json()).parse().unwrap()
}

#[test]
fn a_null_argument_is_named_and_changes_nothing() {
    let economy = game(NOTHING);
    let before = hash(economy);
    let refused = |status, name: &str| {
        assert_eq!(status, HC_NULL_ARGUMENT);
        assert_eq!(text(hc_last_error()), format!("`{name}` is NULL"));
    };
    unsafe {
        refused(execute(null_mut(), CRAFT), "economy");
        refused(hc_execute(economy, null(), null_mut()), "command");
        refused(hc_query(economy, cr#"{"get": "time"}"#.as_ptr(), null_mut()), "answer");
        refused(hc_populate(economy, null()), "content");
        refused(hc_load(economy, null(), 9, null_mut()), "save");
        refused(hc_drain_events(economy, null_mut(), size_of::<hc_event>(), 1, &mut 0), "buffer");
        refused(hc_read_robots(economy, null_mut(), size_of::<hc_robot>(), 0, null_mut()), "count");
        refused(
            hc_install_router(economy, c"r".as_ptr(), None, null_mut(), null_mut()),
            "callback",
        );
        refused(hc_call_heal(null_mut(), 0, 0.0), "call");
    }
    ok(hc_economy_free(null_mut()));
    assert_eq!(hash(economy), before);
}

#[test]
fn a_freed_or_mistyped_handle_is_stale() {
    let economy = game(NOTHING);
    ok(hc_economy_free(economy));
    let other = game(NOTHING);
    assert_eq!(execute(economy, CRAFT), HC_STALE);
    assert_eq!(hc_economy_free(economy), HC_STALE);
    assert_eq!(hc_content_free(other.cast()), HC_STALE);
    ok(execute(other, CRAFT));
}

#[test]
fn an_argument_that_makes_no_sense_is_invalid() {
    let economy = game(NOTHING);
    let (before, player) =
        (hash(economy), find(economy, hc_object_kind::HC_OBJECT_ACTOR, c"player"));
    let statuses = unsafe {
        [
            execute(economy, c"{"),
            execute(economy, c"\xff"),
            execute(economy, cr#"{"do": "add", "to": "chest", "item": "ore"}"#),
            hc_update(economy, f64::NAN, null_mut()),
            hc_update(economy, -1.0, null_mut()),
            hc_find(economy, 99, c"player".as_ptr(), &mut 0),
            hc_count(economy, player, c"ore".as_ptr(), &mut 0),
            hc_count(economy, 0, c"ore".as_ptr(), &mut 0),
            hc_read_robots(
                economy,
                &mut hc_robot::default(),
                size_of::<hc_robot>(),
                usize::MAX,
                &mut 0,
            ),
            hc_uninstall(economy, 0),
        ]
    };
    assert_eq!(statuses, [HC_INVALID_ARGUMENT; 10]);
    assert_eq!(unsafe { hc_move_actor(economy, player, f64::NAN, 0.0, 0.0, null()) }, HC_REFUSED);
    assert_eq!(hash(economy), before);
}

#[test]
fn a_refusal_has_its_code_and_fields() {
    let economy = game(NOTHING);
    let chest = find(economy, hc_object_kind::HC_OBJECT_CONTAINER, c"chest");
    assert_eq!(
        execute(economy, cr#"{"do": "add", "to": "chest", "items": "999 ore"}"#),
        HC_REFUSED
    );
    assert_eq!(text(hc_last_error_code()), "no_space");
    assert_eq!(last_error()["available"], 292);

    ok(execute(economy, cr#"{"do": "destroy", "container": "chest"}"#));
    assert_eq!(unsafe { hc_revision(economy, chest, &mut 0) }, HC_REFUSED);
    assert_eq!(text(hc_last_error_code()), "stale_handle");
}

#[test]
fn bad_files_and_saves_say_why() {
    let (loader, path) = (given(|out| unsafe { hc_loader_new(out) }), c"a.toml".as_ptr());
    let toml = "\nitems.ore.stak = 1";
    unsafe {
        assert_eq!(hc_content_load(loader, path, &mut null_mut()), HC_BAD_CONTENT);
        ok(hc_loader_add_file(loader, path, toml.as_ptr().cast(), toml.len()));
        assert_eq!(hc_content_load(loader, path, &mut null_mut()), HC_BAD_CONTENT);
        assert!(text(hc_last_error()).contains("a.toml:2"));
        assert_eq!(last_error()["diagnostics"][0]["line"], 2);
        assert_eq!(hc_load(game(NOTHING), path.cast(), 6, null_mut()), HC_BAD_SAVE);
        assert_eq!(last_error()["reason"], "not_a_save");
    }
}
