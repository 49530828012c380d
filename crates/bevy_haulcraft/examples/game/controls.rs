//! Keys and the mouse, turned into actions.

use bevy::input::ButtonState::{Pressed, Released};
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, save_to_disk};
use bevy::window::WindowEvent;
use bevy_haulcraft::haulcraft::{Economy, RobotStatus, Slot};
use bevy_haulcraft::prelude::*;

use crate::actions::Action;
use crate::camp::Player;
use crate::layout::{self, AXES, FIELD, Panel, UNIT};

/// Units a second.
const WALKING_SPEED: f32 = 8.0;

#[derive(Resource, Default)]
pub struct Pointer {
    pub at: Vec2,
    pub dragged: Option<Slot>,
    goal: Option<Vec2>,
}

impl Pointer {
    fn is_on_field(&self) -> bool {
        self.at.x < FIELD.x / 2.0
    }

    pub fn slot(&self, economy: &Economy, panel: &Panel) -> Option<Slot> {
        let under = panel.slots(economy).into_iter().find(|(_, rect)| rect.contains(self.at));
        under.map(|(slot, _)| slot)
    }

    fn recipe(&self, economy: &Economy, panel: &Panel) -> Option<Craft> {
        let under = panel.recipes(economy).into_iter().find(|(.., rect)| rect.contains(self.at));
        under.map(|(_, request, _)| request)
    }

    fn request(&self, economy: &Economy, panel: &Panel) -> Option<Action> {
        let under = panel.recipes(economy).into_iter().find(|(.., rect)| rect.contains(self.at));
        let item = economy.content()[under?.0.outputs().first()?.item()].name().clone();
        let station = panel.bench.and_then(|id| economy.bench(id).ok()?.station().cloned());
        Some(Action::Request { item, station })
    }

    fn robot(&self, economy: &Economy) -> Option<RobotId> {
        let mut standing = economy.robots().filter(|robot| robot.status() != RobotStatus::Carried);
        Some(standing.find(|robot| layout::spot(robot.at()).distance(self.at) < UNIT)?.id())
    }

    fn press(&mut self, economy: &Economy, panel: &Panel) -> Option<Action> {
        if self.is_on_field() {
            self.goal = Some(self.at);
        }
        self.dragged = self.slot(economy, panel).filter(|slot| {
            economy.container(slot.container()).is_ok_and(|c| c.stack(slot.index()).is_some())
        });
        self.recipe(economy, panel).map(|request| Action::Craft(request.into()))
    }

    fn release(&mut self, economy: &Economy, panel: &Panel) -> Option<Action> {
        let from = self.dragged.take()?;
        if !self.is_on_field() {
            let to = self.slot(economy, panel).filter(|to| *to != from)?;
            return Some(Action::Move { from, to });
        }
        Some(match self.robot(economy) {
            Some(robot) => Action::Offer { from, robot },
            None => Action::Drop { from, at: AXES.position(self.at.extend(0.0)).ok()? },
        })
    }

    fn right_click(&self, economy: &Economy, panel: &Panel) -> Option<Action> {
        (self.slot(economy, panel).map(Action::Use))
            .or_else(|| {
                self.recipe(economy, panel).map(|request| Action::Craft(request.max().into()))
            })
            .or_else(|| self.robot(economy).map(Action::Lift))
    }
}

fn key_press(key: KeyCode, time: &mut Time<Virtual>, commands: &mut Commands) -> Option<Action> {
    match key {
        KeyCode::KeyR => return Some(Action::ToggleRain),
        KeyCode::F5 => return Some(Action::Save),
        KeyCode::F6 => return Some(Action::ReloadContent),
        KeyCode::F9 => return Some(Action::Load),
        KeyCode::KeyF => {
            time.set_relative_speed(if time.relative_speed() > 1.0 { 1.0 } else { 4.0 });
        }
        KeyCode::F12 => {
            commands.spawn(Screenshot::primary_window()).observe(save_to_disk("haulcraft.png"));
        }
        _ => {}
    }
    None
}

/// Reads the window's events in order, so that a quick drag works however long a frame takes.
pub fn read(
    mut events: MessageReader<WindowEvent>,
    mut actions: MessageWriter<Action>,
    mut pointer: ResMut<Pointer>,
    mut time: ResMut<Time<Virtual>>,
    mut commands: Commands,
    economy: Res<Haulcraft>,
    player: Single<&Linked<ActorId>, With<Player>>,
) -> Result {
    let panel = Panel::of(&economy, player.id())?;
    for event in events.read() {
        let action = match event {
            WindowEvent::CursorMoved(moved) => {
                pointer.at = layout::to_world(moved.position);
                None
            }
            WindowEvent::MouseButtonInput(input) => match (input.button, input.state) {
                (MouseButton::Left, Pressed) => pointer.press(&economy, &panel),
                (MouseButton::Left, Released) => pointer.release(&economy, &panel),

                (MouseButton::Right, Pressed) => pointer.right_click(&economy, &panel),
                _ => None,
            },
            WindowEvent::KeyboardInput(input) if input.state == Pressed && !input.repeat => {
                match input.key_code {
                    KeyCode::KeyQ => pointer.request(&economy, &panel),
                    key => key_press(key, &mut time, &mut commands),
                }
            }
            _ => None,
        };
        actions.write_batch(action);
    }
    Ok(())
}

/// Moves the `Transform` only: the plugin tells the economy, whose pickups do the rest.
pub fn walk(
    player: Single<(&mut Transform, &mut Sprite), With<Player>>,
    mut pointer: ResMut<Pointer>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
) {
    use KeyCode::{KeyA, KeyD, KeyS, KeyW};

    let (mut transform, mut sprite) = player.into_inner();
    let (from, stride) =
        (transform.translation.truncate(), WALKING_SPEED * UNIT * time.delta_secs());
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let steering = Vec2::new(axis(KeyA, KeyD), axis(KeyS, KeyW)).try_normalize();
    pointer.goal = pointer.goal.filter(|_| steering.is_none());
    let to = match (steering, pointer.goal) {
        (Some(direction), _) => from + direction * stride,
        (None, Some(goal)) if goal == from => {
            info!("Arrived");
            pointer.goal = None;
            return;
        }
        (None, Some(goal)) => from.move_towards(goal, stride),
        (None, None) => return,
    };
    sprite.flip_x = to.x < from.x;
    transform.translation = to.clamp(-FIELD / 2.0, FIELD / 2.0).extend(transform.translation.z);
}
