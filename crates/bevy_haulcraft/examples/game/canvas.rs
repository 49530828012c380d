//! Drawing by the frame, on sprites and texts that are kept and reused.

use bevy::prelude::*;
use bevy::sprite::Anchor;

pub const INK: Color = Color::srgb(0.94, 0.92, 0.85);
pub const FAINT: Color = Color::srgb(0.58, 0.61, 0.68);
pub const GOLD: Color = Color::srgb(1.0, 0.8, 0.3);
pub const RED: Color = Color::srgb(0.95, 0.42, 0.38);
pub const GREEN: Color = Color::srgb(0.5, 0.85, 0.45);
pub const SHADE: Color = Color::srgba(0.03, 0.04, 0.07, 0.8);

const TEXT_SIZE: f32 = 13.0;
/// The width of a character, all of which are as wide.
const ADVANCE: f32 = TEXT_SIZE * 0.6;

/// What this frame shows.
#[derive(Resource, Default)]
pub struct Canvas {
    sprites: Vec<(Sprite, Vec3)>,
    texts: Vec<(String, Color, Vec3)>,
}

impl Canvas {
    pub fn sprite(&mut self, sprite: Sprite, at: Vec2, layer: f32) {
        // Within a layer, what is drawn later is on top.
        let z = layer + self.sprites.len() as f32 * 0.0005;
        self.sprites.push((sprite, at.extend(z)));
    }

    pub fn fill(&mut self, rect: Rect, color: Color, layer: f32) {
        self.sprite(Sprite::from_color(color, rect.size()), rect.center(), layer);
    }

    pub fn bar(&mut self, mut rect: Rect, fraction: f32, color: Color, layer: f32) {
        self.fill(rect.inflate(2.0), SHADE, layer);
        rect.max.x = rect.min.x + rect.width() * fraction.clamp(0.0, 1.0);
        self.fill(rect, color, layer);
    }

    /// Text by its top left corner.
    pub fn text(&mut self, text: impl Into<String>, at: Vec2, color: Color, layer: f32) {
        self.texts.push((text.into(), color, at.round().extend(layer + 0.9)));
    }

    /// One line on a dark plate, by its middle.
    pub fn tag(&mut self, text: &str, at: Vec2, color: Color, layer: f32) {
        let size = Vec2::new(width(text), 16.0);
        self.fill(Rect::from_center_size(at, size + Vec2::new(8.0, 2.0)), SHADE, layer);
        self.text(text, at + size * Vec2::new(-0.5, 0.5), color, layer);
    }
}

pub fn width(text: &str) -> f32 {
    text.chars().count() as f32 * ADVANCE
}

/// Shows what was drawn, and starts an empty frame.
pub fn present(
    mut canvas: ResMut<Canvas>,
    mut commands: Commands,
    mut sprite_pool: Local<Vec<Entity>>,
    mut text_pool: Local<Vec<Entity>>,
    mut texts: Query<(&mut Text2d, &mut TextColor, &mut Transform)>,
) {
    let Canvas { sprites, texts: lines } = &mut *canvas;
    resize(&mut sprite_pool, sprites.len(), &mut commands);
    for ((sprite, at), &entity) in sprites.drain(..).zip(&*sprite_pool) {
        commands.entity(entity).insert((sprite, Transform::from_translation(at)));
    }
    resize(&mut text_pool, lines.len(), &mut commands);
    for ((line, color, at), &entity) in lines.drain(..).zip(&*text_pool) {
        let place = Transform::from_translation(at);
        if let Ok((mut text, mut ink, mut transform)) = texts.get_mut(entity) {
            // Text is laid out again whenever it is touched.
            if text.0 != line {
                text.0 = line;
            }
            ink.set_if_neq(TextColor(color));
            transform.set_if_neq(place);
        } else {
            let style = (TextFont::from_font_size(TEXT_SIZE), TextColor(color), Anchor::TOP_LEFT);
            commands.entity(entity).insert((Text2d(line), style, place));
        }
    }
}

fn resize(pool: &mut Vec<Entity>, count: usize, commands: &mut Commands) {
    for spare in pool.drain(count.min(pool.len())..) {
        commands.entity(spare).despawn();
    }
    pool.resize_with(count, || commands.spawn_empty().id());
}
