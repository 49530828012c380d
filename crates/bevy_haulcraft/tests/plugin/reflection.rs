//! What scenes, inspectors and rollback plugins do.

use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_haulcraft::haulcraft::Role;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use serde::de::DeserializeSeed;

use super::*;

/// Each of this crate's components on an entity, as a scene file has it.
fn write(game: &Game, entity: Entity) -> Vec<String> {
    let registry = game.0.world().resource::<AppTypeRegistry>().read();
    let mut texts = Vec::new();
    for (about, component) in registry.iter_with_data::<ReflectComponent>() {
        if let Some(value) = component.reflect(game.0.world().entity(entity))
            && about.type_info().type_path().starts_with("bevy_haulcraft")
        {
            let value = ReflectSerializer::new(value.as_partial_reflect(), &registry);
            texts.push(ron::to_string(&value).unwrap());
        }
    }
    texts
}

fn read(game: &mut Game, texts: &[String]) -> Entity {
    let registry = game.0.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let mut entity = game.0.world_mut().spawn_empty();
    for text in texts {
        let mut reader = ron::Deserializer::from_str(text).unwrap();
        let value = ReflectDeserializer::new(&registry).deserialize(&mut reader).expect(text);
        let kind = value.get_represented_type_info().unwrap().type_id();
        let component = registry.get_type_data::<ReflectComponent>(kind).unwrap();
        component.insert(&mut entity, &*value, &registry);
    }
    entity.id()
}

#[test]
fn entities_that_are_written_as_a_scene_make_the_same_economy_in_another_app() {
    let mut game = Game::new();
    let bag = Container::new().slots(3).holds("2 log");
    let store = Container::named("rack").role(Role::Storage);
    let entities = [
        game.spawn(Haul(Actor::named("ann").health(7).container("backpack", bag)), [0.0; 3]),
        game.spawn(Haul(store), [0.0; 3]),
        game.spawn(Haul(Bench::new().kind("forge")), [0.0; 3]),
        game.spawn(Haul(Robot::new().kind("hauler")), [0.0; 3]),
        game.spawn(Haul(Pickup::new().items("log")), [0.0; 3]),
        game.spawn(StationStash::named("camp").route("forge", "rack"), [0.0; 3]),
    ];
    let mut other = Game::new();
    for entity in entities {
        read(&mut other, &write(&game, entity));
        other.frames(1);
    }
    assert_eq!(other.economy().save().to_json(), game.economy().save().to_json());
}

#[test]
fn a_copy_of_an_entity_gets_an_object_of_its_own() {
    let mut game = Game::new();
    let chest = game.spawn(Haul(Container::new().holds("3 log")), [0.0; 3]);
    let texts = write(&game, chest);
    assert_eq!(texts.len(), 2);
    let copies = [read(&mut game, &texts), game.entity(chest).clone_and_spawn()];
    game.frames(2);
    assert_eq!(game.economy().total("log").unwrap(), 9);
    for copy in copies {
        assert_ne!(game.id::<ContainerId>(copy), game.id(chest));
        game.entity(copy).despawn();
    }
    game.frames(2);
    assert_eq!(game.economy().containers().count(), 1);
}

#[test]
fn a_rollback_of_the_resource_and_the_links_has_the_same_future() {
    let mut game = Game::new();
    let (player, id) = game.player("4 log");
    let chest = game.spawn(Haul(Container::named("chest").holds("log")), [0.0; 3]);
    let mut snapshot = game.economy().clone();
    let of_player = game.entity(player).get::<Linked<ActorId>>().unwrap().clone();
    let of_chest = game.entity(chest).get::<Linked<ContainerId>>().unwrap().clone();
    game.frames(3);
    let future = game.economy().hash();

    game.economy().damage(id, 5.0).unwrap();
    game.entity(chest).despawn();
    let later = game.spawn(Haul(Container::new()), [0.0; 3]);

    game.entity(later).despawn();
    game.entity(player).insert(of_player);
    let again = game.0.world_mut().spawn((of_chest, Transform::default())).id();
    snapshot.map_entities(&mut EntityHashMap::from_iter([(chest, again)]));
    *game.economy() = snapshot;
    game.frames(3);
    assert_eq!(game.economy().hash(), future);
    let id: ContainerId = game.id(again);
    assert_eq!(game.economy().entity(id), Some(again));
}
