use super::*;

fn smithy() -> Game {
    let mut game = Game::new();
    game.player("20 iron_ore");
    for name in ["table", "first", "second"] {
        game.spawn(Haul(Container::named(name)), [0.0; 3]);
    }
    game.economy().set_route("forge", "table");
    game
}

fn stash(game: &mut Game, station: &str, container: &str) -> Entity {
    game.spawn(StationStash::named(container).route(station, container), [0.0; 3])
}

/// Crafts an ingot, and asserts where it went.
fn goes_to(game: &mut Game, container: &str) {
    let before = game.count(container, "iron_ingot");
    let player: ActorId = game.economy().find("player").unwrap();
    game.economy().craft(player, Craft::of("iron_ingot").at("forge")).unwrap();
    game.frames(21);
    assert_eq!(game.count(container, "iron_ingot"), before + 1, "{container}");
}

#[test]
fn a_stash_routes_while_present_and_leaves_the_previous_router() {
    let mut game = smithy();
    let first = stash(&mut game, "forge", "first");
    let second = stash(&mut game, "forge", "second");
    goes_to(&mut game, "second");
    game.entity(second).remove::<StationStash>();
    goes_to(&mut game, "first");
    game.entity(first).despawn();
    goes_to(&mut game, "table");
}

#[test]
fn an_older_stash_may_go_first() {
    let mut game = smithy();
    let first = stash(&mut game, "forge", "first");
    stash(&mut game, "forge", "second");
    game.entity(first).despawn();
    goes_to(&mut game, "second");
}

#[test]
fn a_replaced_stash_leaves_no_router_behind_and_declines_other_stations() {
    let mut game = smithy();
    let entity = stash(&mut game, "forge", "first");
    game.entity(entity).insert(StationStash::named("other").route("alchemy", "second"));
    assert_eq!(game.economy().installed(haulcraft::seams::SeamKind::Router).len(), 1);
    goes_to(&mut game, "table");
}

#[test]
fn a_stash_outlasts_a_load_and_can_still_go() {
    let mut game = smithy();
    let entity = stash(&mut game, "forge", "first");
    let save = game.economy().save();
    game.economy().load(&save).unwrap();
    goes_to(&mut game, "first");
    game.entity(entity).despawn();
    goes_to(&mut game, "table");
}
