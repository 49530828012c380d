//! The world as it is drawn. All of it is read from the economy's views and cues.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_haulcraft::haulcraft::{Economy, ItemId, RobotStatus, RobotView};
use bevy_haulcraft::prelude::*;

use crate::art::{Art, noise};
use crate::canvas::{Canvas, GOLD, GREEN, INK, RED};
use crate::layout::{UNIT, layer, spot};

/// Tints the entities' own sprites to match their objects.
pub fn dress(
    mut robots: Query<(&Linked<RobotId>, &mut Sprite), Without<Linked<PickupId>>>,
    mut pickups: Query<(&Linked<PickupId>, &mut Sprite)>,
    economy: Res<Haulcraft>,
    art: Res<Art>,
) -> Result {
    for (id, mut sprite) in &mut robots {
        let robot = economy.robot(id.id())?;
        let is_broken = robot.status() == RobotStatus::Broken;
        *sprite = art.sprite(if is_broken { "wreck" } else { "robot" }, 4.0);
        sprite.color = match robot.look() {
            _ if robot.status() == RobotStatus::Carried => Color::NONE,
            _ if is_broken => Color::WHITE,
            "worn" => Color::srgb(0.95, 0.85, 0.65),
            "failing" => Color::srgb(0.9, 0.62, 0.5),
            _ => Color::WHITE,
        };
    }
    for (id, mut sprite) in &mut pickups {
        sprite.color.set_alpha(if economy.pickup(id.id())?.is_gone() { 0.25 } else { 1.0 });
    }
    Ok(())
}

pub fn draw_objects(economy: Res<Haulcraft>, art: Res<Art>, mut canvas: ResMut<Canvas>) {
    let icon = |item: ItemId, scale| art.sprite(economy.content()[item].name(), scale);
    for lying in economy.ground() {
        canvas.sprite(icon(lying.stack().item(), 3.0), spot(lying.at()), layer::THINGS);
    }
    for chest in economy.containers().filter(|chest| chest.owner().is_none()) {
        let at = spot(chest.at());
        canvas.tag(&chest.reference(), at - Vec2::Y * 34.0, INK, layer::THINGS);
        if let Some((_, stack)) = chest.stacks().next() {
            canvas.sprite(icon(stack.item(), 3.0), at + Vec2::Y * 32.0, layer::THINGS);
        }
    }
    for bench in economy.benches() {
        let at = spot(bench.at());
        let name = economy.label(bench.id()).replace('_', " ");
        canvas.tag(&name, at + Vec2::Y * 46.0, GOLD, layer::THINGS);
        if let Some(job) = economy.jobs_of(bench.id()).next() {
            let bar = Rect::from_center_size(at - Vec2::Y * 38.0, Vec2::new(56.0, 6.0));
            let color = if job.reason().is_some() { RED } else { GOLD };
            canvas.bar(bar, job.progress() as f32, color, layer::AIR);
        }
    }
}

fn draw_load(economy: &Economy, robot: &RobotView, at: Vec2, art: &Art, canvas: &mut Canvas) {
    let icon = |item: ItemId, scale| art.sprite(economy.content()[item].name(), scale);
    if let Some(hat) = robot.wearing() {
        canvas.sprite(icon(hat, 5.0), at + Vec2::Y * 24.0, layer::WALKERS + 0.1);
    }
    if let Some((_, stack)) = economy.container(robot.cargo()).ok().and_then(|c| c.stacks().next())
    {
        canvas.sprite(icon(stack.item(), 3.0), at + Vec2::new(24.0, -6.0), layer::WALKERS + 0.1);
    }
    if robot.light() {
        let lamp = Rect::from_center_size(at + Vec2::Y * 22.0, Vec2::splat(10.0));
        canvas.fill(lamp, GOLD, layer::WALKERS + 0.1);
    }
}

pub fn draw_robots(
    robots: Query<(&Linked<RobotId>, &Transform)>,
    economy: Res<Haulcraft>,
    art: Res<Art>,
    mut canvas: ResMut<Canvas>,
    mut gizmos: Gizmos,
) -> Result {
    for (id, transform) in &robots {
        let (robot, at) = (economy.robot(id.id())?, transform.translation.truncate());
        if robot.status() == RobotStatus::Carried {
            continue;
        }
        let mut circle = art.sprite("circle", 1.0);
        circle.custom_size = Some(Vec2::splat(2.0 * UNIT * robot.radius() as f32));
        canvas.sprite(circle, spot(robot.home()), layer::MARKS);
        canvas.sprite(art.sprite("pad", 4.0), spot(robot.home()), layer::MARKS);
        if let Some(walk) = robot.walk() {
            let goal = spot(walk.goal());
            gizmos.circle_2d(goal, 18.0, Color::srgba(0.6, 0.95, 1.0, 0.7));
        }
        draw_load(&economy, &robot, at, &art, &mut canvas);

        let (state, color) = match (robot.status(), robot.section()) {
            (RobotStatus::Broken, _) => ("broken".into(), RED),
            (_, section) => {
                let color = *[GREEN, GOLD].get(section as usize).unwrap_or(&RED);
                (format!("{}, speed {}", robot.look(), robot.speed()), color)
            }
        };
        let gauge = Rect::from_center_size(at - Vec2::Y * 31.0, Vec2::new(44.0, 4.0));
        canvas.bar(gauge, robot.fuel_fraction() as f32, color, layer::AIR);
        canvas.tag(&state, at - Vec2::Y * 46.0, color, layer::AIR);
    }
    Ok(())
}

/// A `vfx` cue is a burst around its entity. There is no audio, so a `sound` is a caption.
pub fn draw_particles(
    mut cues: MessageReader<Cue>,
    mut playing: Local<Vec<(Cue, f32)>>,
    mut canvas: ResMut<Canvas>,
    transforms: Query<&Transform>,
    time: Res<Time>,
) {
    const SECONDS: f32 = 1.5;

    for cue in cues.read() {
        info!("Cue {}:{}", cue.kind, cue.name);
        playing.push((cue.clone(), time.elapsed_secs()));
    }
    playing.retain(|(_, since)| time.elapsed_secs() - since < SECONDS);
    for (cue, since) in &*playing {
        let Some(on) = cue.entity.and_then(|entity| transforms.get(entity).ok()) else { continue };
        let (at, age) = (on.translation.truncate(), (time.elapsed_secs() - since) / SECONDS);
        if cue.kind == "sound" {
            let above = at + Vec2::Y * (48.0 + age * 16.0);
            canvas.tag(&format!("*{}*", cue.name), above, INK, layer::AIR);
            continue;
        }
        let color = if &*cue.name == "sparks" { Color::srgb(1.0, 0.95, 0.4) } else { GREEN };
        for speck in 0..18 {
            let reach = 18.0 + age.sqrt() * (12.0 + 36.0 * noise(speck, 7));
            let offset = Vec2::from_angle(speck as f32 / 18.0 * TAU) * reach;
            let size = Vec2::splat(6.0 - 4.0 * age);
            canvas.fill(Rect::from_center_size(at + offset, size), color, layer::AIR);
        }
    }
}
