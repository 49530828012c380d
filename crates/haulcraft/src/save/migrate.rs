//! Brings a save of an earlier format up to the present one, as soon as it is read.

use rustc_hash::FxHashMap;

use super::encoding::VERSION;
use super::logistics::SavedWaiting;
use super::robots::SavedTask;
use super::{SaveFile, State};
use crate::content::def::listed;

pub(super) fn migrate(file: &mut SaveFile) {
    if file.haulcraft_save == 1 {
        withdraw_supplies(&mut file.state);
        wake_robots(&mut file.state);
    }
    file.haulcraft_save = VERSION;
}

/// Format 1 has what orders need among the `wants` of their inputs.
fn withdraw_supplies(State { crafting, containers, robots, .. }: &mut State) {
    let places: FxHashMap<_, _> = containers
        .objects
        .iter()
        .enumerate()
        .map(|(place, container)| (container.id, place))
        .collect();
    let waits: FxHashMap<_, _> = robots
        .waiting
        .iter()
        .enumerate()
        .map(|(place, waiting)| (waiting.container, place))
        .collect();
    for bench in &mut crafting.benches.objects {
        bench.served = bench.orders.iter().any(|order| order.supply > 0);
        let Some(supplied) = bench.supplied.take() else { continue };
        let Some(container) =
            places.get(&supplied.container).map(|place| &mut containers.objects[*place])
        else {
            continue;
        };
        let Some(mut template) = containers.templates.get(container.template as usize).cloned()
        else {
            continue;
        };
        let mut wants = listed(&template.fields.wants).to_vec();
        let mut own = waits.get(&container.id).map(|place| &mut robots.waiting[*place].since);
        let mut since = Vec::new();
        for amount in &supplied.wants {
            let place = wants.iter().rposition(|want| want == amount);
            if let Some(place) = place {
                let _ = wants.remove(place);
            }
            let waited = own.as_mut().zip(place).filter(|(own, place)| *place < own.len());
            since.push(waited.and_then(|(own, place)| own.remove(place)));
        }
        robots.waiting.push(SavedWaiting { container: container.id, bench: Some(bench.id), since });
        template.fields = template.fields.wants(wants);
        container.template = containers.templates.len() as u32;
        containers.templates.push(template);
    }
}

/// Robots that had found nothing to do may now have loans to carry and clutter to clear.
fn wake_robots(state: &mut State) {
    for robot in &mut state.robots.robots.objects {
        if matches!(robot.task, SavedTask::Parked) {
            robot.task = SavedTask::Seeking { since: state.world.now };
        }
    }
}
