use bevy_ecs::entity_disabling::Disabled;
use bevy_haulcraft::haulcraft::Position;

use super::*;

#[test]
fn a_haul_that_is_spawned_disabled_is_created_when_it_is_enabled() {
    let mut game = Game::new();
    let chest = game.spawn((Haul(Container::named("chest").holds("log")), Disabled), [2.0; 3]);
    game.frames(3);
    assert_eq!(game.economy().containers().count(), 0);
    game.entity(chest).remove::<Disabled>();
    game.frames(2);
    let id: ContainerId = game.id(chest);
    assert_eq!(game.economy().container(id).unwrap().at().to_array(), [2.0; 3]);
    assert_eq!(game.economy().total("log").unwrap(), 1);
}

#[test]
fn an_object_stays_in_step_with_its_disabled_entity_and_enabling_changes_nothing() {
    let mut game = Game::new();
    let chest = game.spawn(Haul(Container::named("chest").slots(2)), [0.0; 3]);
    let (entity, player) = game.player("log");
    game.entity(entity).insert(Disabled);
    game.entity(chest).insert((Disabled, Haul(Container::new().slots(9))));
    game.economy().damage(player, 20.0).unwrap();
    game.economy().move_actor(player, Position::new([4, 5]).unwrap()).unwrap();
    game.frames(2);
    for entity in [entity, chest] {
        game.entity(entity).remove::<Disabled>();
    }
    game.frames(2);
    let id: ContainerId = game.id(chest);
    assert_eq!(game.economy().container(id).unwrap().slots(), 9);
    assert_eq!(game.economy().actor(player).unwrap().health(), Some(30.into()));
    assert_eq!(game.at(entity), [4.0, 5.0, 0.0]);
}
