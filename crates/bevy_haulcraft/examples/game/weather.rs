//! Rain, and the windfall that keeps a robot busy. Both live in the economy, and so are saved.

use bevy::prelude::*;
use bevy_haulcraft::haulcraft::{self, Economy, Fixed, Position};
use bevy_haulcraft::prelude::*;

use crate::art::noise;
use crate::canvas::Canvas;
use crate::layout::{self, FIELD, layer};

const RAIN: &str = "rain";

pub fn is_raining(economy: &Economy) -> bool {
    economy.vars(None).get(RAIN).is_some()
}

pub fn toggle(economy: &mut Economy) -> haulcraft::Result<String> {
    let starts = !is_raining(economy);
    if starts { economy.set_var(None, RAIN, true) } else { economy.remove_var(None, RAIN) }?;
    Ok(if starts { "It starts to rain" } else { "The rain stops" }.into())
}

pub fn soak(mut economy: ResMut<Haulcraft>) -> Result {
    let wetness = if is_raining(&economy) { Fixed::ONE } else { Fixed::ZERO };
    let stale = economy.robots().filter(|robot| robot.wetness() != wetness);
    for robot in stale.map(|robot| robot.id()).collect::<Vec<_>>() {
        economy.set_wetness(robot, wetness.to_f64())?;
    }
    Ok(())
}

/// Keeps a few stacks lying in the south of the meadow.
pub fn litter(mut economy: ResMut<Haulcraft>) -> Result {
    for lying in economy.ground().count() as u32..9 {
        let roll = |which: u32| noise(economy.now() as u32, lying * 3 + which);
        let at = Position::new([roll(0) * 16.0 - 7.0, roll(1) * -4.5 - 3.5])?;
        let items = ["2 log", "2 stone", "3 straw"][(roll(2) * 3.0) as usize];
        economy.spawn(at, items)?;
    }
    Ok(())
}

pub fn draw_rain(economy: Res<Haulcraft>, time: Res<Time>, mut canvas: ResMut<Canvas>) {
    if !is_raining(&economy) {
        return;
    }
    let field = Rect::from_center_size(Vec2::ZERO, FIELD);
    canvas.fill(field, Color::srgba(0.02, 0.05, 0.16, 0.35), layer::AIR - 0.5);
    for drop in 0..110 {
        let fall = (noise(drop, 1) + time.elapsed_secs() * (0.8 + noise(drop, 2) * 0.4)).fract();
        let streak = layout::area(noise(drop, 0) * FIELD.x, fall * FIELD.y, 2.0, 14.0);
        canvas.fill(streak, Color::srgba(0.7, 0.82, 1.0, 0.4), layer::AIR - 0.5);
    }
}
