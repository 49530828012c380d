use haulcraft::{Actor, ErrorCode, EventKind, Pickup, Position, Taking, Trigger};

use super::{Game, at, code};

const GAME: &str = r#"
    items = { herb = {}, ore = {}, heart.on_pickup = "heal" }
    effects.heal = { kind = "heal", amount = 10, cooldown = 5 }
    effects.coin = { kind = "currency", wallet.gold = 1 }
    pickup_kinds.bush = { items = "herb", respawn = 30, radius = 2 }
    [pickups]
    patch = { kind = "bush", at = [10, 0] }
    shelf = { at = [20, 0], items = ["herb", "ore"], trigger = "press" }
    vein = { at = [30, 0], items = "ore", trigger = "hold", hold_seconds = 2 }
    spring = { at = [40, 0], effect = "heal" }
    altar = { at = [50, 0], effect = "coin", has_tag = ["hero", "king"] }
    flag = { at = [60, 0], effect = "coin", team = "red" }
    tap = { at = [70, 0], effect = "coin", trigger = "press", respawn = 0 }
    hearts = { at = [80, 0], items = "3 heart", trigger = "press" }
    [actors]
    ada = { health = 10, max_health = 100, tags = "hero", containers.pack = {} }
    bo = { team = "red", containers.pack.slots = 1 }
"#;

fn refusals(game: &mut Game) -> Vec<ErrorCode> {
    let refusal = |event| match event {
        EventKind::PickupRefused { reason, .. } => Some(reason),
        _ => None,
    };
    game.events().into_iter().filter_map(refusal).collect()
}

#[test]
fn contact_fires_on_entering_and_for_one_who_stands_there_at_the_respawn() {
    let mut game = Game::new(GAME);
    let (ada, patch) = (game.id("ada"), game.spot("patch"));
    game.move_actor(ada, Position::new([10.0, 0.0, 2.1]).unwrap()).unwrap();
    assert_eq!(game.holds("ada", "herb"), 0);
    game.walk("ada", 8.0);
    assert_eq!((game.holds("ada", "herb"), game.take("ada", "patch")), (1, "gone"));
    assert_eq!(game.pickup(patch).unwrap().respawns_in(), Some(1800));
    game.wait(30.0);
    game.walk("ada", 0.0);
    game.wait(300.0);
    assert_eq!((game.holds("ada", "herb"), game.pickup(patch).unwrap().is_gone()), (2, false));
}

#[test]
fn a_refused_contact_is_one_event_and_is_tried_again_on_entering_again() {
    let mut game = Game::new(GAME);
    game.cast("heal", "ada");
    game.walk("ada", 40.0);
    game.walk("ada", 40.5);
    game.wait(9.0);
    assert_eq!((refusals(&mut game), game.health("ada")), (vec![ErrorCode::Cooldown], 20.0));
    game.walk("ada", 0.0);
    game.walk("ada", 40.0);
    assert_eq!(game.health("ada"), 30.0);
}

#[test]
fn of_two_takers_on_one_tick_the_first_gets_it() {
    let mut game = Game::new(GAME);
    for actor in ["bo", "ada"] {
        game.walk(actor, 10.0);
    }
    assert_eq!((game.holds("ada", "herb"), game.holds("bo", "herb")), (0, 1));
    game.wait(30.0);
    assert_eq!((game.holds("ada", "herb"), game.holds("bo", "herb")), (1, 1));
    let mut game = Game::new(GAME);
    for actor in ["bo", "ada"] {
        game.walk(actor, 30.0);
        game.take(actor, "vein");
    }
    game.wait(2.0);
    assert_eq!((game.holds("ada", "ore"), game.holds("bo", "ore")), (0, 1));
}

#[test]
fn a_press_needs_reach_and_room_for_all() {
    let mut game = Game::new(GAME);
    assert_eq!(game.take("ada", "shelf"), "out_of_reach");
    for actor in ["ada", "bo"] {
        game.walk(actor, 21.0);
    }
    assert_eq!(game.pickups_in_reach(game.id("ada")), Ok(vec![game.spot("shelf")]));
    assert_eq!(["bo", "ada", "ada"].map(|a| game.take(a, "shelf")), ["no_space", "ok", "gone"]);
    assert_eq!(game.pickups_in_reach(game.id("ada")), Ok(vec![]));
    game.walk("ada", 70.0);
    assert_eq!([game.take("ada", "tap"), game.take("ada", "tap")], ["ok"; 2]);
}

#[test]
fn a_hold_shows_progress_and_leaving_or_releasing_cancels_it() {
    let mut game = Game::new(GAME);
    let (ada, vein) = (game.id("ada"), game.spot("vein"));
    let holds = |game: &Game| game.pickup(vein).unwrap().holds().collect::<Vec<_>>();
    game.walk("ada", 30.0);
    game.take("ada", "vein");
    game.wait(1.5);
    game.walk("ada", 31.0);
    assert_eq!(game.take_pickup(ada, vein), Ok(Taking::HoldingUntil(120)));
    assert_eq!(holds(&game), [(ada, 0.75)]);
    for x in [32.0, 30.0] {
        game.walk("ada", x);
    }
    assert_eq!(holds(&game), []);
    game.take("ada", "vein");
    assert_eq!([(); 2].map(|()| game.release_pickup(ada, vein)), [Ok(true), Ok(false)]);
    game.wait(9.0);
    game.take("ada", "vein");
    assert_eq!([119, 1].map(|ticks| (game.advance(ticks), game.holds("ada", "ore")).1), [0, 1]);
}

#[test]
fn a_refused_hold_is_an_event_and_the_pickup_stays() {
    let mut game = Game::new(GAME);
    for x in [10.0, 30.0] {
        game.walk("bo", x);
    }
    assert_eq!(game.take("bo", "vein"), "ok");
    game.wait(5.0);
    assert_eq!(refusals(&mut game), [ErrorCode::NoSpace]);
    assert!(!game.pickup(game.spot("vein")).unwrap().is_gone());
}

#[test]
fn destroying_the_holder_or_the_pickup_ends_a_hold() {
    let mut game = Game::new(GAME);
    let (ada, bo, vein) = (game.id("ada"), game.id("bo"), game.spot("vein"));
    for actor in [ada, bo] {
        game.touch_pickup(actor, vein).unwrap();
    }
    game.destroy(ada).unwrap();
    game.audit().unwrap();
    game.destroy(vein).unwrap();
    game.wait(5.0);
    assert_eq!((game.total("ore"), code(game.release_pickup(bo, vein))), (Ok(0), "stale_handle"));
}

#[test]
fn tags_and_teams_filter_the_takers() {
    let mut game = Game::new(GAME);
    game.walk("bo", 50.0);
    game.walk("ada", 60.0);
    assert_eq!([game.take("bo", "altar"), game.take("ada", "flag")], ["not_allowed"; 2]);
    game.walk("ada", 50.0);
    game.walk("bo", 60.0);
    assert_eq!((game.gold("ada"), game.gold("bo"), refusals(&mut game)), (1, 1, vec![]));
}

#[test]
fn reported_contact_needs_no_reach_but_does_not_cross_spaces() {
    let mut game = Game::new(GAME);
    let (ada, cave) = (game.id("ada"), game.space("cave"));
    let (vein, patch) = (game.spot("vein"), game.spot("patch"));
    game.touch_pickup(ada, vein).unwrap();
    game.walk("ada", -5.0);
    game.wait(2.0);
    assert_eq!(game.holds("ada", "ore"), 1);
    game.move_actor(ada, at(10.0).in_space(cave)).unwrap();
    assert_eq!(code(game.touch_pickup(ada, patch)), "out_of_reach");
    assert_eq!(game.holds("ada", "herb"), 0);
}

#[test]
fn leaving_the_space_cancels_a_reported_hold() {
    let mut game = Game::new(GAME);
    let (ada, cave, vein) = (game.id("ada"), game.space("cave"), game.spot("vein"));
    game.touch_pickup(ada, vein).unwrap();
    game.move_actor(ada, at(30.0).in_space(cave)).unwrap();
    game.wait(2.0);
    assert_eq!(game.holds("ada", "ore"), 0);
}

#[test]
fn on_pickup_items_of_a_placed_pickup_are_applied_and_the_rest_falls() {
    let mut game = Game::new(GAME);
    for actor in ["ada", "bo"] {
        game.walk(actor, 80.0);
    }
    assert_eq!((game.take("bo", "hearts"), game.lying()), ("not_damageable", 0));
    assert_eq!(game.take("ada", "hearts"), "ok");
    assert_eq!((game.health("ada"), game.lying()), (20.0, 2));
}

#[test]
fn a_pickup_that_is_placed_or_moved_onto_an_actor_is_taken() {
    let mut game = Game::new(GAME);
    game.spawn_pickup(Pickup::new().effect("coin")).unwrap();
    let (patch, tap) = (game.spot("patch"), game.spot("tap"));
    game.configure_pickup(patch, Pickup::new().radius(10)).unwrap();
    assert_eq!((game.gold("ada"), game.holds("ada", "herb")), (1, 1));
    assert_eq!(code(game.configure_pickup(tap, Pickup::new().effect("con"))), "unknown_effect");
    game.configure_pickup(tap, Pickup::new().trigger(Trigger::Contact)).unwrap();
    game.spawn_actor(Actor::named("cy").at([70, 0])).unwrap();
    assert_eq!(game.gold("cy"), 1);
    assert_eq!(code(game.spawn_pickup(Pickup::named("Tap"))), "name_taken");
}

#[test]
fn a_loop_of_teleports_with_no_respawn_time_takes_each_once_a_tick() {
    let text = r#"
        actors.ada = {}
        pickups.a = { at = [10, 0], effect = "there", respawn = 0 }
        pickups.b = { at = [20, 0], effect = "back", respawn = 0 }
        [effects]
        coin = { kind = "currency", wallet.gold = 1 }
        hop = { kind = "teleport", to = [20, 0] }
        there = { kind = "composite", effects = ["coin", "hop"] }
        back = { kind = "teleport", to = [10, 0] }
    "#;
    let (mut whole, mut sliced) = (Game::new(text), Game::new(text));
    whole.walk("ada", 10.0);
    sliced.walk("ada", 10.0);
    assert_eq!(whole.gold("ada"), 1);
    whole.advance(100);
    (0..200).for_each(|step| _ = sliced.advance(step % 2));
    assert_eq!((whole.gold("ada"), whole.events()), (101, sliced.events()));
}

#[test]
fn a_long_chain_of_teleports_does_not_recurse() {
    let link = |n: u32| {
        let to = (n + 1) * 5;
        format!(
            "effects.e{n} = {{ kind = 'teleport', to = [{to}, 0] }}\npickups.p{n} = {{ at = [{}, 0], effect = 'e{n}' }}\n",
            n * 5
        )
    };
    let mut game =
        Game::new(&format!("actors.ada = {{}}\n{}", (1..2000).map(link).collect::<String>()));
    game.walk("ada", 5.0);
    assert_eq!(game.actor(game.id("ada")).unwrap().at(), at(10_000.0));
}
