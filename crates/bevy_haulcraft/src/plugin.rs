//! The plugin and the order of its systems.

use bevy_app::{App, Plugin, Update};
use bevy_asset::{AssetApp, AssetPath, AssetServer};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use haulcraft::seams::Registry;
use haulcraft::{Actor, Bench, Container, Content, Pickup, Robot};

use crate::asset::{ContentLoader, apply_content};
use crate::link::Released;
use crate::mended::FailedLoads;
use crate::mirror::{follow_robots, publish};
use crate::resource::advance;
use crate::stash::Installed;
use crate::sync::{create, follow_entities, release};
use crate::{
    Axes, ContentApplied, ContentAsset, ContentHandle, Cue, EconomyEvent, Haulcraft, Refused,
    content_ready,
};

/// The plugin's steps, which run in this order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HaulcraftSystems {
    /// Tells the economy of new content, and of entities that came, moved or went.
    Sync,
    /// Advances the economy by the schedule's `Time`. Give it a run condition to pause the economy,
    /// or to advance it yourself.
    Advance,
    /// Writes messages, and spawns, moves and despawns entities to match the economy.
    WriteBack,
}

#[derive(Debug)]
enum Source {
    Given(Content),
    Asset(AssetPath<'static>),
}

/// Runs one economy, the [`Haulcraft`] resource. It needs Bevy's `TimePlugin`.
#[derive(Debug)]
#[must_use]
pub struct HaulcraftPlugin {
    source: Source,
    registry: Registry,
    axes: Axes,
    seed: u64,
    schedule: InternedScheduleLabel,
}

impl HaulcraftPlugin {
    /// With content that is already built.
    pub fn new(content: Content) -> Self {
        Self::from_source(Source::Given(content))
    }

    /// With the content, and the starting world, of an asset. Whenever Bevy reloads that asset, the
    /// economy goes on under the new content. Add it after Bevy's `AssetPlugin`.
    pub fn load(path: impl Into<AssetPath<'static>>) -> Self {
        Self::from_source(Source::Asset(path.into()))
    }

    fn from_source(source: Source) -> Self {
        let (registry, axes) = (Registry::default(), Axes::default());
        Self { source, registry, axes, seed: 0, schedule: Update.intern() }
    }

    /// How translations become positions. Default [`Axes::XYZ`].
    pub fn axes(self, axes: Axes) -> Self {
        Self { axes, ..self }
    }

    /// The seed of the economy's random streams. Default 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The kinds of effect that content assets are built with. Default: the built-in ones.
    pub fn registry(self, registry: Registry) -> Self {
        Self { registry, ..self }
    }

    /// The schedule of the [`HaulcraftSystems`], such as `FixedUpdate`. Default `Update`.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    fn add_content(&self, app: &mut App) {
        let server = app.world().get_resource::<AssetServer>().cloned();
        if let Some(server) = &server {
            let failed = FailedLoads::default();
            if server.watching_for_changes() {
                failed.watch(app);
            }
            let loader = ContentLoader { registry: self.registry.clone(), failed };
            app.init_asset::<ContentAsset>().register_asset_loader(loader);
        }
        let content = match (&self.source, server) {
            (Source::Given(content), _) => Some(content.clone()),
            (Source::Asset(path), Some(server)) => {
                app.insert_resource(ContentHandle(server.load(path.clone())));
                None
            }
            (Source::Asset(path), None) => {
                log::error!("cannot load {path}: add HaulcraftPlugin after AssetPlugin");
                None
            }
        };
        app.insert_resource(Haulcraft::new(content, self.seed));
    }
}

impl Plugin for HaulcraftPlugin {
    fn build(&self, app: &mut App) {
        use HaulcraftSystems::{Advance, Sync, WriteBack};

        self.add_content(app);
        crate::reflect::register(app);
        app.insert_resource(self.axes)
            .init_resource::<Released>()
            .init_resource::<Installed>()
            .add_message::<EconomyEvent>()
            .add_message::<Cue>()
            .add_message::<Refused>()
            .add_message::<ContentApplied>()
            .configure_sets(self.schedule, (Sync, Advance, WriteBack).chain());

        // The order in which `Economy::populate` creates things, so that a bench finds its chest.
        let create_all = (
            create::<Container>,
            create::<Actor>,
            create::<Robot>,
            create::<Bench>,
            create::<Pickup>,
        );
        // `publish` goes first, so that entities from before a load cannot change what was loaded.
        let sync = (
            publish,
            release,
            follow_entities,
            (apply_content, publish).chain().run_if(resource_exists::<ContentHandle>),
            create_all.chain().run_if(content_ready),
        );
        app.add_systems(
            self.schedule,
            (
                sync.chain().in_set(Sync),
                advance.run_if(content_ready).in_set(Advance),
                (publish, follow_robots).chain().in_set(WriteBack),
            ),
        );
    }
}
