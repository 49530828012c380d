use bevy_haulcraft::haulcraft::Position;

use super::*;

fn actor_at(game: &mut Game, entity: Entity) -> [f64; 3] {
    let id = game.id(entity);
    game.economy().actor(id).unwrap().at().to_array()
}

#[test]
fn axes_map_both_ways_and_leave_the_spare_one_alone() {
    let cases = [
        (Axes::XYZ, [2.0, 4.0, 6.0], [7.0, 8.0, 0.0]),
        (Axes::XY.scaled(2.0), [1.0, 2.0, 0.0], [14.0, 16.0, 6.0]),
        (Axes::XZ, [2.0, 6.0, 0.0], [7.0, 4.0, 8.0]),
    ];
    for (axes, position, translation) in cases {
        let mut game = Game::with(plugin().axes(axes));
        let (entity, player) = game.player("log");
        game.put(entity, [2.0, 4.0, 6.0]);
        assert_eq!(actor_at(&mut game, entity), position);
        game.economy().move_actor(player, Position::new([7, 8]).unwrap()).unwrap();
        game.frames(1);
        assert_eq!(game.at(entity), translation);
    }
}

#[test]
fn containers_benches_and_pickups_follow_their_entity() {
    let mut game = Game::new();
    let all = (Haul(Container::new()), Haul(Bench::new()), Haul(Pickup::new().items("log")));
    let entity = game.spawn(all, [0.0; 3]);
    game.put(entity, [1.0, 2.0, 3.0]);
    let (chest, bench, pickup) = (game.id(entity), game.id(entity), game.id(entity));
    let economy = game.economy();
    assert_eq!(economy.container(chest).unwrap().at().to_array(), [1.0, 2.0, 3.0]);
    assert_eq!(economy.bench(bench).unwrap().at().to_array(), [1.0, 2.0, 3.0]);
    assert_eq!(economy.pickup(pickup).unwrap().at().to_array(), [1.0, 2.0, 3.0]);
}

#[test]
fn a_child_is_where_its_parent_takes_it_in_the_same_frame() {
    let mut game = Game::new();
    let cart = game.spawn((), [10.0, 0.0, 0.0]);
    let rider = game.spawn((Haul(Actor::new()), ChildOf(cart)), [1.0, 0.0, 0.0]);
    game.put(cart, [20.0, 0.0, 0.0]);
    assert_eq!(actor_at(&mut game, rider), [21.0, 0.0, 0.0]);
    let id = game.id(rider);
    game.economy().move_actor(id, Position::new([25, 0]).unwrap()).unwrap();
    game.frames(1);
    assert_eq!(game.at(rider), [5.0, 0.0, 0.0]);
}

#[test]
fn the_economys_rounding_never_reaches_a_transform() {
    let mut game = Game::new();
    let (entity, _) = game.player("log");
    game.put(entity, [0.123_456_7, 0.0, 0.0]);
    game.frames(2);
    assert_eq!(game.at(entity), [0.123_456_7, 0.0, 0.0]);
}

#[test]
fn an_entity_that_goes_nowhere_real_is_put_back() {
    let mut game = Game::new();
    let (entity, _) = game.player("log");
    game.put(entity, [1.0, 1.0, 0.0]);
    game.put(entity, [f32::NAN, 0.0, 0.0]);
    game.frames(2);
    assert_eq!((game.at(entity), game.heard::<Refused>().len()), ([1.0, 1.0, 0.0], 1));
}

#[test]
fn walking_onto_a_pickup_takes_it() {
    let mut game = Game::new();
    let (entity, _) = game.player("log");
    game.spawn(Haul(Pickup::new().items("2 herb")), [9.0, 0.0, 0.0]);
    assert_eq!(game.count("player.backpack", "herb"), 0);
    game.put(entity, [9.0, 0.0, 0.0]);
    assert_eq!(game.count("player.backpack", "herb"), 2);
}

fn robot_with_work(robot: Robot) -> (Game, Entity, RobotId) {
    let mut game = Game::new();
    game.spawn(Haul(Container::named("store").kind("storage_chest")), [0.0; 3]);
    let entity = game.spawn(Haul(robot.kind("hauler")), [0.0; 3]);
    game.economy().spawn(Position::new([10, 0]).unwrap(), "log").unwrap();
    let id = game.id(entity);
    (game, entity, id)
}

#[test]
fn a_robot_walks_its_entity_and_keeps_its_home() {
    let (mut game, entity, id) = robot_with_work(Robot::new());
    game.frames(10);
    assert_eq!(game.at(entity), [5.0, 0.0, 0.0]);
    game.frames(50);
    assert_eq!(game.count("store", "log"), 1);
    assert_eq!(game.economy().robot(id).unwrap().home().to_array(), [0.0; 3]);
}

#[test]
fn moving_a_robots_entity_teleports_it() {
    let (mut game, entity, id) = robot_with_work(Robot::new());
    game.put(entity, [0.0, 40.0, 0.0]);
    assert_eq!(game.economy().robot(id).unwrap().home().to_array(), [0.0, 40.0, 0.0]);
}

#[test]
fn moving_a_host_driven_robots_entity_reports_its_walk() {
    let (mut game, entity, id) = robot_with_work(Robot::new().navigation("host"));
    game.put(entity, [0.5, 0.0, 0.0]);
    assert_eq!(game.at(entity), [0.5, 0.0, 0.0]);
    game.put(entity, [3.0, 1.0, 0.0]);
    assert!(game.heard::<Refused>().is_empty());
    let economy = game.economy();
    let robot = economy.robot(id).unwrap();
    assert_eq!((robot.at().to_array(), robot.home().to_array()), ([3.0, 1.0, 0.0], [0.0; 3]));
}
