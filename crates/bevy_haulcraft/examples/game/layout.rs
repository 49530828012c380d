//! Where things are on screen, for both drawing and clicking. Pixels count from the top left.

use bevy::prelude::*;
use bevy_haulcraft::haulcraft::{Economy, Position, Recipe, Slot};
use bevy_haulcraft::prelude::*;

pub const WINDOW: Vec2 = Vec2::new(1280.0, 720.0);
/// The part of the window that shows the world, whose origin is in its middle.
pub const FIELD: Vec2 = Vec2::new(920.0, 720.0);
/// Pixels to one of the economy's units.
pub const UNIT: f32 = 28.0;
pub const AXES: Axes = Axes::XY.scaled(UNIT);

pub const PANEL_LEFT: f32 = 940.0;
pub const PANEL_WIDTH: f32 = 320.0;
pub const BAG_TOP: f32 = 92.0;
pub const CHEST_TOP: f32 = 232.0;
pub const RECIPES_TOP: f32 = 424.0;
/// How near a chest or a bench opens, in units.
pub const REACH: f64 = 3.5;

pub mod layer {
    pub const MARKS: f32 = 1.0;
    pub const THINGS: f32 = 2.0;
    pub const WALKERS: f32 = 3.0;
    pub const AIR: f32 = 4.0;
    pub const PANEL: f32 = 10.0;
    pub const HELD: f32 = 20.0;
}

pub fn to_world(pixel: Vec2) -> Vec2 {
    Vec2::new(pixel.x - FIELD.x / 2.0, FIELD.y / 2.0 - pixel.y)
}

/// The world's rectangle under one of the window's.
pub fn area(left: f32, top: f32, width: f32, height: f32) -> Rect {
    let corner = Vec2::new(left, top);
    Rect::from_corners(to_world(corner), to_world(corner + Vec2::new(width, height)))
}

pub fn spot(position: Position) -> Vec2 {
    AXES.translation(position).truncate()
}

/// What the side panel shows: the bag, and the nearest chest and bench.
pub struct Panel {
    pub bag: ContainerId,
    pub chest: Option<ContainerId>,
    pub bench: Option<BenchId>,
}

fn nearest<H>(from: Position, all: impl Iterator<Item = (H, Position)>) -> Option<H> {
    let near = all.filter_map(|(id, at)| Some((id, from.distance(at).filter(|d| *d <= REACH)?)));
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}

impl Panel {
    pub fn of(economy: &Economy, player: ActorId) -> Result<Self> {
        let player = economy.actor(player)?;
        let chests = economy.containers().filter(|chest| chest.owner().is_none());
        Ok(Self {
            bag: player.main()?,
            chest: nearest(player.at(), chests.map(|chest| (chest.id(), chest.at()))),
            bench: nearest(player.at(), economy.benches().map(|bench| (bench.id(), bench.at()))),
        })
    }

    pub fn slots(&self, economy: &Economy) -> Vec<(Slot, Rect)> {
        let mut slots = Vec::new();
        for (id, top) in [(Some(self.bag), BAG_TOP), (self.chest, CHEST_TOP)] {
            let Some(container) = id.and_then(|id| economy.container(id).ok()) else { continue };
            slots.extend((0..container.slots()).map(|index| {
                let (column, row) = ((index % 6) as f32, (index / 6) as f32);
                let rect = area(PANEL_LEFT + column * 54.0, top + row * 54.0, 50.0, 50.0);
                (container.id().slot(index), rect)
            }));
        }
        slots
    }

    /// The bench's recipes, or away from any, those that are made by hand.
    pub fn recipes<'a>(&self, economy: &'a Economy) -> Vec<(&'a Recipe, Craft, Rect)> {
        let station = self.bench.and_then(|id| economy.bench(id).ok()?.station());
        let offered = economy.content().recipes().iter().filter(|recipe| match station {
            Some(station) => recipe.stations().contains(station),
            None => recipe.stations().is_empty(),
        });
        let rows = offered.enumerate().map(|(row, recipe)| {
            let request = self.bench.into_iter().fold(Craft::of(recipe.name()), Craft::bench);
            (recipe, request, area(PANEL_LEFT, RECIPES_TOP + row as f32 * 42.0, PANEL_WIDTH, 38.0))
        });
        rows.collect()
    }
}
