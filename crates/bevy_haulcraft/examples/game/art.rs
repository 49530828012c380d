//! Every image, made at start-up.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use crate::layout::{FIELD, UNIT, to_world};
use crate::pictures::{PICTURES, paint};

#[derive(Resource)]
pub struct Art(HashMap<&'static str, (Handle<Image>, Vec2)>);

impl Art {
    /// A picture, or a parcel for an item that has none.
    pub fn sprite(&self, name: &str, scale: f32) -> Sprite {
        let (image, size) = self.0.get(name).unwrap_or(&self.0["parcel"]);
        Sprite { image: image.clone(), custom_size: Some(*size * scale), ..default() }
    }
}

impl FromWorld for Art {
    fn from_world(world: &mut World) -> Self {
        let pictures = PICTURES.iter().map(|(name, picture)| {
            let rows: Vec<_> = picture.split_whitespace().map(str::as_bytes).collect();
            let size = UVec2::new(rows[0].len() as u32, rows.len() as u32);
            (*name, image(size, |x, y| paint(rows[y as usize][x as usize])))
        });
        let drawn = [
            ("meadow", image((FIELD / 4.0).as_uvec2(), meadow)),
            ("circle", image(UVec2::splat(224), work_circle)),
        ];
        let mut images = world.resource_mut::<Assets<Image>>();
        let all = pictures.chain(drawn).map(|(name, image)| {
            let size = image.size_f32();
            (name, (images.add(image), size))
        });
        Self(all.collect())
    }
}

/// A number from 0 up to 1 that depends only on its arguments.
pub fn noise(a: u32, b: u32) -> f32 {
    let mut mixed = a.wrapping_add(1).wrapping_mul(0x9e37_79b1) ^ b.wrapping_mul(0x85eb_ca6b);
    mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
    mixed = (mixed ^ (mixed >> 13)).wrapping_mul(0x297a_2d39);
    (mixed >> 8) as f32 / (1 << 24) as f32
}

fn image(size: UVec2, pixel: impl Fn(u32, u32) -> u32) -> Image {
    let pixels = (0..size.x * size.y).map(|index| pixel(index % size.x, index / size.x));
    Image::new(
        Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        TextureDimension::D2,
        pixels.flat_map(u32::to_be_bytes).collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

fn meadow(x: u32, y: u32) -> u32 {
    let at = to_world(UVec2::new(x, y).as_vec2() * 4.0) / UNIT;
    let (grain, patch) = (noise(x, y), noise(x / 3, y / 2 + 500));
    let in_yard =
        ((at - Vec2::new(0.0, 6.6)) / Vec2::new(11.0, 3.0)).map(|axis| axis * axis).length() < 1.0;
    let off_path = (at.x + 1.5 - (at.y * 0.5).sin()).abs() + patch * 0.4;
    if in_yard {
        let is_joint = y.is_multiple_of(5) || (x + y / 5 * 4).is_multiple_of(8);
        let is_pale = noise((x + y / 5 * 4) / 8, y / 5) < 0.4;
        [0x7c77_6eff, 0x8580_76ff, 0x6a65_5eff][if is_joint { 2 } else { usize::from(is_pale) }]
    } else if off_path < 1.2 && (-2.5 + patch..5.0).contains(&at.y) {
        if grain < 0.15 { 0x7d66_44ff } else { 0x8a72_4dff }
    } else if grain < 0.002 {
        0xd9d7_a0ff
    } else if grain < 0.03 {
        0x5a8c_48ff
    } else if patch < 0.3 {
        0x4574_3cff
    } else {
        0x4979_3fff
    }
}

fn work_circle(x: u32, y: u32) -> u32 {
    let offset = (UVec2::new(x, y).as_vec2() + 0.5) / 112.0 - 1.0;
    match offset.length() {
        1.0.. => 0,
        0.989.. if (offset.to_angle() * 40.0).sin() > -0.3 => 0x9af0_ffe0,
        _ => 0x9af0_ff07,
    }
}
