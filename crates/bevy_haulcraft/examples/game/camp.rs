//! The world: ordinary entities, each with one of the plugin's components.

use bevy::prelude::*;
use bevy_haulcraft::prelude::*;

use crate::art::Art;
use crate::layout::{self, UNIT, layer};

/// The actor that the keys and the mouse control.
#[derive(Component)]
pub struct Player;

fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x * UNIT, y * UNIT, layer::THINGS)
}

pub fn spawn(mut commands: Commands, art: Res<Art>) {
    let centre = layout::to_world(layout::WINDOW / 2.0);
    commands.spawn((Camera2d, Msaa::Off, Transform::from_translation(centre.extend(0.0))));
    commands.spawn(art.sprite("meadow", 4.0));
    for (x, y) in [(-14.5, -6.0), (12.0, -11.0), (14.5, -10.0), (-14.5, 10.0), (14.5, 10.5)] {
        commands.spawn((art.sprite("tree", 6.0), at(x, y)));
    }

    let bag = Container::new().holds(["folded_hauler", "straw_hat", "repair_kit"]);
    let player = Actor::named("player").kind("player").health(40).max_health(100).magnet(0.9);
    commands.spawn((
        Player,
        Haul(player.container("backpack", bag)),
        art.sprite("player", 4.0),
        Transform::from_xyz(0.0, 2.0 * UNIT, layer::WALKERS),
    ));

    // Each station fills its own chest for as long as this stash exists.
    let mut stash = StationStash::named("camp");
    for (x, kind, station, chest) in [
        (-8.0, "forge", "forge", "armoury"),
        (-1.5, "alchemy_table", "alchemy", "shelf"),
        (5.0, "cooking_fire", "cooking", "pantry"),
    ] {
        commands.spawn((Haul(Bench::named(kind).kind(kind)), art.sprite(kind, 5.0), at(x, 7.0)));
        let container = Container::named(chest).kind("bench_chest");
        commands.spawn((Haul(container), art.sprite("chest", 4.0), at(x + 3.0, 6.7)));
        stash = stash.route(station, chest);
    }
    commands.spawn(stash);

    let storeroom = Container::named("storeroom").kind("storage_chest");
    commands.spawn((Haul(storeroom), art.sprite("crate", 5.0), at(-3.0, -1.0)));

    for (x, y, picture, items) in [
        (-12.0, 3.0, "vein", "4 iron_ore"),
        (8.0, 2.0, "bush", "4 herb"),
        (12.0, 4.0, "snare", "2 raw_meat"),
    ] {
        let pickup = Pickup::named(picture).items(items).radius(1).respawn(12);
        commands.spawn((Haul(pickup), art.sprite(picture, 5.0), at(x, y)));
    }
}

/// Robots come from an item or a save, so the plugin spawns their entities.
pub fn dress_robot(
    added: On<Add, Linked<RobotId>>,
    mut transforms: Query<&mut Transform>,
    mut commands: Commands,
    art: Res<Art>,
) -> Result {
    transforms.get_mut(added.entity)?.translation.z = layer::WALKERS;
    commands.entity(added.entity).insert(art.sprite("robot", 4.0));
    Ok(())
}
