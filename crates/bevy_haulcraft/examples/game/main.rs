//! A small camp to play in: gather, craft, and keep a storage robot running.
//!
//! `cargo run -p bevy_haulcraft --profile game --features game --example game`
//!
//! Start with `camp.rs`, which spawns the world, and `actions.rs`, which is all that the player can
//! ask of the economy. The rest is input and drawing.

mod actions;
mod art;
mod camp;
mod canvas;
mod controls;
mod field;
mod journal;
mod layout;
mod panel;
mod pictures;
mod weather;

use bevy::prelude::*;
use bevy_haulcraft::prelude::*;

/// The steps of a frame. The plugin's own come between the two.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    Play,
    Draw,
}

fn main() -> AppExit {
    let window = Window {
        title: "Haulcraft".into(),
        resolution: (layout::WINDOW.x as u32, layout::WINDOW.y as u32).into(),
        resizable: false,
        ..default()
    };
    let file_path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples").into();
    let bevy = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(AssetPlugin { file_path, ..default() })
        .set(ImagePlugin::default_nearest());
    let play = (controls::read, actions::perform, controls::walk, weather::soak, weather::litter);
    let draw = (
        journal::record,
        field::dress,
        field::draw_objects,
        field::draw_robots,
        field::draw_particles,
        weather::draw_rain,
        panel::draw,
        journal::draw,
        journal::draw_hint,
    );
    App::new()
        // Content that is edited in mid-game may lack what a system asks for: log it, and play on.
        .set_error_handler(bevy::ecs::error::error)
        .add_plugins((bevy, HaulcraftPlugin::load("content.toml").axes(layout::AXES)))
        .init_resource::<art::Art>()
        .init_resource::<canvas::Canvas>()
        .init_resource::<controls::Pointer>()
        .init_resource::<journal::Journal>()
        .add_message::<actions::Action>()
        .add_observer(camp::dress_robot)
        .add_systems(Startup, camp::spawn)
        .configure_sets(Update, Step::Play.before(HaulcraftSystems::Sync).run_if(content_ready))
        .configure_sets(Update, Step::Draw.after(HaulcraftSystems::WriteBack))
        .add_systems(Update, play.chain().in_set(Step::Play))
        .add_systems(Update, (draw.chain(), canvas::present).chain().in_set(Step::Draw))
        .run()
}
