//! Objects that leave and come back take every item along, and go on working.

use haulcraft::save::Export;
use haulcraft::{Economy, EventKind, ObjectId, ObjectKind, Reason, RobotStatus};

use super::books::Books;
use super::{liveness, saves};
use crate::case::Case;
use crate::failure::{Failure, Verdict};

/// Exports some objects from a copy, lets the rest run on, and brings them back.
pub fn round_trip(economy: &Economy, books: &Books, case: &Case) -> Verdict {
    travel(economy.clone(), books.totals().to_vec(), case)
        .map_err(|failure| Failure::of("export", failure))
}

fn travel(mut home: Economy, mut totals: Vec<i128>, case: &Case) -> Verdict {
    let mut dice = fastrand::Rng::with_seed(case.seed);
    let share = dice.u8(..);
    let mut chosen = wholes(&home);
    chosen.retain(|_| dice.u8(..) <= share);
    if dice.bool() {
        // These leave and come without a save of the rest.
        let kinds = [ObjectKind::Actor, ObjectKind::Container, ObjectKind::Ground];
        chosen.retain(|id| kinds.contains(&id.kind()));
    }
    let export = home.export(chosen).map_err(|error| Failure::of("leaving", error))?;

    let away = enter(&mut home, &mut totals)?;
    home.advance(dice.u64(..100));
    enter(&mut home, &mut totals)?;

    let export = Export::read(&export.to_bytes()).map_err(|error| Failure::of("read", error))?;
    home.import(&export).map_err(|error| Failure::of("returning", error))?;
    let back = enter(&mut home, &mut totals)?;
    let all_back = away.iter().zip(&back).all(|(left, entered)| left + entered == 0);
    ensure!(all_back, "books", " {away:?} left and {back:?} came back");

    let mut twin = home.clone();
    saves::reload(&mut twin, false)?;
    let ticks = 10 * u64::from(home.content().ticks_per_second());
    home.advance(ticks);
    twin.advance(ticks);
    enter(&mut home, &mut totals)?;
    liveness::nothing_stalls(&home, &case.content)?;
    saves::agree(&home, &twin)
}

/// All that can leave by itself.
fn wholes(economy: &Economy) -> Vec<ObjectId> {
    let standing =
        economy.containers().filter(|each| each.owner().is_none() && each.name().is_some());
    let free = economy.robots().filter(|each| each.status() != RobotStatus::Carried);
    (standing.map(|each| each.id().into()))
        .chain(free.map(|each| each.id().into()))
        .chain(economy.actors().map(|each| each.id().into()))
        .chain(economy.benches().map(|each| each.id().into()))
        .chain(economy.pickups().map(|each| each.id().into()))
        .chain(economy.ground().map(|each| each.id().into()))
        .collect()
}

/// Enters the waiting events and compares the totals with what is there. Gives how many of each
/// item crossed the border.
fn enter(economy: &mut Economy, totals: &mut [i128]) -> Verdict<Vec<i128>> {
    let mut crossed = vec![0; totals.len()];
    for event in economy.drain_events() {
        let (item, change, reason) = match *event.kind() {
            EventKind::Entered { item, count, reason, .. } => (item, i128::from(count), reason),
            EventKind::Left { item, count, reason, .. } => (item, -i128::from(count), reason),
            _ => continue,
        };
        totals[item.index()] += change;
        if matches!(reason, Reason::Exported | Reason::Imported) {
            crossed[item.index()] += change;
        }
    }
    let mut counted = vec![0; totals.len()];
    saves::stacks(economy)
        .for_each(|stack| counted[stack.item().index()] += i128::from(stack.count()));
    ensure!(counted == totals, "books", "the items number {counted:?}, and should be {totals:?}");
    Ok(crossed)
}
