//! The economy's events in words, on screen and in the log.

use std::collections::VecDeque;

use bevy::asset::AssetLoadFailedEvent;
use bevy::prelude::*;
use bevy_haulcraft::ContentAsset;
use bevy_haulcraft::haulcraft::{Economy, ItemId, RobotStatus};
use bevy_haulcraft::prelude::*;

use crate::canvas::{self, Canvas, GOLD, INK, RED};
use crate::layout::{self, FIELD, layer};
use crate::weather::is_raining;

const LINES: usize = 4;

#[derive(Resource, Default)]
pub struct Journal(VecDeque<(String, Color)>);

impl Journal {
    pub fn tell(&mut self, news: String) {
        self.write(news, INK);
    }

    pub fn warn(&mut self, refusal: String) {
        self.write(refusal, RED);
    }

    fn write(&mut self, text: String, color: Color) {
        info!("{text}");
        self.0.push_front((text.lines().next().unwrap_or_default().into(), color));
        self.0.truncate(LINES);
    }
}

fn words(economy: &Economy, kind: &EventKind) -> Option<String> {
    let title = |item: &ItemId| economy.content().item(*item).map_or("?", |item| item.title());
    Some(match kind {
        EventKind::PickedUp { item, count, .. } => format!("Picked up {count} {}", title(item)),
        EventKind::Crafted { item, count, container: Some(container), .. } => {
            format!("Crafted {count} {} into {}", title(item), economy.label(*container))
        }
        EventKind::ItemUsed { item, .. } => format!("Used {}", title(item)),
        EventKind::CooldownChanged { key, until: None, .. } => format!("{} is ready", key.name()),
        EventKind::Stored { item, count, container, .. } => {
            format!("The hauler stored {count} {} in {}", title(item), economy.label(*container))
        }
        EventKind::HatChanged { item: Some(item), .. } => {
            format!("The hauler wears {}", title(item))
        }
        EventKind::SectionChanged { look, speed, .. } => {
            format!("The hauler is {look}: speed {speed}")
        }
        EventKind::StatusChanged { status: RobotStatus::Broken, .. } => "The hauler broke".into(),
        EventKind::StatusChanged { status: RobotStatus::Carried, .. } => "Lifted the hauler".into(),
        _ => return None,
    })
}

pub fn record(
    mut journal: ResMut<Journal>,
    mut events: MessageReader<EconomyEvent>,
    mut applied: MessageReader<ContentApplied>,
    mut failures: MessageReader<AssetLoadFailedEvent<ContentAsset>>,
    economy: Res<Haulcraft>,
) {
    for event in events.read() {
        match (event.kind(), event.object()) {
            (EventKind::PickupTaken { .. }, Some(pickup)) => {
                journal.tell(format!("Gathered from the {}", economy.label(pickup)));
            }
            (EventKind::PickupRefused { message, .. }, _) => journal.warn(message.clone()),
            (kind, _) => words(&economy, kind).into_iter().for_each(|news| journal.tell(news)),
        }
    }
    for _ in applied.read() {
        journal.tell("Read content.toml".into());
    }
    for failure in failures.read() {
        journal.warn(format!("{} has errors: see the terminal", failure.path));
    }
}

pub fn draw(journal: Res<Journal>, mut canvas: ResMut<Canvas>) {
    for (age, (line, color)) in journal.0.iter().enumerate() {
        let middle = Vec2::new(14.0 + canvas::width(line) / 2.0, 702.0 - age as f32 * 19.0);
        let color = color.with_alpha(1.0 - age as f32 * 0.2);
        canvas.tag(line, layout::to_world(middle), color, layer::PANEL - 1.0);
    }
}

/// Suggests what to try next.
pub fn draw_hint(economy: Res<Haulcraft>, mut canvas: ResMut<Canvas>) {
    let robot = economy.robots().find(|robot| robot.status() != RobotStatus::Carried);
    let hint = match robot {
        None => "Gather ore, herbs and meat for the benches. Drag the hauler onto the grass.",
        Some(robot) if robot.status() == RobotStatus::Broken => {
            "Drag a repair kit onto the hauler."
        }
        Some(robot) if robot.wearing().is_none() => "Drag a hat onto the hauler.",
        Some(_) if is_raining(&economy) => "A wet hauler sparks, and burns fuel twice as fast.",
        Some(_) => "The hauler slows as its fuel runs down. Press R for rain.",
    };
    canvas.tag(hint, layout::to_world(Vec2::new(FIELD.x / 2.0, 16.0)), GOLD, layer::PANEL - 1.0);
}
