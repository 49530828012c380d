use super::*;

const SPAWN: &CStr = cr#"{"do": "spawn", "at": [70, 0], "items": "ore"}"#;

/// Every event, typed and as JSON.
fn events(economy: *mut hc_economy, capacity: usize) -> Vec<(hc_event, Json)> {
    let (mut all, mut buffer) = (Vec::new(), vec![hc_event::default(); capacity]);
    loop {
        let taken = given(|out| unsafe {
            hc_drain_events(economy, buffer.as_mut_ptr(), size_of::<hc_event>(), capacity, out)
        });
        for event in &buffer[..taken] {
            all.push((*event, json(|out| unsafe { hc_event_json(economy, event.serial, out) })));
        }
        if taken < capacity {
            return all;
        }
    }
}

#[test]
fn a_short_buffer_is_filled_and_the_count_says_how_many_there_are() {
    let economy = game(NOTHING);
    let chest = find(economy, hc_object_kind::HC_OBJECT_CONTAINER, c"chest");
    let mut slots = [hc_stack { count: 77, ..hc_stack::default() }; 3];
    assert_eq!(
        given(|out| unsafe {
            hc_read_slots(economy, chest, null_mut(), size_of::<hc_stack>(), 0, out)
        }),
        3
    );
    assert_eq!(
        given(|out| unsafe {
            hc_read_slots(economy, chest, slots.as_mut_ptr(), size_of::<hc_stack>(), 2, out)
        }),
        3
    );
    assert_eq!(text(slots[0].item), "ore");
    assert_eq!(slots.map(|slot| slot.count), [5, 0, 77]);
    assert_eq!(chest >> 50, hc_object_kind::HC_OBJECT_CONTAINER as u64);
}

#[test]
fn typed_events_agree_with_their_json_whatever_the_buffer() {
    let play = |capacity| {
        let economy = game(NOTHING);
        [CRAFT, USE, SPAWN].into_iter().for_each(|command| ok(execute(economy, command)));
        ok(unsafe { hc_advance(economy, 600, 0, null_mut()) });
        events(economy, capacity)
    };
    let (few, many) = (play(3), play(500));
    assert!(few.iter().map(|event| &event.1).eq(many.iter().map(|event| &event.1)));
    assert!(few.iter().any(|event| event.1["event"] == "stored"));
    for (event, json) in few.iter().filter(|event| event.0.kind != hc_event_kind::HC_EVENT_OTHER) {
        let kind = json["event"].as_str().unwrap().to_uppercase();
        assert_eq!(format!("{:?}", event.kind), format!("HC_EVENT_{kind}"));
        assert_eq!(
            (event.tick, event.object),
            (json["tick"].as_u64().unwrap(), json["object"].as_u64().unwrap_or(0))
        );
        let of = json.get("stack").unwrap_or(json);
        assert_eq!((!event.item.is_null()).then(|| text(event.item)), of["item"].as_str());
        assert!(of["count"].as_u64().is_none_or(|count| count == event.count));
    }
}

#[test]
fn an_unread_event_keeps_its_item_when_a_reload_renumbers_them() {
    let economy = game(NOTHING);
    let old = events(economy, 64)[0].0.serial;
    ok(execute(economy, SPAWN));
    let more = content(&GAME.replace("items = {", "items = { anvil = {},"), NOTHING);
    assert_eq!(json(|out| unsafe { hc_set_content(economy, more, out) }), serde_json::json!([]));
    let events = events(economy, 64);
    let (event, json) = events.iter().find(|event| event.1["event"] == "ground_changed").unwrap();
    assert_eq!((text(event.item), json["stack"]["item"].as_str()), ("ore", Some("ore")));
    let mut answer = hc_text { data: null(), length: 0 };
    assert_eq!(unsafe { hc_event_json(economy, old, &raw mut answer) }, HC_INVALID_ARGUMENT);
}

#[test]
fn a_robot_is_drawn_between_ticks() {
    let economy = game(NOTHING);
    ok(execute(economy, SPAWN));
    let x_after = |seconds| {
        ok(unsafe { hc_update(economy, seconds, null_mut()) });
        given(|out| unsafe { hc_read_robots(economy, out, size_of::<hc_robot>(), 1, &mut 0) }).at.x
    };
    let (on_a_tick, half_a_tick_later) = (x_after(1.0), x_after(1.0 / 120.0));
    assert!(
        (on_a_tick - half_a_tick_later - 0.05).abs() < 0.005,
        "{on_a_tick} {half_a_tick_later}"
    );
}

#[test]
fn positions_in_bulk_are_those_of_the_robots_in_that_space() {
    let economy = game(NOTHING);
    ok(execute(economy, SPAWN));
    ok(execute(economy, cr#"{"do": "create", "robot": "second", "at": [-50, 0]}"#));
    ok(execute(economy, cr#"{"do": "create", "robot": "miner", "at": [3, 4], "space": "cave"}"#));
    ok(unsafe { hc_update(economy, 1.005, null_mut()) });
    let read = |space, capacity| {
        let (mut ids, mut xyz) = ([7; 2], [7.0; 6]);
        let count = given(|out| unsafe {
            hc_read_robot_positions(
                economy,
                space,
                ids.as_mut_ptr(),
                xyz.as_mut_ptr(),
                capacity,
                out,
            )
        });
        (count, ids, xyz)
    };
    let first: hc_robot =
        given(|out| unsafe { hc_read_robots(economy, out, size_of::<hc_robot>(), 1, &mut 0) });
    let (count, ids, xyz) = read(null(), 1);
    assert_eq!((count, ids, xyz[3]), (2, [first.id, 7], 7.0));
    assert!(first.at.x < 80.0 && (f64::from(xyz[0]) - first.at.x).abs() < 0.001);
    assert_eq!(read(c"".as_ptr(), 2).2[3], -50.0);
    assert_eq!(read(c"cave".as_ptr(), 2).2, [3.0, 4.0, 0.0, 7.0, 7.0, 7.0]);
    assert_eq!(read(c"nowhere".as_ptr(), 2).0, 0);

    let without_buffers = |capacity| unsafe {
        hc_read_robot_positions(economy, null(), null_mut(), null_mut(), capacity, &mut 0)
    };
    assert_eq!([0, 1].map(without_buffers), [HC_OK, HC_NULL_ARGUMENT]);
}

#[test]
fn a_frame_of_typed_calls_allocates_nothing() {
    let economy = game(NOTHING);
    let player = find(economy, hc_object_kind::HC_OBJECT_ACTOR, c"player");
    let chest = find(economy, hc_object_kind::HC_OBJECT_CONTAINER, c"chest");
    ok(execute(economy, SPAWN));
    let mut events = [hc_event::default(); 64];
    let mut frame = |x: i32| unsafe {
        ok(hc_move_actor(economy, player, f64::from(x) / 100.0, 0.0, 0.0, null()));
        ok(hc_update(economy, 1.0 / 60.0, null_mut()));
        assert_eq!(given(|out| hc_count(economy, chest, c"ore".as_ptr(), out)), 5);
        given(|out| hc_read_slots(economy, chest, out, size_of::<hc_stack>(), 1, &mut 0));
        given(|out| hc_read_robots(economy, out, size_of::<hc_robot>(), 1, &mut 0));
        given(|out| hc_read_ground(economy, out, size_of::<hc_ground>(), 1, &mut 0));
        assert!(
            given(|out| hc_drain_events(
                economy,
                events.as_mut_ptr(),
                size_of::<hc_event>(),
                64,
                out
            )) > 0
        );
    };
    (1..10).for_each(&mut frame);
    assert_eq!(allocation_counter::measure(|| (10..60).for_each(&mut frame)).count_total, 0);
}
