use bevy_app::{FixedUpdate, Update};
use bevy_haulcraft::haulcraft::{ErrorCode, Position};

use super::*;

#[test]
fn every_kind_of_object_lives_as_long_as_its_entity() {
    let mut game = Game::new();
    let entities = [
        game.spawn(Haul(Actor::new()), [0.0; 3]),
        game.spawn(Haul(Container::new()), [1.0; 3]),
        game.spawn(Haul(Bench::new().kind("forge")), [2.0; 3]),
        game.spawn(Haul(Pickup::new().items("log")), [9.0; 3]),
        game.spawn(Haul(Robot::new().kind("hauler")), [4.0; 3]),
    ];
    let ids: [ObjectId; 5] = [
        game.id::<ActorId>(entities[0]).into(),
        game.id::<ContainerId>(entities[1]).into(),
        game.id::<BenchId>(entities[2]).into(),
        game.id::<PickupId>(entities[3]).into(),
        game.id::<RobotId>(entities[4]).into(),
    ];
    for (entity, id) in entities.into_iter().zip(ids) {
        assert_eq!(game.economy().entity(id), Some(entity));
        game.entity(entity).despawn();
        game.frames(1);
        assert!(!game.economy().exists(id));
    }
}

#[test]
fn removing_the_component_spills_the_chest_and_keeps_the_entity() {
    let mut game = Game::new();
    let chest = game.spawn(Haul(Container::new().holds("3 log")), [2.0, 5.0, 0.0]);
    game.entity(chest).remove::<Haul<Container>>();
    game.frames(1);
    assert!(!game.entity(chest).contains::<Linked<ContainerId>>());
    let economy = game.economy();
    let ground: Vec<_> = economy.ground().map(|g| (g.at().to_array(), g.stack().count())).collect();
    assert_eq!(ground, [([2.0, 5.0, 0.0], 3)]);
}

#[test]
fn an_entity_goes_with_the_last_of_its_objects() {
    let mut game = Game::new();
    let both = game.spawn((Haul(Container::new()), Haul(Bench::new())), [0.0; 3]);
    let (chest, bench): (ContainerId, BenchId) = (game.id(both), game.id(both));
    game.economy().destroy(chest).unwrap();
    game.frames(2);
    assert!(!game.entity(both).contains::<Haul<Container>>());
    assert_eq!(game.economy().containers().count(), 0);
    game.economy().destroy(bench).unwrap();
    game.frames(1);
    assert!(!game.is_alive(both));
}

#[test]
fn a_deployed_robot_gets_an_entity_and_its_cargo_gets_none() {
    let mut game = Game::new();
    let (_, player) = game.player("folded_hauler");
    let at = Position::new([3, 4]).unwrap();
    let robot = game.economy().deploy(player, "folded_hauler", at, None).unwrap();
    game.frames(1);
    let entity = game.economy().entity(robot).unwrap();
    assert_eq!((game.id::<RobotId>(entity), game.at(entity)), (robot, [3.0, 4.0, 0.0]));
    let world = game.0.world_mut();
    assert_eq!(world.query::<&Linked<ContainerId>>().iter(world).count(), 0);
}

#[test]
fn a_changed_definition_configures_the_same_object() {
    let mut game = Game::new();
    let chest = game.spawn(Haul(Container::named("chest").slots(2).holds("log")), [0.0; 3]);
    let id: ContainerId = game.id(chest);
    game.entity(chest).insert(Haul(Container::new().slots(9)));
    game.frames(2);
    assert_eq!(game.economy().container(id).unwrap().slots(), 9);
    assert_eq!(game.count("chest", "log"), 1);
}

#[test]
fn a_refused_definition_is_told_once_and_tried_again_under_new_content() {
    let mut game = Game::new();
    let chest = game.spawn(Haul(Container::named("chest").holds("gem")), [0.0; 3]);
    game.frames(3);
    let refusals: Vec<_> =
        game.heard::<Refused>().iter().map(|no| (no.entity, no.error.code())).collect();
    assert_eq!(refusals, [(chest, ErrorCode::UnknownItem)]);
    game.economy().set_content(Content::from_toml("items.gem = {}").unwrap()).unwrap();
    game.frames(1);
    assert_eq!(game.count("chest", "gem"), 1);
}

#[test]
fn a_name_is_free_in_the_frame_that_its_entity_goes() {
    let mut game = Game::new();
    let (old, _) = game.player("log");
    game.entity(old).despawn();
    game.player("stone");
    assert_eq!(game.count("player.backpack", "stone"), 1);
}

#[test]
fn entities_are_right_even_when_events_were_lost() {
    let mut game = Game::new();
    let (entity, player) = game.player("log");
    game.economy().set_event_capacity(1);
    let chests: Vec<_> =
        (0..3).map(|_| game.economy().spawn_container(Container::new()).unwrap()).collect();
    game.economy().destroy(player).unwrap();
    game.frames(1);
    assert!(chests.iter().all(|chest| game.economy().entity(*chest).is_some()));
    assert!(!game.is_alive(entity));
}

#[test]
fn time_follows_the_schedule_and_stops_with_the_advance_set() {
    let mut fixed = Game::with(plugin().in_schedule(FixedUpdate));
    let (mut plain, mut paused) = (Game::new(), Game::new());
    paused.0.configure_sets(Update, HaulcraftSystems::Advance.run_if(|| false));
    for (game, seconds) in [(&mut fixed, 2), (&mut plain, 2), (&mut paused, 0)] {
        game.frames(20);
        let economy = game.economy();
        assert_eq!(economy.now(), seconds * u64::from(economy.content().ticks_per_second()));
    }
}
