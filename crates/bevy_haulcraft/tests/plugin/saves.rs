use bevy_app::Update;

use super::*;

fn pause(game: &mut Game) {
    game.0.configure_sets(Update, HaulcraftSystems::Advance.run_if(|| false));
}

#[test]
fn a_load_moves_spawns_and_despawns_entities_and_changes_nothing_itself() {
    let mut game = Game::with(plugin().axes(Axes::XY.scaled(7.0)));
    pause(&mut game);
    let (player, _) = game.player("log");
    game.put(player, [1.0, 2.0, 3.0]);
    let old = game.spawn(Haul(Container::named("old")), [7.0, 0.0, 0.0]);
    let (save, hash) = (game.economy().save(), game.economy().hash());

    game.entity(old).despawn();
    let new = game.spawn(Haul(Container::named("new")), [0.0; 3]);
    game.put(player, [50.0, 50.0, 3.0]);
    game.economy().load(&save).unwrap();
    game.frames(3);

    assert_eq!(game.economy().hash(), hash);
    assert!(Vec3::from(game.at(player)).abs_diff_eq(Vec3::new(1.0, 2.0, 3.0), 0.01));
    assert!(!game.is_alive(new));
    let chest: ContainerId = game.economy().find("old").unwrap();
    let entity = game.economy().entity(chest).unwrap();
    assert_eq!(game.at(entity), [7.0, 0.0, 0.0]);
}

#[test]
fn entities_find_their_objects_by_name_in_another_runs_save() {
    let chests = |names: [&str; 2]| {
        let mut game = Game::new();
        let entities = names.map(|name| game.spawn(Haul(Container::named(name)), [0.0; 3]));
        (game, entities)
    };
    let save = chests(["a", "b"]).0.economy().save();
    let (mut game, [b, a]) = chests(["b", "a"]);
    game.economy().load(&save).unwrap();
    game.frames(2);
    for (entity, name) in [(a, "a"), (b, "b")] {
        let id: ContainerId = game.id(entity);
        assert_eq!(game.economy().find::<ContainerId>(name).unwrap(), id);
    }
}

#[test]
fn clearing_the_scene_before_a_load_destroys_nothing_that_was_loaded() {
    let mut game = Game::new();
    let (entity, player) = game.player("4 log");
    let save = game.economy().save();
    game.entity(entity).despawn();
    game.economy().load(&save).unwrap();
    game.frames(2);
    assert_eq!(game.count("player.backpack", "log"), 4);
    let entity = game.economy().entity(player).unwrap();
    assert_eq!(game.id::<ActorId>(entity), player);
}
