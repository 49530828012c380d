//! The side panel: health, the bag, a chest, recipes and the keys.

use bevy::prelude::*;
use bevy_haulcraft::haulcraft::{Economy, Item, Slot};
use bevy_haulcraft::prelude::*;

use crate::art::Art;
use crate::camp::Player;
use crate::canvas::{self, Canvas, FAINT, GOLD, GREEN, INK, RED, SHADE};
use crate::controls::Pointer;
use crate::layout::{
    BAG_TOP, CHEST_TOP, FIELD, PANEL_LEFT, PANEL_WIDTH, Panel, RECIPES_TOP, WINDOW, area, layer,
    to_world,
};

const BACKGROUND: Color = Color::srgb(0.1, 0.11, 0.15);
const WELL: Color = Color::srgb(0.17, 0.19, 0.25);
const HOVERED: Color = Color::srgb(0.26, 0.3, 0.39);

const HELP: &str = "\
WASD, click  walk
drag         move, drop, place or give
right click  use, craft all, lift robot
Q  on a recipe: make it, parts first
R  rain      F  fast forward
F5 save      F9 load
F6 reload content   F12 screenshot";

struct Painter<'a> {
    canvas: &'a mut Canvas,
    art: &'a Art,
    economy: &'a Economy,
    pointer: &'a Pointer,
    player: ActorId,
}

impl<'a> Painter<'a> {
    fn line(&mut self, text: impl Into<String>, top: f32, color: Color) {
        self.canvas.text(text, to_world(Vec2::new(PANEL_LEFT, top)), color, layer::PANEL);
    }

    fn well(&mut self, rect: Rect) {
        let color = if rect.contains(self.pointer.at) { HOVERED } else { WELL };
        self.canvas.fill(rect, color, layer::PANEL);
    }

    fn contents(&self, slot: Slot) -> Option<(&'a Item, u64)> {
        let stack = self.economy.container(slot.container()).ok()?.stack(slot.index())?;
        Some((&self.economy.content()[stack.item()], stack.count()))
    }

    fn health(&mut self) -> Result {
        let player = self.economy.actor(self.player)?;
        let (now, max) = player.health().zip(player.max_health()).ok_or("it has no health")?;
        self.line(format!("HEALTH {now} / {max}"), 16.0, GOLD);
        let bar = area(PANEL_LEFT + 2.0, 40.0, PANEL_WIDTH - 4.0, 14.0);
        self.canvas.bar(bar, (now.to_f64() / max.to_f64()) as f32, RED, layer::PANEL);
        Ok(())
    }

    fn slot(&mut self, slot: Slot, rect: Rect) -> Result {
        self.well(rect);
        let Some((item, count)) = self.contents(slot) else { return Ok(()) };
        let mut icon = self.art.sprite(item.name(), 4.0);
        icon.color.set_alpha(if self.pointer.dragged == Some(slot) { 0.2 } else { 1.0 });
        self.canvas.sprite(icon, rect.center(), layer::PANEL);
        if count > 1 {
            let count = count.to_string();
            let corner = Vec2::new(rect.max.x - canvas::width(&count) - 2.0, rect.min.y + 16.0);
            self.canvas.text(count, corner, INK, layer::PANEL);
        }
        let Some(effect) = item.on_use() else { return Ok(()) };
        let left = self.economy.cooldown_left(self.player, effect)?;
        if left > 0 {
            let seconds = self.economy.content().seconds(left);
            self.canvas.fill(rect, SHADE, layer::PANEL);
            self.canvas.tag(&format!("{seconds:.1}"), rect.center(), GOLD, layer::PANEL);
        }
        Ok(())
    }

    /// How far the player's first request has come, across all its steps.
    fn request(&mut self) {
        let Some(job) = self.economy.jobs_of(self.player).find(|job| job.is_request()) else {
            return;
        };
        let color = if job.state() == JobState::Blocked { RED } else { GREEN };
        let bar = area(PANEL_LEFT + 2.0, RECIPES_TOP - 32.0, PANEL_WIDTH - 4.0, 6.0);
        self.canvas.bar(bar, job.progress() as f32, color, layer::PANEL);
    }

    /// Preflight says what is short, so the panel needs no rule of its own.
    fn recipes(&mut self, panel: &Panel) -> Result {
        for (recipe, request, rect) in panel.recipes(self.economy) {
            self.well(rect);
            let check = self.economy.preflight(self.player, &request)?;
            let Some(output) = recipe.outputs().first() else { continue };
            let item = &self.economy.content()[output.item()];
            let corner = Vec2::new(rect.min.x, rect.max.y);
            let icon = self.art.sprite(item.name(), 3.0);
            self.canvas.sprite(icon, corner + Vec2::new(20.0, -19.0), layer::PANEL);
            let needs = check.inputs.iter().map(|need| {
                format!("{}/{} {}", need.available, need.wanted, need.name.replace('_', " "))
            });
            let (needs, title) = (needs.collect::<Vec<_>>().join(", "), item.title());
            let (ink, color) = if check.refusal.is_none() { (INK, GREEN) } else { (FAINT, FAINT) };
            let title = format!("{title} ({} s)", recipe.seconds());
            self.canvas.text(title, corner + Vec2::new(42.0, -3.0), ink, layer::PANEL);
            self.canvas.text(needs, corner + Vec2::new(42.0, -19.0), color, layer::PANEL);
        }
        Ok(())
    }

    fn pointer(&mut self, panel: &Panel) {
        let at = self.pointer.at;
        let hovered = self.pointer.slot(self.economy, panel);
        if let Some((item, _)) = self.pointer.dragged.and_then(|slot| self.contents(slot)) {
            self.canvas.sprite(self.art.sprite(item.name(), 5.0), at, layer::HELD);
        } else if let Some((item, _)) = hovered.and_then(|slot| self.contents(slot)) {
            let left = Vec2::new(-canvas::width(item.title()) / 2.0, -34.0);
            self.canvas.tag(item.title(), at + left, INK, layer::HELD);
        }
    }
}

pub fn draw(
    mut canvas: ResMut<Canvas>,
    art: Res<Art>,
    economy: Res<Haulcraft>,
    pointer: Res<Pointer>,
    player: Single<&Linked<ActorId>, With<Player>>,
) -> Result {
    let (player, canvas) = (player.id(), &mut *canvas);
    let panel = Panel::of(&economy, player)?;
    canvas.fill(area(FIELD.x, 0.0, WINDOW.x - FIELD.x, WINDOW.y), BACKGROUND, layer::PANEL);
    let mut painter = Painter { canvas, art: &art, economy: &economy, pointer: &pointer, player };
    painter.health()?;
    painter.line("BAG", BAG_TOP - 22.0, GOLD);
    match panel.chest {
        Some(chest) => painter.line(economy.label(chest).to_uppercase(), CHEST_TOP - 22.0, GOLD),
        None => painter.line("Walk up to a chest to open it.", CHEST_TOP - 22.0, FAINT),
    }
    let bench = panel.bench.map_or("by hand".into(), |id| economy.label(id).replace('_', " "));
    painter.line(format!("CRAFT: {}", bench.to_uppercase()), RECIPES_TOP - 22.0, GOLD);
    painter.request();
    painter.line(HELP, 598.0, FAINT);
    for (slot, rect) in panel.slots(&economy) {
        painter.slot(slot, rect)?;
    }
    painter.recipes(&panel)?;
    painter.pointer(&panel);
    Ok(())
}
