//! The plugin in apps with no window.

mod assets;
mod disabled;
mod entities;
mod messages;
mod places;
mod reflection;
mod saves;
mod stashes;

use std::time::Duration;

use bevy_app::{App, Last};
use bevy_ecs::prelude::*;
use bevy_haulcraft::haulcraft::ObjectId;
use bevy_haulcraft::prelude::*;
use bevy_math::Vec3;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

const CONTENT: &str = include_str!("content.toml");

fn plugin() -> HaulcraftPlugin {
    HaulcraftPlugin::new(Content::from_toml(CONTENT).unwrap())
}

/// Every message of one type since the app began.
#[derive(Resource)]
struct Heard<M>(Vec<M>);

fn listen<M: Message + Clone>(app: &mut App) {
    let hear = |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
        heard.0.extend(messages.read().cloned());
    };
    app.insert_resource(Heard::<M>(Vec::new())).add_systems(Last, hear);
}

/// An app whose frames take a tenth of a second.
struct Game(App);

impl Game {
    fn new() -> Self {
        Self::with(plugin())
    }

    fn with(plugin: HaulcraftPlugin) -> Self {
        Self::on(App::new(), plugin)
    }

    fn on(mut app: App, plugin: HaulcraftPlugin) -> Self {
        app.add_plugins((TimePlugin, plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
        listen::<EconomyEvent>(&mut app);
        listen::<Cue>(&mut app);
        listen::<Refused>(&mut app);
        listen::<ContentApplied>(&mut app);
        app.update();
        Self(app)
    }

    fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.0.update());
    }

    fn economy(&mut self) -> Mut<'_, Haulcraft> {
        self.0.world_mut().resource_mut()
    }

    fn heard<M: Message>(&self) -> &[M] {
        &self.0.world().resource::<Heard<M>>().0
    }

    /// Spawns an entity, and runs a frame.
    fn spawn(&mut self, bundle: impl Bundle, at: [f32; 3]) -> Entity {
        let entity =
            self.0.world_mut().spawn((bundle, Transform::from_translation(at.into()))).id();
        self.frames(1);
        entity
    }

    fn player(&mut self, holds: &str) -> (Entity, ActorId) {
        let bag = Container::new().holds(holds);
        let actor = Actor::named("player").health(50).max_health(100).container("backpack", bag);
        let entity = self.spawn(Haul(actor), [0.0; 3]);
        (entity, self.id(entity))
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.0.world_mut().entity_mut(entity)
    }

    fn is_alive(&self, entity: Entity) -> bool {
        self.0.world().get_entity(entity).is_ok()
    }

    fn id<H: Copy + Into<ObjectId> + Send + Sync + 'static>(&self, entity: Entity) -> H {
        self.0.world().get::<Linked<H>>(entity).unwrap().id()
    }

    fn at(&self, entity: Entity) -> [f32; 3] {
        self.0.world().get::<Transform>(entity).unwrap().translation.to_array()
    }

    /// Moves an entity, and runs a frame.
    fn put(&mut self, entity: Entity, at: [f32; 3]) {
        self.entity(entity).get_mut::<Transform>().unwrap().translation = Vec3::from(at);
        self.frames(1);
    }

    fn count(&mut self, container: &str, item: &str) -> u64 {
        let economy = self.economy();
        economy.container(economy.find(container).unwrap()).unwrap().count(item).unwrap()
    }
}
